"""Tables as text and as HTML. Whatever is in a cell stays text."""

import html
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

_WIDEST_CELL = 90


class Number(str):
    """The text of a cell that is aligned to the right."""


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]

    def text(self, most_rows: int | None) -> str:
        shown, rest = self._cut(most_rows)
        lines = [line for row in (self.columns, *shown) for line in _wrapped(row)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        pads = [str.rjust if right else str.ljust for right in self._right_aligned()]
        body = [
            "  ".join(
                pad(cell, width) for cell, pad, width in zip(line, pads, widths, strict=True)
            ).rstrip()
            for line in lines
        ]
        return "\n".join(filter(None, [printable(self.title), *body, rest]))

    def html(self, most_rows: int | None) -> str:
        shown, rest = self._cut(most_rows)
        sides = ["right" if right else "left" for right in self._right_aligned()]

        def line(tag: str, cells: Sequence[str]) -> str:
            parts = (
                f'<{tag} style="text-align:{side}">{_escaped(cell)}</{tag}>'
                for cell, side in zip(cells, sides, strict=True)
            )
            return f"<tr>{''.join(parts)}</tr>"

        # These classes keep a notebook's MathJax from reading dollar signs.
        parts = ['<table class="tex2jax_ignore mathjax_ignore">']
        if self.title:
            style = "caption-side:top;text-align:left;font-weight:bold"
            parts.append(f'<caption style="{style}">{_escaped(self.title)}</caption>')
        if self.columns:
            parts.append(f"<thead>{line('th', self.columns)}</thead>")
        parts += ["<tbody>", *(line("td", row) for row in shown), "</tbody>"]
        if rest:
            parts.append(f'<tfoot><tr><td colspan="{len(sides)}">{rest}</td></tr></tfoot>')
        return "\n".join([*parts, "</table>"])

    def _cut(self, most_rows: int | None) -> tuple[Sequence[Sequence[str]], str]:
        shown = self.rows[:most_rows]
        more = len(self.rows) - len(shown)
        return shown, f"... and {more:,} more, which print() shows" if more else ""

    def _right_aligned(self) -> list[bool]:
        columns = zip(*self.rows, strict=True) if self.rows else [()] * len(self.columns)
        return [all(isinstance(cell, Number) for cell in column if cell) for column in columns]


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def _wrapped(row: Sequence[str]) -> Iterator[tuple[str, ...]]:
    cells = (textwrap.wrap(printable(text), _WIDEST_CELL) for text in row)
    return zip_longest(*cells, fillvalue="")


def _escaped(text: str) -> str:
    return html.escape(printable(text))


def number(value: float) -> Number:
    if isinstance(value, int) or abs(value) >= 1000:
        return Number(f"{value:,.0f}")
    return Number(f"{value:.4g}")


def percent(chance: float) -> Number:
    """Never rounded to impossible or to certain."""
    if 0 < chance < 0.001:
        return Number(f"{100 * chance:.2g}%")
    if 0.9999 < chance < 1 - 1e-12:
        return Number(">99.99%")
    return Number(f"{chance:.2%}")


def cell(value: object) -> str:
    """Any part of a message's dict, on one line. A nested message's zeros are left out."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return Number(value)
    if isinstance(value, float):
        return number(value)
    if isinstance(value, list):
        return ", ".join(f"({cell(v)})" if isinstance(v, dict) else cell(v) for v in value)
    if isinstance(value, dict):
        return ", ".join(
            f"{key} ({cell(part)})" if isinstance(part, dict) else f"{key} {cell(part)}"
            for key, part in value.items()
            if part or isinstance(part, dict)
        )
    return str(value)


def records(title: str, rows: Sequence[Mapping[str, Any]]) -> Table:
    """A column for each key that has anything to show."""
    cells = [{key: cell(value) for key, value in row.items()} for row in rows]
    columns = list(dict.fromkeys(key for row in cells for key, text in row.items() if text))
    return Table(title, columns, [[row.get(key, "") for key in columns] for row in cells])


def leaves(value: object, path: str = "") -> Iterator[list[str]]:
    """The path and the text of each part of a message's dict. A list's members take a row each."""
    if isinstance(value, dict):
        for key, part in value.items():
            yield from leaves(part, f"{path}.{key}" if path else key)
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        yield from ([f"{path}[{i}]", cell(part)] for i, part in enumerate(value))
    elif text := cell(value):
        yield [path, text]
