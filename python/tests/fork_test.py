"""A forked child never hangs, and never disturbs its parent."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing.pool import ThreadPool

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


def assert_refused(*calls):
    for call in calls:
        with pytest.raises(polyrules.FailedPreconditionError, match=r'forked .* "spawn"'):
            call()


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


def test_a_child_is_told_to_use_spawn_and_so_is_a_grandchild(server, engine):
    remote = polyrules.connect(server)
    expected = play(remote)

    def check():
        for rules in (remote, polyrules.connect(server)):
            watch = rules.watch_simulation(EXAMPLE)
            assert_refused(rules.list_rulesets, rules.session().state, watch.__next__)
        assert play(engine) == expected

    in_child(lambda: (check(), in_child(check), check()))
    in_child(lambda: in_child(check))
    assert play(remote) == expected


def test_children_connect_until_their_parent_makes_a_call(server):
    code = """if True:
        import multiprocessing, sys, polyrules
        remote = polyrules.connect(sys.argv[2])
        session = remote.session()
        def work(seed):
            session.start(sys.argv[1], seed=seed)
            return remote.simulate(sys.argv[1], trials=seed).trials
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(work, [1, 2, 3]), work(4), pool.map(work, [5, 6]))
    """
    assert run_script(code, server) == "[1, 2, 3] 4 [5, 6]\n"


def test_an_idle_session_stays_the_parents(tmp_path):
    # With TLS, one stray byte from the child would end the parent's connection.
    certificates = Certificates(tmp_path)
    with serving(*certificates.server.flags()) as server:
        remote = polyrules.connect(server.address, ca=certificates.authority.certificate)
        session = remote.session()
        state = session.start(EXAMPLE).state

        def child():
            assert_refused(session.state)
            session.close()
            remote.close()
            # Long enough for the timers of the parent's channel to fire here.
            time.sleep(6)

        in_child(child)
        assert session.state() == state


def test_forks_while_other_threads_are_in_calls(rules, engine):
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

    def child():
        assert play(engine) == expected
        if rules is not engine:
            assert_refused(calls, commands)

    with repeating(calls, commands, long_calls):
        for _ in range(ROUNDS):
            in_child(child)


def test_forks_while_another_thread_connects(server):
    # A name keeps gRPC's own threads at work too.
    by_name = server.replace("127.0.0.1", "localhost")
    play(polyrules.connect(server))
    with repeating(lambda: polyrules.connect(by_name).list_rulesets()):
        for _ in range(ROUNDS):
            in_child(lambda: assert_refused(polyrules.connect(server).list_rulesets))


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
        results = pool.map_async(remote.odds, [EXAMPLE] * 2)
        if method == "fork":
            assert_refused(lambda: results.get(PATIENCE))
        else:
            assert results.get(PATIENCE) == [engine.odds(EXAMPLE)] * 2


def test_ctrl_c_reaches_a_child_that_another_thread_forked(engine):
    def child():
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        with pytest.raises(KeyboardInterrupt):
            engine.simulate(EXAMPLE, trials=10**12)

    # Not an executor's thread, which the child would try to join as it exits.
    with ThreadPool(1) as pool:
        pool.apply(in_child, [child])


def test_a_child_that_exits_in_full_leaves_the_parent_alone(server):
    code = """if True:
        import gc, os, sys, polyrules
        remote = polyrules.connect(sys.argv[2])
        session = remote.session()
        state = session.start(sys.argv[1]).state
        for drops in (False, True):
            if os.fork() == 0:
                if drops:
                    del remote, session
                    gc.collect()
                sys.exit()
            print(os.wait()[1], session.state() == state, "GRPC_ENABLE_FORK_SUPPORT" in os.environ)
    """
    assert run_script(code, server) == "0 True False\n" * 2


def test_a_child_is_told_to_use_spawn_if_something_else_started_grpc(server):
    code = """if True:
        import grpc, os, sys, polyrules
        other = grpc.insecure_channel(sys.argv[2], [("grpc.enable_http_proxy", 0)])
        other.unary_unary("/polyrules.v1.Rules/ListRulesets")(b"")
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


@pytest.mark.parametrize("preexec_fn", [None, os.getpid], ids=["vfork", "fork"])
def test_a_subprocess_leaves_a_session_alone(server, preexec_fn):
    with polyrules.connect(server).session() as session:
        state = session.start(EXAMPLE).state
        for _ in range(ROUNDS):
            assert subprocess.check_output(["echo", "hi"], preexec_fn=preexec_fn) == b"hi\n"
            assert session.state() == state


def test_exit_while_daemon_threads_are_in_calls(server):
    code = """if True:
        import sys, threading, polyrules
        def repeat(rules, trials):
            while True:
                rules.simulate(sys.argv[1], trials=trials)
        def command(session):
            while True:
                session.state()
        for rules in (polyrules.Engine(), polyrules.connect(sys.argv[2])):
            session = rules.session()
            session.start(sys.argv[1])
            threading.Thread(target=command, args=(session,), daemon=True).start()
            for trials in (1, 10**12):
                threading.Thread(target=repeat, args=(rules, trials), daemon=True).start()
            watch = rules.watch_simulation(sys.argv[1], trials=10**12)
            next(watch)
    """
    run_script(code, server)
