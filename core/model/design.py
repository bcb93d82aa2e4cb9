"""The points as descent sees them."""

import numpy as np

from ..arrays import Bools, Floats, Ints
from .dataset import Dataset
from .features import Features
from .polynomial import inputs


class Design:
    """A row for each point that trains. Points are numbered in the data's order, and rows among themselves.

    held_out: for each point, whether it is kept from training.
    trains: whether it has a row: it is neither held out, nor another model's score of exactly 0 or 1.
    x, y, X: those points' coordinates, labels and design matrix.
    held_out_y, held_out_X: the same of the held-out points, again without such scores.
    """

    def __init__(self, data: Dataset, features: Features, held_out: Bools) -> None:
        self.features, self.held_out, self.trains = features, held_out, ~(held_out | data.certain)
        self.n_held_out = int(np.count_nonzero(held_out))
        self._all_train = bool(self.trains.all())
        training = data if self._all_train else data.keeping(self.trains)
        self.x, self.y = inputs(training.x, data.is_scores), training.y
        self.X = features.design(self.x)
        self._others = np.flatnonzero(~self.trains)
        others_x = inputs(data.x[self._others], data.is_scores)
        self._others_X = np.empty((0, len(features.terms))) if self._all_train else features.design(others_x)
        has_a_loss = ~data.certain[self._others]
        self.held_out_y = data.y[self._others][has_a_loss]
        self.held_out_X = self._others_X if has_a_loss.all() else self._others_X[has_a_loss]

    def scores(self, theta: Floats) -> Floats:
        """z of every point, whether it trains or not."""
        if self._all_train:
            return self.X @ theta
        z = np.empty(len(self.trains))
        with np.errstate(over="ignore", invalid="ignore"):
            z[self.trains], z[self._others] = self.X @ theta, np.nan_to_num(self._others_X @ theta)
        return z

    def points_of(self, rows: Ints) -> Ints:
        return rows if self._all_train else np.flatnonzero(self.trains)[rows]

    def row_of(self, point: int) -> int | None:
        """None for a point that does not train."""
        return int(np.count_nonzero(self.trains[:point])) if self.trains[point] else None
