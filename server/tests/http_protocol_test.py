"""The Connect protocol and the page's files, as clients really ask for them."""

import base64
import gzip
import json
import re
import signal
import unittest

from clients import details
from google.rpc.error_details_pb2 import BadRequest
from harness import BINARY, PATIENCE, ROOT, run, started, wait_until
from http_clients import RawConnection, fetch, head_of, post, request_bytes
from schema import as_json, decoder, encode, path
from servers import ServerTest
from workloads import LARGE_APPLY, SMALL_APPLY, SMALL_SIMULATION


class Protocol(ServerTest):
    def setUp(self):
        super().setUp()
        self.server = self.serve_http()
        self.client = self.connect(self.server)
        self.applied = as_json(self.client.call("Apply", SMALL_APPLY))

    def raw(self):
        connection = RawConnection(self.server)
        self.addCleanup(connection.close)
        return connection

    def test_binary(self):
        binary = {"Content-Type": "application/proto"}
        response = post(self.server, "Apply", encode("Apply", SMALL_APPLY), binary)
        self.assertEqual(response.headers["Content-Type"], "application/proto")
        self.assertEqual(as_json(decoder("Apply")(response.body)), self.applied)

    def test_json_is_as_lenient_as_a_file(self):
        item = '{"name": "Unicorn Horn", "copies": 10}'
        text = f'{{"scenario": {{"piles": [{{"items": [{item}]}}],\r\n'
        text += '"actions": [{"zapPiles": {}}]}, "seed": "1"}'
        headers = {"Content-Type": "Application/JSON; charset=utf-8"}
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            response = post(self.server, "Apply", text.encode(encoding), headers)
            self.assertEqual(response.json(), self.applied)

    def test_gzip_both_ways(self):
        headers = {"Content-Encoding": "gzip", "Accept-Encoding": "br, gzip"}
        body = gzip.compress(json.dumps(LARGE_APPLY).encode())
        response = post(self.server, "Apply", body, headers)
        self.assertEqual(response.headers["Content-Encoding"], "gzip")
        plain = post(self.server, "Apply", LARGE_APPLY, {"Accept-Encoding": "gzip;q=0"})
        self.assertEqual(json.loads(gzip.decompress(response.body)), plain.json())

    def test_chunks_and_expect(self):
        body = json.dumps(SMALL_APPLY).encode()
        self.assertEqual(
            post(self.server, "Apply", iter([body[:9], body[9:]])).json(), self.applied
        )
        connection = self.raw()
        connection.send(head_of("Apply", f"Content-Length: {len(body)}", "Expect: 100-continue"))
        self.assertEqual(connection.response().status, 100)
        self.assertEqual(connection.send(body).response().json(), self.applied)

    def test_pipelined_requests_are_answered_in_order(self):
        pair = request_bytes("Simulate", SMALL_SIMULATION) + request_bytes("Apply", SMALL_APPLY)
        connection = self.raw().send(pair * 100)
        for _ in range(100):
            self.assertEqual(connection.response().json()["trials"], "1000")
            self.assertEqual(connection.response().json(), self.applied)

    def test_an_error_is_as_by_grpc(self):
        request = {"scenario": {"piles": [{"items": [{"name": "unicorn hron"}]}]}}
        response, failed = (
            post(self.server, "Apply", request),
            self.client.outcome("Apply", request),
        )
        self.assertEqual(response.outcome(), (400, "invalid_argument"))
        self.assertEqual(response.json()["message"], failed.details())
        (detail,) = response.json()["details"]
        expected = details(failed)["BadRequest"]
        self.assertEqual(BadRequest.FromString(base64.b64decode(detail["value"] + "==")), expected)
        self.assertEqual(detail["debug"], as_json(expected))

    def test_bad_requests_name_the_cause(self):
        form = "application/x-www-form-urlencoded"
        for body, headers, status, saying in (
            (b'{\n"seed": }', {}, 400, "line 2"),
            (b'{"sead": 1}', {}, 400, "seed"),
            (b"{}", {"Content-Type": form}, 415, "application/json"),
            (b"{}", {"Content-Type": "text/plain"}, 415, "application/json"),
            (b"\xff", {"Content-Type": "application/proto"}, 400, "ApplyRequest"),
            (b"{}", {"Content-Encoding": "gzip"}, 400, "gzip"),
            (b"{}", {"Content-Encoding": "br"}, 501, "gzip"),
            (b"{}", {"Connect-Timeout-Ms": "soon"}, 400, "Connect-Timeout-Ms"),
            (b"{}", {"Connect-Protocol-Version": "2"}, 400, "Connect-Protocol-Version"),
        ):
            with self.subTest(body=body, headers=headers):
                response = post(self.server, "Apply", body, headers)
                self.assertEqual(response.status, status)
                self.assertIn(saying, response.json()["message"])
        self.assertEqual(
            self.raw().send(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n").response().status, 400
        )

    def test_what_is_no_unary_rpc(self):
        for verb, target, status, saying in (
            ("GET", path("Apply"), 405, "POST"),
            ("POST", "/", 405, "GET"),
            ("POST", path("Session"), 404, "needs gRPC"),
            ("POST", "/polyrules.v1.Rules/Wish", 404, "no file or RPC"),
            ("GET", "/../README.md", 404, "no file or RPC"),
            ("GET", "/tests/browser.py", 404, "no file or RPC"),
        ):
            with self.subTest(target):
                response = fetch(self.server.http_address, verb, target)
                self.assertEqual(response.outcome(), (status, "unimplemented"))
                self.assertIn(saying, response.json()["message"])

    def test_calls_count_in_the_same_metrics(self):
        post(self.server, "Apply", SMALL_APPLY)
        post(self.server, "Apply", b"{")
        post(self.server, "Simulate", SMALL_SIMULATION)
        wait_until(lambda: self.server.count("calls_total") == 4, "all are counted")
        self.assertEqual(self.server.count("calls_total", method="Apply", code="OK"), 2)
        self.assertEqual(self.server.count("calls_total", code="INVALID_ARGUMENT"), 1)
        self.assertEqual(self.server.count("trials_total"), 1002)
        self.server.wait_until_empty()

    def test_the_page_is_served_whole_under_its_policy(self):
        web = ROOT / "web"
        files = [it for it in web.rglob("*.*") if it.relative_to(web).parts[0] != "tests"]
        self.assertIn(web / "js/main.js", files)
        for file in files:
            response = fetch(self.server.http_address, "GET", f"/{file.relative_to(web)}?v=1")
            self.assertEqual(response.body, file.read_bytes(), file)
        page = fetch(self.server.http_address, "GET", "/")
        self.assertEqual(page.body, (web / "index.html").read_bytes())
        policy = page.headers["Content-Security-Policy"]
        self.assertIn("default-src 'none'", policy)
        self.assertNotRegex(policy, r"unsafe|\*|https?:|data:")


class WebCommand(unittest.TestCase):
    def test_it_serves_the_page_until_it_is_interrupted(self):
        with started(BINARY, "web", "--port", "0") as process:
            address, port = re.search(
                r"http://(127\.0\.0\.1:(\d+))/ ", process.stdout.readline()
            ).groups()
            self.assertIn(b"<title>polyrules", fetch(address, "GET", "/").body)
            second = run("web", "--port", port)
            self.assertNotEqual(second.returncode, 0)
            self.assertIn(b"--port picks another", second.stderr)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(PATIENCE), 0)


if __name__ == "__main__":
    unittest.main()
