"""Faults that users of other environments have reported."""

import copy
import pickle
import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import playing
import pytest
from gymnasium.vector import AutoresetMode
from playing import DOPPELGANGER, PET, POLYPILE, assert_same, digest, each_task, play

import polyrules

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture(params=["here", "remote"])
def where(request):
    return {"server": request.getfixturevalue("server")} if request.param == "remote" else {}


def test_fresh_processes_agree_on_a_seed(server):
    def in_fresh_process(seed, threads, address):
        command = [sys.executable, playing.__file__, str(seed), str(threads), address]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()

    expected = playing.digests(42)
    for threads, address in [(1, ""), (3, ""), (1, server), (2, server)]:
        assert in_fresh_process(42, threads, address) == expected
    assert not set(playing.digests(1042)) & set(expected)


@each_task
def test_a_used_environment_equals_a_fresh_one(env_id, options, where):
    used, fresh = (gymnasium.make(env_id, **options, **where) for _ in range(2))
    used.reset(seed=1)
    play(used, 51)
    assert_same([used.reset(seed=42), *play(used, 40)], [fresh.reset(seed=42), *play(fresh, 40)])


def test_without_a_seed_environments_differ():
    first, second = (gymnasium.make_vec(POLYPILE, 2).reset()[0] for _ in range(2))
    assert len({row.tobytes() for row in [*first, *second]}) == 4


@each_task
@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("time_limit", [1, 3, 50])
def test_autoreset_matches_sync_vector_env(env_id, options, mode, time_limit, where):
    options = {**options, "max_episode_steps": time_limit}
    native = gymnasium.make_vec(env_id, 5, autoreset_mode=mode, **options, **where)
    sync = gymnasium.make_vec(env_id, 5, "sync", {"autoreset_mode": mode}, **options)
    assert native.metadata["autoreset_mode"] == mode
    assert (native.action_space, native.observation_space) == (
        sync.action_space,
        sync.observation_space,
    )
    assert_same(native.reset(seed=3), sync.reset(seed=3))
    native.action_space.seed(0)
    episodes = 0
    while episodes < 20:
        # Now and then the first choice, which ends an episode of two of the tasks at once.
        actions = native.action_space.sample() * (episodes % 4 != 1 or time_limit == 50)
        told = native.step(actions)
        assert_same(told, sync.step(actions))
        ended = told[2] | told[3]
        episodes += ended.sum()
        if mode == AutoresetMode.DISABLED and ended.any():
            (ours, info), (theirs, expected) = (
                envs.reset(options={"reset_mask": ended}) for envs in (native, sync)
            )
            assert_same(ours, theirs)
            assert_same(info["action_mask"][ended], expected["action_mask"][ended])


def test_time_limits_truncate_and_death_terminates():
    rest, fight = 1, 0
    envs = gymnasium.make_vec(DOPPELGANGER, 8, max_episode_steps=3)
    envs.reset(seed=0)
    assert [envs.step([rest] * 8)[3].all() for _ in range(3)] == [False, False, True]

    env = gymnasium.make(DOPPELGANGER, nutrition=60, render_mode="ansi")
    env.reset(seed=0)
    while not any(ends := env.step(rest)[2:4]):
        pass
    assert ends == (True, False)
    assert "dead" in env.render()
    with pytest.raises(polyrules.FailedPreconditionError, match="reset it"):
        env.step(fight)


@each_task
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_a_copy_goes_on_alike_until_it_is_reseeded(env_id, options, clone, make, where):
    env = make(env_id, **options, **where, render_mode="ansi")
    env.reset(seed=5)
    play(env, 3)
    twin, reseeded = clone(env), clone(env)
    reseeded.unwrapped.reseed(99)
    assert reseeded.render() == env.render()
    expected = play(env, 30)
    assert_same(play(twin, 30), expected)
    assert digest(play(reseeded, 30)) != digest(expected)


