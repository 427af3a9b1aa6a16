"""The arguments that say what the game shows, and that correct what is made of it."""

from typing import Annotated, Any

from pydantic import Field

from polyrules._engine import Engine
from polyrules.mcp._arguments import Arguments, names_in, one_of
from polyrules.v1 import state_pb2

Ruleset = Annotated[str, one_of(game.name for game in Engine().list_rulesets().rulesets)]


class Attributes(Arguments):
    """Without what items add."""

    strength: int | None = Field(None, alias="str")
    """19 to 118 stand for 18/01 to 18/**."""
    dexterity: int | None = Field(None, alias="dex")
    constitution: int | None = Field(None, alias="con")
    intelligence: int | None = Field(None, alias="int")
    wisdom: int | None = Field(None, alias="wis")
    charisma: int | None = Field(None, alias="cha")


class Form(Arguments):
    """Only if the hero is polymorphed now."""

    species: str


class Hero(Arguments):
    """Overrides the text. Give what it doesn't show, or what an answer wrongly assumed."""

    role: str | None = None
    race: str | None = None
    gender: Annotated[str, one_of(["male", "female"])] | None = None
    alignment: Annotated[str, one_of(names_in(state_pb2.Alignment.DESCRIPTOR))] | None = None
    level: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    energy: int | None = None
    max_energy: int | None = None
    nutrition: int | None = None
    luck: int | None = None
    """Without luckstones."""
    attributes: Attributes | None = None
    intrinsics: list[str] | None = None
    """Beyond those of role, race and worn items, such as "polymorph control"."""
    form: Form | None = None


class ShuffledMaterial(Arguments):
    name: str
    """Such as "ring of warning"."""
    material: str


class Situation(Arguments):
    text: str | None = None
    """What the game shows, unedited: the inventory, and if possible the status lines, ^X and
    discoveries. Or a list, one item a line."""
    ruleset: Ruleset | None = None
    """The game. Default: the one that the text names, or else nethack-3.6."""
    hero: Hero | None = None
    depth: int | None = None
    """The dungeon level."""
    ignore_labels: bool | None = None
    """Don't take "a bag called holding" for a bag of holding."""
    shuffled_materials: list[ShuffledMaterial] | None = None
    """What rings, wands and spellbooks are made of in this game, if the text doesn't show it."""

    def scenario(self) -> dict[str, Any]:
        scenario = {name: it for name, it in self.given().items() if name in Situation.model_fields}
        if self.hero and self.hero.luck == 0:
            # A plain 0 can't be told from none, and so wouldn't override the text.
            scenario["hero"]["luck_range"] = {"min": 0, "max": 0}
        return scenario

    def options(self, *but: str) -> dict[str, Any]:
        """The arguments that are a subclass's own."""
        return self.given(*Situation.model_fields, *but)
