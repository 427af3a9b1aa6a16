"""Many environments that one call of the engine steps, as a gymnasium.vector.VectorEnv."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from polyrules.envs.batch import Flags, Mask, Observation, Policy, Server, View
from polyrules.envs.common import RENDER_MODES, OnBatch, refuse_reset_options
from polyrules.errors import InvalidArgumentError

Seeds: TypeAlias = int | Sequence[int | None] | None


def _autoreset_mode(given: AutoresetMode | str) -> AutoresetMode:
    for mode in AutoresetMode:
        if given in (mode, mode.value, mode.name.lower()):
            return mode
    raise InvalidArgumentError(f"autoreset_mode: {given!r} is not next_step, same_step or disabled")


class VectorEnvironment(OnBatch, VectorEnv[Observation, Any, NDArray[Any]]):
    """It gives what a SyncVectorEnv of single environments would."""

    metadata = {  # noqa: RUF012 (as in Environment)
        "render_modes": RENDER_MODES,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        server: Server = None,
        scaled: bool = True,
        render_mode: str | None = None,
        **options: Any,
    ):
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        options = {**options, "count": num_envs, "autoreset": self.autoreset_mode.name}
        self.single_observation_space, self.single_action_space = self._open(
            options, server, scaled, render_mode
        )
        self.num_envs = int(num_envs)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._action_shape = (self.num_envs, *(self.single_action_space.shape or ()))

    def reset(
        self, *, seed: Seeds = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        refuse_reset_options(options, "reset_mask")
        which = np.asarray(options["reset_mask"]) if options else None
        if which is not None and (which.dtype != np.bool_ or which.shape != (self.num_envs,)):
            raise InvalidArgumentError(f"reset_mask: must be {self.num_envs} booleans")
        observations, masks = self._batch.reset(self._each(seed), which)
        super().reset(seed=seed if isinstance(seed, int) else None)
        return observations, self._info(masks)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        (observations, masks), rewards, terminated, truncated, final = self._batch.step(
            actions, self._action_shape
        )
        info = self._info(masks)
        if final is not None:
            info.update(self._final_info(final, terminated | truncated))
        return observations, rewards, terminated, truncated, info

    def render(self) -> Any:
        return self._rendered()

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_batch"):
            self._batch.close()

    def suggest(self, policy: Policy) -> NDArray[np.int64]:
        """The actions that a baseline would take now."""
        return self._batch.suggest(policy).reshape(self._action_shape)

    def reseed(self, seed: Seeds) -> None:
        """New dice from here on. The states stay as they are, what is hidden included."""
        self._batch.reseed(self._each(seed))

    def _each(self, seed: Seeds) -> Sequence[int | None]:
        if seed is None:
            return ()
        if isinstance(seed, int | np.integer):
            return range(int(seed), int(seed) + self.num_envs)
        if np.ndim(np.asarray(seed, object)) != 1 or len(seed) != self.num_envs:
            raise InvalidArgumentError(f"seed: must be a whole number, or {self.num_envs} of them")
        return seed

    def _info(self, masks: Mask) -> dict[str, Any]:
        self._mask = masks
        if self.render_mode == "human":
            self.render()
        return {"action_mask": masks, "_action_mask": np.ones(self.num_envs, np.bool_)}

    def _final_info(self, final: View, ended: Flags) -> dict[str, Any]:
        observations = np.full(self.num_envs, None, object)
        observations[ended] = np.fromiter(final[0], object, len(final[0]))
        masks = np.zeros((self.num_envs, final[1].shape[1]), np.int8)
        masks[ended] = final[1]
        return {
            "final_obs": observations,
            "_final_obs": ended,
            "final_info": {"action_mask": masks, "_action_mask": ended.copy()},
            "_final_info": ended.copy(),
        }


class PolypileVector(VectorEnvironment):
    task = "polypile"


class PetPolymorphVector(VectorEnvironment):
    task = "pet_polymorph"


class DoppelgangerVector(VectorEnvironment):
    task = "doppelganger"
