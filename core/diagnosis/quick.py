"""Newton's method for many points and a well-conditioned Hessian, which is the usual case.

It starts from the best fit of a sample, and so needs only three or four passes over all the points. It gives up at
the first sign of trouble, and leaves the problem to the careful search in optimum.py.
"""

from typing import NamedTuple

import numpy as np

from .. import logistic
from ..arrays import Floats
from ..linear_algebra import quick_whitening
from ..methods import fused, newton
from ..model.objective import Objective
from ..model.sample import MANY
from ..progress import report_progress

_THINNING = 12  # points for each one in the sample that gives a head start
_SAFE_MOVE = 1.5  # if no score moves further, no curvature grows enough for a full step to overshoot
_LAST_MOVE = 1e-7  # each step squares the error, so after one this short only rounding is left
_MOST_STEPS = 40


class Minimum(NamedTuple):
    """whitening: coordinates in which the Hessian there is all but the identity."""

    theta: Floats
    whitening: Floats


def quick_minimum(objective: Objective, roughly: bool = False) -> Minimum | None:
    """Of a J with no L1 term. `roughly` stops once a step gains no more than chance would, even on separable points."""
    X, penalty, signs = objective.X, objective.penalty, logistic.signs(objective.y)
    theta, ridge = _head_start(objective), np.diag(penalty.curvature)
    scores, moves = X @ theta, np.empty(len(X))
    loss: float | None = None  # known only after a step that had to be checked
    for _ in range(_MOST_STEPS):
        report_progress()
        gradient, hessian = fused.derivatives(scores, X, signs)
        gradient = objective.per_point * gradient + penalty.gradient(theta)
        whitening = quick_whitening(objective.per_point * hessian + ridge)
        if whitening is None:
            return None
        towards = whitening @ (gradient @ whitening)  # H⁻¹g
        np.matmul(X, towards, out=moves)
        move = max(moves.max(), -moves.min())
        if move <= _SAFE_MOVE:
            theta, loss = theta - towards, None
            scores -= moves
        else:
            length, loss = newton.step_length(objective, theta, towards, loss or objective.loss(theta))
            if not length:
                return None
            theta = theta - length * towards
            scores = X @ theta
        if move < _LAST_MOVE or (roughly and gradient @ towards / objective.per_point < 2 * len(theta)):
            return Minimum(theta, whitening)
    return None


def _head_start(objective: Objective) -> Floats:
    n_points, n_terms = objective.X.shape
    if n_points >= max(MANY, 20 * _THINNING * n_terms):
        sample = objective.sampled(n_points // _THINNING)
        # With too few of a class, the sample's fit would be further off than no fit at all.
        ones = np.count_nonzero(sample.y)
        if min(ones, len(sample.y) - ones) >= 3 * n_terms and (rough := quick_minimum(sample, roughly=True)):
            return rough.theta
    theta = np.zeros(n_terms)
    theta[0] = logistic.logit((np.count_nonzero(objective.y) + 1) / (n_points + 2))  # the fit that ignores x
    return theta
