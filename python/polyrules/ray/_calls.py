"""The two things that can be run on a cluster."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from polyrules import InvalidArgumentError
from polyrules._messages import Fields, ScenarioLike, request_from
from polyrules.ray import _grid
from polyrules.ray._job import checked_job, naming, with_defaults
from polyrules.ray._progress import Progress
from polyrules.ray._scheduler import SHARD_SECONDS, Scheduler
from polyrules.ray._sweep import Point, Sweep
from polyrules.results import Simulation
from polyrules.v1.odds_pb2 import Goal
from polyrules.v1.rules_pb2 import SimulateRequest


def simulate(
    scenario: ScenarioLike | SimulateRequest,
    *,
    trials: int | None = None,
    seed: int | None = None,
    first_trial: int | None = None,
    tallies: Iterable[str] | None = None,
    goals: Iterable[Goal | Fields | str] | None = None,
    engine: str | int | None = None,
    progress: Progress = False,
    max_in_flight: int | None = None,
    shard_seconds: float = SHARD_SECONDS,
    ray_remote_args: Mapping[str, Any] | None = None,
) -> Simulation:
    """What `Engine.simulate` gives, from the cluster that `ray.init` has connected to.

    Args:
        progress: True for a bar, or a function to call with the trials done and the trials in all.
        max_in_flight: The most tasks that run or wait at once. Default: twice as many as fit.
        shard_seconds: About how long a task plays before it hands back the rest of its trials.
        ray_remote_args: Ray's options for each task, such as `max_retries` or `num_cpus`.
    """
    scheduler = Scheduler(progress, max_in_flight, shard_seconds, ray_remote_args)
    request = request_from(SimulateRequest, "scenario", locals())
    (reply,) = scheduler.run([checked_job(with_defaults(request))])
    return Simulation(reply)


def sweep(
    scenario: ScenarioLike | Callable[..., ScenarioLike],
    grid: Mapping[str, Iterable[Any]],
    *,
    trials: int | None = None,
    seed: int | None = None,
    first_trial: int | None = None,
    tallies: Iterable[str] | None = None,
    goals: Iterable[Goal | Fields | str] | None = None,
    engine: str | int | None = None,
    progress: Progress = False,
    max_in_flight: int | None = None,
    shard_seconds: float = SHARD_SECONDS,
    ray_remote_args: Mapping[str, Any] | None = None,
) -> Sweep:
    """Simulates each combination of the grid's values, with the same seed and `trials` trials.

    The grid's keys are paths into the scenario, such as "piles[0].items[0].copies". Or `scenario`
    is a function that takes them as keywords, and returns a scenario. The rest is as in `simulate`.
    """
    scheduler = Scheduler(progress, max_in_flight, shard_seconds, ray_remote_args)
    if isinstance(scenario, SimulateRequest):
        raise InvalidArgumentError("scenario: a sweep takes a scenario, and not a whole request")
    question = with_defaults(
        request_from(SimulateRequest, "scenario", locals() | {"scenario": None})
    )
    points = _grid.points(grid)
    scenario_at = _grid.scenario_maker(scenario, list(grid))
    jobs = []
    for point in points:
        label = _grid.label(point)
        with naming(label):
            request = SimulateRequest(scenario=scenario_at(point))
            request.MergeFrom(question)
            jobs.append(checked_job(request, label))
    replies = scheduler.run(jobs)
    return Sweep(
        Point(point, Simulation(reply)) for point, reply in zip(points, replies, strict=True)
    )
