"""Who the hero is, and how lucky: facts that the game tells in words, and only now and then."""

import functools
import re

from polyrules.nle._game import hero_shown, nethack, species_names
from polyrules.nle._pack import Entry
from polyrules.nle._sight import Sight
from polyrules.v1.state_pb2 import GENDER_FEMALE, GENDER_MALE, Hero

_GENDERS = {GENDER_MALE: "male", GENDER_FEMALE: "female"}
_NEW_SELF = re.compile(r"You feel like a new (man|woman|elf|dwarf|gnome|orc)!")
_OLD_SELF = re.compile(r"You return to (\w+) form!")
_CHANGE_OF_SEX = re.compile(r"You are suddenly very (feminine|masculine)!")
# Each message, and each window, that is read here has one of these in it.
MESSAGE_CUES = (
    "welcome to NetHack!",
    "Full moon tonight.",
    "Friday the 13th.",
    "You feel like a new ",
    "You return to ",
    "You are suddenly very ",
)
_FULL_MOON, _FRIDAY_13TH = "There is a full moon in effect", "can happen on Friday the 13th"
WINDOW_CUES = ("Background:", "luck", _FULL_MOON, _FRIDAY_13TH)


def is_welcome(sight: Sight) -> bool:
    return sight.stat("TIME") == 1 and "welcome to NetHack!" in sight.message


@functools.lru_cache(maxsize=512)
def _person(words: str) -> Hero:
    """The role, race and sex that a word such as "priestess" or "elven" gives away."""
    return hero_shown(f"role: {words}")


class Character:
    def __init__(self) -> None:
        self.role: str | None = None
        self.race: str | None = None
        self.gender: str | None = None
        # A new self that is no man or woman doesn't tell whether its sex has changed.
        self.gender_is_stale = False
        self.full_moon = False
        self.friday_13th = False
        # Before luckstones, with the turn on which wizard mode showed it.
        self.luck_seen: tuple[int, int] | None = None

    def observe(self, sight: Sight, entries: list[Entry], *, polymorphed: bool) -> None:
        self._read_message(sight.message, polymorphed)
        self._read_attributes_window(sight, entries)
        if not polymorphed and nethack.glyph_is_normal_monster(glyph := sight.glyph()):
            self._learn(_person(species_names()[nethack.glyph_to_mon(glyph)]))

    def _read_message(self, message: str, polymorphed: bool) -> None:
        if not message:
            return
        self.full_moon |= "Full moon tonight." in message
        self.friday_13th |= "Bad things can happen on Friday the 13th." in message
        if "welcome to NetHack!" in message:
            self._learn(hero_shown(message))
        if found := _OLD_SELF.search(message):
            self.race = _person(found[1]).race or self.race
        if found := _NEW_SELF.search(message):
            self.race = "human" if found[1].endswith("man") else found[1]
            self.gender_is_stale = True
            self._set_gender({"man": "male", "woman": "female"}.get(found[1]))
        if found := _CHANGE_OF_SEX.search(message):
            # In a form the message is about the form.
            self.gender_is_stale = True
            if not polymorphed:
                self._set_gender("female" if found[1] == "feminine" else "male")

    def _read_attributes_window(self, sight: Sight, entries: list[Entry]) -> None:
        text = sight.window
        self.full_moon |= _FULL_MOON in text
        self.friday_13th |= _FRIDAY_13TH in text
        is_known = self.role and self.race and self.gender and not self.gender_is_stale
        if "luck" not in text and (is_known or "Background:" not in text):
            return
        hero = hero_shown("\n".join([*(entry.line for entry in entries), "(end)", text]))
        if "Background:" in text:
            self._learn(hero)
        is_zero = hero.HasField("luck_range") and hero.luck_range.min == hero.luck_range.max
        if hero.luck or is_zero:
            self.luck_seen = (hero.luck, sight.stat("TIME"))

    def _learn(self, hero: Hero) -> None:
        self.role = hero.role or self.role
        self.race = hero.race or self.race
        self._set_gender(_GENDERS.get(hero.gender))

    def _set_gender(self, gender: str | None) -> None:
        if gender:
            self.gender, self.gender_is_stale = gender, False
