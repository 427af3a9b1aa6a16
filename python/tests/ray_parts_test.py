"""The parts of polyrules.ray that need no cluster."""

import math
import pickle
import random
import statistics
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import ray
from matplotlib import pyplot

import polyrules
from polyrules import _core
from polyrules.ray import Point, Sweep, _grid, _task, simulate, sweep
from polyrules.ray._backlog import Backlog, Shard
from polyrules.v1.rules_pb2 import SimulateRequest, SimulateResponse
from polyrules.v1.scenario_pb2 import Scenario
from polyrules.v1.state_pb2 import Item

EXAMPLES = Path(__file__).parents[2] / "examples"
HORNS = {"piles": [{"items": [{"name": "unicorn horn"}]}], "actions": [{"zap_piles": {}}]}
COPIES = "piles[0].items[0].copies"
RULESETS = [it.name for it in polyrules.Engine().list_rulesets().rulesets]


@pytest.fixture(autouse=True)
def _no_cluster():
    yield
    pyplot.close("all")
    assert not ray.is_initialized()


def eventful(ruleset):
    """A scenario in which every kind of tally has several values."""
    names = ["rock", "leather drum", "apple", "ring of hunger", "wand of light", "unicorn horn"]
    items = [{"name": name, "buc": buc} for name in names for buc in ("blessed", "cursed", None)]
    worn = [{"name": name} for name in ("plate mail", "elven cloak", "helmet", "low boots")]
    hero = {
        "attributes": {"str": 18},
        "peak_attributes": {"str": 18},
        "worn": worn,
        "carried": [{"name": "rock", "quantity": 40}],
    }
    return {
        "ruleset": ruleset,
        "hero": hero,
        "monster": {"species": "hobbit", "worn": worn},
        "piles": [
            {"items": [{"name": "rock", "quantity": 20, "copies": 3}, *items]},
            {"items": [{"name": "egg"}, {"name": "egg", "species": "cockatrice"}] * 3},
        ],
        "actions": [{"zap_piles": {}}, {"polymorph_monster": {}}, {"polymorph_self": {}}],
    }


@pytest.mark.parametrize("ruleset", RULESETS)
def test_shards_of_every_tally_add_up_in_any_order(engine, ruleset):
    tallies = [it.name for it in engine.list_tallies().tallies]
    fields = {"scenario": eventful(ruleset), "seed": 3, "tallies": tallies}
    request = polyrules.to_message(SimulateRequest, {**fields, "first_trial": 5, "trials": 20_000})
    whole = engine.simulate(request)
    assert len(whole["hero.form"]) > 200
    assert any("/" in value for value in whole["hero.str"])
    # The shards of one trial each lack most values.
    shards = [(first, 1) for first in range(5, 25)] + [(25, 7000), (7025, 12_980)]
    total = _core.SimulationSum()
    for first, trials in random.Random(1).sample(shards, len(shards)):
        total.add(_task.play(request.SerializeToString(), first, trials, 1, math.inf))
    assert SimulateResponse.FromString(total.reply()) == whole.message


def test_a_task_plays_the_first_trials_that_it_has_time_for(engine):
    request = polyrules.to_message(SimulateRequest, {"scenario": HORNS, "seed": 2})
    request.part_of.trials = 10**16
    wire = _task.play(request.SerializeToString(), 9, 10**15, 2, 0.001)
    reply = SimulateResponse.FromString(wire)
    assert 0 < reply.trials < 10**15
    assert reply == engine.simulate(request, first_trial=9, trials=reply.trials).message


def test_the_backlog_cuts_only_to_fill_the_tasks():
    shards = [Shard(0, 10, 100), Shard(1, 0, 30)]
    assert Backlog(shards).take(2) == shards
    assert Backlog(shards).take(3) == [Shard(0, 10, 50), Shard(0, 60, 50), Shard(1, 0, 30)]
    assert Backlog(shards).take(0) == Backlog(shards).take(-1) == []
    assert Backlog([Shard(0, 7, 2)]).take(5) == [Shard(0, 7, 1), Shard(0, 8, 1)]


