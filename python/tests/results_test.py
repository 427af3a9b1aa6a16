"""Tables and plots."""

import io
from xml.etree import ElementTree

import pytest
from harness import EXAMPLE, ROOT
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
        "golem       trials   share      95% interval",
        "none           900  90.00%  87.98% to 91.71%",
        "clay golem     100  10.00%   8.29% to 12.02%",
    ]
    with pytest.raises(KeyError, match="golem"):
        result["golme"]
    with pytest.raises(AttributeError, match="trails"):
        _ = result.trails


def test_a_prompt_shows_the_first_rows_and_print_shows_all():
    result = simulation("n", dict.fromkeys(range(1000, 1040), 1))
    assert "1039" in str(result)
    for shown in (repr(result), result._repr_html_()):
        assert "1039" not in shown
        assert "15 more" in shown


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
