"""The profile of the objective: J over two parameters, with the third at its best value at each place."""

import numpy as np

from ..arrays import Floats
from ..logistic import sigmoid
from ..model.objective import Objective
from ..progress import report_progress

_CHUNK = 500_000  # places times points at once


class Profile:
    """It is convex, as J is, and its lowest point is the optimum."""

    def __init__(self, objective: Objective, axes: tuple[int, int]) -> None:
        self._objective, self._axes = objective, list(axes)
        (self._third,) = {0, 1, 2} - set(axes)
        self._term = objective.X[:, self._third]
        self._unit = 1 / max(float(np.abs(self._term).mean()), 1e-120)  # moves the scores by about 1

    def values(self, points: Floats) -> Floats:
        return self._objective.values(self.completed(points))

    def value(self, point: Floats) -> float:
        return float(self.values(point[None])[0])

    def gradient(self, point: Floats) -> Floats:
        """J is level in the third parameter there, so its moving adds nothing."""
        return self._objective.gradient(self.completed(point[None])[0])[self._axes]

    def hessian(self, point: Floats) -> Floats:
        return profiled_hessian(self._objective.hessian(self.completed(point[None])[0]), self._axes)

    def completed(self, points: Floats) -> Floats:
        """All three parameters for each place."""
        thetas = np.zeros((len(points), 3))
        thetas[:, self._axes] = points
        size = max(_CHUNK // len(self._term), 1)
        for first in range(0, len(points), size):
            report_progress()
            thetas[first : first + size, self._third] = self._best_thirds(thetas[first : first + size])
        return thetas.clip(-1e150, 1e150)  # where runs stop too, since a larger weight's square overflows

    def _best_thirds(self, thetas: Floats) -> Floats:
        scores, l1 = thetas @ self._objective.X.T, self._objective.penalty.slopes[self._third]
        t = np.zeros(len(thetas))
        if not l1:
            return self._roots(scores, t)
        # An L1 term holds the parameter at 0 unless the slope there beats it. On either side it only adds to the slope.
        slope, _ = self._derivatives(scores, t)
        moves = np.abs(slope) > l1
        t[moves] = self._roots(scores[moves], -l1 * np.sign(slope[moves]))
        return t

    def _roots(self, scores: Floats, added_slope: Floats) -> Floats:
        """Newton's method in one variable, kept inside the interval that is known to hold the answer."""
        term = self._term
        t = -(scores @ term) / max(float(term @ term), 1e-300)  # cancels as much of the scores as it can
        low, high, going = np.full_like(t, -np.inf), np.full_like(t, np.inf), np.arange(len(t))
        for attempt in range(80):
            here = t[going]
            slope, curvature = self._derivatives(scores[going], here)
            slope += added_slope[going]
            newton = -slope / np.maximum(curvature, 1e-300)
            low[going], high[going] = np.where(slope < 0, here, low[going]), np.where(slope > 0, here, high[going])
            # Where the sigmoid is saturated, Newton's step is far too long or far too short.
            reach, is_slow = self._unit * 2.0 ** min(attempt + 1, 60), attempt > 6 and attempt % 2
            there = here - np.sign(slope) * reach if is_slow else here + newton.clip(-reach, reach)
            is_bounded = np.isfinite(high[going] - low[going])
            halves = is_bounded & (is_slow | (there < low[going]) | (there > high[going]))
            t[going] = np.where(halves, low[going] / 2 + high[going] / 2, there)
            going = going[np.abs(t[going] - here) > 1e-4 * self._unit]
            if not len(going):
                break
        return t

    def _derivatives(self, scores: Floats, t: Floats) -> tuple[Floats, Floats]:
        """The first and the second, of the smooth part of J, by the third parameter."""
        objective, term = self._objective, self._term
        signs, share = 2.0 * objective.y - 1, 1 if objective.summed else 1 / len(term)
        wrong = sigmoid(-signs * (scores + np.outer(t, term)))  # |p - y|, without rounding p to 1
        ridge = objective.penalty.curvature[self._third]
        slope = -share * (wrong @ (signs * term)) + ridge * t
        curvature = share * ((wrong * (1 - wrong)) @ term**2) + ridge
        return slope, curvature


def profiled_hessian(hessian: Floats, axes: list[int]) -> Floats:
    """The Schur complement: the curvature that is left when the third parameter follows."""
    (third,) = {0, 1, 2} - set(axes)
    across = hessian[axes, third]
    return hessian[np.ix_(axes, axes)] - np.outer(across, across) / max(float(hessian[third, third]), 1e-300)
