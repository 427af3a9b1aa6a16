"""One number that stands for a tally, to compare the points of a sweep by."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from polyrules import InvalidArgumentError, _core
from polyrules._figures import are_numbers
from polyrules.v1.analysis_pb2 import Tally
from polyrules.v1.rules_pb2 import SimulateResponse

_Z_95 = 1.959964


class Estimate(NamedTuple):
    value: float
    # At 95%. The stacks of a trial aren't independent, so a tally of stacks has none.
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Measure:
    """How often `value` came up in a tally; or without a value, the tally's mean."""

    tally: str
    value: str | None
    per_stack: bool

    @property
    def is_chance(self) -> bool:
        return self.value is not None and not self.per_stack

    @property
    def title(self) -> str:
        if self.value is None:
            return f"mean {self.tally}"
        return self.tally if self.value == "true" else f"{self.tally}: {self.value}"

    def of(self, reply: SimulateResponse) -> Estimate | None:
        """Nothing if the reply lacks the tally, or has no numbers to take the mean of."""
        tally = _find(reply, self.tally)
        if tally is None:
            return None
        if self.value is None:
            return _mean(tally)
        count = sum(it.count for it in tally.bins if it.value == self.value)
        interval = None if self.per_stack else _core.wilson_interval(count, reply.trials)
        return Estimate(count / reply.trials, interval)


def tally_names(replies: Sequence[SimulateResponse]) -> list[str]:
    """The default tallies follow the actions, so they can differ from point to point."""
    return list(dict.fromkeys(tally.name for reply in replies for tally in reply.tallies))


def measure(replies: Sequence[SimulateResponse], name: str, value: object = None) -> Measure:
    """Without a value: the mean of numbers, the chance of "true", or else of the commonest name."""
    tallies = [tally for reply in replies if (tally := _find(reply, name)) is not None]
    if not tallies:
        raise InvalidArgumentError(f"tally: no {name!r} here; there are {tally_names(replies)}")
    bins = [it for tally in tallies for it in tally.bins]
    counts: Counter[str] = Counter()
    for it in bins:
        counts[it.value] += it.count
    if value is not None:
        chosen = str(value).lower() if isinstance(value, bool) else str(value)
        if chosen not in counts and not {chosen, *counts} <= {"true", "false", "none"}:
            commonest = [known for known, _ in counts.most_common(5)]
            raise InvalidArgumentError(
                f"value: {chosen!r} never came up in {name!r}; the commonest are {commonest}"
            )
    elif not bins or are_numbers(bins):
        chosen = None
    elif any(it.typed.HasField("truth") for it in bins):
        chosen = "true"
    else:
        chosen = counts.most_common(1)[0][0]
    return Measure(name, chosen, tallies[0].per_stack)


def _find(reply: SimulateResponse, name: str) -> Tally | None:
    return next((tally for tally in reply.tallies if tally.name == name), None)


def _mean(tally: Tally) -> Estimate | None:
    counts = {it.typed.number: it.count for it in tally.bins if it.typed.HasField("number")}
    size = sum(counts.values())
    if size == 0:
        return None
    total = sum(value * count for value, count in counts.items())
    mean = total / size
    if tally.per_stack or size == 1:
        return Estimate(mean)
    squares = sum(value * value * count for value, count in counts.items())
    margin = _Z_95 * math.sqrt((size * squares - total * total) / (size * size * (size - 1)))
    return Estimate(mean, (mean - margin, mean + margin))
