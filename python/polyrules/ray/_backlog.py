"""The trials that nobody has played yet."""

import heapq
from collections.abc import Iterable
from typing import NamedTuple


class Shard(NamedTuple):
    """Adjoining trials of one of the simulations."""

    simulation: int
    first_trial: int
    trials: int

    def cut(self, trials: int) -> tuple["Shard", "Shard"]:
        """The first `trials` trials, and the rest."""
        rest = Shard(self.simulation, self.first_trial + trials, self.trials - trials)
        return self._replace(trials=trials), rest


class Backlog:
    """Shards that wait for a task. They are cut only as far as it takes to keep tasks busy."""

    def __init__(self, shards: Iterable[Shard]) -> None:
        self._largest_first: list[tuple[int, Shard]] = []
        for shard in shards:
            self.add(shard)

    def __bool__(self) -> bool:
        return bool(self._largest_first)

    def add(self, shard: Shard) -> None:
        if shard.trials > 0:
            heapq.heappush(self._largest_first, (-shard.trials, shard))

    def take(self, count: int) -> list[Shard]:
        """Removes `count` shards, or fewer if there aren't that many trials."""
        waiting = self._largest_first
        while 0 < len(waiting) < count and waiting[0][1].trials > 1:
            largest = self._pop()
            for half in largest.cut(largest.trials // 2):
                self.add(half)
        return [self._pop() for _ in range(min(count, len(waiting)))]

    def _pop(self) -> Shard:
        return heapq.heappop(self._largest_first)[1]
