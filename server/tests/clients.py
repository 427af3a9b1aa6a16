"""gRPC clients, each with a connection of its own."""

import queue
from functools import partial

import grpc
from google.rpc import error_details_pb2, status_pb2
from harness import PATIENCE
from schema import as_json, decoder, encode, path

Code = grpc.StatusCode
DETAILS_TRAILER = "grpc-status-details-bin"

# Without these, gRPC itself would take in megabytes on behalf of a client that doesn't read.
SMALL_WINDOW = (("grpc.http2.bdp_probe", 0), ("grpc.http2.lookahead_bytes", 1024))


class Client:
    def __init__(self, target, *, credentials=None, authorization=None, options=()):
        defaults = {
            "grpc.use_local_subchannel_pool": 1,
            "grpc.enable_http_proxy": 0,
            "grpc.enable_retries": 0,
            "grpc.max_receive_message_length": -1,
        }
        options = list((defaults | dict(options)).items())
        if credentials:
            self.channel = grpc.secure_channel(target, credentials, options)
        else:
            self.channel = grpc.insecure_channel(target, options)
        self.metadata = [] if authorization is None else [("authorization", authorization)]
        # gRPC cancels a call when its last reference goes.
        self.calls = []

    def close(self):
        for call in self.calls:
            call.cancel()
        self.channel.close()

    def _begin(self, invoke, request, timeout=PATIENCE, **settings):
        self.calls.append(invoke(request, timeout=timeout, metadata=self.metadata, **settings))
        return self.calls[-1]

    def _stub(self, shape, method):
        return shape(path(method), partial(encode, method), decoder(method))

    def begin(self, method, request, **settings):
        """A unary call's future."""
        return self._begin(self._stub(self.channel.unary_unary, method).future, request, **settings)

    def call(self, method, request):
        stub = self._stub(self.channel.unary_unary, method)
        return stub(request, timeout=PATIENCE, metadata=self.metadata)

    def replies(self, method, request, **settings):
        """An iterator that reads only when it is advanced. A unary method can be called so too."""
        return self._begin(self._stub(self.channel.unary_stream, method), request, **settings)

    def exchange(self, method, requests, **settings):
        stub = self._stub(self.channel.stream_stream, method)
        return self._begin(stub, iter(requests), **settings)

    def outcome(self, method, request, **settings):
        """Sends one request to a method of any shape, and returns the call once it has ended."""
        return read_to_end(self.exchange(method, [request], **settings))

    def session(self, method="Session", **settings):
        return Session(self, method, **settings)


def read_to_end(call):
    try:
        for _ in call:
            pass
    except grpc.RpcError:
        pass  # The call has the status.
    return call


def details(call):
    """Those of a failed call, by their types' names."""
    (trailer,) = (value for key, value in call.trailing_metadata() if key == DETAILS_TRAILER)
    status = status_pb2.Status.FromString(trailer)
    assert (status.code, status.message) == (call.code().value[0], call.details())
    names = [it.TypeName().removeprefix("google.rpc.") for it in status.details]
    return {
        name: getattr(error_details_pb2, name).FromString(it.value)
        for name, it in zip(names, status.details, strict=True)
    }


class Session:
    def __init__(self, client, method, **settings):
        self.outbox = queue.SimpleQueue()
        self.stream = client.exchange(method, iter(self.outbox.get, None), **settings)

    def send(self, request):
        self.outbox.put(request)
        return next(self.stream)

    def ask(self, **request):
        response = self.send(request)
        assert not response.HasField("error"), response
        return response

    def refusal(self, request):
        """The code of the error response, or OK if the response is something else."""
        number = self.send(request).error.code
        return next(code for code in Code if code.value[0] == number)

    def snapshot(self, world=0):
        return self.ask(world=world, snapshot={}).snapshot

    def restore(self, snapshot, world=0):
        self.ask(world=world, restore=as_json(snapshot))

    def finish(self):
        self.outbox.put(None)
        return read_to_end(self.stream).code()
