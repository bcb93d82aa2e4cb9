"""The claims of the lessons on overfitting and penalties."""

import math

import numpy as np
from cards import degrees, played
from pytest import approx

from claims import card, falls
from core.logistic import point_losses
from core.scene.history import HELD_OUT, LOSS, NORM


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


@card("overfitting", 1)
def _(before, after):
    assert before.converged and before.settings.degree == 1
    return after.settings.degree, before.loss, after.loss, before.held_loss, after.held_loss


@card("overfitting", 2)
def _(before, after):
    held = after.curve(HELD_OUT)
    assert after.loss < before.loss and held.min() < min(held[0], held[-1] / 5)
    return after.settings.degree, len(after.theta) - 1, after.n, after.loss, after.held_loss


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
    return after.settings.degree, after.n, after.step, few.held_loss, after.held_loss, after.loss, len(after.theta) - 1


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
