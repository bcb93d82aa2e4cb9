"""What one dataset lacks of another, so that an undo stack need not hold copies."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..arrays import Ints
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
            row_of = np.zeros(max(source.tickets.max(), target.tickets.max()) + 1, dtype=np.int64)
            row_of[source.tickets] = np.arange(len(source))
            rows = row_of[target.tickets]
            same = (source.tickets[rows] == target.tickets) & (source.y[rows] == target.y)
            for ours, theirs in zip(source.x.T, target.x.T, strict=True):
                same &= ours[rows] == theirs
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
