"""Makes a vector of environments by its id."""

from typing import Any

import gymnasium

from polyrules.envs.vector import VectorEnvironment
from polyrules.errors import InvalidArgumentError


def make_vector(env_id: str, num_envs: int, **options: Any) -> VectorEnvironment:
    refusal = InvalidArgumentError(
        f"env_id: {env_id!r} is not one of polyrules' environments with a native vector"
    )
    spec = gymnasium.registry.get(env_id)
    if spec and not str(spec.vector_entry_point).startswith("polyrules."):
        raise refusal
    made = gymnasium.make_vec(env_id, num_envs, **options)
    if not isinstance(made, VectorEnvironment):
        made.close()
        raise refusal
    return made
