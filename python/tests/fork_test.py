"""A forked child never hangs, and never disturbs its parent."""

import multiprocessing
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from certificates import Certificates
from harness import EXAMPLE, PATIENCE, serving

import polyrules

ROUNDS = 40


def in_child(work):
    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    child.join(PATIENCE)
    exit_code = child.exitcode
    child.kill()
    assert exit_code == 0


def play(rules, seed=1):
    return rules.simulate(EXAMPLE, seed=seed, trials=1000)


def run_script(code, *args):
    command = [sys.executable, "-c", code, EXAMPLE, *args]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@contextmanager
def repeating(*jobs):
    done = threading.Event()

    def repeat(job):
        while not done.is_set():
            job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        running = [pool.submit(repeat, job) for job in jobs]
        try:
            yield
        finally:
            done.set()
        for each in running:
            each.result()


def test_a_child_reconnects_and_so_does_a_grandchild(server):
    remote = polyrules.connect(server)
    expected = play(remote)

    def check():
        assert play(remote) == play(polyrules.connect(server)) == expected

    in_child(lambda: (check(), in_child(check), check()))
    in_child(lambda: in_child(check))
    check()


def test_an_idle_session_stays_the_parents(tmp_path):
    # With TLS, one stray byte from the child would end the parent's connection.
    certificates = Certificates(tmp_path)
    with serving(*certificates.server.flags()) as server:
        remote = polyrules.connect(server.address, ca=certificates.authority.certificate)
        session = remote.session()
        state = session.start(EXAMPLE).state

        def child():
            with pytest.raises(polyrules.UnavailableError, match="forked"):
                session.state()
            session.close()
            own = remote.session()
            own.start(state)
            # Long enough for the timers of the parent's channel to fire here.
            for _ in range(60):
                assert own.state() == state
                time.sleep(0.1)
            remote.close()

        in_child(child)
        assert session.state() == state


def test_forks_while_other_threads_are_in_calls(rules):
    expected = play(rules)
    session = rules.session()
    state = session.start(EXAMPLE).state

    def calls():
        assert play(rules) == expected

    def commands():
        assert session.state() == state

    def long_calls():
        with pytest.raises(polyrules.DeadlineExceededError):
            rules.simulate(EXAMPLE, trials=10**12, threads=2, timeout=0.3)

    with repeating(calls, commands, long_calls):
        for _ in range(ROUNDS):
            in_child(calls)


def test_forks_while_another_thread_connects(server):
    # A name keeps gRPC's own threads at work too.
    by_name = server.replace("127.0.0.1", "localhost")
    with repeating(lambda: polyrules.connect(by_name).list_rulesets()):
        for _ in range(ROUNDS):
            in_child(lambda: play(polyrules.connect(server)))


def test_a_watch_stays_the_parents(rules):
    watch = rules.watch_simulation(EXAMPLE, trials=10**12, threads=1)
    first = next(watch)

    def child():
        with pytest.raises(polyrules.UnavailableError, match="forked"):
            next(watch)

    in_child(child)
    assert next(watch).trials > first.trials
    watch.close()


@pytest.mark.parametrize("method", ["fork", "forkserver", "spawn"])
def test_a_pool_takes_it_as_an_argument(server, engine, method):
    remote = polyrules.connect(server)
    play(remote)
    with multiprocessing.get_context(method).Pool(2) as pool:
        results = pool.map_async(remote.odds, [EXAMPLE] * 2).get(PATIENCE)
    assert results == [engine.odds(EXAMPLE)] * 2


def test_a_child_that_exits_in_full_leaves_the_parent_alone(server):
    code = """if True:
        import os, sys, polyrules
        remote = polyrules.connect(sys.argv[2])
        session = remote.session()
        state = session.start(sys.argv[1]).state
        for calls in (False, True):
            if os.fork() == 0:
                calls and remote.list_rulesets()
                sys.exit()
            print(os.wait()[1], session.state() == state, "GRPC_ENABLE_FORK_SUPPORT" in os.environ)
    """
    assert run_script(code, server) == "0 True False\n" * 2


def test_a_child_is_told_to_use_spawn_if_something_else_started_grpc(server):
    code = """if True:
        import ctypes, os, sys, polyrules
        ctypes.CDLL(polyrules._core.__file__).grpc_init()
        remote = polyrules.connect(sys.argv[2])
        remote.list_rulesets()
        if os.fork() == 0:
            try:
                remote.list_rulesets()
            except polyrules.FailedPreconditionError as error:
                print(error, flush=True)
            os._exit(0)
        os.wait()
        remote.list_rulesets()
    """
    assert '"spawn"' in run_script(code, server)


def test_exit_while_daemon_threads_are_in_calls(server):
    code = """if True:
        import sys, threading, polyrules
        def repeat(rules, trials):
            while True:
                rules.simulate(sys.argv[1], trials=trials)
        for rules in (polyrules.Engine(), polyrules.connect(sys.argv[2])):
            for trials in (1, 10**12):
                threading.Thread(target=repeat, args=(rules, trials), daemon=True).start()
            watch = rules.watch_simulation(sys.argv[1], trials=10**12)
            next(watch)
    """
    run_script(code, server)
