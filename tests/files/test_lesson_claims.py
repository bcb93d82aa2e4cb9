"""Every card is played, and what it says is compared with what happened.

A card's check asserts the claims made in words, and returns each number in the card's text, in order, as computed.
"""

import math
import re
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
from cards import degrees, lesson, played, seen
from pytest import approx
from scenes import objective_of

from core.decisions.prevalence import best_threshold_at
from core.decisions.threshold import theoretical_threshold
from core.diagnosis.uncertainty import Z_95
from core.logistic import point_losses, sigmoid, sigmoid_derivative
from core.scene.history import HELD_OUT, LOSS, NORM
from core.scene.next_step import Chain
from core.scene.trainer import Trainer
from gui.files.places import ASSETS, LESSONS
from gui.files.sources import configured, example_scene

CHECKS = {}
NUMBER = re.compile(r"(−?\d+(?:,\d{3})*)(?:\.(\d+))?(?:×10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+))?")
NO_CLAIM = re.compile(r"[Cc]lass [01]|1/\(1 \+ exp|\(1 − p\)|1 − σ|λ/2|\bL[12]\b")  # names and formulas
PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")


def card(name, number):
    return lambda check: CHECKS.setdefault((name, number), check)


def falls(values):
    return (np.diff(values) < 0).all()


def gradient(now):
    """For b, w₁, w₂."""
    return now.frame.next_step.update.direction


@card("sigmoid", 1)
def _(before, after):
    assert not before.z.any() and after.w == [1] and ((after.p > 0) & (after.p < 1)).all()
    return before.z[0], before.p[0], -after.b, after.threshold, after.boundary()


@card("sigmoid", 2)
def _(before, after):
    odds = math.exp(after.frame.cut)
    return odds, 1, sigmoid(after.frame.cut), odds, after.frame.cut, after.boundary()


@card("sigmoid", 3)
def _(before, after):
    assert after.frame.cut == approx(-before.frame.cut)
    assert seen(configured(after.scene, {}, -after.theta)).p == approx(1 - after.p)
    return before.threshold, before.frame.cut, after.threshold, after.frame.cut


@card("sigmoid", 4)
def _(before, after):
    assert after.theta == approx(2 * before.theta) and after.boundary() == before.boundary()
    return before.w[0], math.exp(before.w[0]), after.boundary(), math.exp(after.w[0])


@card("sigmoid", 5)
def _(before, after):
    z = np.linspace(-8, 8, 161)
    slope = (sigmoid(z + 1e-6) - sigmoid(z - 1e-6)) / 2e-6
    assert slope == approx(sigmoid(z) * (1 - sigmoid(z)), abs=1e-8) and "slope" in after.scene.view.overlays
    assert z[slope.argmax()] == approx(0) and slope[[0, -1]].max() < 0.001
    return [sigmoid_derivative(z).max()]


@card("sigmoid", 6)
def _(before, after):
    assert after.converged and after.w[0] > before.w[0]
    return before.w[0], before.n, after.w[0], math.exp(after.w[0])


@card("one-step", 1)
def _(before, after):
    links = Chain.of(after.z[0], True)
    assert not before.theta.any()
    by_p, by_z = -math.exp(links.log_loss_by_p), math.exp(links.log_p_by_z)
    assert by_p * by_z * after.x[0] == approx(gradient(after)[1:])
    return *before.x[0], before.y[0], before.p[0], by_p, by_z, *gradient(after)[1:], gradient(after)[0]


@card("one-step", 2)
def _(before, after):
    new = after.later(1)
    return *gradient(before), before.rate, *new.theta, new.z[0], new.p[0], before.loss, new.loss


@card("one-step", 3)
def _(before, after):
    assert not before.theta.any() and degrees(after.w, after.x[0]) < 1e-5 and after.z[0] > 0
    return []


