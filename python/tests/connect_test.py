"""Security, and servers that stop, stall or come back."""

import os
import pickle
import signal
import socket
import subprocess
import sys
import threading

import pytest
from certificates import Certificates
from harness import BINARY, EXAMPLE, PATIENCE, serving, started

import polyrules


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    return Certificates(tmp_path_factory.mktemp("certificates"))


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


def test_the_default_authorities_can_be_replaced(certificates):
    code = "import polyrules, sys; polyrules.connect(sys.argv[1], tls=True).list_rulesets()"
    roots = {"GRPC_DEFAULT_SSL_ROOTS_FILE_PATH": str(certificates.authority.certificate)}
    with serving(*certificates.server.flags()) as server:
        command = [sys.executable, "-c", code, server.address]
        subprocess.run(command, env=os.environ | roots, check=True, timeout=PATIENCE)


@pytest.mark.parametrize(
    ("address", "keywords", "saying"),
    [
        ("localhost", {}, "^address: .*HOST:PORT"),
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
