import copy

import gymnasium
import numpy as np
import pytest
import torch
from manual_test import run_examples
from playing import PET, POLYPILE, assert_same, each_task
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor, VecNormalize

from polyrules.envs import evaluate
from polyrules.envs.sb3 import VecEnv


@each_task
@pytest.mark.filterwarnings("error", "ignore:Your observation .* has an unconventional shape")
def test_stable_baselines_checker(env_id, options):
    check_env(gymnasium.make(env_id, **options))


def pair(env_id, options, wrap=lambda envs: envs):
    """The native vector and SB3's own, at the same start."""
    options = {**options, "max_episode_steps": 3}
    native = wrap(VecEnv(env_id, 4, **options))
    dummy = wrap(DummyVecEnv([lambda: gymnasium.make(env_id, **options)] * 4))
    native.seed(7)
    dummy.seed(7)
    assert_same(plain(native.reset()), plain(dummy.reset()))
    return native, dummy


def plain(told):
    """Without SB3's OrderedDicts, the first mask's class and an episode's time."""
    if isinstance(told, dict):
        return {key: plain(value) for key, value in told.items() if key != "t"}
    if isinstance(told, list | tuple):
        return type(told)(map(plain, told))
    return np.asarray(told) if isinstance(told, np.ndarray) else told


@each_task
@pytest.mark.parametrize("read_every", [1, 7])
def test_it_matches_dummy_vec_env(env_id, options, read_every):
    native, dummy = pair(env_id, options)
    told, expected = [], []
    for step in range(20):
        if step % read_every == 0:
            assert_same(native.reset_infos, dummy.reset_infos)
        actions = np.stack(native.env_method("suggest", "random"))
        for envs, record in ((native, told), (dummy, expected)):
            record.append(envs.step(actions))
            record.append(envs.env_method("action_masks"))
            record.append(envs.env_method("action_masks", indices=[2, 0]))
            record.append(get_action_masks(envs))
    # Only now, so that it shows if a later step wrote over anything.
    assert_same(plain(told), plain(expected))


@each_task
def test_it_matches_under_the_usual_wrappers(env_id, options):
    native, dummy = pair(env_id, options, lambda envs: VecNormalize(VecMonitor(envs)))
    for _ in range(20):
        assert_same(get_action_masks(native), get_action_masks(dummy))
        actions = np.stack(native.env_method("suggest", "random"))
        assert_same(plain(native.step(actions)), plain(dummy.step(actions)))


@pytest.fixture
def started():
    envs = VecEnv(POLYPILE, 5)
    envs.seed(1)
    envs.reset()
    envs.step(envs.envs.suggest("random"))
    assert len(np.unique(envs.envs.action_masks(), axis=0)) > 1
    return envs


def test_the_masks_are_stacked_in_one_piece(started):
    rows = started.env_method("action_masks")
    stacked = np.stack(rows)
    assert_same(stacked, started.envs.action_masks())
    assert not np.shares_memory(stacked, started.envs.action_masks())
    rows[0].whole = np.full_like(stacked, 7)  # NumPy's own stack wouldn't look there.
    assert (np.stack(rows) == 7).all()


@pytest.mark.parametrize(
    "use",
    [
        lambda rows: np.stack(rows, 1),
        lambda rows: np.stack(rows, axis=1),
        lambda rows: np.stack(rows, dtype=np.float32),
        lambda rows: np.stack(rows[:2]),
        lambda rows: np.stack(rows[::-1]),
        lambda rows: np.stack(rows + rows),
        lambda rows: np.stack([*rows[:-1], 1 - rows[-1]]),
        lambda rows: np.stack([row[:3] for row in rows]),
        lambda rows: np.stack(copy.deepcopy(rows)),
        lambda rows: rows[0].sum(),
        lambda rows: rows[0] == 1,
        np.concatenate,
        np.array,
    ],
)
def test_the_masks_are_an_ordinary_list_otherwise(started, use):
    expected = use(list(started.envs.action_masks()))
    assert_same(plain(use(started.env_method("action_masks"))), expected)


def test_the_masks_follow_a_call_of_the_native_vector(started):
    before = get_action_masks(started)
    _, info = started.envs.reset(seed=99)
    assert not np.array_equal(before, info["action_mask"])
    assert_same(plain(started.env_method("action_masks")), list(info["action_mask"]))


@each_task
def test_maskable_ppo_runs(env_id, options):
    torch.set_num_threads(1)
    envs = VecNormalize(VecMonitor(VecEnv(env_id, 4, **{**options, "max_episode_steps": 2})))
    is_dict = isinstance(envs.observation_space, gymnasium.spaces.Dict)
    network = "MultiInputPolicy" if is_dict else "MlpPolicy"
    model = MaskablePPO(network, envs, n_steps=4, batch_size=16, n_epochs=1, seed=0).learn(16)
    assert len(model.ep_info_buffer) >= 8


def test_maskable_ppo_learns_when_to_keep_a_pet():
    torch.set_num_threads(1)
    model = MaskablePPO(
        "MlpPolicy",
        VecMonitor(VecEnv(PET, 64)),
        n_steps=32,
        batch_size=512,
        learning_rate=3e-3,
        seed=0,
    ).learn(40_000)

    def learned(observations, masks):
        return model.predict(observations, action_masks=masks, deterministic=True)[0]

    assert evaluate(PET, learned).mean > 1.5 * evaluate(PET, "random").mean


def test_the_examples_of_the_manual(server, tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    run_examples("docs/environments.md", server, tmp_path, monkeypatch)
