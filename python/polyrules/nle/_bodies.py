"""The natural body and the form. The status shows only the one that the hero is in."""

import re
from dataclasses import dataclass

from polyrules.nle._game import hero_shown
from polyrules.nle._pack import Entry
from polyrules.nle._sight import Sight
from polyrules.v1.state_pb2 import SLOT_UNSPECIFIED, Attributes

_RUNNING_COUNT = re.compile(r"(?:(?<=[TS$]:)|(?<=HP:)|(?<=Pw:))\d+")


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
    since: int
    body: Body


def _read_body(sight: Sight, shown: Attributes, earlier: Body | None) -> Body:
    attributes = {field.name: value for field, value in shown.ListFields()}
    if earlier:
        attributes = earlier.attributes | attributes
    return Body(sight.stat("HP"), sight.stat("HPMAX"), attributes, sight.stat("TIME"))


def _steady_status(sight: Sight) -> list[str]:
    """The status lines without the numbers that change from turn to turn, for the cache's sake."""
    return [_RUNNING_COUNT.sub("1", line.rstrip()) for line in sight.screen[-2:]]


class Bodies:
    def __init__(self) -> None:
        self.natural: Body | None = None
        self.form: Form | None = None
        self.has_polymorphed = False
        # The lycanthropy that the form gives away.
        self.beast = ""

    def observe(self, sight: Sight, entries: list[Entry], race: str | None) -> None:
        """A window may cover the status, but nothing happens until it closes."""
        if sight.window and (self.natural or self.form):
            return
        in_use = [entry.line for entry in entries if entry.parsed.slot != SLOT_UNSPECIFIED]
        # blstats can't tell a form of level 0 from the natural body, but the status line can.
        hero = hero_shown("\n".join([*in_use, *_steady_status(sight)]), race)
        if hero.HasField("level") and hero.HasField("energy"):
            self.form, self.beast = None, ""
            self.natural = _read_body(sight, hero.attributes, self.natural)
        elif hero.form.species and hero.HasField("energy"):
            self.beast = hero.lycanthropy
            self._observe_form(hero.form.species, hero.form.attributes, sight)

    def _observe_form(self, species: str, shown: Attributes, sight: Sight) -> None:
        same = self.form if self.form and self.form.species == species else None
        is_renewed = "You feel like a new " in sight.message
        since = same.since if same and not is_renewed else sight.stat("TIME")
        self.form = Form(species, since, _read_body(sight, shown, same.body if same else None))
        self.has_polymorphed = True
