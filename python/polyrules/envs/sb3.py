"""The native vector of environments, as Stable-Baselines3 wants it."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import base_vec_env as sb3

from polyrules.envs.batch import Observation
from polyrules.envs.making import make_vector
from polyrules.errors import InvalidArgumentError


class VecEnv(sb3.VecEnv):
    """MaskablePPO finds its masks. Wrap it in a VecMonitor to have episodes logged."""

    def __init__(self, env_id: str, num_envs: int = 1, **options: Any):
        self.envs = make_vector(env_id, num_envs, autoreset_mode="same_step", **options)
        super().__init__(
            self.envs.num_envs, self.envs.single_observation_space, self.envs.single_action_space
        )

    def reset(self) -> Observation:
        observations, info = self.envs.reset(seed=self._seeds, options=self._options[0])
        self.reset_infos = [{"action_mask": mask} for mask in info["action_mask"]]
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> sb3.VecEnvStepReturn:
        observations, rewards, terminated, truncated, info = self.envs.step(self._actions)
        ended = terminated | truncated
        infos: list[dict[str, Any]] = [
            {"action_mask": mask, "TimeLimit.truncated": cut_short}
            for mask, cut_short in zip(
                info["action_mask"], (truncated & ~terminated).tolist(), strict=True
            )
        ]
        for index in np.flatnonzero(ended):
            self.reset_infos[index] = {"action_mask": infos[index]["action_mask"]}
            infos[index]["action_mask"] = info["final_info"]["action_mask"][index]
            infos[index]["terminal_observation"] = info["final_obs"][index]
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
        rows = getattr(self.envs, method_name)(*args, **kwargs)
        return [None if rows is None else rows[index] for index in self._get_indices(indices)]

    def env_is_wrapped(
        self,
        wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]],
        indices: sb3.VecEnvIndices = None,
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
