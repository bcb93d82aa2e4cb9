"""A problem is the points and the settings. Its design is what descent sees of them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

import numpy as np

from ..arrays import Bools, Floats
from ..limits import MAX_DEGREE, MAX_MAGNITUDE, require
from ..logistic import logit
from ..model.dataset import Dataset
from ..model.features import Features, Model, term_name

MethodName = Literal["gd", "sgd", "newton", "perceptron"]


@dataclass(frozen=True)
class Settings:
    learning_rate: float = 0.1
    l2: float = 0.0
    penalize_intercept: bool = False
    sum: bool = False
    standardize: bool = False
    method: MethodName = "gd"
    degree: int = 1
    held_out: float = 0.0
    seed: int = 0

    def __post_init__(self) -> None:
        least = 1 / MAX_MAGNITUDE
        require(
            least <= self.learning_rate <= MAX_MAGNITUDE,
            f"The learning rate must be positive, from {least:g} to {MAX_MAGNITUDE:g}; got {self.learning_rate:g}.",
        )
        require(
            self.l2 == 0 or least <= self.l2 <= MAX_MAGNITUDE,
            f"The L2 penalty must be 0, or from {least:g} to {MAX_MAGNITUDE:g}; got {self.l2:g}.",
        )
        require(self.method in get_args(MethodName), f"There is no method called {self.method!r}.")
        require(1 <= self.degree <= MAX_DEGREE, f"The degree must be from 1 to {MAX_DEGREE}; got {self.degree}.")
        require(0 <= self.held_out < 1, f"The held-out share must be at least 0 and below 1; got {self.held_out:g}.")
        require(0 <= self.seed < 2**31, f"The seed must be a whole number from 0 to {2**31 - 1}; got {self.seed}.")

    @property
    def probabilistic(self) -> bool:
        return self.method != "perceptron"

    def cut(self, threshold: float) -> float:
        """The score from which a point is called class 1."""
        return logit(threshold) if self.probabilistic else 0.0

    @property
    def penalty(self) -> float:
        """The λ in force: the perceptron has none."""
        return self.l2 if self.probabilistic else 0.0


@dataclass(frozen=True, eq=False)
class Problem:
    data: Dataset
    settings: Settings

    def __post_init__(self) -> None:
        degree, largest = self.settings.degree, self.data.largest_coordinate
        require(
            largest <= MAX_MAGNITUDE ** (1 / degree),
            f"At degree {degree}, a coordinate of {largest:g} makes terms past the limit of {MAX_MAGNITUDE:g}.",
        )

    @property
    def held_out(self) -> Bools:
        return self.data.held_out(self.settings.held_out, self.settings.seed)

    @cached_property
    def features(self) -> Features:
        if not self.settings.standardize:
            return Features.raw(self.data.n_features, self.settings.degree)
        training = self.data.keeping(~self.held_out) if self.settings.held_out else self.data
        return Features.standardized(training.x, self.settings.degree)

    def model(self, theta: Floats) -> Model:
        return Model(self.features.terms, self.features.to_data_units(theta))

    @property
    def term_names(self) -> list[str]:
        """The name of each weight's term; the intercept has none."""
        return [term_name(term, self.data.feature_names) for term in self.features.terms[1:]]

    def shares_design_with(self, other: "Problem") -> bool:
        mine, theirs = ((s.degree, s.standardize, s.held_out, s.seed) for s in (self.settings, other.settings))
        return self.data is other.data and mine == theirs


class Design:
    """The design matrix X and labels y of the training points, and the same of those held out."""

    def __init__(self, problem: Problem) -> None:
        data = problem.data
        self.features = problem.features
        self.held_out = problem.held_out
        training = data.keeping(~self.held_out) if self.held_out.any() else data
        self.x, self.y, self.X = training.x, training.y, self.features.design(training.x)
        held = np.flatnonzero(self.held_out)
        self.held_out_y, self.held_out_X = data.y[held], self.features.design(data.x[held])

    def scores(self, theta: Floats) -> Floats:
        """z of every point, held out or not, in the data's order."""
        if not len(self.held_out_y):
            return self.X @ theta
        z = np.empty(len(self.held_out))
        z[~self.held_out], z[self.held_out] = self.X @ theta, self.held_out_X @ theta
        return z

    def point_of(self, row: int) -> int:
        """The data's index of a row of X."""
        return int(np.flatnonzero(~self.held_out)[row]) if len(self.held_out_y) else row

    def row_of(self, point: int) -> int | None:
        return None if self.held_out[point] else point - int(np.count_nonzero(self.held_out[:point]))
