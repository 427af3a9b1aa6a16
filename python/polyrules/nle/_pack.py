"""The inventory as whole lines."""

import functools
import re
from dataclasses import dataclass, replace

from polyrules.nle._discoveries import Discoveries
from polyrules.nle._game import nethack, object_types, parse
from polyrules.nle._lines import Line, complete_noun, is_use, lost_remarks, split
from polyrules.nle._looks import CLASS_NAMES, Look, look_of
from polyrules.nle._sight import Row, Sight
from polyrules.v1.inventory_pb2 import ParsedItem
from polyrules.v1.state_pb2 import SLOT_RING, SLOT_UNSPECIFIED

# Picking up, wielding, putting on and identifying print an item's line in full.
_ANNOUNCEMENT = re.compile(r"(?<!\S)([a-zA-Z]) - (.+?)\.(?=  |$)")
MESSAGE_CUES = (" - ",)
_EMBEDDED = " (embedded in your skin)"


def _may_be_cut(text: str) -> bool:
    return bool(len(text) >= nethack.NLE_INVENTORY_STR_LENGTH)


@dataclass(frozen=True)
class Entry:
    letter: str
    object_class: str
    # None if it has only been seen in a hallucination.
    glyph: int | None
    # The count and adjectives.
    prefix: str
    noun: str
    artifact: str = ""
    shown: tuple[str, ...] = ()
    # Remarks beyond the cut, as they were last seen.
    remembered: tuple[str, ...] = ()
    doubt: str = ""

    @functools.cached_property
    def text(self) -> str:
        name = f" named {self.artifact}" if self.artifact else ""
        return "".join((self.prefix, self.noun, name, *self.shown, *self.remembered))

    @property
    def line(self) -> str:
        return f"{self.letter} - {self.text}"

    @property
    def parsed(self) -> ParsedItem:
        return parse(self.text) or ParsedItem()

    @property
    def position(self) -> tuple[int, bool] | None:
        """Where it is worn or wielded, which no other item can be."""
        slot = self.parsed.slot
        on_left = slot == SLOT_RING and "(on left" in self.text
        return None if slot == SLOT_UNSPECIFIED else (slot, on_left)

    def as_worn_by(self, species: str | None) -> "Entry":
        """NLE doesn't list the inventory anew when a dragon's skin turns back into armour."""
        if _EMBEDDED not in self.text or (species and f"{species} scale" in self.noun):
            return self
        shown, remembered = (
            tuple(" (being worn)" if remark == _EMBEDDED else remark for remark in remarks)
            for remarks in (self.shown, self.remembered)
        )
        return replace(self, shown=shown, remembered=remembered)

    def without_remembered_use(self) -> "Entry":
        return replace(self, remembered=tuple(r for r in self.remembered if not is_use(r)))


class Pack:
    def __init__(self, discoveries: Discoveries) -> None:
        self.entries: list[Entry] = []
        self._discoveries = discoveries
        self._announced: dict[str, str] = {}
        self._last_seen = b""

    def observe(self, sight: Sight) -> None:
        lines = _ANNOUNCEMENT.findall(sight.message)
        announced = {letter: text for letter, text in lines if _may_be_cut(text)}
        if sight.inventory == self._last_seen and not announced:
            return
        self._last_seen = sight.inventory
        # A message can come some steps before the inventory that it belongs to.
        self._announced |= announced
        rows = sight.rows()
        hallucinating = sight.has_condition("HALLU") or not all(map(_glyph_fits_class, rows))
        earlier = {entry.letter: entry for entry in self.entries}
        entries = [self._read(row, earlier.get(row.letter), hallucinating) for row in rows]
        taken = {replace(entry, remembered=()).position for entry in entries} - {None}
        self.entries = [
            entry.without_remembered_use() if entry.position in taken else entry
            for entry in entries
        ]

    def doubt_equipment(self) -> None:
        """A new form can shed armour and weapons without any change to their cut lines."""
        self.entries = [
            entry if entry.object_class in ("ring", "amulet") else entry.without_remembered_use()
            for entry in self.entries
        ]

    def _read(self, row: Row, earlier: Entry | None, hallucinating: bool) -> Entry:
        object_class = CLASS_NAMES.get(row.class_number, "")
        glyph = None if hallucinating else row.glyph
        if earlier and not _is_same_item(earlier, object_class, glyph):
            earlier = None
        if earlier and glyph is None:
            glyph = earlier.glyph
        look = None if glyph is None else look_of(glyph)

        text, cut = row.text, _may_be_cut(row.text)
        if cut and self._announced.get(row.letter, "").startswith(text):
            text, cut = self._announced.pop(row.letter), False
        line = split(text, cut=cut)
        prefix = line.count + line.adjectives
        noun, doubt = line.noun, ""
        if line.noun_is_cut:
            noun = self._lost_noun(line, object_class, glyph, earlier)
        elif line.called:
            noun = look.noun if look else f"{noun} called something"
        if not (parsed := parse(prefix + noun)):
            noun = look.noun if look and not look.appearance else object_class
            doubt = f'its line can\'t be read, and it is taken as "{noun}"'
        elif not line.called and (not line.noun_is_cut or parsed.name):
            self._discoveries.see_item(parsed, None if hallucinating else glyph)

        entry = Entry(row.letter, object_class, glyph, prefix, noun, "", line.remarks, (), doubt)
        if line.name and (named := parse(f"{prefix}{noun} named {line.name}")):
            entry = replace(entry, artifact=named.artifact)
        return _mended(entry, line, earlier) if cut else entry

    def _lost_noun(
        self, line: Line, object_class: str, glyph: int | None, earlier: Entry | None
    ) -> str:
        look = None if glyph is None else look_of(glyph)
        if noun := complete_noun(line.noun, _possible_nouns(object_class, look)):
            return noun
        for name, its_glyph in self._discoveries.glyphs.items():
            if glyph is not None and its_glyph == glyph:
                return name
        if earlier and earlier.noun != object_class:
            return earlier.noun
        return look.noun if look else object_class


def _glyph_fits_class(row: Row) -> bool:
    look = look_of(row.glyph)
    return look is None or look.object_class == CLASS_NAMES.get(row.class_number)


def _is_same_item(earlier: Entry, object_class: str, glyph: int | None) -> bool:
    looks_alike = glyph is None or earlier.glyph is None or glyph == earlier.glyph
    return looks_alike and earlier.object_class == object_class


def _possible_nouns(object_class: str, look: Look | None) -> list[str]:
    """What such an item can be called. It must not depend on which type is behind a look."""
    rows = [row for row in object_types().values() if row.object_class == object_class]
    if look is None:
        return [noun for row in rows for noun in (row.name, row.appearance) if noun]
    rows = [row for row in rows if (row.appearance if look.appearance else row.name == look.noun)]
    return [look.noun, *(noun for row in rows for noun in (row.name, *row.artifacts))]


def _mended(entry: Entry, line: Line, earlier: Entry | None) -> Entry:
    settled, remembered = lost_remarks(line, earlier.shown + earlier.remembered if earlier else ())
    rest = "as it was last seen" if earlier else "taken to say no more"
    return replace(
        entry,
        artifact=earlier.artifact if earlier and line.name_is_cut else entry.artifact,
        shown=entry.shown + settled,
        remembered=remembered,
        doubt=entry.doubt or f"its line is cut, and the rest is {rest}",
    )
