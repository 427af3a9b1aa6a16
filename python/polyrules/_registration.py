"""Makes the environments known to Gymnasium, without loading them."""

from importlib.util import find_spec

# The first two always end within a few steps.
_TIME_LIMITS = {"Polypile": None, "PetPolymorph": None, "Doppelganger": 200}


def register_environments() -> None:
    if find_spec("gymnasium") is None:
        return
    import gymnasium

    for name, time_limit in _TIME_LIMITS.items():
        gymnasium.register(
            f"polyrules/{name}-v0",
            entry_point=f"polyrules.envs:{name}",
            vector_entry_point=f"polyrules.envs:{name}Vector",
            max_episode_steps=time_limit,
        )
