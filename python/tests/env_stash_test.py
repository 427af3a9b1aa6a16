"""Stash plays by the rules, and its exact values are exact."""

import itertools
from collections import Counter

import gymnasium
import numpy as np
import pytest
from playing import POLYPILE, STASH

import polyrules
from polyrules.envs import evaluate, regret

KEEP, BLESS, IDENTIFY, SPLIT, DIP, FIX = 0, 8, 9, 10, 11, 12
GAMES = [game.name for game in polyrules.Engine().list_rulesets().rulesets]
NOVICE = {"role": "Valkyrie", "level": 1, "max_hp": 16}
UNWANTED = {"amulet of ESP": 1}


def start(env, lines, hero=NOVICE, **given):
    scenario = {"hero": hero, "piles": [{"items": [{"text": line} for line in lines]}]}
    given = {"scenario": scenario, "charges": 1, "stake": 0, "wants": UNWANTED, **given}
    return env.decode(env.reset(seed=0, options=given)[0])


def stash(**options):
    return gymnasium.make(STASH, render_mode="ansi", **options).unwrapped


def units(env, observations):
    return sum(it for name, it in env.decode(observations).items() if name.endswith(".quantity"))


def zap_of(game, lines, squares, hero):
    piles = [
        {
            "distance": square,
            "items": [{"text": it} for it, at in zip(lines, squares, strict=True) if at == square],
        }
        for square in sorted(set(squares))
    ]
    return {"ruleset": game, "hero": hero, "piles": piles, "actions": [{"zap_piles": {}}]}


@pytest.mark.parametrize("game", ["nethack-3.4", "nethack-3.6", "nethack-5.0"])
@pytest.mark.parametrize(("squares", "luck"), [((1, 1, 1), -7), ((2, 6, 6), 0), ((5, 6, 7), 0)])
def test_a_zaps_outcomes_have_the_rules_exact_odds(engine, game, squares, luck):
    lines = ["2 cursed scrolls of light", "a cursed amulet of ESP", "an uncursed amulet of change"]
    hero = {**NOVICE, "luck": luck}
    env = stash(tier="tiny", ruleset=game)
    start(env, lines, hero)
    outcomes = env.outcomes(squares)
    left = np.bincount(units(env, outcomes.observations), outcomes.chances)
    odds = engine.odds(zap_of(game, lines, squares, hero), tallies=["units"])["units"]
    assert dict(enumerate(left)) == pytest.approx(
        {n: odds.get(str(n), 0) for n in range(5)}, abs=1e-8
    )


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("env_id", [STASH, POLYPILE])
def test_a_long_line_with_golems_is_sampled_as_the_rules_do(engine, env_id, game):
    lines = ["4 cursed potions of speed", "5 uncursed scrolls of light", "a blessed bag of tricks"]
    lines += [
        "a cursed ring of hunger",
        "3 uncursed wax candles",
        "an uncursed pair of speed boots",
    ]
    lines *= 2
    squares = [1, 1, 1, 2, 2, 3, 4, 4, 5, 5, 6, 7]
    trials, hero = 20_000, {**NOVICE, "luck": -10}
    options = {"stacks": 12} if env_id == POLYPILE else {}
    envs = gymnasium.make_vec(env_id, trials, ruleset=game, **options)
    start(envs, lines, hero, **({"stake": None, "wants": None} if options else {}))
    ours = Counter(units(envs, envs.step(np.tile(squares, (trials, 1)))[0]).tolist())
    reply = engine.simulate(
        zap_of(game, lines, squares, hero), tallies=["units"], trials=10**6, seed=1
    )
    for count, times in reply["units"].items():
        share = times / 10**6
        assert abs(ours[int(count)] - share * trials) < 4.5 * np.sqrt(share * trials) + 2, count


