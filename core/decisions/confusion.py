"""The confusion matrix, and the metrics that are made from it."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from ..arrays import Bools, Floats, Ints

Metric = Literal["accuracy", "precision", "recall", "specificity", "npv", "f1"]
Costs = tuple[float, float]  # of a false alarm, and of a miss


@dataclass(frozen=True, eq=False)
class Confusion:
    """The four counts, at one cut or at each of an array of cuts. At another prevalence they are shares."""

    tp: Ints | Floats
    fp: Ints | Floats
    tn: Ints | Floats
    fn: Ints | Floats

    @classmethod
    def of(cls, predicted: Bools, y: Bools, among: Bools | None = None) -> Self:
        """Of all the points, or of those that `among` marks."""
        total = len(y) if among is None else np.count_nonzero(among)
        if among is not None:  # masking is many times quicker than picking them out
            predicted, y = predicted & among, y & among
        tp, says_1, is_1 = (np.count_nonzero(which) for which in (predicted & y, predicted, y))
        return cls(*(np.array(count) for count in (tp, says_1 - tp, total - says_1 - is_1 + tp, is_1 - tp)))

    @property
    def total(self) -> Ints | Floats:
        return self.tp + self.fp + self.tn + self.fn

    def fraction(self, metric: Metric) -> tuple[Ints | Floats, Ints | Floats]:
        """The metric's numerator and denominator."""
        right, wrong = {
            "accuracy": (self.tp + self.tn, self.fp + self.fn),
            "precision": (self.tp, self.fp),
            "recall": (self.tp, self.fn),
            "specificity": (self.tn, self.fp),
            "npv": (self.tn, self.fn),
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

    def youden(self) -> Floats:
        """Youden's J: how far the ROC curve is above its diagonal."""
        return self.ratio("recall") + self.ratio("specificity") - 1

    def cost(self, costs: Costs) -> Floats:
        """Of all the false alarms and misses."""
        return np.asarray(float(costs[0]) * self.fp + float(costs[1]) * self.fn)

    def cost_per_case(self, costs: Costs) -> Floats:
        with np.errstate(invalid="ignore"):
            return np.divide(self.cost(costs), self.total)
