"""How well a policy does, and how far it falls short of another."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from polyrules.envs.batch import Mask, Observation, Policy
from polyrules.envs.making import make_vector
from polyrules.errors import InvalidArgumentError

_EPISODES_AT_ONCE = 256


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """One less another, from the same seed, is a regret that is paired episode by episode."""

    returns: NDArray[np.float64]

    @property
    def mean(self) -> float:
        return float(self.returns.mean())

    @property
    def margin(self) -> float:
        """Half the width of the mean's 95% interval."""
        count = len(self.returns)
        return 1.96 * float(self.returns.std(ddof=1)) / math.sqrt(count) if count > 1 else math.inf

    def __sub__(self, other: "Evaluation") -> "Evaluation":
        if len(other.returns) != len(self.returns):
            raise InvalidArgumentError("the two evaluations have different numbers of episodes")
        return Evaluation(self.returns - other.returns)

    def __repr__(self) -> str:
        return f"{self.mean:.2f} ± {self.margin:.2f} over {len(self.returns):,} episodes"


def evaluate(
    env_id: str,
    policy: Policy | Callable[[Observation, Mask], ArrayLike],
    *,
    episodes: int = 1000,
    seed: int = 0,
    **options: Any,
) -> Evaluation:
    """Plays the first episode of each seed from `seed` on.

    The policy is a baseline's name, or a function from many observations and masks to actions.
    """
    if episodes < 1:
        raise InvalidArgumentError(f"episodes: {episodes} is less than 1")
    envs = make_vector(env_id, min(episodes, _EPISODES_AT_ONCE), **options)
    returns = []
    try:
        for first in range(0, episodes, envs.num_envs):
            observations, info = envs.reset(seed=seed + first)
            totals = np.zeros(envs.num_envs)
            playing = np.ones(envs.num_envs, np.bool_)
            while playing.any():
                observations, rewards, terminated, truncated, info = envs.step(
                    policy(observations, info["action_mask"])
                    if callable(policy)
                    else envs.suggest(policy)
                )
                totals += rewards * playing
                playing &= ~(terminated | truncated)
            returns.append(totals)
    finally:
        envs.close()
    return Evaluation(np.concatenate(returns)[:episodes])
