"""What a leg has been through, in bounded memory.

Steps are grouped into buckets: one step each at first, then wider with every doubling of the step count. A bucket
keeps the exact weights at its start, from which any of its steps can be taken again, and the extremes of each
measure, so that no spike is lost.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..arrays import Floats, Ints
from ..limits import MAX_STEPS
from ..methods.method import Stop

LOSS, OBJECTIVE, NORM, HELD_OUT = MEASURES = range(4)  # the columns of a row of measures

_SINGLES = 1024  # buckets that hold one step each

# Where each bucket starts. Saved scenes rely on these numbers.
EDGES: Ints = np.concatenate(
    [
        np.arange(_SINGLES),
        *(np.arange(512, 1024) << doublings for doublings in range(1, 12)),
        np.arange(2**21, MAX_STEPS + 4097, 4096),
    ]
)


def bucket_of(offset: int) -> int:
    """The bucket that holds a step."""
    return offset if offset < _SINGLES else int(EDGES.searchsorted(offset, side="right")) - 1


@dataclass(frozen=True, eq=False)
class Iterate:
    """The weights after some steps, and how they measure up."""

    offset: int  # steps since the start of the leg
    theta: Floats
    measures: Floats


@dataclass(frozen=True, eq=False)
class Iterates:
    """Consecutive iterates, a row each, from the offset `first`."""

    first: int
    thetas: Floats
    measures: Floats

    @classmethod
    def of(cls, iterate: Iterate) -> Self:
        return cls(iterate.offset, iterate.theta[None], iterate.measures[None])

    def __contains__(self, offset: int) -> bool:
        return self.first <= offset < self.first + len(self.thetas)

    def __getitem__(self, offset: int) -> Iterate:
        return Iterate(offset, self.thetas[offset - self.first].copy(), self.measures[offset - self.first].copy())

    @property
    def last(self) -> Iterate:
        return self[self.first + len(self.thetas) - 1]

    def followed_by(self, walk: "Iterates") -> "Iterates":
        """The walk starts at the last of these."""
        thetas, measures = np.vstack([self.thetas, walk.thetas[1:]]), np.vstack([self.measures, walk.measures[1:]])
        return Iterates(self.first, thetas, measures)

    def between(self, first: int, last: int) -> "Iterates":
        rows = slice(first - self.first, last - self.first + 1)
        return Iterates(first, self.thetas[rows], self.measures[rows])

    def head(self, length: int) -> Self:
        return replace(self, thetas=self.thetas[:length], measures=self.measures[:length])


@dataclass(frozen=True, eq=False)
class Curve:
    """Measures at some steps, each with its extremes on the way to the next."""

    offsets: Ints
    values: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True, eq=False)
class History:
    """A leg's record.

    thetas, values: the weights and the measures at the start of each bucket, its checkpoint.
    low, high: each measure's extremes within each bucket.
    last: the furthest iterate reached.
    """

    thetas: Floats
    values: Floats
    low: Floats
    high: Floats
    last: Iterate
    stop: Stop | None = None  # the offset at which the leg ends, once that is known

    @classmethod
    def starting(cls, iterate: Iterate) -> Self:
        return cls(iterate.theta[None], *(iterate.measures[None],) * 3, iterate)

    @property
    def nbytes(self) -> int:
        return self.thetas.nbytes + 3 * self.values.nbytes

    def checkpoint(self, bucket: int) -> Iterate:
        return Iterate(int(EDGES[bucket]), self.thetas[bucket].copy(), self.values[bucket].copy())

    def path(self, end: Iterate) -> Floats:
        """Weights on the way to `end`: the first and the latest checkpoints in full, and a sample of those between."""
        count = bucket_of(end.offset) + 1
        rows = np.arange(count)
        if count > 300:
            rows = np.concatenate([rows[:150], np.linspace(150, count - 21, 130).astype(int), rows[-20:]])
        return np.vstack([self.thetas[rows], end.theta])

    def extended(self, walk: Iterates) -> Self:
        """The walk starts at the last iterate."""
        end = walk.first + len(walk.thetas) - 1
        if end < _SINGLES:  # each step is its own bucket, and so its own extremes
            values = np.concatenate([self.values, walk.measures[1:]])
            thetas = np.concatenate([self.thetas, walk.thetas[1:]])
            return type(self)(thetas, values, values, values, walk[end], self.stop)
        new = EDGES[len(self.thetas) : bucket_of(end) + 1] - walk.first
        starts = np.concatenate([[0], new])

        def extremes(old: Floats, pick: np.ufunc) -> Floats:
            found = pick.reduceat(walk.measures, starts)
            found[0] = pick(found[0], old[-1])
            return np.concatenate([old[:-1], found])

        return replace(
            self,
            thetas=np.concatenate([self.thetas, walk.thetas[new]]),
            values=np.concatenate([self.values, walk.measures[new]]),
            low=extremes(self.low, np.minimum),
            high=extremes(self.high, np.maximum),
            last=walk[end],
        )

    def curve(self, end: Iterate, wanted: Floats) -> Curve:
        """The measures up to `end`, at the buckets nearest the `wanted` offsets, which rise from 0."""
        last = bucket_of(end.offset)
        buckets = np.minimum(EDGES.searchsorted(wanted.astype(np.int64)), last)
        buckets = buckets[np.append(True, buckets[1:] > buckets[:-1])]
        low, high = np.empty((2, len(buckets) + 1, len(MEASURES)))
        for found, rows, pick in ((low, self.low, np.minimum), (high, self.high, np.maximum)):
            pick.reduceat(rows[: last + 1], buckets, out=found[:-1])
            found[-1] = end.measures
            if end.offset < self.last.offset:  # the last bucket may hold steps that lie ahead
                found[-2] = pick.reduce(np.vstack([rows[buckets[-1] : last], self.values[last], end.measures]))
        values = np.concatenate([self.values.take(buckets, axis=0), end.measures[None]])
        return Curve(np.append(EDGES[buckets], end.offset), values, low, high)
