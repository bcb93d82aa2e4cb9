"""From a point to its row of the design matrix: standardize its coordinates, form the terms, standardize those."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Self

import numpy as np

from ..arrays import Floats
from .polynomial import Coordinates, Model, Term, expand, terms

ROUNDING = 8 * np.finfo(float).eps  # values closer than this, relative to their size, are the same value


@dataclass(frozen=True, eq=False)
class Features:
    """Descent works on (term - mean) / sd, where the terms are powers of `coordinates`.

    A constant term has an infinite sd, so its column and its weight are 0.
    """

    terms: tuple[Term, ...]
    coordinates: Coordinates
    mean: Floats
    sd: Floats
    of_logits: bool = False  # whether its models read probabilities. Its own methods are given their log-odds.

    @classmethod
    def raw(cls, n_features: int, degree: int) -> Self:
        products = terms(n_features, degree)
        return cls(products, Coordinates.raw(n_features), np.zeros(len(products)), np.ones(len(products)))

    @classmethod
    def standardized(cls, x: Floats, degree: int, raw_powers: bool = False) -> Self:
        """With `raw_powers`, the coordinates are left as they are, and only the terms are standardized."""
        products, n_features = terms(x.shape[1], degree), x.shape[1]
        mean, sd = np.zeros(len(products)), np.ones(len(products))
        if not len(x):
            return cls.raw(n_features, degree)
        if raw_powers:
            mean[1:], sd[1:] = _moments(_powers(x, products[1:]))
            return cls(products, Coordinates.raw(n_features), mean, sd)
        origin, scale = _moments(x.T)
        is_constant = np.isinf(scale)
        coordinates = Coordinates(origin, np.where(is_constant, 1, scale))
        sd[1 : n_features + 1][is_constant] = np.inf
        if degree > 1:  # the terms of degree 1 are the coordinates, which are standardized already
            powers = _powers((x - origin) / scale, products[n_features + 1 :])
            # Centring magnifies the coordinates' rounding error, which could pass for variation in a power.
            rounding = ROUNDING * degree * (1 + (np.abs(origin) / scale).max())
            mean[n_features + 1 :], sd[n_features + 1 :] = _moments(powers, min(rounding, 1e-3))
        return cls(products, coordinates, mean, sd)

    @property
    def varies(self) -> Floats:
        """1 for a term that can carry a weight, 0 for a constant one."""
        return np.isfinite(self.sd).astype(float)

    @cached_property
    def _rescales_terms(self) -> bool:
        return bool(self.mean.any() or (self.sd != 1).any())

    def design(self, x: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):  # a held-out point may lie any distance away
            columns = expand(self.coordinates.of(x), self.terms)
            if self._rescales_terms:
                columns -= self.mean
                columns /= self.sd
        return columns

    def model(self, theta: Floats) -> Model:
        """The polynomial that gives the same scores as `theta`."""
        return Model(self.terms, self._scaled(theta), self.coordinates, self.of_logits)

    def to_data_units(self, thetas: Floats, origin: Floats) -> Floats:
        """For each of a stack of thetas, the coefficients of the powers of (x - origin)."""
        change = self.coordinates.change_to(Coordinates(origin, np.ones(len(origin))), self.terms)
        with np.errstate(all="ignore"):
            coefficients: Floats = self._scaled(thetas) @ change.T
        return coefficients + 0.0

    def theta_of(self, model: Model) -> Floats:
        """The reverse of `model`. One of a lower degree is padded with zeros, and one of a higher degree is cut."""
        coefficients, padded = model.coefficients_in(self.coordinates), np.zeros(len(self.terms))
        padded[: len(coefficients)] = coefficients[: len(padded)]
        with np.errstate(over="ignore", invalid="ignore"):
            theta = padded * np.where(np.isfinite(self.sd), self.sd, 0)
            theta[0] += padded @ self.mean
        return theta

    def _scaled(self, theta: Floats) -> Floats:
        coefficients = theta
        if self._rescales_terms:
            with np.errstate(over="ignore", invalid="ignore"):
                coefficients = theta / self.sd
                coefficients[..., 0] -= coefficients @ self.mean
        return coefficients + 0.0  # turns -0.0 into 0.0


def _powers(x: Floats, products: tuple[Term, ...]) -> Iterator[Floats]:
    """The columns of `expand`, one at a time, so that they need not all be held."""
    return (reduce(np.multiply, (x[:, j] for j in term)) for term in products)


def _moments(columns: Iterable[Floats], rounding: float = ROUNDING) -> tuple[Floats, Floats]:
    """Each column's mean and standard deviation, which is infinite if the column is constant."""
    means, sds = [], []
    for column in columns:
        low, high = column.min(), column.max()
        varies = high - low > max(rounding * max(high, -low), 1e-300)
        means.append(column.sum() / len(column))
        sds.append((high - low) * _spread(column, low, high) if varies else np.inf)
    return np.array(means), np.array(sds)


def _spread(column: Floats, low: float, high: float) -> float:
    """The standard deviation in units of the range, so that squaring cannot underflow. One copy serves every step."""
    deviations = column - low
    deviations /= high - low
    deviations -= deviations.sum() / len(column)
    deviations *= deviations
    return math.sqrt(deviations.sum() / len(column))
