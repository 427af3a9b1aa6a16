"""Lays the stacks out one after another, so that each sees what is on the squares already."""

import numpy as np

from polyrules.envs.reference._features import Array, Features

SQUARES = 7
TRAITS = 5  # Of a square, for a stack.
_SAFE_UNITS = 2  # No golem rises from so few.
_FARNESS = np.array([0, 0.1, 0.2, 0.6, 1.2, 1.8, 2.4], np.float32)


def lay_out(
    features: Features, heads: Array, may_lay: Array, random: np.random.Generator | None
) -> tuple[Array, Array]:
    """Gives each stack's choice, with 0 to keep it, and the traits of the squares that it saw.

    `heads` has the logit of laying each stack, and then its weight for each trait. With no `random`
    it takes the likeliest.
    """
    count, slots = features.units.shape
    choices = np.zeros((count, slots), np.int64)
    traits = np.empty((slots, TRAITS, SQUARES, count), np.float32)
    units, risks = np.zeros((2, SQUARES, count), np.float32)
    squares = np.arange(1, SQUARES + 1)[:, None]
    for slot, (seen, head) in enumerate(zip(traits, heads.transpose(1, 2, 0).copy(), strict=True)):
        own_units = features.units[:, slot]
        own_risk = own_units * features.risks[:, slot]
        is_crowded = units + own_units > _SAFE_UNITS
        seen[0] = _FARNESS[:, None]
        seen[1] = units == 0
        seen[2] = is_crowded
        seen[3] = is_crowded * np.log1p(10 * (risks + own_risk))
        seen[4] = units / 4
        logits = np.clip(head[0] + (seen * head[1:, None]).sum(0), -40, 40)
        weights = np.exp(logits) * may_lay[:, slot]
        if random is None:
            choice = (logits.argmax(0) + 1) * (weights.sum(0) > 1)
        else:
            ends = weights.cumsum(0)
            passed = (random.random(count) * (ends[-1] + 1) >= ends).sum(0)
            choice = (passed + 1) % (SQUARES + 1)
        choices[:, slot] = choice
        is_there = choice == squares
        units += is_there * own_units
        risks += is_there * own_risk
    return choices, traits.transpose(3, 0, 2, 1)
