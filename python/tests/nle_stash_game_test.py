"""The twin's game side, against exact odds."""

import contextlib
import random

import numpy as np
import pytest
from nle_fit import fit

from polyrules.nle._game import object_types
from polyrules.nle._stash_game import Start, StashGame
from polyrules.nle._stash_level import Stack
from polyrules.nle.twin import MiniHack
from polyrules.v1.state_pb2 import Buc

CLASSES = ("potion", "scroll", "ring", "wand", "amulet", "tool", "armor")
TRIALS = 120


@pytest.fixture(scope="module")
def game():
    with contextlib.closing(StashGame(MiniHack, 3)) as game:
        yield game


def held(game):
    return [
        Stack(it.name, it.quantity, Buc.Name(it.buc).removeprefix("BUC_").lower())
        for it in game.stacks()
    ]


def start(game, *stacks, seed=0, charges=1, **supplies):
    game.start(Start(stacks, charges, **supplies), np.random.default_rng(seed))


def test_a_level_can_hold_every_type(game):
    dice = random.Random(0)
    stacks = [
        Stack(row.name, 1 + row.stackable, dice.choice(["cursed", "uncursed", "blessed"]))
        for row in object_types().values()
        if row.object_class in CLASSES and row.frequency
    ]
    dice.shuffle(stacks)
    for first in range(0, len(stacks), 8):
        start(game, *stacks[first : first + 8])
        assert held(game) == stacks[first : first + 8]


@pytest.mark.parametrize("blessing", ["cursed", "uncursed", "blessed"])
def test_a_scroll_of_scare_monster_survives_the_set_up(game, blessing):
    stack = Stack("scroll of scare monster", 2, blessing)
    start(game, stack, holy_water=1)
    assert (held(game), game.holy_water) == ([stack], 1)


def test_stacks_that_are_like_each_other_or_the_supplies_stay_apart(game):
    stacks = [Stack("potion of water", 1, "blessed")] * 2
    stacks.append(Stack("scroll of identify", 2, "blessed"))
    start(game, *stacks, holy_water=1)
    assert (held(game), game.holy_water) == (stacks, 1)


def test_supplies_go_to_the_first_slots_that_ask(game):
    light, healing = Stack("scroll of light", 2, "cursed"), Stack("potion of healing", 2)
    start(game, light, healing, holy_water=1, potions=1)
    assert game.play(["bless", "bless"])
    assert held(game) == [light._replace(blessing="uncursed"), healing]
    assert game.play(["split", "split"])
    assert [it.quantity for it in held(game)] == [1, 2, 1]
    assert game.play(["keep", "dip", "dip"])
    assert held(game)[2].name == light.name
    assert (game.charges, game.holy_water, game.potions) == (1, 0, 0)
    assert not game.play(["bless", "split", "dip"])


def test_a_zap_agrees_with_the_odds(game, engine):
    stacks = (Stack("potion of healing", 2), Stack("wand of light", plus=3), Stack("bell"))
    outcomes = []
    for seed in range(TRIALS):
        start(game, *stacks, seed=seed)
        assert game.play(["square 1", "square 1", "square 4"])
        outcomes.append(held(game))
    potions, wand, bell = ({"name": it.name, "quantity": it.quantity} for it in stacks)
    piles = [{"items": [potions, wand]}, {"items": [bell], "distance": 4}]
    odds = engine.odds(
        {"piles": piles, "actions": [{"zap_piles": {}}]},
        tallies=["stacks", "units", "magical_stacks"],
    )
    for tally, count in {
        "stacks": lambda stack: 1,
        "units": lambda stack: stack.quantity,
        "magical_stacks": lambda stack: object_types()[stack.name].magical,
    }.items():
        totals = [str(sum(map(count, outcome))) for outcome in outcomes]
        result = fit(totals, [odds[tally]] * TRIALS)
        assert result.cells > 1
        assert result.p > 0.003, tally