@card("one-step", 4)
def _(before, after):
    first, second = np.diff(after.later(1).path()[0][:, 1])
    assert second < first
    return first, second, seen(after.scene, -1).p[0] - 1, after.p[0] - 1


@card("one-step", 5)
def _(before, after):
    assert not before.theta.any() and gradient(after)[0] == 0
    assert gradient(after) == approx(after.frame.next_step.X.T @ (after.p - after.y) / after.n)
    return *before.x[1], before.y[1], *gradient(after)


@card("likelihood", 1)
def _(before, after):
    assert (before.p == 0.5).all()
    return before.n, math.exp(-after.n * after.loss), after.loss


@card("likelihood", 2)
def _(before, after):
    assert (before.p == 0.5).all() and after.converged and falls(after.curve(LOSS))
    return before.n, math.exp(-after.n * after.loss), after.correct, after.loss


@card("likelihood", 3)
def _(before, after):
    losses = point_losses(after.z, after.y)
    assert not after.y[-1] and losses[-1] > losses[:-1].sum()
    return before.n, -before.n * before.loss, *after.x[-1], -after.n * after.loss


@card("likelihood", 4)
def _(before, after):
    assert before.theta == approx(played("likelihood", 3)[1].theta, abs=1e-3)
    assert after.converged and after.z[-1] > 0 and abs(after.z).mean() < 0.6 * abs(before.z).mean()
    return before.norm, after.norm, *(point_losses(now.z, now.y)[-1] for now in (before, after))


@card("likelihood", 5)
def _(before, after):
    assert math.prod(after.p.tolist()) == 0
    return before.n, Decimal(-after.n * after.loss).exp(), after.loss


@card("learning-rate", 1)
def _(before, after):
    assert before.converged and after.converged and after.theta == approx(before.theta, abs=1e-3)
    assert after.step / before.step == approx(0.1, rel=0.05)
    assert after.path()[0][::10] == approx(before.path()[0][:4501:100], abs=0.1)
    return before.rate, before.step, after.rate, after.step


@card("learning-rate", 2)
def _(before, after):
    safe = before.frame.diagnosis.safe_rate
    assert after.converged and after.rate > safe
    assert falls(seen(configured(example_scene("overlapping"), {"learning_rate": 0.999 * safe}), 100).curve(LOSS))
    return safe, after.rate, after.curve(NORM)[1], after.step


@card("learning-rate", 3)
def _(before, after):
    assert before.step < played("learning-rate", 1)[1].step
    late = after.later(3000)
    assert not late.frame.stop_reason and np.ptp(late.path()[0][-50:, 1]) > 1 and late.norm < 100
    return after.rate, after.frame.optimum.stable_rate


@card("learning-rate", 4)
def _(before, after):
    assert len(before.pins) == 3 and degrees(before.pins[0].iterate.theta[1:], after.w) > 150
    assert after.converged and all(pin.history.stop[1] == "converged" for pin in after.pins)
    assert all(pin.iterate.theta == approx(after.theta, abs=1e-3) for pin in after.pins)
    steps = [after.step, *(pin.iterate.offset for pin in after.pins)]
    return after.rate, min(steps), max(steps)


@card("learning-rate", 5)
def _(before, after):
    assert before.converged and after.converged and after.settings.method == "newton" and len(after.theta) == 3
    return before.rate, before.step, after.step


@card("separable", 1)
def _(before, after):
    assert before.correct == before.n and after.norm > 1.5 * before.norm and falls(after.curve(LOSS))
    assert point_losses(1.1 * after.z, after.y).mean() < after.loss
    return before.step, before.correct, before.loss, after.loss


@card("separable", 2)
def _(before, after):
    assert not after.frame.optimum and not after.frame.stop_reason
    between = before.later(9000).norm
    assert between - before.norm == approx(after.norm - between, rel=0.1)
    return before.rate, before.norm, before.step, after.step, after.norm, after.norm - between


