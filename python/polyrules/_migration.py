"""Brings the tallies of a result that version 0.1 pickled up to date."""

import re

from polyrules import _core
from polyrules.v1.odds_pb2 import TypedValue
from polyrules.v1.rules_pb2 import OddsResponse, SimulateResponse


def add_typed_values(reply: SimulateResponse | OddsResponse) -> None:
    """Fills in what the texts and counts imply. Ranks and batches weren't stored."""
    if isinstance(reply, OddsResponse):
        for entry in (entry for odds in reply.tallies for entry in odds.values):
            if not entry.HasField("typed"):
                entry.typed.CopyFrom(_typed(entry.value))
        return
    for tally in reply.tallies:
        for it in tally.bins:
            if it.HasField("typed"):
                break
            it.typed.CopyFrom(_typed(it.value))
            if not tally.per_stack:
                it.interval.low, it.interval.high = _core.wilson_interval(it.count, reply.trials)


def _typed(text: str) -> TypedValue:
    if re.fullmatch(r"-?\d+", text):
        return TypedValue(number=int(text))
    if strength := re.fullmatch(r"18/(\d\d|\*\*)", text):
        return TypedValue(exceptional_strength=100 if strength[1] == "**" else int(strength[1]))
    if text in ("true", "false"):
        return TypedValue(truth=text == "true")
    return TypedValue() if text == "none" else TypedValue(name=text)
