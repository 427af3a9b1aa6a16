"""The tools. A docstring here is what the model reads.

Arguments have the names of the request's fields, since errors and reports use those.
"""

import re
from abc import abstractmethod
from typing import Annotated, Any, ClassVar

from pydantic import Field

from polyrules._rules import Rules
from polyrules.mcp._arguments import Arguments, names_in, one_of
from polyrules.mcp._situation import Ruleset, Situation
from polyrules.results import Result
from polyrules.v1 import advice_pb2

Feature = Annotated[str, one_of(names_in(advice_pb2.FormFeature.DESCRIPTOR))]
Order = Annotated[str, one_of(names_in(advice_pb2.FormOrder.DESCRIPTOR))]
Rows = Annotated[
    int, Field(ge=0, le=10_000, description="Most rows of the ranking to show. 0 shows all.")
]
_DEFAULT_ROWS = 8


class Tool(Arguments):
    tool_name: ClassVar[str]
    title: ClassVar[str]

    @abstractmethod
    def answer(self, rules: Rules) -> str: ...


def _first_rows(result: Result[Any], rows: int) -> str:
    """Only a ranking is ever cut: steps, warnings and assumptions stay whole."""
    return result._report(rows).text(rows, hint="rows=0 shows all").rstrip("\n")


class ReadScreen(Tool):
    """Says what polyrules understands of a pasted screen: each item, the hero, and the lines that
    it skipped. Use it to check a paste when an answer looks wrong. The other tools read the text
    themselves, so this need not come first."""

    tool_name = "read_screen"
    title = "Read a screen"

    text: str
    """Screens, a dump log or a list of items, unedited."""
    ruleset: Ruleset | None = None
    """The game. Default: the one that the text names, or else nethack-3.6."""
    role: str | None = None
    """The hero's, if the text doesn't show it."""

    def answer(self, rules: Rules) -> str:
        return str(rules.parse(**self.given()))


class PlanPolypile(Situation, Tool):
    """Plans the next zap of a polypile, to turn spare items into wanted ones: what to bless,
    identify or dip first, what to drop on which square, what to keep out, and the chances. Do its
    steps in order, then call it again with the new inventory, until it says to stop. With `layout`
    it also grades your own piles."""

    tool_name = "plan_polypile"
    title = "Plan a polypile"

    text: str = Field(min_length=1)
    """The inventory with its letters, unedited. Add the status lines and discoveries if possible,
    so that it knows how dangerous a golem is and which items you recognise."""
    wants: list[str]
    """Types or classes, each with an optional cap and value: "magic marker", "2 rings of
    conflict=5", "wand of death with 3 charges=10". A value defaults to 1."""
    worths: list[str] | None = None
    """What items that you have are worth, worded likewise. They are zapped only if that pays."""
    charges: int | None = None
    """Zaps that are left. Default: those of the pack's wands of polymorph."""
    zapped: int | None = None
    """Zaps that a wand which shows no charges has given already."""
    potions: int | None = None
    """Potions of polymorph to spare. Default: those in the pack."""
    holy_water: int | None = None
    """Potions of holy water to spare. Default: 0, even if the pack has some."""
    restore_ability: int | None = None
    """In SLASH'EM and SlashTHEM, potions to spare for hazy items. Default: those in the pack."""
    identify: str | None = None
    """How many items you can identify between zaps: "all", "none" or a number. Default: by the
    pack's scrolls of identify."""
    keep: str | None = None
    """Inventory letters never to zap, such as "abf"."""
    spend: str | None = None
    """Inventory letters that may be zapped though the plan keeps them out by default."""
    golem_price: float | None = None
    """What a fight with a golem costs, in the wants' values. Default: by the hero's strength."""
    layout: str | None = None
    """Your own piles, to be graded: letters, with ";" between squares, nearest first. "2f" splits
    two off the stack f. For example "m n; 2f p"."""

    def answer(self, rules: Rules) -> str:
        return str(rules.plan(self.scenario(), **self.options()))


class RankFodder(Situation, Tool):
    """Says what to collect for a later polypile: which items are likeliest to become one wanted
    item, and how many of each it takes. It needs no text."""

    tool_name = "rank_fodder"
    title = "Rank what to collect"

    want: str
    """Such as "magic marker" or "2 rings of conflict"."""
    charges: int | None = None
    """Zaps to spend. Default: those of the pack's wands of polymorph, or of one that is found."""
    chance: float | None = None
    """Of getting it, between 0 and 1. Default: 0.9."""
    rows: Rows = _DEFAULT_ROWS

    def answer(self, rules: Rules) -> str:
        return _first_rows(rules.fodder(self.scenario(), **self.options("rows")), self.rows)


