"""Many environments that one call of the engine steps, as a gymnasium.vector.VectorEnv."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from polyrules.envs.batch import Flags, Mask, Observation, Outcomes, Policy, Server, Values, View
from polyrules.envs.common import RENDER_MODES, OnBatch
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
        structured: bool = False,
        render_mode: str | None = None,
        wait_when_over: bool = False,
        **options: Any,
    ):
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        if wait_when_over:
            self.autoreset_mode = AutoresetMode.DISABLED
        autoreset = "wait" if wait_when_over else self.autoreset_mode.name
        options = {**options, "count": num_envs, "autoreset": autoreset}
        self.single_observation_space, self.single_action_space = self._open(
            options, server, scaled, structured, render_mode
        )
        self.num_envs = int(num_envs)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._action_shape = (self.num_envs, *(self.single_action_space.shape or ()))

    def reset(
        self, *, seed: Seeds = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        options = dict(options or {})
        which = np.asarray(options.pop("reset_mask")) if "reset_mask" in options else None
        if which is not None and (which.dtype != np.bool_ or which.shape != (self.num_envs,)):
            raise InvalidArgumentError(f"reset_mask: must be {self.num_envs} booleans")
        (observations, masks), letters = self._batch.reset(self._each(seed), options, which)
        super().reset(seed=seed if isinstance(seed, int) else None)
        info = self._info(masks)
        if letters and letters[0]:
            each = (letters[index % len(letters)] for index in range(self.num_envs))
            info["letters"] = np.fromiter(each, object, self.num_envs)
            info["_letters"] = np.ones(self.num_envs, np.bool_) if which is None else which.copy()
        return self._shown(observations), info

    def step(
        self, actions: ArrayLike, out: Mapping[str, NDArray[Any]] | None = None
    ) -> tuple[Observation, Values, Flags, Flags, dict[str, Any]]:
        """`out` may hold arrays for the observations, masks, rewards, terminated and truncated."""
        (observations, masks, rewards, terminated, truncated), final = self._batch.step(
            actions, self._action_shape, out
        )
        info = self._info(masks)
        if final is not None:
            info.update(self._final_info(final, terminated | truncated))
        return self._shown(observations), rewards, terminated, truncated, info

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

    def value(self) -> Values:
        """The exact mean of the rewards to come, under the best policy."""
        return self._batch.evaluate(None, ())[0]

    def action_value(self, actions: ArrayLike) -> Values:
        """The same, if these actions are taken first."""
        return self._batch.evaluate(actions, self._action_shape)[1]

    def regret(self, actions: ArrayLike) -> Values:
        """What each action loses: the first of those less the second."""
        of_states, of_actions = self._batch.evaluate(actions, self._action_shape)
        return np.maximum(of_states - of_actions, 0)

    def outcomes(self, actions: ArrayLike) -> list[Outcomes]:
        """All that each action can lead to, with exact chances. Nothing changes."""
        return self._outcomes(actions, self._action_shape)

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
        given = np.empty(self.num_envs, np.bool_)
        given.fill(True)  # np.ones takes several times as long.
        return {"action_mask": masks, "_action_mask": given}

    def _final_info(self, final: View, ended: Flags) -> dict[str, Any]:
        rows = map(self._structure.split, final[0]) if self._structure else final[0]
        observations = np.full(self.num_envs, None, object)
        observations[ended] = np.fromiter(rows, object, len(final[0]))
        masks = np.zeros((self.num_envs, final[1].shape[1]), np.int8)
        masks[ended] = final[1]
        return {
            "final_obs": observations,
            "_final_obs": ended,
            "final_info": {"action_mask": masks, "_action_mask": ended.copy()},
            "_final_info": ended.copy(),
        }


class StashVector(VectorEnvironment):
    task = "stash"


class PolypileVector(VectorEnvironment):
    task = "polypile"


class PetPolymorphVector(VectorEnvironment):
    task = "pet_polymorph"


class DoppelgangerVector(VectorEnvironment):
    task = "doppelganger"
