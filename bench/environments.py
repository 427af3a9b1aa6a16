"""Steps a second of the environments beside their peers. scripts/bench-envs runs it."""

import argparse
import importlib
import importlib.util
import itertools
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import gymnasium
import numpy as np

COUNT = 256
MANY = 4096
ROUNDS = 9
SECONDS = 0.5

# Steps every environment once, and says how many of those steps were no mere reset.
Stepper = Callable[[], int]
# Runs for a round, and gives the steps a second.
Rate = Callable[[], float]


def rate_of(step: Stepper) -> Rate:
    def rate() -> float:
        steps, start = 0, time.perf_counter()
        while (elapsed := time.perf_counter() - start) < SECONDS:
            steps += step()
        return steps / elapsed

    return rate


def random_actions(space: gymnasium.Space[Any], count: int) -> Iterator[Any]:
    many = gymnasium.vector.utils.batch_space(space, count)
    many.seed(0)
    return itertools.cycle([many.sample() for _ in range(31)])


def vector_rate(envs: Any, space: gymnasium.Space[Any], count: int = COUNT) -> Rate:
    actions = random_actions(space, count)
    envs.reset()

    def step() -> int:
        _, _, terminated, truncated, _ = envs.step(next(actions))
        # Each episode that ends costs the next step.
        return count - int(np.count_nonzero(terminated | truncated))

    return rate_of(step)


def ours(name: str, count: int = COUNT, **options: Any) -> Rate:
    envs = gymnasium.make_vec(f"polyrules:polyrules/{name}-v0", count, **options)
    return vector_rate(envs, envs.single_action_space, count)


def cartpole() -> Rate:
    envpool = importlib.import_module("envpool")
    envs = envpool.make_gymnasium("CartPole-v1", num_envs=COUNT, num_threads=1)
    return vector_rate(envs, gymnasium.spaces.Discrete(2))


def breakout() -> Rate:
    """It steps into its own arrays, and resets within the step."""
    envs = importlib.import_module("pufferlib.ocean.breakout.breakout").Breakout(num_envs=COUNT)
    actions = random_actions(envs.single_action_space, COUNT)
    envs.reset()

    def step() -> int:
        envs.step(next(actions))
        return COUNT

    return rate_of(step)


def nethack() -> Rate:
    env = gymnasium.make("nle:NetHackScore-v0")
    actions = itertools.cycle([env.action_space.sample() for _ in range(10_007)])
    env.reset()

    def step() -> int:
        if any(env.step(next(actions))[2:4]):
            env.reset()
        return 1

    return rate_of(step)


@contextmanager
def serving(binary: str) -> Iterator[str]:
    command = [binary, "serve", "--listen", "127.0.0.1:0", "--log-level", "warning"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            yield server.stdout.readline().split()[-1]
        finally:
            server.kill()


@contextmanager
def other_version(package_folder: str) -> Iterator[Rate]:
    """Polypile in a process that imports polyrules from that folder."""
    with subprocess.Popen(
        [sys.executable, __file__, "--rounds-on-request"],
        env={**os.environ, "PYTHONPATH": package_folder},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as worker:

        def rate() -> float:
            assert worker.stdout is not None
            print(file=worker.stdin, flush=True)
            return float(worker.stdout.readline())

        yield rate


def compare(rates: dict[str, Rate], over: str) -> None:
    rounds = [{name: rate() for name, rate in rates.items()} for _ in range(ROUNDS)]
    print(f"{'':34} {'steps a second':>15}  {over} over it")
    for name in rates:
        own = statistics.median(taken[name] for taken in rounds)
        ratio = statistics.median(taken[over] / taken[name] for taken in rounds)
        print(f"{name:34} {own:15,.0f} {ratio:9.2f}")
    print()


def cost_of_clone(name: str, count: int, **options: Any) -> float:
    """Of a clone and its step, in steps. Both take one action from one state."""
    env_id = f"polyrules:polyrules/{name}-v0"
    env: Any = (
        gymnasium.make_vec(env_id, count, **options)
        if count > 1
        else gymnasium.make(env_id, **options).unwrapped
    )
    with_clone = alone = 0.0
    for seed in range(200):
        env.reset(seed=seed * count)
        action = env.suggest("rule_of_thumb")
        copies = [env.clone() for _ in range(8)]
        start = time.perf_counter()
        for copy in copies:
            copy.step(action)
        middle = time.perf_counter()
        for _ in copies:
            env.clone().step(action)
        alone += middle - start
        with_clone += time.perf_counter() - middle
    return with_clone / alone


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", nargs="?", help="the polyrules program")
    parser.add_argument("--against", metavar="FOLDER", help="python/ of another version, built")
    parser.add_argument("--rounds-on-request", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.rounds_on_request:
        rate = ours("Polypile")
        for _ in sys.stdin:
            print(rate(), flush=True)
        return
    with ExitStack() as stack:
        rates = {
            "Polypile": ours("Polypile"),
            "Polypile, remote": ours(
                "Polypile", server=stack.enter_context(serving(arguments.binary))
            ),
            "Polypile, hidden": ours("Polypile", hidden=True),
            "Stash": ours("Stash"),
            "PetPolymorph": ours("PetPolymorph"),
            "Doppelganger": ours("Doppelganger"),
            "EnvPool's CartPole": cartpole(),
            "NLE, one instance": nethack(),
        }
        if importlib.util.find_spec("pufferlib"):
            rates["PufferLib's Breakout"] = breakout()
        if arguments.against:
            rates["Polypile, other version"] = stack.enter_context(other_version(arguments.against))
        compare(rates, "Polypile")
    for name in ("Polypile", "Stash"):
        threads = {
            f"{name}, {MANY:,} on {it} threads": ours(name, MANY, threads=it) for it in (2, 1)
        }
        compare(threads, next(iter(threads)))
    print(f"{'A clone and a step, in steps':34} {'of one':>7} {f'of {COUNT}':>7}")
    tasks: list[tuple[str, dict[str, Any]]] = [
        (name, {}) for name in ("Stash", "Polypile", "PetPolymorph", "Doppelganger")
    ]
    for name, options in [*tasks, ("Polypile", {"hidden": True})]:
        costs = " ".join(f"{cost_of_clone(name, count, **options):7.1f}" for count in (1, COUNT))
        print(f"{', '.join([name, *options]):34} {costs}")


if __name__ == "__main__":
    main()
