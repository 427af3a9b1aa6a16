"""Clients that vanish, never read, or fall silent cost the others nothing."""

import itertools
import socket
import sys
import time
import unittest
from pathlib import Path

from clients import SMALL_WINDOW, Code, read_to_end
from harness import started, wait_until
from servers import MIB, ServerTest
from workloads import ENDLESS_FLAGS, ENDLESS_SIMULATION, LARGE_APPLY, SMALL_APPLY, start, zapped

# Its progress reports are large enough to fill a small window.
WORDY_SIMULATION = {**ENDLESS_SIMULATION, "scenario": zapped(10), "tallies": ["items.name"]}


def flood_of_reads():
    return itertools.chain([{"start": start(stacks=2000)}], itertools.repeat({"state": {}}))


class Vanishing(ServerTest):
    def test_a_killed_client_leaves_nothing_behind(self):
        server = self.serve(*ENDLESS_FLAGS)
        script = Path(__file__).with_name("vanishing_client.py")
        with started(sys.executable, script, server.address) as client:
            self.assertEqual(client.stdout.readline(), "ready\n")
            server.wait_for("sessions", 2)
            wait_until(lambda: server.gauge("running_calls") >= 3, "its calls run")
            wait_until(lambda: server.gauge("buffer_bytes") > 0, "its reply waits")
            self.assert_serves_others(server)
        server.wait_until_empty()
        self.assert_serves_others(server)

    def test_sessions_dropped_with_commands_in_flight(self):
        server = self.serve()
        for responses_read in range(20):
            client = self.connect(server)
            stream = client.exchange("Session", flood_of_reads())
            for _ in range(responses_read):
                next(stream)
            client.close()
        server.wait_until_empty()
        self.assert_serves_others(server)

    def test_connections_that_never_speak(self):
        server = self.serve()
        for address in (server.address, server.metrics_address):
            host, port = address.split(":")
            self.enterContext(socket.create_connection((host, int(port))))
        self.assert_serves_others(server)
        server.wait_until_empty()


class NeverReading(ServerTest):
    def assert_cancelled_for_stalling(self, server, method, call):
        wait_until(lambda: server.count("calls_total", method=method) == 1, "the call is ended")
        server.wait_until_empty()
        self.assertEqual(read_to_end(call).code(), Code.CANCELLED)
        self.assert_serves_others(server)

    def test_an_unread_reply_is_dropped(self):
        server = self.serve("--stall-seconds", 1)
        call = self.connect(server, options=SMALL_WINDOW).replies("Apply", LARGE_APPLY)
        self.assert_cancelled_for_stalling(server, "Apply", call)

    def test_an_unread_simulation_is_stopped(self):
        server = self.serve("--stall-seconds", 1)
        client = self.connect(server, options=SMALL_WINDOW)
        call = client.replies("WatchSimulation", {"simulation": WORDY_SIMULATION})
        self.assert_cancelled_for_stalling(server, "WatchSimulation", call)

    def test_an_unread_session_is_ended(self):
        server = self.serve("--stall-seconds", 1)
        call = self.connect(server, options=SMALL_WINDOW).exchange("Session", flood_of_reads())
        self.assert_cancelled_for_stalling(server, "Session", call)

    def test_unread_sessions_hold_one_reply_each(self):
        server = self.serve("--stall-seconds", 600)
        client = self.connect(server, options=SMALL_WINDOW)
        for _ in range(8):
            client.exchange("Session", flood_of_reads())
        wait_until(lambda: server.count("session_commands_total") >= 8, "each has a reply")
        self.assert_serves_others(server)
        self.assertTrue(client.call("Apply", SMALL_APPLY).events)
        self.assertLess(server.count("session_commands_total"), 8 * 4)
        self.assertLess(server.gauge("buffer_bytes"), 16 * MIB)
        client.close()
        server.wait_until_empty()

    def test_a_late_reader_gets_its_reply(self):
        server = self.serve("--stall-seconds", 600)
        call = self.connect(server, options=SMALL_WINDOW).replies("Apply", LARGE_APPLY)
        wait_until(lambda: server.gauge("buffer_bytes") > 100_000, "the reply waits")
        self.assertEqual(list(call), [self.connect(server).call("Apply", LARGE_APPLY)])
        server.wait_until_empty()


class Idle(ServerTest):
    def test_an_idle_session_gets_a_farewell(self):
        server = self.serve("--idle-seconds", 1)
        client = self.connect(server)
        silent = client.session()
        session = client.session()
        state = session.ask(start=start()).step.state
        (saved,) = next(session.stream).farewell.worlds
        self.assertEqual(session.finish(), Code.DEADLINE_EXCEEDED)
        self.assertTrue(next(silent.stream).HasField("farewell"))
        self.assertEqual(silent.finish(), Code.DEADLINE_EXCEEDED)
        server.wait_until_empty()

        resumed = self.connect(self.serve()).session()
        resumed.restore(saved.snapshot)
        self.assertEqual(resumed.ask(state={}).state, state)
        self.assert_serves_others(server)

    def test_a_large_farewell_waits_until_the_room_is_needed(self):
        server = self.serve("--idle-seconds", 1, "--stall-seconds", 1, "--max-sessions", 8)
        late, later = (
            self.started_session(self.connect(server, options=SMALL_WINDOW), stacks=5000)
            for _ in range(2)
        )
        time.sleep(4)
        self.assertEqual(len(late.send({"state": {}}).farewell.worlds), 1)
        self.assertEqual(late.finish(), Code.DEADLINE_EXCEEDED)

        for _ in range(3):
            self.started_session(self.connect(server))
        wait_until(lambda: server.logged("farewell_undelivered"), "the loss is logged")
        self.assertEqual(later.finish(), Code.CANCELLED)


if __name__ == "__main__":
    unittest.main()
