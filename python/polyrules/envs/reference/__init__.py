"""A small policy for Stash and Polypile that shares its weights across stacks. It needs PyTorch."""

from polyrules.envs.reference._policy import Policy
from polyrules.envs.reference._training import train

__all__ = ["Policy", "train"]
