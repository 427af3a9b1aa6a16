"""Reinforcement-learning environments on the rules. docs/environments.md describes them."""

from polyrules.envs.evaluation import Evaluation, evaluate
from polyrules.envs.single import Doppelganger, Environment, PetPolymorph, Polypile
from polyrules.envs.vector import (
    DoppelgangerVector,
    PetPolymorphVector,
    PolypileVector,
    VectorEnvironment,
)

__all__ = [
    "Doppelganger",
    "DoppelgangerVector",
    "Environment",
    "Evaluation",
    "PetPolymorph",
    "PetPolymorphVector",
    "Polypile",
    "PolypileVector",
    "VectorEnvironment",
    "evaluate",
]
