"""One observation, checked and copied out of the arrays that NLE reuses."""

import functools
import struct
from collections.abc import Container, Mapping
from typing import Any, NamedTuple

import numpy as np

from polyrules.errors import InvalidArgumentError
from polyrules.nle import _frame
from polyrules.nle._frame import message_of, text_of
from polyrules.nle._game import nethack
from polyrules.nle._prompts import AIMING, guess_prompts, is_unflagged_prompt

OBSERVATION_KEYS = (
    "blstats",
    "glyphs",
    "inv_glyphs",
    "inv_letters",
    "inv_oclasses",
    "inv_strs",
    "message",
    "tty_chars",
)
"""What the adapter needs of an observation. NLE gives them all by default."""

OPTIONAL_KEYS = ("internal", "misc", "tty_cursor")

_STATS = struct.Struct(f"{nethack.NLE_BLSTATS_SIZE}q")
# A message that has wrapped can leave a longer line behind.
_LONGEST_DESCRIPTION = 60
_HEIGHT, _WIDTH = nethack.DUNGEON_SHAPE


class Row(NamedTuple):
    """One entry of the inventory."""

    letter: str
    text: str
    glyph: int
    class_number: int


def refusal(field: str, cause: str) -> InvalidArgumentError:
    return InvalidArgumentError(f"{field}: {cause}")


def require_keys(keys: Container[str]) -> None:
    for key in OBSERVATION_KEYS:
        if key not in keys:
            raise refusal(key, "is missing from the observation; add it to NLE's observation_keys")


def _checked(observation: Mapping[str, Any], key: str) -> Any:
    array = np.asarray(observation[key])
    layout = nethack.OBSERVATION_DESC[key]
    if array.shape != layout["shape"]:
        raise refusal(key, f"has the shape {array.shape}, and one game's is {layout['shape']}")
    if array.dtype.kind not in "iu":
        raise refusal(key, f"holds {array.dtype}, and NLE's holds integers")
    return np.ascontiguousarray(array, layout["dtype"])


def frame_of(observation: Mapping[str, Any]) -> bytes:
    if not isinstance(observation, Mapping):
        kind = type(observation).__name__
        raise refusal("observation", f"must be a dict of NLE's arrays, not {kind}")
    require_keys(observation)
    keys = (key for key in OBSERVATION_KEYS + OPTIONAL_KEYS if key in observation)
    arrays = {key: _checked(observation, key) for key in keys}
    x, y = arrays["blstats"][nethack.NLE_BL_X], arrays["blstats"][nethack.NLE_BL_Y]
    # Between levels the hero is just west of the map.
    if not (-1 <= x < _WIDTH and 0 <= y < _HEIGHT):
        raise refusal("blstats", f"puts the hero at ({x}, {y}), which is off the map")
    prompts = _frame.prompts_of(arrays)
    if prompts is None:
        cursor = bytes(arrays.get("tty_cursor", _frame.NO_CURSOR))
        message = message_of(arrays["message"].tobytes())
        prompts = guess_prompts(arrays["tty_chars"].tobytes(), message, cursor)
    return b"".join(_frame.parts_of(arrays, prompts))


def screen_lines(tty_chars: Any) -> list[str]:
    text = bytes(tty_chars).decode("latin-1")
    return [text[start : start + _frame.WIDTH] for start in range(0, len(text), _frame.WIDTH)]


class Sight:
    def __init__(self, frame: bytes) -> None:
        self._frame = frame
        self._stats: tuple[int, ...] = _STATS.unpack_from(frame, _frame.STATS.start)
        asks_key, asks_line, waits = _frame.PROMPTS_FORMAT.unpack_from(frame, _frame.PROMPTS.start)
        top_line = frame[_frame.SCREEN.start : _frame.SCREEN.start + _frame.WIDTH]
        self._top_line = top_line.decode("latin-1")
        self._top = message_of(frame[_frame.MESSAGE])
        self.asks = bool(asks_key or asks_line) or is_unflagged_prompt(self._top_line, self._top)
        self.waits = bool(waits)
        # A prompt echoes what the player types, so it isn't the game's word.
        self.message = "" if self.asks and not waits else self._top

    @functools.cached_property
    def screen(self) -> list[str]:
        return screen_lines(self._frame[_frame.SCREEN])

    @property
    def window(self) -> str:
        """The screen, if a window is open."""
        return "\n".join(self.screen) if self.waits and not self._top else ""

    @property
    def inventory(self) -> bytes:
        return self._frame[: _frame.TITLE.start]

    @property
    def nutrition(self) -> int | None:
        data = self._frame[_frame.NUTRITION]
        return None if data == _frame.NO_NUTRITION else int(struct.unpack("i", data)[0])

    @property
    def is_prompting(self) -> bool:
        return self.asks or self.waits

    @property
    def seems_to_aim(self) -> bool:
        """Whether a square is being chosen, as far as one observation tells."""
        cursor = self._frame[_frame.CURSOR]
        # A square's description is on the screen, but not in `message`.
        text = "" if self._top else self._top_line.strip()
        if 0 < len(text) < _LONGEST_DESCRIPTION:
            return True
        is_away = cursor != _frame.NO_CURSOR and tuple(cursor) != self._cursor_at_hero()
        return is_away or bool(AIMING.search(self._top))

    def _cursor_at_hero(self) -> tuple[int, int]:
        return self.stat("Y") + 1, self.stat("X")

    def stat(self, name: str) -> int:
        index: int = getattr(nethack, f"NLE_BL_{name}")
        return self._stats[index]

    def has_condition(self, name: str) -> bool:
        return bool(self.stat("CONDITION") & getattr(nethack, f"BL_MASK_{name}"))

    def glyph(self, east: int = 0, south: int = 0) -> int:
        """At the hero's square, or so far from it."""
        x, y = self.stat("X") + east, self.stat("Y") + south
        if not (0 <= x < _WIDTH and 0 <= y < _HEIGHT):
            return int(nethack.NO_GLYPH)
        offset = _frame.MAP.start + 2 * (y * _WIDTH + x)
        return int(struct.unpack_from("h", self._frame, offset)[0])

    def rows(self) -> list[Row]:
        texts, classes = self._frame[_frame.LINES], self._frame[_frame.CLASSES]
        glyphs = memoryview(self._frame[_frame.ITEM_GLYPHS]).cast("h")
        width = nethack.NLE_INVENTORY_STR_LENGTH
        return [
            Row(letter, text_of(texts[i * width : (i + 1) * width]), glyphs[i], classes[i])
            for i, letter in enumerate(text_of(self._frame[_frame.LETTERS]))
        ]
