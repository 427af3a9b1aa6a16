"""A simulation that has been checked here, so that no task starts for a bad one."""

import contextlib
import secrets
from collections.abc import Iterator
from dataclasses import dataclass

from polyrules import Engine, Error, InvalidArgumentError
from polyrules.v1.analysis_pb2 import ENGINE_AUTO, ENGINE_SCALAR, ENGINE_UNSPECIFIED
from polyrules.v1.rules_pb2 import SimulateRequest

MOST_TRIALS = 2**64 - 1
_DEFAULT_TRIALS = 100_000
_SEED_BITS = 53  # So that a seed survives a double, as a server's does.


@dataclass(frozen=True)
class Job:
    request: SimulateRequest
    point: str  # Of a sweep, in words; or else empty.


def with_defaults(request: SimulateRequest) -> SimulateRequest:
    """Settles what each shard would otherwise settle for itself."""
    settled = SimulateRequest(trials=_DEFAULT_TRIALS, seed=secrets.randbits(_SEED_BITS))
    settled.MergeFrom(request)
    if settled.trials == 0:
        raise InvalidArgumentError("trials: must be at least 1")
    if settled.first_trial + settled.trials > MOST_TRIALS:
        raise InvalidArgumentError(
            f"first_trial: leaves no room for {settled.trials} trials below 2^64"
        )
    return settled


def checked_job(request: SimulateRequest, point: str = "") -> Job:
    """Plays one trial, which raises whatever the whole would."""
    # The batch engine's tables take long to build, and can fail only a request that demands them.
    is_free = request.engine in (ENGINE_UNSPECIFIED, ENGINE_AUTO)
    Engine().simulate(request, trials=1, engine=ENGINE_SCALAR if is_free else None)
    return Job(request, point)


@contextlib.contextmanager
def naming(point: str) -> Iterator[None]:
    """Adds a sweep's point to any error: last, since the text starts with the field."""
    try:
        yield
    except Exception as error:
        if point and isinstance(error, Error):
            error.args = (f"{error} (at {point})",)
        elif point:
            error.add_note(f"at {point}")
        raise
