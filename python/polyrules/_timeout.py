import math
from numbers import Real

from polyrules.errors import InvalidArgumentError


def checked_timeout(timeout: object) -> float | None:
    if timeout is None:
        return None
    if not isinstance(timeout, Real) or not 0 < float(timeout) <= math.inf:
        raise InvalidArgumentError(f"timeout: {timeout!r} is not a number of seconds above 0")
    return float(timeout)
