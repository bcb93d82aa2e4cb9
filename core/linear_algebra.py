"""Least squares in three forms, each kept accurate when columns differ in size by many powers of ten."""

import numpy as np

from .arrays import Floats
from .progress import report_progress

EPS = float(np.finfo(float).eps)


def shortest_solution(A: Floats, b: Floats) -> Floats:
    """The shortest x with A x = b, for independent rows."""
    order = np.argsort(-np.abs(A).max(axis=0))  # QR keeps small rows accurate if the large ones come first
    q, r = np.linalg.qr(A.T[order])
    x = np.empty(A.shape[1])
    x[order] = q @ np.linalg.solve(r.T, b)
    return x


def whitening(X: Floats, per_point: float, ridge: Floats) -> Floats:
    """W with Wᵀ(per_point · XᵀX + diag(ridge))W = I. Directions that change nothing are left out."""
    # Triangles from QR, since forming XᵀX would square the condition number.
    triangles = [np.linalg.qr(X[i : i + 4096], mode="r") * np.sqrt(per_point) for i in range(0, len(X), 4096)]
    root = np.linalg.qr(np.vstack([*triangles, np.diag(np.sqrt(ridge))]), mode="r")
    column_scales = np.abs(root).max(axis=0)
    column_scales[column_scales < 1e-280] = 1
    _, singular_values, right_vectors = np.linalg.svd(root / column_scales)
    rank = np.count_nonzero(singular_values > 64 * EPS * singular_values[0])
    directions = right_vectors.T / column_scales[:, None]
    basis: Floats = directions[:, :rank] / singular_values[:rank]
    null_space, _ = np.linalg.qr(directions[:, rank:])
    basis -= null_space @ (null_space.T @ basis)
    return basis


def quick_whitening(matrix: Floats) -> Floats | None:
    """W with Wᵀ matrix W = I, for a symmetric matrix. None unless it is far from singular, and of moderate size."""
    scales = np.sqrt(matrix.diagonal())
    if not 1e-50 < scales.min() <= scales.max() < 1e50:
        return None
    eigenvalues, eigenvectors = np.linalg.eigh(matrix / scales / scales[:, None])
    if not eigenvalues[0] > 1e-10 * eigenvalues[-1]:  # so that W keeps six digits
        return None
    basis: Floats = eigenvectors / np.sqrt(eigenvalues) / scales[:, None]
    return basis


def nonnegative_least_squares(A: Floats, b: Floats) -> tuple[list[int], Floats, Floats]:
    """Minimize ‖A u - b‖ over u ≥ 0, by the active set method of Lawson and Hanson.

    Returns the columns in use, their positive entries of u, and the residual b - A u.
    """
    active: list[int] = []
    u, residual = np.empty(0), b
    for _ in range(50 * len(b)):
        report_progress()
        gain = residual @ A
        gain[active] = -np.inf
        best = int(gain.argmax())
        if gain[best] <= 4 * EPS * (np.abs(residual) @ np.abs(A[:, best])):
            # The largest gain is within its rounding error, but a small column's may not be.
            gain[gain <= 4 * EPS * (np.abs(residual) @ np.abs(A))] = 0
            if not gain[best := int(gain.argmax())]:
                break
        columns, point = [*active, best], np.append(u, 0)
        while True:
            q, r = np.linalg.qr(A[:, columns], mode="complete")
            k, rotated = len(columns), q.T @ b
            if not r.diagonal().all():
                return active, u, residual
            trial = np.linalg.solve(r[:k], rotated[:k])
            if (trial > 0).all():
                break
            if trial[-1] <= 0 and not point[-1]:
                return active, u, residual  # the gain was rounding error
            # Walk towards the trial until the first entry reaches 0, and drop that column.
            reach = np.divide(point, point - trial, out=np.full(k, np.inf), where=trial <= 0)
            point += reach.min() * (trial - point)
            keep = (point > 0) & (reach > reach.min())
            columns, point = [column for column, kept in zip(columns, keep, strict=True) if kept], point[keep]
        # Built from the orthogonal complement, the residual keeps its direction however short it is.
        active, u, residual = columns, trial, q[:, k:] @ rotated[k:]
    return active, u, residual
