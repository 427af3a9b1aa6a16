"""A failed gRPC call as one of the package's errors, with its standard details."""

from collections.abc import Iterable
from typing import cast

import grpc
from google.protobuf.message import DecodeError
from google.rpc.error_details_pb2 import BadRequest, QuotaFailure, RetryInfo
from google.rpc.status_pb2 import Status

from polyrules.errors import Error, from_status

_DETAILS_TRAILER = "grpc-status-details-bin"


def error_of(failure: grpc.RpcError, text: str) -> Error:
    bad, quota, retry = BadRequest(), QuotaFailure(), RetryInfo()
    trailers = dict(cast(Iterable[tuple[str, bytes]], failure.trailing_metadata() or ()))
    try:
        for detail in Status.FromString(trailers.get(_DETAILS_TRAILER, b"")).details:
            for kind in (bad, quota, retry):
                detail.Unpack(kind)
    except DecodeError:
        pass  # The code and the text still tell what happened.
    return from_status(
        failure.code().value[0],
        text,
        next((it.field for it in bad.field_violations), ""),
        next((it.subject for it in quota.violations), ""),
        retry.retry_delay.ToMilliseconds() / 1000,
    )
