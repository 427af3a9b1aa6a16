"""Calls on one grpcio channel, from bytes to bytes, that raise the package's own errors."""

import functools
import os
from typing import Any

import grpc
from google.protobuf import descriptor_pool

from polyrules._client.bidi_call import BidiCall
from polyrules._client.credentials import TOKEN_VARIABLE, Credentials
from polyrules._client.deadline import CallDeadline
from polyrules._client.lifetime import close_when_dropped
from polyrules._client.status import error_of
from polyrules._watch import Listener
from polyrules.errors import Error

_OPTIONS = (
    ("grpc.max_receive_message_length", -1),
    # Despite its name, this is how long one attempt to connect may take.
    ("grpc.min_reconnect_backoff_ms", 5000),
    # Pings find a server that has frozen or vanished during a call. Their timeout has two names,
    # and without the last they would stop after two.
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.keepalive_timeout_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 10_000),
    ("grpc.http2.max_pings_without_data", 0),
    # gRPC would send even loopback calls to $http_proxy.
    ("grpc.enable_http_proxy", 0),
    # Otherwise a new channel would share an old one's sockets, and its backoff.
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.lb_policy_name", "round_robin"),
)
# grpcio takes a timeout of centuries for one that has passed.
_LONGEST_SECONDS = 1e9
# gRPC keeps its deadlines in whole milliseconds, at both ends.
_CLOCK_SLACK_SECONDS = 0.01
_FORK_SUPPORT = "GRPC_ENABLE_FORK_SUPPORT"
_LENGTH_DELIMITED = 2
_GAVE_UP = (grpc.StatusCode.DEADLINE_EXCEEDED, grpc.StatusCode.CANCELLED)


@functools.cache
def _method(request_type: str) -> Any:
    """The descriptor of the RPC that takes this request, which is declared beside it."""
    request = descriptor_pool.Default().FindMessageTypeByName(request_type)
    return next(
        method
        for service in request.file.services_by_name.values()
        for method in service.methods
        if method.input_type.full_name == request_type
    )


@functools.cache
def _path(request_type: str) -> str:
    method = _method(request_type)
    return f"/{method.containing_service.full_name}/{method.name}"


@functools.cache
def _start_grpc() -> None:
    """Without its fork handlers, whose threads can abort even a child that never uses gRPC."""
    if _FORK_SUPPORT not in os.environ:
        os.environ[_FORK_SUPPORT] = "0"
        try:
            # The first channel reads the variable. This one never connects.
            grpc.insecure_channel("127.0.0.1:0", _OPTIONS).close()
        finally:
            os.environ.pop(_FORK_SUPPORT, None)


class Channel:
    """It closes once nothing refers to it. A call that is running does."""

    def __init__(self, address: str, credentials: Credentials) -> None:
        _start_grpc()
        self._address = address
        token = credentials.token
        self._metadata = (("authorization", f"Bearer {token}"),) if token else ()
        if credentials.tls:
            tls = grpc.ssl_channel_credentials(
                credentials.authorities, credentials.key, credentials.certificate
            )
            self._grpc = grpc.secure_channel(f"dns:///{address}", tls, _OPTIONS)
        else:
            self._grpc = grpc.insecure_channel(f"dns:///{address}", _OPTIONS)
        close_when_dropped(self, self._grpc, self._grpc.close)

    def call(
        self, request_type: str, request: bytes, deadline: CallDeadline, listener: Listener | None
    ) -> bytes:
        """Returns the last reply. A listener gets each of a stream, and says whether to go on."""
        path, seconds = _path(request_type), deadline.seconds_left()
        timeout = seconds if seconds < _LONGEST_SECONDS else None
        try:
            if listener is None:
                unary: grpc.UnaryUnaryMultiCallable[bytes, bytes] = self._grpc.unary_unary(path)
                return unary(request, timeout, self._metadata)
            stream: grpc.UnaryStreamMultiCallable[bytes, bytes] = self._grpc.unary_stream(path)
            replies, reply = stream(request, timeout, self._metadata), b""
            try:
                for reply in replies:
                    if not listener(reply):
                        break
            finally:
                replies.cancel()
            return reply
        except grpc.RpcError as failure:
            if failure.code() in _GAVE_UP and deadline.seconds_left() < _CLOCK_SLACK_SECONDS:
                raise deadline.error() from None
            raise self._explain(failure) from None

    def open(self, request_type: str) -> BidiCall:
        # A farewell is its response's only field, so its key comes first.
        number = _method(request_type).output_type.fields_by_name["farewell"].number
        key = bytes([number << 3 | _LENGTH_DELIMITED])
        call: grpc.StreamStreamMultiCallable[bytes, bytes] = self._grpc.stream_stream(
            _path(request_type)
        )
        return BidiCall(call, self._metadata, self._explain, key)

    def _explain(self, failure: grpc.RpcError) -> Error:
        # It is in a cycle with its traceback, which would keep the channel open.
        failure.__traceback__ = None
        text = failure.details() or ""
        if failure.code() == grpc.StatusCode.UNAVAILABLE:
            text = f"no server answers at {self._address} ({text})"
        elif failure.code() == grpc.StatusCode.UNAUTHENTICATED and not self._metadata:
            text += f"; give token_file or token (which isn't pickled), or set ${TOKEN_VARIABLE}"
        return error_of(failure, text)