@card("separable", 3)
def _(before, after):
    margin = after.geometry.max_margin
    assert before.correct == before.n and degrees(before.theta, margin.theta) > 20 > 2 > degrees(
        after.theta, margin.theta
    )
    pulls = abs(after.p - after.y)
    assert pulls[abs(after.x @ margin.theta[1:]) > 2.2].max() < 0.01 * pulls.max() and pulls.argmax() in margin.support
    return []


@card("separable", 4)
def _(before, after):
    assert after.geometry.separation == "quasi-complete" and after.y[:3].tolist() == [False, True, False]
    assert after.x[1] == approx(after.x[[0, 2]].mean(axis=0)) and after.p[:3] == approx(1 / 3, abs=0.005)
    assert after.loss == approx(math.log(27 / 4) / after.n, rel=0.01) and falls(-after.curve(NORM)[10:])
    return []


@card("separable", 5)
def _(before, after):
    assert not before.frame.optimum and before.later(1).norm > before.norm
    assert after.converged and not after.y[-1] and after.z[-1] > 0
    return before.norm, *after.x[-1], after.norm


@card("penalty", 1)
def _(before, after):
    assert before.later(1).norm > before.norm and after.converged and after.loss > before.loss
    return before.norm, after.l2, after.norm, after.loss


@card("penalty", 2)
def _(before, after):
    assert after.converged and after.correct == after.n and degrees(before.theta, after.theta) < 3
    return before.l2, after.l2, after.n, after.norm


@card("penalty", 3)
def _(before, after):
    assert after.converged and not after.settings.penalize_intercept and after.norm < 0.01 * before.norm
    assert after.p == approx(after.y.mean(), abs=0.01)
    return after.n, after.y.sum(), after.l2, after.p.mean()


@card("penalty", 4)
def _(before, after):
    assert before.theta == approx(before.frame.optimum.theta, abs=1e-3)
    assert after.converged and after.p == approx(0.5, abs=0.08) and after.y.mean() == 0.1
    return after.l2, after.p.mean(), after.b


@card("penalty", 5)
def _(before, after):
    assert before.theta == approx(before.frame.optimum.theta, abs=1e-3) and after.converged
    return before.l2, before.correct, before.n, after.correct, before.b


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


@card("reading-a-fit", 1)
def _(before, after):
    assert not before.theta.any() and after.converged and after.scene.data.class_names[1] == "damaged"
    return before.y.sum(), before.n, after.w[0], after.b, -after.w[0]


@card("reading-a-fit", 2)
def _(before, after):
    best, origin = after.frame.optimum, np.zeros(1)
    ratio, low, high = (best.odds_ratios(origin, shift)[0] for shift in (0, -Z_95, Z_95))
    assert "fit-table" in after.scene.view.overlays and ratio == approx(math.exp(after.w[0])) and high < 1
    return before.w[0], before.n, ratio, best.uncertainty.standard_errors(origin)[1], 95, low, high, 1


@card("reading-a-fit", 3)
def _(before, after):
    ((old, damage_above),), ((new, _),) = before.frame.cutoffs(), after.frame.cutoffs()
    assert not damage_above and new == approx(after.boundary())
    return before.threshold, old, after.threshold, new, sigmoid(after.b + after.w[0] * new)


@card("reading-a-fit", 4)
def _(before, after):
    case = after.frame.case
    assert not before.frame.case and (after.theta == before.theta).all() and after.n == before.n
    return before.x.min(), *case.x, sigmoid(case.z), case.z, after.n


@card("reading-a-fit", 5)
def _(before, after):
    case, best = after.frame.case, after.frame.optimum
    (low,), (high,) = best.uncertainty.band(best.model, np.array([case.x]))
    assert "band" in after.scene.view.overlays and not after.frame.unfinished
    return *case.x, sigmoid(case.z), before.x.min() - case.x[0], 95, low, high, sigmoid(case.z)


