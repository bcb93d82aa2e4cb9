"""The fast loops of descent and of the best fit: the derivatives in `logistic`, rearranged into the fewest NumPy calls.

Give each point the signed row a = s·x̃. The odds of its own label are then exp(a·θ), its loss is ln(1 + 1/odds), and
its part of the gradient is -a/(1 + odds). tests/core/test_methods.py holds these equal to the plain formulas.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from .. import logistic
from ..arrays import Bools, Floats
from ..model.penalty import Penalty

BLOCK = 16_000  # points at a time: they fit the cache, and NumPy reuses the memory of arrays this small
_CACHED = 100_000  # numbers of X that stay in the cache while they are read again and again
_NARROW = 16  # terms, up to which half the Hessian, row by row, is quicker than one product of matrices
_ONE = np.array(1.0)  # NumPy would convert a Python number at every call


def signed_rows(X: Floats, y: Bools, out: Floats | None = None) -> Floats:
    """A column for each point's a."""
    return np.multiply(X.T, logistic.signs(y), out=out, order="C")


def signed_blocks(X: Floats, y: Bools) -> list[Floats]:
    """The same, a block at a time. They share one array, which unlike many small ones goes back to the system."""
    memory, n_terms, blocks = np.empty(X.size), X.shape[1], []
    for first in range(0, len(y), BLOCK):
        rows = slice(first, first + BLOCK)
        block = memory[first * n_terms : (first + BLOCK) * n_terms].reshape(n_terms, -1)
        blocks.append(signed_rows(X[rows], y[rows], out=block))
    return blocks


def descend(
    theta: Floats,
    batches: Iterable[Sequence[Floats]],
    rate: float,
    per_point: float,
    penalty: Penalty,
    with_losses: bool = False,
) -> tuple[Floats, Floats]:
    """One step for each batch, which is some blocks of signed rows.

    Returns theta at the start and after each step, and if asked each batch's loss before its step. That loss
    overflows where a margin is below -709; the steps never do.
    """
    decay, pull = penalty.decay(rate), np.array(rate * per_point)
    shrinks, high, low = penalty.l1 > 0, rate * penalty.slopes, -rate * penalty.slopes
    path, losses = [theta], []
    for blocks in batches:
        moved, total = decay * theta, 0.0
        for rows in blocks:
            odds = np.exp(theta.dot(rows))
            moved += rows.dot(pull / (_ONE + odds))
            if with_losses:
                total += np.log1p(_ONE / odds).sum()
        if shrinks:  # sign(w)·max(|w| - αλ₁, 0)
            moved -= np.minimum(np.maximum(moved, low), high)
        theta = moved
        path.append(theta)
        losses.append(total)
    return np.concatenate(path).reshape(len(path), -1), per_point * np.array(losses)


def derivatives(z: Floats, X: Floats, signs: Floats) -> tuple[Floats, Floats]:
    """The gradient and the Hessian of the summed loss, from one exponential a point."""
    n_terms = X.shape[1]
    gradient, hessian = np.zeros(n_terms), np.zeros((n_terms, n_terms))
    is_narrow = n_terms <= _NARROW
    size = min(BLOCK, _CACHED // n_terms)
    for first in range(0, len(z), size):
        block = slice(first, first + size)
        columns, s = X[block].T, signs[block]
        wrong = np.exp(s * z[block])
        wrong += _ONE
        np.reciprocal(wrong, out=wrong)  # 1/(1 + odds), the probability of the other label
        gradient -= columns @ (s * wrong)
        curvatures = np.multiply(wrong, _ONE - wrong, out=wrong)
        if is_narrow:
            for j, column in enumerate(columns):
                hessian[j, j:] += columns[j:] @ (column * curvatures)
                hessian[j:, j] = hessian[j, j:]
        else:
            root = columns * np.sqrt(curvatures)
            hessian += root @ root.T
    return gradient, hessian