def test_a_golem_kills_as_often_as_the_rules_and_its_rating_say(engine):
    lines = ["2 cursed potions of speed"] * 3
    env = stash(tier="tiny")
    before = start(env, lines, stake=700, charges=2)
    outcomes = env.outcomes([1, 1, 1])
    deaths = outcomes.rewards == -700 - before["value"]
    rises = (
        1
        - engine.odds(zap_of("nethack-3.6", lines, [1] * 3, NOVICE), tallies=["golem"])["golem"][
            "none"
        ]
    )
    assert outcomes.terminated[deaths].all()
    assert outcomes.chances[deaths].sum() == pytest.approx(
        rises * before["stacks[0].danger"] / 1000
    )
    assert env.outcomes([1, 2, 3]).rewards.min() >= -before["value"]


def test_each_use_does_what_it_says():
    env = stash()
    lines = ["5 cursed potions of speed", "an uncursed milky potion"]
    seen = start(env, lines, holy_water=1, identifications=1, potions=1)
    assert (seen["stacks[0].value"], seen["stacks[1].type"]) == (5 * 20, 0)

    def use(slot, choice):
        return env.decode(env.step([choice * (it == slot) for it in range(12)])[0])

    # A beam would make it shudder for sure, but a dip doesn't.
    seen = use(0, DIP)
    assert (seen["stacks[0].quantity"], seen["stacks[0].blessing"], seen["potions"]) == (5, -1, 0)
    seen = use(0, BLESS)
    assert (seen["stacks[0].blessing"], seen["holy_water"]) == (0, 0)
    seen = use(0, SPLIT)
    assert (seen["stacks[0].quantity"], seen["stacks[2].quantity"]) == (3, 2)
    seen = use(1, IDENTIFY)
    assert seen["stacks[1].type"] > 0
    assert seen["identifications"] == 0
    assert env.step([BLESS] * 12)[2]


def test_only_the_wanted_units_count_for_a_want():
    wants = [{"name": "potion of speed", "value": 100, "count": 3}]
    seen = start(stash(), ["2 uncursed potions of speed"] * 2, wants=wants)
    assert [seen[f"stacks[{i}].value"] for i in (0, 1)] == [2 * 120, 100 + 2 * 20]
    assert (seen["wants[0].held"], seen["value"]) == (3, 380)


def test_a_hazy_item_counts_once_it_is_fixed():
    env = stash(tier="tiny", ruleset="slashem")
    start(env, ["an uncursed ring of hunger"], charges=0, potions=1, fixes=1)
    observation, reward, terminated, *_ = env.step([DIP, 0, 0])
    assert (env.decode(observation)["stacks[0].hazy"], reward, terminated) == (1, -10, False)
    assert env.clone(same_future=True).step([KEEP] * 3)[1] == 0
    assert env.step([FIX, 0, 0])[1] >= 10


def test_an_uncertain_wand_has_each_number_of_charges_as_often():
    envs = gymnasium.make_vec(STASH, 8000, tier="small", wait_when_over=True)
    start(envs, ["an uncursed wand of polymorph"], charges=1, max_charges=4)
    # It is immune, so it is zapped until the wand is known to be empty.
    ended = [envs.step(np.tile([1, 0, 0, 0], (8000, 1)))[2].mean() for _ in range(4)]
    assert ended == pytest.approx([0, 1 / 4, 2 / 4, 1], abs=0.02)


def test_an_estimate_is_the_mean_of_what_is_paid():
    envs = gymnasium.make_vec(STASH, 40_000)
    seen = start(envs, ["an uncursed oak wand"], wants={"wand of digging": 300})
    paid = envs.step(np.zeros((40_000, 12), int))[1]
    assert seen["value"][0] > 20
    assert paid.mean() == pytest.approx(0, abs=0.5 + 4 * paid.std() / 200)


