"""Whether the hero is a lycanthrope, and of which beast."""

import itertools
import re

from polyrules.nle._game import nethack, species_names
from polyrules.nle._sight import Sight

MESSAGE_CUES = ("bites!", "feel feverish.", "feel purified.", "Your affinity to ", " were")
WINDOW_CUES = ("You are a were",)

# Each with the depth from which it is the likeliest.
_BEASTS = {"werejackal": 0, "wererat": 5, "werewolf": 9}
_BEAST = "|".join(_BEASTS)
_QUOTATION = re.compile(r'"[^"]*"?')
_EVENT = re.compile(
    rf"""(?:^|(?<=[.!?]\ ))\ *(?:
        (?P<biter>[^.!?]+)\ bites!
        | (?P<fever>You\ (?:dream\ that\ you\ )?feel\ feverish\.)
        | (?P<cure>You\ (?:dream\ that\ you\ )?feel\ purified\.
            | Your\ affinity\ to\ \w+\ disappears!)
        | You\ finish\ eating\ (?:the\ |your\ )?(?:partly\ eaten\ )?(?P<corpse>{_BEAST})\ corpse
        | You\ consume\ [\w -]*?(?P<tin>{_BEAST})\.
    )""",
    re.VERBOSE,
)
_ENLIGHTENED = re.compile(rf"You are a ({_BEAST})\b")


def _beasts_beside(sight: Sight) -> set[str]:
    glyphs = (sight.glyph(*step) for step in itertools.product((-1, 0, 1), repeat=2))
    monsters = [nethack.glyph_to_mon(it) for it in glyphs if nethack.glyph_is_monster(it)]
    # The human form has the same name, later in the table, and doesn't bite.
    return {beast for beast in _BEASTS if species_names().index(beast) in monsters}


class Lycanthropy:
    def __init__(self) -> None:
        self.species: str | None = None
        self.is_guess = False
        # A bite and its fever can fall on either side of a --More--.
        self._biter: str | None = None
        self._last_named: str | None = None
        self._heard = (0, "", False)

    def confirm(self, species: str) -> None:
        if species:
            self.species, self.is_guess = species, False

    def observe(self, sight: Sight) -> None:
        if found := _ENLIGHTENED.search(sight.window):
            self.confirm(found[1])
        heard = (sight.stat("TIME"), sight.message, sight.waits)
        if not sight.message or heard == self._heard:
            return
        self._heard = heard
        message = _QUOTATION.sub("", sight.message)
        # A hallucination gives a monster any name and any glyph.
        sees_true = not sight.has_condition("HALLU")
        if sees_true and (named := re.findall(rf" ({_BEAST})", message)):
            self._last_named = named[-1]
        for event in _EVENT.finditer(message):
            if event["biter"]:
                beast = event["biter"].split(" ")[-1]
                self._biter = beast if sees_true and beast in _BEASTS else None
            elif event["fever"]:
                self._infect(sight, _beasts_beside(sight) if sees_true else set())
            elif event["cure"]:
                self.species = None
            elif sees_true:
                self.confirm(event["corpse"] or event["tin"])
        if not sight.waits:
            self._biter = None

    def _infect(self, sight: Sight, beside: set[str]) -> None:
        if self._biter or len(beside) == 1:
            self.confirm(self._biter or beside.pop())
            return
        usual = [beast for beast, depth in _BEASTS.items() if depth <= max(0, sight.stat("DEPTH"))]
        self.species = min(beside) if beside else self._last_named or usual[-1]
        self.is_guess = True
