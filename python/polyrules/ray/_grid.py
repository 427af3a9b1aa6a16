"""The points of a sweep, and the scenario at each."""

import copy
import itertools
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from numbers import Real
from typing import Any

from google.protobuf import text_format
from google.protobuf.message import Message

from polyrules import InvalidArgumentError, LimitError, to_message
from polyrules._messages import ScenarioLike, to_dict
from polyrules.v1.scenario_pb2 import Scenario

Parameters = dict[str, Any]
_Path = Sequence[str | int]

_MOST_POINTS = 100_000
_FIELD = r"[A-Za-z][A-Za-z0-9_ ]*(?:\[[0-9]{1,9}\])*"
_PATH = re.compile(rf"{_FIELD}(?:\.{_FIELD})*")
_STEP = re.compile(r"\[([0-9]+)\]|([^.\[]+)")


def points(grid: Mapping[str, Iterable[Any]]) -> list[Parameters]:
    """Every combination, with the last parameter changing fastest."""
    if not isinstance(grid, Mapping) or not grid:
        raise InvalidArgumentError("grid: expected a dict from each parameter to its values")
    axes = [_values(name, values) for name, values in grid.items()]
    if math.prod(map(len, axes)) > _MOST_POINTS:
        raise LimitError(f"grid: has more than {_MOST_POINTS:,} points")
    return [dict(zip(grid, values, strict=True)) for values in itertools.product(*axes)]


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)


def shown(value: object) -> str:
    """A parameter's value on one line."""
    if isinstance(value, Message):
        return text_format.MessageToString(value, as_one_line=True)
    return str(value)


def label(parameters: Mapping[str, Any]) -> str:
    return ", ".join(
        f"{name}={repr(value) if isinstance(value, str) else shown(value)}"
        for name, value in parameters.items()
    )


def scenario_maker(
    scenario: ScenarioLike | Callable[..., ScenarioLike], names: Sequence[str]
) -> Callable[[Parameters], Scenario]:
    if callable(scenario):
        return lambda point: to_message(Scenario, scenario(**point))
    # By way of a message, so that a path fits however the scenario was spelt.
    base = to_dict(to_message(Scenario, scenario))
    paths = _paths(names)

    def scenario_at(point: Parameters) -> Scenario:
        fields = copy.deepcopy(base)
        for name, path in paths.items():
            _assign(fields, name, path, point[name])
        return to_message(Scenario, fields)

    return scenario_at


def _values(name: object, values: object) -> list[Any]:
    if not isinstance(name, str):
        raise InvalidArgumentError(f"grid: the parameter {name!r} is not a string")
    if hasattr(values, "tolist"):
        values = values.tolist()
    # A set's order, and so that of the points, would differ from one process to the next.
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise InvalidArgumentError(
            f"grid: {name!r} needs a list of values, not a {type(values).__name__}"
        )
    listed = list(itertools.islice(values, _MOST_POINTS + 1))
    if not listed:
        raise InvalidArgumentError(f"grid: {name!r} has no values")
    return listed


def _paths(names: Sequence[str]) -> dict[str, _Path]:
    paths: dict[str, _Path] = {}
    for name in names:
        if not _PATH.fullmatch(name):
            raise InvalidArgumentError(
                f"grid: {name!r} is not a path such as 'piles[0].items[0].copies'"
            )
        paths[name] = [int(index) if index else field for index, field in _STEP.findall(name)]
    for first, second in itertools.combinations(paths, 2):
        steps = zip(paths[first], paths[second], strict=False)
        if all(_folded(one) == _folded(other) for one, other in steps):
            raise InvalidArgumentError(f"grid: {first!r} and {second!r} set the same field")
    return paths


def _folded(step: str | int) -> str | int:
    return step if isinstance(step, int) else re.sub("[_ ]", "", step.lower())


def _assign(holder: Any, name: str, path: _Path, value: object) -> None:
    """An unknown field is left to the scenario's reader, which knows the nearest names."""
    step, *rest = path
    if isinstance(step, int):
        if not isinstance(holder, list) or step >= len(holder):
            raise InvalidArgumentError(f"{name}: the scenario has no [{step}] there")
    elif isinstance(holder, dict):
        step = next((key for key in holder if _folded(key) == _folded(step)), step)
        holder.setdefault(step, {})
    else:
        what = "a list, which needs an index" if isinstance(holder, list) else "a single value"
        raise InvalidArgumentError(f"{name}: before {step!r} comes {what}")
    if rest:
        _assign(holder[step], name, rest, value)
    else:
        holder[step] = value
