"""The server as seen by grpcurl, which knows nothing but its address."""

import json
import shutil
import subprocess
import sys
import unittest
from typing import Any

from docs_test import check_page
from harness import PATIENCE, reply, serving, started

SKIPPED = 77
SIMULATE = "polyrules.v1.Rules/Simulate"
SCENARIO = {
    "piles": [{"items": [{"name": "unicorn horn", "buc": "BUC_BLESSED", "copies": 40}]}],
    "actions": [{"zap_piles": {}}],
}
ENDLESS = {"scenario": SCENARIO, "trials": 10**12}


class Grpcurl(unittest.TestCase):
    def setUp(self) -> None:
        self.server = self.enterContext(serving())

    def command(self, verb: str, request: Any = None, *flags: str) -> list[str]:
        data = [] if request is None else ["-d", json.dumps(request)]
        return ["grpcurl", "-plaintext", *flags, *data, self.server.address, verb]

    def ask(self, verb: str, request: Any = None, *flags: str) -> str:
        command = self.command(verb, request, *flags)
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
        return done.stdout + done.stderr

    def test_lists_the_services(self) -> None:
        self.assertLessEqual(
            {"polyrules.v1.Rules", "grpc.health.v1.Health"}, set(self.ask("list").split())
        )

    def test_health(self) -> None:
        check = "grpc.health.v1.Health/Check"
        for service in ("", "polyrules.v1.Rules"):
            self.assertIn('"SERVING"', self.ask(check, {"service": service}))
        self.assertIn("NotFound", self.ask(check, {"service": "other"}))

    def test_one_call_equals_the_command_lines_chunks(self) -> None:
        answer = json.loads(self.ask(SIMULATE, {"scenario": SCENARIO, "seed": 5}))
        tallies = {
            tally["name"]: {each["value"]: int(each["count"]) for each in tally.get("bins", [])}
            for tally in answer["tallies"]
        }
        expected = reply("simulate", "-", "--seed", "5", stdin=json.dumps(SCENARIO).encode())
        self.assertTrue(tallies)
        self.assertEqual(tallies, expected["tallies"])

    def test_status_codes(self) -> None:
        self.assertIn("InvalidArgument", self.ask(SIMULATE, {"scenario": {"ruleset": "rogue"}}))
        self.assertIn("ResourceExhausted", self.ask(SIMULATE, {**ENDLESS, "trials": 10**13}))

    def test_a_deadline_stops_a_simulation(self) -> None:
        with started(
            *self.command(SIMULATE, ENDLESS, "-max-time", "4"), stderr=subprocess.STDOUT
        ) as call:
            self.server.wait_until_busy()
            self.assertIn("DeadlineExceeded", call.communicate(timeout=PATIENCE)[0])
        self.server.wait_until_idle()

    def test_a_client_that_vanishes_stops_its_simulation(self) -> None:
        with started(*self.command(SIMULATE, ENDLESS)):
            self.server.wait_until_busy()
        self.server.wait_until_idle()

    def test_the_commands_of_the_api_page(self) -> None:
        check_page(self, "docs/api.md")

    def test_the_commands_of_the_sessions_page(self) -> None:
        check_page(self, "docs/sessions.md")


if __name__ == "__main__":
    if not shutil.which("grpcurl"):
        print("grpcurl is not on the PATH", file=sys.stderr)
        sys.exit(SKIPPED)
    unittest.main()
