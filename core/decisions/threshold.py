"""Turning scores into decisions: the confusion matrix, ROC and precision-recall curves, and costs.

Everything ranks by z, because p rounds to 1. A score that ties with the cut is class 1.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..logistic import logit, sigmoid
from ..model.places import Places, places_of

_MOST_SCORES = 200  # that can be told apart along one axis

Metric = Literal["accuracy", "precision", "recall", "specificity", "f1"]


@dataclass(frozen=True, eq=False)
class Confusion:
    """The four counts, at one cut or at each of an array of cuts."""

    tp: Ints
    fp: Ints
    tn: Ints
    fn: Ints

    @classmethod
    def of(cls, predicted: Bools, y: Bools) -> Self:
        tp, says_1, is_1 = (np.count_nonzero(which) for which in (predicted & y, predicted, y))
        return cls(*(np.array(count) for count in (tp, says_1 - tp, len(y) - says_1 - is_1 + tp, is_1 - tp)))

    def fraction(self, metric: Metric) -> tuple[Ints, Ints]:
        """The metric's numerator and denominator."""
        right, wrong = {
            "accuracy": (self.tp + self.tn, self.fp + self.fn),
            "precision": (self.tp, self.fp),
            "recall": (self.tp, self.fn),
            "specificity": (self.tn, self.fp),
            "f1": (2 * self.tp, self.fp + self.fn),
        }[metric]
        return right, right + wrong

    def ratio(self, metric: Metric) -> Floats:
        """NaN for 0/0."""
        with np.errstate(invalid="ignore"):
            return np.divide(*self.fraction(metric))

    def roc_place(self) -> tuple[Floats, Floats]:
        """The false alarm rate, and the recall."""
        return 1 - self.ratio("specificity"), self.ratio("recall")

    def precision_recall_place(self) -> tuple[Floats, Floats]:
        """The recall, and the precision."""
        return self.ratio("recall"), self.ratio("precision")

    def cost(self, costs: tuple[float, float]) -> Floats:
        """Of all the false alarms and misses."""
        return float(costs[0]) * self.fp + float(costs[1]) * self.fn


def theoretical_threshold(costs: tuple[float, float]) -> float:
    """The threshold of least expected cost, if the probabilities are calibrated (Elkan 2001)."""
    return costs[0] / (costs[0] + costs[1])


class Ranking:
    """Each class's scores in order, from which the counts at any cut are one binary search away."""

    def __init__(self, z: Floats, y: Bools) -> None:
        self.negatives, self.positives = np.sort(z.compress(~y)), np.sort(z.compress(y))

    def __len__(self) -> int:
        return len(self.negatives) + len(self.positives)

    @property
    def has_both(self) -> bool:
        return len(self.negatives) > 0 and len(self.positives) > 0

    @property
    def prevalence(self) -> float:
        """The share of class 1."""
        return len(self.positives) / len(self)

    @property
    def largest_score(self) -> float:
        """In size."""
        return max((max(-z[0], z[-1]) for z in (self.negatives, self.positives) if len(z)), default=0.0)

    @cached_property
    def places(self) -> Places | None:
        """The scores, at the height of their labels. None if there are too many to draw one by one."""
        spread = [z[:: len(z) // 300 + 1] for z in (self.negatives, self.positives)]
        if sum(np.count_nonzero(np.diff(z)) for z in spread) > _MOST_SCORES:  # which spares a look at them all
            return None
        y = np.arange(len(self)) >= len(self.negatives)
        places = places_of(np.concatenate([self.negatives, self.positives]), y.astype(float), y)
        return places if places and len(places) <= _MOST_SCORES else None

    def histograms(self, edges: Floats) -> list[Ints]:
        """How many of each class's scores lie between each two edges."""
        return [np.diff(scores.searchsorted(edges)) for scores in (self.negatives, self.positives)]

    def roc_curve(self, most: int) -> tuple[Floats, Floats]:
        across, up = self.confusion(self.cuts(most)[::-1]).roc_place()
        return np.append(0, across), np.append(0, up)

    def precision_recall_curve(self, most: int) -> tuple[Floats, Floats]:
        """In steps, so that the area under it is the average precision."""
        recall, precision = self.confusion(self.cuts(most)[::-1]).precision_recall_place()
        return np.append(0, recall.repeat(2)[:-1]), precision.repeat(2)

    def confusion(self, cuts: Floats | float) -> Confusion:
        tn, fn = (np.asarray(scores.searchsorted(cuts)) for scores in (self.negatives, self.positives))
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
        between = np.concatenate([cuts[:1] - 1, cuts[:-1] / 2 + cuts[1:] / 2, cuts[-1:] + 1])
        return self._counted(np.unique(sigmoid(between)))

    def across_thresholds(self) -> tuple[Floats, Confusion]:
        """Evenly spaced thresholds from 0 to 1, and the counts there."""
        return self._counted(np.linspace(0, 1, 201))

    def _counted(self, thresholds: Floats) -> tuple[Floats, Confusion]:
        with np.errstate(divide="ignore"):
            return thresholds, self.confusion(np.log(thresholds / (1 - thresholds)))

    @cached_property
    def auc(self) -> float | None:
        """The chance that a class 1 point outscores a class 0 point, a tie counting half."""
        if not self.has_both:
            return None
        below = self.negatives.searchsorted(self.positives)
        tied = self.negatives[np.minimum(below, len(self.negatives) - 1)] == self.positives
        ties = self.negatives.searchsorted(self.positives[tied], side="right") - below[tied]
        return float((below.sum() + ties.sum() / 2) / (len(self.negatives) * len(self.positives)))

    @cached_property
    def average_precision(self) -> float | None:
        """The mean precision with the cut at each class 1 point."""
        return float(self.confusion(self.positives).ratio("precision").mean()) if len(self.positives) else None

    def best_threshold(self, costs: tuple[float, float] | None, most: int | None = None) -> float:
        """The best on these points by cost, or by F1 if there are no costs. Of equals, the one nearest theory."""
        theory = theoretical_threshold(costs or (1, 1))
        thresholds, counts = self.thresholds(most)
        if not len(thresholds):
            return theory
        badness = counts.cost(costs) if costs else -np.nan_to_num(counts.ratio("f1"))
        best = thresholds[badness <= badness.min() + 1e-12 * abs(badness.min())]
        return float(best[np.abs(best - theory).argmin()])

    def unmoved_by_threshold(self) -> bool:
        """Whether the classes are so far apart that every threshold from 0.1 to 0.9 sorts them perfectly."""
        return self.has_both and bool(self.negatives[-1] < logit(0.1) and self.positives[0] >= logit(0.9))
