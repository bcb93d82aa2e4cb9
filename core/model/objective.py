"""What descent minimizes: J = loss + penalty, with the loss as a mean or a sum."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from .. import logistic
from ..arrays import Bools, Floats
from ..linear_algebra import whitening
from .penalty import Penalty
from .sample import scattered

BLOCK = 8192  # numbers worked on at a time, so that they stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Objective:
    """J as a function of theta.

    X, y: the design matrix (N, D) and the labels (N,).
    summed: whether the points' losses are added, and not averaged.
    """

    X: Floats
    y: Bools
    penalty: Penalty
    summed: bool = False

    @property
    def per_point(self) -> float:
        """What one point's loss counts for."""
        return 1.0 if self.summed else 1 / max(len(self.y), 1)

    def blocks(self) -> Iterator[tuple[Floats, Bools, float]]:
        """X and y, a few rows at a time, with what those rows' mean loss counts for."""
        for first in range(0, len(self.y), BLOCK):
            y = self.y[first : first + BLOCK]
            yield self.X[first : first + BLOCK], y, len(y) * self.per_point

    def sampled(self, count: int) -> Self:
        """The mean over so many of the points, with the penalty in the same proportion to it."""
        rows = scattered(len(self.y), count)
        penalty = self.penalty.divided(len(self.y)) if self.summed else self.penalty
        return replace(self, X=self.X.T.take(rows, axis=1).T, y=self.y[rows], penalty=penalty, summed=False)

    def losses(self, thetas: Floats, enough: float | None = None) -> Floats:
        """The loss at each of a stack of thetas. The adding up stops early if they all pass `enough`."""
        totals = np.zeros(len(thetas))
        at_once = max(1, BLOCK // max(len(self.y), 1))
        for X, y, portion in self.blocks():
            for k in range(0, len(thetas), at_once):
                totals[k : k + at_once] += portion * logistic.loss(thetas[k : k + at_once] @ X.T, y)
            if enough is not None and totals.min() > enough:
                break
        return totals

    def loss(self, theta: Floats) -> float:
        return float(self.losses(theta[None])[0])

    def loss_gradient(self, theta: Floats) -> Floats:
        """The data's part of the gradient."""
        parts = (portion * logistic.gradient(X @ theta, X, y) for X, y, portion in self.blocks())
        return sum(parts, np.zeros(len(theta)))

    def values(self, thetas: Floats) -> Floats:
        """J at each of a stack of thetas."""
        return self.losses(thetas) + self.penalty.values(thetas)

    def value(self, theta: Floats) -> float:
        return float(self.values(theta[None])[0])

    def gradient(self, theta: Floats) -> Floats:
        """Of the smooth part of J, which is all but the L1 term."""
        return self.loss_gradient(theta) + self.penalty.gradient(theta)

    def hessian(self, theta: Floats) -> Floats:
        return self._hessian_at(self.X @ theta)

    def safe_rate(self) -> float:
        """2 / L, where L bounds the curvature everywhere: p(1 - p) is at most 1/4."""
        largest_eigenvalue = np.linalg.eigvalsh(self.X.T @ self.X * self.per_point)[-1]
        return 2 / float(largest_eigenvalue / 4 + self.penalty.curvature.max())

    def stable_rate(self, theta: Floats, scores: Floats) -> float:
        """The learning rate above which descent cannot settle on this optimum, which has these scores."""
        moving = (theta != 0) | (self.penalty.slopes == 0)  # an L1 penalty holds its zeros at any rate
        hessian = self._hessian_at(scores)[np.ix_(moving, moving)]
        return 2 / float(np.linalg.eigvalsh(hessian).max(initial=1e-300))

    def _hessian_at(self, scores: Floats) -> Floats:
        pieces = zip(self.blocks(), np.split(scores, range(BLOCK, len(scores), BLOCK)), strict=False)
        return sum((portion * logistic.hessian(z, X) for (X, _, portion), z in pieces), np.diag(self.penalty.curvature))

    @cached_property
    def whitening(self) -> Floats:
        """Its columns are directions in theta that are equally far apart for J."""
        return whitening(self.X, self.per_point, self.penalty.curvature)