@pytest.mark.parametrize(
    "arguments",
    [
        {"trials": 0},
        {"trials": -1},
        {"trials": 1.5},
        {"trials": 2, "first_trial": 2**64 - 2},
        {"tallies": ["item.name"]},
        {"goals": ["magic markr"]},
        {"engine": "batch", "tallies": ["hero.form"]},
        {"scenario": {"hero": {"level": 99}}},
    ],
)
def test_a_bad_request_gets_the_error_of_one_process(engine, arguments):
    arguments = {"scenario": HORNS} | arguments
    with pytest.raises(polyrules.Error) as expected:
        engine.simulate(**arguments)
    with pytest.raises(type(expected.value)) as caught:
        simulate(**arguments)
    assert str(caught.value) == str(expected.value)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("progress", "yes"),
        ("max_in_flight", 0),
        ("max_in_flight", 1.5),
        ("shard_seconds", math.nan),
        ("ray_remote_args", {"max_retrys": 1}),
        ("ray_remote_args", {"num_returns": 2}),
        ("ray_remote_args", [1]),
    ],
)
def test_a_bad_option_is_named(field, value):
    with pytest.raises(polyrules.InvalidArgumentError) as caught:
        simulate(HORNS, **{field: value})
    assert caught.value.field == field


def test_no_cluster_is_started_unasked():
    with pytest.raises(polyrules.FailedPreconditionError, match=r"ray\.init"):
        simulate(HORNS)


@pytest.mark.parametrize(
    ("grid", "field", "text"),
    [
        ({"hero.level": [5, 99], "depth": [2]}, "hero.level", "(at hero.level=99, depth=2)"),
        ({"hero.levle": [5]}, "hero", 'did you mean "level"'),
        ({"piles[0].items[0].name": ["unicorn hrn"]}, "piles[0].items[0].name", "='unicorn hrn')"),
        ({"piles[1].distance": [2]}, "piles[1].distance", "has no [1]"),
        ({"piles.distance": [2]}, "piles.distance", "needs an index"),
        ({"piles[0].items[0].name.x": [2]}, "piles[0].items[0].name.x", "a single value"),
        ({"piles[-1]": [2]}, "grid", "is not a path"),
        ({"hero": [{}], "hero.level": [1]}, "grid", "set the same field"),
        ({"hero.max_hp": [9], "hero.maxHp": [9]}, "grid", "set the same field"),
        ({"ruleset": "slashem"}, "grid", "needs a list"),
        ({"depth": 3}, "grid", "needs a list"),
        ({"depth": []}, "grid", "has no values"),
        ({3: [1]}, "grid", "not a string"),
        ({}, "grid", "expected a dict"),
        ({"turn": range(10**18)}, "grid", "more than 100,000 points"),
    ],
)
def test_a_bad_grid_is_named(grid, field, text):
    with pytest.raises(polyrules.Error) as caught:
        sweep(HORNS, grid)
    assert caught.value.field == field
    assert text in str(caught.value)


