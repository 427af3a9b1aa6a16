import threading
from collections.abc import Callable
from typing import Any, TypeVar

from polyrules import _core
from polyrules._client.channel import Channel
from polyrules._client.credentials import Credentials, Security
from polyrules._client.deadline import CallDeadline
from polyrules._client.lifetime import claim_grpc
from polyrules._client.retry import retrying
from polyrules._client.stream import Stream
from polyrules._watch import Listener
from polyrules.errors import InvalidArgumentError, UnavailableError
from polyrules.v1.session_pb2 import SessionRequest

T = TypeVar("T")


class Connection:
    """The way to one server, for any number of threads. It has the methods of `_core.Engine`."""

    def __init__(self, address: str, timeout: float | None, **security: Any) -> None:
        self.timeout = timeout
        try:
            self._address, self._is_loopback = _core.read_address(address)
        except InvalidArgumentError as error:
            raise InvalidArgumentError(f"address: {error}") from None
        self._security = Security(**security)
        self._credentials: Credentials | None = None  # For the next channel.
        self._lock = threading.Lock()
        # Left to the first call, so that a process may fork freely until then.
        self._channel: Channel | None = None

    def read_credentials(self) -> None:
        """Reports a bad file at once. Later channels read them again, as files are renewed."""
        self._credentials = self._security.read(self._address, self._is_loopback)

    def call(
        self, type: str, request: bytes, timeout: float | None, listener: Listener | None
    ) -> bytes:
        deadline = CallDeadline(timeout or self.timeout)
        has_replied = False

        def listen(reply: bytes) -> bool:
            nonlocal has_replied
            has_replied = True
            return listener is not None and listener(reply)

        return self.with_channel(
            lambda channel: channel.call(type, request, deadline, listen if listener else None),
            deadline,
            # A watched simulation that was cut short must not start again from nothing.
            may_repeat=lambda: not has_replied,
        )

    def session(self) -> Stream:
        return Stream(self, SessionRequest.DESCRIPTOR.full_name)

    def disconnect(self) -> None:
        """Lets go of the sockets, once the calls and streams on them end."""
        self._channel = None

    def with_channel(
        self,
        attempt: Callable[[Channel], T],
        deadline: CallDeadline,
        may_repeat: Callable[[], bool] = lambda: True,
    ) -> T:
        return retrying(lambda: self._reconnecting(attempt, may_repeat), deadline, may_repeat)

    def _reconnecting(self, attempt: Callable[[Channel], T], may_repeat: Callable[[], bool]) -> T:
        """A server may have closed an old channel unnoticed, so a new one gets a second attempt."""
        is_retry = False
        while True:
            channel, is_new = self._connect()
            try:
                return attempt(channel)
            except UnavailableError:
                # Kept, it would fail every call until its backoff ends, though the server be back.
                self.disconnect()
                if is_new or is_retry or not may_repeat():
                    raise
            is_retry = True

    def _connect(self) -> tuple[Channel, bool]:
        claim_grpc()
        with self._lock:
            if channel := self._channel:
                return channel, False
            credentials = self._credentials or self._security.read(self._address, self._is_loopback)
            self._credentials = None
            self._channel = channel = Channel(self._address, credentials)
            return channel, True
