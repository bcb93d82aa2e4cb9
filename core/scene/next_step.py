"""The next step, taken apart into the numbers that a student would compute by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .. import logistic
from ..arrays import Bools, Floats, Ints
from ..methods.method import Update
from .history import LOSS, Iterate
from .run import Run


@dataclass(frozen=True)
class Chain:
    """One point's way from its score to its loss, and the derivatives on the way back.

    The two middle links can overflow and underflow, so they are kept as logarithms.
    """

    z: float
    y: bool
    loss: float
    error: float  # p - y: the product of those two links

    @classmethod
    def of(cls, z: float, y: bool) -> "Chain":
        score, label = np.array([z]), np.array([y])
        return cls(z, y, float(logistic.point_losses(score, label)[0]), float(logistic.errors(score, label)[0]))

    @property
    def loss_falls_with_p(self) -> bool:
        """∂L/∂p is -1/p for class 1, and 1/(1 - p) for class 0."""
        return self.y

    @property
    def log_loss_by_p(self) -> float:
        """ln |∂L/∂p|, which is the loss itself."""
        return self.loss

    @property
    def log_p_by_z(self) -> float:
        """ln p(1 - p)."""
        return -abs(self.z) - 2 * float(np.log1p(np.exp(-abs(self.z))))


@dataclass(frozen=True, eq=False)
class PointParts:
    """What some rows of X put into the step. Each array has an entry for each of those rows.

    points: their numbers in the data.
    errors: p - y, or what the method has in its place.
    gradients: each one's part of the gradient, which is 0 if the step does not use it.
    """

    points: Ints
    X: Floats
    y: Bools
    z: Floats
    errors: Floats
    gradients: Floats

    @property
    def p(self) -> Floats:
        return logistic.sigmoid(self.z)

    @property
    def likelihoods(self) -> Floats:
        """The probability given to each point's own label."""
        return logistic.sigmoid(logistic.signs(self.y) * self.z)

    @property
    def losses(self) -> Floats:
        return logistic.point_losses(self.z, self.y)


class NextStep:
    """The step from `before`. It needs at least one training point.

    X, y: the training points' design matrix and labels.
    """

    def __init__(self, run: Run, before: Iterate) -> None:
        self._run, self.before = run, before
        self.X, self.y = run.design.X, run.design.y
        self.penalty, self.divides_penalty = run.method.penalty, run.method.divides_penalty

    @cached_property
    def after(self) -> Iterate:
        """From the run itself, and not from the parts of `update`."""
        return self._run.after(self.before)

    @cached_property
    def update(self) -> Update:
        with np.errstate(all="ignore"):  # the step after the last finite one may be shown, as overflow
            return self._run.method.explain(self.before.theta, self.before.offset)

    @property
    def unshrunk(self) -> Floats:
        """The weights after the usual step, before an L1 penalty shrinks them."""
        with np.errstate(all="ignore"):
            return self.before.theta - self.update.length * self.update.direction

    @property
    def shrinkage(self) -> Floats:
        """How far each of those then moves towards 0, unless it gets there first."""
        return self.update.length * self.penalty.slopes

    @cached_property
    def rows(self) -> Ints | None:
        """The rows of X that the step uses, or None for all."""
        return self._run.method.rows_used(self.before.offset)

    @property
    def log_likelihood(self) -> float:
        return -float(self.before.measures[LOSS]) * (1 if self._run.objective.summed else len(self.y))

    def point_log_likelihoods(self, count: int) -> Floats:
        """Of the first few rows."""
        return -logistic.point_losses(self.X[:count] @ self.before.theta, self.y[:count])

    def parts(self, wanted: Sequence[int]) -> PointParts:
        rows = np.array(wanted, dtype=np.int64)
        X, y = self.X[rows], self.y[rows]
        z = X @ self.before.theta
        errors = self._run.method.errors(z, y)
        uses = 1 if self.rows is None else (rows[:, None] == self.rows).sum(axis=1)
        gradients = (uses * self.update.per_point * errors)[:, None] * X + 0.0  # the sum turns -0.0 into 0.0
        return PointParts(self._run.design.points_of(rows), X, y, z, errors, gradients)

    def chain(self, row: int) -> Chain:
        return Chain.of(float(self.X[row] @ self.before.theta), bool(self.y[row]))

    def scores_of(self, row: int) -> tuple[float, float]:
        """A row's score before the step, and after it."""
        with np.errstate(all="ignore"):
            return float(self.X[row] @ self.before.theta), float(self.X[row] @ self.after.theta)

    def moving_most(self, count: int) -> list[int]:
        """The weights that this step changes most, in their usual order."""
        changes = self.after.theta - self.before.theta if self.penalty.l1 else self.update.direction
        moves = np.abs(np.nan_to_num(changes[1:]))
        return sorted((np.argsort(-moves, kind="stable")[:count] + 1).tolist())

    def point_of(self, row: int) -> int:
        return int(self._run.design.points_of(np.array([row]))[0])

    def row_of(self, point: int | None) -> int | None:
        return None if point is None else self._run.design.row_of(point)
