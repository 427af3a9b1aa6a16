"""What an environment and a vector of them have in common."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from polyrules.envs.batch import Batch, Mask, Observation, Outcomes, Policy, Server
from polyrules.envs.structure import Structure
from polyrules.errors import FailedPreconditionError, InvalidArgumentError

RENDER_MODES = ["ansi", "human"]


class OnBatch:
    task: ClassVar[str]  # Its field in EnvironmentOptions.
    render_mode: str | None
    _structure: Structure | None = None

    def _open(
        self,
        options: Mapping[str, Any],
        server: Server,
        scaled: bool,
        structured: bool,
        render_mode: str | None,
    ) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        """Returns the spaces of one environment."""
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise InvalidArgumentError(f"render_mode: {render_mode!r} is not ansi, human or None")
        self.render_mode = render_mode
        self._batch = Batch(self.task, options, server, scaled, structured)
        self._mask: Mask | None = None
        self._scaled = scaled and not structured
        described = self._batch.spaces
        low, high = self._bounds()
        observations: spaces.Space[Any]
        if structured:
            self._structure = Structure(self.columns)
            observations = self._structure.space(low, high)
        elif scaled:
            observations = spaces.Box(np.zeros_like(low), np.ones_like(high), dtype=np.float32)
        else:
            observations = spaces.Box(low, high, dtype=np.float32)
        if described.has_stacks:
            return observations, spaces.MultiDiscrete([len(described.choices)] * described.parts)
        return observations, spaces.Discrete(len(described.choices))

    def _bounds(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        bounds = [(column.low, column.high) for column in self._batch.spaces.columns]
        low, high = np.array(bounds, np.float32).T
        return low, high

    @property
    def columns(self) -> tuple[str, ...]:
        """The name of each number of an observation."""
        return tuple(column.name for column in self._batch.spaces.columns)

    @property
    def fields(self) -> dict[str, tuple[str, ...]]:
        """For each array of a structured observation, the names along its last axis."""
        return Structure(self.columns).fields

    @property
    def is_exact(self) -> bool:
        """Whether value(), action_value(), regret() and outcomes() are known for this task."""
        return self._batch.spaces.exact

    @property
    def choices(self) -> tuple[str, ...]:
        """The name of each choice that an action, or a part of one, can make."""
        return tuple(self._batch.spaces.choices)

    @property
    def policies(self) -> tuple[Policy, ...]:
        """Those that suggest() knows for this task."""
        return self._batch.policies

    def decode(self, observation: Observation) -> dict[str, NDArray[np.int64]]:
        """The whole numbers behind one observation or many, by column."""
        if self._structure and isinstance(observation, Mapping):
            observation = self._structure.join(observation)
        numbers = np.asarray(observation, np.float64)
        low, high = self._bounds()
        if numbers.shape[-1:] != low.shape:
            raise InvalidArgumentError(
                f"observation: has shape {numbers.shape}, which must end in {low.size}"
            )
        whole = np.rint(low + numbers * (high - low) if self._scaled else numbers).astype(np.int64)
        return {name: whole[..., index] for index, name in enumerate(self.columns)}

    def action_masks(self) -> Mask:
        """The mask that the last reset or step gave. It costs no call of the engine."""
        if self._mask is None:
            raise FailedPreconditionError("the environment hasn't been started; reset it")
        return self._mask

    def clone(self, seed: int | None = None, *, same_future: bool = False) -> Self:
        """A copy to search on, with new dice, and with a new draw of all that is hidden.

        Clones with the same seed are alike, and those with none all differ. With `same_future` it
        is an exact copy.
        """
        copy = object.__new__(type(self))
        copy.__dict__ = self.__dict__.copy()
        copy._batch = self._batch.clone(seed, same_future)
        return copy

    def move_to(self, server: Server) -> None:
        """Goes on, from where it is, on that server or with None in this process."""
        self._batch.move_to(server)

    def _shown(self, rows: NDArray[Any]) -> Observation:
        return self._structure.split(rows) if self._structure else rows

    def _outcomes(self, action: ArrayLike, shape: tuple[int, ...]) -> list[Outcomes]:
        found = self._batch.outcomes(action, shape)
        return [it._replace(observations=self._shown(it.observations)) for it in found]

    def _rendered(self) -> tuple[str, ...] | None:
        if self.render_mode == "human":
            print(*self._batch.render(), sep="\n")
        return self._batch.render() if self.render_mode == "ansi" else None
