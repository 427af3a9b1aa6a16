"""The result of a sweep."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from polyrules import _core
from polyrules._display import Displayed
from polyrules._figures import number, percent
from polyrules.ray import _grid
from polyrules.ray._measures import Measure, measure, tally_names
from polyrules.results import Simulation
from polyrules.v1.rules_pb2 import SimulateResponse

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class Point(NamedTuple):
    """One combination of a grid's values, and what came of it."""

    parameters: dict[str, Any]
    simulation: Simulation


class Sweep(Displayed, Sequence[Point]):
    """The points in the grid's order. It shows as a table, with one figure for each tally."""

    def __init__(self, points: Iterable[Point]) -> None:
        self._points = list(points)

    @property
    def _replies(self) -> list[SimulateResponse]:
        return [point.simulation.message for point in self._points]

    def __len__(self) -> int:
        return len(self._points)

    @overload
    def __getitem__(self, index: int) -> Point: ...
    @overload
    def __getitem__(self, index: slice) -> "Sweep": ...
    def __getitem__(self, index: int | slice) -> "Point | Sweep":
        return Sweep(self._points[index]) if isinstance(index, slice) else self._points[index]

    def __eq__(self, other: object) -> bool:
        return self._points == other._points if isinstance(other, Sweep) else NotImplemented

    def records(self) -> list[dict[str, Any]]:
        """A row for each value of each tally at each point, as `pandas.DataFrame` takes them.

        A parameter named "tally", "value", "count" or "trials" gets the prefix "grid.".
        """
        rows = []
        for parameters, simulation in self:
            for tally in simulation:
                for value, count in simulation[tally].items():
                    own = {
                        "tally": tally,
                        "value": value,
                        "count": count,
                        "trials": simulation.trials,
                    }
                    row = {"grid." * (key in own) + key: it for key, it in parameters.items()}
                    rows.append(row | own)
        return rows

    def plot(
        self,
        tally: str | None = None,
        value: str | int | None = None,
        *,
        x: str | None = None,
        ax: "Axes | None" = None,
    ) -> "Figure":
        """Draws a tally against the parameter `x`, with a line for each setting of the others.

        It shows how often `value` came up, or else the table's figure. The first tally and the
        first parameter are the defaults.
        """
        from polyrules.ray import _plot

        if not self:
            raise ValueError("the sweep has no points")
        name = tally_names(self._replies)[0] if tally is None else tally
        measured = measure(self._replies, name, value)
        estimates = [(it.parameters, measured.of(it.simulation.message)) for it in self]
        return _plot.lines(self._heading(), measured, estimates, x, ax)

    def _heading(self) -> str:
        first = self._replies[0]
        games = {reply.provenance.game_version for reply in self._replies}
        trials = f"{first.trials:,} trial{'s' * (first.trials != 1)} a point"
        return ", ".join(
            [*(games if len(games) == 1 else ()), trials, f"seed {first.provenance.seed}"]
        )

    def _report(self, most_rows: int) -> _core.Report:
        if not self:
            return _core.Report.of_table("No points", [], "", [])
        names = list(self[0].parameters)
        measures = [measure(self._replies, name) for name in tally_names(self._replies)]
        sides = [
            "r" if all(_grid.is_number(it.parameters[name]) for it in self) else "l"
            for name in names
        ]
        rows = [
            [*map(_grid.shown, parameters.values()), *(_figure(it, simulation) for it in measures)]
            for parameters, simulation in self
        ]
        header = [*names, *(it.title for it in measures)]
        alignment = "".join(sides) + "r" * len(measures)
        return _core.Report.of_table(self._heading(), header, alignment, rows)


def _figure(measured: Measure, simulation: Simulation) -> str:
    estimate = measured.of(simulation.message)
    if estimate is None:
        return ""
    return (percent if measured.is_chance else number)(estimate.value)
