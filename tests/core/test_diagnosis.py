import math
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scenes import APART, SIX, after, diagnosis_of, noisy, objective_of, scene_of
from scipy.optimize import linprog, minimize, nnls
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from core.linear_algebra import nonnegative_least_squares
from core.scene.examples import EXAMPLES

seeds = st.integers(0, 10_000)


def linear_program_verdict(x, y, degree=1):
    """How many points can be strictly on their own side, with none on the wrong one: all, some or none."""
    if len(set(y)) == 1:
        return "one-class"
    u, spread, _ = np.linalg.svd(PolynomialFeatures(degree).fit_transform(x), full_matrices=False)
    rows = u[:, spread > 1e-10 * spread[0]] * np.where(y, 1, -1)[:, None]
    n, d = rows.shape
    cost, bounds = np.r_[np.zeros(d), -np.ones(n)], [(None, None)] * d + [(0, 1)] * n
    strict = round(-linprog(cost, np.c_[-rows, np.eye(n)], np.zeros(n), bounds=bounds).fun)
    return "complete" if strict == n else "quasi-complete" if strict else "overlap"


def grid_points(seed, degree=1):
    """Few points on a coarse grid, so that duplicates, touching and collinearity are common."""
    rng = np.random.default_rng(seed)
    x = rng.integers(-1 - degree // 2, 2 + degree // 2, (rng.integers(2, 12 * degree), 2)).astype(float)
    return x, x @ rng.integers(-1, 2, 2) + rng.normal(size=len(x)) * rng.choice([0.01, 1, 5]) > 0


@given(seeds)
def test_nonnegative_least_squares_agrees_with_scipy(seed):
    rng = np.random.default_rng(seed)
    A, b = rng.normal(size=(5, rng.integers(1, 12))), rng.normal(size=5)
    columns, u, residual = nonnegative_least_squares(A, b)
    assert residual == approx(b - A[:, columns] @ u, abs=1e-9)
    assert np.linalg.norm(residual) == approx(nnls(A, b)[1], abs=1e-9)


@pytest.mark.parametrize("degree", range(1, 7))
@given(seeds, st.sampled_from([(1, 0), (0.1, 0.3), (1, 2000), (1e-12, 0), (1e12, 5e12)]))
def test_the_verdict_is_that_of_a_linear_program_in_any_units(degree, seed, units):
    x, y = grid_points(seed, degree)
    found = diagnosis_of(x * units[0] + units[1], y, degree=degree, standardize=bool(seed % 2))
    assert found.geometry.separation == linear_program_verdict(x / 2, y, degree)
    assert (found.optimum is not None) == (found.geometry.separation == "overlap")


@pytest.mark.parametrize(("gap", "verdict"), [(1e-9, "complete"), (0, "quasi-complete"), (-1e-9, "overlap")])
def test_a_hair_decides(gap, verdict):
    x = [[0, -1], [0, 1], [-1, 0], [gap, 0], [1, 1], [2, -1]]
    assert diagnosis_of(x, [0, 0, 0, 1, 1, 1]).geometry.separation == verdict


@given(seeds, st.integers(1, 4), st.booleans())
def test_the_optimum_is_that_of_statsmodels(seed, width, standardize):
    x, y = noisy(80, seed, width)
    x = x * [1, 100, 0.01, 3][:width] + 20
    fit = sm.Logit(y, sm.add_constant(x)).fit(disp=0, tol=1e-9)
    optimum = diagnosis_of(x, y, standardize=standardize).optimum
    assert optimum.model.coefficients == approx(fit.params, rel=1e-6)
    assert optimum.loss == approx(-fit.llf / 80)


@pytest.mark.parametrize("degree", [1, 2, 6])
@pytest.mark.parametrize("summed", [False, True])
def test_the_penalized_optimum_is_that_of_scikit_learn(degree, summed):
    x, y = noisy(120)
    terms = StandardScaler().fit_transform(
        PolynomialFeatures(degree, include_bias=False).fit_transform(StandardScaler().fit_transform(x + 3))
    )
    peer, strength = LogisticRegression(solver="newton-cholesky", tol=1e-12), 0.01 * (1 if summed else 120)
    peer.set_params(**{"alpha": strength} if "alpha" in peer.get_params() else {"C": 1 / strength}).fit(terms, y)
    optimum = diagnosis_of(x + 3, y, degree=degree, standardize=True, l2=0.01, sum=summed).optimum
    assert optimum.theta == approx(np.r_[peer.intercept_, peer.coef_[0]], abs=1e-6)
    assert optimum.model.scores(x + 3) == approx(peer.decision_function(terms), abs=1e-6)


def test_the_optimum_survives_badly_conditioned_terms():
    x, y = noisy(300)
    assert diagnosis_of(x + 2000, y, degree=6, standardize=True).optimum.loss == approx(
        diagnosis_of(x, y, degree=6).optimum.loss, rel=1e-8
    )


@pytest.mark.parametrize("unit", [1e-100, 1e-12, 1e12, 1e99])
@pytest.mark.parametrize("standardize", [False, True])
def test_extreme_units_give_the_same_fit(unit, standardize):
    optimum = diagnosis_of(np.array(SIX[0]) * unit, SIX[1], standardize=standardize).optimum
    assert optimum.model.coefficients * [1, unit] == approx([-4.249096550479972, 1.2140275858514205])


def test_of_many_optima_the_shortest_is_given():
    optimum = diagnosis_of([[k, 2 * k] for (k,) in SIX[0]], SIX[1]).optimum
    assert optimum.theta == approx([-4.249096550479972, 1.2140275858514205 / 5, 1.2140275858514205 * 2 / 5])


def test_a_constant_column_gets_weight_zero():
    x = [[k, 0.1 + 0.2 if k % 2 else 0.3] for (k,) in SIX[0]]
    frame = after(scene_of(x, SIX[1], start=[1, 1, 1], standardize=True), 50)
    assert frame.model.coefficients[2] == frame.optimum.model.coefficients[2] == 0
    assert frame.optimum.model.coefficients[1] == approx(1.2140275858514205)


@pytest.mark.parametrize(
    ("points", "l2", "intercept", "exists"),
    [
        (APART, 0, False, False),
        (APART, 1e-30, False, True),
        (([[0], [1], [1], [2]], [0, 0, 1, 1]), 0, False, False),
        (([[0], [1], [1], [2]], [0, 0, 1, 1]), 0.1, False, True),
        (([[0], [1]], [1, 1]), 0.1, False, False),
        (([[0], [1]], [1, 1]), 0.1, True, True),
    ],
)
def test_when_an_optimum_exists(points, l2, intercept, exists):
    frame = after(scene_of(*points, l2=l2, penalize_intercept=intercept))
    assert (frame.optimum is not None) == exists
    if exists:
        assert np.abs(objective_of(frame.scene).gradient(frame.optimum.theta)).max() < 1e-7 * l2


@given(seeds)
def test_the_max_margin_is_that_of_a_quadratic_program(seed):
    x = np.random.default_rng(seed).normal(size=(25, 2)) + 1
    y = x @ [1, -2] > -1
    rows = np.c_[np.ones(25), x] * np.where(y, 1, -1)[:, None]
    inside = np.array([1.0, 1, -2]) / (rows @ [1, 1, -2]).min()
    limits = {"type": "ineq", "fun": lambda t: rows @ t - 1, "jac": lambda _: rows}
    peer = minimize(lambda t: t @ t / 2, inside, jac=lambda t: t, constraints=limits, tol=1e-12).x
    margin = diagnosis_of(x, y).geometry.max_margin
    assert margin.theta == approx(peer, rel=1e-4, abs=1e-5)
    assert rows[margin.support] @ margin.theta == approx(1)


def exact_max_margin(x, y):
    """For one feature, in fractions: the shortest feasible θ that has one or two points on the margin."""
    rows = [(s, s * Fraction(value)) for value, s in zip(x, np.where(y, 1, -1).tolist(), strict=True)]
    tries = [(a / (a * a + b * b), b / (a * a + b * b)) for a, b in rows]
    tries += [((d - b) / det, (a - c) / det) for (a, b), (c, d) in combinations(rows, 2) if (det := a * d - b * c)]
    feasible = [t for t in tries if all(a * t[0] + b * t[1] >= 1 for a, b in rows)]
    return [float(value) for value in min(feasible, key=lambda t: t[0] ** 2 + t[1] ** 2)]


@given(seeds, st.sampled_from([1e-12, 1e-6, 1, 1e6, 1e12]), st.sampled_from([0, 3, 1e4]))
def test_the_max_margin_is_exact_on_thin_margins_and_odd_units(seed, unit, shift):
    raw = np.sort(np.random.default_rng(seed).normal(size=6))
    x, y = (raw + shift) * unit, np.arange(6) > 2
    assert diagnosis_of(x[:, None], y).geometry.max_margin.theta == approx(exact_max_margin(x, y), rel=1e-5, abs=0)


def test_descent_tends_to_the_max_margin_that_counts_the_intercept():
    scene = scene_of([[1, 0], [3, 2]], [0, 1], learning_rate=0.5)
    early, late = after(scene, 20_000), after(scene, 100_000)
    assert late.diagnosis.geometry.max_margin.theta == approx([-1, 0, 1], abs=1e-12)
    growth = (late.iterate.theta - early.iterate.theta) / math.log(5)
    assert [np.linalg.norm(growth), np.linalg.norm(growth[1:])] == approx([math.sqrt(2), 1], rel=1e-3)


@given(seeds, st.sampled_from([0, 0.5]), st.booleans())
def test_below_the_safe_rate_every_step_lowers_the_objective(seed, l2, summed):
    x, y = noisy(20, seed)
    safe = diagnosis_of(x, y, l2=l2, sum=summed).safe_rate
    X = np.c_[np.ones(20), x]
    assert safe == approx(2 / (np.linalg.eigvalsh(X.T @ X)[-1] / (4 if summed else 80) + l2))
    frame = after(scene_of(x, y, start=[3, -2, 1], l2=l2, sum=summed, learning_rate=0.999 * safe), 60)
    assert (np.diff(frame.history.values[:, 1]) <= 1e-14).all()


def test_the_default_rate_is_safe_within_the_default_view():
    assert diagnosis_of([[5, 5], [5, 5]], [0, 1], l2=6.999).safe_rate > 0.1


@pytest.mark.parametrize(("factor", "reason"), [(0.95, "converged"), (1.05, None)])
def test_descent_settles_only_below_the_stable_rate(factor, reason):
    optimum = diagnosis_of(*SIX).optimum
    scene = scene_of(*SIX, start=optimum.theta + 0.01, learning_rate=factor * optimum.stable_rate)
    assert after(scene, 5000).stop_reason == reason


@pytest.mark.parametrize(
    ("name", "verdict", "curve"),
    [
        ("overlapping", "overlap", False),
        ("outlier", "overlap", False),
        ("imbalanced", "overlap", False),
        ("off-centre", "overlap", False),
        ("badly-scaled", "overlap", False),
        ("one-feature", "overlap", False),
        ("xor", "overlap", True),
        ("ring", "overlap", True),
        ("worked-update", "one-class", False),
    ],
)
def test_each_example_shows_what_it_is_named_for(name, verdict, curve):
    geometry = after(EXAMPLES[name].scene()).diagnosis.geometry
    assert (geometry.separation, geometry.curve_helps) == (verdict, curve)


@given(seeds, st.integers(4, 300), st.floats(0, 3))
def test_separable_and_touching_examples_stay_so_at_any_size_and_noise(seed, size, noise):
    for name in ("separable", "barely-separable", "touching"):
        verdict = after(EXAMPLES[name].scene(size, noise, seed)).diagnosis.geometry.separation
        assert verdict == ("quasi-complete" if name == "touching" else "complete")
