"""A ranking of a sample, for when there are too many scores to sort at every frame."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints
from ..model.places import Places
from ..model.shares import Shares
from .confusion import Confusion
from .threshold import Ranking


class EstimatedRanking(Ranking):
    """Each class is sampled by itself, so that a rare one is not lost. `sizes` are those of the whole classes."""

    estimated = True

    def __init__(self, negatives: Floats, positives: Floats, sizes: tuple[int, int]) -> None:
        super().__init__(negatives, positives)
        # How many points each score of a class stands for.
        self._weights = np.divide(sizes, np.maximum(self.sizes, 1))
        self.sizes = sizes

    def _confusion(self, tn: Ints, fn: Ints) -> Confusion:
        counts = super()._confusion(tn, fn)
        of_0, of_1 = self._weights
        return Confusion(tp=of_1 * counts.tp, fp=of_0 * counts.fp, tn=of_0 * counts.tn, fn=of_1 * counts.fn)

    @cached_property
    def places(self) -> Places | None:
        places = super().places
        return places and replace(places, counts=np.rint(places.counts * self._weights).astype(np.int64))

    @cached_property
    def calibration(self) -> Shares:
        """The sample's own bins, with each class counted at its weight."""
        bins, edges = super().calibration, self._calibration_edges
        counts, totals = np.zeros((2, 2, len(edges)))
        for label, p in enumerate(self._probabilities):
            bin_of = edges[1:].searchsorted(p, "right")
            counts[label] = self._weights[label] * np.bincount(bin_of, minlength=len(edges))
            totals[label] = self._weights[label] * np.bincount(bin_of, p, len(edges))
        sizes = counts.sum(axis=0)
        used = sizes > 0
        mean, shares = totals.sum(axis=0)[used] / sizes[used], counts[1, used] / sizes[used]
        return replace(bins, mean=mean, counts=np.rint(sizes[used]).astype(np.int64), shares=shares)
