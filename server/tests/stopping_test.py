"""A server that is told to stop fails no call, and loses no world."""

import asyncio
import os
import signal
import sys
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
from clients import SMALL_WINDOW, Client, Code, read_to_end
from harness import started, wait_until
from schema import as_json, decoder, encode, path
from servers import MIB, ServerTest
from workloads import (
    CROWDED,
    ENDLESS_FLAGS,
    ENDLESS_QUESTION,
    ENDLESS_SIMULATION,
    LARGE_APPLY,
    SMALL_APPLY,
    SMALL_SIMULATION,
    ZAP,
    start,
)

# Longer than any test may take, so an exit shows that the server knew its clients were done.
LONG_DRAIN = ("--drain-seconds", 600)
# gRPC takes in all of a farewell on behalf of a client that doesn't read.
LARGE_WINDOW = (("grpc.http2.lookahead_bytes", 8 * MIB),)


class Calls(ServerTest):
    def test_standard_streams_are_told_and_do_not_hold_the_server_back(self):
        server = self.serve(*LONG_DRAIN)
        client = self.connect(server)
        watch = client.replies("Watch", {})
        self.assertEqual(as_json(next(watch)), {"status": "SERVING"})
        reflection = client.session("ServerReflectionInfo")
        reflection.send({"list_services": ""})
        running = client.replies("WatchSimulation", {"simulation": ENDLESS_SIMULATION})
        next(running)

        server.process.terminate()
        self.assertEqual(as_json(next(watch)), {"status": "NOT_SERVING"})
        self.assertEqual(self.connect(server).outcome("Check", {}).code(), Code.UNAVAILABLE)
        self.assertLess(next(running).so_far.trials, next(running).so_far.trials)
        running.cancel()
        self.assertEqual(server.exit_code(), 0)

    def test_running_calls_finish(self):
        server = self.serve("--drain-seconds", 600, "--workers", 1)
        client = self.connect(server)
        expected = client.call("Apply", LARGE_APPLY)
        server.wait_until_empty()
        unread = self.connect(server, options=SMALL_WINDOW).replies("Apply", LARGE_APPLY)
        wait_until(lambda: server.gauge("buffer_bytes") >= expected.ByteSize(), "the reply waits")
        request = {**SMALL_APPLY, "trials": 500_000, "engine": "ENGINE_SCALAR"}
        running = client.begin("Simulate", request)
        wait_until(lambda: server.gauge("running_calls") or running.done(), "it runs")

        server.process.terminate()
        self.assertEqual(running.result().trials, 500_000)
        self.assertEqual(list(unread), [expected])
        self.assertEqual(server.exit_code(), 0)

    def test_the_drain_has_an_end(self):
        server = self.serve("--drain-seconds", 1)
        self.connect(server, options=SMALL_WINDOW).replies("Apply", LARGE_APPLY)
        running = self.connect(server).replies(
            "WatchSimulation", {"simulation": ENDLESS_SIMULATION}
        )
        next(running)
        server.process.terminate()
        self.assertEqual(read_to_end(running).code(), Code.UNAVAILABLE)
        self.assertEqual(server.exit_code(), 0)

    def test_a_rolling_restart_fails_no_call(self):
        for policy in "round_robin", "pick_first":
            with self.subTest(policy):
                self.restart_under_load(policy)

    def restart_under_load(self, policy):
        replicas = [self.serve(*LONG_DRAIN), self.serve(*LONG_DRAIN)]
        options = [
            ("grpc.lb_policy_name", policy),
            # As by default: only a call that the server never saw is sent again.
            ("grpc.enable_retries", 1),
            ("grpc.initial_reconnect_backoff_ms", 100),
            ("grpc.max_reconnect_backoff_ms", 100),
        ]
        client = Client("ipv4:" + ",".join(it.address for it in replicas), options=options)
        self.addCleanup(client.close)
        enough = threading.Event()

        def keep_calling(method, request):
            expected = client.call(method, request)
            while not enough.is_set():
                self.assertEqual(client.call(method, request), expected)

        with ThreadPoolExecutor() as pool:
            work = [("Apply", SMALL_APPLY), ("Simulate", SMALL_SIMULATION)] * 2
            callers = [pool.submit(keep_calling, *it) for it in work]
            try:
                for index in 0, 1, 0, 1:
                    old = replicas[index]
                    wait_until(
                        lambda old=old: (
                            old.count("calls_total") > 50 or any(it.done() for it in callers)
                        ),
                        "the replica is in use",
                    )
                    if any(it.done() for it in callers):
                        break
                    old.process.terminate()
                    self.assertEqual(old.exit_code(), 0)
                    replicas[index] = self.serve(*LONG_DRAIN, listen=old.address)
                    # As an operator would, give clients time to find it.
                    time.sleep(1)
            finally:
                enough.set()
            for caller in callers:
                caller.result()


