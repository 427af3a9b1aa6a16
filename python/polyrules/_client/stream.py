from __future__ import annotations

import atexit
import copy
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakValueDictionary

from polyrules._client.deadline import CallDeadline
from polyrules._client.lifetime import claim_grpc
from polyrules._client.retry import retrying
from polyrules.errors import Error, FailedPreconditionError, from_status
from polyrules.v1.environment_pb2 import EnvironmentResponse
from polyrules.v1.session_pb2 import SessionResponse

if TYPE_CHECKING:
    from polyrules._client.bidi_call import BidiCall
    from polyrules._client.channel import Channel
    from polyrules._client.connection import Connection

Response = TypeVar("Response", SessionResponse, EnvironmentResponse)

# For the server to agree to the end, so that it doesn't count the stream as cancelled.
_PARTING_SECONDS = 1
_CANCELLED = 1

_streams: WeakValueDictionary[int, Stream] = WeakValueDictionary()


@contextmanager
def exclusive(lock: threading.Lock, refusal: str) -> Iterator[None]:
    """Refuses a second thread, and a forked child."""
    claim_grpc()
    if not lock.acquire(blocking=False):
        raise FailedPreconditionError(refusal)
    try:
        yield
    finally:
        lock.release()


class Stream:
    """A stream on which each request gets one reply. Nothing is sent until the first."""

    def __init__(self, connection: Connection, request_type: str) -> None:
        self._connection = connection
        self._request_type = request_type
        self._busy = threading.Lock()
        self._call: BidiCall | None = None
        self._ending: Error | None = None
        self.last_user = threading.current_thread()

    def ask(self, request: bytes, response_type: type[Response]) -> tuple[Response, bytes]:
        """The response, parsed and not. A command that the server was too busy for is repeated."""
        deadline = CallDeadline(self._connection.timeout)

        def attempt() -> tuple[Response, bytes]:
            reply = self._exchange(request, deadline)
            response = response_type.FromString(reply)
            if response.HasField("error"):
                it = response.error
                retry_after = it.retry_milliseconds / 1000
                raise from_status(it.code, it.message, it.field, it.limit, retry_after)
            return response, reply

        return retrying(attempt, deadline, lambda: self.is_open)

    @property
    def is_open(self) -> bool:
        return self._ending is None

    def _exchange(self, request: bytes, deadline: CallDeadline) -> bytes:
        """A timeout or Ctrl-C ends the stream. Once it has ended, this raises the reason."""
        with exclusive(self._busy, "another call is using the stream"):
            if self._ending:
                raise copy.copy(self._ending)
            self.last_user = threading.current_thread()

            def start(channel: Channel) -> bytes:
                self._call = channel.open(self._request_type)
                _streams[id(self)] = self
                return self._call.exchange(request, deadline)

            try:
                if self._call:
                    return self._call.exchange(request, deadline)
                # The server holds nothing yet, so the first exchange can be repeated.
                return self._connection.with_channel(start, deadline)
            except Error as error:
                self._call, self._ending = None, copy.copy(error)
                raise
            except BaseException:
                self._call, self._ending = None, from_status(_CANCELLED, "the call was interrupted")
                raise

    def close(self, deadline: CallDeadline | None = None) -> None:
        """Does nothing in a forked child, or while another thread is in an exchange."""
        with suppress(FailedPreconditionError), exclusive(self._busy, ""):
            call, self._call = self._call, None
            self._ending = FailedPreconditionError("the stream is closed")
            if call:
                call.close(deadline or CallDeadline(_PARTING_SECONDS))


@atexit.register
def _close_streams() -> None:
    deadline = CallDeadline(_PARTING_SECONDS)
    for reference in _streams.valuerefs():
        stream = reference()
        # A daemon thread may still use its own, and would print the error.
        if stream and not (stream.last_user.daemon and stream.last_user.is_alive()):
            stream.close(deadline)
