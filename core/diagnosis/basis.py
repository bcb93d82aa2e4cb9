"""Orthonormal columns that span the same scores as the polynomial terms.

Raw powers of off-centre or nearly collinear points differ by less than rounding error. Multiplying columns that are
already orthonormal, one degree at a time (Arnoldi's method), never forms those powers.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..model.features import ROUNDING, Term
from ..progress import report_progress

TOUCHING = 1e-12  # a gap below this, in units of the points' spread, is no gap
_GROWTH = 4  # of the rounding error, with each degree


@dataclass(frozen=True, eq=False)
class Basis:
    """columns: (N, rank), each with a mean square of 1.
    coefficients: (D, rank), each column as a polynomial in the data's units.
    tolerance: what rounding may have done to an entry.
    """

    columns: Floats
    coefficients: Floats
    tolerance: float


def orthonormal_basis(x: Floats, terms: tuple[Term, ...]) -> Basis:
    """A column for each term that adds something to those before it."""
    columns, polynomials = np.empty((len(terms), len(x))), np.zeros((len(terms), len(terms)))
    columns[0], polynomials[0, 0] = 1, 1
    index_of: dict[Term, int] = {(): 0}  # of the terms that have a column
    magnitudes = np.abs(x).max(axis=0)
    noise = TOUCHING  # the rounding error in the columns of degree 1
    for term in terms[1:]:
        report_progress()
        rank, is_feature = len(index_of), len(term) == 1
        if is_feature:
            column, polynomial = x[:, term[0]].copy(), np.eye(len(terms))[terms.index(term)]
        elif term[:-1] in index_of and term[-1:] in index_of:
            lower, feature = index_of[term[:-1]], index_of[term[-1:]]
            column = columns[lower] * columns[feature]
            polynomial = _product(polynomials[lower], polynomials[feature], terms)
        else:
            continue  # a multiple of a redundant term is redundant
        for _ in range(2):  # Gram-Schmidt; the second pass removes what rounding left after the first
            projections = columns[:rank] @ column / len(x)
            column -= projections @ columns[:rank]
            polynomial -= projections @ polynomials[:rank]
        if is_feature:
            error = ROUNDING / 2 * (np.abs(polynomial[1 : len(magnitudes) + 1]) @ magnitudes)
        else:
            error = noise * _GROWTH ** len(term)
        peak = np.abs(column).max()
        if peak > max(error, 1e-300):
            length = peak * np.sqrt(np.square(column / peak).mean())  # in units of the peak, lest squares underflow
            columns[rank], polynomials[rank], index_of[term] = column / length, polynomial / length, rank
            if is_feature:
                noise = max(noise, error / length)
    rank, degree = len(index_of), len(terms[-1])
    return Basis(columns[:rank].T, polynomials[:rank].T, min(noise * _GROWTH ** (degree - 1), 1e-2))


def _product(a: Floats, b: Floats, terms: tuple[Term, ...]) -> Floats:
    """Of two polynomials, each given by its terms' coefficients."""
    result = np.zeros(len(terms))
    for i in np.flatnonzero(a):
        for j in np.flatnonzero(b):
            result[terms.index(tuple(sorted(terms[i] + terms[j])))] += a[i] * b[j]
    return result
