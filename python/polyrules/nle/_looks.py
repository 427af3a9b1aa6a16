"""What a player can tell from an item's glyph.

A glyph is the row of the table whose look the item has. Where looks are shuffled that is another
type's row. Where several types share a look, as gray stones do, it is the item's own row, which
the player doesn't know. So a row's name is read only if it has no look to hide behind.
"""

import functools
from typing import NamedTuple

from polyrules.nle._game import nethack, object_types
from polyrules.v1.state_pb2 import Material

CLASS_NAMES = {
    nethack.WEAPON_CLASS: "weapon",
    nethack.ARMOR_CLASS: "armor",
    nethack.RING_CLASS: "ring",
    nethack.AMULET_CLASS: "amulet",
    nethack.TOOL_CLASS: "tool",
    nethack.FOOD_CLASS: "food",
    nethack.POTION_CLASS: "potion",
    nethack.SCROLL_CLASS: "scroll",
    nethack.SPBOOK_CLASS: "spellbook",
    nethack.WAND_CLASS: "wand",
    nethack.COIN_CLASS: "coin",
    nethack.GEM_CLASS: "gem",
    nethack.ROCK_CLASS: "large stone",
    nethack.BALL_CLASS: "ball",
    nethack.CHAIN_CLASS: "chain",
    nethack.VENOM_CLASS: "venom",
}

# The looks of wands that no type starts with, and that the list of objects therefore lacks.
_SPARE_WANDS = {"forked": "wood", "spiked": "iron", "jeweled": "iron"}


class Look(NamedTuple):
    object_class: str
    # Empty for a type that everyone knows at sight.
    appearance: str
    # What the game calls such an item before it is identified.
    noun: str


def _noun(object_class: str, appearance: str) -> str:
    if object_class == "scroll" and appearance.isupper():
        return f"scroll labeled {appearance}"
    if object_class == "gem":
        return f"{appearance} {'stone' if appearance == 'gray' else 'gem'}"
    if appearance == "Amulet of Yendor":
        return appearance
    if object_class in ("ring", "amulet", "potion", "scroll", "spellbook", "wand"):
        return f"{appearance} {object_class}"
    return appearance


@functools.cache
def look_of(glyph: int) -> Look | None:
    """None for corpses and statues, whose glyphs are those of species."""
    if not nethack.glyph_is_normal_object(glyph):
        return None
    row = nethack.objclass(nethack.glyph_to_obj(glyph))
    object_class = CLASS_NAMES.get(ord(row.oc_class), "")
    if appearance := nethack.OBJ_DESCR(row):
        return Look(object_class, appearance, _noun(object_class, appearance))
    return Look(object_class, "", nethack.OBJ_NAME(row))


def glyphs_with(object_class: str, appearance: str) -> list[int]:
    return _glyphs_by_look().get((object_class, appearance), [])


@functools.cache
def _glyphs_by_look() -> dict[tuple[str, str], list[int]]:
    glyphs: dict[tuple[str, str], list[int]] = {}
    for glyph in range(nethack.GLYPH_OBJ_OFF, nethack.GLYPH_OBJ_OFF + nethack.NUM_OBJECTS):
        if look := look_of(glyph):
            glyphs.setdefault((look.object_class, look.appearance), []).append(glyph)
    return glyphs


@functools.cache
def shuffled_material(look: Look) -> str | None:
    """The material, in the classes where it goes with the look and not with the type."""
    if look.object_class not in ("ring", "wand", "spellbook"):
        return None
    for row in object_types().values():
        if (row.object_class, row.appearance) == (look.object_class, look.appearance):
            return Material.Name(row.material).removeprefix("MATERIAL_").lower()
    return _SPARE_WANDS.get(look.appearance) if look.object_class == "wand" else "paper"
