"""From structured observations to what the network reads. No feature names a type or a slot."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Fields: TypeAlias = Mapping[str, tuple[str, ...]]

# Armour, ring, amulet, tool, potion, scroll and wand, as the column `class` has them.
_CLASSES = (2, 3, 4, 5, 7, 8, 10)
_SUPPLIES = ("charges", "max_charges", "holy_water", "identifications", "potions", "fixes")


@dataclass(frozen=True)
class Features:
    """Each array's first axis is the environment, and the second if it has one is the stack."""

    inputs: Array
    classes: Array
    units: Array
    worths: Array  # In the task's unit of value.
    risks: Array  # What a golem of the stack's would cost, for each unit.
    death: Array  # What dying would cost. Infinite where nobody dies.


def unit_of_value(fields: Fields) -> float:
    """About what a stack gains in an episode."""
    return 30.0 if "wants" in fields else 1.5


def _named(observations: Mapping[str, Array], fields: Fields, key: str) -> dict[str, Array]:
    columns = np.ascontiguousarray(np.moveaxis(observations[key], -1, 0), np.float32)
    return dict(zip(fields[key], columns, strict=True))


def _hopes(stacks: dict[str, Array], wants: dict[str, Array], unit: float) -> list[Array]:
    """What a change of each stack could add, from the wants of its class."""
    missing = wants["count"] - wants["held"]
    mean = wants["value"] * wants["chance"] * (missing > 0) / (1000 * unit)
    known = wants["known"]
    parts = np.stack(
        [mean * known, mean * (1 - known), mean * (missing > 1), mean * (missing > 2)], -1
    )
    is_same = (stacks["class"][:, :, None] == wants["class"][:, None, :]).astype(np.float32)
    sums = np.moveaxis(is_same @ parts, -1, 0)
    return [*(2 * sums), *np.log1p(10 * sums[:2])]


def features_of(observations: Mapping[str, Array], fields: Fields) -> Features:
    stacks, state = (_named(observations, fields, key) for key in ("stacks", "state"))
    unit, units = unit_of_value(fields), stacks["quantity"]
    is_stash = "wants" in fields
    worths = stacks["value"] / unit * (1 if is_stash else units)
    if is_stash:
        death = (state["stake"] + state["value"]) / unit
        risks = stacks["danger"] * death[:, None] / 30_000
        own = [
            stacks["magical"] / 100,
            stacks["hazy"],
            np.log1p(10 * risks),
            *_hopes(stacks, _named(observations, fields, "wants"), unit),
        ]
    else:
        death, risks = np.full(len(units), np.inf, np.float32), np.zeros_like(units)
        own = [stacks["magical"]]
    supplies = [state[name][:, None] for name in _SUPPLIES if name in state]
    columns = [
        *own,
        *(units > size for size in range(1, 5)),
        *(stacks["class"] == number for number in _CLASSES),
        stacks["blessing"] > 0,
        stacks["blessing"] < 0,
        stacks["type"] == 0,
        np.minimum(worths, 4),
        np.log1p(3 * worths),
        np.minimum(worths / np.maximum(units, 1), 2) * 2,
        *(supply / 3 for supply in supplies),
        *(supply > 0 for supply in supplies),
    ]
    inputs = np.empty((len(columns), *units.shape), np.float32)
    for row, column in zip(inputs, columns, strict=True):
        row[...] = column
    return Features(np.moveaxis(inputs, 0, -1), stacks["class"], units, worths, risks, death)
