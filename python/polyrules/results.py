"""Replies that show as tables, at a prompt or in a notebook, and that plot themselves."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from polyrules import _reports
from polyrules._messages import M, to_dict
from polyrules._tables import Table
from polyrules.v1.advice_pb2 import PetResponse, RiskResponse
from polyrules.v1.plan_pb2 import PlanResponse
from polyrules.v1.rules_pb2 import OddsResponse, SimulateResponse

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

__all__ = ["Odds", "Pet", "Plan", "Result", "Risk", "Simulation"]

_MOST_ROWS = 25
_Tallied = TypeVar("_Tallied", SimulateResponse, OddsResponse)


class Result(Generic[M]):
    """A reply. `message` is the protobuf message, whose fields can be read from here too.

    A prompt or a notebook shows the first rows of each table, and `str` gives them all.
    """

    def __init__(self, message: M) -> None:
        self.message: M = message

    def to_dict(self) -> dict[str, Any]:
        """The reply in plain values, with enums in words."""
        return to_dict(self.message, zeros=True)

    def _tables(self) -> Iterator[Table]:
        return _reports.any_reply(self.message)

    def __getattr__(self, name: str) -> Any:
        if name == "message" or name not in self.message.DESCRIPTOR.fields_by_name:
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}", name=name)
        return getattr(self.message, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.message.DESCRIPTOR.fields_by_name]

    def __eq__(self, other: object) -> bool:
        return self.message == other.message if isinstance(other, Result) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.message,)

    def __str__(self) -> str:
        return "\n\n".join(table.text(None) for table in self._tables())

    def __repr__(self) -> str:
        return "\n\n".join(table.text(_MOST_ROWS) for table in self._tables())

    def _repr_html_(self) -> str:
        return "\n".join(table.html(_MOST_ROWS) for table in self._tables())


class _Tallies(Result[_Tallied]):
    def __iter__(self) -> Iterator[str]:
        """The names of the tallies."""
        return (tally.name for tally in self.message.tallies)

    def _index(self, name: str) -> int:
        names = list(self)
        if name not in names:
            raise KeyError(f"no tally {name!r} here; there are {names}")
        return names.index(name)

    def _indexes(self, names: tuple[str, ...]) -> list[int]:
        return [self._index(name) for name in names] or list(range(len(self.message.tallies)))


class Simulation(_Tallies[SimulateResponse]):
    """The tallies of many trials."""

    def __getitem__(self, tally: str) -> dict[str, int]:
        """How often each value came up."""
        return {it.value: it.count for it in self.message.tallies[self._index(tally)].bins}

    def plot(self, *tallies: str, ax: "Axes | None" = None) -> "Figure":
        """Draws a histogram of each of these tallies, or of all. `ax` takes one."""
        from polyrules import _plots

        return _plots.simulation(self.message, self._indexes(tallies), ax)

    def _tables(self) -> Iterator[Table]:
        return _reports.simulation(self.message)


class Odds(_Tallies[OddsResponse]):
    """The distribution of each tally."""

    def __getitem__(self, tally: str) -> dict[str, float]:
        """The chance of each value; or for a tally of stacks, how many are expected."""
        return {it.value: it.expected for it in self.message.tallies[self._index(tally)].values}

    def plot(self, *tallies: str, ax: "Axes | None" = None) -> "Figure":
        """Draws the odds of each of these tallies, or of all. `ax` takes one."""
        from polyrules import _plots

        return _plots.odds(self.message, self._indexes(tallies), ax)

    def _tables(self) -> Iterator[Table]:
        return _reports.odds(self.message)


class Plan(Result[PlanResponse]):
    """The next zap of a polypile, and the outlook."""

    def plot(self, *, ax: "Axes | None" = None) -> "Figure":
        """Draws the most that each number of charges can be worth, and this plan's value."""
        from polyrules import _plots

        return _plots.plan(self.message, ax)

    def _tables(self) -> Iterator[Table]:
        return _reports.plan(self.message)


class Risk(Result[RiskResponse]):
    """What one polymorph of the hero may cost."""

    def plot(self, *, ax: "Axes | None" = None) -> "Figure":
        """Draws the chance of each outcome."""
        from polyrules import _plots

        return _plots.risk(self.message, ax)

    def _tables(self) -> Iterator[Table]:
        return _reports.risk(self.message)


class Pet(Result[PetResponse]):
    """What a pet may become, and when to stop."""

    def plot(self, *, ax: "Axes | None" = None) -> "Figure":
        """Draws the pet's expected value against the tries."""
        from polyrules import _plots

        return _plots.pet(self.message, ax)

    def _tables(self) -> Iterator[Table]:
        return _reports.pet(self.message)
