"""A batch of environments in the engine, which Gymnasium's two interfaces share."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, NoReturn, TypeAlias, cast, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from polyrules import _core
from polyrules._client.environments import RemoteEnvironments
from polyrules._remote import Remote, connect
from polyrules.envs.requests import opening, renaming, reset_command, seed_messages, whole_number
from polyrules.errors import FailedPreconditionError, InvalidArgumentError
from polyrules.v1 import environment_pb2 as schema
from polyrules.v1.session_pb2 import TakeSnapshot

# A float32 array, or if it is structured a dict of int16 arrays.
Observation: TypeAlias = Any
Mask: TypeAlias = NDArray[np.int8]
View: TypeAlias = tuple[NDArray[Any], Mask]
Flags: TypeAlias = NDArray[np.bool_]
Values: TypeAlias = NDArray[np.float64]
StepArrays: TypeAlias = tuple[NDArray[Any], Mask, Values, Flags, Flags]
Policy: TypeAlias = Literal["random", "rule_of_thumb", "best"]
Server: TypeAlias = str | Remote | None
_Opened: TypeAlias = _core.Environments | RemoteEnvironments

_STEP_ARRAYS = ("observations", "masks", "rewards", "terminated", "truncated")
_INT64, _UINT8 = np.dtype(np.int64), np.dtype(np.uint8)


class Outcomes(NamedTuple):
    """All that an action can lead to, with a row for each outcome that an agent can tell apart."""

    chances: Values
    observations: Observation
    masks: Mask
    rewards: Values
    terminated: Flags


def _policy_number(policy: str) -> schema.BaselinePolicy:
    return cast(
        schema.BaselinePolicy, schema.BaselinePolicy.Value(f"BASELINE_POLICY_{policy.upper()}")
    )


def _as_choices(action: ArrayLike, shape: tuple[int, ...]) -> NDArray[Any]:
    try:
        choices = np.asarray(action, order="C")
    except ValueError as error:
        raise InvalidArgumentError(f"action: is ragged, and must have shape {shape}") from error
    if choices.dtype is not _INT64 and choices.dtype is not _UINT8:
        if choices.dtype.kind not in "iub":
            raise InvalidArgumentError(f"action: must hold integers, not {choices.dtype}")
        choices = choices.astype(np.int64)
    if choices.shape != shape:
        raise InvalidArgumentError(f"action: has shape {choices.shape}, and must have {shape}")
    return choices


class Batch:
    """Its pickle is a snapshot, which is restored when it is first used."""

    def __init__(
        self, task: str, options: Mapping[str, Any], server: Server, scaled: bool, structured: bool
    ):
        self.__setstate__(
            {
                "snapshot": b"",
                "server": _connected(server),
                "scaled": scaled,
                "structured": structured,
            }
        )
        with renaming((rf"^open\.({task}\.?)?(: )?", ""), ("^count:", "num_envs:")):
            self._opened: _Opened | None = self._open(opening(task, options))

    def __getstate__(self) -> dict[str, Any]:
        return {
            "snapshot": self._save(),
            "server": self._server,
            "scaled": self._scaled,
            "structured": self._structured,
            "clones": self._clones,
        }

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        self._snapshot: bytes = state["snapshot"]
        self._server: Remote | None = state["server"]
        self._scaled: bool = state["scaled"]
        # Pickles of format version 1 have neither.
        self._structured: bool = state.get("structured", False)
        self._clones: int = state.get("clones", 0)
        self._opened = None

    @property
    def spaces(self) -> schema.EnvironmentSpaces:
        self._engine()
        return self._spaces

    @property
    def policies(self) -> tuple[Policy, ...]:
        known = self.spaces.policies
        return tuple(name for name in get_args(Policy) if _policy_number(name) in known)

    def reset(
        self, seeds: Sequence[int | None], options: Mapping[str, Any], which: Flags | None = None
    ) -> tuple[View, list[tuple[str, ...]]]:
        """Also gives the inventory letters of each start's stacks."""
        self._engine()
        command = reset_command(options, self._count)
        command.seeds.extend(seed_messages(seeds))
        command.which = b"" if which is None else which.tobytes()
        own = r"scenario[\1]." if len(command.starts) > 1 else ""
        with renaming((r"^reset\.starts\[(\d+)\](\.|: )", own), (r"^reset\.(later_starts\.)?", "")):
            transition = self._ask(schema.EnvironmentRequest(reset=command)).transition
        if command.seeds:
            self._clones = 0
        view = self._codec.view(transition.view.observations, transition.view.masks)
        return view, [tuple(start.letters) for start in transition.starts]

    def step(
        self,
        action: ArrayLike,
        shape: tuple[int, ...],
        out: Mapping[str, NDArray[Any]] | None = None,
    ) -> tuple[StepArrays, View | None]:
        """The arrays, and the last view of the episodes that were reset in the same step."""
        engine = self._opened or self._engine()
        choices = _as_choices(action, shape)
        if out is None:
            count, empty = self._count, np.empty
            arrays = (
                empty(*self._arrays[0]),
                empty(*self._arrays[1]),
                empty(count),
                empty(count, np.bool_),
                empty(count, np.bool_),
            )
        else:
            arrays = self._own_arrays(out)
        final = engine.step(choices, arrays)
        if final is False:
            self._refuse(choices)
        return arrays, final

    def suggest(self, policy: Policy) -> NDArray[np.int64]:
        if policy not in self.policies:
            known = ", ".join(self.policies)
            raise InvalidArgumentError(f"policy: {policy!r} is not one of this task's: {known}")
        moves = self._ask(schema.EnvironmentRequest(suggest=_policy_number(policy))).moves
        return np.frombuffer(moves.choices, np.uint8).astype(np.int64)

    def evaluate(self, action: ArrayLike | None, shape: tuple[int, ...]) -> tuple[Values, Values]:
        """Of the states, and of the action if there is one."""
        moves = schema.Moves() if action is None else self._moves(action, shape)
        with renaming(("^evaluate: ", "")):
            values = self._ask(schema.EnvironmentRequest(evaluate=moves)).values
        return np.array(values.states), np.array(values.moves)

    def outcomes(self, action: ArrayLike, shape: tuple[int, ...]) -> list[Outcomes]:
        with renaming(("^enumerate: ", "")):
            found = self._ask(
                schema.EnvironmentRequest(enumerate=self._moves(action, shape))
            ).outcomes
        rows = found.transition
        whole = (
            np.array(found.chances),
            *self._codec.view(rows.view.observations, rows.view.masks),
            np.array(rows.rewards),
            np.frombuffer(rows.terminated, np.uint8) != 0,
        )
        ends = np.cumsum(found.counts)[:-1]
        return [Outcomes(*own) for own in zip(*(np.split(it, ends) for it in whole), strict=True)]

    def render(self) -> tuple[str, ...]:
        request = schema.EnvironmentRequest(render=schema.RenderEnvironments())
        return tuple(self._ask(request).texts.texts)

    def reseed(self, seeds: Sequence[int | None]) -> None:
        command = schema.EnvironmentSeeds(seeds=seed_messages(seeds))
        self._ask(schema.EnvironmentRequest(reseed=command))

    def clone(self, seed: int | None, same_future: bool) -> "Batch":
        if same_future:
            if seed is not None:
                raise InvalidArgumentError("seed: is of no use with same_future")
            number = None
        elif seed is None:
            # From the top, so that they are none of the seeds that users give.
            self._clones += 1
            number = 2**64 - self._clones
        else:
            number = whole_number(seed, "seed")
        engine = self._opened or self._engine()
        copy = Batch.__new__(Batch)
        if isinstance(engine, RemoteEnvironments):
            copy.__setstate__(self.__getstate__())
            if number is not None:
                copy._ask(
                    schema.EnvironmentRequest(branch=schema.BranchEnvironments(number=number))
                )
        else:
            copy.__dict__ = self.__dict__.copy()
            copy._opened = engine.clone(number)
        return copy

    def move_to(self, server: Server) -> None:
        moved = Batch.__new__(Batch)
        moved.__setstate__({**self.__getstate__(), "server": _connected(server)})
        moved._engine()
        self.close()
        self.__dict__ = moved.__dict__

    def close(self) -> None:
        if isinstance(self._opened, RemoteEnvironments):
            self._opened.close()
        self._opened = None
        self._snapshot = b""

    def _open(self, request: schema.EnvironmentRequest) -> _Opened:
        floats = _core.Numbers.SCALED if self._scaled else _core.Numbers.WHOLE
        numbers = _core.Numbers.INT16 if self._structured else floats
        opened = (
            _core.Environments(numbers)
            if self._server is None
            else RemoteEnvironments(self._server._connection, numbers)
        )
        reply = opened.ask(request.SerializeToString())
        self._spaces = spaces = schema.EnvironmentResponse.FromString(reply).spaces
        self._codec = _core.ArrayCodec(reply, numbers)
        options = request.open if request.HasField("open") else request.restore.options
        self._count = count = options.count or 1
        self._arrays: tuple[tuple[tuple[int, ...], np.dtype[Any]], ...] = (
            ((count, len(spaces.columns)), np.dtype(np.int16 if self._structured else np.float32)),
            ((count, spaces.parts * len(spaces.choices)), np.dtype(np.int8)),
            ((count,), np.dtype(np.float64)),
            ((count,), np.dtype(np.bool_)),
            ((count,), np.dtype(np.bool_)),
        )
        return opened

    def _own_arrays(self, out: Mapping[str, NDArray[Any]]) -> StepArrays:
        if not isinstance(out, Mapping) or not out.keys() <= set(_STEP_ARRAYS):
            raise InvalidArgumentError(
                f"out: must be a dict with some of {', '.join(_STEP_ARRAYS)}"
            )
        arrays = []
        for name, (shape, dtype) in zip(_STEP_ARRAYS, self._arrays, strict=True):
            array = out[name] if name in out else np.empty(shape, dtype)
            fits = isinstance(array, np.ndarray) and array.shape == shape and array.dtype == dtype
            if not (fits and array.flags.carray):
                raise InvalidArgumentError(
                    f"out.{name}: must be a writable, contiguous {dtype} array of shape {shape}"
                )
            arrays.append(array)
        return cast(StepArrays, tuple(arrays))

    def _moves(self, action: ArrayLike, shape: tuple[int, ...]) -> schema.Moves:
        self._engine()
        choices = _as_choices(action, shape)
        request = self._codec.step_request(choices)
        if request is None:
            self._refuse(choices)
        return schema.EnvironmentRequest.FromString(request).step

    def _refuse(self, choices: NDArray[Any]) -> NoReturn:
        last = len(self._spaces.choices) - 1
        place = tuple(np.argwhere((choices < 0) | (choices > last))[0].tolist())
        name = f"action{list(place)}" if place else "action"
        raise InvalidArgumentError(f"{name}: {choices[place]} is not within 0 to {last}")

    def _engine(self) -> _Opened:
        if self._opened is None:
            if not self._snapshot:
                raise FailedPreconditionError("the environment is closed")
            snapshot = schema.EnvironmentSnapshot.FromString(self._snapshot)
            self._opened = self._open(schema.EnvironmentRequest(restore=snapshot))
            self._snapshot = b""
        return self._opened

    def _ask(self, request: schema.EnvironmentRequest) -> schema.EnvironmentResponse:
        reply = self._engine().ask(request.SerializeToString())
        return schema.EnvironmentResponse.FromString(reply)

    def _save(self) -> bytes:
        if self._opened is None:
            return self._snapshot
        reply = self._ask(schema.EnvironmentRequest(snapshot=TakeSnapshot()))
        return reply.snapshot.SerializeToString()


def _connected(server: Server) -> Remote | None:
    return connect(server) if isinstance(server, str) else server
