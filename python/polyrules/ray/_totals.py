"""Adds up the replies of a simulation's shards."""

from collections import Counter

from polyrules.ray._order import in_reply_order
from polyrules.v1.analysis_pb2 import Bin
from polyrules.v1.rules_pb2 import SimulateResponse


class Totals:
    """The sum of some shards, which is the same in whichever order they come."""

    def __init__(self) -> None:
        self._first: SimulateResponse | None = None
        self._trials = 0
        self._counts: list[Counter[str]] = []

    def add(self, shard: SimulateResponse) -> None:
        if self._first is None or shard.first_trial < self._first.first_trial:
            self._first = shard
        self._trials += shard.trials
        self._counts = self._counts or [Counter() for _ in shard.tallies]
        for counts, tally in zip(self._counts, shard.tallies, strict=True):
            counts.update({bin.value: bin.count for bin in tally.bins})

    def reply(self) -> SimulateResponse:
        """What one call would have answered, once the shards adjoin."""
        assert self._first is not None
        reply = SimulateResponse()
        reply.CopyFrom(self._first)
        reply.trials = self._trials
        for counts, tally in zip(self._counts, reply.tallies, strict=True):
            values = in_reply_order(counts, reply.provenance.ruleset, per_stack=tally.per_stack)
            del tally.bins[:]
            tally.bins.extend(Bin(value=value, count=counts[value]) for value in values)
        return reply
