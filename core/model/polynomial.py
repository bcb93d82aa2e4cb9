"""Polynomials in the features: their terms, the coordinates that they are written in, and their values."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import combinations_with_replacement
from typing import Self

import numpy as np

from ..arrays import Floats
from ..logistic import logits, sigmoid

Term = tuple[int, ...]  # the features multiplied together: () is 1, (0,) is x₁, (0, 0, 1) is x₁²x₂

CERTAIN = 1e6  # stands for the infinite log-odds of a probability of 0 or 1; the sigmoid gives those back exactly
_FURTHEST = 1e300  # a score in a picture is held within this, so that differences of two are finite
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@cache
def terms(n_features: int, degree: int) -> tuple[Term, ...]:
    """Every product of at most `degree` features, lowest degree first: 1, x₁, x₂, x₁², x₁x₂, x₂², ..."""
    return tuple(term for d in range(degree + 1) for term in combinations_with_replacement(range(n_features), d))


def superscript(number: int) -> str:
    return str(number).translate(_SUPERSCRIPTS)


@lru_cache(256)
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


def inputs(x: Floats, of_logits: bool) -> Floats:
    """What the terms are made of: the features, or their log-odds if they are probabilities."""
    return logits(x.clip(0, 1)).clip(-CERTAIN, CERTAIN) if of_logits else x


@dataclass(frozen=True, eq=False)
class Coordinates:
    """u = (x - origin) / scale. Powers of years or dates are alike to within rounding; powers of u are not."""

    origin: Floats
    scale: Floats

    @classmethod
    def raw(cls, n_features: int) -> Self:
        """The data's own."""
        return cls(np.zeros(n_features), np.ones(n_features))

    @cached_property
    def is_raw(self) -> bool:
        return not self.origin.any() and bool((self.scale == 1).all())

    def of(self, x: Floats) -> Floats:
        if self.is_raw:
            return x
        u = np.subtract(x, self.origin, dtype=float)
        u /= self.scale
        return u

    def change_to(self, other: "Coordinates", products: tuple[Term, ...]) -> Floats:
        """The matrix that takes a polynomial's coefficients in these coordinates to those in the other."""
        # Each u is stretch·v + shift, so a power of u unfolds by the binomial theorem.
        stretch, shift = other.scale / self.scale, (other.origin - self.origin) / self.scale
        matrix = np.ones((len(products), len(products)))
        with np.errstate(all="ignore"):  # with extreme units some coefficients are beyond a float
            for j, (binomials, kept, lost) in enumerate(_unfolding(products)):
                matrix *= np.where(binomials > 0, binomials * stretch[j] ** kept * shift[j] ** lost, 0)
        return np.where(np.isnan(matrix), 0.0, matrix)


@cache
def _unfolding(products: tuple[Term, ...]) -> list[tuple[Floats, Floats, Floats]]:
    """For each feature, and each new term (row) and old (column): the binomial coefficient and the two powers."""
    tables = []
    for j in range(products[-1][-1] + 1):
        powers = np.array([term.count(j) for term in products], dtype=float)
        binomials = np.array([[math.comb(int(old), int(new)) for old in powers] for new in powers], dtype=float)
        tables.append((binomials, powers[:, None], np.maximum(powers - powers[:, None], 0)))
    return tables


