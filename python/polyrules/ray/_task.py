"""What runs on a worker."""

import time

from polyrules import Error, _core
from polyrules.ray._job import MOST_TRIALS
from polyrules.v1.rules_pb2 import SimulateRequest, WatchSimulationRequest, WatchSimulationResponse


def play(request: bytes, first_trial: int, trials: int, threads: int, seconds: float) -> bytes:
    """The SimulateResponse for these trials, or for as many of the first as fit in the time."""
    watch = WatchSimulationRequest(simulation=SimulateRequest.FromString(request))
    if not watch.simulation.HasField("part_of"):
        watch.simulation.part_of.first_trial = watch.simulation.first_trial
        watch.simulation.part_of.trials = watch.simulation.trials
    watch.simulation.first_trial = first_trial
    watch.simulation.trials = trials
    watch.simulation.threads = threads
    deadline = time.monotonic() + seconds
    last: bytes | None = None

    def go_on(report: bytes) -> bool:
        nonlocal last
        so_far = WatchSimulationResponse.FromString(report).so_far
        if (
            last is None
            and so_far.trials
            and (so_far.trials == trials or time.monotonic() >= deadline)
        ):
            last = so_far.SerializeToString()
        return last is None

    # Not Engine.watch_simulation, whose thread would play on for one more report, and waste it.
    engine = _core.Engine({"trials": MOST_TRIALS}, None)
    try:
        engine.call(watch.DESCRIPTOR.full_name, watch.SerializeToString(), None, go_on)
    except Error:
        if last is None:
            raise
    assert last is not None
    return last
