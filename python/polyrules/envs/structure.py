"""Structured observations: the same columns, as a table for each kind of thing."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

_IN_TABLE = re.compile(r"(\w+)\[\d+\]\.(.*)")


@dataclass(frozen=True)
class _Part:
    columns: slice
    shape: tuple[int, ...]


class Structure:
    """A column such as "stacks[3].value" is in the table "stacks". The others are the "state"."""

    def __init__(self, columns: Sequence[str]):
        places: dict[str, list[int]] = {}
        fields: dict[str, dict[str, None]] = {}
        for place, column in enumerate(columns):
            in_table = _IN_TABLE.fullmatch(column)
            key, field = in_table.groups() if in_table else ("state", column)
            places.setdefault(key, []).append(place)
            fields.setdefault(key, {})[field] = None
        self.fields = {key: tuple(names) for key, names in sorted(fields.items())}
        self._parts = {}
        for key, names in self.fields.items():
            rows = () if key == "state" else (len(places[key]) // len(names),)
            self._parts[key] = _Part(
                slice(places[key][0], places[key][-1] + 1), (*rows, len(names))
            )

    def split(self, rows: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """Views of one flat observation, or of many."""
        return {
            key: rows[..., part.columns].reshape(rows.shape[:-1] + part.shape)
            for key, part in self._parts.items()
        }

    def join(self, observation: Mapping[str, ArrayLike]) -> NDArray[Any]:
        pieces = []
        for key, part in sorted(self._parts.items(), key=lambda entry: entry[1].columns.start):
            table = np.asarray(observation[key])
            width = part.columns.stop - part.columns.start
            pieces.append(table.reshape(*table.shape[: -len(part.shape)], width))
        return np.concatenate(pieces, axis=-1)

    def space(self, low: NDArray[Any], high: NDArray[Any]) -> spaces.Dict:
        lows, highs = self.split(low.astype(np.int16)), self.split(high.astype(np.int16))
        return spaces.Dict({key: spaces.Box(lows[key], highs[key], dtype=np.int16) for key in lows})