@dataclass(frozen=True, eq=False)
class Model:
    """A score as a polynomial: what is drawn, hovered over and printed.

    scaled: its coefficients in `coordinates`. Scores always come from these, and never from raw powers.
    of_logits: the feature is a probability, and the polynomial is in its log-odds.
    """

    terms: tuple[Term, ...]
    scaled: Floats
    coordinates: Coordinates
    of_logits: bool = False

    @property
    def is_flat(self) -> bool:
        """Whether the score is a straight line or a plane over the features."""
        return self.degree == 1 and not self.of_logits

    @property
    def n_features(self) -> int:
        return len(self.coordinates.origin)

    @property
    def degree(self) -> int:
        return len(self.terms[-1])

    @cached_property
    def coefficients(self) -> Floats:
        """Of the raw terms, in the data's units: the bias, and then the weights."""
        return self.scaled if self.coordinates.is_raw else self.centred_on(np.zeros(self.n_features))

    @property
    def norm(self) -> float:
        """‖w‖, in the data's units."""
        return math.hypot(*self.coefficients[1:])

    def centred_on(self, origin: Floats) -> Floats:
        """The coefficients of the powers of (x - origin), in the data's units."""
        return self.coefficients_in(Coordinates(origin, np.ones(self.n_features)))

    def coefficients_in(self, coordinates: Coordinates) -> Floats:
        used = self.scaled != 0
        with np.errstate(all="ignore"):
            found: Floats = self.coordinates.change_to(coordinates, self.terms)[:, used] @ self.scaled[used]
        return found + 0.0  # turns -0.0 into 0.0

    def raw_powers_hold(self, x: Floats) -> bool:
        """Whether `coefficients` give these points' scores back, to six decimals. A straight line's always count."""
        if not np.isfinite(self.coefficients).all():
            return False
        if self.degree == 1 or self.coordinates.is_raw:
            return True
        x = np.vstack([x[:: len(x) // 2000 + 1], *(x[x[:, j].argmax()] for j in range(self.n_features) if len(x))])
        scores, raw = (
            self.scores(x),
            replace(self, scaled=self.coefficients, coordinates=Coordinates.raw(self.n_features)),
        )
        with np.errstate(over="ignore"):
            return bool((np.abs(raw.scores(x) - scores) <= 1e-6 * np.maximum(np.abs(scores), 1)).all())

    def scores(self, x: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return np.nan_to_num(expand(self.coordinates.of(inputs(x, self.of_logits)), self.terms) @ self.scaled)

    def crossings(self, score: float) -> Floats:
        """With one feature: the values, in rising order, at which the model passes through a score."""
        shifted = np.append(self.scaled[0] - score, self.scaled[1:])
        with np.errstate(all="ignore"):
            shifted = np.trim_zeros(shifted, "b")
            if len(shifted) < 2 or not np.isfinite(shifted / shifted[-1]).all():
                return np.empty(0)
            roots = np.roots(shifted[::-1])
        values = np.sort(roots[roots.imag == 0].real) * self.coordinates.scale + self.coordinates.origin
        return sigmoid(values) if self.of_logits else values

    def grid(self, across: Floats, up: Floats) -> Floats:
        """Scores on a grid of the first two features, a row for each value in `up`."""
        table = np.zeros((self.degree + 1, self.degree + 1))
        for term, coefficient in zip(self.terms, self.scaled, strict=True):
            table[term.count(1), term.count(0)] = coefficient
        origin, scale = self.coordinates.origin, self.coordinates.scale
        with np.errstate(over="ignore", invalid="ignore"):
            u = (inputs(across, self.of_logits) - origin[0]) / scale[0]
            v = (up - origin[1]) / scale[1] if self.n_features > 1 else np.zeros(len(up))
            z: Floats = np.vander(v, len(table), True) @ table @ np.vander(u, len(table), True).T
        return z if np.abs(z).max() < _FURTHEST else np.nan_to_num(z).clip(-_FURTHEST, _FURTHEST)

    def corners(self, across: tuple[float, float], up: tuple[float, float]) -> list[list[float]]:
        """The `grid` of a flat model on two values each way. In plain floats, which for so few are far quicker."""
        bias, *weights = self.scaled.tolist()
        features = zip(weights, self.coordinates.origin.tolist(), self.coordinates.scale.tolist(), strict=True)
        parts = [[0.0, 0.0], [0.0, 0.0]]  # what each feature adds, at each of its values
        for j, (weight, origin, scale) in enumerate(features):
            if weight:  # or it would be 0 × ∞, in extreme units
                parts[j] = [_held(weight * ((value - origin) / scale)) for value in (across, up)[j]]
        return [[_held(bias) + u + v for u in parts[0]] for v in parts[1]]


def _held(score: float) -> float:
    return max(-_FURTHEST, min(_FURTHEST, score))
