"""The rules of polymorph in NetHack and its variants: exact odds, simulations and plans."""

from polyrules import results
from polyrules._core import VERSION as __version__  # noqa: N811
from polyrules._engine import Engine
from polyrules._messages import to_message
from polyrules._registration import register_environments as _register_environments
from polyrules._remote import Remote, connect
from polyrules._rules import Rules
from polyrules._session import Session
from polyrules.errors import (
    DataLossError,
    DeadlineExceededError,
    Error,
    FailedPreconditionError,
    InvalidArgumentError,
    LimitError,
    UnauthenticatedError,
    UnavailableError,
)

__all__ = [
    "DataLossError",
    "DeadlineExceededError",
    "Engine",
    "Error",
    "FailedPreconditionError",
    "InvalidArgumentError",
    "LimitError",
    "Remote",
    "Rules",
    "Session",
    "UnauthenticatedError",
    "UnavailableError",
    "__version__",
    "connect",
    "results",
    "to_message",
]

_register_environments()
