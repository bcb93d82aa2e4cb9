"""When a run has arrived."""

import numpy as np

from ..arrays import Floats
from .method import Stop

CONVERGED = 1e-4  # how near every score must be to its score at the optimum


class Convergence:
    """Every step is tested, but most are ruled out by one point: the one that was furthest off last time."""

    def __init__(self, X: Floats) -> None:
        self._X, self._furthest = X, 0

    def stop(self, thetas: Floats, best_scores: Floats | None) -> Stop | None:
        """The first of these steps at which every score is near its best."""
        if best_scores is None:
            return None
        candidates = np.arange(len(thetas))
        while True:
            gaps = np.abs(thetas[candidates] @ self._X[self._furthest] - best_scores[self._furthest])
            candidates = candidates[gaps <= CONVERGED]
            if not candidates.size:
                return None
            gaps = np.abs(self._X @ thetas[candidates[0]] - best_scores)
            self._furthest = int(gaps.argmax())
            if gaps[self._furthest] <= CONVERGED:
                return int(candidates[0]), "converged"
            candidates = candidates[1:]
