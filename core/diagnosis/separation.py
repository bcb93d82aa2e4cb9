"""Can a boundary separate the classes? Decided from the geometry alone.

Give each point the row a = s·x̃, with s = ±1 for its class. Weights θ put it on its own side when a·θ > 0, and one θ
does so for every point exactly when the origin lies outside the convex hull of the rows.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..linear_algebra import EPS, nonnegative_least_squares, shortest_solution
from ..logistic import signs
from ..model.features import ROUNDING
from ..model.objective import BLOCK
from .basis import Basis
from .exact import independent_terms

Separation = Literal["overlap", "quasi-complete", "complete", "one-class", "unknown"]
CLEARLY = 10  # times the rounding error


@dataclass(frozen=True, eq=False)
class MaxMargin:
    theta: Floats
    support: Ints  # the rows whose margin is 1


def separation(x: Floats, y: Bools, basis: Basis) -> Separation:
    """ "unknown" where rounding error would decide it."""
    if y.all() or not y.any():
        return "one-class"
    if x.shape[1] == 1:
        return _on_a_line(x[:, 0], y, len(basis.terms[-1]))
    rows, tolerance = basis.columns.T * signs(y), basis.tolerance
    # Pinned points lie on every boundary that wrongs no point. The free ones are seen from the directions left over.
    pinned, free, seen = np.empty(0, np.int64), np.arange(len(y)), rows
    while seen.size:
        support, coefficients, direction = _nearest_in_hull(seen)
        if (direction @ seen).min() > tolerance * np.linalg.norm(direction):
            break
        # These points average to the origin, so none can be on its own side unless another is on the wrong one.
        parts = seen[:, support] * coefficients
        error = np.linalg.norm(parts.sum(axis=1)) + tolerance
        pinned = np.append(pinned, free[support][np.linalg.norm(parts, axis=0) > CLEARLY * error])
        left_vectors, singular_values, _ = np.linalg.svd(rows[:, pinned])
        rank = np.count_nonzero(singular_values > CLEARLY * basis.tolerance)
        if basis.rank - rank >= len(seen):
            return "unknown"
        tolerance = basis.tolerance + 8 * EPS * singular_values[0] / singular_values[rank - 1]
        seen = left_vectors[:, rank:].T @ rows
        free = np.flatnonzero(np.linalg.norm(seen, axis=0) > tolerance)
        seen = seen[:, free]
    if len(free) == len(y):
        return "complete"
    if not _exactly_on_a_curve(x, free, basis, basis.rank - len(seen)):
        return "unknown"
    return "quasi-complete" if len(free) else "overlap"


def _on_a_line(x: Floats, y: Bools, degree: int) -> Separation:
    """With one feature it is enough to count. A polynomial changes sign at most `degree` times."""
    order = np.argsort(x)
    x, y = x[order], y[order]
    starts = _starts_of_ties(x)
    has_1, has_0 = np.logical_or.reduceat(y, starts), np.logical_or.reduceat(~y, starts)
    pure = np.flatnonzero(has_1 != has_0)
    if not len(pure):
        return "overlap"
    # A value with both classes needs a root. Between two pure values, one more is needed if the parity is wrong.
    n_mixed, mixed_between = len(starts) - len(pure), np.diff(pure) - 1
    changes_class = has_1[pure[1:]] != has_1[pure[:-1]]
    roots = n_mixed + np.count_nonzero(changes_class != mixed_between % 2)
    if roots > degree:
        return "overlap"
    return "quasi-complete" if n_mixed else "complete"


def _starts_of_ties(x: Floats) -> Ints:
    """Where each distinct value starts, in sorted x. Values that differ only by rounding are one."""
    starts = np.flatnonzero(np.append(True, np.diff(x) > ROUNDING * np.abs(x[1:])))
    lows, highs = x[starts], x[np.append(starts[1:], len(x)) - 1]
    if (highs - lows > 2 * ROUNDING * np.abs(highs)).any():  # a chain of near neighbours is dense data, and no tie
        return np.flatnonzero(np.append(True, np.diff(x) > 0))
    return starts


def _exactly_on_a_curve(x: Floats, free: Ints, basis: Basis, rank: int) -> bool:
    """Whether the points that are not free really span so few dimensions, and do not merely come close."""
    degree = len(basis.terms[-1])
    if rank == math.comb(len(basis.features) + degree, degree):
        return True
    return not basis.features or len(independent_terms(np.delete(x, free, axis=0)[:, basis.features], degree)) <= rank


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
            sizes = term_sizes(X, theta)
            if _slack(sizes[support]).max() < 0.1 and (found := verified(theta, margins(X, y, theta), sizes)):
                return found
    return None


def margins(X: Floats, y: Bools, theta: Floats) -> Floats:
    return X @ theta * signs(y)


def term_sizes(X: Floats, theta: Floats) -> Floats:
    """What each score would be if no terms cancelled. Its rounding error is in proportion to this."""
    return np.concatenate([np.abs(X[first : first + BLOCK]) @ np.abs(theta) for first in range(0, len(X), BLOCK)])


def verified(theta: Floats, margins: Floats, sizes: Floats) -> MaxMargin | None:
    """None unless every margin is 1 or more, to within rounding."""
    slack = _slack(sizes)
    return MaxMargin(theta, np.flatnonzero(margins <= 1 + slack)) if (margins >= 1 - slack).all() else None


def _slack(sizes: Floats) -> Floats:
    return 1e-7 + 64 * EPS * sizes


def _nearest_in_hull(points: Floats, unit: float = 1.0) -> tuple[list[int], Floats, Floats]:
    """The point of the columns' convex hull nearest the origin: its columns, their coefficients, its direction."""
    order = np.argsort(-np.append(np.maximum(points.max(axis=1), -points.min(axis=1)), unit))
    rows, places = np.empty((len(order), points.shape[1])), np.argsort(order)
    rows[places[:-1]], rows[places[-1]] = points, unit
    support, coefficients, residual = nonnegative_least_squares(rows, unit * (order == len(points)))
    return support, coefficients, -residual[places[:-1]]
