"""Orthonormal columns that span the same scores as the polynomial terms.

Powers of off-centre or nearly collinear points differ by less than rounding error. Multiplying columns that are
already orthonormal, one degree at a time (Arnoldi's method), never forms those powers. One far point would still drown
all the others, so each row is first shrunk to about length 1, which changes the sign of no score.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..model.features import ROUNDING
from ..model.polynomial import Coordinates, Model, Term
from ..progress import report_progress
from .exact import independent_terms

TOUCHING = 1e-12  # a gap below this, in units of the points' spread, cannot be told from none
_GROWTH = 4  # of the rounding error, with each degree
_SAMPLE = 20_000  # points that are enough to find the middle of


@dataclass(frozen=True, eq=False)
class Basis:
    """columns: (N, rank), each with a mean square of 1. A row is a point's values divided by its entry in `lengths`.
    polynomials: (D, rank), each column's coefficients in `coordinates`.
    features: those that are not a mix of the ones before.
    tolerance: what rounding may have done to an entry.
    """

    columns: Floats
    lengths: Floats
    terms: tuple[Term, ...]
    coordinates: Coordinates
    polynomials: Floats
    features: list[int]
    tolerance: float

    @property
    def rank(self) -> int:
        return len(self.columns.T)

    def model(self, weights: Floats) -> Model:
        """The polynomial that is this mix of the columns."""
        return Model(self.terms, self.polynomials @ weights, self.coordinates)


def orthonormal_basis(x: Floats, terms: tuple[Term, ...]) -> Basis:
    """A column for each term that adds something to those before it."""
    degree, coordinates = len(terms[-1]), _about_the_median(x)
    u = coordinates.of(x)
    candidates = independent_terms(x, degree) if degree > 1 else list(terms)
    lengths = _row_lengths(u, candidates)
    columns, polynomials = np.empty((len(terms), len(x))), np.zeros((len(terms), len(terms)))
    columns[0], polynomials[0, 0] = 1 / lengths, 1
    index_of: dict[Term, int] = {(): 0}  # of the terms that have a column
    magnitudes = 1 + np.abs(coordinates.origin) / coordinates.scale
    noise = TOUCHING  # the rounding error in the columns of degree 1
    for term in candidates[1:]:
        report_progress()
        rank, is_feature = len(index_of), len(term) == 1
        if is_feature:
            column, polynomial = u[:, term[0]] / lengths, np.eye(len(terms))[terms.index(term)]
        elif term[:-1] in index_of and term[-1:] in index_of:
            lower, feature = index_of[term[:-1]], index_of[term[-1:]]
            column = columns[lower] * (columns[feature] * lengths)
            polynomial = _product(polynomials[lower], polynomials[feature], terms)
        else:
            continue  # a multiple of a redundant term is redundant
        for _ in range(2):  # Gram-Schmidt; the second pass removes what rounding left after the first
            projections = columns[:rank] @ column / len(x)
            column -= projections @ columns[:rank]
            polynomial -= projections @ polynomials[:rank]
        if is_feature:
            error = ROUNDING * (np.abs(polynomial[1 : len(magnitudes) + 1]) @ magnitudes) * columns[0].max()
        else:
            error = noise * _GROWTH ** len(term)
        peak = np.abs(column).max()
        if peak > error:
            size = peak * np.sqrt(np.square(column / peak).mean())  # in units of the peak, lest squares underflow
            columns[rank], polynomials[rank], index_of[term] = column / size, polynomial / size, rank
            if is_feature:
                noise = max(noise, error / size)
    rank, features = len(index_of), [term[0] for term in index_of if len(term) == 1]
    tolerance = min(noise * _GROWTH ** (degree - 1), 1e-2)
    return Basis(columns[:rank].T, lengths, terms, coordinates, polynomials[:rank].T, features, tolerance)


def _about_the_median(x: Floats) -> Coordinates:
    """The median and the typical distance from it, which a few far values do not move."""
    origin, scale = _median(x), np.ones(x.shape[1])
    for j, distances in enumerate(np.abs(x - origin).T):
        apart = distances[distances > max(ROUNDING * abs(origin[j]), 1e-300)]
        if len(apart):  # the floor keeps the furthest point's sixth power within a float
            scale[j] = max(float(_median(apart)), 1e-20 * apart.max())
        else:
            scale[j] = max(abs(origin[j]), 1)
    return Coordinates(origin, scale)


def _median(values: Floats) -> Floats:
    """Of each column, from a sample if they are long. Sorting is several times quicker than `np.median`."""
    ordered = np.sort(values[:: len(values) // _SAMPLE + 1], axis=0)
    middle: Floats = (ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) / 2
    return middle


def _row_lengths(u: Floats, terms: list[Term]) -> Floats:
    """About the size of each point's largest term, scaled so that 1 / length has a mean square of 1."""
    lengths = np.ones(len(u))
    for j, column in enumerate(u.T):
        power = max(term.count(j) for term in terms)
        np.maximum(lengths, np.abs(column / 2) ** power, out=lengths)
    lengths *= np.sqrt(np.square(1 / lengths).mean())
    return lengths


def _product(a: Floats, b: Floats, terms: tuple[Term, ...]) -> Floats:
    """Of two polynomials, each given by its terms' coefficients."""
    result = np.zeros(len(terms))
    for i in np.flatnonzero(a):
        for j in np.flatnonzero(b):
            result[terms.index(tuple(sorted(terms[i] + terms[j])))] += a[i] * b[j]
    return result
