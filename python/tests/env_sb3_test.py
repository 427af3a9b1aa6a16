import gymnasium
import numpy as np
import pytest
import torch
from manual_test import run_examples
from playing import PET, assert_same, each_task
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor

from polyrules.envs import evaluate
from polyrules.envs.sb3 import VecEnv


@each_task
@pytest.mark.filterwarnings("error")
def test_stable_baselines_checker(env_id, options):
    check_env(gymnasium.make(env_id, **options))


@each_task
def test_it_matches_dummy_vec_env(env_id, options):
    options = {**options, "max_episode_steps": 3}
    native = VecEnv(env_id, 4, **options)
    dummy = DummyVecEnv([lambda: gymnasium.make(env_id, **options)] * 4)
    native.seed(7)
    dummy.seed(7)
    assert_same(native.reset(), dummy.reset())
    for _ in range(20):
        actions = np.stack(native.env_method("suggest", "random"))
        assert_same(native.step(actions), dummy.step(actions))
        assert_same(native.reset_infos, dummy.reset_infos)
        assert_same(native.env_method("action_masks"), dummy.env_method("action_masks"))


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
    run_examples("docs/environments.md", server, tmp_path, monkeypatch)
