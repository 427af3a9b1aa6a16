from __future__ import annotations

import threading
from typing import TYPE_CHECKING, Any, Literal

from polyrules import _core
from polyrules._client.stream import Stream, exclusive
from polyrules.errors import Error, UnavailableError
from polyrules.v1.environment_pb2 import (
    EnvironmentOptions,
    EnvironmentRequest,
    EnvironmentResponse,
    EnvironmentSnapshot,
)

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from polyrules._client.connection import Connection


def _opens(request: EnvironmentRequest) -> bool:
    return request.WhichOneof("command") in ("open", "restore")


def _starts_afresh(request: EnvironmentRequest) -> bool:
    return _opens(request) or (request.HasField("reset") and not request.reset.which)


class RemoteEnvironments:
    """A batch on a server, which is asked and stepped as `_core.Environments` is.

    After a farewell it goes on in a new stream. If the stream is lost without one, a reset of all
    starts afresh.
    """

    _codec: _core.ArrayCodec

    def __init__(self, connection: Connection, numbers: _core.Numbers) -> None:
        self._connection = connection
        self._numbers = numbers
        self._busy = threading.Lock()
        self._stream: Stream | None = None
        self._options = EnvironmentOptions()
        self._farewell: EnvironmentSnapshot | None = None  # Until it has been restored.

    def ask(self, wire: bytes) -> bytes:
        request = EnvironmentRequest.FromString(wire)
        try:
            reply = self._answer(wire)
        except Error:
            # With the server gone, the farewell still lets the environments be copied or moved.
            if self._farewell is None or not request.HasField("snapshot"):
                raise
            return EnvironmentResponse(snapshot=self._farewell).SerializeToString()
        if _opens(request):
            self._options = request.open if request.HasField("open") else request.restore.options
            self._farewell = None
            self._codec = _core.ArrayCodec(reply, self._numbers)
        elif request.reset.HasField("later_starts"):
            del self._options.starts[:]
            self._options.starts.extend(request.reset.later_starts.starts)
        return reply

    def step(
        self, actions: NDArray[Any], out: _core._Arrays
    ) -> _core._View | Literal[False] | None:
        request = self._codec.step_request(actions)
        return request is not None and self._codec.transition(self._answer(request), out)

    def close(self) -> None:
        if self._stream:
            self._stream.close()

    def _answer(self, wire: bytes) -> bytes:
        with exclusive(self._busy, "another thread is using the environment"):
            if self._stream:
                try:
                    return self._exchange(self._stream, wire)
                except UnavailableError:
                    if self._stream or not self._can_reopen(wire):
                        raise
            elif not self._can_reopen(wire):
                raise UnavailableError(
                    "the environments were lost with their stream; reset them all"
                )
            return self._exchange(self._reopen(EnvironmentRequest.FromString(wire)), wire)

    def _can_reopen(self, wire: bytes) -> bool:
        return self._farewell is not None or _starts_afresh(EnvironmentRequest.FromString(wire))

    def _reopen(self, request: EnvironmentRequest) -> Stream:
        """A new stream, brought to where it can take the request."""
        stream = Stream(self._connection, EnvironmentRequest.DESCRIPTOR.full_name)
        if not _opens(request):
            if self._farewell is None:
                opening = EnvironmentRequest(open=self._options)
            else:
                opening = EnvironmentRequest(restore=self._farewell)
            try:
                self._exchange(stream, opening.SerializeToString())
            finally:
                self._stream = None
            self._farewell = None
        return stream

    def _exchange(self, stream: Stream, wire: bytes) -> bytes:
        """Keeps the stream only if it goes on."""
        try:
            response, reply = stream.ask(wire, EnvironmentResponse)
        finally:
            self._stream = stream if stream.is_open else None
        if response.HasField("farewell"):
            self._stream = None
            if response.farewell.HasField("options"):
                self._farewell = response.farewell
            raise UnavailableError("the server has ended the stream")
        return reply
