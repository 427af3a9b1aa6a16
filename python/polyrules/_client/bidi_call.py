from __future__ import annotations

import copy
import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue

import grpc

from polyrules._client.deadline import CallDeadline
from polyrules._client.lifetime import close_when_dropped
from polyrules.errors import Error, UnavailableError

# A wait misses a signal that another thread receives.
_SIGNAL_CHECK_SECONDS = 0.1


class BidiCall:
    """A gRPC call that streams both ways. If it is dropped, the server sees a normal end."""

    def __init__(
        self,
        method: grpc.StreamStreamMultiCallable[bytes, bytes],
        metadata: tuple[tuple[str, str], ...],
        explain: Callable[[grpc.RpcError], Error],
        farewell_start: bytes,
    ) -> None:
        requests: SimpleQueue[bytes | None] = SimpleQueue()
        replies: SimpleQueue[bytes | Error] = SimpleQueue()
        call = method(iter(requests.get, None), metadata=metadata)
        # It mustn't wait or lock: the garbage collector may run on one of gRPC's threads.
        close_when_dropped(self, call, lambda: requests.put(None))

        # On a thread, because grpcio's reads have no timeout, and a farewell comes unasked.
        def read() -> None:
            try:
                for reply in call:
                    replies.put(reply)
                    # The server waits for this, to know that the farewell has arrived.
                    if reply.startswith(farewell_start):
                        requests.put(None)
                replies.put(UnavailableError("the server ended the stream"))
            except grpc.RpcError as failure:
                replies.put(explain(failure))
            requests.put(None)

        self._requests, self._replies, self._call = requests, replies, call
        self._reader = threading.Thread(target=read, name="polyrules stream", daemon=True)
        self._reader.start()

    def exchange(self, request: bytes, deadline: CallDeadline) -> bytes:
        """Sends a request, and returns the next reply. If it raises, the call has ended."""
        try:
            self._requests.put(request)
            while seconds := deadline.seconds_left():
                try:
                    reply = self._replies.get(timeout=min(seconds, _SIGNAL_CHECK_SECONDS))
                except Empty:
                    continue
                if isinstance(reply, Error):
                    # The original would be in a cycle with this frame.
                    raise copy.copy(reply)
                return reply
            raise deadline.error()
        except BaseException:
            self._call.cancel()
            raise

    def close(self, deadline: CallDeadline) -> None:
        """Waits for the server to end the call too, and only then cancels it."""
        self._requests.put(None)
        self._reader.join(deadline.seconds_left())
        self._call.cancel()
