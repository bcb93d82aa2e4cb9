"""Turning scores into decisions at every threshold: the ROC and precision-recall curves, calibration, and the best cut.

Everything ranks by z, because p rounds to 1. A score that ties with the cut is class 1.
"""

import math
from functools import cached_property
from typing import Literal

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..logistic import logit, logits, sigmoid
from ..model.places import Places, places_of
from ..model.shares import Shares, observed_shares
from .confusion import Confusion, Costs

_SATURATED = 30
_MOST_SCORES = 200  # that can be told apart along one axis

Criterion = Literal["f1", "youden"] | Costs


def theoretical_threshold(costs: Costs) -> float:
    """The threshold of least expected cost, if the probabilities are calibrated (Elkan 2001)."""
    return costs[0] / (costs[0] + costs[1])


class Ranking:
    """Each class's scores in order, from which the counts at any cut are one binary search away.

    sizes: how many points there are of class 0 and of class 1.
    """

    estimated = False

    def __init__(self, negatives: Floats, positives: Floats) -> None:
        self.negatives, self.positives = np.sort(negatives), np.sort(positives)
        self.sizes = len(negatives), len(positives)

    @staticmethod
    def of(z: Floats, y: Bools) -> "Ranking":
        return Ranking(z[~y], z[y])

    def __len__(self) -> int:
        return sum(self.sizes)

    @property
    def has_both(self) -> bool:
        return len(self.negatives) > 0 and len(self.positives) > 0

    @property
    def prevalence(self) -> float:
        """The share of class 1."""
        return self.sizes[1] / len(self)

    def largest_score(self, below: float = math.inf) -> float:
        """In size, among those that are smaller than `below`."""
        within = (z[z.searchsorted(-below, "right") : z.searchsorted(below)] for z in (self.negatives, self.positives))
        return max((max(-z[0], z[-1]) for z in within if len(z)), default=0.0)

    @cached_property
    def places(self) -> Places | None:
        """The scores, at the height of their labels. None if there are too many to draw one by one."""
        spread = [z[:: len(z) // 300 + 1] for z in (self.negatives, self.positives)]
        if sum(np.count_nonzero(np.diff(z)) for z in spread) > _MOST_SCORES:  # which spares a look at them all
            return None
        y = np.repeat([False, True], [len(self.negatives), len(self.positives)])
        places = places_of(np.concatenate([self.negatives, self.positives]), y.astype(float), y)
        return places if places and len(places) <= _MOST_SCORES else None

    def histograms(self, edges: Floats) -> list[Ints]:
        """How many of each class's scores lie between each two edges. The end bins take all that lies beyond."""
        return [
            np.diff(scores.searchsorted(edges[1:-1]), prepend=0, append=len(scores))
            for scores in (self.negatives, self.positives)
        ]

    def roc_curve(self, most: int) -> tuple[Floats, Floats]:
        across, up = self.confusion(self.cuts(most)[::-1]).roc_place()
        return np.append(0, across), np.append(0, up)

    def precision_recall_curve(self, most: int) -> tuple[Floats, Floats]:
        """In steps, so that the area under it is the average precision."""
        recall, precision = self.confusion(self.cuts(most)[::-1]).precision_recall_place()
        return np.append(0, recall.repeat(2)[:-1]), precision.repeat(2)

    def confusion(self, cuts: Floats | float) -> Confusion:
        tn, fn = (np.asarray(scores.searchsorted(cuts)) for scores in (self.negatives, self.positives))
        return self._confusion(tn, fn)

    def _confusion(self, tn: Ints, fn: Ints) -> Confusion:
        """From how many of each class's scores lie below each cut."""
        return Confusion(len(self.positives) - fn, len(self.negatives) - tn, tn, fn)

    def cuts(self, most: int | None = None) -> Floats:
        """The distinct scores, rising; or about `most` of each class's, evenly spread by rank."""
        classes = [self.negatives, self.positives]
        if most:
            classes = [s[np.linspace(0, len(s) - 1, most).astype(int)] if len(s) > most else s for s in classes]
        return np.unique(np.concatenate(classes))

    def thresholds(self, most: int | None = None) -> tuple[Floats, Confusion]:
        """A threshold for each decision that one can make, rising, midway between scores; and the counts there."""
        cuts = self.cuts(most)
        below, above = cuts[:-1], cuts[1:]
        middles = below / 2 + above / 2
        # Midway to a very large score, the sigmoid rounds to 0 or 1. There the threshold stays near the other score.
        near_one = np.where(middles > 0, np.maximum(below, 0) + 1, np.minimum(above, 0) - 1)
        middles = np.where(np.abs(middles) > np.maximum(np.abs(near_one), _SATURATED), near_one, middles)
        lowest, highest = np.minimum(cuts[:1] - 1, _SATURATED), np.maximum(cuts[-1:] + 1, -_SATURATED)
        between = np.concatenate([lowest, middles, highest])
        return self._counted(np.unique(sigmoid(between)))

    def across_thresholds(self) -> tuple[Floats, Confusion]:
        """Evenly spaced thresholds from 0 to 1, and the counts there."""
        return self._counted(np.linspace(0, 1, 201))

    def _counted(self, thresholds: Floats) -> tuple[Floats, Confusion]:
        return thresholds, self.confusion(logits(thresholds))

    @cached_property
    def _outscored(self) -> Ints:
        """For each class 1 point, how many of class 0 have a lower score. The AUC and AP share this long search."""
        return self.negatives.searchsorted(self.positives)

    @cached_property
    def auc(self) -> float | None:
        """The chance that a class 1 point outscores a class 0 point, a tie counting half."""
        if not self.has_both:
            return None
        below = self._outscored
        tied = self.negatives[np.minimum(below, len(self.negatives) - 1)] == self.positives
        ties = self.negatives.searchsorted(self.positives[tied], side="right") - below[tied]
        return float((below.sum() + ties.sum() / 2) / (len(self.negatives) * len(self.positives)))

    @cached_property
    def average_precision(self) -> float | None:
        """The mean precision with the cut at each class 1 point."""
        if not len(scores := self.positives):
            return None
        # Below a point lie those before it in the order, except for those that it ties with.
        is_new = np.append(True, scores[1:] > scores[:-1])
        missed = np.maximum.accumulate(np.arange(len(scores)) * is_new)
        return float(self._confusion(self._outscored, missed).ratio("precision").mean())

    @cached_property
    def _probabilities(self) -> tuple[Floats, Floats]:
        return sigmoid(self.negatives), sigmoid(self.positives)

    @cached_property
    def brier(self) -> float | None:
        """The mean of (p - y)²."""
        zeros, ones = self._probabilities
        by_class = zip((zeros, 1 - ones), self.sizes, strict=True)
        total = sum(size * np.square(errors).mean() for errors, size in by_class if size)
        return float(total) / len(self) if len(self) else None

    @cached_property
    def calibration(self) -> Shares:
        """The observed share of class 1 against p, in bins of equal width."""
        return observed_shares(*self._probabilities, edges=self._calibration_edges)

    @property
    def _calibration_edges(self) -> Floats:
        n_bins = 10 if len(self) >= 300 else 5
        return np.arange(n_bins) / n_bins - 1e-12

    def shortest_like(self, threshold: float, fewest: int = 1) -> float:
        """The number with the fewest figures, but at least `fewest`, that makes the same decisions."""
        tail = min(threshold, 1 - threshold)
        if not tail:
            return threshold

        def called_0(candidate: float) -> list[int]:
            return [int(scores.searchsorted(logit(candidate))) for scores in (self.negatives, self.positives)]

        leading_zeros = min(-math.floor(math.log10(tail)) - 1, 280)
        for decimals in range(1 if fewest == 1 else leading_zeros + fewest, leading_zeros + 18):
            nearest = round(threshold, decimals)
            other = round(nearest + math.copysign(10.0**-decimals, threshold - nearest), decimals)
            for candidate in (nearest, other):
                if 0 < candidate < 1 and called_0(candidate) == called_0(threshold):
                    return candidate
        return threshold

    def best_threshold(self, criterion: Criterion, most: int | None = None) -> float:
        """The best on these points: by F1, by Youden's J, or by some costs. Of equals, the one nearest theory."""
        theory = 0.5 if isinstance(criterion, str) else theoretical_threshold(criterion)
        thresholds, counts = self.thresholds(most)
        if not len(thresholds):
            return theory
        if isinstance(criterion, str):
            badness = -np.nan_to_num(counts.ratio("f1") if criterion == "f1" else counts.youden())
        else:
            badness = counts.cost(criterion)
        best = thresholds[badness <= badness.min() + 1e-12 * abs(badness.min())]
        return float(best[np.abs(best - theory).argmin()])

    def unmoved_by_threshold(self) -> bool:
        """Whether the classes are so far apart that every threshold from 0.1 to 0.9 sorts them perfectly."""
        return self.has_both and bool(self.negatives[-1] < logit(0.1) and self.positives[0] >= logit(0.9))
