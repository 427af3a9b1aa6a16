"""From users' keywords to the environments' messages, and the errors back."""

import operator
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from polyrules._messages import to_message
from polyrules.errors import Error, InvalidArgumentError
from polyrules.v1 import environment_pb2 as schema
from polyrules.v1.scenario_pb2 import Scenario

START_FIELDS = tuple(schema.EpisodeStart.DESCRIPTOR.fields_by_name)
_COMMON_OPTIONS = ("ruleset", "count", "autoreset", "max_episode_steps", "threads")


@contextmanager
def renaming(*replacements: tuple[str, str]) -> Iterator[None]:
    """Users give keywords, and know nothing of the messages around them."""
    try:
        yield
    except Error as error:
        text = str(error)
        for pattern, replacement in replacements:
            text = re.sub(pattern, replacement, text)
        if text != str(error):
            error.args, error._field = (text,), None
        raise


def opening(task: str, options: Mapping[str, Any]) -> schema.EnvironmentRequest:
    own = {name: value for name, value in options.items() if value is not None}
    common = {name: own.pop(name) for name in _COMMON_OPTIONS if name in own}
    starts = start_messages(own.pop("starts", ()))
    if isinstance(own.get("values"), Mapping):
        own["values"] = [{"name": name, "value": value} for name, value in own["values"].items()]
    request = to_message(schema.EnvironmentRequest, {"open": {task: own, **common}})
    request.open.starts.extend(starts)
    return request


def whole_number(number: object, name: str) -> int:
    if not isinstance(number, int | np.integer) or number < 0:
        raise InvalidArgumentError(f"{name}: {number!r} is not a whole number from 0 on")
    return operator.index(number) % 2**64


def seed_messages(seeds: Sequence[int | None]) -> list[schema.EnvironmentSeed]:
    return [
        schema.EnvironmentSeed(index=index, seed=whole_number(seed, "seed"))
        for index, seed in enumerate(seeds)
        if seed is not None
    ]


def is_list(given: object) -> bool:
    return isinstance(given, Sequence) and not isinstance(given, str)


def start_message(given: Any) -> schema.EpisodeStart:
    """From a scenario, or from a dict that has one under "scenario"."""
    if isinstance(given, schema.EpisodeStart):
        return given
    fields = dict(given) if isinstance(given, Mapping) and "scenario" in given else {}
    scenario = fields.pop("scenario", given)
    if isinstance(fields.get("wants"), Mapping):
        fields["wants"] = [{"name": name, "value": it} for name, it in fields["wants"].items()]
    start = to_message(schema.EpisodeStart, fields)
    if not isinstance(scenario, Scenario | Mapping | str | os.PathLike):
        raise InvalidArgumentError(
            f"scenario: must be a Scenario, a dict or a path, not {type(scenario).__name__}"
        )
    with renaming((r"^(?=[a-z_]+[.\[:])", "scenario.")):
        start.scenario.CopyFrom(to_message(Scenario, scenario))
    return start


def start_messages(starts: Any) -> list[schema.EpisodeStart]:
    if not is_list(starts):
        raise InvalidArgumentError("starts: must be a list")
    messages = []
    for index, start in enumerate(starts):
        with renaming(("^", f"starts[{index}].")):
            messages.append(start_message(start))
    return messages


def reset_command(options: Mapping[str, Any], count: int) -> schema.ResetEnvironments:
    """All but its seeds, and which environments it is for."""
    command = schema.ResetEnvironments()
    own = {name: value for name, value in options.items() if value is not None}
    if "starts" in own:
        command.later_starts.SetInParent()
        command.later_starts.starts.extend(start_messages(own.pop("starts")))
    for name in own:
        if name not in START_FIELDS:
            raise InvalidArgumentError(
                f"options: reset() knows no {name!r}; a task's options go to its constructor"
            )
        if "scenario" not in own:
            raise InvalidArgumentError(f"options: {name!r} goes with a 'scenario'")
    if not own:
        return command
    if not is_list(scenarios := own.pop("scenario")):
        command.starts.append(start_message({"scenario": scenarios, **own}))
        return command
    if len(scenarios) != count:
        raise InvalidArgumentError(
            f"scenario: has {len(scenarios)} entries, for {count} environments; "
            "a list to draw from goes under 'starts'"
        )
    with renaming((r"^starts", "scenario")):
        command.starts.extend(
            start_messages(
                [
                    {
                        **own,
                        **(
                            it if isinstance(it, Mapping) and "scenario" in it else {"scenario": it}
                        ),
                    }
                    for it in scenarios
                ]
            )
        )
    return command
