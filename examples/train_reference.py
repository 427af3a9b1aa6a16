"""Trains the reference policy on Stash, and plots its curves beside the baselines."""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import torch
from matplotlib.figure import Figure

from polyrules.envs import Evaluation, evaluate
from polyrules.envs.batch import Policy as Baseline
from polyrules.envs.evaluation import Player
from polyrules.envs.reference import Policy, train

TASK = "polyrules/Stash-v0"
BASELINES: dict[Baseline, str] = {"rule_of_thumb": "--", "best": "-"}
SPLITS = ("test", "test_wants", "test_heroes")
POINTS = 10

# Minutes of training, and the mean return by then.
Curve = list[tuple[float, float]]


def score(arguments: argparse.Namespace, policy: Player, split: str = "test") -> Evaluation:
    options = {"tier": arguments.tier, "split": split, "structured": True}
    return evaluate(TASK, policy, episodes=arguments.episodes, **options)


def run(arguments: argparse.Namespace, seed: int) -> tuple[Curve, list[Evaluation]]:
    torch.set_num_threads(1)
    curve: Curve = []
    trained, since = 0.0, time.process_time()

    def watch(policy: Policy, steps: int) -> None:
        nonlocal trained, since
        if steps * POINTS >= (len(curve) + 1) * arguments.steps * 0.999:
            trained += time.process_time() - since
            curve.append((trained / 60, score(arguments, policy).mean))
            print(f"seed {seed}: {steps:,} steps, {trained:.0f} s: {curve[-1][1]:.1f}", flush=True)
            since = time.process_time()

    policy = train(TASK, steps=arguments.steps, seed=seed, watch=watch, tier=arguments.tier)
    if arguments.save and seed == 0:
        policy.save(arguments.save)
    return curve, [score(arguments, policy, split) for split in SPLITS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tier", default="medium")
    parser.add_argument("--steps", type=int, default=14_000_000, help="for each seed")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--episodes", type=int, default=20_000, help="for each evaluation")
    parser.add_argument("--jobs", type=int, default=2, help="seeds at once, each on one core")
    parser.add_argument("--plot", type=Path, default=Path("stash.png"))
    parser.add_argument("--save", type=Path, help="for the first seed's policy")
    arguments = parser.parse_args()

    with ProcessPoolExecutor(arguments.jobs, get_context("spawn")) as pool:
        runs = pool.map(partial(run, arguments), range(arguments.seeds))
        scored = {name: pool.map(partial(score, arguments, name), SPLITS) for name in BASELINES}
        curves, finals = zip(*runs, strict=True)
        rows: dict[str, list[Evaluation]] = {name: list(it) for name, it in scored.items()}

    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    for seed, curve in enumerate(curves):
        axes.plot(*zip(*curve, strict=True), marker=".", label=f"reference, seed {seed}")
    for name, style in BASELINES.items():
        axes.axhline(rows[name][0].mean, color="gray", linestyle=style, label=name)
    axes.set(xlabel="minutes of one core", ylabel="mean return, held out", xlim=(0, None))
    axes.legend(loc="lower right")
    figure.savefig(arguments.plot, dpi=100)

    rows |= {f"reference, seed {seed}": final for seed, final in enumerate(finals)}
    for row, results in rows.items():
        for split, result, rule in zip(SPLITS, results, rows["rule_of_thumb"], strict=True):
            gain = result - rule
            print(f"{row:18} {split:12} {result}, {gain.mean:+.1f} ± {gain.margin:.1f} on the rule")


if __name__ == "__main__":
    main()
