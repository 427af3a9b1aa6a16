"""Pearson's test of fit, for trials that need not share one distribution."""

from collections import Counter
from typing import NamedTuple

from scipy.stats import chi2

LEAST_EXPECTED = 10


class Fit(NamedTuple):
    trials: int
    cells: int
    p: float


def pooled(expected):
    """Groups the values into cells of LEAST_EXPECTED or more, without a look at the data.

    Numbers are pooled with their neighbours, and names with those that are about as likely.
    """

    def order(value):
        if value.removeprefix("-").isdecimal():
            return (0, int(value), value)
        return (1, round(expected[value], 6), value)

    cells, cell = [], []
    for value in sorted(expected, key=order):
        cell.append(value)
        if sum(expected[member] for member in cell) >= LEAST_EXPECTED:
            cells.append(cell)
            cell = []
    if cells:
        cells[-1] += cell
    return cells


def fit(outcomes, distributions):
    """Where the distributions differ, the counts vary less than a multinomial's, so the p-value
    errs on the high side. An outcome that its own distribution rules out gives 0."""
    expected = Counter()
    for distribution in distributions:
        expected.update(distribution)
    cells = pooled(expected)
    if any(odds.get(it, 0) <= 0 for it, odds in zip(outcomes, distributions, strict=True)):
        return Fit(len(outcomes), len(cells), 0.0)
    observed = Counter(outcomes)
    statistic = 0.0
    for cell in cells:
        mean = sum(expected[value] for value in cell)
        statistic += (sum(observed[value] for value in cell) - mean) ** 2 / mean
    p = chi2.sf(statistic, len(cells) - 1) if len(cells) > 1 else 1.0
    return Fit(len(outcomes), len(cells), float(p))
