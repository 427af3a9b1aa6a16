"""Reinforcement-learning environments on the rules. docs/environments.md describes them."""

from polyrules.envs.batch import Outcomes
from polyrules.envs.evaluation import Evaluation, evaluate, regret
from polyrules.envs.single import Doppelganger, Environment, PetPolymorph, Polypile, Stash
from polyrules.envs.vector import (
    DoppelgangerVector,
    PetPolymorphVector,
    PolypileVector,
    StashVector,
    VectorEnvironment,
)

__all__ = [
    "Doppelganger",
    "DoppelgangerVector",
    "Environment",
    "Evaluation",
    "Outcomes",
    "PetPolymorph",
    "PetPolymorphVector",
    "Polypile",
    "PolypileVector",
    "Stash",
    "StashVector",
    "VectorEnvironment",
    "evaluate",
    "regret",
]
