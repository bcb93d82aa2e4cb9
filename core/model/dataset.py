"""Labelled points. Every edit returns a new `Dataset`."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints
from ..limits import MAX_MAGNITUDE, MAX_POINTS, require

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
CLASS_NAMES = ("Class 0", "Class 1")


def subscripted(letter: str, number: int) -> str:
    return letter + str(number).translate(_SUBSCRIPTS)


def symbols(n_features: int) -> tuple[str, ...]:
    return tuple(subscripted("x", j + 1) for j in range(n_features))


@dataclass(frozen=True, eq=False)
class Dataset:
    """N points with F features each.

    A point's ticket is its identity, which it keeps through every edit. Points born in class 0 take the
    tickets 0, 2, 4, ... and those born in class 1 take 1, 3, 5, ..., so ticket // 2 counts within a class.
    """

    x: Floats  # (N, F)
    y: Bools  # (N,), True for class 1
    tickets: Ints  # (N,)
    feature_names: tuple[str, ...]
    class_names: tuple[str, str] = CLASS_NAMES
    skipped: int = 0  # rows of the source table that were left out

    def __post_init__(self) -> None:
        require(len(self) <= MAX_POINTS, f"That makes {len(self):,} points; the limit is {MAX_POINTS:,}.")
        require(
            self.largest_coordinate <= MAX_MAGNITUDE,
            f"Coordinates must be numbers no larger than {MAX_MAGNITUDE:g} in size.",
        )

    @classmethod
    def of(
        cls,
        x: ArrayLike,
        y: ArrayLike,
        feature_names: tuple[str, ...] | None = None,
        class_names: tuple[str, str] = CLASS_NAMES,
        skipped: int = 0,
    ) -> Self:
        points, labels = np.array(x, dtype=float, order="F"), np.array(y, dtype=bool)
        names = feature_names or symbols(points.shape[1])
        return cls(points, labels, _new_tickets(labels, np.empty(0, np.int64)), names, class_names, skipped)

    @classmethod
    def empty(cls) -> Self:
        return cls.of(np.empty((0, 2)), [])

    def __len__(self) -> int:
        return len(self.y)

    @property
    def n_features(self) -> int:
        return len(self.feature_names)

    @cached_property
    def extents(self) -> list[tuple[float, float]]:
        """Each feature's least and greatest value."""
        return [(float(column.min()), float(column.max())) for column in self.x.T] if len(self) else []

    @property
    def largest_coordinate(self) -> float:
        """The largest absolute coordinate."""
        return float(np.abs(self.extents).max(initial=0))

    def added(self, x: ArrayLike, y: ArrayLike) -> Self:
        labels = np.array(y, dtype=bool)
        return replace(
            self,
            x=np.concatenate([self.x.T, np.reshape(x, (-1, self.n_features)).T], axis=1).T,
            y=np.concatenate([self.y, labels]),
            tickets=np.concatenate([self.tickets, _new_tickets(labels, self.tickets)]),
        )

    def moved(self, index: int, position: ArrayLike) -> Self:
        x = self.x.copy(order="F")
        x[index] = position
        return replace(self, x=x)

    def flipped(self, index: int) -> Self:
        y = self.y.copy()
        y[index] = not y[index]
        return replace(self, y=y)

    def keeping(self, keep: Bools) -> Self:
        return replace(self, x=self.x.T.compress(keep, axis=1).T, y=self.y[keep], tickets=self.tickets[keep])

    def without(self, indices: ArrayLike) -> Self:
        keep = np.ones(len(self), dtype=bool)
        keep[np.asarray(indices, dtype=int)] = False
        return self.keeping(keep)

    def held_out(self, share: float, seed: int) -> Bools:
        """Which points are kept from training: one, drawn by the seed, in every 1/share of each class.

        The answer depends on a point's ticket alone, so editing one point never reshuffles the others.
        """
        if share == 0 or len(self) == 0:
            return np.zeros(len(self), dtype=bool)
        ranks = self.tickets // 2
        count = int(ranks.max()) + 1
        edges = np.ceil(np.arange(int(count * share) + 2) / max(share, 1e-15) - 1e-9)
        edges[0] = 1  # the first point of a class always trains
        draws = np.random.default_rng(seed).random(len(edges) - 1)
        chosen = edges[:-1] + np.floor(draws * np.diff(edges))
        is_held_out = np.zeros(count, dtype=bool)
        is_held_out[chosen[chosen < count].astype(int)] = True
        return is_held_out[ranks]


def _new_tickets(labels: Bools, taken: Ints) -> Ints:
    tickets = np.empty(len(labels), dtype=np.int64)
    for label in (0, 1):
        if count := np.count_nonzero(labels == label):
            last = taken.compress(taken & 1 == label).max(initial=label - 2)
            tickets[labels == label] = last + 2 + 2 * np.arange(count)
    return tickets
