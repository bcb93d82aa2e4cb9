"""The four ways to take a step.

A method's `walk` takes `count` steps from `theta`, which is `offset` steps into its leg. It returns the weights and
the loss at the start and after each step. The weights do not depend on how a run is cut into walks.
"""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from .. import logistic
from ..arrays import Bools, Floats, Ints
from ..model.objective import Objective
from ..scene.problem import MethodName, Settings
from . import newton


class Method(ABC):
    def __init__(self, objective: Objective, settings: Settings) -> None:
        self.objective, self.rate, self.seed = objective, settings.learning_rate, settings.seed

    @abstractmethod
    def walk(self, theta: Floats, offset: int, count: int) -> tuple[Floats, Floats]: ...

    def losses(self, objective: Objective, thetas: Floats) -> Floats:
        """How badly each theta does on some points, in this method's own measure."""
        return objective.losses(thetas)

    def visits(self, offset: int, count: int) -> Ints | None:
        """The row that each step uses, or None if every step uses them all."""
        return None


class GradientDescent(Method):
    """θ ← θ - α·∇J. This is `logistic.gradient`, rearranged into the fewest NumPy calls.

    With a = s·x̃, a point's part of the gradient is -a·σ(-a·θ), and the penalty's part only shrinks θ.
    """

    _latest: tuple[bytes, tuple[float, Floats]] = b"", (0.0, np.empty(0))

    @cached_property
    def _blocks(self) -> list[Floats]:
        """The rows -a, transposed, in contiguous pieces that fit the cache."""
        return [np.multiply(X.T, -logistic.signs(y), order="C") for X, y in self.objective.blocks()]

    def walk(self, theta: Floats, offset: int, count: int) -> tuple[Floats, Floats]:
        few = len(self.objective.y) <= 1000
        return self._walk_few_points(theta, count) if few else self._walk_many_points(theta, count)

    def _walk_few_points(self, theta: Floats, count: int) -> tuple[Floats, Floats]:
        """Here the cost is in the calls, so the losses wait until the end and are computed together."""
        rows = -self._blocks[0]
        pull, shrink = self.rate * self.objective.per_point * rows, 1 - self.rate * self.objective.ridge
        ones, path = np.ones(rows.shape[1]), [theta]
        for _ in range(count):
            theta = shrink * theta + pull.dot(np.reciprocal(ones + np.exp(theta.dot(rows))))
            path.append(theta)
        thetas = np.concatenate(path).reshape(count + 1, -1)
        return thetas, self.objective.losses(thetas)

    def _walk_many_points(self, theta: Floats, count: int) -> tuple[Floats, Floats]:
        """Here the cost is in the exponentials, so the loss and the gradient share them."""
        thetas, losses = np.empty((count + 1, len(theta))), np.empty(count + 1)
        for k in range(count + 1):
            thetas[k] = theta
            losses[k], slope = self._loss_and_gradient(theta)
            theta = theta - self.rate * slope
        return thetas, losses

    def _loss_and_gradient(self, theta: Floats) -> tuple[float, Floats]:
        key, answer = self._latest
        if key == theta.tobytes():  # each walk starts where the last one ended
            return answer
        objective, total, slope = self.objective, 0.0, np.zeros(len(theta))
        for block in self._blocks:
            odds_against = np.exp(theta.dot(block))
            total += np.log1p(odds_against).sum()
            odds_against /= odds_against + 1
            slope += block.dot(odds_against)
        if total < np.inf:
            answer = objective.per_point * total, objective.per_point * slope + objective.ridge * theta
        else:  # a margin below -709 overflowed; the plain formulas cannot
            answer = objective.loss(theta), objective.gradient(theta)
        self._latest = theta.tobytes(), answer
        return answer


class StochasticDescent(Method):
    """θ ← θ - α·((p - y)·x̃ + λθ) for one point, drawn at random."""

    _DRAWS = 1024

    @property
    def ridge(self) -> Floats:
        """One point's share of the penalty, so that the steps average to a multiple of ∇J."""
        return self.objective.ridge / self.objective.scale

    def visits(self, offset: int, count: int) -> Ints:
        batches = range(offset // self._DRAWS, (offset + count) // self._DRAWS + 1)
        n = len(self.objective.y)
        draws = np.concatenate([np.random.default_rng([self.seed, k]).integers(n, size=self._DRAWS) for k in batches])
        return draws[offset % self._DRAWS :][:count]

    def walk(self, theta: Floats, offset: int, count: int) -> tuple[Floats, Floats]:
        visits = self.visits(offset, count)
        rows = np.multiply(self.objective.X[visits], logistic.signs(self.objective.y[visits])[:, None], order="C")
        shrink, path = 1 - self.rate * self.ridge, [theta]
        for row in rows:
            theta = shrink * theta + self.rate / (1 + np.exp(row.dot(theta))) * row
            path.append(theta)
        thetas = np.array(path)
        return thetas, self.objective.losses(thetas)


class Newton(Method):
    """θ ← θ - t·H⁻¹∇J. It has no learning rate: t is 1 unless that would raise J."""

    def walk(self, theta: Floats, offset: int, count: int) -> tuple[Floats, Floats]:
        path, losses, stuck = [theta], [self.objective.loss(theta)], False
        for _ in range(count):
            loss = losses[-1]
            if not stuck:  # once a step changes nothing, none ever will
                towards = newton.direction(self.objective, theta)
                length, loss = newton.step_length(self.objective, theta, towards, loss)
                theta = theta - length * towards
                stuck = np.array_equal(theta, path[-1])
            path.append(theta)
            losses.append(loss)
        return np.array(path), np.array(losses)


class Perceptron(Method):
    """θ ← θ + α·(y - ŷ)·x̃ for each point in turn. In place of a loss it counts the points it gets wrong."""

    def visits(self, offset: int, count: int) -> Ints:
        return np.arange(offset, offset + count) % len(self.objective.y)

    def losses(self, objective: Objective, thetas: Floats) -> Floats:
        changed = np.append(True, (thetas[1:] != thetas[:-1]).any(axis=1))
        counts = [np.count_nonzero(_mistakes(objective, theta)) for theta in thetas[changed]]
        return np.repeat(np.array(counts, dtype=float), np.diff(np.flatnonzero(changed), append=len(thetas)))

    def walk(self, theta: Floats, offset: int, count: int) -> tuple[Floats, Floats]:
        X, y = self.objective.X, self.objective.y
        wrong = _mistakes(self.objective, theta)
        path, counts = [theta], [np.count_nonzero(wrong)]
        for row in self.visits(offset, count).tolist():
            if mistaken := wrong[row]:
                theta = theta + (self.rate if y[row] else -self.rate) * X[row]
                wrong = _mistakes(self.objective, theta)
            path.append(theta)
            counts.append(np.count_nonzero(wrong) if mistaken else counts[-1])
        return np.array(path), np.array(counts, dtype=float)


def _mistakes(objective: Objective, theta: Floats) -> Bools:
    return np.not_equal(objective.X @ theta >= 0, objective.y)


METHODS: dict[MethodName, type[Method]] = {
    "gd": GradientDescent,
    "sgd": StochasticDescent,
    "newton": Newton,
    "perceptron": Perceptron,
}
