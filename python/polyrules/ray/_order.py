"""The order of a tally's values in a reply, which shards that each lack some can't show."""

import functools
import re
from collections.abc import Collection, Iterator, Sequence

from polyrules import Engine
from polyrules.v1 import events_pb2, state_pb2

_NUMBER = re.compile(r"(-?\d+)(?:/(\d\d|\*\*))?")  # Strength has 18/01 to 18/** after 18.
_ENUMS = (
    state_pb2.Buc,
    state_pb2.Gender,
    state_pb2.Material,
    events_pb2.Encumbrance,
    events_pb2.Fate,
)


def in_reply_order(values: Collection[str], ruleset: str, *, per_stack: bool) -> list[str]:
    """Numbers rising, or names as the game's tables have them."""
    ordered = _ordered({value for value in values if value != "none"}, ruleset)
    if "none" not in values:
        return ordered
    # A stack to which the fact doesn't apply is skipped, so there "none" is a table's first row.
    return ["none", *ordered] if per_stack else [*ordered, "none"]


def _ordered(values: set[str], ruleset: str) -> list[str]:
    numbers = [number for value in values if (number := _NUMBER.fullmatch(value))]
    if len(numbers) == len(values):
        return [number[0] for number in sorted(numbers, key=_magnitude)]
    for names in _tables(ruleset):
        if values.issubset(names):
            return [name for name in names if name in values]
    raise AssertionError(f"no table of {ruleset} has all of {sorted(values)}")


def _magnitude(number: re.Match[str]) -> tuple[int, int]:
    return int(number[1]), 100 if number[2] == "**" else int(number[2] or 0)


def _tables(ruleset: str) -> Iterator[Sequence[str]]:
    yield "false", "true"
    for enum in _ENUMS:
        yield [name.partition("_")[2].lower().replace("_", " ") for name in enum.keys()]  # noqa: SIM118
    yield from _tables_of_game(ruleset)


@functools.cache
def _tables_of_game(ruleset: str) -> tuple[Sequence[str], Sequence[str]]:
    engine = Engine()
    objects = engine.list_objects(ruleset=ruleset).message.objects
    species = engine.list_species(ruleset=ruleset).message.species
    return [row.name for row in objects], ["natural", *(row.name for row in species)]
