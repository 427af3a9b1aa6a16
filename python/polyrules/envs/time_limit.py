"""Finds the time limit that Gymnasium has put around an environment."""

import inspect
from typing import Any

import gymnasium

_MOST_STEPS = 1_000_000_000


def time_limit_around(env: gymnasium.Env[Any, Any]) -> int:
    """That of the TimeLimit wrappers through which it is being called, or 0 if there is none.

    A last step must pay what has been held back, but a wrapper cuts an episode short without
    telling the environment, and `gymnasium.make` keeps the limit out of the environment's spec.
    """
    limits = []
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        if frame.f_code is gymnasium.wrappers.TimeLimit.reset.__code__:
            wrapper = frame.f_locals["self"]
            if wrapper.unwrapped is env:
                limits.append(min(wrapper._max_episode_steps, _MOST_STEPS))
    return min(limits, default=0)
