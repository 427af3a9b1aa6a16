"""The tasks play by the rules, and their baselines are what they claim."""

from itertools import pairwise

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from playing import DOPPELGANGER, PET, POLYPILE, STASH, each_task

import polyrules
from polyrules.envs import evaluate, regret


@each_task
@pytest.mark.parametrize("scaled", [True, False])
@pytest.mark.filterwarnings("error")
def test_gymnasium_checker(env_id, options, scaled):
    check_env(gymnasium.make(env_id, scaled=scaled, **options).unwrapped)


@each_task
def test_decoding_undoes_scaling(env_id, options):
    options = {**options, "structured": False}
    scaled, whole = (gymnasium.make_vec(env_id, 50, scaled=it, **options) for it in (True, False))
    numbers = whole.reset(seed=0)[0]
    decoded = scaled.decode(scaled.reset(seed=0)[0])
    assert np.array_equal(np.stack([decoded[name] for name in scaled.columns], axis=1), numbers)


@each_task
def test_baselines_are_in_order(env_id, options):
    policies = gymnasium.make(env_id, **options).unwrapped.policies
    assert ("best" in policies) == (env_id != DOPPELGANGER and "hidden" not in options)
    if gymnasium.make(env_id, **options).unwrapped.is_exact:
        results = [-regret(env_id, it, episodes=150, **options).mean for it in policies]
        assert results[0] < results[1] < results[2] == pytest.approx(0, abs=1e-6)
        return
    episodes = 1500 if env_id == STASH else 20_000
    results = [evaluate(env_id, policy, episodes=episodes, **options) for policy in policies]
    for worse, better in pairwise(results):
        gain = better - worse
        assert gain.mean > gain.margin


@each_task
def test_baselines_keep_to_the_mask(env_id, options):
    envs = gymnasium.make_vec(env_id, 64, **options)
    for policy in envs.policies:
        _, info = envs.reset(seed=0)
        for _ in range(15):
            actions = envs.suggest(policy)
            masks = info["action_mask"].reshape(64, -1, len(envs.choices))
            assert np.take_along_axis(masks, actions.reshape(64, -1, 1), axis=2).all()
            *_, info = envs.step(actions)


def test_the_best_pet_policy_gets_what_the_adviser_expects(engine):
    advice = engine.pet({"monster": {"species": "kitten", "tame": True}}, tries=6)
    played = evaluate(PET, "best", episodes=40_000, pets=["kitten"], tries=6)
    gain = advice.expected_value.value - advice.forms[0].value
    assert played.mean == pytest.approx(gain, abs=2 * played.margin)


@pytest.mark.parametrize("game", ["nethack-3.4", "nethack-3.6", "slashem", "xnethack"])
def test_a_polypile_zap_has_the_exact_odds(engine, game):
    names = ["", *(it.name for it in engine.list_objects(ruleset=game).objects)]
    envs = gymnasium.make_vec(POLYPILE, 60_000, stacks=1, ruleset=game)
    before = envs.decode(envs.reset(seed=0)[0])
    after = envs.decode(envs.step(np.ones((60_000, 1), int))[0])
    chosen = (
        (before["stacks[0].type"] == names.index("scroll of identify"))
        & (before["stacks[0].quantity"] == 1)
        & (before["stacks[0].blessing"] == 0)
    )
    outcomes = [names[it] for it in after["stacks[0].type"][chosen]]
    assert len(outcomes) > 300
    scenario = {
        "ruleset": game,
        "piles": [{"items": [{"name": "scroll of identify"}]}],
        "actions": [{"zap_piles": {}}],
    }
    odds = engine.odds(scenario, tallies=["items.name"])["items.name"]
    for name, chance in {**odds, "": 1 - sum(odds.values())}.items():
        expected = chance * len(outcomes)
        assert abs(outcomes.count(name) - expected) < 4 * np.sqrt(expected) + 2, name


def test_a_doppelganger_pays_for_its_form():
    env = gymnasium.make(DOPPELGANGER, energy=200).unwrapped
    changed = 0
    for seed in range(30):
        before = env.decode(env.reset(seed=seed)[0])
        observation, *_, info = env.step(env.choices.index("become forms[0]"))
        after = env.decode(observation)
        if after["body.species"] == before["forms[0].species"]:
            changed += 1
            assert 0 <= after["energy"] - (200 - 20 - 5 * after["body.level"]) <= 3
            assert info["action_mask"][env.choices.index("change back")]
            assert env.decode(env.step(env.choices.index("change back"))[0])["body.species"] == 0
    assert changed > 20


@pytest.mark.parametrize(
    ("env_id", "options", "message"),
    [
        (POLYPILE, {"stacks": 0}, "^stacks: 0 is not within 1 to 64"),
        (POLYPILE, {"stack": 3}, 'did you mean "stacks"'),
        (POLYPILE, {"values": {"magic markr": 1}}, r"^values\[0\].name: .*magic marker"),
        (POLYPILE, {"ruleset": "rogue"}, "^ruleset: "),
        (POLYPILE, {"num_envs": 0}, "^num_envs: 0 is not within"),
        (STASH, {"tier": "huge"}, '^tier: "huge" is none of these: tiny, small, medium, large'),
        (STASH, {"split": "dev"}, "^split: .* train, test, test_wants, test_heroes"),
        (STASH, {"starts": [{"hero": {"role": "Pirate"}}]}, r"^starts\[0\].scenario.hero.role"),
        (PET, {"autoreset_mode": "never"}, "^autoreset_mode: "),
        (PET, {"render_mode": "rgb_array"}, "^render_mode: "),
        (DOPPELGANGER, {"ruleset": "xnethack"}, "^ruleset: .* slashem, slashthem"),
    ],
)
def test_a_bad_option_is_named(env_id, options, message):
    with pytest.raises(polyrules.InvalidArgumentError, match=message):
        gymnasium.make_vec(env_id, **options)
