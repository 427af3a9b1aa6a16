"""HTTP clients that are slow, send too much or leave, and a server that stops under them."""

import gzip
import select
import signal
import unittest

from harness import wait_until
from http_clients import RawConnection, head_of, post, request_bytes
from servers import MIB, ServerTest
from workloads import ENDLESS_SIMULATION, LARGE_APPLY, PLAN, SMALL_APPLY

EXHAUSTED = (429, "resource_exhausted")


class Bounds(ServerTest):
    def raw(self, server):
        connection = RawConnection(server)
        self.addCleanup(connection.close)
        return connection

    def assert_unharmed(self, server):
        self.assertEqual(post(server, "Apply", SMALL_APPLY).status, 200)
        server.wait_until_empty()
        self.assert_serves_others(server)

    def test_a_huge_body_is_refused_by_its_length_alone(self):
        server = self.serve_http()
        response = self.raw(server).send(head_of("Apply", f"Content-Length: {2**40}")).response()
        self.assertEqual(response.outcome(), EXHAUSTED)
        self.assertIn("request size", response.json()["message"])
        self.assert_unharmed(server)

    def test_a_client_that_sends_it_all_the_same_hears_why(self):
        server = self.serve_http()
        for body in (b" " * 20 * MIB, iter([b" " * MIB] * 20)):
            self.assertEqual(post(server, "Apply", body).outcome(), EXHAUSTED)
        bomb = gzip.compress(b" " * 300 * MIB)
        response = post(server, "Apply", bomb, {"Content-Encoding": "gzip"})
        self.assertEqual(response.outcome(), EXHAUSTED)
        self.assert_unharmed(server)

    def test_a_huge_head(self):
        server = self.serve_http()
        self.assertEqual(post(server, "Apply", SMALL_APPLY, {"Cookie": "x" * 20_000}).status, 431)
        self.assert_unharmed(server)

    def test_the_limits_on_a_request_are_grpcs(self):
        response = post(self.serve_http("--max-stacks", 5), "Apply", SMALL_APPLY)
        self.assertEqual(response.outcome(), EXHAUSTED)
        details = {it["type"]: it["debug"] for it in response.json()["details"]}
        self.assertEqual(details["google.rpc.QuotaFailure"]["violations"][0]["subject"], "stacks")

    def test_half_sent_bodies_count_against_the_buffers(self):
        server = self.serve_http("--max-buffer-bytes", 2 * MIB)
        connection = self.raw(server).send(head_of("Apply", f"Content-Length: {4 * MIB}"))
        response = connection.send(b" " * 3 * MIB).response()
        self.assertEqual(response.outcome(), EXHAUSTED)
        self.assert_unharmed(server)

    def test_a_request_that_trickles_is_given_up(self):
        server = self.serve_http("--stall-seconds", 1)
        silent = self.raw(server)
        for start in (b"POST /", head_of("Apply", "Content-Length: 100000")):
            connection = self.raw(server).send(start)
            while not select.select([connection.socket], [], [], 0.1)[0]:
                connection.send(b"x")
            self.assertEqual(connection.response().outcome(), (408, "deadline_exceeded"))
            self.assertTrue(connection.has_ended())
        self.assertTrue(silent.has_ended())
        self.assert_unharmed(server)

    def test_replies_that_are_not_read_are_dropped(self):
        server = self.serve_http("--stall-seconds", 1)
        self.raw(server).send(request_bytes("Apply", LARGE_APPLY) * 50)
        wait_until(lambda: server.logged("reply_unread"), "the reply is dropped")
        self.assert_unharmed(server)

    def test_idle_connections_make_way_but_calls_do_not(self):
        server = self.serve_http("--max-http-connections", 4)
        working = self.raw(server).send(request_bytes("Simulate", ENDLESS_SIMULATION))
        server.wait_for("running_calls", 1)
        idle = [self.raw(server) for _ in range(10)]
        self.assertEqual(post(server, "Apply", SMALL_APPLY).status, 200)
        self.assertTrue(all(connection.has_ended() for connection in idle[:6]))
        self.assertEqual(server.gauge("running_calls"), 1)
        working.close()
        self.assert_unharmed(server)
        self.assertEqual(server.count("calls_total", method="Simulate", code="CANCELLED"), 1)

    def test_a_timeout_stops_the_work(self):
        server = self.serve_http()
        response = post(server, "Simulate", ENDLESS_SIMULATION, {"Connect-Timeout-Ms": "300"})
        self.assertEqual(response.outcome(), (504, "deadline_exceeded"))
        self.assert_unharmed(server)

    def test_calls_share_the_pool_with_grpcs(self):
        server = self.serve_http()
        self.connect(server).begin("Simulate", ENDLESS_SIMULATION)
        self.raw(server).send(request_bytes("Simulate", ENDLESS_SIMULATION))
        server.wait_for("running_calls", 2)
        self.assertTrue(post(server, "Plan", PLAN).json()["piles"])

    def test_a_stop_lets_a_request_finish_and_ends_the_rest(self):
        server = self.serve_http("--drain-seconds", 3)
        idle = self.raw(server)
        endless = self.raw(server).send(request_bytes("Simulate", ENDLESS_SIMULATION))
        request = request_bytes("Apply", SMALL_APPLY, "Expect: 100-continue")
        arriving = self.raw(server).send(request[:-1])
        self.assertEqual(arriving.response().status, 100)
        server.wait_for("running_calls", 1)
        server.process.send_signal(signal.SIGTERM)
        self.assertTrue(idle.has_ended())
        response = arriving.send(request[-1:]).response()
        self.assertEqual((response.status, response.headers["Connection"]), (200, "close"))
        self.assertEqual(endless.response().outcome(), (503, "unavailable"))
        self.assertEqual(server.exit_code(), 0)


if __name__ == "__main__":
    unittest.main()
