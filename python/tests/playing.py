"""Tasks to test, and a record of everything that an agent is told."""

import hashlib
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import polyrules  # noqa: F401 (it registers the environments)

STASH = "polyrules/Stash-v0"
POLYPILE = "polyrules/Polypile-v0"
PET = "polyrules/PetPolymorph-v0"
DOPPELGANGER = "polyrules/Doppelganger-v0"
TASKS = {
    "stash": (STASH, {}),
    "tiny": (STASH, {"tier": "tiny", "structured": True}),
    "polypile": (POLYPILE, {}),
    "hidden": (POLYPILE, {"hidden": True, "stacks": 5}),
    "pet": (PET, {}),
    "doppelganger": (DOPPELGANGER, {}),
}
each_task = pytest.mark.parametrize(("env_id", "options"), TASKS.values(), ids=TASKS)


def play(env, steps):
    """Everything that so many random steps give, of one environment or a vector."""
    told = []
    for _ in range(steps):
        told.append(env.step(env.unwrapped.suggest("random")))
        if isinstance(env, gymnasium.Env) and any(told[-1][2:4]):
            told.append(env.reset())
    return told


def assert_same(one, other):
    assert data_equivalence(one, other, exact=True)


def digest(told):
    sha = hashlib.sha256()
    for *arrays, info in told:
        for array in (*arrays, info["action_mask"]):
            for part in array.values() if isinstance(array, dict) else [array]:
                sha.update(np.ascontiguousarray(part).tobytes())
    return sha.hexdigest()


def digests(seed, **where):
    found = []
    for env_id, options in TASKS.values():
        envs = gymnasium.make_vec(env_id, 150, **options, **where)
        found.append(digest([envs.reset(seed=seed), *play(envs, 12)]))
    return found


if __name__ == "__main__":
    print(*digests(int(sys.argv[1]), threads=int(sys.argv[2]), server=sys.argv[3] or None))