@card("perceptron", 1)
def _(before, after):
    moved = np.diff(after.path()[0], axis=0).any(axis=1)
    assert after.step == after.n and (~moved & (before.frame.predicted != before.y)).any()
    return before.n - before.correct, before.n, moved.sum()


@card("perceptron", 2)
def _(before, after):
    widest = 1 / np.linalg.norm(after.geometry.max_margin.theta[1:])
    assert after.frame.stop_reason == "no-mistakes" and abs(after.z).min() / after.norm < 0.02 * widest
    return [after.step]


@card("perceptron", 3)
def _(before, after):
    assert before.frame.stop_reason == after.frame.stop_reason == "no-mistakes" and after.step == before.step
    assert not after.scene.leg.start.any() and after.theta == approx(100 * before.theta, abs=1e-9)
    return before.rate, before.step, after.rate, after.norm / before.norm


@card("perceptron", 4)
def _(before, after):
    mistakes = after.curve(LOSS)
    assert after.geometry.separation == "overlap" and not after.frame.stop_reason
    return mistakes.min(), mistakes[mistakes.argmin() :].max()


@card("perceptron", 5)
def _(before, after):
    best = after.frame.optimum
    soft, hard = (max(degrees(theta, best.theta) for theta in now.path()[0][750:]) for now in (after, before))
    assert after.settings.method == "sgd" and soft < 15 and hard > 90
    assert after.curve(LOSS)[750:].max() < 1.1 * best.loss
    return [best.loss]


@card("scaling", 1)
def _(before, after):
    best = after.frame.optimum.theta
    left = abs(after.theta - best) / abs(before.theta - best)
    assert np.ptp(before.x[:, 1]) > 100 * np.ptp(before.x[:, 0]) and before.rate < before.frame.diagnosis.safe_rate
    assert left[1] > 0.99 and left[2] < 0.35
    return before.rate, after.step, before.w[0], after.w[0], best[1]


@card("scaling", 2)
def _(before, after):
    thetas, measures = after.path()
    assert after.rate > after.frame.optimum.stable_rate and np.ptp(measures[-30:, LOSS]) > 1
    assert np.ptp(thetas[-30:, 2]) > 0.3 and after.w[0] < 0 < after.frame.optimum.theta[1]
    return before.rate, after.rate


@card("scaling", 3)
def _(before, after):
    assert after.converged and after.theta == approx(before.frame.optimum.theta, abs=1e-3)
    return after.rate, after.step, before.frame.diagnosis.safe_rate, after.frame.diagnosis.safe_rate


@card("scaling", 4)
def _(before, after):
    raw, centred = (np.linalg.cond(objective_of(now.frame.scene).hessian(now.scene.theta)) for now in (before, after))
    assert before.x[:, 0].std() == approx(before.x[:, 1].std(), rel=0.25) and raw > 100 * centred
    assert (after.step, after.rate) == (before.step, before.rate)
    return before.step, before.rate, before.loss, after.loss


@card("scaling", 5)
def _(before, after):
    (rival,) = after.pins
    assert after.converged and rival.settings.standardize and rival.history.stop == (after.step, "converged")
    for back in range(after.step):
        trainer = Trainer(after.scene)
        trainer.go_to(back)
        frame = trainer.frame
        assert frame.scene.pins[0].model.coefficients == approx(frame.model.coefficients, abs=1e-8)
    return [after.step]


@card("overfitting", 1)
def _(before, after):
    assert before.converged and before.settings.degree == 1
    return after.settings.degree, before.loss, after.loss, before.held_loss, after.held_loss


@card("overfitting", 2)
def _(before, after):
    held = after.curve(HELD_OUT)
    assert after.loss < before.loss and held.min() < min(held[0], held[-1] / 5)
    return after.settings.degree, len(after.theta), after.n, after.loss, after.held_loss


