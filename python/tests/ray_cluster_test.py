"""polyrules.ray on a real cluster of two nodes, whose workers and nodes die."""

import ipaddress
import json
import os
import re
import signal
import sys
import time
import tomllib
from pathlib import Path

import pytest
import ray
from packaging.requirements import Requirement
from packaging.version import Version

import polyrules
import polyrules.ray
from polyrules.ray import _task
from polyrules.v1.rules_pb2 import SimulateRequest

ROOT = Path(__file__).parents[2]
sys.path.append(str(ROOT / "examples"))

import psutil  # noqa: E402  Ray brings its own.
from loopback_ray import add_node, loopback_cluster  # noqa: E402

POLYPILE = ROOT / "examples/polypile.json"
PET = ROOT / "examples/pet.json"
QUESTION = {"seed": 7, "tallies": ["items.name", "items.buc", "golem", "units"]}
ENDLESS = 10**15


@pytest.fixture(scope="module")
def cluster():
    with loopback_cluster(nodes=2) as started:
        yield started


@pytest.fixture(autouse=True)
def _connected(cluster):
    pass


class Diary:
    """What the workers did, in their own words."""

    def __init__(self, path):
        self._path = path
        path.touch()

    def entries(self, event):
        entries = map(json.loads, self._path.read_text().splitlines())
        return [entry for entry in entries if entry["event"] == event]

    def played(self):
        return sorted((it["first_trial"], it["trials"]) for it in self.entries("end"))


@pytest.fixture
def watch(monkeypatch, tmp_path):
    """Makes each task keep a diary, first call `before(entry)`, and stop at `most_trials`."""

    def install(before=lambda entry: None, most_trials=ENDLESS):
        path = tmp_path / "diary"

        def play(request, first_trial, trials, threads, seconds):
            from polyrules.ray._task import play
            from polyrules.v1.rules_pb2 import SimulateResponse

            node = ray.get_runtime_context().get_node_id()
            entry = {"node": node, "pid": os.getpid(), "first_trial": first_trial, "trials": trials}

            def note(event, **changes):
                with path.open("a") as file:
                    file.write(json.dumps(entry | changes | {"event": event}) + "\n")

            note("start")
            before(entry)
            reply = play(request, first_trial, min(trials, most_trials), threads, seconds)
            note("end", trials=SimulateResponse.FromString(reply).trials)
            return reply

        monkeypatch.setattr(_task, "play", play)
        return Diary(path)

    return install


def meeting(directory, nodes):
    """Holds each task until so many nodes have one, lest a quick node take them all."""
    directory.mkdir()

    def before(entry):
        (directory / entry["node"]).touch()
        deadline = time.monotonic() + 60
        while len(list(directory.iterdir())) < nodes:
            assert time.monotonic() < deadline, "the other nodes got no task"
            time.sleep(0.01)

    return before


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def assert_cover(ranges, first_trial, trials):
    """Each trial is in exactly one of the sorted ranges."""
    ends = [first + count for first, count in ranges]
    assert [first for first, _ in ranges] == [first_trial, *ends[:-1]]
    assert ends[-1] == first_trial + trials


def is_idle():
    return ray.available_resources().get("CPU") == ray.cluster_resources()["CPU"]


def test_the_two_runs_are_at_the_ends_of_the_declared_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extra = map(Requirement, project["optional-dependencies"]["ray"])
    (declared,) = (it.specifier for it in extra if it.name == "ray")
    (oldest,) = (Version(it.version) for it in declared if it.operator == ">=")
    assert ray.__version__ in declared
    assert (Version(ray.__version__) == oldest) == ("POLYRULES_OLDEST_RAY" in os.environ)
    assert ray.get(ray.remote(lambda: ray.__file__).remote()) == ray.__file__


@pytest.mark.parametrize(("kind", "trials"), [("batch", 5_000_003), ("scalar", 100_003)])
def test_two_nodes_give_what_one_process_does(engine, watch, tmp_path, kind, trials):
    diary = watch(meeting(tmp_path / "nodes", 2))
    question = QUESTION | {"trials": trials, "first_trial": 11, "engine": kind}
    result = polyrules.ray.simulate(POLYPILE, **question)
    assert result.message == engine.simulate(POLYPILE, **question).message
    assert {it["node"] for it in diary.entries("end")} == {it["NodeID"] for it in ray.nodes()}
    assert len(ray.nodes()) == 2
    assert_cover(diary.played(), 11, trials)


