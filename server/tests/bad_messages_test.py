"""Garbage and oversized messages are refused on every method, in bounded memory."""

import contextlib
import gzip
import random
import socket
import unittest

import grpc
from clients import Code, read_to_end
from harness import PATIENCE
from schema import METHODS, OWN_METHODS, encode, length_delimited
from servers import MIB, ServerTest
from workloads import SMALL_APPLY, ZAP, start

UNARY_REQUEST_METHODS = [name for name in OWN_METHODS if not METHODS[name].client_streaming]
UNPARSABLE = (b"\xff" * 64, b"\x0a\x7f", b"\x00", b"\x0b" * 10_000)
# With the default limits, gRPC may buffer 192 MiB before the server sees any of it.
CAP_WITH_FULL_TRANSPORT = 256 * MIB
REFUSALS = (Code.INVALID_ARGUMENT, Code.RESOURCE_EXHAUSTED)


def repeated_messages(descriptor, outer=()):
    """The field numbers that lead to each list of messages, down to three levels."""
    for field in descriptor.fields:
        if field.message_type and field.number < 16 and len(outer) < 3:
            here = (*outer, field.number)
            if is_list(field):
                yield here, field.full_name
            yield from repeated_messages(field.message_type, here)


def is_list(field):
    if hasattr(field, "is_repeated"):
        return field.is_repeated
    return field.label == field.LABEL_REPEATED


def swarm(field_numbers):
    """Nearly 4 MiB of empty messages, each of which is far larger once parsed."""
    *outer, last = field_numbers
    request = length_delimited(last, b"") * (2 * MIB - 32)
    for number in reversed(outer):
        request = length_delimited(number, request)
    return request


def swarms(method):
    paths = {name: numbers for numbers, name in repeated_messages(METHODS[method].input_type)}
    chosen = random.Random(method).sample(sorted(paths), min(3, len(paths)))
    if "polyrules.v1.Pile.items" in paths:
        chosen.append("polyrules.v1.Pile.items")
    return {name: swarm(paths[name]) for name in chosen}


