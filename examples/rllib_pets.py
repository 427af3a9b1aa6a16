#!/usr/bin/env python3
"""Trains RLlib's PPO, with the action mask, to decide when to stop polymorphing a pet.

It starts a cluster of its own on this machine. For another, call `train` after `ray.init`.
"""

import argparse
import shutil
from typing import Any

import gymnasium
import numpy as np
import torch
from loopback_ray import loopback_cluster
from numpy.typing import NDArray
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.algorithms.ppo.torch.default_ppo_torch_rl_module import DefaultPPOTorchRLModule
from ray.rllib.core.columns import Columns
from ray.rllib.core.rl_module.default_model_config import DefaultModelConfig
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.tune.registry import register_env

from polyrules.envs import evaluate

Observation = NDArray[np.float32]
Batch = dict[str, Any]

_PETS = "polyrules/PetPolymorph-v0"
# Not minus infinity, which would make the entropy NaN.
_MASKED_LOGIT = -1e9


def with_mask(observation: Observation, mask: NDArray[np.int8]) -> Observation:
    return np.concatenate([mask, observation], axis=-1, dtype=np.float32)


class MaskInObservation(gymnasium.Wrapper[Observation, Any, Observation, Any]):
    """Puts the mask first in the observation, which is all that RLlib shows a policy."""

    def __init__(self, env: gymnasium.Env[Observation, Any]) -> None:
        super().__init__(env)
        size = sum(map(gymnasium.spaces.flatdim, (env.action_space, env.observation_space)))
        self.observation_space = gymnasium.spaces.Box(0, 1, (size,), np.float32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        observation, info = self.env.reset(seed=seed, options=options)
        return with_mask(observation, info["action_mask"]), info

    def step(self, action: Any) -> tuple[Observation, Any, bool, bool, dict[str, Any]]:
        observation, reward, terminated, truncated, info = self.env.step(action)
        return with_mask(observation, info["action_mask"]), reward, terminated, truncated, info


class MaskedPolicy(DefaultPPOTorchRLModule):
    """Gives a masked choice no chance. The mask has the logits' layout, for any action space."""

    def _forward(self, batch: Batch, **options: Any) -> Batch:
        return _masked(super()._forward(batch, **options), batch)

    def _forward_train(self, batch: Batch, **options: Any) -> Batch:
        return _masked(super()._forward_train(batch, **options), batch)


def _masked(output: Batch, batch: Batch) -> Batch:
    logits = output[Columns.ACTION_DIST_INPUTS]
    mask = batch[Columns.OBS][..., : logits.shape[-1]]
    return {**output, Columns.ACTION_DIST_INPUTS: logits.masked_fill(mask == 0, _MASKED_LOGIT)}


def train(env_id: str, iterations: int, runners: int, seed: int) -> MaskedPolicy:
    # The prefix makes each runner's process import polyrules, which registers the environments.
    register_env("masked", lambda _: MaskInObservation(gymnasium.make(f"polyrules:{env_id}")))
    network = DefaultModelConfig(fcnet_hiddens=[64, 64], vf_share_layers=False)
    config: Any = PPOConfig()  # type: ignore[no-untyped-call]
    config.environment("masked")
    config.env_runners(num_env_runners=runners, num_envs_per_env_runner=16)
    config.rl_module(rl_module_spec=RLModuleSpec(MaskedPolicy), model_config=network)
    config.training(
        gamma=1.0,
        lambda_=0.95,
        lr=1e-3,
        train_batch_size_per_learner=2048,
        minibatch_size=256,
        num_epochs=6,
        vf_clip_param=1e6,  # The default of 10 is for returns near 1.
    )
    config.debugging(seed=seed)
    algorithm = config.build_algo()
    try:
        for _ in range(iterations):
            sampled = algorithm.train()["env_runners"]
            steps, mean = sampled["num_env_steps_sampled_lifetime"], sampled["episode_return_mean"]
            print(f"{steps:9,.0f} steps, mean return {mean:.2f}", flush=True)
        policy = algorithm.get_module()
        assert isinstance(policy, MaskedPolicy)
        return policy
    finally:
        algorithm.stop()
        # RLlib makes one in ~/ray_results for each run, and has no setting against that.
        shutil.rmtree(algorithm.logdir, ignore_errors=True)


def act(policy: MaskedPolicy, observations: Observation, masks: NDArray[np.int8]) -> NDArray[Any]:
    """The likeliest action for each observation."""
    batch = {Columns.OBS: torch.from_numpy(with_mask(observations, masks))}
    logits = policy.forward_inference(batch)[Columns.ACTION_DIST_INPUTS]
    assert policy.action_space is not None
    parts = policy.action_space.shape or ()
    return np.asarray(logits.reshape(len(logits), *parts, -1).argmax(-1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--env", default=_PETS, help="default: %(default)s")
    parser.add_argument("--iterations", type=int, default=20, help="of 2,048 steps; default: 20")
    parser.add_argument("--runners", type=int, default=1, help="processes that play; default: 1")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    spec = gymnasium.registry.get(arguments.env)
    if not (spec and spec.namespace == "polyrules" and spec.vector_entry_point):
        parser.error(
            f"--env: {arguments.env!r} is not one of polyrules' environments with a vector"
        )
    if min(arguments.iterations, arguments.runners, arguments.seed) < 0:
        parser.error("--iterations, --runners and --seed can't be negative")

    torch.set_num_threads(1)
    with loopback_cluster(cpus=arguments.runners + 1):
        policy = train(arguments.env, arguments.iterations, arguments.runners, arguments.seed)
    print("trained:", evaluate(arguments.env, lambda *seen: act(policy, *seen), episodes=10_000))
    print("random:", evaluate(arguments.env, "random", episodes=10_000))
    print("rule of thumb:", evaluate(arguments.env, "rule_of_thumb", episodes=10_000))
    # In the other tasks the best policy takes a search for each step, or is unknown.
    if arguments.env == _PETS:
        print("best:", evaluate(_PETS, "best", episodes=10_000))


if __name__ == "__main__":
    main()
