"""Keeps the frames that have news in them, and reads them only when there is a question.

NLE takes as little as 12 microseconds for a step, so a step can afford little more than a copy.
"""

import functools
import re

from polyrules.nle import _frame
from polyrules.nle._character import is_welcome
from polyrules.nle._discoveries import AMNESIA_CUES
from polyrules.nle._game import nethack
from polyrules.nle._memory import MESSAGE_CUES, WINDOW_CUES, Memory
from polyrules.nle._prompts import AIMING
from polyrules.nle._sight import Sight

# Of 10 kB each.
_MOST_UNREAD = 256
_NEWS, _AIM, _DISCOVERY = 1, 2, 4
# Items that others use, and vapours, can identify a type without naming it.
_DISCOVERY_CUES = (
    *(" zaps ", " reads ", " drinks ", " hurls ", " plays ", " uses ", " puts on ", "medallion"),
    *("evaporates", "shatter", "peculiar odor", "explode", "crashes on ", *AMNESIA_CUES),
)
_UNIDENTIFIED = re.compile(rb"\b(?:potion|scroll|spellbook|wand|ring|amulet)s?\b(?! of | mail)")
_WINDOW_CUES = tuple(cue.replace(" ", "").encode() for cue in WINDOW_CUES)
# It shows an old message, which is no news.
_RECALL = nethack.C("p")
_ENDS_AIM = frozenset(b".,;:\x1b\0")
# These can start a command or a count, with or without the number pad, and show no prompt.
_PREFIXES = frozenset(b"gGmMFn-0123456789\b\x7f\xb0\xb5")

_MESSAGE, _MESSAGE_START = _frame.MESSAGE, _frame.MESSAGE.start
_NOTHING_YET = b"\xff" * _frame.TITLE.stop
# The low bytes of the flags.
_ASKS_KEY, _ASKS_LINE, _WAITS = (
    _frame.PROMPTS.start + _frame.PROMPTS_FORMAT.pack(1, 2, 3).index(flag) for flag in (1, 2, 3)
)


def _any_of(cues: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, cues)))


_KINDS = {_NEWS: _any_of(MESSAGE_CUES), _AIM: AIMING, _DISCOVERY: _any_of(_DISCOVERY_CUES)}


@functools.lru_cache(maxsize=8192)
def _kinds_of(message: bytes) -> int:
    text = _frame.message_of(message)
    return sum(kind for kind, pattern in _KINDS.items() if pattern.search(text))


def _lost_unidentified(before: bytes, after: bytes) -> bool:
    """Whether an item may have been identified as it was used up."""
    width = nethack.NLE_INVENTORY_STR_LENGTH
    old, new = before[_frame.LINES], after[_frame.LINES]
    count = len(_frame.text_of(before[_frame.LETTERS]))
    lines = (old[start : start + width] for start in range(0, count * width, width))
    return any(_UNIDENTIFIED.search(line) for line in lines if line not in new)


class Journal:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._previous = self._latest = b""
        # The key between those two, if it is known.
        self._key: int | None = None
        # The list of discoveries may have changed since this was cleared.
        self.may_have_discovered = False
        self._is_aiming = False
        self._memory = Memory()
        self._unread: list[bytes] = []
        self._last_kept = b""
        # The last frame without a window, unless it was kept. It has the body before a change.
        self._passed_over = b""
        # The inventory, and that with the line of the title and attributes, as last kept.
        self._pack = self._steady = _NOTHING_YET

    def add_observed(self, frame: bytes) -> None:
        """For a frame that may be of another game, and whose key isn't known."""
        if frame == self._latest:
            return
        sight = Sight(frame)
        if turn := sight.stat("TIME"):
            before = Sight(self._latest).stat("TIME") if self._latest else turn
            if not 0 < before <= turn or is_welcome(sight):
                self.reset()
        else:
            self._keep(frame)
        self.add(frame, None)

    def add(self, frame: bytes, key: int | None) -> None:
        self._previous = self._latest
        self._latest = frame
        self._key = key
        if self._is_aiming:
            self._follow_aim()
        if frame == self._previous:
            return
        if frame[_MESSAGE_START]:
            if key == _RECALL:
                frame = self._latest = _frame.without_message(frame)
            is_question = (frame[_ASKS_KEY] or frame[_ASKS_LINE]) and not frame[_WAITS]
            if not is_question and (kinds := _kinds_of(frame[_MESSAGE])):
                self._note_message(frame, kinds)
        elif frame[_WAITS]:
            self._note_window(frame)
            return
        if frame.startswith(self._steady):
            self._passed_over = frame
        else:
            self._note_pack(frame)
            self._steady = frame[: _frame.TITLE.stop]
            self._keep(frame)

    def read(self) -> Memory:
        self._keep(self._latest)
        self._read_kept()
        return self._memory

    def is_settled(self) -> bool:
        if not self._latest:
            return False
        sight = Sight(self._latest)
        if sight.stat("TIME") == 0:
            return self.read().sight is not None
        is_aiming = self._is_aiming or (self._key is None and sight.seems_to_aim)
        return not (sight.is_prompting or is_aiming)

    def can_interrupt(self) -> bool:
        """Whether a window can be opened and closed now without any effect on the game."""
        if not self._previous or self._key is None or not self.is_settled():
            return False
        before, now = Sight(self._previous), Sight(self._latest)
        key_is_spent = before.is_prompting or now.stat("TIME") > before.stat("TIME")
        # A hallucination draws random numbers whenever the map is redrawn.
        return (key_is_spent or self._key not in _PREFIXES) and not now.has_condition("HALLU")

    def _follow_aim(self) -> None:
        before, now = Sight(self._previous), Sight(self._latest)
        has_chosen = self._key in _ENDS_AIM and not before.is_prompting
        if has_chosen or now.message.endswith("Done.") or now.stat("TIME") != before.stat("TIME"):
            self._is_aiming = False

    def _note_message(self, frame: bytes, kinds: int) -> None:
        if kinds & _AIM and self._key is not None:
            self._is_aiming = True
        if kinds & _DISCOVERY:
            self.may_have_discovered = True
        if kinds & _NEWS:
            if frame.startswith(self._steady):
                self._passed_over = b""
            self._keep(frame)

    def _note_window(self, frame: bytes) -> None:
        # Most of a screen is blank, which makes a search slow.
        text = frame[_frame.SCREEN].translate(None, b" ")
        if self._note_pack(frame) or any(map(text.__contains__, _WINDOW_CUES)):
            self._keep(frame)

    def _note_pack(self, frame: bytes) -> bool:
        if frame.startswith(self._pack):
            return False
        if self._pack is not _NOTHING_YET and _lost_unidentified(self._pack, frame):
            self.may_have_discovered = True
        self._pack = frame[: _frame.TITLE.start]
        return True

    def _keep(self, frame: bytes) -> None:
        for kept in (self._passed_over, frame):
            if kept and kept != self._last_kept:
                self._unread.append(kept)
                self._last_kept = kept
        self._passed_over = b""
        if len(self._unread) >= _MOST_UNREAD:
            self._read_kept()

    def _read_kept(self) -> None:
        unread, self._unread = self._unread, []
        for frame in unread:
            self._memory.observe(Sight(frame))
