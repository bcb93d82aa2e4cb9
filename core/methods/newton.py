"""Newton's method: step to the bottom of the quadratic that matches J here."""

import numpy as np

from .. import logistic
from ..arrays import Floats
from ..model.objective import Objective
from ..progress import report_progress


def direction(objective: Objective, theta: Floats) -> Floats:
    """H⁻¹g, or the shortest solution where H is singular."""
    basis = objective.whitening
    gradient, hessian = (objective.ridge * theta) @ basis, (basis.T * objective.ridge) @ basis
    for X, y in objective.blocks():
        z, columns = X @ theta, basis.T @ X.T
        gradient += columns @ logistic.errors(z, y) * objective.per_point
        hessian += (columns * logistic.sigmoid_slope(z)) @ columns.T * objective.per_point
    eigenvalues, eigenvectors = np.linalg.eigh(hessian)
    # Where the sigmoid is saturated J is flat or straight, and the quadratic has no bottom. The floor gives it one.
    floor = max(1e-15 * eigenvalues[-1], 1e-9 * np.abs(gradient).max(), 1e-290)
    whitened: Floats = eigenvectors @ (gradient @ eigenvectors / np.maximum(eigenvalues, floor))
    return basis @ whitened


def step_length(objective: Objective, theta: Floats, towards: Floats, loss: float) -> tuple[float, float]:
    """1, halved until J does not rise, since far from the optimum a full step can overshoot; and the new loss."""
    ceiling = (loss + objective.penalties(theta)) * (1 + 1e-14)
    for halvings in range(60):
        trial = theta - 0.5**halvings * towards
        if (after := objective.loss(trial)) + objective.penalties(trial) <= ceiling:
            return 0.5**halvings, after
    return 0.0, loss


def minimize(objective: Objective) -> Floats:
    """The shortest θ at which J is least. There must be one."""
    theta = np.zeros(objective.X.shape[1])
    loss, value, last_move, stalls = objective.loss(theta), np.inf, np.inf, 0
    for _ in range(1000):  # on separable points each step gains one factor of e, so a tiny λ takes hundreds
        report_progress()
        towards = direction(objective, theta)
        length, loss = step_length(objective, theta, towards, loss)
        theta = theta - length * towards
        after, move = loss + float(objective.penalties(theta)), length * np.abs(objective.X @ towards).max()
        stalls += after >= value * (1 - 1e-15) and move > 0.9 * last_move  # only rounding error is left
        if move < 1e-9 or stalls > 8:
            break
        value, last_move = after, move
    return theta
