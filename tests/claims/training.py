"""The claims of the lessons on training."""

import math

import numpy as np
from cards import degrees, played, seen
from pytest import approx
from scenes import objective_of

from claims import card, falls, gradient
from core.scene.history import LOSS, NORM
from core.scene.next_step import Chain
from core.scene.trainer import Trainer
from gui.files.sources import configured, example_scene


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
