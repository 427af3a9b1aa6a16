import math
import time

from polyrules.errors import DeadlineExceededError


class CallDeadline:
    """When a call that starts now is to stop. Its attempts share it."""

    def __init__(self, timeout: float | None) -> None:
        self._timeout = math.inf if timeout is None else timeout
        self._end = time.monotonic() + self._timeout

    def seconds_left(self) -> float:
        return max(self._end - time.monotonic(), 0)

    def error(self) -> DeadlineExceededError:
        return DeadlineExceededError(f"no answer within the timeout of {self._timeout:g} s")
