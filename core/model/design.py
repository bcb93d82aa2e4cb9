"""The points as descent sees them."""

import numpy as np

from ..arrays import Bools, Floats, Ints
from .dataset import Dataset
from .features import Features


class Design:
    """A row for each point. Points are numbered in the data's order, and rows among the training points alone.

    held_out: for each point, whether it is kept from training.
    x, y, X: the training points' coordinates, labels and design matrix.
    held_out_y, held_out_X: the same of the others.
    """

    def __init__(self, data: Dataset, features: Features, held_out: Bools) -> None:
        self.features, self.held_out = features, held_out
        training = data.keeping(~held_out) if held_out.any() else data
        self.x, self.y, self.X = training.x, training.y, features.design(training.x)
        others = np.flatnonzero(held_out)
        self.held_out_y, self.held_out_X = data.y[others], features.design(data.x[others])

    def scores(self, theta: Floats) -> Floats:
        """z of every point, held out or not."""
        if not len(self.held_out_y):
            return self.X @ theta
        z = np.empty(len(self.held_out))
        z[~self.held_out], z[self.held_out] = self.X @ theta, self.held_out_X @ theta
        return z

    def points_of(self, rows: Ints) -> Ints:
        return np.flatnonzero(~self.held_out)[rows] if len(self.held_out_y) else rows

    def row_of(self, point: int) -> int | None:
        """None for a point that is held out."""
        if self.held_out[point]:
            return None
        return point - int(np.count_nonzero(self.held_out[:point]))
