"""The plots of each kind of reply. Only this module needs Matplotlib."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from polyrules._core import printable
from polyrules._figures import are_numbers, number, percent
from polyrules.errors import InvalidArgumentError
from polyrules.v1 import advice_pb2
from polyrules.v1.advice_pb2 import PetResponse, RiskResponse
from polyrules.v1.analysis_pb2 import Bin
from polyrules.v1.odds_pb2 import ValueOdds
from polyrules.v1.plan_pb2 import PlanResponse
from polyrules.v1.rules_pb2 import OddsResponse, SimulateResponse

try:
    from matplotlib import pyplot
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "plot() needs Matplotlib: install polyrules[plot]", name=error.name
    ) from error

_MOST_NAMES = 15
_MOST_COLUMNS = 80
_LONGEST_LABEL = 60
# In inches.
_WIDTH = 6.4
_BAR_HEIGHT = 0.24
_MARGIN = 0.9
_HISTOGRAM_HEIGHT = 2.4
_CURVE_HEIGHT = 3.2


@dataclass(frozen=True)
class _Distribution:
    name: str
    weights: dict[str, float]
    per_stack: bool = False
    # The same by number, if that is what the values are.
    numbers: dict[int, float] | None = None

    @property
    def is_numeric(self) -> bool:
        return self.numbers is not None

    @property
    def height(self) -> float:
        if self.is_numeric:
            return _HISTOGRAM_HEIGHT
        return _MARGIN + _BAR_HEIGHT * min(len(self.weights), _MOST_NAMES)

    @property
    def unit(self) -> str:
        return "stacks a trial" if self.per_stack else "chance"


def _distribution(
    name: str, values: Sequence[Bin] | Sequence[ValueOdds], weights: list[float], per_stack: bool
) -> _Distribution:
    entries: list[Bin | ValueOdds] = [*values]
    pairs = list(zip(entries, weights, strict=True))
    numbers = {it.typed.number: weight for it, weight in pairs if it.typed.HasField("number")}
    by_text = {it.value: weight for it, weight in pairs}
    return _Distribution(name, by_text, per_stack, numbers if are_numbers(values) else None)


def simulation(title: str, reply: SimulateResponse, indexes: list[int], ax: Axes | None) -> Figure:
    distributions = [
        _distribution(it.name, it.bins, [b.count / reply.trials for b in it.bins], it.per_stack)
        for it in (reply.tallies[i] for i in indexes)
    ]
    return _panels(title, distributions, ax)


def odds(title: str, reply: OddsResponse, indexes: list[int], ax: Axes | None) -> Figure:
    distributions = [
        _distribution(
            it.name + " (sampled)" * it.sampled,
            it.values,
            [value.expected for value in it.values],
            it.per_stack,
        )
        for it in (reply.tallies[i] for i in indexes)
    ]
    return _panels(title, distributions, ax)


def risk(title: str, reply: RiskResponse, ax: Axes | None) -> Figure:
    chances = {
        field.name.replace("_", " "): figure.value
        for field, figure in reply.ListFields()
        if isinstance(figure, advice_pb2.Figure)
    }
    return _panels(title, [_Distribution("after one polymorph", chances)], ax)


def plan(title: str, reply: PlanResponse, ax: Axes | None) -> Figure:
    figure, (ax,) = _canvas(title, [_CURVE_HEIGHT], ax)
    bounds = list(reply.upper_bound_by_charges)
    # A wand that shows no charges is drawn at the middle of its range.
    charges = (reply.min_charges + reply.max_charges) / 2 if reply.max_charges else len(bounds) - 1
    ax.plot(bounds, marker="o", markersize=4, label="upper bound")
    spread = {it.percent: it.value for it in reply.percentiles}
    if spread.get(25, 0) < spread.get(75, 0):
        label = "middle half of its plays"
        ax.vlines(charges, spread[25], spread[75], color="C1", alpha=0.3, linewidth=7, label=label)
    ax.plot(charges, reply.expected_value, "D", color="C1", label="this plan")
    ax.legend(frameon=False)
    _label_curve(ax, "charges")
    return figure


def pet(title: str, reply: PetResponse, ax: Axes | None) -> Figure:
    figure, (ax,) = _canvas(title, [_CURVE_HEIGHT], ax)
    points = [(step.tries_left, step.expected_value) for step in reply.steps]
    points += [(0, form.value) for form in reply.forms[:1]]
    ax.plot([x for x, _ in points], [y for _, y in points], marker="o", markersize=4)
    _label_curve(ax, "tries")
    return figure


def _label_curve(ax: Axes, across: str) -> None:
    ax.set(xlabel=across, ylabel="expected value")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))


def _canvas(title: str, heights: Sequence[float], ax: Axes | None) -> tuple[Figure, list[Axes]]:
    if ax is not None:
        if len(heights) != 1:
            raise InvalidArgumentError(
                "ax: has room for one tally; name it, as in plot(name, ax=ax)"
            )
        figure = ax.figure.figure
        assert isinstance(figure, Figure)
        return figure, [ax]
    figure, grid = pyplot.subplots(
        len(heights),
        squeeze=False,
        figsize=(_WIDTH, sum(heights) + _BAR_HEIGHT),
        height_ratios=[height - _MARGIN + _BAR_HEIGHT for height in heights],
        layout="constrained",
    )
    figure.suptitle(printable(title), wrap=True, fontsize="medium", parse_math=False, usetex=False)
    for each in grid.flat:
        each.spines[["top", "right"]].set_visible(False)
    return figure, list(grid.flat)


def _panels(title: str, distributions: Sequence[_Distribution], ax: Axes | None) -> Figure:
    figure, panels = _canvas(title, [it.height for it in distributions], ax)
    for panel, it in zip(panels, distributions, strict=True):
        remark = _histogram(panel, it) if it.is_numeric else _bars(panel, it)
        name = _label(it.name) + remark
        panel.set_title(name, loc="left", fontsize="medium", parse_math=False, usetex=False)
        axis = panel.yaxis if it.is_numeric else panel.xaxis
        axis.set_label_text(it.unit)
        if not it.per_stack:
            axis.set_major_formatter(PercentFormatter(1))
    return figure


def _histogram(ax: Axes, it: _Distribution) -> str:
    """Returns what the title must add."""
    weights = it.numbers or {}
    least, most = min(weights, default=0), max(weights, default=0)
    width = math.ceil((most - least + 1) / _MOST_COLUMNS)
    edges = [edge - 0.5 for edge in range(least, most + width + 1, width)]
    ax.hist(list(weights), edges, weights=list(weights.values()), rwidth=0.85)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    remark = f", in ranges of {width:,}" if width > 1 else ""
    if "none" in it.weights:
        remark += f" (none: {(number if it.per_stack else percent)(it.weights['none'])})"
    return remark


def _bars(ax: Axes, it: _Distribution) -> str:
    """Returns what the title must add."""
    bars = sorted(it.weights.items(), key=lambda bar: -bar[1])[:_MOST_NAMES]
    drawn = ax.barh(range(len(bars)), [weight for _, weight in bars])
    labels = [_label(name) for name, _ in bars]
    ax.set_yticks(range(len(bars)), labels, parse_math=False, usetex=False)
    shown = number if it.per_stack else percent
    ax.bar_label(drawn, [shown(weight) for _, weight in bars], padding=3, fontsize="small")
    ax.set_ylim(len(bars) - 0.4, -0.6)
    ax.margins(x=0.12)
    return f", the commonest {len(bars)} of {len(it.weights)}" * (len(bars) < len(it.weights))


def _label(text: str) -> str:
    text = printable(text)
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"
