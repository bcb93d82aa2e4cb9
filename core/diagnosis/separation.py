"""Can a boundary separate the classes? Decided from the geometry alone.

Give each point the row a = s·x̃, with s = ±1 for its class. Weights θ put it on its own side when a·θ > 0, and one θ
does so for every point exactly when the origin lies outside the convex hull of the rows.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..linear_algebra import EPS, nonnegative_least_squares, shortest_solution
from ..logistic import signs
from .basis import Basis

Separation = Literal["overlap", "quasi-complete", "complete", "one-class"]


@dataclass(frozen=True, eq=False)
class MaxMargin:
    theta: Floats
    support: Ints  # the rows whose margin is 1


def separation(basis: Basis, y: Bools) -> Separation:
    if y.all() or not y.any():
        return "one-class"
    points, tolerance = basis.columns.T * signs(y), basis.tolerance
    verdict: Separation = "complete"
    while points.size:
        support, coefficients, direction = _nearest_in_hull(points)
        if (direction @ points).min() > tolerance * np.linalg.norm(direction):
            return verdict
        # These points average to the origin, so any boundary that wrongs no point passes through them all.
        # Ask again among the directions that do so, about the points that those directions move.
        verdict = "quasi-complete"
        left_vectors, singular_values, _ = np.linalg.svd(points[:, support] * coefficients)
        rank = max(1, min(int((singular_values > tolerance).sum()), len(support) - 1))
        tolerance += 8 * EPS * singular_values[0] / singular_values[rank - 1]
        points = left_vectors[:, rank:].T @ points
        points = points[:, np.linalg.norm(points, axis=0) > tolerance]
    return "overlap"


def max_margin(X: Floats, y: Bools) -> MaxMargin | None:
    """The shortest θ, intercept included, that gives every point a margin of 1 or more.

    None if the answer cannot be verified: the classes do not separate, or only beyond X's precision.
    """
    points = X.T * signs(y)
    column_scales = np.sort(np.abs(points).max(axis=1))
    # The search is accurate when its unit is near the width of the margin, which is not known beforehand.
    for unit in dict.fromkeys([1.0, *column_scales[column_scales > 0]]):
        support, _, _ = _nearest_in_hull(points, unit)
        if 0 < len(support) <= len(points):
            try:
                theta = shortest_solution(points[:, support].T, np.ones(len(support)))
            except np.linalg.LinAlgError:
                continue
            slack = 1e-7 + 64 * EPS * (np.abs(theta) @ np.abs(points))
            margins = theta @ points
            if (margins >= 1 - slack).all() and slack[support].max() < 0.1:
                return MaxMargin(theta, np.flatnonzero(margins <= 1 + slack))
    return None


def _nearest_in_hull(points: Floats, unit: float = 1.0) -> tuple[list[int], Floats, Floats]:
    """The point of the columns' convex hull nearest the origin: its columns, their coefficients, its direction."""
    rows = [*points, np.full(points.shape[1], unit)]
    order = np.argsort([-np.abs(row).max() for row in rows])
    support, coefficients, residual = nonnegative_least_squares(
        np.array([rows[k] for k in order]), unit * (order == len(points))
    )
    return support, coefficients, -residual[np.argsort(order)][:-1]
