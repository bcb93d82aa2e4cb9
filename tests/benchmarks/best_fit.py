"""`best_fit`, with its verdict, beside the faster of statsmodels and scikit-learn, in the same run."""

import time
from contextlib import suppress

import numpy as np
import statsmodels.api as sm
from rig import table
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from core import InputError, best_fit

SIZES = (10_000, 100_000, 1_000_000)


def kinds(n, rng):
    """For each kind of data: the points, their true scores and the L2 penalty."""
    x = rng.normal(size=(n, 2))
    years, counts = np.c_[rng.integers(1950, 2025, n), x[:, 1]], rng.poisson([3, 8], (n, 2)).astype(float)
    skewed, wide = np.exp(x), rng.normal(size=(n, 10))
    return {
        "Overlapping": (x, x @ [1.5, -1] + 0.3, 0),
        "A rare class, 1 in 200": (x, x @ [1, 0.5] - 6, 0),
        "Years": (years, (years - [1990, 0]) @ [0.05, 1], 0),
        "Whole numbers": (counts, counts @ [0.6, -0.3] + 0.5, 0),
        "One feature": (x[:, :1], 2 * x[:, 0] - 1, 0),
        "With L2": (x, x @ [1.5, -1] + 0.3, 0.01),
        "Skewed": (skewed, skewed @ [0.8, -0.5] - 0.5, 0),
        "Ten features": (wide, wide @ np.linspace(-1, 1, 10), 0),
    }


def by_statsmodels(x, y, _):
    """At its quickest, without the check of rank that it makes by default."""
    return sm.Logit(y, np.c_[np.ones(len(x)), x], check_rank=False).fit(method="newton", disp=0).params


def by_scikit_learn(x, y, l2):
    model, strength = LogisticRegression(solver="newton-cholesky", tol=1e-8), l2 * len(y)
    model.set_params(**{"alpha": strength} if "alpha" in model.get_params() else {"C": 1 / (strength or 1e-100)})
    return np.r_[model.fit(x, y).intercept_, model.coef_[0]]


def by_logit_lab(x, y, l2):
    fit = best_fit(x, y, l2=l2, standardize=not l2)  # so that the penalty is on the same weights as scikit-learn's
    return np.r_[fit.bias, fit.weights]


def refusal(x, y, _):
    with suppress(InputError):
        best_fit(x, y)


def race(solvers, x, y, l2):
    """Each one's least CPU time in milliseconds, taking turns, and its answer."""
    times, answers = np.full(len(solvers), np.inf), []
    for _ in range(max(3, 150_000 // len(y))):
        answers.clear()
        for k, solve in enumerate(solvers):
            began = time.process_time()
            answers.append(solve(x, y, l2))
            times[k] = min(times[k], 1000 * (time.process_time() - began))
    return times, answers


def main():
    rows = {}
    for size in SIZES:
        rng = np.random.default_rng(size)
        for name, (x, z, l2) in kinds(size, rng).items():
            y = (rng.random(size) < expit(z)).astype(int)
            peers = [by_scikit_learn] if l2 else [by_scikit_learn, by_statsmodels]
            (ours, *theirs), (found, *wanted) = race([by_logit_lab, *peers], x, y, l2)
            assert np.allclose(found, wanted, rtol=1e-5, atol=1e-6), name
            rows.setdefault(name, [name]).append(f"{ours:.1f} ms, {min(theirs) / ours:.1f}x")
        x = rng.normal(size=(size, 2))
        (ours,), _ = race([refusal], x, x @ [1.5, -1] > 0.3, 0)
        rows.setdefault("Separable", ["Separable, refused"]).append(f"{ours:.1f} ms")
    table("The best fit, and how many times faster", ["Points", *(f"{size:,}" for size in SIZES)], rows.values())


if __name__ == "__main__":
    main()
