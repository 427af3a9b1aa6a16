"""The types that the player has identified, wherever the game has named them."""

import functools
import re

from polyrules.nle._game import object_types, parse, window_shown
from polyrules.nle._lines import split
from polyrules.nle._looks import glyphs_with, look_of, shuffled_material
from polyrules.nle._sight import Sight
from polyrules.v1.inventory_pb2 import ParsedItem

# What comes before an item's name in the game's own sentences. A rumour can name any type.
_LEAD_INS = (
    *("You see here ", "You feel here ", "You drop ", "You have found ", "You are hit by "),
    *("You sold ", "You bought ", " picks up ", " drops ", " wields ", " puts on ", " stole "),
    *(" zaps ", " reads ", " drinks ", " hurls ", " throws ", " shoots ", " - "),
)
_MENTION = re.compile(
    rf"(?:{'|'.join(_LEAD_INS)})(?:\w+self with )?((?:an?|the|\d+) .+?)(?: for \d+ .*?)?[.!](?= |$)"
)
# A farlook's answer is the symbol, what it can stand for, and what it does.
_FARLOOK = re.compile(r"^\S {8}.*? \(((?:an?|\d+|some) .+)\)")
_SCROLL_NAMES_ITSELF = re.compile(r"(?:^|[.!] +)This is an? (identify|charging) scroll\.")
# After one of these the game may have taken any discovery away.
AMNESIA_CUES = ("Maud", "your mind turns inward", "Your mind releases", "Your brain is eaten!")
# An engraving, a label or a name that the player gave runs on to the end of its sentence.
_FREE_TEXT = re.compile(r'"[^"]*"?|(?<= named )[^.!]*|(?<= called )[^.!]*')

MESSAGE_CUES = (*_LEAD_INS, *AMNESIA_CUES, " " * 8 + "a", " scroll.")
_LISTS = ("Things that ", "Pick up what?", "Contents of ", "Take out what?")
# The discoveries have no title after their first page.
WINDOW_CUES = (*_LISTS, "--More--")
_DISCOVERY = re.compile(r"[* ] (?P<noun>\w.*?)(?: called .*)? \((?P<look>[^()]+)\)")


@functools.lru_cache(maxsize=4096)
def _discovery_in(line: str) -> tuple[str, int | None] | None:
    """The type on a line of the discoveries, with its glyph unless several types look alike."""
    found = _DISCOVERY.fullmatch(line)
    if not found or not (parsed := parse(found["noun"])) or not parsed.name:
        return None
    glyphs = glyphs_with(parsed.object_class, found["look"])
    return (parsed.name, glyphs[0] if len(glyphs) == 1 else None) if glyphs else None


class Discoveries:
    def __init__(self) -> None:
        # Each type with its glyph, if that is known.
        self.glyphs: dict[str, int | None] = {}

    def observe(self, sight: Sight) -> None:
        if sight.message:
            self._read_message(sight.message)
        elif window := sight.window:
            self._read_window(window)

    def see_item(self, parsed: ParsedItem, glyph: int | None) -> None:
        if parsed.name:
            self.add(parsed.name, glyph)
        elif parsed.appearance and glyph is not None:
            # Amnesia can take a discovery away again.
            self.glyphs = {name: its for name, its in self.glyphs.items() if its != glyph}

    def shuffled_materials(self) -> list[dict[str, str]]:
        materials = []
        for name, glyph in sorted(self.glyphs.items()):
            look = None if glyph is None else look_of(glyph)
            # A type that has kept its own look needs no entry, and a fixed look may have none.
            is_shuffled = look and look.appearance != object_types()[name].appearance
            if look and is_shuffled and (material := shuffled_material(look)):
                materials.append({"name": name, "material": material})
        return materials

    def add(self, name: str, glyph: int | None = None) -> None:
        # The imitation goes by the real Amulet's name.
        if object_types()[name].appearance not in ("", name):
            self.glyphs[name] = glyph or self.glyphs.get(name)

    def _read_message(self, message: str) -> None:
        message = message[0] + _FREE_TEXT.sub("x", message[1:])
        if any(cue in message for cue in AMNESIA_CUES):
            # Without its glyph, there would be no telling that a type's look is back.
            self.glyphs = {name: glyph for name, glyph in self.glyphs.items() if glyph}
        for text in _MENTION.findall(message) + _FARLOOK.findall(message):
            line = split(text.replace("some ", "2 "), cut=False)
            if not line.called and (parsed := parse(line.count + line.adjectives + line.noun)):
                self.see_item(parsed, None)
        if found := _SCROLL_NAMES_ITSELF.search(message):
            self.add(f"scroll of {found[1]}")

    def _read_window(self, window: str) -> None:
        if any(title in window for title in _LISTS):
            for item in window_shown(window).items:
                if item.name and not item.called and not item.artifact:
                    self.add(item.name)
        elif "--More--" in window:
            self._read_discoveries(window.split("\n"))

    def _read_discoveries(self, lines: list[str]) -> None:
        row = next(row for row, line in enumerate(lines) if "--More--" in line)
        column = lines[row].index("--More--")
        # A window that covers the whole screen indents only its --More--.
        left = column if column > 1 else 0
        for line in lines[:row]:
            if found := _discovery_in(line[left:].rstrip()):
                self.add(*found)
