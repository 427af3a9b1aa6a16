"""How well a policy does, and how far it falls short of another."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from polyrules.envs.batch import Mask, Observation, Policy
from polyrules.envs.making import make_vector
from polyrules.errors import InvalidArgumentError

Player: TypeAlias = Policy | Callable[[Observation, Mask], ArrayLike]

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
    policy: Player,
    *,
    episodes: int = 1000,
    seed: int = 0,
    **options: Any,
) -> Evaluation:
    """Plays the first episode of each seed from `seed` on.

    The policy is a baseline's name, or a function from many observations and masks to actions.
    """
    return _play(env_id, policy, episodes, seed, options, of_regret=False)


def regret(
    env_id: str,
    policy: Player,
    *,
    episodes: int = 1000,
    seed: int = 0,
    **options: Any,
) -> Evaluation:
    """The same episodes, each with the sum of what its actions lost by their exact values.

    Its mean is what the policy falls short of the best by. No luck of the dice is in it, beyond
    which states come up. It is only for tasks that are exact.
    """
    return _play(env_id, policy, episodes, seed, options, of_regret=True)


def _play(
    env_id: str, policy: Player, episodes: int, seed: int, options: dict[str, Any], of_regret: bool
) -> Evaluation:
    if episodes < 1:
        raise InvalidArgumentError(f"episodes: {episodes} is less than 1")
    envs = make_vector(env_id, min(episodes, _EPISODES_AT_ONCE), wait_when_over=True, **options)
    returns = []
    try:
        for first in range(0, episodes, envs.num_envs):
            observations, info = envs.reset(seed=seed + first)
            totals = np.zeros(envs.num_envs)
            all_over = False
            while not all_over:
                actions = (
                    policy(observations, info["action_mask"])
                    if callable(policy)
                    else envs.suggest(policy)
                )
                losses = envs.regret(actions) if of_regret else None
                observations, rewards, terminated, truncated, info = envs.step(actions)
                totals += rewards if losses is None else losses
                all_over = bool((terminated | truncated).all())
            returns.append(totals)
    finally:
        envs.close()
    return Evaluation(np.concatenate(returns)[:episodes])
