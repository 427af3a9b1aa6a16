"""A program can tell what is wrong, and whether to try again, without reading the text."""

import subprocess
import unittest

from clients import Code, details
from harness import BINARY, PATIENCE, started, wait_until
from schema import length_delimited
from servers import MIB, ServerTest
from workloads import ENDLESS_SIMULATION, RISK, SMALL_APPLY, horns, start

MISSPELT = {"piles": [{"items": [{"name": "dagger"}, {"name": "unicorn hron"}]}]}


class Details(ServerTest):
    def test_a_bad_request_names_its_field(self):
        client = self.connect(self.serve())
        for method, request, field in [
            ("Apply", {"scenario": MISSPELT}, "piles[0].items[1].name"),
            (
                "ApplyBatch",
                {"requests": [SMALL_APPLY, {"scenario": MISSPELT}]},
                "requests[1].scenario.piles[0].items[1].name",
            ),
            ("WatchSimulation", {"simulation": {"trials": 0}}, "trials"),
            ("Odds", {"scenario": {"text": "a - a magic markr"}}, "text"),
            ("Parse", {"text": "a - a magic markr"}, "text"),
            ("Risk", {**RISK, "inventory": "a - a magic markr"}, "inventory"),
            ("Risk", {**RISK, "inventory": "", "scenario": {"hero": {"dead": True}}}, "hero.dead"),
            ("ListObjects", {"names": ["é" * 100_000]}, "names[0]"),
            ("Apply", b"\xff", ""),
        ]:
            with self.subTest(method=method, field=field):
                call = client.outcome(method, request)
                self.assertEqual(call.code(), Code.INVALID_ARGUMENT)
                self.assertEqual(list(details(call)), ["BadRequest"])
                (violation,) = details(call)["BadRequest"].field_violations
                self.assertEqual(violation.field, field)
                self.assertTrue(violation.description)
                self.assertTrue(call.details().endswith(violation.description))

    def test_a_request_that_is_too_large_is_not_to_be_repeated(self):
        client = self.connect(self.serve("--max-events", 5))
        for request, limit, kinds in [
            ({"scenario": horns(10_001)}, "stacks", ["BadRequest", "QuotaFailure"]),
            (SMALL_APPLY, "events", ["QuotaFailure"]),
            (length_delimited(15, bytes(4 * MIB)), "request size", ["QuotaFailure"]),
        ]:
            found = details(client.outcome("Apply", request))
            self.assertEqual(list(found), kinds)
            self.assertEqual(found["QuotaFailure"].violations[0].subject, limit)

    def test_overload_is(self):
        client = self.connect(self.serve("--max-sessions", 1))
        session = self.started_session(client)
        found = details(client.outcome("Session", {"start": start()}))
        self.assertEqual(list(found), ["QuotaFailure", "RetryInfo"])

        error = session.send({"start": {"scenario": MISSPELT}}).error
        self.assertEqual(error.field, "start.scenario.piles[0].items[1].name")
        self.assertEqual((error.limit, error.retry_milliseconds), ("", 0))

    def test_the_command_line_tries_again_when_told_to(self):
        server = self.serve("--max-queue", 1, "--max-long-calls", 1)
        hog, other = self.connect(server), self.connect(server)
        for client in hog, other:
            next(client.replies("WatchSimulation", {"simulation": ENDLESS_SIMULATION}))
        command = (BINARY, "objects", "dagger", "--server", server.address)
        with started(*command, stderr=subprocess.STDOUT) as asking:
            wait_until(
                lambda: server.count("calls_total", code="RESOURCE_EXHAUSTED"), "it is refused"
            )
            hog.close()
            self.assertIn("dagger", asking.communicate(timeout=PATIENCE)[0])
            self.assertEqual(asking.returncode, 0)


if __name__ == "__main__":
    unittest.main()