class ChooseForm(Situation, Tool):
    """Ranks the monsters that the hero can ask to become, with polymorph control or as a
    Doppelganger: damage, hit points, armour class, speed, armour kept and the chance of failure.
    A form must pass every filter. With `name` it describes one form, with the equipment that it
    destroys or drops: check that before taking it."""

    tool_name = "choose_form"
    title = "Choose a form"

    name: str | None = None
    """One species to describe. No filter goes with it."""
    features: list[Feature] | None = None
    """Only forms with all of these."""
    resistances: list[str] | None = None
    """Only forms with all of these, such as "fire"."""
    eat: str | None = None
    """Only forms that can eat this: an inventory letter, or an item such as "iron ring"."""
    min_speed: int | None = None
    """A human's is 12."""
    min_capacity: int | None = None
    min_hp: int | None = None
    min_turns: int | None = None
    max_cost: int | None = None
    """Of energy, for a Doppelganger."""
    max_failure: float | None = None
    """A chance, from 0 to 1."""
    order: Order | None = None
    """Best first. "armor" is the pieces kept, "ac" the species' own, and "armor class" the hero's
    with what stays on. Default: the surest, and among those by hit points."""
    foe: str | None = None
    """The species that damage is reckoned against. Default: a typical one for the depth."""
    foe_hp: int | None = None
    rows: Rows = _DEFAULT_ROWS

    def answer(self, rules: Rules) -> str:
        return _first_rows(rules.forms(self.scenario(), **self.options("rows")), self.rows)


class AssessRisk(Situation, Tool):
    """Gives the chances that one polymorph of the hero kills, lowers the level, overloads, or
    destroys or drops each worn item. Use it before quaffing, zapping yourself, stepping on a
    polymorph trap or eating a shapeshifter."""

    tool_name = "assess_risk"
    title = "Assess the risk of a polymorph"

    source: str
    """What causes it, such as "potion", "wand", "spell", "trap", "sink" or "corpse"; or "youpoly"
    for a Doppelganger's #youpoly."""
    buc: Annotated[str, one_of(["blessed", "uncursed", "cursed"])] | None = None
    """Of a potion. Default: uncursed."""
    answers: list[str] | None = None
    """What the hero types if asked what to become, such as ["xorn"]. Default: a random form."""
    decline: bool | None = None
    """Say no to any question."""
    decline_dragon: bool | None = None
    """With youpoly, say no only to a mage's dragon."""

    def answer(self, rules: Rules) -> str:
        # "polymorph trap" is nearer to "polymorphitis" than to "trap", by its letters.
        source = re.sub(r"^#|^polymorph | of polymorph$", "", self.source.strip().lower())
        options = self.options() | {"source": source}
        if source == "youpoly":
            options |= {"source": None, "youpoly": True}
        return str(rules.risk(self.scenario(), **options))


class Pet(Arguments):
    """The pet. Default: the steed, if the text shows that the hero rides."""

    species: str
    level: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    worn: list[str] | None = None
    """Such as "+3 speed boots"."""
    wielded: str | None = None


class SpeciesValue(Arguments):
    species: str
    value: float


class AdvisePet(Situation, Tool):
    """Says whether to polymorph a pet, which forms to keep for each number of tries left, and the
    chances of losing the pet or its gear. It needs no text."""

    tool_name = "advise_pet"
    title = "Decide whether to polymorph a pet"

    monster: Pet | None = None
    source: Annotated[str, one_of(["wand", "spell", "trap"])] | None = None
    """Default: wand."""
    tries: int | None = None
    """The most zaps, or times that the trap goes off. Default: 5."""
    values: list[SpeciesValue] | None = None
    """What species are worth to you."""
    other_value: float | None = None
    """What any other is worth. Default: its difficulty, up to about 30."""
    loss_value: float | None = None
    """What a dead or wild pet is worth. Default: 0."""
    other_gear_value: float | None = None
    """What each piece of its gear is worth. Default: by kind and enchantment."""
    whistle: bool | None = None
    """Whether the hero has a magic whistle. Default: whether the text shows one."""
    rows: Rows = _DEFAULT_ROWS

    def answer(self, rules: Rules) -> str:
        scenario = self.scenario()
        if self.monster:
            scenario["monster"] = self.monster.given() | {"tame": True}
        return _first_rows(rules.pet(scenario, **self.options("monster", "rows")), self.rows)


TOOLS: dict[str, type[Tool]] = {
    tool.tool_name: tool
    for tool in (PlanPolypile, RankFodder, ChooseForm, AssessRisk, AdvisePet, ReadScreen)
}
