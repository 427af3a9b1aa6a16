"""The MiniHack twin, beside Stash."""

import contextlib
import re
import subprocess
import sys

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from nle_games import ROOT

import polyrules
from polyrules.envs import Evaluation, Stash
from polyrules.nle.twin import StashTwin


@pytest.fixture(scope="module")
def twin():
    with contextlib.closing(StashTwin()) as twin:
        yield twin


@pytest.fixture
def stash():
    with contextlib.closing(Stash(tier="tiny")) as stash:
        yield stash


def position(*lines, **numbers):
    piles = [{"items": [line]} for line in lines]
    return {"scenario": {"piles": piles}, "charges": 1, "stake": 500, **numbers}


def act(env, *choices):
    return env.step([env.choices.index(it) for it in (*choices, "keep", "keep")[:3]])


def play(env, seed, policy):
    steps = [(env.reset(seed=seed)[0].tolist(), 0.0, False)]
    while not steps[-1][2]:
        observation, reward, terminated, _, _ = env.step(env.suggest(policy))
        steps.append((observation.tolist(), reward, terminated))
    return steps


def test_gymnasium_accepts_it(twin):
    check_env(twin, skip_render_check=True)


@pytest.mark.parametrize("options", [{}, {"scaled": False}, {"structured": True, "split": "test"}])
def test_it_has_the_spaces_and_starts_of_stash(options):
    with contextlib.closing(StashTwin(**options)) as twin:
        stash = Stash(tier="tiny", **options)
        for name in ("observation_space", "action_space", "columns", "choices", "policies"):
            assert getattr(twin, name) == getattr(stash, name)
        for seed in (*range(10), None, None):
            (real, real_info), (modelled, info) = twin.reset(seed=seed), stash.reset(seed=seed)
            assert twin.decode(real) == stash.decode(modelled)
            assert np.array_equal(real_info["action_mask"], info["action_mask"])


def test_moves_without_chance_come_out_as_in_stash(twin, stash):
    start = position("2 cursed scrolls of light", "2 blessed potions of water", holy_water=1)
    for env in (twin, stash):
        env.reset(seed=1, options=start)
    for choices in (("keep", "split"), ("bless", "bless"), ("split", "fix", "dip")):
        real, modelled = act(twin, *choices), act(stash, *choices)
        assert real[1:4] == modelled[1:4]
        assert np.array_equal(real[4]["action_mask"], modelled[4]["action_mask"])
    assert real[2]


def test_a_seed_repeats_an_episode(twin):
    assert play(twin, 3, "random") == play(twin, 3, "random")


def test_death_costs_the_stash_and_the_stake(twin):
    start = position(*["15 cursed potions of healing"] * 3)
    for seed in range(30):
        value = twin.decode(twin.reset(seed=seed, options=start)[0])["value"]
        _, reward, terminated, _, info = act(twin, *["square 1"] * 3)
        if any("glass golem arises" in it for it in info["messages"]):
            break
    assert (reward, terminated) == (-value - 500, True)
    assert twin.reset(seed=0)


def test_an_episode_ends_when_the_last_stack_is_destroyed(twin):
    for seed in range(30):
        start = position("a cursed ring of warning", charges=3)
        value = twin.decode(twin.reset(seed=seed, options=start)[0])["value"]
        observation, reward, terminated, _, _ = act(twin, "square 1")
        if terminated:
            break
    assert (reward, twin.decode(observation)["stacks[0].quantity"]) == (-value, 0)


def test_the_planner_gets_what_stash_expects(twin):
    surprises = []
    for seed in range(60):
        twin.reset(seed=seed)
        expected = twin.value()
        surprises.append(sum(reward for _, reward, _ in play(twin, seed, "best")) - expected)
    surprise = Evaluation(np.array(surprises))
    assert abs(surprise.mean) < 1.5 * surprise.margin


def test_bad_input_is_named(twin):
    twin.reset(seed=0)
    for field, call in (
        ("tier", lambda: StashTwin(tier="medium")),
        ("ruleset", lambda: StashTwin(ruleset="slashem")),
        ("split", lambda: StashTwin(split="none")),
        ("render_mode", lambda: StashTwin(render_mode="pixel")),
        ("action", lambda: twin.step([0, 0])),
        ("action", lambda: twin.step([0, 0, 13])),
        ("action", lambda: twin.step([0.5, 0, 0])),
        ("charges", lambda: twin.reset(options=position("a bell", max_charges=3))),
    ):
        with pytest.raises(polyrules.InvalidArgumentError) as raised:
            call()
        assert raised.value.field == field
    with pytest.raises(polyrules.FailedPreconditionError, match="reset"):
        twin.step([0, 0, 0])


def test_the_example_prints_a_row_for_each_policy():
    command = [sys.executable, ROOT / "examples/stash_twin.py", "--episodes", "5"]
    done = subprocess.run(
        [*command, "--baselines", "best", "random"], capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert [line.count("±") for line in done.stdout.splitlines()[-2:]] == [3, 3]


def test_the_examples_of_the_docs_run(capsys):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/real-game.md").read_text(), re.S)
    exec("".join(examples), {})
    assert "Stripling" in capsys.readouterr().out