class BadMessages(ServerTest):
    def setUp(self):
        super().setUp()
        self.server = self.serve()
        self.client = self.connect(self.server)

    def tearDown(self):
        self.client.close()
        self.server.wait_until_empty()
        self.assert_serves_others(self.server)

    def test_unparsable_bytes(self):
        for method in UNARY_REQUEST_METHODS:
            for garbage in UNPARSABLE:
                with self.subTest(method=method, garbage=garbage[:4]):
                    code = self.client.outcome(method, garbage).code()
                    self.assertEqual(code, Code.INVALID_ARGUMENT)

    def test_text_that_is_not_utf8(self):
        code = self.client.outcome("Parse", length_delimited(1, b"\xc3\x28")).code()
        self.assertEqual(code, Code.INVALID_ARGUMENT)
        self.server.log()  # The parser's own complaint would not be JSON.

    def test_a_session_outlives_garbage(self):
        session = self.started_session(self.client)
        before = session.snapshot()
        for garbage in (*UNPARSABLE, b""):
            self.assertEqual(session.refusal(garbage), Code.INVALID_ARGUMENT, garbage[:4])
        self.assertEqual(session.snapshot(), before)
        self.assertEqual(session.finish(), Code.OK)

    def test_environments_outlive_garbage_and_swarms(self):
        stream = self.client.session("Environment")
        stream.ask(open={"polypile": {}, "count": 4})
        stream.ask(reset={})
        before = stream.ask(snapshot={})
        for garbage in (*UNPARSABLE, b""):
            self.assertEqual(stream.refusal(garbage), Code.INVALID_ARGUMENT, garbage[:4])
        for field, request in swarms("Environment").items():
            self.assertIn(stream.refusal(request), REFUSALS, field)
        self.assertEqual(stream.ask(snapshot={}), before)
        self.assertEqual(stream.finish(), Code.OK)

    def test_requests_with_random_damage(self):
        chance = random.Random(1)

        def damaged(method, request):
            encoded = bytearray(encode(method, request))
            encoded[chance.randrange(len(encoded))] = chance.randrange(256)
            return bytes(encoded)

        session = self.started_session(self.client)
        codes = set()
        for _ in range(150):
            codes.add(self.client.outcome("Apply", damaged("Apply", SMALL_APPLY)).code())
            command = chance.choice([{"start": start()}, {"step": {"actions": [ZAP]}}])
            codes.add(session.refusal(damaged("Session", command)))
        # Damage can turn a command into a restore, or name another world.
        self.assertLessEqual(codes, {Code.OK, Code.DATA_LOSS, Code.FAILED_PRECONDITION, *REFUSALS})
        self.assertLessEqual({Code.OK, Code.INVALID_ARGUMENT}, codes)

    def test_no_request_counts_as_an_empty_one(self):
        for method in UNARY_REQUEST_METHODS:
            with self.subTest(method=method):
                code = read_to_end(self.client.exchange(method, [])).code()
                self.assertEqual(code, self.client.outcome(method, b"").code())

    def test_an_unknown_method(self):
        with self.assertRaises(grpc.RpcError) as raised:
            self.client.channel.unary_unary("/polyrules.v1.Rules/Wish")(b"", timeout=PATIENCE)
        self.assertEqual(raised.exception.code(), Code.UNIMPLEMENTED)

    def test_a_huge_name_keeps_its_error_code(self):
        call = self.client.outcome("ListObjects", {"names": ["é" * 100_000]})
        self.assertEqual(call.code(), Code.INVALID_ARGUMENT)

    def test_oversized_messages(self):
        oversized = length_delimited(15, bytes(4 * MIB))
        for method in UNARY_REQUEST_METHODS:
            with self.subTest(method=method):
                code = self.client.outcome(method, oversized).code()
                self.assertEqual(code, Code.RESOURCE_EXHAUSTED)
        self.assertEqual(
            self.client.session("Environment").refusal(oversized), Code.RESOURCE_EXHAUSTED
        )

    def test_an_oversized_command_costs_a_session_nothing(self):
        for compression in grpc.Compression.NoCompression, grpc.Compression.Gzip:
            session = self.client.session(compression=compression)
            session.ask(start=start())
            before = session.snapshot()
            response = session.send(
                encode("Session", {"tag": 7}) + length_delimited(15, bytes(4 * MIB))
            )
            self.assertEqual((response.tag, response.error.limit), (7, "request size"))
            self.assertEqual(session.snapshot(), before)

    def test_a_message_larger_than_the_memory_cap(self):
        self.memory_cap = CAP_WITH_FULL_TRANSPORT
        code = self.client.outcome("Apply", bytes(400 * MIB)).code()
        # gRPC may hang up instead of answering.
        self.assertIn(code, (Code.RESOURCE_EXHAUSTED, Code.UNAVAILABLE))

    def test_a_gzipped_message_is_inflated_only_as_far_as_the_limit(self):
        for method in "Apply", "Odds", "WatchSimulation", "Check", "ServerReflectionInfo":
            call = self.client.outcome(method, bytes(200 * MIB), compression=grpc.Compression.Gzip)
            self.assertEqual(call.code(), Code.RESOURCE_EXHAUSTED, method)

    def test_damaged_gzip(self):
        whole = gzip.compress(encode("Apply", SMALL_APPLY))
        self.assertTrue(self.client.call("Apply", whole).events)
        for damaged in whole[:2], whole[:-1], whole[:-8], whole[:-8] + bytes(8):
            call = self.client.outcome("Apply", damaged)
            self.assertEqual(call.details(), "the request's gzip data is damaged", damaged)

    def test_swarms_of_empty_messages(self):
        for method in UNARY_REQUEST_METHODS:
            for field, request in swarms(method).items():
                with self.subTest(method=method, field=field):
                    self.assertIn(self.client.outcome(method, request).code(), REFUSALS)

    def test_many_swarms_at_once(self):
        self.memory_cap = CAP_WITH_FULL_TRANSPORT
        scenario_piles_items = (1, 8, 2)
        request = swarm(scenario_piles_items)
        clients = [self.connect(self.server) for _ in range(4)]
        calls = [client.begin("Apply", request) for client in clients for _ in range(4)]
        self.assertEqual({call.code() for call in calls}, {Code.RESOURCE_EXHAUSTED})

    def test_swarms_in_a_session(self):
        session = self.started_session(self.client)
        before = session.snapshot()
        start_items, step_actions = (3, 1, 8, 2), (4, 1)
        for numbers in (start_items, step_actions):
            self.assertIn(session.refusal(swarm(numbers)), REFUSALS)
        self.assertEqual(session.snapshot(), before)

    def test_bytes_that_are_not_http(self):
        noise = random.Random(1).randbytes(100_000)
        for address in (self.server.address, self.server.metrics_address):
            host, port = address.split(":")
            for opening in (b"", b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", b"GET /"):
                connection = socket.create_connection((host, int(port)), PATIENCE)
                with connection, contextlib.suppress(ConnectionError):
                    connection.sendall(opening + noise)


if __name__ == "__main__":
    unittest.main()