def test_a_function_s_own_error_has_the_point():
    with pytest.raises(ZeroDivisionError) as caught:
        sweep(lambda n: {"depth": 2 // n}, {"n": [1, 0]})
    assert caught.value.__notes__ == ["at n=0"]


def test_paths_fit_any_spelling_and_leave_the_scenario_alone():
    base = {"Hero": {"maxHp": 70}, "piles": [{"items": ["2 apples", "a rock"]}]}
    before = repr(base)
    grid = {
        "hero.max hp": np.arange(80, 81),
        "monster.species": ["pony"],
        "piles[0].items[0].letter": ["a"],
        "piles[0].items[1]": [Item(name="pear")],
    }
    (point,) = _grid.points(grid)
    expected = {
        "hero": {"max_hp": 80},
        "monster": {"species": "pony"},
        "piles": [{"items": [{"text": "2 apples", "letter": "a"}, {"name": "pear"}]}],
    }
    assert _grid.scenario_maker(base, list(grid))(point) == polyrules.to_message(Scenario, expected)
    assert repr(base) == before


@pytest.fixture(scope="module")
def horns(engine):
    grid = {COPIES: [4, 1, 2], "ruleset": ["nethack-3.6", "slashem"]}
    scenario_at = _grid.scenario_maker(HORNS, list(grid))
    question = {"trials": 2000, "seed": 1, "tallies": ["stacks", "items.name"]}
    return Sweep(
        Point(point, engine.simulate(scenario_at(point), goals=["magic marker"], **question))
        for point in _grid.points(grid)
    )


def stacks_by_trial(point):
    return [int(value) for value, count in point.simulation["stacks"].items() for _ in range(count)]


def test_the_table_has_a_row_a_point(horns):
    title, _, columns, *rows = str(horns).splitlines()
    assert title == "2,000 trials a point, seed 1"
    assert columns.startswith(COPIES)
    assert "mean stacks  items.name: " in columns
    for row, point in zip(rows, horns, strict=True):
        copies, ruleset, mean, _, chance = row.split()
        assert [int(copies), ruleset] == list(point.parameters.values())
        assert float(mean) == pytest.approx(statistics.mean(stacks_by_trial(point)), rel=1e-3)
        assert chance == f"{point.simulation['magic marker']['true'] / 2000:.2%}"


def test_a_sweep_pickled_by_version_0_1_opens_whole():
    stored = pickle.loads((Path(__file__).parent / "fixtures/sweep-v1.pickle").read_bytes())
    assert str(stored).splitlines()[2:] == [
        "copies  mean stacks  items.buc: blessed  mean golem  magic marker",
        "     2        1.827               1.827                     6.50%",
    ]


def test_a_sweep_is_a_sequence(horns):
    assert pickle.loads(pickle.dumps(horns)) == horns != horns[1:]
    assert list(horns[::2]) == list(horns)[::2]
    assert str(horns[:0]) == "No points"


def test_records(horns):
    first = horns[0].simulation
    value, count = next(iter(first["stacks"].items()))
    own = {"tally": "stacks", "value": value, "count": count, "trials": 2000}
    assert horns.records()[0] == {COPIES: 4, "ruleset": "nethack-3.6"} | own
    assert len(horns.records()) == sum(len(it[name]) for _, it in horns for name in it)
    assert Sweep([Point({"count": 7}, first)]).records()[0] == {"grid.count": 7} | own


def test_the_plot_has_a_line_for_each_other_setting(horns):
    (ax,) = horns.plot().axes
    assert (ax.get_xlabel(), ax.get_ylabel()) == (COPIES, "mean stacks")
    legend = [text.get_text() for text in ax.get_legend().get_texts()]
    assert legend == ["ruleset='nethack-3.6'", "ruleset='slashem'"]
    line, _, (bars,) = ax.containers[0]
    samples = [stacks_by_trial(horns[i]) for i in (2, 4, 0)]
    assert list(line.get_xdata()) == [1, 2, 4]
    assert list(line.get_ydata()) == pytest.approx([statistics.mean(it) for it in samples])
    margins = [1.96 * statistics.stdev(it) / math.sqrt(2000) for it in samples]
    spans = [(high - low) / 2 for (_, low), (_, high) in bars.get_segments()]
    assert spans == pytest.approx(margins, rel=1e-3)


def test_the_plot_of_one_value_against_names(horns):
    _, ax = pyplot.subplots()
    assert horns.plot("items.name", "magic marker", x="ruleset", ax=ax) is ax.figure
    assert [it.get_text() for it in ax.get_xticklabels()] == ["nethack-3.6", "slashem"]
    expected = [it.simulation["items.name"]["magic marker"] / 2000 for it in horns[:2]]
    assert list(ax.containers[0][0].get_ydata()) == expected


@pytest.mark.parametrize(
    "arguments", [{"tally": "golem"}, {"tally": "items.name", "value": "markr"}, {"x": "depth"}]
)
def test_a_bad_plot_is_named(horns, arguments):
    with pytest.raises(polyrules.InvalidArgumentError) as caught:
        horns.plot(**arguments)
    assert caught.value.field == list(arguments)[-1]


def test_points_with_different_tallies(engine):
    files = ["golem.json", "pet.json"]
    result = Sweep(Point({"file": it}, engine.simulate(EXAMPLES / it, trials=99)) for it in files)
    assert "golem" in str(result)
    assert "monster.form" in str(result)
    assert math.isnan(result.plot("monster.form").axes[0].containers[0][0].get_ydata()[0])


def test_parameters_stay_text(horns):
    text = "<b>$\\bad{$\x1b[2J"
    result = Sweep([Point({text: text, "_" + text: text}, horns[0].simulation)])
    assert "<b>" not in result._repr_html_()
    assert "\x1b" not in repr(result)
    result.plot().canvas.draw()


def test_ray_is_optional():
    code = """if True:
        import sys, polyrules
        assert "ray" not in sys.modules
        sys.modules["ray"] = None
        import polyrules.ray"""
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "install polyrules[ray]" in ended.stderr
