"""What a failed call raises, in this process and from a server alike."""

import re

# By their numbers in gRPC.
_CODES = (
    "OK",
    "CANCELLED",
    "UNKNOWN",
    "INVALID_ARGUMENT",
    "DEADLINE_EXCEEDED",
    "NOT_FOUND",
    "ALREADY_EXISTS",
    "PERMISSION_DENIED",
    "RESOURCE_EXHAUSTED",
    "FAILED_PRECONDITION",
    "ABORTED",
    "OUT_OF_RANGE",
    "UNIMPLEMENTED",
    "INTERNAL",
    "UNAVAILABLE",
    "DATA_LOSS",
    "UNAUTHENTICATED",
)
_LEADING_FIELD = re.compile(r"([a-z][a-z0-9_]*(?:\.[a-z0-9_]+|\[\d+\])*): ")


class Error(Exception):
    """A call failed.

    Attributes:
        code: The name of its gRPC status, such as "INVALID_ARGUMENT".
        limit: The limit that it met, such as "stacks", or None.
        retry_after: Seconds after which the same call may succeed, if the server was busy or
            stopping; otherwise None.
    """

    code = "UNKNOWN"
    limit: str | None = None
    retry_after: float | None = None
    _field: str | None = None

    @property
    def field(self) -> str | None:
        """The path of the field at fault, such as "piles[0].items[2].name", if there is one."""
        # The package's own checks of arguments give only a text, which starts with the name.
        found = _LEADING_FIELD.match(str(self))
        return self._field or (found[1] if found else None)


class InvalidArgumentError(Error, ValueError):
    """The request can't be right."""

    code = "INVALID_ARGUMENT"


class LimitError(Error):
    """The request is past a limit; or, if `retry_after` is set, the server stayed full."""

    code = "RESOURCE_EXHAUSTED"


class FailedPreconditionError(Error):
    """The request is sound, but not in this state."""

    code = "FAILED_PRECONDITION"


class DataLossError(Error):
    """A snapshot is damaged."""

    code = "DATA_LOSS"


class UnauthenticatedError(Error):
    """The token is missing or wrong."""

    code = "UNAUTHENTICATED"


class UnavailableError(Error, ConnectionError):
    """No server answers, or it is stopping."""

    code = "UNAVAILABLE"


class DeadlineExceededError(Error, TimeoutError):
    """The timeout has passed, or the server has ended an idle session."""

    code = "DEADLINE_EXCEEDED"


_CLASSES = {kind.code: kind for kind in Error.__subclasses__()}


def from_status(
    number: int, text: str, field: str = "", limit: str = "", retry_after: float = 0
) -> Error:
    """The exception for a gRPC status and its details."""
    code = _CODES[number] if 0 < number < len(_CODES) else "UNKNOWN"
    error = _CLASSES.get(code, Error)(text)
    error.code = code
    error._field, error.limit, error.retry_after = field or None, limit or None, retry_after or None
    return error
