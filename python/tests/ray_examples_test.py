"""The examples that use Ray. Each starts a cluster of its own, on loopback."""

import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
import torch

EXAMPLES = Path(__file__).parents[2] / "examples"
sys.path.append(str(EXAMPLES))

import rllib_pets  # noqa: E402


def run(name, *arguments):
    command = [sys.executable, EXAMPLES / name, *arguments]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert ended.returncode == 0, ended.stderr
    return ended.stdout


def test_the_sweep(tmp_path):
    printed = run("ray_sweep.py", "--trials", "1000", "--plot", tmp_path / "sweep.png")
    assert len(re.findall(r"(?:blessed|cursed) +[\d.]+%", printed)) == 12
    assert (tmp_path / "sweep.png").read_bytes().startswith(b"\x89PNG")


def test_one_iteration_of_rllib(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    printed = run("rllib_pets.py", "--iterations", "1")
    assert not [*tmp_path.glob("ray_results/*"), *tmp_path.glob(".ray/*")]
    (steps,) = re.findall(r"([\d,]+) steps, mean return \d", printed)
    assert int(steps.replace(",", "")) >= 2048
    assert re.search(r"trained: [\d.]+ ± [\d.]+ over 10,000 episodes", printed)


@pytest.mark.parametrize("task", ["Polypile", "Doppelganger"])
def test_the_policy_never_makes_a_masked_choice(task):
    torch.manual_seed(1)
    env = rllib_pets.MaskInObservation(gymnasium.make(f"polyrules/{task}-v0"))
    policy = rllib_pets.MaskedPolicy(
        observation_space=env.observation_space, action_space=env.action_space, model_config={}
    )
    views = [env.reset(seed=1)]
    for _ in range(100):
        observation, _, terminated, truncated, info = env.step(env.unwrapped.suggest("random"))
        views.append(env.reset() if terminated or truncated else (observation, info))
    assert all(observation in env.observation_space for observation, _ in views)
    observations = np.stack([observation for observation, _ in views])
    masks = np.stack([info["action_mask"] for _, info in views])
    assert not masks.all()

    by_part = masks.reshape(len(masks), *env.action_space.shape, -1)
    for forward in (policy.forward_exploration, policy.forward_train):
        logits = forward({"obs": torch.from_numpy(observations)})["action_dist_inputs"]
        chances = logits.reshape(by_part.shape).softmax(-1).detach().numpy()
        assert np.array_equal(chances > 0, by_part == 1)
    actions = rllib_pets.act(policy, observations[:, masks.shape[1] :], masks)
    assert np.take_along_axis(by_part, actions[..., None], -1).all()
