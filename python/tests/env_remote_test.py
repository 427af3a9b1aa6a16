"""Environments on a server that stops, and in a process that forks."""

import copy
import multiprocessing
import pickle
import time

import gymnasium
import pytest
from harness import PATIENCE, serving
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


def test_a_forked_child_must_reset_what_is_on_a_server(server):
    envs, twin = started(server=server), started()

    def work():
        with pytest.raises(polyrules.UnavailableError, match="fork"):
            play(envs, 1)
        envs.reset(seed=1)
        return digest(play(envs, 5))

    expected = digest(play(twin, 5))
    assert in_forked_child(work) == expected
    assert digest(play(envs, 5)) == expected


def test_async_vector_env_forks_workers_that_use_a_server(server):
    started(server=server)
    forked = gymnasium.make_vec(PET, 2, "async", {"context": "fork"}, server=server)
    native = gymnasium.make_vec(PET, 2)
    assert_same(forked.reset(seed=4), native.reset(seed=4))
    assert_same(forked.step([1, 1]), native.step([1, 1]))
    forked.close()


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
