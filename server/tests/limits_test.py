"""Past each limit the answer is RESOURCE_EXHAUSTED, and other clients are still served."""

import unittest

from clients import SMALL_WINDOW, Code, read_to_end
from harness import wait_until
from servers import MIB, ServerTest
from workloads import LARGE_APPLY, SMALL_APPLY, ZAP, horns, start, zapped


def pile_of(item):
    return {"piles": [{"items": [item]}]}


def sacks(depth):
    return {"name": "sack", "contents": [sacks(depth - 1)] if depth > 1 else []}


def newts(count):
    others = [{"species": "newt", "distance": 2 + i} for i in range(count - 1)]
    return {"monster": {"species": "newt", "distance": 1}, "further_monsters": others}


# For each flag: its value, a scenario within it, and one past it.
SCENARIO_LIMITS = {
    "stacks": (20, horns(20), horns(21)),
    "nesting": (3, pile_of(sacks(3)), pile_of(sacks(5))),
    "quantity": (50, *(pile_of({"name": "arrow", "quantity": n}) for n in (50, 51))),
    "monsters": (2, newts(2), newts(3)),
    "actions": (4, *({**horns(1), "actions": [ZAP] * n} for n in (4, 5))),
    "turns": (70, *({"actions": [{"wait": {"turns": n}}]} for n in (70, 71))),
    "events": (60, zapped(10), zapped(100)),
}


class RequestLimits(ServerTest):
    def assert_refused(self, call, limit):
        self.assertEqual(call.code(), Code.RESOURCE_EXHAUSTED, call.details())
        self.assertIn(str(limit), call.details())

    def test_limits_on_scenarios(self):
        for name, (limit, within, past) in SCENARIO_LIMITS.items():
            with self.subTest(name):
                server = self.serve(f"--max-{name}", limit)
                client = self.connect(server)
                client.call("Apply", {"scenario": within, "seed": 1})
                request = {"scenario": past, "seed": 1}
                self.assert_refused(client.outcome("Apply", request), limit)
                self.assert_refused(client.outcome("ApplyBatch", {"requests": [request]}), limit)
                session = client.session()
                self.assertEqual(session.refusal({"start": request}), Code.RESOURCE_EXHAUSTED)
                session.ask(start={"scenario": within, "seed": 1})
                self.assert_serves_others(server)

    def test_trials(self):
        server = self.serve("--max-trials", 500)
        client = self.connect(server)
        self.assertEqual(client.call("Simulate", {**SMALL_APPLY, "trials": 500}).trials, 500)
        listing = client.replies("ListTallies", {})
        read_to_end(listing)
        self.assertIn(("polyrules-max-trials", "500"), listing.trailing_metadata())
        past = {**SMALL_APPLY, "trials": 501}
        self.assert_refused(client.outcome("Simulate", past), 500)
        self.assert_refused(client.outcome("WatchSimulation", {"simulation": past}), 500)
        self.assert_serves_others(server)

    def test_request_bytes(self):
        server = self.serve("--max-request-bytes", 1000)
        client = self.connect(server)
        client.call("Parse", {"text": "\n" * 997})
        self.assert_refused(client.outcome("Parse", {"text": "\n" * 998}), 1000)
        self.assert_serves_others(server)

    def test_odds_steps(self):
        server = self.serve("--max-odds-steps", 1000)
        call = self.connect(server).outcome("Odds", {"scenario": zapped(1000)})
        self.assertEqual(call.code(), Code.RESOURCE_EXHAUSTED)
        self.assert_serves_others(server)

    def test_threads_are_capped_and_not_refused(self):
        server = self.serve("--max-threads", 1)
        client = self.connect(server)
        request = {**SMALL_APPLY, "trials": 200_000}
        greedy = client.call("Simulate", {**request, "threads": 2**32 - 1})
        self.assertEqual(greedy, client.call("Simulate", request))
        self.assert_serves_others(server)


