"""The claims of the lessons on the model."""

import math
from decimal import Decimal

import numpy as np
from cards import degrees, played, seen
from pytest import approx

from claims import card, falls
from core.diagnosis.uncertainty import Z_95
from core.logistic import point_losses, sigmoid, sigmoid_derivative
from core.scene.history import LOSS
from core.scene.surface import Surface, is_tilted
from gui.files.sources import configured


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


@card("least-squares", 1)
def _(before, after):
    assert "least-squares" in after.scene.view.overlays - before.scene.view.overlays
    assert ((after.p > 0) & (after.p < 1)).all()
    fitted = after.frame.least_squares().scores(after.x)
    return fitted.min(), fitted.max()


@card("least-squares", 2)
def _(before, after):
    assert after.y[-1] and after.theta == approx(before.theta, abs=1e-4)
    assert after.frame.least_squares().scores(after.x)[-1] > 1
    return (
        after.x[-1, 0],
        before.frame.least_squares().coefficients[1],
        after.frame.least_squares().coefficients[1],
        after.w[0],
    )


@card("least-squares", 3)
def _(before, after):
    old, new = (now.frame.least_squares().coefficients[1:] for now in (before, after))
    assert degrees(old, before.w) < 2 and after.theta == approx(before.theta, abs=1e-4)
    assert after.y[-1] and after.p[-1] > 1 - 1e-9
    return *after.x[-1], degrees(old, new)


@card("surface", 1)
def _(before, after):
    assert is_tilted(after.frame) and not is_tilted(before.frame) and after.frame.model.is_flat
    return int(after.y.min()), int(after.y.max())


@card("surface", 2)
def _(before, after):
    surface = Surface(after.frame)
    assert surface.is_curve and not Surface(before.frame).is_curve
    across, _ = surface.seen(surface.floor(after.x), 0.0)
    assert np.interp(across, (-1, 1), surface.score_ticks()) == approx(after.z)
    return after.frame.cut, surface.level


@card("surface", 3)
def _(before, after):
    assert is_tilted(after.frame) and (after.theta == before.theta).all()
    return Surface(after.frame).level, after.frame.cut
