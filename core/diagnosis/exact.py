"""Whether points lie exactly on a curve, or only to within rounding: a question for whole numbers, not floats.

The numbers are kept as remainders modulo a prime, so they never grow. A false coincidence has about one chance in 10⁸.
"""

import numpy as np

from ..arrays import Floats, Ints
from ..model.polynomial import Term, terms
from ..progress import report_progress

_PRIME = 2**31 - 1  # a product of two remainders still fits an integer
_DIGITS = 14
_FIRST_LOOK, _BLOCK = 100, 20_000  # points


def independent_terms(x: Floats, degree: int) -> list[Term]:
    """The terms that, on these points, are not exactly a mix of those before them."""
    products = terms(x.shape[1], degree)
    smallest = _exponents(np.median(np.abs(x[:: len(x) // 1000 + 1]), axis=0))
    witnesses, found = np.empty((0, x.shape[1]), np.int64), list[Term]()
    for block in np.split(x, range(_FIRST_LOOK, len(x), _BLOCK)):
        report_progress()
        witnesses, found = _eliminate(np.vstack([witnesses, _remainders(block, smallest)]), products)
        if len(found) == len(products):
            break
    return found


def _exponents(x: Floats) -> Ints:
    return np.floor(np.log10(np.maximum(np.abs(x), 1e-290))).astype(np.int64)


def _remainders(x: Floats, smallest: Ints) -> Ints:
    """Each number as it was typed: to 14 digits of itself or of a typical value, so that 0.1 + 0.2 is 0.3."""
    exponents = np.maximum(_exponents(x), smallest) + 1 - _DIGITS
    digits = np.rint(x / 10.0**exponents).astype(np.int64) % _PRIME
    lowest = int(exponents.min())
    powers_of_ten = np.array([pow(10, k, _PRIME) for k in range(lowest, int(exponents.max()) + 1)])
    remainders: Ints = digits * powers_of_ten[exponents - lowest] % _PRIME
    return remainders


def _eliminate(points: Ints, products: tuple[Term, ...]) -> tuple[Ints, list[Term]]:
    """Gaussian elimination: the points that serve as pivots, and the terms that have one."""
    columns = np.ones((len(products), len(points)), dtype=np.int64)
    for k, term in enumerate(products[1:], start=1):
        columns[k] = columns[products.index(term[:-1])] * points[:, term[-1]] % _PRIME
    pivots, found = [], []
    for k, column in enumerate(columns):
        if column.any():
            pivot, later = int(column.argmax()), columns[k + 1 :]
            later[:] = (later * column[pivot] - later[:, pivot, None] * column) % _PRIME
            pivots.append(pivot)
            found.append(products[k])
    return points[pivots], found
