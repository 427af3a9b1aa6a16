"""Environments on a server that stops, and in a process that forks."""

import copy
import multiprocessing
import pickle
import re
import subprocess
import sys
import time
from pathlib import Path

import gymnasium
import harness
import numpy as np
import pytest
from harness import BINARY, PATIENCE, serving
from playing import PET, POLYPILE, assert_same, digest, play

import polyrules


def started(env_id=POLYPILE, **options):
    envs = gymnasium.make_vec(env_id, 130, **options)
    envs.reset(seed=1)
    return envs


def in_forked_child(work):
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    child = context.Process(target=lambda: theirs.send(work()))
    child.start()
    try:
        assert ours.poll(PATIENCE), "the child hangs, or has failed"
        return ours.recv()
    finally:
        child.kill()
        child.join()


def test_a_forked_child_goes_on_with_threads():
    envs = started(threads=2)
    play(envs, 2)
    assert in_forked_child(lambda: digest(play(envs, 5))) == digest(play(envs, 5))


def test_what_is_on_a_server_stays_the_parents(server):
    envs, twin = started(server=server), started()

    def work():
        for call in (lambda: play(envs, 1), envs.reset, lambda: started(server=server)):
            with pytest.raises(polyrules.FailedPreconditionError, match='"spawn"'):
                call()
        envs.close()
        return digest(play(twin, 5))

    assert in_forked_child(work) == digest(play(envs, 5))


def test_async_vector_env_spawns_workers_that_use_a_server(server):
    started(server=server)
    spawned = gymnasium.make_vec(PET, 2, "async", {"context": "spawn"}, server=server)
    native = gymnasium.make_vec(PET, 2)
    assert_same(spawned.reset(seed=4), native.reset(seed=4))
    assert_same(spawned.step([1, 1]), native.step([1, 1]))
    spawned.close()


def test_async_vector_env_that_forks_says_to_use_spawn(server):
    code = f"""if True:
        import gymnasium, polyrules
        gymnasium.make_vec({PET!r}, 2, "async", {{"context": "fork"}}, server={server!r})
    """
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 1
    assert re.search(r'FailedPreconditionError: .* "spawn"', done.stderr)


def test_a_crash_loses_the_environments_until_all_are_reset():
    with serving() as first:
        envs = started(server=first.address)
    with harness.started(BINARY, "serve", "--listen", first.address) as second:
        assert second.stdout.readline().startswith("listening")
        for saying in ("no server answers", "reset them all"):
            with pytest.raises(polyrules.UnavailableError, match=saying):
                play(envs, 1)
        envs.reset(seed=1)
        assert_same(play(envs, 5), play(started(), 5))


def test_pickles_of_version_1_still_reach_their_server(tmp_path):
    (tmp_path / "tokens").write_text("open-sesame")
    stored = (Path(__file__).parent / "fixtures" / "remote-v1.pickle").read_bytes()
    with serving("--token-file", tmp_path / "tokens") as running:
        # A port that the system picks has five digits, so the pickle keeps its length.
        stored = re.sub(rb"127\.0\.0\.1:\d{5}", running.address.encode(), stored)
        remote, envs, _ = pickle.loads(stored)
        assert remote.address == running.address
        assert remote.list_rulesets() == polyrules.Engine().list_rulesets()
        # What the dice give next goes by the version, and the state doesn't.
        observations, info = envs.reset(options={"reset_mask": np.zeros(envs.num_envs, bool)})
        assert digest([(observations, info)])[:16] == "62d31702ea0acbdc"
        assert len(play(envs, 20)) == 20
    with pytest.raises(polyrules.UnavailableError):
        play(envs, 1)


def test_an_idle_stream_is_taken_up_again():
    with serving("--idle-seconds", "1") as running:
        envs, twin = started(server=running.address), started()
        assert_same(play(envs, 2), play(twin, 2))
        time.sleep(2)
        assert_same(play(envs, 5), play(twin, 5))


def test_environments_outlive_a_server_that_stops(server):
    with serving() as running:
        envs, twin = started(server=running.address), started()
        assert_same(play(envs, 2), play(twin, 2))
        stored = pickle.dumps(envs)
        running.process.terminate()
        time.sleep(1)
        with pytest.raises(polyrules.UnavailableError):
            play(envs, 1)
    later = pickle.loads(stored)
    later.move_to(None)
    envs.move_to(server)
    assert_same(play(later, 5), play(copy.deepcopy(twin), 5))
    assert_same(play(envs, 5), play(twin, 5))


def test_a_server_limits_a_batch(server):
    with pytest.raises(polyrules.LimitError, match="session bytes"):
        gymnasium.make_vec(POLYPILE, 100_000, server=server)
