"""Makes the environments known to Gymnasium, without loading them."""

from importlib.util import find_spec

# All but the last always end within a few dozen steps.
_TIME_LIMITS = {"Stash": None, "Polypile": None, "PetPolymorph": None, "Doppelganger": 200}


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
    gymnasium.register("polyrules/StashMiniHack-v0", entry_point="polyrules.nle.twin:StashTwin")
