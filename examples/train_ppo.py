"""Trains MaskablePPO on two of the environments, and plots its curves beside the baselines."""

import argparse
import time
from pathlib import Path
from typing import Any

import torch
from matplotlib.figure import Figure
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecNormalize

from polyrules.envs import Evaluation, evaluate
from polyrules.envs.batch import Mask, Observation, Policy
from polyrules.envs.sb3 import VecEnv

STEPS = {"Polypile": 1_500_000, "PetPolymorph": 96_000}
BASELINES: tuple[Policy, ...] = ("random", "rule_of_thumb", "best")
POINTS = 12
# Far from the seeds that it trains on.
TEST_SEED = 10**9


def train(env_id: str, steps: int, episodes: int) -> dict[int, Evaluation]:
    envs = VecNormalize(VecEnv(env_id, 256), gamma=1)
    model = MaskablePPO(
        "MlpPolicy",
        envs,
        n_steps=16,
        batch_size=1024,
        n_epochs=4,
        gamma=1,
        learning_rate=2e-3,
        seed=0,
    )

    def learned(observations: Observation, masks: Mask) -> Any:
        seen = envs.normalize_obs(observations)
        return model.predict(seen, action_masks=masks, deterministic=True)[0]

    curve = {0: evaluate(env_id, learned, episodes=episodes, seed=TEST_SEED)}
    for _ in range(POINTS):
        model.learn(steps // POINTS, reset_num_timesteps=False)
        curve[model.num_timesteps] = evaluate(env_id, learned, episodes=episodes, seed=TEST_SEED)
    return curve


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plot", type=Path, default=Path("ppo.png"))
    parser.add_argument("--steps", type=int, help="for each task")
    parser.add_argument("--episodes", type=int, default=20_000, help="for each evaluation")
    arguments = parser.parse_args()
    torch.set_num_threads(1)

    figure = Figure(figsize=(9, 3.4), layout="constrained")
    for axes, (name, steps) in zip(figure.subplots(1, 2), STEPS.items(), strict=True):
        env_id = f"polyrules/{name}-v0"
        start = time.monotonic()
        curve = train(env_id, arguments.steps or steps, arguments.episodes)
        print(f"{name}: {max(curve):,} steps in {time.monotonic() - start:.0f} s")
        print(f"  {'MaskablePPO':14} {curve[max(curve)]}")
        axes.plot(list(curve), [it.mean for it in curve.values()], marker=".", label="MaskablePPO")
        for policy, style in zip(BASELINES, (":", "--", "-"), strict=True):
            baseline = evaluate(env_id, policy, episodes=arguments.episodes, seed=TEST_SEED)
            print(f"  {policy:14} {baseline}")
            axes.axhline(baseline.mean, color="gray", linestyle=style, label=policy)
        axes.set(title=name, xlabel="steps", ylabel="mean return", xlim=(0, None))
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right center")
    figure.savefig(arguments.plot, dpi=90)


if __name__ == "__main__":
    main()