@card("overfitting", 3)
def _(before, after):
    assert after.converged and after.loss > before.loss and after.held_loss < before.held_loss
    assert after.norm < before.norm / 5
    old, new = (now.frame.correct(held_out=True) for now in (before, after))
    return old, len(before.y) - before.n, after.settings.degree, after.l2, after.loss, after.held_loss, new


@card("overfitting", 4)
def _(before, after):
    assert after.converged and after.loss > before.loss and after.held_loss > before.held_loss
    assert after.rate < before.rate
    return after.l2, after.loss, after.held_loss


@card("overfitting", 5)
def _(before, after):
    few = played("overfitting", 2)[1]
    assert after.settings == few.settings and after.step == few.step and len(after.y) == 10 * len(few.y)
    return after.settings.degree, after.n, after.step, few.held_loss, after.held_loss, after.loss, len(after.theta)


@card("l1", 1)
def _(before, after):
    assert before.w.all() and (abs(before.w) < 1).all() and after.converged and not after.l2
    return before.l2, after.settings.l1, after.w[1] and math.nan, after.w[0]


@card("l1", 2)
def _(before, after):
    step = after.frame.next_step
    return *step.unshrunk[1:], step.shrinkage[1], step.after.theta[1], step.after.theta[2] and math.nan


@card("l1", 3)
def _(before, after):
    weights = after.scene.theta[1:]
    kept = [after.frame.model.terms[k + 1] for k in np.flatnonzero(weights)]
    assert kept == [(1,), (0, 0), (1, 1)] and abs(weights[1]) < 0.01 and after.converged
    assert before.converged and before.l2 == after.settings.l1 and before.scene.theta.all()
    return after.settings.degree, len(weights), len(kept), after.correct, after.n, before.correct


@card("mini-batches", 1)
def _(before, after):
    assert after.frame.epochs == 1
    used = np.unique([before.later(k).frame.batch for k in range(after.step)])
    return after.settings.batch_size, after.n, after.step, len(used)


@card("mini-batches", 2)
def _(before, after):
    eight, whole = after.pins
    rivals = [seen(configured(before.scene, each), after.step) for each in ({"batch_size": 8}, {"method": "gd"})]
    assert [rival.loss for rival in rivals] == approx([pin.iterate.measures[LOSS] for pin in (eight, whole)])
    tails = [run.curve(LOSS)[-150:] for run in (after, *rivals)]
    assert falls([tail.std() for tail in tails])
    sizes = after.settings.batch_size, eight.settings.batch_size, after.n
    return *sizes, len(tails[0]), *(tail.mean() for tail in tails), after.frame.optimum.loss


@card("mini-batches", 3)
def _(before, after):
    assert before.step == after.frame.epochs == 1 and after.curve(LOSS)[0] == before.curve(LOSS)[0]
    return before.n, before.loss, after.settings.batch_size, after.step, after.loss


@pytest.mark.parametrize(("name", "number"), CHECKS)
def test_a_card_says_what_happens(name, number):
    shown = lesson(name).cards[number - 1]
    quoted = list(NUMBER.finditer(NO_CLAIM.sub("", f"{shown.ask} {shown.tell}")))
    computed = CHECKS[name, number](*played(name, number))
    assert len(computed) == len(quoted), [match[0] for match in quoted]
    for match, value in zip(quoted, computed, strict=True):
        whole, decimals, power = (part.translate(PLAIN) for part in match.groups(""))
        last_digit = Decimal(10) ** (int(power or 0) - len(decimals))
        value = value if isinstance(value, Decimal) else Decimal(float(value))
        assert abs(Decimal(f"{whole}.{decimals}e{power or 0}") - value) <= last_digit / 2, f"{match[0]} is {value}"


def test_every_card_has_a_check():
    assert {path.stem for path in (ASSETS / "lessons").iterdir()} == set(LESSONS)
    assert set(CHECKS) == {(name, k + 1) for name in LESSONS for k in range(len(lesson(name).cards))}
