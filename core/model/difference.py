"""What one dataset lacks of another, so that an undo stack need not hold copies."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..arrays import Bools, Ints
from .dataset import Dataset


@dataclass(frozen=True, eq=False)
class Difference:
    dropped: Ints  # rows of the source that the target lacks
    places: Ints  # rows of the target that the source lacks
    points: Dataset  # those rows, with the target's names

    @classmethod
    def between(cls, source: Dataset, target: Dataset) -> Self:
        in_source, in_target = np.zeros(len(source), dtype=bool), np.zeros(len(target), dtype=bool)
        if source.n_features == target.n_features and len(source) and len(target):
            first = slice(min(len(source), len(target)))
            if (source.tickets[first] == target.tickets[first]).all():  # as after most edits, so no search is needed
                in_source[first] = in_target[first] = _same(source, first, target, first)
            else:
                row_of = np.zeros(max(source.tickets.max(), target.tickets.max()) + 1, dtype=np.int64)
                row_of[source.tickets] = np.arange(len(source))
                rows = row_of[target.tickets]
                same = _same(source, rows, target, slice(None))
                if (np.diff(rows[same]) > 0).all():
                    in_source[rows[same]], in_target = True, same
        return cls(np.flatnonzero(~in_source), np.flatnonzero(~in_target), target.keeping(~in_target))

    @property
    def nbytes(self) -> int:
        return self.dropped.nbytes + 2 * self.places.nbytes + self.points.x.nbytes

    def applied_to(self, source: Dataset) -> Dataset:
        kept, points = source.without(self.dropped), self.points
        if not len(kept):
            return points
        before = self.places - np.arange(len(self.places))
        return replace(
            points,
            x=np.insert(kept.x.T, before, points.x.T, axis=1).T,
            y=np.insert(kept.y, before, points.y),
            tickets=np.insert(kept.tickets, before, points.tickets),
        )


def _same(one: Dataset, its_rows: Ints | slice, other: Dataset, rows: slice) -> Bools:
    """For each pair of rows, whether they are the same point, unchanged."""
    same: Bools = (one.tickets[its_rows] == other.tickets[rows]) & (one.y[its_rows] == other.y[rows])
    for its_feature, feature in zip(one.x.T, other.x.T, strict=True):
        same &= its_feature[its_rows] == feature[rows]
    return same
