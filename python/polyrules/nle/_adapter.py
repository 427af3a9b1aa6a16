"""Follows one game through its observations."""

import copy
import re
from collections.abc import Container, Mapping, Sequence
from typing import Any

from polyrules.nle._game import RULESET, refused_field
from polyrules.nle._hero import HeroWriter
from polyrules.nle._journal import Journal
from polyrules.nle._memory import Memory
from polyrules.nle._pack import Entry
from polyrules.nle._sight import Sight, frame_of, refusal
from polyrules.v1.state_pb2 import SLOT_AMULET, SLOT_UNSPECIFIED, SLOT_WEAPON

_DEEPEST = 100
_STRANGULATION = "amulet of strangulation"
_UNSETTLED = "The game is at a prompt, a window or a --More--, so an action may be half done."
_IN_USE = re.compile(r"hero\.(?:worn\[(\d+)\]|(wielded|offhand|twoweapon))")


class Adapter:
    """Turns NLE's observations into a scenario. Show it every one, in order.

    It knows only what a player would, and remembers what a single observation leaves out.
    """

    def __init__(self) -> None:
        self._journal = Journal()

    def reset(self) -> None:
        """Forgets the game. Call it before the first observation of a new one."""
        self._journal.reset()

    def observe(self, observation: Mapping[str, Any]) -> None:
        """Takes in an observation. One that lacks a key raises an error, and changes nothing."""
        self._journal.add_observed(frame_of(observation))

    @property
    def settled(self) -> bool:
        """Whether the game waits for a new command, or is over.

        It is false at a --More--, a question, a menu or a choice of square, and before the first
        observation.
        """
        return self._journal.is_settled()

    def scenario(
        self, *, piles: Sequence[str] = (), actions: Sequence[Mapping[str, Any]] = ()
    ) -> dict[str, Any]:
        """The game as it stands, in a new dict that the caller may change.

        Each of `piles` is the inventory letters of one pile, top first. Those items are taken
        from the hero and laid on the line, the first pile nearest.

        Unless the game is `settled`, the scenario says so in its `caveats`, which every reply
        repeats, and leaves out what a new form is about to shed.
        """
        sight, memory = self._latest()
        laid = _lay(piles, memory.entries)
        hero, caveats = self._hero(sight, memory, without={letter for p in piles for letter in p})
        return {
            "ruleset": RULESET,
            "depth": max(1, min(sight.stat("DEPTH"), _DEEPEST)),
            "turn": sight.stat("TIME"),
            "full_moon": memory.character.full_moon,
            "conducts": {"polyselfless": not memory.bodies.has_polymorphed},
            "identified": sorted(memory.discoveries.glyphs),
            "shuffled_materials": memory.discoveries.shuffled_materials(),
            "hero": hero,
            "piles": laid,
            "actions": copy.deepcopy([dict(action) for action in actions]),
            **({"caveats": caveats} if caveats else {}),
        }

    def inventory(self) -> str:
        """The inventory as whole lines with their letters, for `plan` or `parse`."""
        _, memory = self._latest()
        return "".join(f"{entry.line}\n" for entry in memory.entries)

    def assumptions(self) -> list[str]:
        """A sentence for each thing in the scenario that the observations didn't settle."""
        sight, memory = self._latest()
        said = [] if self.settled else self._hero(sight, memory)[1]
        said += HeroWriter(sight, memory).assumptions
        said += [f"Item {e.letter}: {e.doubt}." for e in memory.entries if e.doubt]
        if sight.stat("DNUM") != 0:
            said.append("This branch counts as the main dungeon at the same depth.")
        said.append("Nothing is genocided or extinct, no item has been polymorphed, and it is day.")
        return said

    def _latest(self) -> tuple[Sight, Memory]:
        memory = self._journal.read()
        if memory.sight is None:
            raise refusal("observation", "the adapter hasn't seen one of this game yet")
        return memory.sight, memory

    def _hero(
        self, sight: Sight, memory: Memory, without: Container[str] = ()
    ) -> tuple[dict[str, Any], list[str]]:
        """The hero, less the items with these letters, and the scenario's caveats."""
        hero, entries = HeroWriter(sight, memory).hero, memory.entries
        for entry in entries:
            if entry.letter not in without:
                _equip(hero, entry)
        if "wielded" in hero and "offhand" in hero:
            hero["twoweapon"] = any(entry.parsed.twoweapon for entry in entries)
        _reconcile_strangling(hero, entries)
        if memory.is_over:
            hero["dead"] = True
        caveats = [] if self.settled else [_UNSETTLED]
        # A game can also end in the middle of a change.
        if "form" in hero and (caveats or memory.is_over):
            caveats += _finish_shedding(hero)
        return hero, caveats


def _finish_shedding(hero: dict[str, Any]) -> list[str]:
    """Takes off what the rules don't let the form keep on, with a sentence for each item."""
    said = []
    while found := _IN_USE.match(refused_field(hero) or ""):
        shed = hero.pop(found[2]) if found[2] else hero["worn"].pop(int(found[1]))
        if found[2] != "twoweapon":
            said.append(f"Item {shed['letter']} is left out, as the new form is about to shed it.")
    return said


def _lay(piles: Sequence[str], entries: list[Entry]) -> list[dict[str, Any]]:
    if isinstance(piles, str):
        raise refusal("piles", f"must be a list with a string for each pile, as [{piles!r}]")
    unused = {entry.letter: entry for entry in entries}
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
