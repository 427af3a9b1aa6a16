"""The schema's messages and methods, from a descriptor set that protoc writes."""

import subprocess
import tempfile
from pathlib import Path

from google.protobuf import descriptor_pb2, descriptor_pool, json_format, message_factory
from harness import ROOT


def compile_schema():
    sources = [
        *sorted((ROOT / "proto/polyrules").rglob("*.proto")),
        "grpc/health/v1/health.proto",
        "grpc/reflection/v1/reflection.proto",
    ]
    with tempfile.TemporaryDirectory() as folder:
        written = Path(folder) / "schema.pb"
        roots = ("proto", "server/grpc/protocols", "server/runtime/protocols")
        folders = [f"-I{ROOT / name}" for name in roots]
        flags = [*folders, "--include_imports", f"-o{written}"]
        subprocess.run(["protoc", *flags, *sources], check=True)
        return descriptor_pb2.FileDescriptorSet.FromString(written.read_bytes()).file


def load_methods(pool):
    methods = {}
    for file in compile_schema():
        pool.Add(file)
        for service in pool.FindFileByName(file.name).services_by_name.values():
            for method in service.methods:
                assert method.name not in methods, f"two methods are named {method.name}"
                methods[method.name] = method
    return methods


POOL = descriptor_pool.DescriptorPool()
METHODS = load_methods(POOL)
OWN_METHODS = [name for name, it in METHODS.items() if it.full_name.startswith("polyrules.")]
UNARY_METHODS = [name for name in OWN_METHODS if not METHODS[name].server_streaming]
OWN_SERVICES = sorted({METHODS[name].containing_service.full_name for name in OWN_METHODS})


def path(method):
    return f"/{METHODS[method].containing_service.full_name}/{method}"


def encode(method, request):
    """Takes the request's JSON as a dict, a message, or bytes to send as they are."""
    if isinstance(request, bytes):
        return request
    if isinstance(request, dict):
        empty = message_factory.GetMessageClass(METHODS[method].input_type)()
        request = json_format.ParseDict(request, empty)
    return request.SerializeToString()


def decoder(method):
    return message_factory.GetMessageClass(METHODS[method].output_type).FromString


def as_json(message):
    return json_format.MessageToDict(message)


def length_delimited(field_number, payload):
    """One field in the wire format, for requests that are too odd to build as messages."""
    encoded, rest = bytearray([field_number << 3 | 2]), len(payload)
    while rest > 0x7F:
        encoded.append(rest & 0x7F | 0x80)
        rest >>= 7
    return bytes([*encoded, rest]) + payload
