"""Security, and servers that stop, stall or come back."""

import gc
import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

import gymnasium
import pytest
import servers
from certificates import Certificates
from harness import BINARY, EXAMPLE, PATIENCE, serving, started, wait_until

import polyrules
from polyrules._core import read_address


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    return Certificates(tmp_path_factory.mktemp("certificates"))


@pytest.fixture
def watched(tmp_path):
    """A server with metrics."""
    with started(BINARY, "serve", "--listen", "127.0.0.1:0", "--metrics", "127.0.0.1:0") as process:
        yield servers.Server(process, tmp_path / "log")


def answers(remote):
    with remote.session() as session:
        return bool(remote.list_rulesets().rulesets and session.start(EXAMPLE).events)


def test_tls_with_a_client_certificate_and_a_token(certificates, tmp_path, monkeypatch):
    tokens = tmp_path / "tokens"
    tokens.write_text("open-sesame\n")
    trust = {"ca": certificates.authority.certificate}
    both = {**trust, "certificate": certificates.client.certificate, "key": certificates.client.key}
    with serving(*certificates.mutual_flags(), "--token-file", tokens) as server:
        remote = polyrules.connect(server.address, token="open-sesame", **both)
        assert answers(remote)
        assert "sesame" not in repr(remote)

        monkeypatch.chdir(tmp_path)
        pickled = pickle.dumps(polyrules.connect(server.address, token_file="tokens", **both))
        monkeypatch.undo()
        assert answers(pickle.loads(pickled))

        with pytest.raises(polyrules.UnauthenticatedError):
            polyrules.connect(server.address, token="wrong", **both).list_rulesets()
        with pytest.raises(polyrules.UnauthenticatedError):
            polyrules.connect(server.address, **both).session().start(EXAMPLE)
        for lacking in ({}, {"tls": True}, trust):
            with pytest.raises(polyrules.UnavailableError):
                polyrules.connect(server.address, token="open-sesame", **lacking).list_rulesets()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_files_as_people_save_them(certificates, tmp_path, encoding):
    texts = {
        "ca": "# F\u0151tan\u00fas\u00edtv\u00e1ny\n"
        + certificates.authority.certificate.read_text(),
        "certificate": certificates.client.certificate.read_text(),
        "key": certificates.client.key.read_text(),
        "token_file": "# For the caf\u00e9\n\n open-sesame\u00a0\nanother\n",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding, newline="\r\n")
    (tmp_path / "admitted").write_text("open-sesame")
    with serving(*certificates.mutual_flags(), "--token-file", tmp_path / "admitted") as server:
        assert answers(polyrules.connect(server.address, **{it: tmp_path / it for it in texts}))


def test_a_bad_file_is_named(certificates, tmp_path):
    def refusal(**files):
        with pytest.raises(polyrules.InvalidArgumentError) as caught:
            polyrules.connect("127.0.0.1:1", **files)
        return str(caught.value)

    file, own = tmp_path / "file", certificates.client
    assert refusal(ca=file) == f"{file}: No such file or directory"
    assert refusal(token_file=tmp_path) == f"{tmp_path}: Is a directory"
    for saved, cause in [
        (b"# None yet.\n", "has no token"),
        (b"one\rtwo words\r", "line 2: a token is printable ASCII without spaces"),
        (b"caf\xe9", "line 1: a token is printable ASCII without spaces"),
        (b"a" * (4 << 20), "is too large"),
    ]:
        file.write_bytes(saved)
        assert refusal(token_file=file) == f"{file}: {cause}"
    assert refusal(certificate=own.key, key=own.key) == f"{own.key}: has no certificate in PEM"
    other = certificates.stranger.key
    assert refusal(certificate=own.certificate, key=other) == (
        f"{other}: isn't the key of {own.certificate}"
    )
    lock = ["openssl", "pkey", "-in", own.key, "-out", file, "-aes128", "-passout", "pass:sesame"]
    subprocess.run(lock, check=True)
    for key in (file, own.certificate):
        assert refusal(certificate=own.certificate, key=key) == (
            f"{key}: has no private key in PEM without a password"
        )


def test_a_new_connection_reads_the_files_again(tmp_path):
    tokens = tmp_path / "tokens"
    tokens.write_text("new")
    with serving("--token-file", tokens) as server:
        tokens.write_text("old")
        remote = polyrules.connect(server.address, token_file=tokens)
        tokens.write_text("new")
        with pytest.raises(polyrules.UnauthenticatedError):
            remote.list_rulesets()
        remote.close()
        assert answers(remote)


@pytest.mark.parametrize("variable", ["GRPC_DEFAULT_SSL_ROOTS_FILE_PATH", "SSL_CERT_FILE"])
def test_the_default_authorities_can_be_replaced(certificates, variable):
    code = "import polyrules, sys; polyrules.connect(sys.argv[1], tls=True).list_rulesets()"
    unset = {"GRPC_DEFAULT_SSL_ROOTS_FILE_PATH": ""}
    roots = unset | {variable: str(certificates.authority.certificate)}
    with serving(*certificates.server.flags()) as server:
        command = [sys.executable, "-c", code, server.address]
        subprocess.run(command, env=os.environ | roots, check=True, timeout=PATIENCE)


