"""Plays the same seeds in Stash's first tier and in its MiniHack twin, and compares the returns."""

import argparse
import contextlib
import importlib
import sys
from pathlib import Path
from typing import Any

import numpy as np

import polyrules
from polyrules.envs import Evaluation, Stash
from polyrules.nle.twin import StashTwin

BASELINES = ("best", "rule_of_thumb", "random")


def choose(env: Stash | StashTwin, policy: Any, observation: Any) -> Any:
    if isinstance(policy, str):
        return env.suggest(policy)  # type: ignore[arg-type]
    batch = {key: array[np.newaxis] for key, array in observation.items()}
    return np.asarray(policy(batch, env.action_masks()[np.newaxis]))[0]


def play(env: Stash | StashTwin, policy: Any, seeds: range) -> Evaluation:
    returns = np.zeros(len(seeds))
    for episode, seed in enumerate(seeds):
        observation, _ = env.reset(seed=seed)
        is_over = False
        while not is_over:
            observation, reward, is_over, _, _ = env.step(choose(env, policy, observation))
            returns[episode] += reward
    return Evaluation(returns)


def compare(policies: dict[str, Any], seeds: range) -> None:
    print(f"Mean returns over {len(seeds):,} episodes, with 95% intervals\n")
    print(f"{'':14}{'Stash':>18}{'MiniHack':>18}{'difference':>18}")
    with (
        contextlib.closing(Stash(tier="tiny", structured=True)) as stash,
        contextlib.closing(StashTwin(structured=True)) as twin,
    ):
        for name, policy in policies.items():
            modelled, real = play(stash, policy, seeds), play(twin, policy, seeds)
            cells = (f"{it.mean:.1f} ± {it.margin:.1f}" for it in (modelled, real, real - modelled))
            print(f"{name:14}" + "".join(f"{cell:>18}" for cell in cells), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=500, help="for each policy; default: 500")
    parser.add_argument("--seed", type=int, default=0, help="of the first episode; default: 0")
    parser.add_argument(
        "--baselines", nargs="*", choices=BASELINES, default=["best"], help="default: best"
    )
    parser.add_argument("--policy", type=Path, metavar="FILE", help="a trained policy to play too")
    options = parser.parse_args()
    if options.episodes < 2:
        parser.error("--episodes must be at least 2")
    if options.seed < 0:
        parser.error("--seed must be at least 0")
    policies: dict[str, Any] = {name: name for name in options.baselines}
    try:
        if options.policy:
            reference = importlib.import_module("polyrules.envs.reference")
            policies["trained"] = reference.Policy.load(options.policy)
        compare(policies, range(options.seed, options.seed + options.episodes))
    except (polyrules.Error, OSError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
