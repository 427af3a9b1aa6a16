"""The type of a potion or scroll that leaves the pack as its effect identifies it."""

import re

from polyrules.nle._pack import Entry
from polyrules.nle._sight import Sight

# Only effects after which the game always knows the type, if the hero has seen the item.
_TYPES = {
    "You feel better.": "potion of healing",
    "You feel much better.": "potion of extra healing",
    "You feel completely healed.": "potion of full healing",
    "You are suddenly moving ": "potion of speed",
    "Your feet are frozen to the ": "potion of paralysis",
    "You suddenly fall asleep!": "potion of sleeping",
    "Where am I?": "potion of confusion",
    "You start to float in the air!": "potion of levitation",
    "A cloud of darkness falls upon you.": "potion of blindness",
    " so cosmic!": "potion of hallucination",
    "Magical energies course through your body.": "potion of gain energy",
    "You feel more experienced.": "potion of gain level",
    "You feel self-knowledgeable...": "potion of enlightenment",
    "You feel a little strange.": "potion of polymorph",
    "All of a sudden, you can't see yourself.": "potion of invisibility",
    "This stuff tastes like poison.": "potion of sickness",
    "That was smooth!": "potion of oil",
    "This tastes like water.": "potion of water",
    "A lit field surrounds you!": "scroll of light",
    "A map coalesces in your mind!": "scroll of magic mapping",
    "You are being punished for your misbehavior!": "scroll of punishment",
    "The scroll erupts in a tower of flame": "scroll of fire",
    "The ceiling rumbles ": "scroll of earth",
    "The neighborhood is friendlier.": "scroll of taming",
}
MESSAGE_CUES = tuple(_TYPES)
_EFFECT = re.compile("|".join(map(re.escape, _TYPES)))
# A wand or spell can have the same effect, on a turn when an item is lost in some other way.
_LOSS = re.compile(r" stole |catch(?:es)? fire|boils? and|shatters?!|You drop ")


class Effects:
    def __init__(self) -> None:
        # The item can stay in the pack until a --More-- has passed.
        self._pending: str | None = None
        self._turn = 0

    def observe(
        self, sight: Sight, before: list[Entry], after: list[Entry]
    ) -> tuple[str, int | None] | None:
        """The type that has just been identified, if any, and its glyph."""
        found = _EFFECT.search(sight.message)
        if sight.waits and sight.stat("TIME") != self._turn:
            self._pending = None
        name = self._pending or (_TYPES[found[0]] if found else None)
        self._pending, self._turn = name if sight.waits else None, sight.stat("TIME")
        if not name or _LOSS.search(sight.message):
            return None
        letters = {entry.letter for entry in after}
        gone = [
            it for it in before if it.letter not in letters and name.startswith(it.object_class)
        ]
        if len(gone) != 1 or not gone[0].parsed.appearance:
            return None
        self._pending = None
        return name, gone[0].glyph
