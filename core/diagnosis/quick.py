"""Newton's method for many points and a well-conditioned Hessian, which is the usual case.

It starts from the best fit of a sample, and so needs only three or four passes over all the points. It gives up at
the first sign of trouble, and leaves the problem to the careful search in optimum.py.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from .. import logistic
from ..arrays import Bools, Floats
from ..linear_algebra import quick_whitening
from ..methods import fused, newton
from ..model.objective import Objective
from ..model.penalty import Penalty
from ..model.sample import MANY
from ..progress import report_progress

_THINNING = 12  # points for each one in the sample that gives a head start
_SAFE_MOVE = 1.5  # if no score moves further, no curvature grows enough for a full step to overshoot
_PROVING_MOVE = 0.9  # 1, less ample room for rounding
_LAST_MOVE = 1e-6  # each step squares the error, so after one this short only rounding is left
_MOST_STEPS, _STEPS_FOR_A_PROOF = 40, 12


class Step(NamedTuple):
    """One step of Newton's method.

    theta: the weights after it.
    whitening: coordinates in which the Hessian before it is the identity.
    move: the most that a full step moves any score, even if a shorter one was taken.
    gain: what a full step is expected to take off the deviance.
    """

    theta: Floats
    whitening: Floats
    move: float
    gain: float


def quick_minimum(objective: Objective, guess: Floats | None = None, roughly: bool = False) -> Step | None:
    """The last step to the minimum of a J with no L1 term. A `guess` is the fit of a small sample.

    `roughly` stops once a step gains no more than chance would, even on separable points.
    """
    for step in islice(_steps(objective, _head_start(objective, guess)), _MOST_STEPS):
        if step.move < _LAST_MOVE or (roughly and step.gain < 2 * len(step.theta)):
            return step
    return None


def proof_of_overlap(X: Floats, y: Bools) -> Floats | None:
    """A rough fit, if a few steps show that the classes overlap and that no column is redundant.

    Give each point its signed row a, the probability q of its other label, and the rise m of its margin in a full step.
    Written point by point, Newton's equation H·d = -g says that the sum of q·(1 - (1 - q)·m)·a is zero. If every m is
    below 1, each row has a positive weight in that sum. So any boundary that has one point on its own side has another
    on the wrong one. And there is no step at all unless `quick_whitening` finds the columns independent.
    """
    steps = _steps(Objective(X, y, Penalty.of(X.shape[1])), np.zeros(X.shape[1]))
    return next((step.theta for step in islice(steps, _STEPS_FOR_A_PROOF) if step.move < _PROVING_MOVE), None)


def _steps(objective: Objective, theta: Floats) -> Iterator[Step]:
    """They end at the first sign of trouble."""
    X, penalty, signs = objective.X, objective.penalty, logistic.signs(objective.y)
    ridge = np.diag(penalty.curvature)
    scores, moves = X @ theta, np.empty(len(X))
    loss: float | None = None  # known only after a step that had to be checked
    while True:
        report_progress()
        gradient, hessian = fused.derivatives(scores, X, signs)
        gradient = objective.per_point * gradient + penalty.gradient(theta)
        whitening = quick_whitening(objective.per_point * hessian + ridge)
        if whitening is None:
            return
        towards = whitening @ (gradient @ whitening)  # H⁻¹g
        np.matmul(X, towards, out=moves)
        move = max(moves.max(), -moves.min())
        if move <= _SAFE_MOVE or not theta.any():  # at zero weights, every point's curvature is at its greatest
            theta, loss = theta - towards, None
            scores -= moves
        else:
            length, loss = newton.step_length(objective, theta, towards, loss or objective.loss(theta))
            if not length:
                return
            theta = theta - length * towards
            scores = X @ theta
        yield Step(theta, whitening, move, float(gradient @ towards) / objective.per_point)


def _head_start(objective: Objective, guess: Floats | None) -> Floats:
    n_points, n_terms = objective.X.shape
    worth_a_sample = MANY if guess is None else _THINNING * MANY
    if n_points >= max(worth_a_sample, 20 * _THINNING * n_terms):
        sample = objective.sampled(n_points // _THINNING)
        # With too few of a class, the sample's fit would be further off than no fit at all.
        ones = np.count_nonzero(sample.y)
        if min(ones, len(sample.y) - ones) >= 3 * n_terms and (rough := quick_minimum(sample, guess, roughly=True)):
            return rough.theta
    if guess is not None:
        return guess
    theta = np.zeros(n_terms)
    theta[0] = logistic.logit((np.count_nonzero(objective.y) + 1) / (n_points + 2))  # the fit that ignores x
    return theta
