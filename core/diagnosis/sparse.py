"""The lowest point of J under an L1 penalty, where J has corners and Newton's method alone cannot land on them.

Each round replaces the smooth part of J by its quadratic, and finds exactly where that plus the L1 term is least.
"""

import numpy as np

from .. import logistic
from ..arrays import Floats
from ..linear_algebra import EPS
from ..methods import newton
from ..model.objective import Objective
from ..progress import report_progress

_DAMPING = 1e-11  # of each column's size, so that the quadratic has a bottom even on redundant terms
_SATURATED = 1e-200  # the least that a point counts for


def minimize_sparse(objective: Objective) -> Floats:
    """A θ at which J is least, with exact zeros. There must be one."""
    theta, slopes = np.zeros(objective.X.shape[1]), objective.penalty.slopes
    loss, last_value, stalls = objective.loss(theta), np.inf, 0
    for _ in range(1000):
        report_progress()
        root = _hessian_root(objective, theta)
        sizes = np.abs(root).max(axis=0)
        sizes = np.exp2(np.ceil(np.log2(np.where(sizes > 1e-280, sizes, 1))))  # a power of 2 scales without rounding
        root = np.vstack([root / sizes, _DAMPING * np.eye(len(theta))])
        target = _bottom(root, objective.gradient(theta) / sizes, slopes / sizes, theta * sizes) / sizes
        towards = theta - target
        length, loss = newton.step_length(objective, theta, towards, loss)
        if not length:
            break
        theta = theta - length * towards
        value, move = loss + float(objective.penalty.values(theta)), length * np.abs(objective.X @ towards).max()
        stalls += value >= last_value * (1 - 1e-15)  # only rounding error is left, or a far point is letting go
        if move < 1e-10 or stalls > (8 if move < 0.5 else 50):
            break
        last_value = value
    return theta


def _hessian_root(objective: Objective, theta: Floats) -> Floats:
    """R with RᵀR = H. Forming H itself would square the condition number."""
    triangles = [np.diag(np.sqrt(objective.penalty.curvature))]
    for X, _, _ in objective.blocks():
        weights = objective.per_point * (logistic.sigmoid_derivative(X @ theta) + _SATURATED)
        triangles.append(_triangle(X * np.sqrt(weights)[:, None]))
    return _triangle(np.vstack(triangles))


def _triangle(A: Floats) -> Floats:
    return np.asarray(np.linalg.qr(A, mode="r"), dtype=float)


def _bottom(root: Floats, gradient: Floats, slopes: Floats, start: Floats) -> Floats:
    """The u with the least gradient·d + ‖root d‖²/2 + slopes·|u|, where d = u - start.

    While no sign changes that is a plain quadratic. So go towards its bottom, and drop a weight that reaches 0 on the
    way; at the bottom, let in the zero weight whose gradient most exceeds its slope, until none does.
    """
    u, signs, free = start.copy(), np.sign(start), slopes == 0

    def pull() -> Floats:
        return gradient + root.T @ (root @ (u - start))

    for _ in range(20 * len(u)):
        report_progress()
        if (active := free | (signs != 0)).any():
            triangle, move = _triangle(root[:, active]), np.zeros(len(u))
            move[active] = -np.linalg.solve(triangle, np.linalg.solve(triangle.T, (pull() + slopes * signs)[active]))
            reach = np.divide(-u, move, out=np.full(len(u), np.inf), where=~free & (signs * move < 0))
            first = int(reach.argmin())
            if reach[first] <= 1:
                if reach[first] <= 0 and not u[first]:
                    break  # the weight just let in heads the wrong way, so its excess was rounding error
                u += reach[first] * move
                u[first] = signs[first] = 0
                continue
            u += move
        pulls = pull()
        excess = np.where(active, 0, np.abs(pulls) - slopes * (1 + 4096 * EPS))
        if not excess[best := int(excess.argmax())] > 0:
            break
        signs[best] = -np.sign(pulls[best])
    return u