@pytest.mark.parametrize(
    ("address", "keywords", "saying"),
    [
        ("localhost", {}, "^address: .*HOST:PORT"),
        ("127.0.0.1:65536", {}, "^address: "),
        ("::1", {}, "^address: "),
        (50051, {}, "^address: "),
        ("127.0.0.1:1", {"token": "two words"}, "^token: "),
        ("127.0.0.1:1", {"token": ""}, "^token: "),
        ("127.0.0.1:1", {"token": "a", "token_file": "b"}, "token_file"),
        ("127.0.0.1:1", {"ca": ""}, "^ca: "),
        ("127.0.0.1:1", {"ca": EXAMPLE}, "no certificate"),
        ("127.0.0.1:1", {"key": EXAMPLE}, "certificate and key go together"),
        ("127.0.0.1:1", {"timeout": float("nan")}, "^timeout: "),
        # Refused by its spelling, before any look-up.
        ("elsewhere.invalid:1", {"token": "a"}, "tls=True, or else insecure=True"),
    ],
)
def test_bad_arguments(address, keywords, saying):
    with pytest.raises(polyrules.InvalidArgumentError, match=saying):
        polyrules.connect(address, **keywords)


@pytest.mark.parametrize(
    ("text", "address", "is_loopback"),
    [
        (" Localhost:80 ", "localhost:80", True),
        ("7", "127.0.0.1:7", True),
        (":7", "127.0.0.1:7", True),
        ("127.9.9.9:1", "127.9.9.9:1", True),
        ("[::1]:65535", "[::1]:65535", True),
        ("[::]:1", "[::]:1", False),
        ("127.0.0.1.invalid:1", "127.0.0.1.invalid:1", False),
    ],
)
def test_addresses(text, address, is_loopback):
    assert read_address(text) == (address, is_loopback)


def test_a_proxy_is_ignored(server, monkeypatch):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        monkeypatch.setenv("grpc_proxy", f"http://127.0.0.1:{unheard.getsockname()[1]}")
        monkeypatch.setenv("no_grpc_proxy", "elsewhere.invalid")
        assert answers(polyrules.connect(server))


def test_a_reply_may_be_large_and_a_timeout_long():
    horns = {"piles": [{"items": [{"name": "unicorn horn", "copies": 5000}]}]}
    requests = [{"scenario": {**horns, "actions": [{"zap_piles": {}}]}, "seed": 1}] * 12
    expected = polyrules.Engine(max_stacks=60_000, max_events=10**6).apply_batch(requests)
    assert expected.message.ByteSize() > 4 << 20
    with serving("--max-stacks", "60000", "--max-events", "1000000") as server:
        assert polyrules.connect(server.address, timeout=1e18).apply_batch(requests) == expected


def test_sessions_end_well_and_leave_nothing_behind(watched):
    def held():
        return threading.active_count(), len(os.listdir("/dev/fd"))

    assert answers(polyrules.connect(watched.address))
    gc.collect()
    threads, files = held()
    gc.disable()
    try:
        for _ in range(10):
            remote = polyrules.connect(watched.address)
            closed, dropped = remote.session(), remote.session()
            state = closed.start(EXAMPLE).state
            dropped.start(EXAMPLE)
            remote.close()
            assert closed.state() == state
            closed.close()
            del dropped
        wait_until(lambda: held()[0] <= threads and held()[1] <= files, "all is let go")
    finally:
        gc.enable()
    code = "import polyrules, sys; s = polyrules.connect(sys.argv[1]).session(); s.start({})"
    subprocess.run([sys.executable, "-c", code, watched.address], check=True, timeout=PATIENCE)
    wait_until(lambda: watched.count("calls_total", method="Session") == 22, "all have ended")
    assert watched.count("calls_total", method="Session", code="OK") == 22


def test_ctrl_c_stops_the_servers_work(watched):
    def interrupt():
        watched.wait_for("running_calls", 1)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    remote = polyrules.connect(watched.address)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        remote.simulate(EXAMPLE, trials=10**12)
    watched.wait_until_empty()
    assert answers(remote)


def test_a_watch_that_is_cut_short_does_not_start_again(watched):
    remote = polyrules.connect(watched.address)
    remote.list_rulesets()
    watch = remote.watch_simulation(EXAMPLE, trials=10**12, threads=1)
    next(watch)
    watched.process.kill()
    with pytest.raises(polyrules.UnavailableError) as caught:
        list(watch)
    assert "failed to connect" not in str(caught.value)


