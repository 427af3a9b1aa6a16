"""Writes the hero of a scenario, with a sentence for each guess."""

from typing import Any

from polyrules.nle._bodies import Body, Form
from polyrules.nle._character import Character
from polyrules.nle._game import likeliest_race
from polyrules.nle._memory import Memory
from polyrules.nle._sight import Sight

_ALIGNMENTS = {-1: "chaotic", 0: "neutral", 1: "lawful"}
_AFFLICTIONS = {
    "STONE": "stoning",
    "SLIME": "sliming",
    "TERMILL": "illness",
    "FOODPOIS": "food poisoning",
    "STUN": "stunned",
    "BLIND": "blind",
    "STRNGL": "strangling",
}
# By hunger state: its name and a typical nutrition. Beyond these the hero is fainting.
_HUNGER = (("satiated", 1250), ("not hungry", 575), ("hungry", 100), ("weak", 25))
_FAINTING = ("fainting", -50)


class HeroWriter:
    def __init__(self, sight: Sight, memory: Memory) -> None:
        character, bodies, lycanthropy = memory.character, memory.bodies, memory.lycanthropy
        self._sight = sight
        self.assumptions: list[str] = []
        self.hero: dict[str, Any] = {
            "alignment": _ALIGNMENTS.get(sight.stat("ALIGN"), "neutral"),
            "level": sight.stat("XP"),
            "energy": max(0, min(sight.stat("ENE"), sight.stat("ENEMAX"))),
            "max_energy": sight.stat("ENEMAX"),
        }
        self._write_character(character, bodies.natural)
        self._write_luck(character)
        self._write_nutrition()
        self._write_afflictions()
        self._write_natural_body(bodies.natural, bodies.form)
        if bodies.form:
            self._write_form(bodies.form)
        if lycanthropy.species:
            self.hero["lycanthropy"] = lycanthropy.species
            if lycanthropy.is_guess:
                guess = (
                    f"What infected the hero wasn't seen, and is taken as a {lycanthropy.species}."
                )
                self.assumptions.append(guess)
        self.assumptions.append(
            "Attributes are at their peaks, hit points and energy all came from levels, and the "
            "hero has no intrinsics beyond those of role and race."
        )

    def _known_or(self, field: str, known: str | None, guess: str) -> None:
        self.hero[field] = known or guess
        if not known:
            self.assumptions.append(f"The {field} hasn't been seen, and is taken as {guess}.")

    def _write_character(self, character: Character, natural: Body | None) -> None:
        usual_gender = "female" if character.role == "valkyrie" else "male"
        self._known_or("role", character.role, "wizard")
        self._known_or("race", character.race, character.race or self._guess_race(natural))
        self._known_or("gender", character.gender, usual_gender)
        if character.gender and character.gender_is_stale:
            self.assumptions.append(f"The natural body is still {character.gender}.")

    def _guess_race(self, natural: Body | None) -> str:
        attributes = natural.attributes if natural else {}
        return likeliest_race({"alignment": self.hero["alignment"], "attributes": attributes})

    def _write_luck(self, character: Character) -> None:
        if character.luck_seen:
            luck, turn = character.luck_seen
            if turn != self._sight.stat("TIME"):
                self.assumptions.append(f"Luck is still {luck}, as on turn {turn}.")
        else:
            luck = character.full_moon - character.friday_13th
            self.assumptions.append(f"Luck is {luck}, as at the start of the game.")
        self.hero["luck"] = luck

    def _write_nutrition(self) -> None:
        nutrition = self._sight.nutrition
        if nutrition is None:
            state = self._sight.stat("HUNGER")
            name, nutrition = _HUNGER[state] if state < len(_HUNGER) else _FAINTING
            self.assumptions.append(f"Nutrition is {nutrition}, as the hero is {name}.")
        self.hero["nutrition"] = nutrition

    def _write_afflictions(self) -> None:
        names = [name for bit, name in _AFFLICTIONS.items() if self._sight.has_condition(bit)]
        if names:
            self.hero["afflictions"] = names
            self.assumptions.append(f"Each affliction has only just begun: {', '.join(names)}.")

    def _write_natural_body(self, natural: Body | None, form: Form | None) -> None:
        if natural is None:
            self.assumptions.append("The natural body hasn't been seen, and has the defaults.")
            return
        self.hero |= self._body(natural, "natural body")
        if form:
            self.assumptions.append(f"The natural body is as it was on turn {natural.turn}.")
        elif natural.hp == 0:
            self.hero |= {"hp": 0, "dead": True}

    def _write_form(self, form: Form) -> None:
        age = self._sight.stat("TIME") - form.since
        self.hero["form"] = {"species": form.species, "age": age, **self._body(form.body, "form")}
        self.assumptions.append(
            f"The form has the time that is to be expected after {age} turns, and the natural "
            "body's gender if it can."
        )

    def _body(self, body: Body, what: str) -> dict[str, Any]:
        attributes = dict(body.attributes)
        if hidden := [name for name in ("str", "int", "wis") if name not in attributes]:
            self.assumptions.append(f"Armour hides the {what}'s {', '.join(hidden)}: the default.")
        # At a --More-- the status can show a change that is half done.
        hp = max(1, min(body.hp, body.max_hp))
        return {"hp": hp, "max_hp": max(1, body.max_hp), "attributes": attributes}
