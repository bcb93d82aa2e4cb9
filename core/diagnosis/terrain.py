"""J on three columns, laid out to be evaluated at hundreds of places: from every point, or estimated from a sample.

As in methods/fused.py, each point has a signed row a = s·x̃, and the odds against its own label are exp(-a·θ).
tests/core/test_terrain.py holds this equal to the plain formulas.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from .. import logistic
from ..arrays import Bools, Floats, Ints
from ..model.objective import Objective
from ..model.penalty import Penalty
from ..progress import report_progress

_TILE = 32_000  # places times points at once, so that they stay in the processor's cache
_POINTS_IN_A_TILE = 4000
_SATURATED = 700  # past this margin exp would overflow; the loss is a straight line long before
_POOL = 24  # a sample is chosen among this many times as many points


@dataclass(frozen=True, eq=False)
class Terrain:
    """rows: (3, N), a column for each point's signed row.
    weights: what each point's loss counts for.
    """

    rows: Floats
    weights: Floats
    penalty: Penalty

    @classmethod
    def of(cls, columns: list[Floats], y: Bools, weights: Floats, penalty: Penalty) -> Self:
        rows = np.array(columns)
        rows *= logistic.signs(y)
        return cls(rows, weights, penalty)

    def values(self, thetas: Floats) -> Floats:
        """J at each of a stack of thetas."""
        values = np.zeros(len(thetas))
        for places, points, odds, excess in self._tiles(thetas):
            values[places] += np.log1p(odds, out=odds) @ self.weights[points] + excess
        return values + self.penalty.values(thetas)

    def along(self, k: int, thetas: Floats) -> tuple[Floats, Floats, Floats]:
        """At each theta: J, and the first and second derivatives of its smooth part by parameter k."""
        values, slopes, curvatures = np.zeros((3, len(thetas)))
        for places, points, odds, excess in self._tiles(thetas):
            term, weights = self.rows[k, points], self.weights[points]
            values[places] += np.log1p(odds) @ weights + excess
            right = 1 / (1 + odds)  # the probability of the point's own label
            wrong = np.multiply(odds, right, out=odds)  # and of the other, without subtracting from 1
            slopes[places] -= wrong @ (weights * term)
            curvatures[places] += np.multiply(wrong, right, out=right) @ (weights * term * term)
        ridge = self.penalty.curvature[k]
        return values + self.penalty.values(thetas), slopes + ridge * thetas[:, k], curvatures + ridge

    def derivatives(self, theta: Floats) -> tuple[Floats, Floats]:
        """The gradient and the Hessian of the smooth part of J."""
        gradient, hessian = self.penalty.gradient(theta), np.diag(self.penalty.curvature)
        for points in _pieces(len(self.weights), _POINTS_IN_A_TILE):
            rows, margins = self.rows[:, points] * self.weights[points], theta @ self.rows[:, points]
            gradient -= rows @ logistic.sigmoid(-margins)
            hessian += (rows * logistic.sigmoid_derivative(margins)) @ self.rows[:, points].T
        return gradient, hessian

    def _tiles(self, thetas: Floats) -> Iterator[tuple[slice, slice, Floats, Floats | float]]:
        """Some places, some points, the odds against each point at each place, and the loss that those leave out."""
        at_once = _TILE // min(len(self.weights), _POINTS_IN_A_TILE)
        for points in _pieces(len(self.weights), _POINTS_IN_A_TILE):
            report_progress()
            rows = self.rows[:, points]
            may_saturate = np.abs(thetas) @ np.abs(rows).max(axis=1) > _SATURATED
            for places in _pieces(len(thetas), at_once):
                log_odds = -thetas[places] @ rows
                excess: Floats | float = 0.0
                if may_saturate[places].any():
                    excess = np.maximum(log_odds - _SATURATED, 0) @ self.weights[points]
                    log_odds.clip(-_SATURATED, _SATURATED, out=log_odds)
                yield places, points, np.exp(log_odds, out=log_odds), excess


def _pieces(count: int, size: int) -> Iterator[slice]:
    return (slice(first, first + size) for first in range(0, count, size))


def sample_of(objective: Objective, count: int | None) -> tuple[Floats, Bools, Floats]:
    """X, y and what each row's loss counts for: of all the points, or of about `count` that stand for them.

    Each class has half the sample, since a rare class shapes J as much as a common one does.
    """
    X, y = objective.X, objective.y
    if count is None:
        return X, y, np.full(len(y), objective.per_point)
    classes = [rows for rows in (np.flatnonzero(~y), np.flatnonzero(y)) if len(rows)]
    chosen, stand_for = zip(*(_spread(X, rows, count // 2) for rows in classes), strict=True)
    sample = np.concatenate(chosen)
    return X[sample], y[sample], objective.per_point * np.concatenate(stand_for)


def _spread(X: Floats, rows: Ints, count: int) -> tuple[Ints, Floats]:
    """Some of these rows, and how many each stands for. Spread through their cloud, they do far better than chance."""
    if len(rows) <= count:
        return rows, np.ones(len(rows))
    random = np.random.default_rng(0)
    pool = rows if len(rows) <= _POOL * count else rows[np.sort(random.integers(len(rows), size=_POOL * count))]
    across, up = X[pool, 1], X[pool, min(2, X.shape[1] - 1)]
    # Cut the cloud into strips by the first feature, and order each strip by the second.
    strips = np.array_split(across.argsort(), round(count**0.5))
    order = np.concatenate([strip[up[strip].argsort()] for strip in strips])
    # The fringe is where a class meets a rare one, and where the losses are large, so it gets more than its share.
    remoteness = _squared_deviations(across) + _squared_deviations(up)
    chances = np.minimum(1 + remoteness[order] ** 2 / 4, _POOL)
    ends = chances.cumsum()
    drawn = ends[:-1].searchsorted((np.arange(count) + random.random(count)) * ends[-1] / count)  # one a stretch
    stand_for = 1 / chances[drawn]
    return pool[order[drawn]], stand_for * len(rows) / stand_for.sum()


def _squared_deviations(values: Floats) -> Floats:
    """From the mean, in standard deviations. They are 0 for values that are all alike, or too large to square."""
    with np.errstate(all="ignore"):
        squares = np.square(values - values.mean())
        return np.asarray(np.nan_to_num(squares / squares.mean()))