def test_a_second_thread_is_refused():
    with serving() as server, ThreadPoolExecutor(2) as pool:
        session = polyrules.connect(server.address).session()
        state = session.start(EXAMPLE).state
        server.process.send_signal(signal.SIGSTOP)
        os.waitpid(server.process.pid, os.WUNTRACED)
        both = [pool.submit(session.state) for _ in range(2)]
        (refused,), (waiting,) = wait(both, PATIENCE, FIRST_COMPLETED)
        server.process.send_signal(signal.SIGCONT)
        assert str(refused.exception()) == "another call is using the stream"
        assert waiting.result() == state


def test_no_server():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        remote = polyrules.connect(address)
        for call in (remote.list_rulesets, remote.session().state):
            with pytest.raises(polyrules.UnavailableError, match=f"no server answers at {address}"):
                call()


def test_a_restarted_server_is_found_at_once():
    with serving() as first:
        for_calls, for_sessions, refused = (polyrules.connect(first.address) for _ in range(3))
        assert all(map(answers, (for_calls, for_sessions, refused)))
    with pytest.raises(polyrules.UnavailableError):
        refused.list_rulesets()
    with started(BINARY, "serve", "--listen", first.address) as second:
        assert second.stdout.readline().startswith("listening")
        assert for_calls.list_rulesets().rulesets
        assert for_sessions.session().start(EXAMPLE).events
        assert answers(refused)


def test_a_farewell_saves_the_worlds(engine):
    with serving() as server:
        session = polyrules.connect(server.address).session()
        state = session.start(EXAMPLE, world=7).state
        server.process.terminate()
        with pytest.raises(polyrules.UnavailableError):
            while True:
                session.state(world=7)
    elsewhere = engine.session()
    elsewhere.restore(session.farewell[7])
    assert elsewhere.state() == state


def test_an_idle_client_lets_its_server_stop_at_once():
    with serving("--drain-seconds", "600") as server:
        session = polyrules.connect(server.address).session()
        session.start(EXAMPLE, world=7)
        envs = gymnasium.make_vec("polyrules/Polypile-v0", 256, server=server.address)
        envs.reset(seed=1)
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0
    with pytest.raises(polyrules.UnavailableError):
        session.state(world=7)
    assert list(session.farewell) == [7]
    envs.move_to(None)


def test_a_frozen_server_is_found_without_a_timeout():
    with serving() as server, ThreadPoolExecutor(2) as pool:
        remote = polyrules.connect(server.address)
        session = polyrules.connect(server.address).session()
        session.start(EXAMPLE)
        running = pool.submit(remote.simulate, EXAMPLE, trials=10**12)
        server.wait_until_busy()
        server.process.send_signal(signal.SIGSTOP)
        os.waitpid(server.process.pid, os.WUNTRACED)
        for call in (running, pool.submit(session.state)):
            assert isinstance(call.exception(PATIENCE), polyrules.UnavailableError)


def test_a_busy_server_is_asked_again_as_long_as_the_timeout_allows():
    with serving("--max-sessions", "1") as server:
        first = polyrules.connect(server.address).session()
        first.start(EXAMPLE)
        with pytest.raises(polyrules.LimitError) as caught:
            polyrules.connect(server.address, timeout=1).session().start(EXAMPLE)
        stored = pickle.loads(pickle.dumps(caught.value))
        assert (stored.limit, stored.retry_after) == ("sessions", 0.25)
        threading.Timer(0.5, first.close).start()
        assert polyrules.connect(server.address).session().start(EXAMPLE).events


def test_errors_have_their_details(rules):
    crowd = {"piles": [{"items": [{"name": "dagger", "copies": 10_001}]}]}
    with pytest.raises(polyrules.LimitError) as caught:
        rules.apply(crowd)
    error = caught.value
    assert (error.field, error.limit, error.retry_after) == ("piles[0].items[0]", "stacks", None)
    with pytest.raises(polyrules.LimitError) as caught:
        rules.session().start(crowd)
    assert caught.value.limit == "stacks"
    with pytest.raises(polyrules.InvalidArgumentError) as caught:
        rules.parse("a - a magic markr")
    assert (caught.value.field, caught.value.limit) == ("text", None)


def test_a_stalled_server_times_out_or_is_interrupted():
    with serving() as server:
        hasty = polyrules.connect(server.address, timeout=2).session()
        patient = polyrules.connect(server.address).session()
        hasty.start(EXAMPLE)
        patient.start(EXAMPLE)
        server.process.send_signal(signal.SIGSTOP)
        os.waitpid(server.process.pid, os.WUNTRACED)
        for _ in range(2):
            with pytest.raises(polyrules.DeadlineExceededError):
                hasty.state()
        threading.Timer(0.2, signal.pthread_kill, (threading.get_ident(), signal.SIGINT)).start()
        with pytest.raises(KeyboardInterrupt):
            patient.state()
        with pytest.raises(polyrules.Error, match="interrupted"):
            patient.state()