class Farewells(ServerTest):
    def session_of_many_worlds(self, server, options):
        session = self.started_session(self.connect(server, options=options), stacks=40)
        for world in range(1, 1000):
            session.ask(fork={"into": world})
        return session

    def assert_all_delivered(self, server):
        self.assertEqual(server.exit_code(), 0)
        self.assertEqual(server.logged("farewell_undelivered"), [])
        self.assertEqual(server.logged("stopped")[0]["undelivered_farewells"], 0)

    def test_each_session_gets_its_farewell(self):
        for stop in (signal.SIGTERM, signal.SIGINT):
            server = self.serve(*LONG_DRAIN)
            clients = [self.connect(server) for _ in range(3)]
            sessions = [self.started_session(clients[n % 3], seed=n) for n in range(12)]
            expected = []
            for session in sessions:
                session.ask(fork={"into": 7})
                session.ask(step={"actions": [ZAP]})
                expected.append([(world, session.snapshot(world)) for world in (0, 7)])

            server.process.send_signal(stop)
            for session, worlds in zip(sessions, expected, strict=True):
                farewell = next(session.stream).farewell
                self.assertEqual([(it.world, it.snapshot) for it in farewell.worlds], worlds)
                self.assertEqual(session.finish(), Code.UNAVAILABLE)
            self.assert_all_delivered(server)

    def test_clients_that_are_idle_between_calls(self):
        server = self.serve(*LONG_DRAIN)
        windows = ((), SMALL_WINDOW, LARGE_WINDOW)
        sessions = [self.session_of_many_worlds(server, window) for window in windows]
        batches = [self.connect(server, options=it).session("Environment") for it in windows]
        for batch in batches:
            batch.ask(open={"polypile": {}, "count": 256})
            batch.ask(reset={})
        server.process.terminate()
        time.sleep(2)
        for session in sessions:
            self.assertEqual(len(session.send({"state": {}}).farewell.worlds), 1000)
            self.assertEqual(read_to_end(session.stream).code(), Code.UNAVAILABLE)
        for batch in batches:
            self.assertEqual(len(batch.send({"reset": {}}).farewell.episodes), 256)
        self.assert_all_delivered(server)

    def paused_client(self, server):
        script = Path(__file__).with_name("pausing_client.py")
        client = self.enterContext(started(sys.executable, script, server.address))
        self.assertEqual(client.stdout.readline(), "ready\n")
        os.waitpid(client.pid, os.WUNTRACED)
        return client

    def test_a_client_whose_process_is_paused(self):
        server = self.serve(*LONG_DRAIN)
        clients = [self.paused_client(server) for _ in range(3)]
        server.process.terminate()
        time.sleep(1)
        self.assertIsNone(server.process.poll())
        for client in clients:
            client.send_signal(signal.SIGCONT)
            self.assertEqual(client.stdout.readline(), "100 worlds\n")
        self.assert_all_delivered(server)

    def test_an_asyncio_client_that_writes_before_it_reads(self):
        async def farewell(server, end_it):
            options = [("grpc.enable_http_proxy", 0)]
            async with grpc.aio.insecure_channel(server.address, options) as channel:
                call = channel.stream_stream(path("Session"), None, decoder("Session"))()
                await call.write(encode("Session", {"start": start()}))
                await call.read()
                end_it()
                await asyncio.sleep(3)
                for _ in range(3):
                    await call.write(encode("Session", {"state": {}}))
                return len((await call.read()).farewell.worlds), await call.code()

        server = self.serve(*LONG_DRAIN)
        self.assertEqual(
            asyncio.run(farewell(server, server.process.terminate)), (1, Code.UNAVAILABLE)
        )
        self.assert_all_delivered(server)
        server = self.serve("--idle-seconds", 2)
        self.assertEqual(asyncio.run(farewell(server, lambda: None)), (1, Code.DEADLINE_EXCEEDED))

    def test_what_is_not_delivered_is_logged(self):
        server = self.serve("--drain-seconds", 1)
        self.paused_client(server)
        self.session_of_many_worlds(server, SMALL_WINDOW)
        silent, prompt = (self.started_session(self.connect(server)) for _ in range(2))
        server.process.terminate()
        self.assertTrue(next(prompt.stream).farewell.worlds)
        prompt.finish()
        self.assertEqual(server.exit_code(), 0)
        lost = server.logged("farewell_undelivered")
        self.assertEqual(
            sorted((it["sessions"], it["worlds"]) for it in lost), [(1, 1), (1, 100), (1, 1000)]
        )
        self.assertEqual(server.logged("stopped")[0]["undelivered_farewells"], 3)
        self.assertEqual(read_to_end(silent.stream).code(), Code.UNAVAILABLE)

    def test_a_command_that_outlasts_the_drain_is_refused_before_the_farewell(self):
        server = self.serve("--drain-seconds", 0, *ENDLESS_FLAGS)
        session = self.connect(server).session()
        session.ask(start={"scenario": CROWDED})
        before = session.snapshot()
        # The snapshot is counted as running until just after its reply.
        server.wait_for("running_calls", 0)
        session.outbox.put({"odds": ENDLESS_QUESTION})
        server.wait_for("running_calls", 1)
        server.process.terminate()
        self.assertEqual(next(session.stream).error.code, Code.UNAVAILABLE.value[0])
        self.assertEqual(next(session.stream).farewell.worlds[0].snapshot, before)
        session.finish()
        self.assert_all_delivered(server)

    def test_a_full_sessions_farewell_suits_a_clients_default_limit(self):
        server = self.serve(*LONG_DRAIN)
        session = self.connect(server).session()
        glass = {"name": "worthless piece of yellowish brown glass", "copies": 500, "quantity": 200}
        session.ask(start={"scenario": {"piles": [{"items": [glass]}]}})
        worlds = 1
        while session.refusal({"fork": {"into": worlds}}) == Code.OK:
            worlds += 1
        session.ask(world=1, drop={})
        session.ask(fork={"into": 1})
        server.process.terminate()
        last = next(session.stream)
        self.assertEqual(len(last.farewell.worlds), worlds)
        self.assertTrue(3.9 * MIB < last.ByteSize() <= 4 * MIB)


if __name__ == "__main__":
    unittest.main()
