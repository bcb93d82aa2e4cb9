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


@dataclass(frozen=True, eq=False)
class Basis:
    columns: Floats  # (N, rank), each with a mean square of 1
    coefficients: Floats  # (D, rank): each column as a polynomial in the data's units
    tolerance: float  # what rounding may have done to an entry


def orthonormal_basis(x: Floats, terms: tuple[Term, ...]) -> Basis:
    n, place = len(x), {term: k for k, term in enumerate(terms)}
    columns, coefficients = np.empty((len(terms), n)), np.zeros((len(terms), len(terms)))
    columns[0], coefficients[0, 0] = 1, 1
    found: dict[Term, int] = {(): 0}
    sizes = np.abs(x).max(axis=0)
    noise = TOUCHING

    def product(a: Floats, b: Floats) -> Floats:
        result = np.zeros(len(terms))
        for i in np.flatnonzero(a):
            for j in np.flatnonzero(b):
                result[place[tuple(sorted(terms[i] + terms[j]))]] += a[i] * b[j]
        return result

    for term in terms[1:]:
        report_progress()
        rank = len(found)
        if len(term) == 1:
            column, recipe = x[:, term[0]].copy(), np.eye(len(terms))[place[term]]
        elif term[:-1] in found and term[-1:] in found:
            left, right = found[term[:-1]], found[term[-1:]]
            column, recipe = columns[left] * columns[right], product(coefficients[left], coefficients[right])
        else:
            continue  # a multiple of a redundant term is redundant
        for _ in range(2):  # the second pass removes what rounding left after the first
            overlap = columns[:rank] @ column / n
            column -= overlap @ columns[:rank]
            recipe -= overlap @ coefficients[:rank]
        peak = np.abs(column).max()
        blur = ROUNDING / 2 * (np.abs(recipe[1 : len(sizes) + 1]) @ sizes) if len(term) == 1 else noise * 4 ** len(term)
        if peak > max(blur, 1e-300):
            spread = peak * np.sqrt(np.square(column / peak).mean())
            columns[rank], coefficients[rank], found[term] = column / spread, recipe / spread, rank
            if len(term) == 1:
                noise = max(noise, blur / spread)
    rank = len(found)
    return Basis(columns[:rank].T, coefficients[:rank].T, min(noise * 4 ** (len(terms[-1]) - 1), 1e-2))