@pytest.mark.parametrize(("tier", "game"), [("tiny", "nethack-3.6"), ("small", "nethack-5.0")])
def test_values_satisfy_bellmans_equation(tier, game):
    env = stash(tier=tier, ruleset=game)
    lines = ["2 cursed scrolls of light", "an uncursed amulet of change"]
    wants = {"scroll of identify": 60, "amulet of ESP": 90}
    start(env, lines, charges=1, holy_water=1, potions=1, wants=wants, stake=500)
    mask = env.action_masks().reshape(-1, len(env.choices))
    values = {it: env.action_value(it) for it in itertools.product(*map(np.flatnonzero, mask))}
    assert env.value() == pytest.approx(max(values.values()))
    assert env.regret(env.suggest("best")) == pytest.approx(0, abs=1e-9)
    assert env.action_value([KEEP] * len(mask)) == 0
    # What is sampled and then played at its best has the same mean.
    for action in (np.pad(it, (0, len(mask) - 2)) for it in ([1, 1], [DIP, 4], [SPLIT, BLESS])):
        returns = []
        for _ in range(1500):
            copy = env.clone()
            _, reward, terminated, *_ = copy.step(action)
            returns.append(reward + (0 if terminated else copy.value()))
        margin = 4 * np.std(returns) / np.sqrt(len(returns)) + 1e-9
        assert np.mean(returns) == pytest.approx(values[tuple(action)], abs=margin)


def test_regret_is_what_sampling_would_find():
    given = {"scenario": {"piles": [{"items": ["2 scrolls of light", "a ring of hunger"]}]}}
    starts = [{**given, "charges": 2, "stake": 100, "wants": {"scroll of identify": 50}}]
    options = {"tier": "tiny", "starts": starts}
    sampled = evaluate(STASH, "best", episodes=20_000, **options) - evaluate(
        STASH, "random", episodes=20_000, **options
    )
    exact = regret(STASH, "random", episodes=1000, **options)
    assert exact.mean == pytest.approx(sampled.mean, abs=1.5 * (exact.margin + sampled.margin))
    assert regret(STASH, "best", episodes=50, **options).mean == pytest.approx(0, abs=1e-9)


def test_a_clone_of_a_dealt_stash_is_worth_what_the_stash_is():
    envs = gymnasium.make_vec(STASH, 60_000)
    envs.reset(seed=0)
    stop = np.zeros((60_000, 12), int)
    difference = envs.clone().step(stop)[1] - envs.step(stop)[1]
    assert abs(difference.mean()) < 3.5 * difference.std() / np.sqrt(60_000) < 2.5


def test_what_is_not_exact_says_so():
    assert not stash(tier="tiny", ruleset="slashem").is_exact
    env = stash()
    env.reset(seed=0)
    with pytest.raises(polyrules.InvalidArgumentError, match="tiers tiny and small"):
        env.value()
    env = stash(tier="tiny")
    start(env, ["3 scrolls of light"], wants={"scroll of identify": 90})
    with pytest.raises(polyrules.FailedPreconditionError, match="up to 2 in a stack"):
        env.value()
    assert env.suggest("best").any()


def test_the_splits_are_held_out():
    def dealt(split):
        envs = gymnasium.make_vec(STASH, 3000, split=split, structured=True)
        observations = envs.reset(seed=0)[0]
        wants = observations["wants"][..., envs.fields["wants"].index("type")]
        names = envs.fields["stacks"]
        stacks = observations["stacks"].reshape(-1, len(names))
        rings = stacks[
            (stacks[:, names.index("class")] == 3) & (stacks[:, names.index("type")] == 0)
        ]
        starts = {it.tobytes() for it in observations["stacks"]}
        return starts, set(wants.ravel().tolist()), set(rings[:, names.index("danger")].tolist())

    starts, wants, heroes = dealt("train")
    for split in ("test", "test_wants", "test_heroes"):
        other_starts, other_wants, other_heroes = dealt(split)
        assert not starts & other_starts
        assert wants.isdisjoint(other_wants) == (split == "test_wants")
        assert (other_heroes == heroes) == (split != "test_heroes")


@pytest.mark.parametrize("game", GAMES)
def test_the_planner_gains_in_every_game(game):
    result = evaluate(STASH, "best", episodes=150, ruleset=game)
    assert result.mean > result.margin
    assert (
        len(evaluate(STASH, "random", episodes=9, ruleset=game, split="test_heroes").returns) == 9
    )
