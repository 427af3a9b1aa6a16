"""Tables and plots."""

import io
import pickle
from xml.etree import ElementTree

import pytest
from harness import EXAMPLE, ROOT, output
from matplotlib import pyplot

import polyrules
from polyrules.v1 import rules_pb2

HOSTILE = "<script>$\\nosuch{$ & \x1b[31m"


@pytest.fixture(autouse=True)
def close_figures():
    yield
    pyplot.close("all")


def simulation(name, counts):
    bins = [{"value": str(value), "count": count} for value, count in counts.items()]
    fields = {"trials": sum(counts.values()), "tallies": [{"name": name, "bins": bins}]}
    return polyrules.results.Simulation(rules_pb2.SimulateResponse(**fields))


def test_a_table_has_shares_and_wilsons_intervals():
    result = simulation("golem", {"clay golem": 100, "none": 900})
    assert result["golem"] == {"clay golem": 100, "none": 900}
    assert str(result).splitlines()[2:] == [
        "golem         count  chance     95% interval",
        "  none          900  90.00%  87.98% - 91.71%  ####################",
        "  clay golem    100  10.00%   8.29% - 12.02%  ##",
    ]
    with pytest.raises(KeyError, match="golem"):
        result["golme"]
    with pytest.raises(AttributeError, match="trails"):
        _ = result.trails


def test_a_prompt_shows_the_first_rows_and_print_shows_all(engine):
    names = simulation("n", {f"name {number}": 1 for number in range(1000, 1040)})
    wands = engine.list_objects(object_class="wand", ruleset="slashem")
    for result, last, more in (
        (names, "1039", 15),
        (wands, wands.objects[-1].name, len(wands.objects) - 25),
    ):
        assert last in str(result)
        for shown in (repr(result), result._repr_html_()):
            assert last not in shown
            assert f"{more} more" in shown


FODDER = ROOT / "examples/fodder.txt"
PET = ROOT / "examples/pet.json"


@pytest.mark.parametrize(
    ("method", "keywords", "arguments"),
    [
        ("apply", {"scenario": EXAMPLE, "seed": 1}, [EXAMPLE, "--seed=1"]),
        ("simulate", {"scenario": EXAMPLE, "seed": 1}, [EXAMPLE, "--seed=1", "--rows=0"]),
        ("odds", {"scenario": EXAMPLE}, [EXAMPLE, "--rows=0"]),
        (
            "plan",
            {"inventory": FODDER.read_text(), "charges": 2, "wants": ["magic marker"]},
            [FODDER, "--charges=2", "--want=magic marker"],
        ),
        (
            "plan",
            {
                "inventory": FODDER.read_text(),
                "wants": ["magic marker"],
                "identify": 3,
                "layout": "m",
            },
            [FODDER, "--want=magic marker", "--identify=3", "--layout=m"],
        ),
        ("fodder", {"want": "magic marker"}, ["--want=magic marker"]),
        ("forms", {"name": "newt"}, ["--name=newt"]),
        ("risk", {"source": "potion"}, ["--source=potion"]),
        ("pet", {"scenario": PET, "tries": 1}, [PET, "--tries=1", "--rows=0"]),
        ("parse", {"text": FODDER.read_text()}, [FODDER]),
    ],
)
def test_print_shows_what_the_command_line_does(engine, method, keywords, arguments):
    assert f"{getattr(engine, method)(**keywords)}\n" == output(method, *arguments)


def test_a_prompt_abridges_a_long_story(engine):
    swords = {"piles": [{"items": ["900 long swords"]}], "actions": [{"zap_piles": {}}]}
    rocks = {**swords, "piles": [{"items": ["20 rocks"]}]}
    requests = [{"scenario": rocks, "seed": 1, "trial": trial} for trial in range(300)]
    batch = engine.apply_batch(requests)
    for result in (engine.apply(swords, seed=1), batch):
        assert repr(result).count("\n") < 250 < str(result).count("\n")
        assert "print() shows all" in repr(result)
        assert "print() shows all" in result._repr_html_()
        assert "print() shows all" not in str(result)
    assert str(engine.apply(rocks, seed=1, trial=7)) in str(batch)


