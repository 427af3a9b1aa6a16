"""No pickle or repr holds a secret, and other processes can still connect."""

import copy
import os
import pickle
import subprocess
import sys
from pathlib import Path

import gymnasium
import pytest
from harness import PATIENCE, serving

import polyrules

TOKEN = "open-sesame"


@pytest.fixture(scope="module")
def tokens(tmp_path_factory):
    file = tmp_path_factory.mktemp("secrets") / "tokens"
    file.write_text(TOKEN)
    return file


@pytest.fixture(scope="module")
def address(tokens):
    with serving("--token-file", tokens) as server:
        yield server.address


def holders(remote):
    env = gymnasium.make("polyrules/Polypile-v0", server=remote)
    envs = gymnasium.make_vec("polyrules/Polypile-v0", 2, server=remote)
    for it in (env, envs):
        it.reset(seed=1)
    return remote, env, envs


@pytest.mark.parametrize("source", ["token", "token_file", "variable"])
def test_nothing_shows_the_token(address, tokens, source, monkeypatch):
    if source == "variable":
        monkeypatch.setenv("POLYRULES_TOKEN", TOKEN)
    given = {"token": {"token": TOKEN}, "token_file": {"token_file": tokens}}.get(source, {})
    remote, env, envs = holders(polyrules.connect(address, **given))
    for _ in range(2):
        for it in (remote, env, envs, env.spec, envs.spec):
            assert TOKEN.encode() not in pickle.dumps(it)
            assert TOKEN not in repr(it)
        env.unwrapped.move_to(None)
        envs.move_to(None)


def test_a_copy_still_connects(address):
    remote, env, _ = holders(polyrules.connect(address, token=TOKEN))
    assert copy.copy(remote).list_rulesets().rulesets
    assert copy.deepcopy(env).reset(seed=1)[0].tolist() == env.reset(seed=1)[0].tolist()


def test_a_worker_connects_by_a_token_file_or_the_variable(address, tokens):
    def work(remote, **variables):
        code = "import pickle, sys; pickle.load(sys.stdin.buffer).reset()"
        return subprocess.run(
            [sys.executable, "-c", code],
            input=pickle.dumps(holders(remote)[2]),
            env=os.environ | variables,
            capture_output=True,
            timeout=PATIENCE,
        )

    assert work(polyrules.connect(address, token_file=tokens)).returncode == 0
    remote = polyrules.connect(address, token=TOKEN)
    assert work(remote, POLYRULES_TOKEN=TOKEN + "\n").returncode == 0
    assert b"set $POLYRULES_TOKEN" in work(remote).stderr


def test_a_checkpoint_opens_without_the_token_file(address, tmp_path):
    (tmp_path / "mine").write_text(TOKEN)
    stored = pickle.dumps(holders(polyrules.connect(address, token_file=tmp_path / "mine"))[2])
    (tmp_path / "mine").unlink()
    envs = pickle.loads(stored)
    envs.move_to(None)
    assert envs.step(envs.action_space.sample())[1].shape == (2,)


def test_an_old_pickle_loses_its_token_when_it_is_saved_again():
    stored = (Path(__file__).parent / "fixtures" / "remote-v1.pickle").read_bytes()
    assert TOKEN.encode() in stored
    assert TOKEN.encode() not in pickle.dumps(pickle.loads(stored))


def test_the_variable_is_not_sent_in_the_clear(monkeypatch):
    monkeypatch.setenv("POLYRULES_TOKEN", TOKEN)
    # Nothing is looked up or sent before the first call.
    for insecure, sent in ((False, ""), (True, TOKEN)):
        remote = polyrules.connect("elsewhere.invalid:1", insecure=insecure)
        assert remote._connection._credentials.token == sent
