"""The same test where class 1 is rarer or commoner. Sensitivity and specificity stay; the rest follows from them."""

import numpy as np

from ..logistic import logit, sigmoid
from .confusion import Confusion, Costs


def at_prevalence(counts: Confusion, prevalence: float) -> Confusion:
    """The share of everyone that falls in each cell. The counts need both classes."""
    ill, well = prevalence / (counts.tp + counts.fn), (1 - prevalence) / (counts.tn + counts.fp)
    return Confusion(tp=counts.tp * ill, fp=counts.fp * well, tn=counts.tn * well, fn=counts.fn * ill)


def among(people: int, counts: Confusion, prevalence: float) -> Confusion:
    """Whole people: first who is ill, and then what the test says of each group."""
    ill = round(people * prevalence)
    found, cleared = (
        round(ill * float(counts.ratio("recall"))),
        round((people - ill) * float(counts.ratio("specificity"))),
    )
    return Confusion(*map(np.array, (found, people - ill - cleared, cleared, ill - found)))


def best_threshold_at(prevalence: float, observed: float, costs: Costs) -> float:
    """Of least expected cost, on probabilities that are calibrated for the `observed` prevalence."""
    return float(sigmoid(logit(costs[0] / (costs[0] + costs[1])) - logit(prevalence) + logit(observed)))
