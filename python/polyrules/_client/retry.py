import random
import time
from collections.abc import Callable
from typing import TypeVar

from polyrules._client.deadline import CallDeadline
from polyrules.errors import Error

T = TypeVar("T")

_MOST_RETRIES = 5
# Its own, so that a seeded program's draws don't depend on how busy the server is.
_jitter = random.SystemRandom()


def retrying(
    attempt: Callable[[], T], deadline: CallDeadline, may_repeat: Callable[[], bool] = lambda: True
) -> T:
    """Tries again when the server says to, waiting twice as long each time."""
    for retries in range(_MOST_RETRIES):
        try:
            return attempt()
        except Error as error:
            # At random, so that the clients that were refused together don't return together.
            delay = (error.retry_after or 0) * 2**retries * _jitter.uniform(1, 1.5)
            if not 0 < delay < deadline.seconds_left() or not may_repeat():
                raise
        time.sleep(delay)
    return attempt()
