"""A call that is cancelled or past its deadline gives the pool back."""

import unittest

import harness
from clients import Code, read_to_end
from servers import ServerTest
from workloads import (
    CROWDED,
    ENDLESS_FLAGS,
    ENDLESS_ODDS,
    ENDLESS_PLAN,
    ENDLESS_QUESTION,
    ENDLESS_SIMULATION,
    SMALL_SIMULATION,
)

ENDLESS_CALLS = {
    "Simulate": ENDLESS_SIMULATION,
    "WatchSimulation": {"simulation": ENDLESS_SIMULATION},
    "Odds": ENDLESS_ODDS,
    "Plan": ENDLESS_PLAN,
}


class Cancellation(ServerTest):
    def setUp(self):
        super().setUp()
        self.server = self.serve("--workers", 1, *ENDLESS_FLAGS)
        self.client = self.connect(self.server)
        self.processor = harness.Server(self.server.process, self.server.address)

    def tearDown(self):
        # The gauges could be cleared while the work goes on.
        self.processor.wait_until_idle()

    def assert_pool_is_free(self):
        self.server.wait_until_empty()
        self.assertEqual(self.client.call("Simulate", SMALL_SIMULATION).trials, 1000)
        self.server.wait_until_empty()

    def test_cancelling(self):
        for method, request in ENDLESS_CALLS.items():
            with self.subTest(method):
                call = self.client.replies(method, request)
                self.server.wait_for("running_calls", 1)
                self.assert_serves_others(self.server)
                self.assertTrue(call.cancel())
                self.assert_pool_is_free()
                self.assertEqual(
                    self.server.count("calls_total", method=method, code="CANCELLED"), 1
                )

    def test_deadlines(self):
        for method, request in ENDLESS_CALLS.items():
            with self.subTest(method):
                call = read_to_end(self.client.replies(method, request, timeout=0.3))
                self.assertEqual(call.code(), Code.DEADLINE_EXCEEDED)
                self.assert_pool_is_free()

    def test_cancelling_a_session_that_asked_for_odds(self):
        session = self.client.session()
        session.ask(start={"scenario": CROWDED, "seed": 1})
        session.outbox.put({"odds": ENDLESS_QUESTION})
        self.processor.wait_until_busy()
        self.assert_serves_others(self.server)
        session.stream.cancel()
        self.assert_pool_is_free()

    def test_long_calls_share_one_worker(self):
        request = {"simulation": ENDLESS_SIMULATION}
        calls = [self.client.replies("WatchSimulation", request) for _ in range(3)]
        for call in calls:
            first = next(call).so_far.trials
            self.assertTrue(any(report.so_far.trials > first for report in call))
        for call in calls:
            call.cancel()
        self.assert_pool_is_free()


if __name__ == "__main__":
    unittest.main()
