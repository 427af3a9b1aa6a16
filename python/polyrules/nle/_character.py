"""Who the hero is, and how lucky: facts that the game tells in words, and only now and then."""

import re

from polyrules.nle._game import nethack, species_names
from polyrules.nle._sight import Sight

_RACES = {
    **{race: race for race in ("human", "elf", "dwarf", "gnome", "orc")},
    **{"elven": "elf", "dwarven": "dwarf", "dwarvish": "dwarf", "gnomish": "gnome"},
    **{"orcish": "orc", "man": "human", "woman": "human"},
}
_PLAIN_ROLES = "archeologist barbarian healer knight monk ranger rogue samurai tourist wizard"
# Each title's role, and the gender if the title settles it.
_TITLES: dict[str, tuple[str, str | None]] = {
    **{role: (role, None) for role in _PLAIN_ROLES.split()},
    "caveman": ("caveman", "male"),
    "cavewoman": ("caveman", "female"),
    "priest": ("priest", "male"),
    "priestess": ("priest", "female"),
    "valkyrie": ("valkyrie", None),
}
_PERSON = r"(?:(?P<gender>male|female) )?(?P<race>[a-z]+)"
_WELCOME = re.compile(rf"welcome to NetHack!  You are a \w+ {_PERSON} (?P<title>\w+)\.")
# The attributes window leaves out the role where the rank is its name.
_BACKGROUNDS = (
    re.compile(rf"You are (?:actually )?an? [\w -]+, a level \d+ {_PERSON} (?P<title>\w+)\."),
    re.compile(rf"You are (?:actually )?an? (?P<title>\w+), level \d+ {_PERSON}\."),
)
_LUCK = re.compile(r"You are (?:\w+ )?(?:un)?lucky \((-?\d+)\)\.|Your luck is zero\.")
_NEW_SELF = re.compile(r"You feel like a new (man|woman|elf|dwarf|gnome|orc)!")
_OLD_SELF = re.compile(r"You return to (\w+) form!")
_CHANGE_OF_SEX = re.compile(r"You are suddenly very (feminine|masculine)!")
_LUCKSTONE = 3


def is_welcome(sight: Sight) -> bool:
    return sight.stat("TIME") == 1 and bool(_WELCOME.search(sight.message))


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

    def observe(self, sight: Sight, *, polymorphed: bool) -> None:
        self._read_message(sight.message, polymorphed)
        self._read_attributes_window(sight)
        if not polymorphed and nethack.glyph_is_normal_monster(sight.hero_glyph):
            self._read_title(species_names()[nethack.glyph_to_mon(sight.hero_glyph)])

    def _read_message(self, message: str, polymorphed: bool) -> None:
        if not message:
            return
        self.full_moon |= "Full moon tonight." in message
        self.friday_13th |= "Bad things can happen on Friday the 13th." in message
        if found := _WELCOME.search(message):
            self._read_person(found)
        if found := _OLD_SELF.search(message):
            self.race = _RACES.get(found[1], self.race)
        if found := _NEW_SELF.search(message):
            self.race = _RACES[found[1]]
            self.gender_is_stale = True
            self._set_gender({"man": "male", "woman": "female"}.get(found[1]))
        if found := _CHANGE_OF_SEX.search(message):
            # In a form the message is about the form.
            self.gender_is_stale = True
            if not polymorphed:
                self._set_gender("female" if found[1] == "feminine" else "male")

    def _read_attributes_window(self, sight: Sight) -> None:
        # The top line is left out, because it echoes what the player types.
        text = "\n".join(sight.screen[1:] if sight.message else sight.screen)
        if "Background:" in text:
            for pattern in _BACKGROUNDS:
                if found := pattern.search(text):
                    self._read_person(found)
        if "luck" in text and (found := _LUCK.search(text)):
            stones = ("You have extra luck." in text) - ("You have reduced luck." in text)
            self.luck_seen = (int(found[1] or 0) - _LUCKSTONE * stones, sight.stat("TIME"))

    def _read_person(self, found: re.Match[str]) -> None:
        self.race = _RACES.get(found["race"], self.race)
        self._read_title(found["title"].lower())
        self._set_gender(found["gender"] or ("female" if self.role == "valkyrie" else None))

    def _read_title(self, title: str) -> None:
        if title in _TITLES:
            self.role, gender = _TITLES[title]
            self._set_gender(gender)

    def _set_gender(self, gender: str | None) -> None:
        if gender:
            self.gender, self.gender_is_stale = gender, False
