"""Points that coincide, as they do whenever a feature is a whole number."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats, Ints, distinct

MOST_PLACES = 10_000  # that can be told apart in a picture
MOST_STACKS = 1_500  # places with more than one point


@dataclass(frozen=True, eq=False)
class Places:
    """The distinct places, in an order that does not depend on the points' order.

    across, up: where each place is.
    of_point: each point's place.
    counts: (places, 2), how many points of each class are at each.
    """

    across: Floats
    up: Floats
    of_point: Ints
    counts: Ints

    def __len__(self) -> int:
        return len(self.across)

    @cached_property
    def some_point(self) -> Ints:
        """For each place, one of the points there."""
        points = np.empty(len(self), np.int64)
        points[self.of_point] = np.arange(len(self.of_point))
        return points

    @cached_property
    def totals(self) -> Ints:
        """How many points are at each place."""
        totals: Ints = self.counts.sum(axis=1)
        return totals

    @cached_property
    def n_stacks(self) -> int:
        return int(np.count_nonzero(self.totals > 1))

    def count(self, which: Bools) -> Ints:
        """How many of some points are at each place."""
        return np.bincount(self.of_point.compress(which), minlength=len(self))

    def mean(self, values: Floats) -> Floats:
        """Of a value that each point has."""
        means: Floats = np.bincount(self.of_point, values, len(self)) / self.totals
        return means


def places_of(across: Floats, up: Floats, y: Bools) -> Places | None:
    """None if there are too many to draw one by one."""
    first = slice(MOST_PLACES + 2000)
    if len(y) > first.stop and not places_of(across[first], up[first], y[first]):
        return None  # more points can only make it worse
    columns = distinct(across)
    if len(columns) > MOST_PLACES:
        return None
    rows = distinct(up)
    cells = columns.searchsorted(across) * len(rows) + rows.searchsorted(up)
    used = distinct(cells) if len(columns) * len(rows) > len(y) else np.flatnonzero(np.bincount(cells))
    of_point = used.searchsorted(cells)
    counts = np.bincount(2 * of_point + y, minlength=2 * len(used)).reshape(-1, 2)
    places = Places(columns[used // max(len(rows), 1)], rows[used % max(len(rows), 1)], of_point, counts)
    return places if len(places) <= MOST_PLACES and places.n_stacks <= MOST_STACKS else None
