"""Steps a second of the environments beside NLE and EnvPool. scripts/bench-envs runs it."""

import importlib
import itertools
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import gymnasium
import numpy as np

COUNT = 256
ROUNDS = 9
SECONDS = 0.5

# Steps every environment once, and says how many of those steps were no mere reset.
Stepper = Callable[[], int]


def vector_stepper(envs: Any, space: gymnasium.Space[Any]) -> Stepper:
    space.seed(0)
    actions = itertools.cycle([np.array([space.sample() for _ in range(COUNT)]) for _ in range(31)])
    envs.reset()

    def step() -> int:
        _, _, terminated, truncated, _ = envs.step(next(actions))
        # Each episode that ends costs the next step.
        return COUNT - int(np.count_nonzero(terminated | truncated))

    return step


def ours(name: str, **options: Any) -> Stepper:
    envs = gymnasium.make_vec(f"polyrules:polyrules/{name}-v0", COUNT, **options)
    return vector_stepper(envs, envs.single_action_space)


def cartpole() -> Stepper:
    envpool = importlib.import_module("envpool")
    envs = envpool.make_gymnasium("CartPole-v1", num_envs=COUNT, num_threads=1)
    return vector_stepper(envs, gymnasium.spaces.Discrete(2))


def nethack() -> Stepper:
    envs = [gymnasium.make("nle:NetHackScore-v0").unwrapped for _ in range(COUNT)]
    actions = itertools.cycle([envs[0].action_space.sample() for _ in range(10_007)])
    for env in envs:
        env.reset()

    def step() -> int:
        for env in envs:
            if any(env.step(next(actions))[2:4]):
                env.reset()
        return COUNT

    return step


@contextmanager
def serving(binary: str) -> Iterator[str]:
    command = [binary, "serve", "--listen", "127.0.0.1:0", "--log-level", "warning"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            yield server.stdout.readline().split()[-1]
        finally:
            server.kill()


def rate(step: Stepper) -> float:
    steps, start = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < SECONDS:
        steps += step()
    return steps / elapsed


def main() -> None:
    with serving(sys.argv[1]) as address:
        steppers = {
            "Polypile": ours("Polypile"),
            "Polypile, remote": ours("Polypile", server=address),
            "Polypile, hidden": ours("Polypile", hidden=True),
            "PetPolymorph": ours("PetPolymorph"),
            "Doppelganger": ours("Doppelganger"),
            "EnvPool's CartPole": cartpole(),
            "NLE": nethack(),
        }
        rounds = [{name: rate(step) for name, step in steppers.items()} for _ in range(ROUNDS)]
    print(f"{'':20} {'steps a second':>15} {'Polypile over it':>17}")
    for name in steppers:
        own = statistics.median(rates[name] for rates in rounds)
        ratio = statistics.median(rates["Polypile"] / rates[name] for rates in rounds)
        print(f"{name:20} {own:15,.0f} {ratio:17.2f}")


if __name__ == "__main__":
    main()
