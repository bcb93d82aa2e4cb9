"""The claims of the lessons on decisions."""

from dataclasses import replace

from cards import seen
from pytest import approx

from claims import card, falls
from core.decisions.prevalence import best_threshold_at
from core.decisions.threshold import theoretical_threshold


@card("threshold", 1)
def _(before, after):
    assert before.converged and not after.frame.predicted.any() and before.scene.data.class_names == ("Healthy", "Ill")
    return before.n, before.y.sum(), before.percent("Accuracy"), after.percent("Accuracy"), after.counts.fn


@card("threshold", 2)
def _(before, after):
    assert (after.theta == before.theta).all() and after.frame.cut < before.frame.cut
    old, new, accuracies = before.counts, after.counts, [now.percent("Accuracy") for now in (before, after)]
    assert falls(accuracies)
    return before.threshold, old.fn, before.y.sum(), after.threshold, new.fn, old.fp, new.fp, *accuracies


@card("threshold", 3)
def _(before, after):
    return after.threshold, *(now.percent(metric) for metric in ("Precision", "Recall") for now in (before, after))


@card("threshold", 4)
def _(before, after):
    assert after.frame.ranking.auc == before.frame.ranking.auc and after.counts.tp > before.counts.tp
    return before.threshold, after.threshold, after.frame.ranking.auc


@card("threshold", 5)
def _(before, after):
    costs = after.scene.costs
    assert before.scene.costs == (1, 1) and after.threshold == theoretical_threshold(costs)
    assert after.cheapest() < before.cheapest() / 3 and after.scene.view.threshold_page == "costs"
    paid, unmoved = (now.counts.cost_per_case(costs) for now in (after, before))
    theory = costs[0], *costs, after.threshold
    return costs[0], before.cheapest(), costs[1], after.cheapest(), *theory, paid, before.threshold, unmoved


@card("base-rate", 1)
def _(before, after):
    crowd = after.frame.crowd
    asked = 100 * before.frame.prevalence, before.in_the_crowd("precision"), crowd.total, 100 * after.frame.prevalence
    return *asked, after.in_the_crowd("precision"), crowd.tp, crowd.tp + crowd.fn, crowd.tn + crowd.fp, crowd.fp


@card("base-rate", 2)
def _(before, after):
    steady = [before.in_the_crowd(metric) for metric in ("recall", "specificity")]
    assert [after.in_the_crowd(metric) for metric in ("recall", "specificity")] == approx(steady)
    return *steady, before.in_the_crowd("precision"), 1, 1 / after.frame.prevalence, after.in_the_crowd("precision")


@card("base-rate", 3)
def _(before, after):
    old, new = ((100 * now.frame.prevalence, now.in_the_crowd("npv")) for now in (before, after))
    return *old, *new, before.in_the_crowd("precision"), after.in_the_crowd("precision")


@card("base-rate", 4)
def _(before, after):
    old, new = (best_threshold_at(now.frame.prevalence, now.y.mean(), now.scene.costs) for now in (before, after))
    assert after.scene.costs == (1, 1) and (before.threshold, after.threshold) == (round(old, 2), round(new, 2))
    unmoved, moved = seen(replace(after.scene, threshold=before.threshold)).frame.crowd, after.frame.crowd
    mistakes = moved.total, unmoved.fp + unmoved.fn, moved.fp + moved.fn
    return 100 * before.y.mean(), old, 100 * after.frame.prevalence, new, *mistakes, after.in_the_crowd("recall")


@card("calibration", 1)
def _(before, after):
    bins, sure = after.frame.ranking.calibration, before.x[:, 0] >= 0.9
    assert after.frame.as_given and after.p == approx(after.x[:, 0]) and bins.counts[-1] == sure.sum()
    assert after.scene.data.class_names[1] == "Yes" and after.scene.view.threshold_page == "curves"
    return sure.sum(), 0.9, bins.mean[-1], 100 * bins.shares[-1], bins.mean[0], 100 * bins.shares[0]


@card("calibration", 2)
def _(before, after):
    old, new = before.frame.ranking, after.frame.ranking
    gaps = [abs(each.calibration.shares - each.calibration.mean).max() for each in (old, new)]
    assert before.frame.as_given and gaps[0] > 0.25 and gaps[1] < 0.05
    return old.brier, new.brier, after.w[0]


@card("calibration", 3)
def _(before, after):
    assert before.frame.as_given and not after.frame.as_given and (before.z.argsort() == after.z.argsort()).all()
    return before.frame.ranking.auc, after.frame.ranking.auc


@card("calibration", 4)
def _(before, after):
    costs = after.scene.costs
    assert before.frame.as_given and before.threshold == after.threshold == theoretical_threshold(costs)
    assert before.frame.ranking.auc == after.frame.ranking.auc
    old, new = before.counts, after.counts
    return *costs, before.threshold, old.cost_per_case(costs), old.fn, new.fn, new.cost_per_case(costs)
