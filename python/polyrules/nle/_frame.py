"""An observation as one string of bytes, which is cheap to copy, keep and compare."""

import itertools
import math
import struct
from collections.abc import Mapping
from typing import Any

import numpy as np

from polyrules.nle._game import nethack

WIDTH: int = nethack.NLE_TERM_CO
_TITLE_ROW = nethack.NLE_TERM_LI - 2
_PROMPTS_IN_INTERNAL, _NUTRITION_IN_INTERNAL = slice(1, 4), slice(7, 8)


def _size(key: str) -> int:
    layout = nethack.OBSERVATION_DESC[key]
    return int(math.prod(layout["shape"]) * np.dtype(layout["dtype"]).itemsize)


_PACK_KEYS = ("inv_letters", "inv_strs", "inv_glyphs", "inv_oclasses")
_OTHER_KEYS = ("message", "blstats", "tty_chars", "glyphs")
# What seldom changes comes first, so that one comparison of prefixes covers it.
_SIZES = [*map(_size, _PACK_KEYS), WIDTH, *map(_size, _OTHER_KEYS), _size("misc"), 2, 4]
(
    LETTERS,
    LINES,
    ITEM_GLYPHS,
    CLASSES,
    TITLE,
    MESSAGE,
    STATS,
    SCREEN,
    MAP,
    PROMPTS,
    CURSOR,
    NUTRITION,
) = itertools.starmap(slice, itertools.pairwise(itertools.accumulate(_SIZES, initial=0)))

# Whether the game asks for a key or a line, and whether it waits at a --More-- or a window.
PROMPTS_FORMAT = struct.Struct("3i")
NO_CURSOR = b"\xff\xff"
NO_NUTRITION = struct.pack("i", -(2**31))


def prompts_of(arrays: Mapping[str, Any]) -> Any:
    """NLE's own flags, or None if the arrays have none."""
    if "misc" in arrays:
        return arrays["misc"]
    return arrays["internal"][_PROMPTS_IN_INTERNAL] if "internal" in arrays else None


def parts_of(arrays: Mapping[str, Any], prompts: Any) -> tuple[Any, ...]:
    """Views of the arrays, which give a frame when they are joined."""
    return (
        *(arrays[key] for key in _PACK_KEYS),
        arrays["tty_chars"][_TITLE_ROW],
        *(arrays[key] for key in _OTHER_KEYS),
        prompts,
        arrays.get("tty_cursor", NO_CURSOR),
        arrays["internal"][_NUTRITION_IN_INTERNAL] if "internal" in arrays else NO_NUTRITION,
    )


def text_of(data: bytes) -> str:
    return data.partition(b"\0")[0].decode("latin-1")


def message_of(data: bytes) -> str:
    # A long message has line ends in place of the spaces at which it wraps.
    return text_of(data).replace("\n", " ")


def without_message(frame: bytes) -> bytes:
    return frame[: MESSAGE.start] + bytes(_size("message")) + frame[MESSAGE.stop :]
