"""The next step, taken apart into the numbers that a student would compute by hand."""

from dataclasses import dataclass

import numpy as np

from .. import logistic
from ..arrays import Floats
from ..methods import newton
from ..methods.method import StochasticDescent
from .history import Iterate
from .run import Run


@dataclass(frozen=True, eq=False)
class Update:
    """after.theta = before.theta - length · direction"""

    before: Iterate
    after: Iterate  # from the run itself, not from the parts below
    row: int | None  # the one row of X that is used, or None for all
    errors: Floats  # p - y of every row; ŷ - y for the perceptron
    share: float  # what a row that is used counts for
    data_part: Floats
    penalty_part: Floats
    direction: Floats  # the sum of the two parts; for Newton's method, H⁻¹ times it
    length: float


def explain(run: Run, before: Iterate, after: Iterate) -> Update:
    """Needs at least one training point."""
    objective, method, theta = run.objective, run.method, before.theta
    with np.errstate(all="ignore"):  # the step after the last finite one may be shown, as overflow
        z = objective.X @ theta
        errors = logistic.errors(z, objective.y) if run.settings.probabilistic else (z >= 0) - objective.y * 1.0
        visits = method.visits(before.offset, 1)
        row = None if visits is None else int(visits[0])
        share = objective.per_point if row is None else 1.0
        data_part = share * (errors @ objective.X) if row is None else errors[row] * objective.X[row]
        penalty_part = theta * (method.ridge if isinstance(method, StochasticDescent) else objective.ridge)
        direction, length = data_part + penalty_part, run.settings.learning_rate
        if run.settings.method == "newton":
            direction = newton.direction(objective, theta)
            length, _ = newton.step_length(objective, theta, direction, objective.loss(theta))
    return Update(before, after, row, errors, share, data_part, penalty_part, direction, length)


@dataclass(frozen=True)
class Chain:
    """One point's way from its score to its loss, and the derivatives on the way back."""

    z: float
    p: float
    not_p: float  # 1 - p, computed as σ(-z)
    loss: float
    error: float  # p - y: the product of the two derivatives below

    @property
    def log_loss_by_p(self) -> float:
        """ln |∂L/∂p|. The derivative is -1/p or 1/(1 - p), which can overflow; its logarithm is the loss."""
        return self.loss

    @property
    def log_p_by_z(self) -> float:
        """ln p(1 - p)."""
        return -abs(self.z) - 2 * float(np.log1p(np.exp(-abs(self.z))))


def chain(z: float, y: bool) -> Chain:
    score, label = np.array([z]), np.array([y])
    p, not_p = logistic.sigmoid([z, -z]).tolist()
    return Chain(z, p, not_p, float(logistic.point_losses(score, label)[0]), float(logistic.errors(score, label)[0]))
