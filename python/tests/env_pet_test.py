"""PetPolymorph's rule of thumb, starts, exact values and outcomes."""

import copy

import gymnasium
import numpy as np
import pytest
from playing import PET, assert_same, play

import polyrules
from polyrules.envs import evaluate, regret

KEEP, CHANGE = 0, 1
LIFE_SAVING = {"name": "amulet of life saving"}
GEARED = {
    "monster": {
        "species": "soldier",
        "tame": True,
        "worn": [LIFE_SAVING, {"name": "plate mail"}],
        "wielded": {"name": "long sword"},
    }
}
# It is a cloak of magic resistance, which stops every try, in about one game of four.
CLOAKED = {"monster": {"species": "soldier", "tame": True, "worn": [{"text": "an opera cloak"}]}}


def pet(species, **more):
    return {"monster": {"species": species, "tame": True, **more}}


def started(scenario, tries=None, **options):
    env = gymnasium.make(PET, **options).unwrapped
    start = {"scenario": scenario} if tries is None else {"scenario": scenario, "tries": tries}
    return env, env.decode(env.reset(seed=0, options=start)[0])


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"tries": 30},
        {"source": "trap"},
        {"ruleset": "xnethack"},
        {"values": {"kitten": 5, "purple worm": 300, "mastodon": 200, "balrog": 700}},
    ],
)
def test_the_rule_of_thumb_is_nearly_the_best(options):
    env = gymnasium.make(PET, **options).unwrapped
    env.reset(seed=0)
    assert 0 <= regret(PET, "rule_of_thumb", episodes=2000, **options).mean < 0.015 * env.value()


def test_the_rule_of_thumb_beats_every_fixed_threshold():
    own = regret(PET, "rule_of_thumb", episodes=2000).mean
    for bound in range(9, 16):

        def below(observations, masks, bound=bound):
            return masks[:, CHANGE] & (observations[:, 0] < bound)

        assert regret(PET, below, episodes=2000, scaled=False).mean > 3 * own


@pytest.mark.parametrize("scenario", [pet("kitten"), pet("large dog", level=14), GEARED])
def test_values_are_the_advisers(engine, scenario):
    env, seen = started(scenario, tries=4)
    advice = engine.pet(scenario, tries=4, other_gear_value=0)
    assert advice.exact
    assert seen["tries"] == 4
    assert env.value() == pytest.approx(advice.expected_value.value - seen["value"])
    assert env.action_value(KEEP) == 0
    assert env.suggest("best") == advice.change


def test_a_pet_that_should_be_kept_loses_by_a_change():
    env, _ = started(pet("purple worm"))
    assert env.value() == 0
    assert env.regret(CHANGE) == -env.action_value(CHANGE) > 1


def test_best_gets_its_value_from_a_start():
    env, _ = started(GEARED)
    played = evaluate(PET, "best", episodes=20_000, starts=[GEARED])
    assert played.mean == pytest.approx(env.value(), abs=2 * played.margin)


def test_outcomes_add_up_and_match_sampling():
    trials = 40_000
    env, _ = started(pet("kitten"), tries=1)
    outcomes = env.outcomes(CHANGE)
    assert outcomes.chances.sum() == pytest.approx(1)
    assert outcomes.chances @ outcomes.rewards == pytest.approx(env.action_value(CHANGE))
    assert outcomes.terminated.all()
    listed = env.decode(outcomes.observations)
    assert outcomes.chances[listed["hp"] == 0].sum() == pytest.approx(1 / 25)

    envs = gymnasium.make_vec(PET, trials // 8, pets=["kitten"])
    steps = []
    for seed in range(0, trials, envs.num_envs):
        envs.reset(seed=seed)
        steps.append(envs.step(np.full(envs.num_envs, CHANGE))[0])
    sampled = envs.decode(np.concatenate(steps))
    for column in ("species", "level", "hp", "max_hp"):
        expected = trials * np.bincount(listed[column], outcomes.chances, 500)
        counts = np.bincount(sampled[column], minlength=500)
        assert (abs(counts - expected) < 4.5 * np.sqrt(expected) + 2).all(), column


def test_keeping_has_one_outcome():
    outcomes = started(pet("kitten"))[0].outcomes(KEEP)
    assert [it.tolist() for it in (outcomes.chances, outcomes.rewards, outcomes.terminated)] == [
        [1],
        [0],
        [True],
    ]


def test_what_is_not_exact_says_so():
    assert not gymnasium.make(PET, ruleset="slashem").unwrapped.is_exact
    env, _ = started(CLOAKED)
    for ask in (env.value, lambda: env.outcomes(CHANGE)):
        with pytest.raises(polyrules.FailedPreconditionError, match="something unknown"):
            ask()
    assert env.suggest("best") in (KEEP, CHANGE)


@pytest.mark.parametrize("restore", [lambda env: env, copy.deepcopy])
def test_a_clone_does_not_know_the_cloak(restore):
    def is_stuck(envs):
        before = envs.decode(envs.step([CHANGE] * 2000)[0])["species"]
        return before == soldier

    envs = gymnasium.make_vec(PET, 2000, starts=[CLOAKED])
    soldier = envs.decode(envs.reset(seed=0)[0])["species"][0]
    assert len(set(envs.suggest("best"))) == 1
    envs = restore(envs)
    cloned, same = is_stuck(envs.clone(1)), is_stuck(envs.clone(same_future=True))
    real = is_stuck(envs)
    assert (same == real).all()
    assert 0.1 < real.mean() < 0.5
    assert cloned[real].mean() == pytest.approx(real.mean(), abs=0.07)


@pytest.mark.parametrize("game", ["nethack-3.6", "slashem"])
def test_an_episode_from_a_start_is_restored(game):
    steed = pet("warhorse", ridden=True)
    envs = gymnasium.make_vec(PET, 32, ruleset=game, starts=[GEARED, CLOAKED, steed])
    envs.reset(seed=0)
    for _ in range(3):
        envs.step(np.ones(32, int))
        twin = copy.deepcopy(envs)
        assert_same(twin.suggest("best"), envs.suggest("best"))
        assert_same(play(twin, 2), play(envs, 2))


@pytest.mark.parametrize(
    ("start", "message"),
    [
        ({"scenario": {}}, "^scenario.monster: there must be one"),
        ({"scenario": {"monster": {"species": "kitten"}}}, "^scenario.monster: .* alive and tame"),
        ({"scenario": pet("kitten"), "tries": 9}, "^tries: 9 is not within 1 to the task's 8"),
    ],
)
def test_a_bad_start_is_refused(start, message):
    with pytest.raises(polyrules.InvalidArgumentError, match=message):
        gymnasium.make(PET).reset(options=start)
