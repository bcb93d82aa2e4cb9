"""The profile of the objective: J over two parameters, with the third at its best value at each place."""

import numpy as np

from ..arrays import Floats
from ..model.objective import Objective
from .terrain import Terrain, sample_of

_LARGEST = 1e150  # where runs stop too, since a larger weight's square overflows
_NEAR = 0.01  # over a move that changes no score by more than this, J is a parabola to seven figures
_SMALLEST_GUIDE = 200  # points


class Profile:
    """It is convex, as J is, and its lowest point is the optimum. With a `count`, it is that of a sample."""

    def __init__(self, objective: Objective, axes: tuple[int, int], count: int | None = None) -> None:
        X, y, weights = sample_of(objective, count)
        self._terrain, self._axes = Terrain.of(list(X.T), y, weights, objective.penalty), list(axes)
        (self._third,) = {0, 1, 2} - set(axes)
        term = X[:, self._third]
        self._unit = 1 / max(float(np.abs(term).mean()), 1e-120)  # moves the scores by about 1
        self._near = _NEAR / max(float(np.abs(term).max()), 1e-120)
        self._cancelling = -(term @ X)[self._axes] / max(float(term @ term), 1e-300)
        # A sample's best third is so nearly right that one or two passes over all the points finish the search.
        guide_size = max(len(y) // 100, _SMALLEST_GUIDE)
        self._guide = Profile(objective, axes, guide_size) if len(y) > 4 * guide_size else None

    def values(self, points: Floats) -> Floats:
        return self._completed(points)[1]

    def derivatives(self, point: Floats) -> tuple[Floats, Floats]:
        """The gradient and the Hessian. J is level in the third parameter, so its moving adds nothing to the first."""
        (theta,), _ = self._completed(point[None])
        gradient, hessian = self._terrain.derivatives(theta)
        return gradient[self._axes], profiled_hessian(hessian, self._axes)

    def _completed(self, points: Floats) -> tuple[Floats, Floats]:
        """All three parameters for each place, and J there."""
        thetas, l1 = np.zeros((len(points), 3)), self._terrain.penalty.slopes[self._third]
        thetas[:, self._axes] = points
        if not l1:
            return self._lowest(thetas, np.zeros(len(points)))
        # An L1 term holds the parameter at 0 unless the slope there beats it. On either side it only adds to the slope.
        values, slope, _ = self._terrain.along(self._third, thetas)
        moves = np.abs(slope) > l1
        thetas[moves], values[moves] = self._lowest(thetas[moves], -l1 * np.sign(slope[moves]))
        return thetas, values

    def _first_guess(self, points: Floats) -> Floats:
        """The guide's answer, or else the third that cancels as much of the scores as it can."""
        guess = self._guide._completed(points)[0][:, self._third] if self._guide else points @ self._cancelling
        return guess.clip(-_LARGEST, _LARGEST)

    def _lowest(self, thetas: Floats, added_slope: Floats) -> tuple[Floats, Floats]:
        """Newton's method in one variable, kept inside the interval that is known to hold the answer."""
        t, values, going = thetas[:, self._third], np.empty(len(thetas)), np.arange(len(thetas))  # t is a view
        low, high = np.where(added_slope > 0, 0, -np.inf), np.where(added_slope < 0, 0, np.inf)
        t[:] = self._first_guess(thetas[:, self._axes]).clip(low, high)
        for attempt in range(80):
            if not len(going):
                break
            here = t[going]
            value, slope, curvature = self._terrain.along(self._third, thetas[going])
            slope += added_slope[going]
            newton = -slope / np.maximum(curvature, 1e-300)
            low[going], high[going] = np.where(slope < 0, here, low[going]), np.where(slope > 0, here, high[going])
            # Where the sigmoid is saturated, Newton's step is far too long or far too short.
            is_near = np.abs(newton) <= self._near
            reach, is_slow = self._unit * 2.0 ** min(attempt + 1, 60), (attempt > 6 and attempt % 2 == 1) & ~is_near
            there = here + np.where(is_slow, -np.sign(slope) * reach, newton.clip(-reach, reach))
            is_bounded = np.isfinite(high[going] - low[going])
            halves = is_bounded & (is_slow | (there < low[going]) | (there > high[going]))
            t[going] = np.where(halves, low[going] / 2 + high[going] / 2, there).clip(-_LARGEST, _LARGEST)
            # The bottom of the parabola spares a last pass over the points.
            values[going] = value + slope * np.where(is_near, newton, 0) / 2
            going = going[~is_near & (np.abs(t[going] - here) > 1e-4 * self._unit)]
        return thetas, values


def profiled_hessian(hessian: Floats, axes: list[int]) -> Floats:
    """The Schur complement: the curvature that is left when the third parameter follows."""
    (third,) = {0, 1, 2} - set(axes)
    across = hessian[axes, third]
    return hessian[np.ix_(axes, axes)] - np.outer(across, across) / max(float(hessian[third, third]), 1e-300)