def test_results_pickled_by_version_0_1_open_whole():
    stored = pickle.loads((ROOT / "python/tests/fixtures/results-v1.pickle").read_bytes())
    results = stored["results"]
    for name, result in results.items():
        assert holds(result.to_dict(), stored["dicts"][name]), name
        assert "NetHack 3.6.7" in str(result)
    assert "stacks (mean" in str(results["simulate"])
    assert "|@(..|" in str(results["plan"])
    for entry in (results["simulate"].tallies[0].bins[2], results["odds"].tallies[0].values[2]):
        assert (entry.value, entry.typed.number) == ("2", 2)
    kinds = {it.value: it.typed for it in results["strength"].tallies[0].bins}
    assert kinds["18/**"].exceptional_strength == 100


def holds(new, old):
    """Whether `new` has all that `old` has."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return all(holds(*pair) for pair in zip(new, old, strict=True))
    return new == old


def test_users_text_stays_text(engine):
    named = engine.odds(EXAMPLE, goals=[{"text": "magic marker", "name": HOSTILE}])
    skipped = polyrules.results.Result(rules_pb2.ParseResponse(skipped=[{"text": HOSTILE}]))
    for result in (named, simulation("n", {HOSTILE: 1}), skipped):
        assert "\x1b" not in repr(result)
        page = ElementTree.fromstring(f"<div>{result._repr_html_()}</div>")
        assert page.find(".//script") is None
        assert "<script>$\\nosuch{$ &" in "".join(page.itertext())
        if hasattr(result, "plot"):
            result.plot().savefig(io.BytesIO())


def test_bars_are_the_odds(engine):
    odds = engine.odds(EXAMPLE, tallies=["stacks", "items.name"])
    numbers, names = odds.plot().axes
    assert [bar.get_height() for bar in numbers.patches] == pytest.approx(
        list(odds["stacks"].values())
    )
    for label, bar in zip(names.get_yticklabels(), names.patches, strict=True):
        assert bar.get_width() == odds["items.name"][label.get_text()]


def test_a_wide_histogram_is_drawn_in_ranges_and_loses_nothing():
    (ax,) = simulation("hp", {-5: 1, 7: 1, 10**12: 1, "none": 1}).plot().axes
    assert len(ax.patches) <= 80
    assert sum(bar.get_height() for bar in ax.patches) == pytest.approx(0.75)
    assert "none: 25.00%" in ax.get_title("left")


def test_a_plan_is_drawn_against_charges(engine):
    inventory = (ROOT / "examples/fodder.txt").read_text()
    plan = engine.plan(inventory=inventory, charges=3, wants=["magic marker"], trials=100)
    bounds, own = plan.plot().axes[0].lines
    assert bounds.get_xydata().tolist() == [*map(list, enumerate(plan.upper_bound_by_charges))]
    assert own.get_xydata().tolist() == [[3, plan.expected_value]]


def test_drawing_on_given_axes(engine):
    figure, (left, middle, right) = pyplot.subplots(1, 3)
    result = engine.simulate(EXAMPLE, seed=1, trials=100)
    assert result.plot("stacks", ax=left) is figure
    engine.risk(source="potion").plot(ax=middle)
    engine.pet(ROOT / "examples/pet.json", tries=2).plot(ax=right)
    assert left.patches and middle.patches
    assert sorted(right.lines[0].get_xdata()) == [0, 1, 2]
    with pytest.raises(polyrules.InvalidArgumentError, match="one tally"):
        result.plot(ax=left)


def test_a_truth_or_a_number_that_never_comes_up_gives_0(engine):
    scenario = {"piles": [{"items": ["a dagger"]}], "actions": [{"zap_piles": {}}]}
    question = {"goals": ["magic marker"], "tallies": ["stacks", "items.name"]}
    for result in (
        engine.odds(scenario, **question),
        engine.simulate(scenario, trials=9, **question),
    ):
        assert result["magic marker"]["true"] == result["stacks"]["7"] == 0
        for tally, value in (("magic marker", "7"), ("stacks", "true"), ("items.name", "dager")):
            with pytest.raises(KeyError):
                result[tally][value]
