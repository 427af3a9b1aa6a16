import functools
from numbers import Integral
from typing import Any, TypedDict, Unpack

from polyrules import _core
from polyrules._rules import Rules
from polyrules._timeout import checked_timeout
from polyrules.errors import InvalidArgumentError


class Limits(TypedDict, total=False):
    max_request_bytes: int
    max_stacks: int
    max_nesting: int
    max_quantity: int
    max_monsters: int
    max_actions: int
    max_turns: int
    max_trials: int
    max_events: int
    max_odds_steps: int
    max_session_bytes: int
    max_threads: int


_FLAGS = {"max_" + flag.replace("-", "_"): flag for flag in _core.LIMIT_RANGES}


class Engine(Rules):
    """The rules in this process. Calls release the GIL, and any number of threads may share one.

    `timeout` is in seconds, for each call. The limits are named, and default, as a server's flags.
    """

    def __init__(self, *, timeout: float | None = None, **limits: Unpack[Limits]) -> None:
        checked = dict(_checked_limit(name, value) for name, value in limits.items())
        super().__init__(_core.Engine(checked, checked_timeout(timeout)))
        self._arguments: dict[str, Any] = (
            {**limits} if timeout is None else {"timeout": timeout, **limits}
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(type(self), **self._arguments), ()

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value}" for name, value in self._arguments.items())
        return f"polyrules.Engine({arguments})"


def _checked_limit(name: str, value: object) -> tuple[str, int]:
    if name not in _FLAGS:
        raise TypeError(f"Engine has no limit {name!r}; it has {', '.join(_FLAGS)}")
    least, most = _core.LIMIT_RANGES[_FLAGS[name]]
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        raise InvalidArgumentError(f"{name}: {value!r} is not an integer from {least} to {most}")
    return _FLAGS[name], int(value)
