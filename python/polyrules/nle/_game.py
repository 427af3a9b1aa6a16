"""NLE's constants, which come without types, and what polyrules knows of the same game."""

import functools
import importlib
from typing import Any

import polyrules
from polyrules.v1.catalog_pb2 import ObjectInfo
from polyrules.v1.inventory_pb2 import ParsedItem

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


@functools.lru_cache(maxsize=4096)
def parse(line: str) -> ParsedItem | None:
    """What a whole inventory line says, or None if it can't be read."""
    try:
        items = polyrules.Engine().parse(text=line, ruleset=RULESET).items
    except polyrules.InvalidArgumentError:
        return None
    return items[0] if items else None
