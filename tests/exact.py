"""Separation decided in whole numbers, with no rounding at all."""

from itertools import product

import numpy as np


def feasible(A, b):
    """Whether A u = b for some u ≥ 0: phase one of the simplex method, with integer pivots."""
    table = np.column_stack([A, b]) * np.where(b < 0, -1, 1).astype(object)[:, None]
    table, last_pivot = np.vstack([table, table.sum(axis=0)]), 1
    basic = list(range(-len(b), 0))
    for turn in range(10_000):
        gains = table[-1, :-1]
        if table[-1, -1] == 0 or (gains <= 0).all():
            return table[-1, -1] == 0
        column = int(gains.argmax() if turn < 200 else (gains > 0).argmax())  # Bland's rule cannot cycle
        row = None
        for k in np.flatnonzero(table[:-1, column] > 0):
            lead = 1 if row is None else table[row, -1] * table[k, column] - table[k, -1] * table[row, column]
            if lead > 0 or (lead == 0 and basic[k] < basic[row]):
                row = k
        pivot, kept = table[row, column], table[row].copy()
        table = (table * pivot - np.outer(table[:, column], kept)) // last_pivot
        table[row], last_pivot, basic[row] = kept, pivot, column
    raise AssertionError("the simplex method did not end")


def exact_verdict(x, y, degree):
    """x is whole numbers. By the theorems of Gordan and Stiemke, on the signed rows."""
    if len(set(y)) == 1:
        return "one-class"
    x = (x - np.median(x, axis=0).astype(int)).astype(object)  # smaller numbers, and the same verdict
    powers = [power for power in product(range(degree + 1), repeat=x.shape[1]) if sum(power) <= degree]
    A = np.array([(x ** np.array(power, dtype=object)).prod(axis=1) for power in powers]) * np.where(y, 1, -1).astype(
        object
    )
    if feasible(A, -A.sum(axis=1)):  # every point has a part in some mix that is 0
        return "overlap"
    averaging = np.vstack([A, np.ones(len(y), dtype=object)])
    return "quasi-complete" if feasible(averaging, np.array([0] * len(A) + [1], dtype=object)) else "complete"


def awkward_table(seed, n_features, degree):
    """Whole numbers with ties, far values and offsets; few enough that every verdict is common."""
    rng = np.random.default_rng([seed, n_features, degree])
    n_terms = degree + 1 if n_features == 1 else (degree + 1) * (degree + 2) // 2
    n = int(n_terms * rng.uniform(1.5, 3.5)) + 2
    x = rng.integers(0, rng.choice([2, 5, 12, 50, 50, 1000], n_features), (n, n_features))
    z = (x / (x.max(axis=0) + 1) - 0.5) @ rng.normal(size=n_features)
    y = z + rng.choice([0.02, 0.3, 5]) * rng.normal(size=n) > 0
    for _ in range(rng.choice([0, 1, 1, 2, 4])):
        x[rng.integers(n), rng.integers(n_features)] = rng.choice([999, 9999, 9999, 99999, -9999])
    return x + rng.choice([0, 0, 2000, 20240100], n_features), y
