"""From a point's coordinates to its row of the design matrix: polynomial terms, then standardizing."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from typing import Self

import numpy as np

from ..arrays import Floats

Term = tuple[int, ...]  # the features multiplied together: () is 1, (0,) is x₁, (0, 0, 1) is x₁²x₂

ROUNDING = 8 * np.finfo(float).eps  # values closer than this, relative to their size, are the same value
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@cache
def terms(n_features: int, degree: int) -> tuple[Term, ...]:
    """Every product of at most `degree` features, lowest degree first: 1, x₁, x₂, x₁², x₁x₂, x₂², ..."""
    return tuple(term for d in range(degree + 1) for term in combinations_with_replacement(range(n_features), d))


def superscript(number: int) -> str:
    return str(number).translate(_SUPERSCRIPTS)


def term_name(term: Term, names: tuple[str, ...]) -> str:
    """Such as x₁²·x₂."""
    factors = [names[j] + (superscript(power) if power > 1 else "") for j, power in Counter(term).items()]
    return "·".join(factors) or "1"


def expand(x: Floats, products: tuple[Term, ...]) -> Floats:
    """One column a term. Columns are contiguous, which is what the products with them want."""
    columns = np.empty((len(x), len(products)), order="F")
    columns[:, 0] = 1
    for k, term in enumerate(products[1:], start=1):
        np.multiply(columns[:, products.index(term[:-1])], x[:, term[-1]], out=columns[:, k])
    return columns


@dataclass(frozen=True, eq=False)
class Features:
    """Descent works on (term - mean) / sd. A constant term has an infinite sd, so its column and weight are 0."""

    terms: tuple[Term, ...]
    mean: Floats
    sd: Floats

    @classmethod
    def raw(cls, n_features: int, degree: int) -> Self:
        products = terms(n_features, degree)
        return cls(products, np.zeros(len(products)), np.ones(len(products)))

    @classmethod
    def standardized(cls, x: Floats, degree: int) -> Self:
        features = cls.raw(x.shape[1], degree)
        for k, column in enumerate(expand(x, features.terms).T):
            if k and len(column):
                low, high = column.min(), column.max()
                features.mean[k] = column.mean()
                varies = high - low > max(ROUNDING * max(high, -low), 1e-300)
                # In units of the range, so that squaring cannot underflow.
                features.sd[k] = (high - low) * ((column - low) / (high - low)).std() if varies else np.inf
        return features

    @property
    def varies(self) -> Floats:
        """1 for a term that can carry a weight, 0 for a constant one."""
        return np.isfinite(self.sd).astype(float)

    def design(self, x: Floats) -> Floats:
        columns = expand(x, self.terms)
        if self.mean.any() or (self.sd != 1).any():
            columns -= self.mean
            columns /= self.sd
        return columns

    def to_data_units(self, theta: Floats) -> Floats:
        """The coefficients of the raw terms that give the same scores as `theta`. Takes one theta or a stack."""
        with np.errstate(over="ignore", invalid="ignore"):
            coefficients = theta / self.sd
            coefficients[..., 0] -= coefficients @ self.mean
        return coefficients + 0.0  # turns -0.0 into 0.0

    def from_data_units(self, coefficients: Floats) -> Floats:
        """The reverse. Coefficients of a lower degree are padded with zeros, and those of a higher one are cut."""
        padded = np.zeros(len(self.terms))
        padded[: len(coefficients)] = coefficients[: len(padded)]
        with np.errstate(over="ignore", invalid="ignore"):
            theta = padded * np.where(np.isfinite(self.sd), self.sd, 0)
            theta[0] += padded @ self.mean
        return theta


@dataclass(frozen=True, eq=False)
class Model:
    """A score as a polynomial in the data's own units: what is printed, drawn and hovered over."""

    terms: tuple[Term, ...]
    coefficients: Floats

    @property
    def n_features(self) -> int:
        return self.terms[-1][-1] + 1

    @property
    def degree(self) -> int:
        return len(self.terms[-1])

    @property
    def norm(self) -> float:
        """‖w‖, in the data's units."""
        return math.hypot(*self.coefficients[1:])

    def scores(self, x: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return np.nan_to_num(expand(x, self.terms) @ self.coefficients)

    def grid(self, across: Floats, up: Floats) -> Floats:
        """Scores on a grid of the first two features, a row for each value in `up`."""
        table = np.zeros((self.degree + 1, self.degree + 1))
        for term, coefficient in zip(self.terms, self.coefficients, strict=True):
            table[term.count(1), term.count(0)] = coefficient
        with np.errstate(over="ignore", invalid="ignore"):
            z: Floats = np.vander(up, len(table), True) @ table @ np.vander(across, len(table), True).T
        return z if np.isfinite(z).all() else np.nan_to_num(z)
