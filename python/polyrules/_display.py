from abc import ABC, abstractmethod

from polyrules import _core

_MOST_ROWS = 25


class Displayed(ABC):
    """A prompt or a notebook shows the first rows of each table, and `str` gives them all."""

    @abstractmethod
    def _report(self, most_rows: int) -> _core.Report:
        """0 means all rows."""

    def __str__(self) -> str:
        return self._report(0).text(0).rstrip("\n")

    def __repr__(self) -> str:
        return self._report(_MOST_ROWS).text(_MOST_ROWS).rstrip("\n")

    def _repr_html_(self) -> str:
        return self._report(_MOST_ROWS).html(_MOST_ROWS)
