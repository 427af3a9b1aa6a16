"""Draws a sweep."""

import math
from collections.abc import Sequence
from typing import Any

from polyrules import InvalidArgumentError
from polyrules._plots import _canvas, _label
from polyrules.ray import _grid
from polyrules.ray._measures import Estimate, Measure

# isort: split
# After polyrules._plots, which names the extra to install if Matplotlib is missing.
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

_HEIGHT = 3.6  # In inches.
_MOST_IN_LEGEND = 12
_AS_TEXT: dict[str, Any] = {"parse_math": False, "usetex": False}


def lines(
    title: str,
    measured: Measure,
    estimates: Sequence[tuple[_grid.Parameters, Estimate | None]],
    x: str | None,
    ax: Axes | None,
) -> Figure:
    names = list(estimates[0][0])
    x = names[0] if x is None else x
    if x not in names:
        raise InvalidArgumentError(f"x: no parameter {x!r} here; there are {names}")
    figure, (ax,) = _canvas(title, [_HEIGHT], ax)

    across = [parameters[x] for parameters, _ in estimates]
    is_numeric = all(map(_grid.is_number, across))
    if not is_numeric:
        places = {text: i for i, text in enumerate(dict.fromkeys(map(_grid.shown, across)))}
        across = [places[_grid.shown(value)] for value in across]
        ax.set_xticks(range(len(places)), map(_label, places), **_AS_TEXT)
    elif all(value == int(value) for value in across):
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))

    series: dict[str, list[tuple[float, Estimate]]] = {}
    for place, (parameters, estimate) in zip(across, estimates, strict=True):
        others = _grid.label({name: it for name, it in parameters.items() if name != x})
        series.setdefault(others, []).append((place, estimate or Estimate(math.nan)))
    drawn = [_draw(ax, sorted(line, key=lambda it: it[0]), is_numeric) for line in series.values()]

    ax.set_xlabel(_label(x), **_AS_TEXT)
    counts_stacks = measured.per_stack and measured.value is not None
    ax.set_ylabel(_label(measured.title) + ", stacks a trial" * counts_stacks, **_AS_TEXT)
    if measured.is_chance:
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    if len(names) > 1:
        labels = [_label(others) for others in series][:_MOST_IN_LEGEND]
        cut = f"the first {len(labels)} of {len(series)}" if len(labels) < len(series) else None
        legend = ax.legend(drawn[: len(labels)], labels, title=cut, frameon=False, fontsize="small")
        for text in legend.get_texts():
            text.set(**_AS_TEXT)
    return figure


def _draw(ax: Axes, line: Sequence[tuple[float, Estimate]], joined: bool) -> Any:
    below, above = [], []
    for _, estimate in line:
        low, high = estimate.interval or (math.nan, math.nan)
        below.append(abs(estimate.value - low))
        above.append(abs(high - estimate.value))
    return ax.errorbar(
        [place for place, _ in line],
        [estimate.value for _, estimate in line],
        [below, above],
        marker="o",
        markersize=4,
        linestyle="-" if joined else "none",
    )
