"""Starting, stopping, and standing beside other servers."""

import signal
import unittest

from clients import SMALL_WINDOW, Client, Code, read_to_end
from harness import wait_until
from schema import OWN_METHODS, OWN_SERVICES, as_json
from servers import ServerTest
from workloads import ENDLESS_SIMULATION, LARGE_APPLY, SMALL_APPLY, ZAP


def health(client, service=""):
    return as_json(client.call("Check", {"service": service}))["status"]


class Starting(ServerTest):
    def test_every_method_of_the_schema_is_served(self):
        client = self.connect(self.serve())
        for method in OWN_METHODS:
            with self.subTest(method):
                self.assertIn(client.outcome(method, b"").code(), (Code.OK, Code.INVALID_ARGUMENT))

    def test_reflection_describes_every_service(self):
        client = self.connect(self.serve())
        for service in (*OWN_SERVICES, "grpc.health.v1.Health"):
            request = {"file_containing_symbol": service}
            (reply,) = client.exchange("ServerReflectionInfo", [request])
            self.assertTrue(reply.file_descriptor_response.file_descriptor_proto, service)


class Stopping(ServerTest):
    def test_health_turns_while_calls_drain(self):
        server = self.serve("--drain-seconds", 600)
        client = self.connect(server)
        for service in ("", *OWN_SERVICES):
            self.assertEqual(health(client, service), "SERVING")
        watch = client.replies("Watch", {})
        self.assertEqual(as_json(next(watch)), {"status": "SERVING"})
        running = client.replies("WatchSimulation", {"simulation": ENDLESS_SIMULATION})
        next(running)

        server.process.terminate()
        self.assertEqual(as_json(next(watch)), {"status": "NOT_SERVING"})
        for service in ("", *OWN_SERVICES):
            self.assertEqual(health(client, service), "NOT_SERVING")
        self.assertLess(next(running).so_far.trials, next(running).so_far.trials)
        running.cancel()
        # The health watch is still open, and must not hold the server back.
        self.assertEqual(server.exit_code(), 0)

    def test_running_calls_finish(self):
        server = self.serve("--drain-seconds", 600, "--workers", 1)
        client = self.connect(server)
        expected = client.call("Apply", LARGE_APPLY)
        server.wait_until_empty()
        unread = self.connect(server, options=SMALL_WINDOW).replies("Apply", LARGE_APPLY)
        wait_until(lambda: server.gauge("buffer_bytes") >= expected.ByteSize(), "the reply waits")
        request = {**SMALL_APPLY, "trials": 500_000, "engine": "ENGINE_SCALAR"}
        running = client.begin("Simulate", request)
        wait_until(lambda: server.gauge("running_calls") or running.done(), "it runs")

        server.process.terminate()
        self.assertEqual(running.result().trials, 500_000)
        self.assertEqual(list(unread), [expected])
        self.assertEqual(server.exit_code(), 0)

    def test_the_drain_has_an_end(self):
        server = self.serve("--drain-seconds", 1)
        self.connect(server, options=SMALL_WINDOW).replies("Apply", LARGE_APPLY)
        running = self.connect(server).replies(
            "WatchSimulation", {"simulation": ENDLESS_SIMULATION}
        )
        next(running)
        server.process.terminate()
        self.assertEqual(read_to_end(running).code(), Code.UNAVAILABLE)
        self.assertEqual(server.exit_code(), 0)

    def test_each_session_gets_its_farewell(self):
        for stop in (signal.SIGTERM, signal.SIGINT):
            server = self.serve()
            clients = [self.connect(server) for _ in range(3)]
            sessions = [self.started_session(clients[n % 3], seed=n) for n in range(12)]
            expected = []
            for session in sessions:
                session.ask(fork={"into": 7})
                session.ask(step={"actions": [ZAP]})
                expected.append([(world, session.snapshot(world)) for world in (0, 7)])

            server.process.send_signal(stop)
            for session, worlds in zip(sessions, expected, strict=True):
                farewell = next(session.stream).farewell
                self.assertEqual([(it.world, it.snapshot) for it in farewell.worlds], worlds)
                self.assertEqual(session.finish(), Code.UNAVAILABLE)
            self.assertEqual(server.exit_code(), 0)


class Neighbours(ServerTest):
    def test_a_used_port_is_not_shared(self):
        first = self.serve()
        for used in (first.address, first.metrics_address):
            self.assert_fails_to_serve("--listen", used, saying=used)
            self.assert_fails_to_serve("--listen", "127.0.0.1:0", "--metrics", used, saying=used)
        self.assert_serves_others(first)

    def test_two_replicas_behind_round_robin(self):
        replicas = [self.serve(), self.serve()]
        target = "ipv4:" + ",".join(replica.address for replica in replicas)
        client = Client(target, options=[("grpc.lb_policy_name", "round_robin")])
        self.addCleanup(client.close)
        expected = client.call("Apply", SMALL_APPLY)

        def both_have_answered():
            self.assertEqual(client.call("Apply", SMALL_APPLY), expected)
            return all(it.count("calls_total", method="Apply") >= 3 for it in replicas)

        wait_until(both_have_answered, "both have answered")
        replicas[0].process.terminate()
        self.assertEqual(replicas[0].exit_code(), 0)
        wait_until(
            lambda: all(client.outcome("Apply", SMALL_APPLY).code() == Code.OK for _ in range(10)),
            "the other takes every call",
        )
        self.assertEqual(client.call("Apply", SMALL_APPLY), expected)


if __name__ == "__main__":
    unittest.main()
