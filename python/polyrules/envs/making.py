"""Makes a vector of environments by its id."""

from typing import Any

import gymnasium

from polyrules.envs.vector import VectorEnvironment
from polyrules.errors import InvalidArgumentError


def make_vector(env_id: str, num_envs: int, **options: Any) -> VectorEnvironment:
    made = gymnasium.make_vec(env_id, num_envs, **options)
    if not isinstance(made, VectorEnvironment):
        made.close()
        raise InvalidArgumentError(f"env_id: {env_id!r} is not one of polyrules' environments")
    return made
