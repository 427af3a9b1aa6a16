"""One environment, as a gymnasium.Env."""

from typing import Any

import gymnasium

from polyrules.envs.batch import Observation, Outcomes, Policy, Server
from polyrules.envs.common import RENDER_MODES, OnBatch


class Environment(OnBatch, gymnasium.Env[Observation, Any]):
    """docs/environments.md lists the options."""

    # Gymnasium's own classes declare it for instances, and read it from the class.
    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        *,
        server: Server = None,
        scaled: bool = True,
        structured: bool = False,
        render_mode: str | None = None,
        **options: Any,
    ):
        self.observation_space, self.action_space = self._open(
            {**options, "count": 1, "autoreset": "disabled"},
            server,
            scaled,
            structured,
            render_mode,
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        (observations, masks), letters = self._batch.reset([seed], options or {})
        super().reset(seed=None if seed is None else int(seed))
        self._mask = masks[0]
        if self.render_mode == "human":
            self.render()
        info: dict[str, Any] = {"action_mask": self._mask}
        if letters and letters[0]:
            info["letters"] = letters[0]
        return self._shown(observations[0]), info

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        (observations, masks, rewards, terminated, truncated), _ = self._batch.step(
            action, self._action_shape
        )
        self._mask = masks[0]
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": self._mask}
        return (
            self._shown(observations[0]),
            float(rewards[0]),
            bool(terminated[0]),
            bool(truncated[0]),
            info,
        )

    def render(self) -> Any:
        texts = self._rendered()
        return None if texts is None else texts[0]

    def close(self) -> None:
        self._batch.close()

    def suggest(self, policy: Policy) -> Any:
        """The action that a baseline would take now."""
        choices = self._batch.suggest(policy)
        return choices if self.action_space.shape else choices[0]

    def reseed(self, seed: int) -> None:
        """New dice from here on. The state stays as it is, what is hidden included."""
        self._batch.reseed([seed])

    def value(self) -> float:
        """The exact mean of the rewards to come, under the best policy."""
        return float(self._batch.evaluate(None, ())[0][0])

    def action_value(self, action: Any) -> float:
        """The same, if this action is taken first."""
        return float(self._batch.evaluate(action, self._action_shape)[1][0])

    def regret(self, action: Any) -> float:
        """What the action loses: the first of those less the second."""
        of_state, of_action = self._batch.evaluate(action, self._action_shape)
        return max(0.0, float(of_state[0] - of_action[0]))

    def outcomes(self, action: Any) -> Outcomes:
        """All that the action can lead to, with exact chances. Nothing changes."""
        return self._outcomes(action, self._action_shape)[0]

    @property
    def _action_shape(self) -> tuple[int, ...]:
        return self.action_space.shape or ()


class Stash(Environment):
    """Make the most of a stash of fodder, a wand and a few supplies, for a wish list."""

    task = "stash"


class Polypile(Environment):
    """Lay out a random inventory and zap it, for the most valuable items."""

    task = "polypile"


class PetPolymorph(Environment):
    """Change a pet again, or keep it as it is."""

    task = "pet_polymorph"


class Doppelganger(Environment):
    """Survive a run of encounters by changing shape, on a budget of energy and nutrition."""

    task = "doppelganger"
