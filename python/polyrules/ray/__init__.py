"""Simulations and parameter sweeps on a Ray cluster. docs/ray.md describes them."""

try:
    import ray as _ray  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "polyrules.ray needs Ray: install polyrules[ray]", name=error.name
    ) from error

from polyrules.ray._calls import simulate, sweep
from polyrules.ray._sweep import Point, Sweep

__all__ = ["Point", "Sweep", "simulate", "sweep"]
