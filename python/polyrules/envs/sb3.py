"""The native vector of environments, as Stable-Baselines3 wants it."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, cast

import gymnasium
import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import base_vec_env as sb3

from polyrules.envs.batch import Mask
from polyrules.envs.making import make_vector
from polyrules.errors import InvalidArgumentError


class _FirstMask(np.ndarray[Any, np.dtype[np.int8]]):
    """The first of a list of masks, which answers `np.stack` of that list in one piece.

    sb3_contrib asks for a list and stacks it, which row by row takes longer than the step. NumPy
    lets any member of the list take the call over.
    """

    whole: Mask | None = None  # A slice or a copy has none.
    others: Sequence[Mask] = ()

    def __array_function__(
        self,
        func: Callable[..., Any],
        types: Iterable[type],
        args: Iterable[Any],
        kwargs: Mapping[str, Any],
    ) -> Any:
        if func is np.stack and self.whole is not None and not kwargs:
            rows, *more = args
            # The caller may have changed the list.
            if (
                not more
                and len(rows) == len(self.whole)
                and all(map(operator.is_, rows, (self, *self.others)))
            ):
                return self.whole.copy()
        return super().__array_function__(func, types, args, kwargs)

    def __array_wrap__(self, array: Any, *_: Any) -> Any:
        """Arithmetic gives plain arrays and numbers, as it does for the other rows."""
        return array if array.ndim else array[()]


class VecEnv(sb3.VecEnv):
    """MaskablePPO finds its masks. Wrap it in a VecMonitor to have episodes logged."""

    def __init__(self, env_id: str, num_envs: int = 1, **options: Any):
        self.envs = make_vector(env_id, num_envs, autoreset_mode="same_step", **options)
        self._masks: Mask | None = None
        self._rows: list[Mask] = []
        super().__init__(
            self.envs.num_envs, self.envs.single_observation_space, self.envs.single_action_space
        )
        choices = gymnasium.spaces.flatdim(self.action_space)
        self._reset_masks = np.zeros((self.num_envs, choices), np.int8)

    @property
    def reset_infos(self) -> list[dict[str, Any]]:
        """Brought up to date when it is read, which training never does."""
        for index in np.flatnonzero(self._unreported):
            self._reset_infos[index] = {"action_mask": self._reset_masks[index].copy()}
        self._unreported[:] = False
        return self._reset_infos

    @reset_infos.setter
    def reset_infos(self, infos: list[dict[str, Any]]) -> None:
        self._reset_infos = infos
        self._unreported = np.zeros(self.num_envs, np.bool_)

    def reset(self) -> sb3.VecEnvObs:
        observations, info = self.envs.reset(seed=self._seeds, options=self._options[0])
        self._reset_masks[:] = info["action_mask"]
        self._unreported[:] = True
        self._reset_seeds()
        self._reset_options()
        return cast(sb3.VecEnvObs, observations)

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> sb3.VecEnvStepReturn:
        observations, rewards, terminated, truncated, info = self.envs.step(self._actions)
        ended = terminated | truncated
        masks = info["action_mask"]
        # SB3 reads each at every step, and wrappers write to them: so neither lazy nor shared.
        infos: list[dict[str, Any]] = [
            {"action_mask": mask, "TimeLimit.truncated": False} for mask in self._rows_of(masks)
        ]
        (which,) = ended.nonzero()
        if which.size:
            final_masks = info["final_info"]["action_mask"].take(which, axis=0)
            finals = info["final_obs"].take(which).tolist()
            # A strict zip would run the array to its end, where it raises a costly IndexError.
            for index, mask, final in zip(which.tolist(), final_masks, finals, strict=False):
                one = infos[index]
                one["action_mask"] = mask
                one["terminal_observation"] = final
            for index in (truncated > terminated).nonzero()[0].tolist():
                infos[index]["TimeLimit.truncated"] = True
            self._reset_masks[which] = masks.take(which, axis=0)
            self._unreported |= ended
        return observations, rewards.astype(np.float32), ended, infos

    def render(self, mode: str | None = None) -> Any:
        return self.envs.render()

    def close(self) -> None:
        self.envs.close()

    def get_attr(self, attr_name: str, indices: sb3.VecEnvIndices = None) -> list[Any]:
        is_space = attr_name in ("observation_space", "action_space")
        value = getattr(self.envs, f"single_{attr_name}" if is_space else attr_name)
        return [value for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: sb3.VecEnvIndices = None) -> None:
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise InvalidArgumentError("indices: the environments share their attributes")
        setattr(self.envs, attr_name, value)

    def env_method(
        self, method_name: str, *args: Any, indices: sb3.VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        if method_name not in ("action_masks", "render", "suggest"):
            raise InvalidArgumentError(
                f"method_name: {method_name!r} is not action_masks, render or suggest; "
                "call others on .envs, for all the environments at once"
            )
        if method_name == "action_masks" and indices is None:
            return self._stackable(self.envs.action_masks(*args, **kwargs))
        rows = getattr(self.envs, method_name)(*args, **kwargs)
        return [None if rows is None else rows[index] for index in self._get_indices(indices)]

    def env_is_wrapped(
        self,
        wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]],
        indices: sb3.VecEnvIndices = None,
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def _rows_of(self, masks: Mask) -> list[Mask]:
        """Splits the masks once, for both the infos and `env_method`."""
        if masks is not self._masks:
            self._masks, self._rows = masks, list(masks)
        return self._rows

    def _stackable(self, masks: Mask) -> list[Mask]:
        first = masks[0].view(_FirstMask)
        first.whole, first.others = masks, self._rows_of(masks)[1:]
        return [first, *first.others]