def test_a_worker_killed_midway_changes_nothing(engine, watch, tmp_path):
    trials = 40_000_000
    diary_path, victim = tmp_path / "diary", tmp_path / "victim"

    def die_once_while_playing(entry):
        if '"end"' not in diary_path.read_text():
            return
        try:
            with victim.open("x") as file:
                json.dump(entry, file)
        except FileExistsError:
            return
        # The signal's default action ends the worker, 20 ms of work into its shard.
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.02)

    diary = watch(die_once_while_playing)
    result = polyrules.ray.simulate(POLYPILE, trials=trials, max_in_flight=4, **QUESTION)
    assert result.message == engine.simulate(POLYPILE, trials=trials, **QUESTION).message

    lost = json.loads(victim.read_text())
    starts, ends = (
        [it["pid"] for it in diary.entries(event) if it["first_trial"] == lost["first_trial"]]
        for event in ("start", "end")
    )
    assert starts == [lost["pid"], *ends]
    assert len(ends) == 1
    assert ends != [lost["pid"]]
    eventually(lambda: not psutil.pid_exists(lost["pid"]))
    assert_cover(diary.played(), 0, trials)


def test_what_a_task_hands_back_is_played_by_others(engine, watch):
    diary = watch(most_trials=700)
    result = polyrules.ray.simulate(POLYPILE, trials=20_000, **QUESTION)
    assert result == engine.simulate(POLYPILE, trials=20_000, **QUESTION)
    assert len(diary.played()) > 20_000 / 700
    assert_cover(diary.played(), 0, 20_000)


def test_without_a_retry_left_the_error_names_the_point(watch):
    diary = watch(lambda entry: os.kill(os.getpid(), signal.SIGKILL))
    with pytest.raises(polyrules.UnavailableError, match=r"no retry left \(at depth=3\)"):
        polyrules.ray.sweep(PET, {"depth": [3]}, trials=1, ray_remote_args={"max_retries": 1})
    assert len(diary.entries("start")) == 2


def test_a_missing_seed_is_drawn_once(engine):
    first, second = (polyrules.ray.simulate(PET) for _ in range(2))
    assert first.provenance.seed != second.provenance.seed
    assert first.provenance.seed < 2**53
    assert first == engine.simulate(PET, seed=first.provenance.seed)


def test_goals_assumptions_and_a_whole_request(engine):
    scenario = {"piles": [{"items": ["3 unicorn horns"]}], "actions": [{"zap_piles": {}}]}
    fields = {"scenario": scenario, "goals": ["magic marker"], "seed": 0, "trials": 999}
    request = polyrules.to_message(SimulateRequest, fields | {"first_trial": 2**64 - 1000})
    result = polyrules.ray.simulate(request)
    assert result.assumptions
    assert result == engine.simulate(request)


def test_fewer_trials_than_tasks(engine):
    result = polyrules.ray.simulate(PET, trials=3, seed=1, max_in_flight=50)
    assert result == engine.simulate(PET, trials=3, seed=1)


def test_a_sweep_is_one_simulation_a_point(engine):
    def scenario(species, source):
        monster = {"species": species, "tame": True}
        return {"monster": monster, "actions": [{"polymorph_monster": {"source": source}}]}

    species, sources = ["kitten", "pony", "troll"], ["wand", "potion"]
    by_function = polyrules.ray.sweep(scenario, {"species": species, "source": sources}, trials=500)
    seed = by_function[0].simulation.provenance.seed
    grid = {"monster.species": species, "actions[0].polymorph_monster.source": sources}
    by_path = polyrules.ray.sweep(scenario("dog", "trap"), grid, trials=500, seed=seed)

    points = [(one, other) for one in species for other in sources]
    expected = [engine.simulate(scenario(*point), trials=500, seed=seed) for point in points]
    for result in (by_function, by_path):
        assert [tuple(point.parameters.values()) for point in result] == points
        assert [point.simulation for point in result] == expected


def test_progress_rises_to_the_total():
    calls = []
    grid = {"depth": [1, 2, 3]}
    polyrules.ray.sweep(PET, grid, trials=1000, progress=lambda *call: calls.append(call))
    done = [done for done, _ in calls]
    assert {total for _, total in calls} == {3000}
    assert (done[0], done[-1]) == (0, 3000)
    assert len(done) > 3
    assert done == sorted(set(done))


@pytest.mark.parametrize("progress", [True, False])
def test_the_bar(capsys, progress):
    polyrules.ray.simulate(PET, trials=5000, progress=progress)
    assert ("5.00k/5.00k" in capsys.readouterr().err) == progress


@pytest.mark.parametrize(("asked", "most"), [(None, 4), (3, 3)])
def test_tasks_in_flight_are_bounded(monkeypatch, asked, most):
    sizes = []
    wait = ray.wait
    monkeypatch.setattr(ray, "wait", lambda it, **how: sizes.append(len(it)) or wait(it, **how))
    polyrules.ray.sweep(PET, {"depth": range(1, 31)}, trials=10, max_in_flight=asked)
    assert max(sizes) == most


