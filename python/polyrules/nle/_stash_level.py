"""Writes the des-file of a room with some items at the hero's feet."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from polyrules.nle._game import object_types

Blessing = Literal["cursed", "uncursed", "blessed"]

# Room for a retreat, the zapper and seven piles, and spare rows for when a golem litters one.
_WIDTH, _HEIGHT = 12, 5
_START = (2, 3)
_SYMBOLS = {
    **{"potion": "!", "scroll": "?", "ring": "=", "wand": "/", "amulet": '"', "tool": "("},
    **{"armor": "[", "weapon": ")", "spellbook": "+", "gem": "*", "food": "%"},
}
_CONTAINERS = ("large box", "chest", "ice box", "sack", "oilskin sack", "bag of holding")


class Stack(NamedTuple):
    name: str
    quantity: int = 1
    blessing: Blessing = "uncursed"
    # Its charges or enchantment. The game draws one if it is None.
    plus: int | None = None


def des_file(stacks: Mapping[str, Stack]) -> str:
    """Each stack is named with its key, by which it can be told before it is identified."""
    x, y = _START
    wall = "-" * (_WIDTH + 2)
    lines = [
        "MAZE: \"mylevel\", ' '",
        "FLAGS: hardfloor",
        "GEOMETRY: center, center",
        *("MAP", wall, *[f"|{'.' * _WIDTH}|"] * _HEIGHT, wall, "ENDMAP"),
        f'REGION: (0,0,{_WIDTH + 1},{_HEIGHT + 1}), lit, "ordinary"',
        f"BRANCH: ({x},{y},{x},{y}), (0,0,0,0)",
        *(_object(label, stack) for label, stack in stacks.items()),
    ]
    return "".join(f"{line}\n" for line in lines)


def _object(label: str, stack: Stack) -> str:
    object_class = object_types()[stack.name].object_class
    # The game's table has the word "amulet" in its names, but no other class's.
    name = stack.name.removeprefix("" if object_class == "amulet" else f"{object_class} of ")
    details = [
        f"('{_SYMBOLS[object_class]}',\"{name}\")",
        "({},{})".format(*_START),
        stack.blessing,
        f"quantity:{stack.quantity}",
        f'name:"{label}"',
        *([] if stack.plus is None else [str(stack.plus)]),
    ]
    # As a plain object, a container would get random contents.
    template = "CONTAINER: {} {{\n}}" if stack.name in _CONTAINERS else "OBJECT: {}"
    return template.format(", ".join(details))
