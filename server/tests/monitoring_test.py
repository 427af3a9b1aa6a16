"""Metrics count what happened, and the log is one JSON object a line."""

import unittest

from clients import Code
from harness import wait_until
from servers import GAUGES, ServerTest
from workloads import SMALL_APPLY, SMALL_SIMULATION, ZAP

AWKWARD_NAME = {"names": ['two\nlines, a "quote" and a \\']}


class Metrics(ServerTest):
    def setUp(self):
        super().setUp()
        self.server = self.serve()
        self.client = self.connect(self.server)

    def assert_counts(self, expected, name, **labels):
        # A call may be counted just after its reply has left.
        wait_until(lambda: self.server.count(name, **labels) >= expected, f"{name} is {expected}")
        self.assertEqual(self.server.count(name, **labels), expected)

    def test_calls_by_method_and_code(self):
        for _ in range(3):
            self.client.call("Apply", SMALL_APPLY)
        for _ in range(2):
            self.client.outcome("Apply", b"\xff")
        self.client.call("ListRulesets", {})
        self.assert_counts(3, "calls_total", method="Apply", code="OK")
        self.assert_counts(2, "calls_total", method="Apply", code="INVALID_ARGUMENT")
        self.assert_counts(1, "calls_total", method="ListRulesets", code="OK")
        self.assert_counts(6, "calls_total")
        self.assert_counts(5, "call_seconds_count", method="Apply")
        buckets = self.server.samples("call_seconds_bucket", method="Apply")
        self.assertEqual((buckets, buckets[-1]), (sorted(buckets), 5))
        self.assertGreater(self.server.count("call_seconds_sum", method="Apply"), 0)

    def test_errors_start_at_0(self):
        for code in "INVALID_ARGUMENT", "RESOURCE_EXHAUSTED", "UNAVAILABLE", "INTERNAL":
            self.assertEqual(self.server.samples("calls_total", method="Odds", code=code), [0])
            self.assertEqual(self.server.samples("session_commands_total", code=code), [0])

    def test_trials(self):
        self.client.call("Simulate", SMALL_SIMULATION)
        self.assert_counts(1000, "trials_total")
        list(self.client.replies("WatchSimulation", {"simulation": SMALL_SIMULATION}))
        self.assert_counts(2000, "trials_total")

    def test_sessions(self):
        session = self.started_session(self.client)
        session.ask(step={"actions": [ZAP]})
        session.send({"world": 9, "state": {}})
        self.assertEqual(self.server.gauge("sessions"), 1)
        self.assert_counts(2, "session_commands_total", code="OK")
        self.assert_counts(1, "session_commands_total", code="FAILED_PRECONDITION")
        self.assertEqual(session.finish(), Code.OK)
        self.assert_counts(1, "calls_total", method="Session", code="OK")
        self.server.wait_until_empty()

    def test_types(self):
        self.assert_serves_others(self.server)
        self.assert_counts(2, "calls_total")
        types = dict.fromkeys(GAUGES, "gauge") | {"call_seconds": "histogram"}
        types |= dict.fromkeys(("calls_total", "session_commands_total", "trials_total"), "counter")
        text = self.server.metrics_text()
        for name, kind in types.items():
            self.assertIn(f"# TYPE polyrules_{name} {kind}\n", text)

    def test_clients_cannot_invent_labels(self):
        call = self.client.channel.unary_unary("/polyrules.v1.Rules/Wish").future(b"")
        self.assertEqual(call.code(), Code.UNIMPLEMENTED)
        self.assert_serves_others(self.server)
        self.assertNotIn("Wish", self.server.metrics_text())


class Logs(ServerTest):
    def log_of_a_run(self, level):
        tokens = self.folder / "tokens"
        tokens.write_text("right-secret-0123456789\n")
        server = self.serve("--log-level", level, "--token-file", tokens)
        for secret in ("right-secret-0123456789", "wrong-secret-0123456789"):
            client = self.connect(server, authorization=f"Bearer {secret}")
            client.outcome("Apply", SMALL_APPLY)
            client.outcome("ListObjects", AWKWARD_NAME)
            client.close()
        server.process.terminate()
        self.assertEqual(server.exit_code(), 0)
        self.assertEqual(server.process.stdout.read(), "")
        self.assertNotIn("secret-0123456789", server.log_file.read_text())
        for entry in server.log():
            self.assertLessEqual({"time", "level", "event"}, entry.keys())
            self.assertRegex(entry["time"], r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d")
        return server.log()

    def test_levels(self):
        for level, shown in (("warning", ()), ("info", ("info",)), ("debug", ("info", "debug"))):
            with self.subTest(level):
                levels = {entry["level"] for entry in self.log_of_a_run(level)}
                self.assertEqual(levels - {"warning", "error"}, set(shown))


if __name__ == "__main__":
    unittest.main()
