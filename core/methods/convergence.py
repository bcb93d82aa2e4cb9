"""When a run has arrived, or can get no further."""

import numpy as np

from ..arrays import Bools, Floats
from ..model.objective import Objective
from .method import Goal, Stop

CONVERGED = 1e-4  # how near every score must be to its score at the optimum
_SAME_VALUE = 1e-10  # of J, as a part of J at the optimum


class Convergence:
    """The stop rule of a method that takes the same step from the same weights."""

    def __init__(self, objective: Objective) -> None:
        self._objective, self._furthest = objective, 0

    def stop(self, thetas: Floats, losses: Floats, goal: Goal | None, in_vain: Bools) -> Stop | None:
        """`in_vain` says of each step whether rounding left nothing of it."""
        stalled = int(in_vain.argmax()) + 1 if in_vain.any() else None
        if goal and (arrived := self._first_near(thetas[: stalled and stalled + 1], goal.scores)) is not None:
            return arrived, "converged"
        if stalled is None:
            return None
        # A very far point's score may never match to four decimals, though no digit of J is left to gain.
        value = losses[stalled] + self._objective.penalty.values(thetas[stalled])
        at_the_goal = goal and abs(value - goal.objective) <= _SAME_VALUE * goal.objective
        return stalled, "converged" if at_the_goal else "stalled"

    def _first_near(self, thetas: Floats, best_scores: Floats) -> int | None:
        """Every step is tested, but most are ruled out by one point: the one that was furthest off last time."""
        X, candidates = self._objective.X, np.arange(len(thetas))
        while True:
            gaps = np.abs(thetas[candidates] @ X[self._furthest] - best_scores[self._furthest])
            candidates = candidates[gaps <= CONVERGED]
            if not candidates.size:
                return None
            gaps = np.abs(X @ thetas[candidates[0]] - best_scores)
            self._furthest = int(gaps.argmax())
            if gaps[self._furthest] <= CONVERGED:
                return int(candidates[0])
            candidates = candidates[1:]
