"""What a server offers once it has started, and standing beside other servers."""

import os
import unittest
from functools import partial

from clients import Code
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from harness import wait_until
from schema import OWN_METHODS, OWN_SERVICES, as_json, decoder, encode
from servers import ServerTest
from workloads import ZAP


class Starting(ServerTest):
    def test_every_method_of_the_schema_is_served(self):
        client = self.connect(self.serve())
        for method in OWN_METHODS:
            with self.subTest(method):
                self.assertIn(client.outcome(method, b"").code(), (Code.OK, Code.INVALID_ARGUMENT))

    def test_both_versions_of_reflection_describe_every_service(self):
        client = self.connect(self.serve())
        for version in "v1", "v1alpha":
            service = f"grpc.reflection.{version}.ServerReflection"
            stub = client.channel.stream_stream(
                f"/{service}/ServerReflectionInfo",
                partial(encode, "ServerReflectionInfo"),
                decoder("ServerReflectionInfo"),
            )
            (listed,) = stub(iter([{"list_services": ""}]))
            names = [it.name for it in listed.list_services_response.service]
            self.assertLessEqual({*OWN_SERVICES, "grpc.health.v1.Health", service}, set(names))
            asked = [*names, "google.rpc.BadRequest", "polyrules.v1.Rules.Apply", "no.Such"]
            *found, unknown = stub({"file_containing_symbol": name} for name in asked)
            self.assertEqual(unknown.error_response.error_code, Code.NOT_FOUND.value[0])
            for reply in found:
                wires = reply.file_descriptor_response.file_descriptor_proto
                files = [FileDescriptorProto.FromString(wire) for wire in wires]
                self.assertTrue(files, reply)
                imported = {name for file in files for name in file.dependency}
                self.assertLessEqual(imported, {file.name for file in files})

    def test_health(self):
        client = self.connect(self.serve())
        for service in ("", *OWN_SERVICES):
            self.assertEqual(
                as_json(client.call("Check", {"service": service})), {"status": "SERVING"}
            )
        self.assertEqual(client.outcome("Check", {"service": "other"}).code(), Code.NOT_FOUND)
        watch = client.replies("Watch", {"service": "other"})
        self.assertEqual(as_json(next(watch)), {"status": "SERVICE_UNKNOWN"})

    def test_gzip_gets_the_same_answers(self):
        server = self.serve()
        plain = self.connect(server)
        zipping = self.connect(server, options=[("grpc.default_compression_algorithm", 2)])
        for stacks in 20, 5000:
            scenario = {"piles": [{"items": [{"name": "dagger"}] * stacks}], "actions": [ZAP]}
            request = {"scenario": scenario, "seed": 1}
            self.assertEqual(zipping.call("Apply", request), plain.call("Apply", request))
            self.assertEqual(
                zipping.session().ask(start=request), plain.session().ask(start=request)
            )
        self.assertEqual(zipping.outcome("Check", {"service": "a" * 999}).code(), Code.NOT_FOUND)

    def test_workers_are_counted_by_affinity(self):
        core = min(os.sched_getaffinity(0))
        server = self.serve(runner=("taskset", "--cpu-list", str(core)))
        wait_until(lambda: server.logged("started"), "it has logged its start")
        self.assertEqual(server.logged("started")[0]["workers"], 1)


class Neighbours(ServerTest):
    def test_a_used_port_is_not_shared(self):
        first = self.serve()
        for used in (first.address, first.metrics_address):
            self.assert_fails_to_serve("--listen", used, saying=used, status=1)
            self.assert_fails_to_serve(
                "--listen", "127.0.0.1:0", "--metrics", used, saying=used, status=1
            )
        self.assert_serves_others(first)


if __name__ == "__main__":
    unittest.main()
