"""Follows one game through its observations."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any

from polyrules.nle._bodies import Bodies
from polyrules.nle._character import Character, is_welcome
from polyrules.nle._game import RULESET
from polyrules.nle._hero import HeroWriter
from polyrules.nle._pack import Entry, Pack
from polyrules.nle._sight import Sight, refusal
from polyrules.v1.state_pb2 import SLOT_AMULET, SLOT_UNSPECIFIED, SLOT_WEAPON

_DEEPEST = 100
_STRANGULATION = "amulet of strangulation"


class Adapter:
    """Turns NLE's observations into a scenario. Show it every one, in order.

    It knows only what a player would, and remembers what a single observation leaves out.
    """

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        """Forgets the game. Call it before the first observation of a new one."""
        self._sight: Sight | None = None
        self._is_over = False
        self._character = Character()
        self._bodies = Bodies()
        self._pack = Pack()

    def observe(self, observation: Mapping[str, Any]) -> None:
        """Takes in an observation. One that lacks a key raises an error, and changes nothing."""
        sight = Sight(observation)
        # NLE blanks the observation once the game is over.
        if sight.stat("TIME") == 0:
            self._is_over = True
            return
        went_back = self._sight is not None and sight.stat("TIME") < self._sight.stat("TIME")
        if self._is_over or went_back or is_welcome(sight):
            self.reset()
        self._sight = sight

        self._pack.observe(sight)
        before = self._bodies.form
        self._bodies.observe(sight, self._pack.entries, self._character.race)
        form = self._bodies.form
        if form and (not before or before.species != form.species):
            self._pack.doubt_equipment()
        self._character.observe(sight, self._pack.entries, polymorphed=form is not None)

    def scenario(
        self, *, piles: Sequence[str] = (), actions: Sequence[Mapping[str, Any]] = ()
    ) -> dict[str, Any]:
        """The game as it stands, in a new dict that the caller may change.

        Each of `piles` is the inventory letters of one pile, top first. Those items are taken
        from the hero and laid on the line, the first pile nearest.
        """
        sight = self._latest()
        hero = HeroWriter(sight, self._character, self._bodies).hero
        laid = self._lay(piles)
        for entry in self._pack.entries:
            if not any(entry.letter in pile for pile in piles):
                _equip(hero, entry)
        if "wielded" in hero and "offhand" in hero:
            hero["twoweapon"] = any(entry.parsed.twoweapon for entry in self._pack.entries)
        _reconcile_strangling(hero, self._pack.entries)
        if self._is_over:
            hero["dead"] = True
        return {
            "ruleset": RULESET,
            "depth": max(1, min(sight.stat("DEPTH"), _DEEPEST)),
            "turn": sight.stat("TIME"),
            "full_moon": self._character.full_moon,
            "conducts": {"polyselfless": not self._bodies.has_polymorphed},
            "identified": sorted(self._pack.identified),
            "shuffled_materials": self._pack.shuffled_materials(),
            "hero": hero,
            "piles": laid,
            "actions": copy.deepcopy([dict(action) for action in actions]),
        }

    def inventory(self) -> str:
        """The inventory as whole lines with their letters, for `plan` or `parse`."""
        self._latest()
        return "".join(f"{entry.line}\n" for entry in self._pack.entries)

    def assumptions(self) -> list[str]:
        """A sentence for each thing in the scenario that the observations didn't settle."""
        sight = self._latest()
        said = HeroWriter(sight, self._character, self._bodies).assumptions
        said += [f"Item {e.letter}: {e.doubt}." for e in self._pack.entries if e.doubt]
        if sight.stat("DNUM") != 0:
            said.append("This branch counts as the main dungeon at the same depth.")
        said.append("Nothing is genocided or extinct, no item has been polymorphed, and it is day.")
        return said

    def _latest(self) -> Sight:
        if self._sight is None:
            raise refusal("observation", "the adapter hasn't seen one of this game yet")
        return self._sight

    def _lay(self, piles: Sequence[str]) -> list[dict[str, Any]]:
        if isinstance(piles, str):
            raise refusal("piles", f"must be a list with a string for each pile, as [{piles!r}]")
        unused = {entry.letter: entry for entry in self._pack.entries}
        laid = []
        for index, letters in enumerate(piles):
            items = []
            for letter in letters:
                if letter not in unused:
                    cause = f"{letter!r} isn't in the inventory, or is laid twice"
                    raise refusal(f"piles[{index}]", cause)
                items.append(_item(unused.pop(letter)))
            laid.append({"items": items})
        return laid


def _item(entry: Entry) -> dict[str, Any]:
    return {"text": entry.text, "letter": entry.letter}


def _equip(hero: dict[str, Any], entry: Entry) -> None:
    slot = entry.parsed.slot
    if slot == SLOT_WEAPON:
        hero["wielded"] = _item(entry)
    elif entry.parsed.offhand:
        hero["offhand"] = _item(entry)
    else:
        hero.setdefault("carried" if slot == SLOT_UNSPECIFIED else "worn", []).append(_item(entry))


def _reconcile_strangling(hero: dict[str, Any], entries: list[Entry]) -> None:
    """Only a worn amulet strangles, and it does so unless the form has no need to breathe."""
    amulets = {e.letter: e.parsed.name for e in entries if e.parsed.slot == SLOT_AMULET}
    worn = next((item for item in hero.get("worn", ()) if item["letter"] in amulets), None)
    if "strangling" in hero.get("afflictions", ()):
        if worn:
            worn["name"] = _STRANGULATION
        else:
            hero["afflictions"].remove("strangling")
    elif worn and amulets[worn["letter"]] == _STRANGULATION:
        hero["countdowns"] = [{"affliction": "strangling", "turns_left": 0}]
