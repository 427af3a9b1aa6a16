"""Calls wait for their share of the workers and of memory, and nobody is shut out."""

import unittest

from clients import Code, details
from harness import wait_until
from schema import length_delimited
from servers import MIB, ServerTest
from workloads import (
    ENDLESS_SIMULATION,
    HEAVY_ODDS,
    PET,
    PLAN,
    RISK,
    SMALL_SIMULATION,
    start,
    zapped,
)


class Queueing(ServerTest):
    def test_a_burst_is_answered(self):
        server = self.serve()
        expected = self.connect(server).call("Risk", RISK)
        clients = [self.connect(server) for _ in range(150)]
        # Each from a connection of its own, and then all from one.
        for senders in clients, clients[:1] * 300:
            calls = [client.begin("Risk", RISK) for client in senders]
            self.assertTrue(all(call.result() == expected for call in calls))

    def test_a_long_call_waits_for_a_place(self):
        server = self.serve("--max-long-calls", 2)
        client = self.connect(server)
        held = [client.replies("WatchSimulation", {"simulation": ENDLESS_SIMULATION}) for _ in "ab"]
        for call in held:
            next(call)
        expected = self.connect(server).call("Plan", PLAN)
        waiting = client.begin("Plan", PLAN)
        server.wait_for("queue_depth", 1)
        self.assertEqual(client.call("Simulate", SMALL_SIMULATION | {"trials": 1}).trials, 1)
        self.assertFalse(waiting.done())
        held[0].cancel()
        self.assertEqual(waiting.result(), expected)

    def flood(self, server, clients):
        calls = [
            it.begin("Simulate", ENDLESS_SIMULATION) for it in clients * (1200 // len(clients))
        ]
        wait_until(lambda: any(call.done() for call in calls), "the queue is full")
        refused = next(call for call in calls if call.done())
        self.assertEqual(refused.code(), Code.RESOURCE_EXHAUSTED)
        self.assertEqual(details(refused)["QuotaFailure"].violations[0].subject, "queued calls")
        self.assertGreater(details(refused)["RetryInfo"].retry_delay.ToMilliseconds(), 0)
        self.assertLessEqual(server.gauge("queue_depth"), 1024 + 64)

    def assert_serves_a_newcomer(self, server, **settings):
        newcomer = self.connect(server, **settings)
        for method, request in ("Risk", RISK), ("Plan", PLAN), ("Odds", HEAVY_ODDS):
            self.assertTrue(newcomer.call(method, request).ByteSize())
        self.assert_serves_others(server, **settings)

    def test_a_newcomer_is_served_while_two_connections_flood(self):
        self.memory_cap = 512 * MIB
        server = self.serve("--max-sessions", 64)
        flooders = [self.connect(server) for _ in range(2)]
        for flooder in flooders:
            for _ in range(64):
                flooder.session().outbox.put({"start": start()})
        self.flood(server, flooders)
        self.assert_serves_a_newcomer(server)
        for flooder in flooders:
            flooder.close()
        server.wait_until_empty()

    def test_a_token_is_served_however_many_connections_another_opens(self):
        self.memory_cap = 512 * MIB
        (self.folder / "tokens").write_text("greedy\nmodest\n")
        server = self.serve("--token-file", self.folder / "tokens", "--max-sessions", 64)
        flooders = [self.connect(server, authorization="Bearer greedy") for _ in range(100)]
        for flooder in flooders:
            flooder.session().outbox.put({"start": start()})
        self.flood(server, flooders)
        self.assert_serves_a_newcomer(server, authorization="Bearer modest")


class Uploads(ServerTest):
    def assert_sessions_survive(self, server, disturb):
        sessions = [self.started_session(self.connect(server)) for _ in range(10)]
        disturb()
        for session in sessions:
            self.assertTrue(session.ask(state={}).state.piles)

    def burst(self, server, connections):
        request = length_delimited(15, bytes(3_500_000))
        clients = [self.connect(server) for _ in range(connections)]
        calls = [it.begin("Parse", request) for it in clients * (128 // connections)]
        return {call.code() for call in calls}

    def test_a_huge_message_costs_only_its_own_connection(self):
        server = self.serve()
        send = self.connect(server).outcome
        for cuts in 1, 2:
            self.assert_sessions_survive(server, lambda: send("Parse", bytes(400 * MIB)))
            wait_until(lambda n=cuts: len(server.logged("connection_cut")) == n, "it is logged")

    def test_so_does_a_burst_past_the_bound(self):
        self.memory_cap = 384 * MIB
        server = self.serve("--max-memory-bytes", 256 * MIB, "--max-buffer-bytes", 32 * MIB)
        self.assert_sessions_survive(server, lambda: self.burst(server, 32))
        self.assert_within_memory_cap(server)

    def test_a_burst_within_it_is_read(self):
        server = self.serve("--max-memory-bytes", 4096 * MIB, "--max-buffer-bytes", 1024 * MIB)
        for _ in range(3):
            self.assertEqual(self.burst(server, 4), {Code.INVALID_ARGUMENT})


class Memory(ServerTest):
    def test_heavy_calls_wait_for_their_share(self):
        budget = 512 * MIB
        self.memory_cap = budget + 64 * MIB
        server = self.serve("--max-memory-bytes", budget)
        clients = [self.connect(server) for _ in range(4)]
        work = [("Odds", HEAVY_ODDS), ("Plan", PLAN), ("Pet", PET)]
        expected = [clients[0].call(*it) for it in work]
        calls = [clients[n % 4].begin(*work[n % 3]) for n in range(48)]
        hasty = [client.begin("Odds", HEAVY_ODDS, timeout=0.5) for client in clients * 10]
        for n, call in enumerate(calls):
            self.assertLessEqual(server.gauge("memory_bytes"), budget)
            self.assertEqual(call.result(), expected[n % 3])
        self.assertIn(Code.DEADLINE_EXCEEDED, {call.code() for call in hasty})
        server.wait_until_empty()
        self.assert_within_memory_cap(server)

    def test_the_batch_engines_lanes_are_counted(self):
        self.memory_cap = 288 * MIB
        server = self.serve("--max-memory-bytes", 256 * MIB)
        request = {"scenario": zapped(9900), "trials": 2000}
        for call in [self.connect(server).begin("Simulate", request) for _ in range(32)]:
            self.assertEqual(call.result().trials, 2000)
        self.assert_within_memory_cap(server)

    def test_a_call_that_could_never_fit_is_refused(self):
        server = self.serve("--max-memory-bytes", 32 * MIB)
        client = self.connect(server)
        call = client.outcome("Odds", HEAVY_ODDS)
        self.assertEqual(call.code(), Code.RESOURCE_EXHAUSTED)
        self.assertEqual(list(details(call)), ["QuotaFailure"])
        self.assertIn(str(32 * MIB), call.details())

        session = client.session()
        session.ask(start={"seed": 1})
        before = session.snapshot()
        question = {"actions": HEAVY_ODDS["scenario"]["actions"], "tallies": HEAVY_ODDS["tallies"]}
        self.assertEqual(session.send({"odds": question}).error.limit, "memory bytes")
        self.assertEqual(session.snapshot(), before)
        self.assert_serves_others(server)


if __name__ == "__main__":
    unittest.main()
