"""Replies that show as tables, at a prompt or in a notebook, and that plot themselves."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from google.protobuf.message import Message

from polyrules import _core
from polyrules._display import Displayed
from polyrules._messages import M, to_dict
from polyrules._migration import add_typed_values
from polyrules.v1.advice_pb2 import PetResponse, RiskResponse
from polyrules.v1.plan_pb2 import PlanResponse
from polyrules.v1.rules_pb2 import OddsResponse, SimulateResponse

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

__all__ = ["Odds", "Pet", "Plan", "Result", "Risk", "Simulation"]

_Tallied = TypeVar("_Tallied", SimulateResponse, OddsResponse)
_Number = TypeVar("_Number", int, float)


class Result(Displayed, Generic[M]):
    """A reply. `message` is the protobuf message, whose fields can be read from here too.

    It shows as the command line's report. The request, if given, lets that name a trial's actions.
    """

    def __init__(self, message: M, request: Message | None = None) -> None:
        self.message: M = message
        self._request = request

    def to_dict(self) -> dict[str, Any]:
        """The reply in plain values, with enums in words."""
        return to_dict(self.message, zeros=True)

    def _report(self, most_rows: int) -> _core.Report:
        request = None if self._request is None else _packed(self._request)
        return _core.Report.of_reply(_packed(self.message), request, most_rows)

    def __getattr__(self, name: str) -> Any:
        if name == "message" or name not in self.message.DESCRIPTOR.fields_by_name:
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}", name=name)
        return getattr(self.message, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.message.DESCRIPTOR.fields_by_name]

    def __eq__(self, other: object) -> bool:
        return self.message == other.message if isinstance(other, Result) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        request = () if self._request is None else (self._request,)
        return type(self), (self.message, *request)


def _packed(message: Message) -> tuple[str, bytes]:
    return message.DESCRIPTOR.full_name, message.SerializeToString()


class _Values(dict[str, _Number]):
    """A truth or a number that never comes up gives 0. A name doesn't, since it may be misspelt."""

    def __missing__(self, value: str) -> _Number:
        for kind in ("true|false", r"0|-?[1-9]\d*"):
            if isinstance(value, str) and re.fullmatch(kind, value):
                for known, number in self.items():
                    if re.fullmatch(kind, known):
                        return number * 0
        raise KeyError(value)


class _Tallies(Result[_Tallied]):
    def __init__(self, message: _Tallied) -> None:
        add_typed_values(message)
        Result.__init__(self, message)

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
        return _Values((it.value, it.count) for it in self.message.tallies[self._index(tally)].bins)

    def plot(self, *tallies: str, ax: "Axes | None" = None) -> "Figure":
        """Draws a histogram of each of these tallies, or of all. `ax` takes one."""
        from polyrules import _plots

        return _plots.simulation(self._report(1).title, self.message, self._indexes(tallies), ax)


class Odds(_Tallies[OddsResponse]):
    """The distribution of each tally."""

    def __getitem__(self, tally: str) -> dict[str, float]:
        """The chance of each value; or for a tally of stacks, how many are expected."""
        values = self.message.tallies[self._index(tally)].values
        return _Values((it.value, it.expected) for it in values)

    def plot(self, *tallies: str, ax: "Axes | None" = None) -> "Figure":
        """Draws the odds of each of these tallies, or of all. `ax` takes one."""
        from polyrules import _plots

        return _plots.odds(self._report(1).title, self.message, self._indexes(tallies), ax)


class Plan(Result[PlanResponse]):
    """The next zap of a polypile, and the outlook."""

    def plot(self, *, ax: "Axes | None" = None) -> "Figure":
        """Draws the most that each number of charges can be worth, and this plan's value."""
        from polyrules import _plots

        return _plots.plan(self._report(1).title, self.message, ax)


class Risk(Result[RiskResponse]):
    """What one polymorph of the hero may cost."""

    def plot(self, *, ax: "Axes | None" = None) -> "Figure":
        """Draws the chance of each outcome."""
        from polyrules import _plots

        return _plots.risk(self._report(1).title, self.message, ax)


class Pet(Result[PetResponse]):
    """What a pet may become, and when to stop."""

    def plot(self, *, ax: "Axes | None" = None) -> "Figure":
        """Draws the pet's expected value against the tries."""
        from polyrules import _plots

        return _plots.pet(self._report(1).title, self.message, ax)
