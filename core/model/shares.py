"""The observed share of class 1 along one axis: what a fitted curve should pass near."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints

_MOST_VALUES, _MOST_BINS, _FEWEST_IN_A_BIN = 30, 12, 6


@dataclass(frozen=True, eq=False)
class Shares:
    """An entry for each group of points: its least, mean and greatest value, its size, and its share of class 1."""

    low: Floats
    mean: Floats
    high: Floats
    counts: Ints
    shares: Floats

    @property
    def binned(self) -> bool:
        return bool((self.low < self.high).any())


def observed_shares(zeros: Floats, ones: Floats, edges: Floats | None = None) -> Shares:
    """From each class's values in rising order. A group starts at each edge.

    Left to itself, it takes each value if a few are much repeated, or else bins of about equal size.
    """
    classes = [values for values in (zeros, ones) if len(values)]
    if not classes:
        return Shares(*(np.empty(0),) * 3, np.empty(0, np.int64), np.empty(0))
    edges = _edges(np.sort(np.concatenate(classes))) if edges is None else edges
    low, high = np.full(len(edges), np.inf), np.full(len(edges), -np.inf)
    totals, counts = np.zeros(len(edges)), np.zeros((2, len(edges)), np.int64)
    for label, values in enumerate((zeros, ones)):
        for k, group in enumerate(np.split(values, values.searchsorted(edges[1:]))):
            if len(group):
                low[k], high[k] = min(low[k], group[0]), max(high[k], group[-1])
                totals[k] += group.sum()
                counts[label, k] = len(group)
    sizes = counts.sum(axis=0)
    used = sizes > 0
    mean = (totals[used] / sizes[used]).clip(low[used], high[used])
    return Shares(low[used], mean, high[used], sizes[used], counts[1, used] / sizes[used])


def _edges(values: Floats) -> Floats:
    distinct: Floats = values[np.append(True, values[1:] > values[:-1])]
    if len(distinct) <= max(min(_MOST_BINS, len(values) / 3), min(_MOST_VALUES, len(values) / 10)):
        return distinct
    n_bins = max(min(_MOST_BINS, len(values) // _FEWEST_IN_A_BIN, round(len(values) ** 0.5)), 1)
    return np.unique(values[np.arange(n_bins) * len(values) // n_bins])
