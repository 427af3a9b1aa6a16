"""Numbers as plots and sweeps write them."""

from collections.abc import Sequence

from polyrules.v1.analysis_pb2 import Bin
from polyrules.v1.odds_pb2 import ValueOdds


def are_numbers(values: Sequence[Bin] | Sequence[ValueOdds]) -> bool:
    """Wherever the fact applies."""
    return bool(values) and all(it.typed.WhichOneof("kind") in ("number", None) for it in values)


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def percent(chance: float) -> str:
    """Never rounded to impossible or to certain."""
    if 0 < chance < 0.001:
        return f"{100 * chance:.2g}%"
    if 0.9999 < chance < 1 - 1e-12:
        return ">99.99%"
    return f"{chance:.2%}"
