"""One observation, checked and copied out of the arrays that NLE reuses."""

from collections.abc import Container, Mapping
from typing import Any, NamedTuple

import numpy as np

from polyrules.errors import InvalidArgumentError
from polyrules.nle._game import nethack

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

_NUTRITION_IN_INTERNAL = 7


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
    return array.astype(layout["dtype"], copy=False)


def _text(data: bytes) -> str:
    return data.partition(b"\0")[0].decode("latin-1")


def screen_lines(tty_chars: Any) -> list[str]:
    width = nethack.NLE_TERM_CO
    text = tty_chars.tobytes().decode("latin-1")
    return [text[start : start + width] for start in range(0, len(text), width)]


class Sight:
    def __init__(self, observation: Mapping[str, Any]) -> None:
        if not isinstance(observation, Mapping):
            kind = type(observation).__name__
            raise refusal("observation", f"must be a dict of NLE's arrays, not {kind}")
        require_keys(observation)
        arrays = {key: _checked(observation, key) for key in OBSERVATION_KEYS}
        self._stats: list[int] = arrays["blstats"].tolist()
        # A long message has line ends in place of some spaces.
        self.message = _text(arrays["message"].tobytes()).replace("\n", " ")
        self.screen = screen_lines(arrays["tty_chars"])
        x, y = self.stat("X"), self.stat("Y")
        height, width = arrays["glyphs"].shape
        # Between levels the hero is just west of the map.
        if not (-1 <= x < width and 0 <= y < height):
            raise refusal("blstats", f"puts the hero at ({x}, {y}), which is off the map")
        self.hero_glyph = int(arrays["glyphs"][y, x]) if x >= 0 else nethack.NO_GLYPH
        self.nutrition: int | None = None
        if "internal" in observation:
            self.nutrition = int(_checked(observation, "internal")[_NUTRITION_IN_INTERNAL])
        self.inventory = tuple(
            arrays[key].tobytes()
            for key in ("inv_letters", "inv_strs", "inv_glyphs", "inv_oclasses")
        )

    def stat(self, name: str) -> int:
        index: int = getattr(nethack, f"NLE_BL_{name}")
        return self._stats[index]

    def has_condition(self, name: str) -> bool:
        return bool(self.stat("CONDITION") & getattr(nethack, f"BL_MASK_{name}"))

    def rows(self) -> list[Row]:
        letters, texts, glyph_bytes, classes = self.inventory
        glyphs = np.frombuffer(glyph_bytes, np.int16)
        width = nethack.NLE_INVENTORY_STR_LENGTH
        return [
            Row(letter, _text(texts[i * width : (i + 1) * width]), int(glyphs[i]), classes[i])
            for i, letter in enumerate(_text(letters))
        ]
