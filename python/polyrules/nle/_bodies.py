"""The natural body and the form. The status shows only the one that the hero is in."""

import functools
import re
from dataclasses import dataclass

from polyrules.nle._game import nethack, species_names
from polyrules.nle._pack import Entry
from polyrules.nle._sight import Sight
from polyrules.v1.state_pb2 import SLOT_UNSPECIFIED, SLOT_WEAPON

_TITLE = re.compile(r".* the (.+?)\]? +St:")
# blstats can't tell a form of level 0 from the natural body, but the status line can.
_LEVEL_LABEL = re.compile(r" HP:\d.* (HD|Xp|Exp):\d")
_STATS = {"str": "STR125", "dex": "DEX", "con": "CON", "int": "INT", "wis": "WIS", "cha": "CHA"}
_ADDS_ENCHANTMENT_TO = {
    "ring of gain strength": ("str",),
    "ring of gain constitution": ("con",),
    "ring of adornment": ("cha",),
    "gauntlets of dexterity": ("dex",),
    "helm of brilliance": ("int", "wis"),
}
_HIDES = {"gauntlets of power": ("str",), "dunce cap": ("int", "wis")}
_NOT_WORN = (SLOT_UNSPECIFIED, SLOT_WEAPON)
_WEAK = 3


@dataclass(frozen=True)
class Body:
    hp: int
    max_hp: int
    # Without what items and hunger do to them. One that has always been hidden is left out.
    attributes: dict[str, int]
    turn: int


@dataclass(frozen=True)
class Form:
    species: str
    level: int
    since: int
    body: Body


@functools.cache
def _species_by_title() -> dict[str, int]:
    # A werecreature's two variants share a name, and the first is the beast.
    return {name.lower(): index for index, name in reversed(list(enumerate(species_names())))}


def _species_titled(title: str, sight: Sight) -> int | None:
    titles = _species_by_title()
    if (index := titles.get(title.lower())) is not None:
        return index
    # The option hitpointbar shortens a long title.
    fitting = [
        index
        for name, index in titles.items()
        if name.startswith(title.lower()) and nethack.permonst(index).mlevel == sight.stat("HD")
    ]
    return fitting[0] if len(fitting) == 1 else None


def _read_body(sight: Sight, entries: list[Entry], earlier: Body | None) -> Body:
    attributes = {name: sight.stat(stat) for name, stat in _STATS.items()}
    attributes["str"] += sight.stat("HUNGER") >= _WEAK
    worn = [entry.parsed for entry in entries if entry.parsed.slot not in _NOT_WORN]
    for item in worn:
        for name in _ADDS_ENCHANTMENT_TO.get(item.name, ()):
            attributes[name] -= item.enchantment
    for name in {name for item in worn for name in _HIDES.get(item.name, ())}:
        del attributes[name]
        if earlier and name in earlier.attributes:
            attributes[name] = earlier.attributes[name]
    return Body(sight.stat("HP"), sight.stat("HPMAX"), attributes, sight.stat("TIME"))


class Bodies:
    def __init__(self) -> None:
        self.natural: Body | None = None
        self.form: Form | None = None
        self.has_polymorphed = False
        self.lycanthropy: str | None = None

    def observe(self, sight: Sight, entries: list[Entry]) -> None:
        if "You feel purified." in sight.message:
            self.lycanthropy = None
        title, label = _TITLE.match(sight.screen[-2]), _LEVEL_LABEL.search(sight.screen[-1])
        if not title or not label:
            return  # A window covers the status, and nothing happens until it closes.
        if label[1] != "HD":
            self.form = None
            self.natural = _read_body(sight, entries, self.natural)
        elif (index := _species_titled(title[1], sight)) is not None:
            self._observe_form(index, sight, entries)

    def _observe_form(self, index: int, sight: Sight, entries: list[Entry]) -> None:
        species = species_names()[index]
        same = self.form if self.form and self.form.species == species else None
        is_renewed = "You feel like a new " in sight.message
        since = same.since if same and not is_renewed else sight.stat("TIME")
        body = _read_body(sight, entries, same.body if same else None)
        self.form = Form(species, nethack.permonst(index).mlevel, since, body)
        self.has_polymorphed = True
        if not same and species.startswith("were"):
            self.lycanthropy = species
