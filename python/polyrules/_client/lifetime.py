"""Keeps a forked child, and an interpreter that is exiting, away from gRPC.

Neither has gRPC's threads any more, so whatever waits for them, as its destructors do, may hang.
"""

import os
import weakref
from collections.abc import Callable

from polyrules import _core
from polyrules.errors import FailedPreconditionError

_started = False
_inherited = False

# Never freed, so that what is still here at a fork or at exit is never destroyed.
_open: set[object] = set()
_core.leak(_open)


def _after_fork() -> None:
    global _inherited
    _inherited = _started


os.register_at_fork(after_in_child=_after_fork)


def is_inherited() -> bool:
    """Whether this process was forked from one that had started gRPC."""
    return _inherited


def claim_grpc() -> None:
    """Comes before each use of gRPC, and before any lock that a lost thread might hold."""
    global _started
    if _inherited:
        raise FailedPreconditionError(
            "this process was forked after its parent had called a server, which gRPC doesn't "
            'survive; start it with multiprocessing\'s "spawn" or "forkserver"'
        )
    _started = True


def close_when_dropped(owner: object, resource: object, close: Callable[[], object]) -> None:
    """Keeps an object of gRPC's alive until `owner` is garbage, and then calls `close`."""

    def finish() -> None:
        if not _inherited:
            close()
            _open.discard(resource)

    _open.add(resource)
    weakref.finalize(owner, finish).atexit = False  # type: ignore[misc]
