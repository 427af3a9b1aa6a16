"""Steps a second of NLE with AdapterWrapper over those without, in interleaved rounds."""

import argparse
import importlib
import random
import statistics
import time
from typing import Any

import gymnasium

from polyrules.nle import AdapterWrapper

WARM_UP_SEED = 2**31
TASKS: dict[str, dict[str, Any]] = {
    "NetHackScore-v0": {},
    "NetHack-v0": {},
    # The Challenge's settings. That task itself can't be seeded.
    "NetHack-v0, no prompt skipped": {"allow_all_modes": True, "allow_all_yn_questions": True},
}


def play(env: Any, seed: int, *, asks: bool = False) -> tuple[int, float]:
    """The steps and CPU seconds of one game of random actions, with its reset."""
    actions = random.Random(seed).choices(range(env.action_space.n), k=10_000)
    env.unwrapped.seed(seed, seed, False)
    steps, start = 0, time.process_time()
    env.reset()
    for action in actions:
        steps += 1
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            break
    if asks:
        env.adapter.scenario()
    return steps, time.process_time() - start


def compare(task: str, rounds: int, games: int, *, asks: bool) -> None:
    """Both play the same games, and take turns to go first."""
    name = task.partition(",")[0]
    bare = gymnasium.make(name, fix_moon_phase=True, **TASKS[task])
    wrapped = AdapterWrapper(gymnasium.make(name, fix_moon_phase=True, **TASKS[task]))
    play(bare, WARM_UP_SEED)
    play(wrapped, WARM_UP_SEED, asks=asks)
    speeds: dict[Any, list[float]] = {bare: [], wrapped: []}
    for number in range(rounds):
        played: dict[Any, list[tuple[int, float]]] = {bare: [], wrapped: []}
        for seed in range(number * games, (number + 1) * games):
            for env in (bare, wrapped) if seed % 2 else (wrapped, bare):
                played[env].append(play(env, seed, asks=asks and env is wrapped))
        for env, results in played.items():
            steps, seconds = map(sum, zip(*results, strict=True))
            speeds[env].append(steps / seconds)
    for env in speeds:
        env.close()
    ratios = [ours / theirs for ours, theirs in zip(speeds[wrapped], speeds[bare], strict=True)]
    medians = "".join(f"{statistics.median(speeds[env]):>10,.0f}" for env in (bare, wrapped))
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    print(f"{task:<32}{medians}{statistics.median(ratios):>8.2f}  {spread}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7, choices=range(1, 1000), metavar="N")
    parser.add_argument("--games", type=int, default=6, choices=range(1, 1000), metavar="N")
    parser.add_argument(
        "--ask", action="store_true", help="end each game with a scenario, which reads all of it"
    )
    options = parser.parse_args()
    importlib.import_module("nle")
    print(f"{'steps a second of CPU':<32}{'bare':>10}{'wrapped':>10}{'ratio':>8}  rounds")
    for task in TASKS:
        compare(task, options.rounds, options.games, asks=options.ask)


if __name__ == "__main__":
    main()