def test_ctrl_c_cancels_every_task(watch, tmp_path):
    driver, meet, sent = os.getpid(), meeting(tmp_path / "nodes", 2), tmp_path / "sent"

    def interrupt_once(entry):
        meet(entry)
        try:
            sent.mkdir()
        except FileExistsError:
            return
        os.kill(driver, signal.SIGINT)

    diary = watch(interrupt_once)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            polyrules.ray.simulate(PET, trials=ENDLESS, shard_seconds=300)
    finally:
        signal.signal(signal.SIGINT, handler)
    assert_nothing_runs()
    assert not diary.entries("end")


def test_an_error_cancels_the_other_tasks(watch, tmp_path, monkeypatch):
    # Ray loses a cancellation now and then. Here it loses the first for each task.
    cancel, asked = ray.cancel, set()
    monkeypatch.setattr(ray, "cancel", lambda it: cancel(it) if it in asked else asked.add(it))
    meet, failed = meeting(tmp_path / "nodes", 2), tmp_path / "failed"

    def fail_once(entry):
        meet(entry)
        try:
            failed.mkdir()
        except FileExistsError:
            return
        raise polyrules.LimitError("turns: too many")

    diary = watch(fail_once)
    with pytest.raises(polyrules.LimitError) as caught:
        polyrules.ray.sweep(PET, {"depth": [5]}, trials=ENDLESS, shard_seconds=300)
    assert type(caught.value) is polyrules.LimitError
    assert (caught.value.field, str(caught.value)) == ("turns", "turns: too many (at depth=5)")
    assert_nothing_runs()
    assert not diary.entries("end")


def assert_nothing_runs():
    """Each node's one CPU can be had."""
    probe = ray.remote(lambda: None)
    strategies = [
        ray.util.scheduling_strategies.NodeAffinitySchedulingStrategy(node["NodeID"], soft=False)
        for node in ray.nodes()
        if node["Alive"]
    ]
    ray.get([probe.options(scheduling_strategy=it).remote() for it in strategies], timeout=60)
    eventually(is_idle)


def test_a_worker_with_another_version_is_refused(monkeypatch):
    monkeypatch.setattr(polyrules.ray._scheduler, "__version__", "99.0.0")
    with pytest.raises(polyrules.FailedPreconditionError, match=r"this process has 99\.0\.0"):
        polyrules.ray.simulate(PET, trials=10)


def test_the_manual(monkeypatch):
    """Its Python runs, and prints what the text blocks show."""
    manual = (ROOT / "docs/ray.md").read_text()
    blocks = re.findall(r"^```(python|text)\n(.*?)^```", manual, re.MULTILINE | re.DOTALL)
    printed = []
    names = {"print": lambda value: printed.append(f"{value}\n")}
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(ray, "init", lambda address: None)  # It is connected already.
    for language, code in blocks:
        if language == "python":
            exec(code, names)
    assert printed
    assert "".join(printed) == "".join(text for language, text in blocks if language == "text")


def test_ray_keeps_to_loopback():
    driver = psutil.Process()
    processes = [it for it in [driver, *driver.children(recursive=True)] if it.is_running()]
    listeners = set()
    for process in processes:
        try:
            name, command = process.name(), process.cmdline()
            connections = process.net_connections("inet")
        except psutil.NoSuchProcess:
            continue
        # That is the process which would ask about clouds, and send statistics.
        assert not any(word.endswith("dashboard.py") for word in command)
        for connection in connections:
            for end in filter(None, [connection.laddr, connection.raddr]):
                address = ipaddress.ip_address(end.ip)
                assert (getattr(address, "ipv4_mapped", None) or address).is_loopback, (name, end)
            if connection.status == psutil.CONN_LISTEN:
                listeners.add(name)
    assert {"gcs_server", "raylet"} <= listeners


def test_a_node_lost_midway_changes_nothing(cluster, engine, watch, tmp_path):
    """Last, since the cluster remembers the dead node."""
    doomed = add_node(cluster)
    doomed_id, meet = doomed.node_id, meeting(tmp_path / "nodes", 3)

    def hang_on_the_doomed_node(entry):
        meet(entry)
        if entry["node"] == doomed_id:
            time.sleep(300)

    def remove_the_node(done, total):
        if done > 0 and doomed in cluster.worker_nodes:
            cluster.remove_node(doomed, allow_graceful=False)

    diary = watch(hang_on_the_doomed_node)
    question = QUESTION | {"trials": 1_000_000}
    result = polyrules.ray.simulate(POLYPILE, progress=remove_the_node, **question)
    assert result == engine.simulate(POLYPILE, **question)
    (lost,) = (it for it in diary.entries("start") if it["node"] == doomed_id)
    (retried,) = (it for it in diary.entries("end") if it["first_trial"] == lost["first_trial"])
    assert retried["node"] != doomed_id
    assert_cover(diary.played(), 0, 1_000_000)
