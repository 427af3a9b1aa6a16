"""Keeps a cluster busy with shards until every trial is played.

Trials differ in cost a millionfold, so no shard's size is estimated. A task gets an even share of
what is left, plays for a set time, and hands back the rest.
"""

import math
import time
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from typing import Any

import ray
from ray import exceptions

from polyrules import (
    Error,
    FailedPreconditionError,
    InvalidArgumentError,
    UnavailableError,
    __version__,
    _core,
)
from polyrules.ray import _task
from polyrules.ray._backlog import Backlog, Shard
from polyrules.ray._job import Job, naming
from polyrules.ray._progress import Progress, reporting
from polyrules.v1.rules_pb2 import SimulateResponse

SHARD_SECONDS = 2.0

# One that waits behind each that runs hides the scheduling, and shows an autoscaler some demand.
_TASKS_A_SLOT = 2
_RECOUNT_SECONDS = 5.0
_CANCEL_ROUNDS = 20
_CANCEL_ROUND_SECONDS = 0.25
_LOSSES = (
    exceptions.LocalRayletDiedError,
    exceptions.NodeDiedError,
    exceptions.ObjectLostError,
    exceptions.OutOfMemoryError,
    exceptions.WorkerCrashedError,
)


class Scheduler:
    """The arguments are those of `simulate`."""

    def __init__(
        self,
        progress: Progress,
        max_in_flight: int | None,
        shard_seconds: float,
        ray_remote_args: Mapping[str, Any] | None,
    ) -> None:
        if not isinstance(progress, bool) and not callable(progress):
            raise InvalidArgumentError(f"progress: {progress!r} is not True, False or a function")
        if max_in_flight is not None and not _is_positive(max_in_flight, Integral):
            raise InvalidArgumentError(
                f"max_in_flight: {max_in_flight!r} is not an integer above 0"
            )
        if not _is_positive(shard_seconds, Real):
            raise InvalidArgumentError(f"shard_seconds: {shard_seconds!r} is not a number above 0")
        self._progress = progress
        self._max_in_flight = max_in_flight
        self._seconds = shard_seconds
        try:
            options = {"name": "polyrules shard", **(ray_remote_args or {})}
            if "num_returns" in options:
                raise ValueError("num_returns can't be set")
            self._play = ray.remote(**options)(_task.play)
        except (TypeError, ValueError) as error:
            raise InvalidArgumentError(f"ray_remote_args: {error}") from None
        self._cpus_a_task = float(options.get("num_cpus") or 1)
        self._slots = 1
        self._recount_at = -math.inf

    def run(self, jobs: Sequence[Job]) -> list[SimulateResponse]:
        """The reply to each job."""
        # Ray would otherwise start a cluster by itself, one that is open to the network.
        if not ray.is_initialized():
            raise FailedPreconditionError("Ray isn't connected to a cluster: call ray.init() first")
        backlog = Backlog(
            Shard(index, job.request.first_trial, job.request.trials)
            for index, job in enumerate(jobs)
        )
        totals = [_core.SimulationSum() for _ in jobs]
        in_flight: dict[ray.ObjectRef[bytes], Shard] = {}
        done = 0
        with reporting(self._progress, sum(job.request.trials for job in jobs)) as report:
            try:
                report(done)
                while backlog or in_flight:
                    for shard in backlog.take(self._window() - len(in_flight)):
                        in_flight[self._start(jobs[shard.simulation], shard)] = shard
                    for task in _finished(list(in_flight)):
                        shard = in_flight.pop(task)
                        job = jobs[shard.simulation]
                        with naming(job.point):
                            reply = _reply(task, shard)
                        # Spares later tasks a failed attempt at the batch engine's tables.
                        job.request.engine = reply.provenance.engine
                        totals[shard.simulation].add(reply.SerializeToString())
                        backlog.add(shard.cut(reply.trials)[1])
                        done += reply.trials
                        report(done)
            finally:
                _cancel(list(in_flight))
        return [SimulateResponse.FromString(total.reply()) for total in totals]

    def _start(self, job: Job, shard: Shard) -> "ray.ObjectRef[bytes]":
        request = job.request.SerializeToString()
        threads = max(1, int(self._cpus_a_task))
        return self._play.remote(request, shard.first_trial, shard.trials, threads, self._seconds)

    def _window(self) -> int:
        """How many tasks may be in flight. Nodes come and go."""
        if self._max_in_flight is not None:
            return self._max_in_flight
        if time.monotonic() >= self._recount_at:
            self._slots = max(1, int(ray.cluster_resources().get("CPU", 0) / self._cpus_a_task))
            self._recount_at = time.monotonic() + _RECOUNT_SECONDS
        return _TASKS_A_SLOT * self._slots


def _is_positive(value: Any, kind: type) -> bool:
    is_number = isinstance(value, kind) and not isinstance(value, bool)
    return is_number and bool(value > 0)


def _finished(tasks: list["ray.ObjectRef[bytes]"]) -> list["ray.ObjectRef[bytes]"]:
    """All that have finished, after a wait for the first."""
    ray.wait(tasks, timeout=_RECOUNT_SECONDS)
    ready, _ = ray.wait(tasks, num_returns=len(tasks), timeout=0)
    return list(ready)


def _cancel(tasks: list["ray.ObjectRef[bytes]"]) -> None:
    """Insists, because Ray drops a cancellation that reaches a worker just before its task."""
    for _ in range(_CANCEL_ROUNDS):
        if not tasks:
            return
        for task in tasks:
            ray.cancel(task)
        tasks = ray.wait(tasks, num_returns=len(tasks), timeout=_CANCEL_ROUND_SECONDS)[1]


def _reply(task: "ray.ObjectRef[bytes]", shard: Shard) -> SimulateResponse:
    try:
        reply = SimulateResponse.FromString(ray.get(task))
    except exceptions.RayTaskError as error:
        if isinstance(error.cause, Error):
            raise error.cause from None
        raise
    except _LOSSES as error:
        raise UnavailableError(
            f"the shard from trial {shard.first_trial} lost its worker, and has no retry left"
        ) from error
    # Another version may draw differently, and the sum would be that of no seed.
    if reply.provenance.polyrules_version != __version__:
        raise FailedPreconditionError(
            f"a worker has polyrules {reply.provenance.polyrules_version}, "
            f"and this process has {__version__}"
        )
    return reply
