"""A batch of environments in the engine, which Gymnasium's two interfaces share."""

import operator
import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias, cast, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from polyrules import _core
from polyrules._client.environments import RemoteEnvironments
from polyrules._messages import to_message
from polyrules._remote import Remote, connect
from polyrules.errors import FailedPreconditionError, InvalidArgumentError
from polyrules.v1 import environment_pb2 as schema
from polyrules.v1.session_pb2 import TakeSnapshot

Observation: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.int8]
View: TypeAlias = tuple[Observation, Mask]
Flags: TypeAlias = NDArray[np.bool_]
Policy: TypeAlias = Literal["random", "rule_of_thumb", "best"]
Server: TypeAlias = str | Remote | None
_Opened: TypeAlias = _core.Environments | RemoteEnvironments

_COMMON_OPTIONS = ("ruleset", "count", "autoreset", "max_episode_steps", "threads")


def _policy_number(policy: str) -> schema.BaselinePolicy:
    return cast(
        schema.BaselinePolicy, schema.BaselinePolicy.Value(f"BASELINE_POLICY_{policy.upper()}")
    )


def _opening(task: str, options: Mapping[str, Any]) -> schema.EnvironmentRequest:
    own = {name: value for name, value in options.items() if value is not None}
    common = {name: own.pop(name) for name in _COMMON_OPTIONS if name in own}
    if isinstance(own.get("values"), Mapping):
        own["values"] = [{"name": name, "value": value} for name, value in own["values"].items()]
    return to_message(schema.EnvironmentRequest, {"open": {task: own, **common}})


def _seed_messages(seeds: Sequence[int | None]) -> list[schema.EnvironmentSeed]:
    messages = []
    for index, seed in enumerate(seeds):
        if seed is None:
            continue
        if not isinstance(seed, int | np.integer) or seed < 0:
            raise InvalidArgumentError(f"seed: {seed!r} is not a whole number from 0 on")
        messages.append(schema.EnvironmentSeed(index=index, seed=operator.index(seed) % 2**64))
    return messages


class Batch:
    """Its pickle is a snapshot, which is restored when it is first used."""

    def __init__(self, task: str, options: Mapping[str, Any], server: Server, scaled: bool):
        self._scaled = scaled
        self._server = connect(server) if isinstance(server, str) else server
        self._snapshot = b""
        try:
            self._opened: _Opened | None = self._open(_opening(task, options))
        except InvalidArgumentError as error:
            # Users give the options as keywords, and know nothing of the messages around them.
            message = re.sub(rf"^open\.({task}\.?)?(: )?", "", str(error))
            raise InvalidArgumentError(re.sub("^count:", "num_envs:", message)) from None

    def __getstate__(self) -> dict[str, Any]:
        return {"snapshot": self._save(), "server": self._server, "scaled": self._scaled}

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        self._snapshot, self._server = state["snapshot"], state["server"]
        self._scaled = state["scaled"]
        self._opened = None

    @property
    def spaces(self) -> schema.EnvironmentSpaces:
        self._engine()
        return self._spaces

    @property
    def policies(self) -> tuple[Policy, ...]:
        known = self.spaces.policies
        return tuple(name for name in get_args(Policy) if _policy_number(name) in known)

    def reset(self, seeds: Sequence[int | None], which: Flags | None = None) -> View:
        command = schema.ResetEnvironments(
            seeds=_seed_messages(seeds), which=b"" if which is None else which.tobytes()
        )
        return self._engine().reset(schema.EnvironmentRequest(reset=command).SerializeToString())

    def step(
        self, action: ArrayLike, shape: tuple[int, ...]
    ) -> tuple[View, NDArray[np.float64], Flags, Flags, View | None]:
        try:
            choices = np.asarray(action)
        except ValueError as error:
            raise InvalidArgumentError(f"action: is ragged, and must have shape {shape}") from error
        if choices.dtype.kind not in "iub":
            raise InvalidArgumentError(f"action: must hold integers, not {choices.dtype}")
        if choices.shape != shape:
            raise InvalidArgumentError(f"action: has shape {choices.shape}, and must have {shape}")
        return self._engine().step(choices.astype(np.int64, order="C", copy=False))

    def suggest(self, policy: Policy) -> NDArray[np.int64]:
        if policy not in self.policies:
            known = ", ".join(self.policies)
            raise InvalidArgumentError(f"policy: {policy!r} is not one of this task's: {known}")
        moves = self._ask(schema.EnvironmentRequest(suggest=_policy_number(policy))).moves
        return np.frombuffer(moves.choices, np.uint8).astype(np.int64)

    def render(self) -> tuple[str, ...]:
        request = schema.EnvironmentRequest(render=schema.RenderEnvironments())
        return tuple(self._ask(request).texts.texts)

    def reseed(self, seeds: Sequence[int | None]) -> None:
        command = schema.EnvironmentSeeds(seeds=_seed_messages(seeds))
        self._ask(schema.EnvironmentRequest(reseed=command))

    def move_to(self, server: Server) -> None:
        moved = Batch.__new__(Batch)
        target = connect(server) if isinstance(server, str) else server
        moved.__setstate__({**self.__getstate__(), "server": target})
        moved._engine()
        self.close()
        self.__dict__ = moved.__dict__

    def close(self) -> None:
        if isinstance(self._opened, RemoteEnvironments):
            self._opened.close()
        self._opened = None
        self._snapshot = b""

    def _open(self, request: schema.EnvironmentRequest) -> _Opened:
        opened = (
            _core.Environments(self._scaled)
            if self._server is None
            else RemoteEnvironments(self._server._connection, self._scaled)
        )
        reply = opened.ask(request.SerializeToString())
        self._spaces = schema.EnvironmentResponse.FromString(reply).spaces
        return opened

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
