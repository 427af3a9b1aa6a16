"""A Gymnasium wrapper that keeps an adapter fed."""

import copy
import re
from typing import Any, SupportsFloat

import gymnasium

from polyrules.nle._adapter import Adapter
from polyrules.nle._game import nethack
from polyrules.nle._sight import refusal, require_keys, screen_lines

Observation = dict[str, Any]

_PAGE = re.compile(r"\((\d+) of (\d+)\)")
_SHOW_ATTRIBUTES, _NEXT_PAGE, _CLOSE = nethack.C("x"), ord(" "), nethack.C("[")


class AdapterWrapper(
    gymnasium.Wrapper[Observation, int, Observation, int], gymnasium.utils.RecordConstructorArgs
):
    """Shows every observation of an NLE environment to `adapter`, and passes it on unchanged.

    NLE often skips the welcome that names the race and sex. So unless `read_attributes` is false,
    each reset opens and closes the attributes window, which takes no turn, step or random number.
    """

    def __init__(self, env: gymnasium.Env[Observation, int], *, read_attributes: bool = True):
        gymnasium.utils.RecordConstructorArgs.__init__(self, read_attributes=read_attributes)
        super().__init__(env)
        if not isinstance(env.observation_space, gymnasium.spaces.Dict):
            raise refusal("env", "its observations must be NLE's dicts, so wrap it first of all")
        require_keys(env.observation_space.spaces)
        self.adapter = Adapter()
        self._reads_attributes = read_attributes

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        observation, info = self.env.reset(seed=seed, options=options)
        self.adapter.reset()
        self.adapter.observe(observation)
        if not self._reads_attributes:
            return observation, info
        first = copy.deepcopy(observation)
        self._read_attributes_window()
        return first, info

    def step(self, action: int) -> tuple[Observation, SupportsFloat, bool, bool, dict[str, Any]]:
        result = self.env.step(action)
        self.adapter.observe(result[0])
        return result

    def _read_attributes_window(self) -> None:
        # The keys go straight to the game, because a task's actions seldom include them.
        env: Any = self.env.unwrapped
        key = _SHOW_ATTRIBUTES
        while key != _CLOSE:
            arrays, _ = env.nethack.step(key)
            observation = env._get_observation(arrays)
            self.adapter.observe(observation)
            page = _PAGE.search("\n".join(screen_lines(observation["tty_chars"])))
            key = _NEXT_PAGE if page and page[1] != page[2] else _CLOSE
        env.nethack.step(_CLOSE)