class SharedLimits(ServerTest):
    def assert_no_room_for_a_session(self, client):
        call = client.outcome("Session", {"start": start()})
        self.assertEqual(call.code(), Code.RESOURCE_EXHAUSTED)

    def test_sessions(self):
        server = self.serve("--max-sessions", 3)
        first, second, third = (self.connect(server) for _ in range(3))
        held = [self.started_session(first) for _ in range(2)]
        self.assert_no_room_for_a_session(first)
        held.append(self.started_session(second))
        self.assert_no_room_for_a_session(third)
        self.assertTrue(third.call("Apply", SMALL_APPLY).events)
        for session in held:
            session.ask(state={})
        self.assertEqual(held[0].finish(), Code.OK)
        server.wait_for("sessions", 2)
        self.assert_serves_others(server)

    def hoard_until_refused(self, server, hoarder, request):
        """Leaves replies unread, one at a time so that no other limit is met."""
        refusals = server.count("calls_total", code="RESOURCE_EXHAUSTED")
        for _ in range(100):
            answered = server.count("calls_total", method="Apply")
            call = hoarder.replies("Apply", request)
            wait_until(
                lambda n=answered: server.count("calls_total", method="Apply") > n,
                "the reply is held or refused",
            )
            if server.count("calls_total", code="RESOURCE_EXHAUSTED") > refusals:
                return call
        self.fail("no call was refused")

    def test_buffer_bytes(self):
        server = self.serve("--max-buffer-bytes", 8 * MIB, "--stall-seconds", 600)
        reader = self.connect(server)
        size = reader.call("Apply", LARGE_APPLY).ByteSize()
        server.wait_until_empty()

        hoarder = self.connect(server, options=SMALL_WINDOW)
        call = self.hoard_until_refused(server, hoarder, LARGE_APPLY)
        self.assertEqual(read_to_end(call).code(), Code.RESOURCE_EXHAUSTED)
        self.assertTrue(2 * MIB < server.gauge("buffer_bytes") <= 4 * MIB)
        self.assertEqual(reader.call("Apply", LARGE_APPLY).ByteSize(), size)
        self.assert_serves_others(server)
        hoarder.close()
        server.wait_until_empty()

    def test_many_hoarders_stay_within_the_buffer(self):
        server = self.serve("--max-buffer-bytes", 8 * MIB, "--max-long-calls", 1000)
        for _ in range(6):
            hoarder = self.connect(server, options=SMALL_WINDOW)
            for _ in range(30):
                hoarder.replies("Apply", LARGE_APPLY)

        def most_are_refused():
            self.assertLessEqual(server.gauge("buffer_bytes"), 8 * MIB)
            return server.count("calls_total", code="RESOURCE_EXHAUSTED") >= 120

        wait_until(most_are_refused, "most are refused")
        self.assert_serves_others(server)

    def test_a_full_buffer_costs_no_other_session_its_worlds(self):
        server = self.serve("--max-buffer-bytes", 8 * MIB, "--stall-seconds", 600)
        session = self.connect(server).session()
        session.ask(start=start(stacks=2000))
        before = session.snapshot()
        hoarders = [self.connect(server, options=SMALL_WINDOW) for _ in range(3)]
        for hoarder in hoarders:
            for stacks in (5000, 1000, 300):
                self.hoard_until_refused(
                    server, hoarder, {**SMALL_APPLY, "scenario": zapped(stacks)}
                )
        self.assertIn(session.refusal({"state": {}}), (Code.OK, Code.RESOURCE_EXHAUSTED))
        for hoarder in hoarders:
            hoarder.close()
        wait_until(lambda: server.gauge("buffer_bytes") < 4 * MIB, "there is room again")
        self.assertEqual(session.snapshot(), before)

    def fork_until_refused(self, session):
        for world in range(1, 2000):
            code = session.refusal({"fork": {"into": world}})
            if code != Code.OK:
                self.assertEqual(code, Code.RESOURCE_EXHAUSTED)
                return world
        self.fail("no fork was refused")

    def test_session_bytes(self):
        server = self.serve("--max-session-bytes", MIB)
        session = self.started_session(self.connect(server), stacks=500)
        refused = self.fork_until_refused(session)
        self.assertIn(str(MIB), session.send({"fork": {"into": refused}}).error.message)
        self.assertEqual(session.refusal({"world": refused, "state": {}}), Code.FAILED_PRECONDITION)
        self.assert_serves_others(server)
        session.ask(world=1, drop={})
        session.ask(fork={"into": refused})

    def test_large_sessions_count_against_the_buffer(self):
        server = self.serve("--max-buffer-bytes", 4 * MIB, "--max-session-bytes", 1024 * MIB)
        session = self.started_session(self.connect(server), stacks=500)
        self.fork_until_refused(session)
        self.assertTrue(MIB < server.gauge("buffer_bytes") <= 2 * MIB)
        self.assert_serves_others(server)
        self.assertEqual(session.finish(), Code.OK)
        server.wait_until_empty()


if __name__ == "__main__":
    unittest.main()
