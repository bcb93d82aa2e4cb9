"""The shortcuts for many points, on data made to mislead a sample. Answers are known by design, or from a peer."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scenes import after, diagnosis_of, noisy, objective_of, scene_of
from scipy.optimize import linprog
from scipy.special import expit
from sklearn.preprocessing import PolynomialFeatures

from core import InputError, best_fit, logistic
from core.diagnosis import optimum, quick, survey
from core.linear_algebra import quick_whitening
from core.methods import fused
from core.model.sample import scattered
from core.scene import edits
from core.scene.run import Run

N = 20_000


def apart(n=N, width=2):
    """Separable by the sign of the first feature, with a gap of 0.02 between the classes."""
    x = np.random.default_rng(n).uniform(-1, 1, (n, width))
    x[:, 0] += 0.01 * np.sign(x[:, 0])
    return x, x[:, 0] > 0


def with_rows(points, rows, labels):
    """Put among the others, where no sample has a reason to look."""
    at = len(points[1]) // 3 + 1
    return np.insert(points[0], at, rows, axis=0), np.insert(points[1], at, labels)


def rare_value(labels):
    """Overlapping points whose second feature is 0, but for a few."""
    x, y = noisy(N)
    return with_rows((x * [1, 0], y), [[0.1 * k, 1] for k in range(len(labels))], labels)


def off_a_line(labels):
    """Overlapping points on a diagonal, and a few beside it that are at the end of neither feature."""
    x, y = noisy(N)
    return with_rows((x[:, [0, 0]].round(2), y), [[0, 1]] * len(labels), labels)


def by_a_hair(gap):
    return with_rows(apart(), [[0, -0.5], [0, 0.5], [gap, 0]], [0, 0, 1])


def on_a_grid():
    x = np.random.default_rng(0).integers(-3, 4, (N, 2)).astype(float)
    return x, np.where(x.sum(axis=1) == 0, np.arange(N) % 2, x.sum(axis=1) > 0).astype(bool)


VERDICTS = {
    "apart": (apart, "complete"),
    "one on the wrong side": (lambda: with_rows(apart(), [0.5, 0], 0), "overlap"),
    "one just on the wrong side": (lambda: with_rows(apart(), [0.012, 0], 0), "overlap"),
    "one on the wrong side, in one feature": (lambda: with_rows(apart(width=1), [0.5], 0), "overlap"),
    "one tie": (lambda: with_rows(apart(), [[0, 0], [0, 0]], [0, 1]), "quasi-complete"),
    "one tie, in one feature": (lambda: with_rows(apart(width=1), [[0], [0]], [0, 1]), "quasi-complete"),
    "a hair apart": (lambda: by_a_hair(1e-9), "complete"),
    "touching": (lambda: by_a_hair(0), "quasi-complete"),
    "a hair over": (lambda: by_a_hair(-1e-9), "overlap"),
    "ties on a grid": (on_a_grid, "quasi-complete"),
    "a rare value of one class": (lambda: rare_value([1, 1]), "quasi-complete"),
    "a rare value of both": (lambda: rare_value([1, 0, 1]), "overlap"),
    "one beside a line": (lambda: off_a_line([1]), "quasi-complete"),
    "both beside a line": (lambda: off_a_line([1, 0]), "overlap"),
    "apart on a line, and one beside it": (
        lambda: with_rows((apart()[0][:, [0, 0]], apart()[1]), [0.9, 0.5], 1),
        "complete",
    ),
    "a class of one, inside": (lambda: with_rows((apart()[0], np.zeros(N, bool)), [0, 0], 1), "overlap"),
    "a class of one, outside": (lambda: with_rows((apart()[0], np.zeros(N, bool)), [2, 0], 1), "complete"),
    "one class": (lambda: (apart()[0], np.ones(N, bool)), "one-class"),
}


@pytest.mark.parametrize("order", ["as made", "by class", "by feature"])
@pytest.mark.parametrize("name", VERDICTS)
def test_no_sample_misleads_the_verdict(name, order):
    make, verdict = VERDICTS[name]
    x, y = make()
    rows = np.argsort({"as made": np.arange(len(y)), "by class": y, "by feature": x[:, 0]}[order], kind="stable")
    found = diagnosis_of(x[rows], y[rows], standardize=order == "by class")
    assert (found.geometry.separation, found.geometry.redundant) == (verdict, False)
    assert (found.optimum is not None) == (verdict == "overlap")


def test_one_point_among_a_million_makes_a_best_fit():
    points = apart(1_000_000)
    with pytest.raises(InputError, match="separable"):
        best_fit(*points)
    x, y = with_rows(points, [0.5, 0], 0)
    fit, X = best_fit(x, y), np.c_[np.ones(len(y)), x]
    assert np.abs(X.T @ (expit(fit.scores(x)) - y)).max() < 1e-9


@pytest.mark.parametrize("degree", [1, 3])
def test_the_max_margin_is_that_of_all_the_points(degree, monkeypatch):
    found = diagnosis_of(*apart(), degree=degree).geometry.max_margin
    monkeypatch.setattr(survey, "MANY", np.inf)
    whole = diagnosis_of(*apart(), degree=degree).geometry.max_margin
    assert found.theta == approx(whole.theta, rel=1e-6, abs=1e-6) and found.support.tolist() == whole.support.tolist()


def test_a_search_for_intruders_that_is_cut_short_proves_nothing(monkeypatch):
    monkeypatch.setattr(survey, "_ROUNDS", 0)
    assert diagnosis_of(*with_rows(apart(), [0.5, 0], 0)).geometry.separation == "overlap"


@pytest.mark.parametrize(("far", "is_proof"), [(1e3, True), (1e15, False)])
def test_a_margin_that_rounding_could_have_made_proves_nothing(far, is_proof):
    design, rows = scene_of([[1, 0], [-1, 0], [0, 1], [far + 2, far]], [1, 0, 0, 1]).problem.design(), np.arange(3)
    found = survey._extended(survey._of_rows(design, rows), np.array([0.0, 1, -1]), design, rows)
    assert (found is not None) == is_proof


@pytest.mark.parametrize(("apart_by", "is_sound"), [(1e-3, True), (1e-7, False)])
def test_quick_whitening_declines_nearly_dependent_columns(apart_by, is_sound):
    X = noisy(100)[0] @ [[1e9, 1], [0, apart_by]]
    basis = quick_whitening(X.T @ X)
    assert (X @ basis).T @ (X @ basis) == approx(np.eye(2), abs=1e-6) if is_sound else basis is None


def test_the_quick_search_shortens_a_step_that_overshoots():
    objective = objective_of(scene_of(*noisy(N)))
    assert np.abs(objective.gradient(quick.quick_minimum(objective, np.array([0.0, -4, 4])).theta)).max() < 1e-14


def test_newtons_proof_of_overlap_agrees_with_a_linear_program():
    """On small whole numbers, where classes often just touch."""
    rng, proved = np.random.default_rng(0), 0
    for _ in range(300):
        x = rng.integers(-2, 3, (rng.integers(4, 25), 2))
        X, y = np.c_[np.ones(len(x)), x], x @ rng.integers(-2, 3, 2) + rng.normal(0, rng.choice([0.1, 2]), len(x)) > 0
        if quick.proof_of_overlap(X, y) is not None:
            proved += 1
            rows = X * np.where(y, 1, -1)[:, None]
            room = linprog(-rows.sum(axis=0), A_ub=-rows, b_ub=np.zeros(len(x)), bounds=(-1, 1))
            assert room.fun == approx(0, abs=1e-9) and np.linalg.matrix_rank(X) == 3
    assert 80 < proved < 220


def test_a_feature_that_is_another_but_for_rounding_is_redundant():
    x, y = noisy(N, width=1)
    assert diagnosis_of(np.c_[x, x + 1e13], y, standardize=True).geometry.redundant


def test_a_power_that_is_constant_but_for_rounding_is_redundant():
    rng = np.random.default_rng(0)
    starts, lengths = rng.uniform(0, 1000, 6000).round(1), np.resize([0.5, 1.5], 6000)
    x, y = (starts + lengths).round(1) - starts, rng.random(6000) < expit(lengths - 1)
    found = diagnosis_of(x[:, None], y, degree=2, standardize=True)
    assert found.geometry.redundant and np.abs(found.optimum.model.coefficients).max() < 10


def test_the_guess_allows_for_sampling_a_rare_class_in_full():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(100_000, 2))
    design = scene_of(x, rng.random(len(x)) < expit(x @ [1, 0.5] - 5)).problem.design()
    assert survey.survey(design).guess == approx([-5, 1, 0.5], abs=0.3)


def hard_to_fit(name):
    x, y = noisy(N)
    if name == "rare class":
        return x, y & (np.arange(N) % 1000 == 7)
    if name == "sorted":
        return x[np.argsort(y)], np.sort(y)
    if name == "years":
        return (3 * x).round() + 2000, y
    if name == "nearly collinear":
        return np.c_[x[:, 0], x[:, 0] + 1e-3 * x[:, 1]], y
    if name == "a sample that says the opposite":
        y[scattered(N, N // 12)] = x[scattered(N, N // 12), 0] < 0
    return (np.exp(x), y) if name == "skewed" else (x, y)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    "name", ["plain", "rare class", "sorted", "years", "nearly collinear", "skewed", "a sample that says the opposite"]
)
def test_the_fit_and_its_errors_are_those_of_statsmodels(name, standardize):
    x, y = hard_to_fit(name)
    with np.errstate(over="ignore"):
        peer = sm.Logit(y, sm.add_constant(x - x[0])).fit(disp=0, tol=1e-10, ridge_factor=0)
    best = diagnosis_of(x, y, standardize=standardize).optimum
    assert best.scores == approx(peer.fittedvalues, rel=1e-11, abs=1e-11)
    assert best.uncertainty.standard_errors(x[0]) == approx(peer.bse, rel=1e-8)


@pytest.mark.parametrize("settings", [{}, {"l2": 0.01}, {"l2": 3.0, "sum": True, "penalize_intercept": True}])
@pytest.mark.parametrize("degree", [1, 6])
def test_the_quick_search_ends_where_the_gradient_is_zero(degree, settings, monkeypatch):
    monkeypatch.setattr(optimum.newton, "direction", None)  # so the careful search cannot step in
    x, y = noisy(N)
    x = x.clip(-3, 3) / 3
    theta, X = diagnosis_of(x, y, degree=degree, **settings).optimum.theta, PolynomialFeatures(degree).fit_transform(x)
    ridge = np.full(len(theta), settings.get("l2", 0) / (N if "sum" in settings else 1))
    ridge[0] *= "penalize_intercept" in settings
    assert np.abs(X.T @ (expit(X @ theta) - y) / N + ridge * theta).max() < 1e-14


@pytest.mark.parametrize(("far", "degree"), [(9999, 1), (9999, 3), (1e7, 1), (1e7, 2), (1e13, 1), (1e9, 6)])
def test_a_far_point_on_its_own_side_leaves_the_fit_alone(far, degree):
    x, y = noisy(N, 3, 1)
    near = best_fit(x, y, degree=degree)
    found = best_fit(*with_rows((x, y), [far], near.predict([far])[0]), degree=degree)
    assert found.scores(x) == approx(near.scores(x), abs=1e-8)


def test_collinear_features_share_the_weight():
    x, y = noisy(N, width=1)
    found, (bias, weight) = diagnosis_of(x * [1, 2], y), sm.Logit(y, sm.add_constant(x)).fit(disp=0).params
    assert found.geometry.redundant and found.optimum.theta == approx([bias, weight / 5, 2 * weight / 5])


def test_taking_a_penalty_away_finds_the_fit_that_was_not_needed_before():
    scene = scene_of(*noisy(N), degree=2, standardize=True, l2=0.1)
    penalized = Run(scene.leg)
    penalized.adopt(penalized.diagnose())
    plain = edits.with_settings(scene, l2=0.0)
    borrowing = Run(plain.leg, like=penalized)
    assert plain.problem.features is scene.problem.features
    assert borrowing.diagnose().optimum.theta.tolist() == after(plain).optimum.theta.tolist()


@pytest.mark.parametrize("width", [1, 30])
def test_the_fused_derivatives_are_the_page_s(width):
    x, y = noisy(N, width=width)
    z = 3 * x[:, 0] ** 3
    gradient, hessian = fused.derivatives(z.clip(-700, 700), x, logistic.signs(y))
    assert gradient / N == approx(logistic.gradient(z, x, y)) and hessian / N == approx(logistic.hessian(z, x))


@pytest.mark.parametrize("method", ["gd", "newton"])
def test_steps_are_the_same_after_a_rest_or_a_walk_from_elsewhere(method):
    run = Run(scene_of(*noisy(N), method=method).leg)
    whole = run.walk(run.history.last, 3)
    for offset in (0, 1, 0, 2):
        run.method.rest()
        assert run.walk(whole[offset], 1).measures.tolist() == whole.measures[offset : offset + 2].tolist()


def test_dense_values_far_from_zero_are_not_one_tie():
    x = 1e12 + np.arange(-200, 200) * 2.0**-12  # each within rounding of the next
    assert (
        best_fit(np.append(x, [1e12 - 9, 1e12 + 9]), np.append(np.arange(400) % 3 == 0, [0, 1])).separation == "overlap"
    )
