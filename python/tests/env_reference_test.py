"""The reference policy learns, and plays whatever tier it is given."""

import subprocess
import sys

import gymnasium
import numpy as np
import pytest
import torch
from harness import ROOT
from manual_test import run_examples
from playing import PET, POLYPILE, STASH

import polyrules
from polyrules.envs import evaluate
from polyrules.envs.reference import Policy, train

torch.set_num_threads(1)


@pytest.mark.parametrize("env_id", [STASH, POLYPILE])
def test_it_learns(env_id):
    def score(policy):
        return evaluate(env_id, policy, episodes=4000, structured=True)

    learnt, random = score(train(env_id, steps=300_000)), score("random")
    assert learnt.mean - learnt.margin > max(0, random.mean + random.margin)


def test_a_saved_policy_keeps_to_the_mask_of_any_tier(tmp_path):
    trained = train(STASH, steps=20_000, tier="tiny")
    trained.save(tmp_path / "policy.pt")
    loaded = Policy.load(tmp_path / "policy.pt")
    envs = gymnasium.make_vec(STASH, 64, tier="large", ruleset="slashem", structured=True)
    observations, info = envs.reset(seed=0)
    for _ in range(10):
        masks = info["action_mask"]
        actions = loaded(observations, masks)
        assert np.array_equal(actions, trained(observations, masks))
        assert np.array_equal(
            actions[5], loaded({k: v[5] for k, v in observations.items()}, masks[5])
        )
        assert np.take_along_axis(masks.reshape(64, 16, -1), actions[..., None], 2).all()
        observations, *_, info = envs.step(actions)


def test_what_it_cannot_play_is_refused():
    with pytest.raises(polyrules.InvalidArgumentError, match="has no stacks"):
        train(PET, steps=1)
    with pytest.raises(polyrules.InvalidArgumentError, match="structured=True"):
        evaluate(STASH, train(STASH, steps=1))


def test_the_example_draws_its_curves(tmp_path):
    command = [sys.executable, ROOT / "examples/train_reference.py", "--steps=40960", "--seeds=1"]
    command += ["--jobs=1", "--episodes=20", f"--plot={tmp_path / 'curves.png'}"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "reference, seed 0  test_heroes" in printed
    assert (tmp_path / "curves.png").stat().st_size > 0


def test_the_examples_of_the_manual(server, tmp_path, monkeypatch):
    run_examples("docs/stash.md", server, tmp_path, monkeypatch)