@pytest.mark.parametrize(
    "game", [game.name for game in polyrules.Engine().list_rulesets().rulesets]
)
def test_every_state_of_every_game_can_be_copied(game):
    for env_id, options in playing.TASKS.values():
        if env_id != DOPPELGANGER or game.startswith("slash"):
            envs = gymnasium.make_vec(env_id, 64, ruleset=game, **options)
            envs.reset(seed=0)
            for _ in range(6):
                twin = copy.deepcopy(envs)
                assert_same(play(twin, 3), play(envs, 3))


@pytest.mark.parametrize("version", [1, 2])
def test_stored_pickles_still_open(version):
    # The Doppelganger's ratings are worked out by today's rules.
    ratings = re.compile(r"damage \d+, AC -?\d+")
    stored = (FIXTURES / f"environments-v{version}.pickle").read_bytes()
    for env, texts, observation in pickle.loads(stored):
        assert [ratings.sub("", it) for it in env.render()] == [ratings.sub("", it) for it in texts]
        stays = [not name.endswith((".damage", ".armor_class")) for name in env.columns]
        now = env.reset(options={"reset_mask": np.zeros(2, bool)})[0]
        assert now[:, stays].tolist() == np.array(observation)[:, stays].tolist()
        assert len(play(env.clone(), 20)) == len(play(env, 20)) == 20


def test_states_that_differ_in_what_is_hidden_look_alike():
    """The looks are shuffled, so two seeds may show one item alike although its type differs."""
    envs = gymnasium.make_vec(POLYPILE, 3000, hidden=True, stacks=1, render_mode="ansi")
    observations, info = envs.reset(seed=0)
    texts, advice = envs.render(), envs.suggest("rule_of_thumb")
    assert info.keys() == {"action_mask", "_action_mask"}
    identified, rewards, terminated, *_ = envs.step(np.full((3000, 1), 8))
    assert not rewards.any()
    types = envs.decode(identified)["stacks[0].type"]
    alike = {}
    for index in np.flatnonzero(~terminated):
        alike.setdefault(observations[index].tobytes(), []).append(index)
    groups = [group for group in alike.values() if len(set(types[group])) > 1]
    assert len(groups) > 200
    for group in groups:
        assert len({(texts[i], info["action_mask"][i].tobytes(), advice[i, 0]) for i in group}) == 1


@each_task
@pytest.mark.parametrize("mode", ["next_step", "same_step"])
def test_arrays_last_and_masks_allow_something(env_id, options, mode, where):
    envs = gymnasium.make_vec(env_id, 16, autoreset_mode=mode, **options, **where)
    envs.reset(seed=0)
    kept, copies = [], []
    for _ in range(40):
        kept += play(envs, 1)
        copies.append(copy.deepcopy(kept[-1]))
        observations, *_, info = kept[-1]
        assert observations in envs.observation_space
        assert info["action_mask"].reshape(16, -1, len(envs.choices)).any(axis=2).all()
    assert_same(kept, copies)
    envs.close()
    assert envs.action_masks() is info["action_mask"]


@pytest.mark.parametrize(
    ("env_id", "count", "action", "message"),
    [
        (PET, None, 2, "action: 2 is not within 0 to 1"),
        (PET, None, 257, "action: 257 is not within"),
        (PET, None, 0.5, "action: must hold integers, not float64"),
        (PET, None, None, "action: must hold integers"),
        (PET, 3, [1, 1, -1], r"action\[2\]: -1 is not within"),
        (PET, 3, [1, 1], r"action: has shape \(2,\), and must have \(3,\)"),
        (POLYPILE, None, [1] * 15 + [8], r"action\[15\]: 8 is not within 0 to 7"),
        (POLYPILE, 2, [[1] * 16, [1, 1, 1, 9] + [1] * 12], r"action\[1, 3\]: 9 is not within"),
        (POLYPILE, 2, [[1] * 16, [1]], "action: is ragged"),
    ],
)
def test_a_bad_action_is_named_and_changes_nothing(env_id, count, action, message, where):
    env = gymnasium.make_vec(env_id, count, **where) if count else gymnasium.make(env_id, **where)
    env.reset(seed=0)
    twin = copy.deepcopy(env)
    with pytest.raises(polyrules.InvalidArgumentError, match=message):
        env.step(action)
    assert_same(play(env, 10), play(twin, 10))
