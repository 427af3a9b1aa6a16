"""NLE's constants, which come without types, and what polyrules knows of the same game."""

import functools
import importlib
from typing import Any

import polyrules
from polyrules.v1.catalog_pb2 import ObjectInfo
from polyrules.v1.inventory_pb2 import ParsedItem
from polyrules.v1.rules_pb2 import ParseRequest, ParseResponse
from polyrules.v1.state_pb2 import Hero

RULESET = "nethack-3.6"

try:
    nethack: Any = importlib.import_module("nle.nethack")
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "polyrules.nle needs NLE: pip install 'polyrules[nle]'", name=error.name
    ) from error


@functools.cache
def object_types() -> dict[str, ObjectInfo]:
    return {row.name: row for row in polyrules.Engine().list_objects(ruleset=RULESET).objects}


@functools.cache
def species_names() -> tuple[str, ...]:
    """In the order of their glyphs."""
    return tuple(nethack.permonst(index).mname for index in range(nethack.NUMMONS))


def _read(text: str, race: str | None = None) -> ParseResponse:
    request = ParseRequest(text=text, ruleset=RULESET)
    if race:
        request.after.hero.race = race
    try:
        return polyrules.Engine().parse(request).message
    except polyrules.InvalidArgumentError:
        return ParseResponse()


@functools.lru_cache(maxsize=4096)
def parse(line: str) -> ParsedItem | None:
    """What a whole inventory line says, or None if it can't be read."""
    items = _read(line).items
    return items[0] if items else None


@functools.lru_cache(maxsize=64)
def hero_shown(text: str, race: str | None = None) -> Hero:
    """What some screens say of the hero, less what the items among them add. Don't change it."""
    return _read(text, race).scenario.hero


@functools.lru_cache(maxsize=64)
def window_shown(text: str) -> ParseResponse:
    """What the screen reader makes of a window. Don't change it."""
    return _read(text)


def refused_field(hero: dict[str, Any]) -> str | None:
    """The field for which the rules refuse this hero, if they do."""
    try:
        polyrules.Engine().apply({"ruleset": RULESET, "hero": hero})
    except polyrules.InvalidArgumentError as error:
        return error.field
    return None


def likeliest_race(hero: dict[str, Any]) -> str:
    """The race that the rules take for a hero whose own isn't given."""
    end = polyrules.Engine().apply({"ruleset": RULESET, "hero": hero}).end_state
    return str(end.hero.race)
