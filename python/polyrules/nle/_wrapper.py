"""A Gymnasium wrapper that keeps an adapter fed."""

import copy
from typing import Any, SupportsFloat

import gymnasium

from polyrules.nle._adapter import Adapter
from polyrules.nle._sight import refusal, require_keys
from polyrules.nle._tap import Tap

Observation = dict[str, Any]


class AdapterWrapper(
    gymnasium.Wrapper[Observation, int, Observation, int], gymnasium.utils.RecordConstructorArgs
):
    """Shows every observation of an NLE environment to `adapter`, and passes it on unchanged.

    The adapter also sees each --More-- that NLE skips.

    NLE often skips the welcome that names the race and sex. So unless `read_attributes` is false,
    each reset opens and closes the attributes window, which takes no turn, step or random number.
    `read_discoveries`, which is `read_attributes` unless it is given, does the same with the list
    of discoveries, at each reset and whenever a type may have been identified without being named.
    """

    def __init__(
        self,
        env: gymnasium.Env[Observation, int],
        *,
        read_attributes: bool = True,
        read_discoveries: bool | None = None,
    ):
        gymnasium.utils.RecordConstructorArgs.__init__(
            self, read_attributes=read_attributes, read_discoveries=read_discoveries
        )
        super().__init__(env)
        if not isinstance(env.observation_space, gymnasium.spaces.Dict):
            raise refusal("env", "its observations must be NLE's dicts, so wrap it first of all")
        require_keys(env.observation_space.spaces)
        self.adapter = Adapter()
        self._journal = self.adapter._journal
        # A stand-in for NLE, such as a recording, has observations but no game.
        game = getattr(env.unwrapped, "nethack", None)
        self._tap = Tap(game, env.observation_space.spaces, self._journal) if game else None
        self._reads_attributes = read_attributes
        self._reads_discoveries = read_attributes if read_discoveries is None else read_discoveries

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        observation, info = self.env.reset(seed=seed, options=options)
        self.adapter.reset()
        if not self._tap:
            self.adapter.observe(observation)
            return observation, info
        self._tap.look()
        if self._reads_attributes or self._reads_discoveries:
            observation = copy.deepcopy(observation)
        if self._reads_attributes:
            self._tap.show_attributes()
        if self._reads_discoveries:
            self._tap.show_discoveries()
        return observation, info

    def step(self, action: int) -> tuple[Observation, SupportsFloat, bool, bool, dict[str, Any]]:
        result = self.env.step(action)
        if self._tap is None:
            self.adapter.observe(result[0])
        elif self._journal.may_have_discovered and self._reads_discoveries:
            observation, _, terminated, truncated, _ = result
            if not (terminated or truncated) and self._journal.can_interrupt():
                result = (copy.deepcopy(observation), *result[1:])
                self._tap.show_discoveries()
        return result

    def close(self) -> None:
        if self._tap:
            self._tap.remove()
        super().close()  # type: ignore[no-untyped-call]
