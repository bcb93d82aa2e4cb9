"""What descent minimizes: J = loss + (λ/2)‖w‖², with the loss as a mean or a sum."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from .. import logistic
from ..arrays import Bools, Floats
from ..linear_algebra import whitening
from ..scene.problem import Settings

BLOCK = 8192  # numbers worked on at a time, so that they stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Objective:
    X: Floats
    y: Bools
    ridge: Floats  # each parameter's λ
    summed: bool = False

    @classmethod
    def of(cls, X: Floats, y: Bools, settings: Settings) -> Self:
        ridge = np.full(X.shape[1], float(settings.penalty))
        ridge[0] *= settings.penalize_intercept
        return cls(X, y, ridge, settings.sum)

    @property
    def scale(self) -> int:
        """The loss over the mean loss."""
        return len(self.y) if self.summed else 1

    @property
    def per_point(self) -> float:
        """What one point counts for."""
        return 1.0 if self.summed else 1 / max(len(self.y), 1)

    def blocks(self) -> Iterator[tuple[Floats, Bools]]:
        """X and y, a few rows at a time."""
        return ((self.X[i : i + BLOCK], self.y[i : i + BLOCK]) for i in range(0, len(self.y), BLOCK))

    def losses(self, thetas: Floats) -> Floats:
        """The data term at each of a stack of thetas."""
        totals = np.zeros(len(thetas))
        at_once = max(1, BLOCK // max(len(self.y), 1))
        for X, y in self.blocks():
            for k in range(0, len(thetas), at_once):
                totals[k : k + at_once] += logistic.point_losses(thetas[k : k + at_once] @ X.T, y).sum(axis=1)
        return totals * self.per_point

    def loss(self, theta: Floats) -> float:
        return float(self.losses(theta[None])[0])

    def penalties(self, thetas: Floats) -> Floats:
        return np.square(thetas) @ self.ridge / 2

    def values(self, thetas: Floats) -> Floats:
        return self.losses(thetas) + self.penalties(thetas)

    def value(self, theta: Floats) -> float:
        return float(self.values(theta[None])[0])

    def gradient(self, theta: Floats) -> Floats:
        return self.scale * logistic.gradient(theta, self.X, self.y) + self.ridge * theta

    def hessian(self, theta: Floats) -> Floats:
        return self.scale * logistic.hessian(theta, self.X) + np.diag(self.ridge)

    def safe_rate(self) -> float:
        """2 / L, where L bounds the curvature everywhere: p(1 - p) is at most 1/4."""
        return 2 / float(np.linalg.eigvalsh(self.X.T @ self.X * self.per_point)[-1] / 4 + self.ridge.max())

    def stable_rate(self, theta: Floats) -> float:
        """The learning rate above which descent cannot settle at `theta`."""
        return 2 / max(float(np.linalg.eigvalsh(self.hessian(theta))[-1]), 1e-300)

    @cached_property
    def whitening(self) -> Floats:
        """Its columns are directions in theta that are equally far apart for J."""
        return whitening(self.X, self.per_point, self.ridge)
