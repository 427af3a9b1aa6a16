"""A test case that starts servers, and watches their metrics, logs and memory."""

import http.client
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from clients import Client
from harness import BINARY, PATIENCE, started, wait_until
from workloads import SMALL_APPLY, ZAP, start

MIB = 1 << 20
# A sanitizer's own memory would hide the server's.
SANITIZED = bool(os.environ.get("POLYRULES_SANITIZERS"))
GAUGES = ("sessions", "queue_depth", "running_calls", "memory_bytes", "buffer_bytes")


class Server:
    def __init__(self, process, log_file, has_http=False):
        self.process = process
        self.log_file = log_file
        self.address = self._announced("listening")
        self.metrics_address = self._announced("metrics")
        self.http_address = self._announced("http") if has_http else None

    def _announced(self, what):
        line = self.process.stdout.readline()
        found = re.fullmatch(rf"{what} on (127\.0\.0\.1:[1-9]\d*)\n", line)
        assert found, (line, self.log_file.read_text())
        return found[1]

    def metrics_text(self):
        connection = http.client.HTTPConnection(self.metrics_address, timeout=PATIENCE)
        try:
            connection.request("GET", "/metrics")
            response = connection.getresponse()
            assert response.status == 200, response.status
            return response.read().decode()
        finally:
            connection.close()

    def samples(self, name, **labels):
        lines = re.findall(rf"^polyrules_{name}(\{{.*\}})? (\S+)$", self.metrics_text(), re.M)
        wanted = [f'{key}="{value}"' for key, value in labels.items()]
        return [float(value) for has, value in lines if all(label in has for label in wanted)]

    def count(self, name, **labels):
        return sum(self.samples(name, **labels))

    def gauge(self, name):
        (value,) = self.samples(name)
        return value

    def wait_for(self, gauge, value):
        wait_until(lambda: self.gauge(gauge) == value, f"{gauge} is {value}")

    def wait_until_empty(self):
        for gauge in GAUGES:
            self.wait_for(gauge, 0)

    def peak_memory(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) * 1024

    def exit_code(self):
        return self.process.wait(PATIENCE)

    def log(self):
        return [json.loads(line) for line in self.log_file.read_text().splitlines()]

    def logged(self, event):
        return [entry for entry in self.log() if entry["event"] == event]


class ServerTest(unittest.TestCase):
    memory_cap = 160 * MIB

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def serve(self, *flags, listen="127.0.0.1:0", runner=()):
        # A file, because a pipe that nobody reads would stop the server.
        log = self.enterContext(tempfile.NamedTemporaryFile(dir=self.folder))
        ports = ("--listen", listen, "--metrics", "127.0.0.1:0")
        command = (*runner, BINARY, "serve", *ports, *map(str, flags))
        process = self.enterContext(started(*command, stderr=log.fileno()))
        return Server(process, Path(log.name), "--http" in flags)

    def serve_http(self, *flags):
        return self.serve("--http", "127.0.0.1:0", *flags)

    def connect(self, server, **settings):
        client = Client(server.address, **settings)
        self.addCleanup(client.close)
        return client

    def started_session(self, client, **world):
        session = client.session()
        session.ask(start=start(**world))
        return session

    def assert_within_memory_cap(self, server):
        if not SANITIZED:
            self.assertLess(server.peak_memory() // MIB, self.memory_cap // MIB, "MiB at the peak")

    def assert_serves_others(self, server, **settings):
        other = self.connect(server, **settings)
        self.assertTrue(other.call("Apply", SMALL_APPLY).events)
        session = self.started_session(other)
        self.assertTrue(session.ask(step={"actions": [ZAP]}).step.events)
        self.assertEqual(session.finish().name, "OK")
        other.close()
        self.assert_within_memory_cap(server)

    def assert_fails_to_serve(self, *flags, saying, status=2):
        done = subprocess.run(
            [BINARY, "serve", *map(str, flags)], capture_output=True, text=True, timeout=PATIENCE
        )
        self.assertEqual(done.returncode, status, done)
        self.assertIn(saying, done.stderr)
        self.assertNotIn("listening on", done.stdout)
