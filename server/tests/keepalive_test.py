"""Pings keep a session, and find a server that has frozen."""

import signal
import subprocess
import time
import unittest

from harness import BINARY, EXAMPLE, PATIENCE, started
from servers import ServerTest
from workloads import ENDLESS_SIMULATION

EAGER_PINGS = (
    ("grpc.keepalive_time_ms", 1000),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.max_pings_without_data", 0),
)


class Keepalive(ServerTest):
    def test_a_client_may_ping(self):
        server = self.serve()
        session = self.started_session(self.connect(server, options=EAGER_PINGS))
        request = {**ENDLESS_SIMULATION, "threads": 1}
        running = self.connect(server, options=EAGER_PINGS).begin("Simulate", request)
        # gRPC's default ends a connection at its fourth ping.
        time.sleep(8)
        self.assertFalse(running.done())
        self.assertTrue(session.ask(state={}).state.piles)

    def test_the_command_line_gives_up_on_a_frozen_server(self):
        server = self.serve()
        command = (BINARY, "simulate", EXAMPLE, "--trials", "1e12", "--server", server.address)
        with started(*command, stderr=subprocess.STDOUT) as asking:
            server.wait_for("running_calls", 1)
            server.process.send_signal(signal.SIGSTOP)
            self.assertIn("no server answers", asking.communicate(timeout=PATIENCE)[0])


if __name__ == "__main__":
    unittest.main()
