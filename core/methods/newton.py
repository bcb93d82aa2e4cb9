"""Newton's method: θ ← θ - t·H⁻¹∇J, a step to the bottom of the quadratic that matches J here.

It has no learning rate: t is 1 unless that would raise J.
"""

from typing import NamedTuple

import numpy as np

from .. import logistic
from ..arrays import Floats
from ..linear_algebra import whitening
from ..model.objective import Objective
from ..phrases import Phrase
from .convergence import Convergence
from .method import Goal, Has, Method, Stop, Update, Wording

_STIFF = 1e-12  # the Hessian's least eigenvalue over its greatest, below which it has few true digits
_SATURATED = 1e-22  # the least that a point counts for in whitening, so that no direction is lost
_LEAST = 1e-290  # a loss or a curvature below this is about to underflow
_HEADS_FOR_IT = Phrase("{fact}, and Newton's method heads for it.")


def direction(objective: Objective, theta: Floats) -> Floats:
    """H⁻¹g, or the shortest solution where H is singular. It is solved in whitened coordinates, where H is tame."""
    basis = objective.whitening
    gradient, eigenvalues, eigenvectors = _whitened(objective, theta, basis)
    if 0 < eigenvalues[-1] < np.inf and eigenvalues[0] < _STIFF * eigenvalues[-1]:
        # Saturated points have left some directions nearly flat. Whiten again, counting each point as H does.
        weights = logistic.sigmoid_derivative(objective.X @ theta) / eigenvalues[-1]
        rows = objective.X * np.sqrt(weights + _SATURATED)[:, None]
        basis = whitening(rows, objective.per_point, objective.penalty.curvature / eigenvalues[-1])
        gradient, eigenvalues, eigenvectors = _whitened(objective, theta, basis)
    # Where the sigmoid is saturated J is flat or straight, and the quadratic has no bottom. The floor gives it one.
    floor = max(1e-15 * eigenvalues[-1], 1e-9 * np.abs(gradient).max(), _LEAST)
    solution: Floats = eigenvectors @ (gradient @ eigenvectors / np.maximum(eigenvalues, floor))
    return basis @ solution


def _whitened(objective: Objective, theta: Floats, basis: Floats) -> tuple[Floats, Floats, Floats]:
    """In the coordinates of `basis`: the gradient, and the Hessian's eigenvalues and eigenvectors."""
    gradient, hessian = derivatives(objective, theta, basis)
    return gradient, *np.linalg.eigh(hessian)


def derivatives(objective: Objective, theta: Floats, basis: Floats) -> tuple[Floats, Floats]:
    """J's gradient and Hessian, in the coordinates of `basis`."""
    penalty = objective.penalty
    gradient, hessian = penalty.gradient(theta) @ basis, (basis.T * penalty.curvature) @ basis
    for X, y, portion in objective.blocks():
        z, whitened = X @ theta, (basis.T @ X.T).T
        gradient += portion * logistic.gradient(z, whitened, y)
        hessian += portion * logistic.hessian(z, whitened)
    return gradient, hessian


def step_length(objective: Objective, theta: Floats, towards: Floats, loss: float) -> tuple[float, float]:
    """1, halved until J does not rise, since far from the optimum a full step can overshoot; and the new loss."""
    ceiling = (loss + objective.penalty.values(theta)) * (1 + 1e-14)
    for halvings in range(60):
        length = 0.5**halvings
        trial = theta - length * towards
        trial_loss = float(objective.losses(trial[None], enough=float(ceiling))[0])
        if trial_loss + objective.penalty.values(trial) <= ceiling:
            return length, trial_loss
    return 0.0, loss


class _Step(NamedTuple):
    """theta, loss: after it."""

    direction: Floats
    length: float
    theta: Floats
    loss: float


class Newton(Method):
    has = Has(probabilities=True, loss=True, rate=False, plain_steps=False, safe_rate=False, penalty=True, optimum=True)
    wording = Wording(
        title=Phrase("Newton's method"),
        subject=Phrase("Newton's method"),
        rule="{θ} ← {θ} − t H⁻¹{g}",
        outlook={"at the start": _HEADS_FOR_IT, "under way": _HEADS_FOR_IT},
        length="t",
        length_name=Phrase("step length"),
        direction="H⁻¹{g}",
        direction_name=Phrase("inverse Hessian × gradient"),
    )
    first_walk, passes = 4, 6

    def __init__(self, objective: Objective, **_: object) -> None:
        super().__init__(objective)
        self._convergence = Convergence(objective)
        self._recent: list[tuple[bytes, _Step]] = []  # the last few steps, each with the bytes of its start

    def walk(self, theta: Floats, offset: int, count: int) -> tuple[Floats, Floats]:
        path, losses, stuck = [theta], [self._loss(theta)], False
        for _ in range(count):
            if not stuck:  # once a step changes nothing, none ever will
                step = self._step(path[-1])
                stuck = np.array_equal(step.theta, path[-1])
            path.append(step.theta)
            losses.append(step.loss)
        return np.array(path), np.array(losses)

    def _step(self, theta: Floats) -> _Step:
        """A step is dear, and one that has been explained is often taken next, or the other way round."""
        if not (step := dict(self._recent).get(theta.tobytes())):
            towards = direction(self.objective, theta)
            length, loss = step_length(self.objective, theta, towards, self._loss(theta))
            step = _Step(towards, length, theta - length * towards, loss)
            self._recent = [*self._recent[-3:], (theta.tobytes(), step)]
        return step

    def _loss(self, theta: Floats) -> float:
        known = [step.loss for _, step in self._recent if step.theta.tobytes() == theta.tobytes()]
        return known[0] if known else self.objective.loss(theta)

    def stop(self, thetas: Floats, losses: Floats, goal: Goal | None) -> Stop | None:
        values = losses + self.penalty.values(thetas)
        no_lower = (values[1:] >= values[:-1]) | (values[1:] < _LEAST)
        return self._convergence.stop(thetas, losses, goal, in_vain=no_lower)

    def explain(self, theta: Floats, offset: int) -> Update:
        objective, step = self.objective, self._step(theta)
        data_part, penalty_part = objective.loss_gradient(theta), self.penalty.gradient(theta)
        return Update(None, objective.per_point, data_part, penalty_part, step.direction, step.length)

    def script(self) -> str:
        return _SCRIPT.format(mean="" if self.objective.summed else " / N")


_SCRIPT = """
for step in range(steps):
    z = X @ theta
    hessian = (X.T * sigmoid(z) * sigmoid(-z)) @ X{mean} + np.diag(ridge)
    move = np.linalg.lstsq(hessian, gradient(theta), rcond=None)[0]
    while objective(theta - move) > objective(theta) * (1 + 1e-14):  # a full step can overshoot
        move /= 2
    theta = theta - move
"""
