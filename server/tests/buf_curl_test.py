"""Another's client of the Connect protocol gets what gRPC's does, and is refused alike."""

import json
import shutil
import subprocess
import sys
import unittest

from google.protobuf import json_format
from harness import PATIENCE, ROOT
from http_clients import post
from schema import UNARY_METHODS, decoder, path
from servers import ServerTest
from workloads import FODDER, RISK, SMALL_APPLY, SMALL_SIMULATION, zapped

SKIPPED = 77
TOKEN = "0123456789abcdef-0123"
PLAN = {"inventory": FODDER.read_text(), "wants": [{"text": "magic marker"}], "seed": 1}
REQUESTS = {
    "Apply": SMALL_APPLY,
    "ApplyBatch": {"requests": [SMALL_APPLY] * 2},
    "Simulate": SMALL_SIMULATION,
    "Odds": {"scenario": zapped(2), "tallies": ["stacks"]},
    "Parse": {"text": FODDER.read_text()},
    "ListRulesets": {},
    "ListTallies": {},
    "ListObjects": {"ruleset": "slashem"},
    "ListSpecies": {},
    "Plan": PLAN,
    "Fodder": {"want": {"text": "magic marker"}, "charges": 1, "chance": 0.1, "seed": 1},
    "Forms": {"features": ["FORM_FEATURE_FLIES"]},
    "Risk": {**RISK, "seed": 1},
    "Pet": {"scenario": {"monster": {"species": "large dog"}}, "tries": 1, "seed": 1},
    "Deal": {"seed": 1},
    "Grade": {"drill": {"seed": 1}, "answers": ["stop"]},
    "Explain": {"plan": PLAN},
}


class BufCurl(ServerTest):
    def setUp(self):
        super().setUp()
        (self.folder / "tokens").write_text(TOKEN)
        self.server = self.serve_http("--token-file", self.folder / "tokens")
        self.schema = self.folder / "schema.binpb"
        subprocess.run(["buf", "build", ROOT / "proto", "-o", self.schema], check=True)

    def curl(self, method, request, *headers):
        command = ["buf", "curl", "--protocol", "connect", "--schema", self.schema, "-d", "@-"]
        command += [f"--header={header}" for header in headers]
        return subprocess.run(
            [*command, f"http://{self.server.http_address}{path(method)}"],
            input=json.dumps(request),
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def assert_refused(self, done, code):
        self.assertNotEqual(done.returncode, 0)
        self.assertEqual((done.stdout, json.loads(done.stderr)["code"]), ("", code))

    def test_every_unary_rpc_answers_as_by_grpc(self):
        self.assertCountEqual(REQUESTS, UNARY_METHODS)
        client = self.connect(self.server, authorization=f"Bearer {TOKEN}")
        bearer = {"Authorization": f"Bearer {TOKEN}"}
        for method, request in REQUESTS.items():
            with self.subTest(method):
                expected = client.call(method, request)
                self.assertGreater(expected.ByteSize(), 0)
                # buf sends binary, and prints the reply as JSON.
                done = self.curl(method, request, f"Authorization: Bearer {TOKEN}")
                self.assertEqual(done.returncode, 0, done.stderr)
                for text in (done.stdout, post(self.server, method, request, bearer).body):
                    self.assertEqual(json_format.Parse(text, decoder(method)(b"")), expected)

    def test_each_is_refused_without_a_token_or_from_another_origin(self):
        foreign = (f"Authorization: Bearer {TOKEN}", "Origin: https://other.example")
        for method, request in REQUESTS.items():
            with self.subTest(method):
                self.assert_refused(self.curl(method, request), "unauthenticated")
                self.assert_refused(self.curl(method, request, *foreign), "permission_denied")

    def test_it_reads_an_error(self):
        request = {"scenario": {"ruleset": "rogue"}}
        done = self.curl("Apply", request, f"Authorization: Bearer {TOKEN}")
        self.assert_refused(done, "invalid_argument")
        self.assertEqual(json.loads(done.stderr)["details"][0]["type"], "google.rpc.BadRequest")


if __name__ == "__main__":
    if not shutil.which("buf"):
        print("buf is not on the PATH", file=sys.stderr)
        sys.exit(SKIPPED)
    unittest.main()
