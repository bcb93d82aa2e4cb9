"""Labelled points. Every edit returns a new `Dataset`."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints
from ..limits import MAX_MAGNITUDE, MAX_POINTS, require
from .places import Places, places_of
from .shares import Shares, observed_shares

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
CLASS_NAMES = ("Class 0", "Class 1")
# For each feature that was two words, those coded 0 and 1, and None for one that was numbers. Empty if all were.
FeatureWords = tuple[tuple[str, str] | None, ...]


def subscripted(letter: str, number: int) -> str:
    """x and 2 give x₂."""
    return letter + str(number).translate(_SUBSCRIPTS)


def symbols(n_features: int) -> tuple[str, ...]:
    """What features are called when they have no names: x₁, x₂."""
    return tuple(subscripted("x", j + 1) for j in range(n_features))


@dataclass(frozen=True, eq=False)
class Dataset:
    """N points with F features each. `x` is kept column by column, which is how it is read.

    A point's ticket is its identity, which it keeps through every edit. Points born in class 0 take the
    tickets 0, 2, 4, ... and those born in class 1 take 1, 3, 5, ..., so ticket // 2 counts within a class.
    """

    x: Floats  # (N, F)
    y: Bools  # (N,), True for class 1
    tickets: Ints  # (N,)
    feature_names: tuple[str, ...]
    class_names: tuple[str, str] = CLASS_NAMES
    skipped: int = 0  # rows of the source table that were left out
    label_name: str = ""  # of the column that gave the classes, if one did
    feature_words: FeatureWords = ()
    is_scores: bool = False  # the one feature is another model's probability of class 1
    has_stock_names: bool = False  # they came with an example, and so may be shown in another language

    def __post_init__(self) -> None:
        are_probabilities = self.n_features == 1 and all(0 <= low <= high <= 1 for low, high in self.extents)
        require(are_probabilities or not self.is_scores, "Scores must be one column of numbers from 0 to 1.")
        require(
            len(self) <= MAX_POINTS, "That makes {n:,} points; the limit is {most:,}.", n=len(self), most=MAX_POINTS
        )
        require(
            self.largest_coordinate <= MAX_MAGNITUDE,
            "Coordinates must be numbers no larger than {most:g} in size.",
            most=MAX_MAGNITUDE,
        )

    @classmethod
    def of(
        cls,
        x: ArrayLike,
        y: ArrayLike,
        feature_names: tuple[str, ...] | None = None,
        class_names: tuple[str, str] = CLASS_NAMES,
        skipped: int = 0,
        label_name: str = "",
        feature_words: FeatureWords = (),
    ) -> Self:
        """From coordinates (N, F) and labels that are 0 or 1."""
        points, labels = np.array(x, dtype=float, order="F"), _as_labels(y)
        names = feature_names or symbols(points.shape[1])
        tickets = _new_tickets(labels, np.empty(0, np.int64))
        return cls(points, labels, tickets, names, class_names, skipped, label_name, feature_words)

    @classmethod
    def empty(cls) -> Self:
        return cls.of(np.empty((0, 2)), [])

    def __len__(self) -> int:
        return len(self.y)

    @property
    def n_features(self) -> int:
        return len(self.feature_names)

    @property
    def input_names(self) -> tuple[str, ...]:
        """What the terms are made of."""
        return self.as_inputs(self.feature_names)

    def as_inputs(self, feature_names: tuple[str, ...]) -> tuple[str, ...]:
        return (f"logit({feature_names[0]})",) if self.is_scores else feature_names

    def words_of(self, feature: int) -> tuple[str, str] | None:
        """The words coded 0 and 1, if the feature was two words."""
        return self.feature_words[feature] if self.feature_words else None

    @cached_property
    def extents(self) -> list[tuple[float, float]]:
        """Each feature's least and greatest value."""
        return [(float(column.min()), float(column.max())) for column in self.x.T] if len(self) else []

    @property
    def largest_coordinate(self) -> float:
        """The largest absolute coordinate."""
        return float(np.abs(self.extents).max(initial=0))

    @cached_property
    def round_centre(self) -> Floats:
        """For each feature, a short number near the middle of its range."""
        centre = np.zeros(self.n_features)
        for j, (low, high) in enumerate([] if self.is_scores else self.extents):
            decimals = -math.floor(math.log10((high - low) / 2)) if high - low > 1e-300 else 300
            centre[j] = round((low + high) / 2, decimals) + 0.0
        return centre

    @cached_property
    def certain(self) -> Bools:
        """The scores of exactly 0 or 1, which no recalibration can move."""
        return np.isin(self.x[:, 0], (0, 1)) if self.is_scores else np.zeros(len(self), dtype=bool)

    @property
    def heights(self) -> Floats:
        """Where each point is drawn, upwards. With one feature, that is its label."""
        return self.x[:, 1] if self.n_features > 1 else self.y.astype(float)

    @cached_property
    def places(self) -> Places | None:
        """None if there are too many to draw one by one."""
        return places_of(self.x[:, 0], self.heights, self.y)

    @cached_property
    def shares(self) -> Shares:
        """Of class 1, along the first feature."""
        return observed_shares(np.sort(self.x[:, 0].compress(~self.y)), np.sort(self.x[:, 0].compress(self.y)))

    @cached_property
    def class_counts(self) -> tuple[int, int]:
        ones = int(np.count_nonzero(self.y))
        return len(self) - ones, ones

    @property
    def is_named(self) -> bool:
        """Whether the classes mean something of their own."""
        return self.class_names != CLASS_NAMES or bool(self.label_name)

    def swapped(self) -> Self:
        """With each class in the other's role."""
        names = self.class_names if self.class_names == CLASS_NAMES else self.class_names[::-1]
        x = (1 - self.x).round(15) if self.is_scores else self.x
        return replace(self, x=x, y=~self.y, class_names=names)

    def added(self, x: ArrayLike, y: ArrayLike) -> Self:
        labels = _as_labels(y)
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
        return _one_from_each_group(int(ranks.max()) + 1, share, seed)[ranks]


def _one_from_each_group(count: int, share: float, seed: int) -> Bools:
    """Cut the ranks 0 to `count` - 1 into consecutive groups of 1/share, and draw one from each."""
    n_groups = int(count * share) + 1
    # Without the 1e-9, rounding would put an edge such as 3 / 0.3 past its whole number.
    edges = np.ceil(np.arange(n_groups + 1) / max(share, 1e-15) - 1e-9)
    edges[0] = 1  # the first point of a class always trains
    starts, lengths = edges[:-1], np.diff(edges)
    drawn = starts + np.floor(np.random.default_rng(seed).random(n_groups) * lengths)
    is_drawn = np.zeros(count, dtype=bool)
    is_drawn[drawn[drawn < count].astype(int)] = True
    return is_drawn


def _as_labels(y: ArrayLike) -> Bools:
    labels = np.array(y, dtype=bool)
    require(np.array_equal(labels, y), "A label is neither 0 nor 1.")
    return labels


def _new_tickets(labels: Bools, taken: Ints) -> Ints:
    """The next even tickets for the points of class 0, and the next odd ones for those of class 1."""
    tickets = np.empty(len(labels), dtype=np.int64)
    for label in (0, 1):
        if len(rows := np.flatnonzero(labels if label else ~labels)):
            first = taken.compress(taken & 1 == label).max(initial=label - 2) + 2
            tickets[rows] = np.arange(first, first + 2 * len(rows), 2)
    return tickets
