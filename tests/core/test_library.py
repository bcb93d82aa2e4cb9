import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx
from scenes import APART, SIX, noisy
from scipy.special import expit
from sklearn.metrics import log_loss

from core import InputError, best_fit, fit

HOURS, PASSED = np.ravel(SIX[0]), np.array(SIX[1])


@pytest.mark.parametrize("n_features", [1, 2, 7])
def test_the_best_fit_is_that_of_statsmodels(n_features):
    x, y = noisy(300, 1, n_features)
    x = 50 * x + 1000
    peer = sm.Logit(y, sm.add_constant(x)).fit(disp=0, tol=1e-10)
    found = best_fit(x, y)
    assert [found.bias, *found.weights] == approx(peer.params, rel=1e-7)
    assert found.predict_proba(x) == approx(peer.predict())
    assert found.predict_proba(x[0]) == approx(peer.predict()[:1])
    assert found.separation == "overlap"


def test_fit_is_descent_from_zero_on_standardized_features():
    x, y = noisy(50)
    X, theta, losses = np.c_[np.ones(50), (x - x.mean(axis=0)) / x.std(axis=0)], np.zeros(3), []
    for _ in range(201):
        losses.append(log_loss(y, p := expit(X @ theta)))
        theta = theta - 0.1 * X.T @ (p - y) / 50
    found = fit(x, y, steps=200)
    assert found.losses == approx(losses) and found.stop_reason is None
    assert found.predict_proba(x) == approx(p) == expit(x @ found.weights + found.bias)


def test_a_run_that_stops_says_why_and_has_a_loss_for_each_step_taken():
    found = fit(HOURS, PASSED, method="newton")
    assert (found.stop_reason, len(found.losses)) == ("converged", 6)
    assert fit(*APART, steps=0).losses == approx([np.log(2)])


def test_settings_are_those_of_lessons():
    found = fit([[2, -1]], [1], steps=1, standardize=False)
    assert [found.bias, *found.weights] == approx([0.05, 0.1, -0.05])
    assert best_fit(*APART, l2=0.1, degree=2).terms == ("x₁", "x₂", "x₁²", "x₁·x₂", "x₂²")


@pytest.mark.parametrize("values", [(-1, 1), (1, 2), (False, True), (0.0, 0.5), ("fail", "pass"), ("no", "Yes")])
@pytest.mark.parametrize("container", [list, np.array, pd.Series, pd.Categorical])
def test_the_larger_or_later_label_is_class_1(values, container):
    found = best_fit(pd.DataFrame({"hours": HOURS}), container([values[k] for k in PASSED]))
    assert [found.bias, *found.weights] == approx([-4.2490966, 1.2140276]) and found.classes == values
    assert found.predict([3.4, 3.6]).tolist() == list(values)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fit(HOURS, [0, 1, 2, 0, 1, 2]), "two values, but has 3"),
        (lambda: fit(HOURS, ["a"] * 6), "two values, but has 1"),
        (lambda: fit(HOURS, [0, 1, np.nan, 0, 1, 1]), "NaN"),
        (lambda: fit(HOURS, np.array([1, 1, np.nan, 1, 1, 1])), "NaN"),
        (lambda: fit(HOURS, ["a", np.nan, "a", "a", "a", "a"]), "NaN"),
        (lambda: fit(HOURS, ["a", None, "b", "a", "a", "a"]), "missing"),
        (lambda: fit([1, 2, np.nan], [0, 1, 0]), "NaN or an infinite value in row 2"),
        (lambda: fit(HOURS, [0, 1]), "6 rows, but y has 2"),
        (lambda: fit([], []), "not empty"),
        (lambda: fit([[1, 2], [3]], [0, 1]), "equal length"),
        (lambda: fit(["a", "b"], [0, 1]), "numbers"),
        (lambda: fit(HOURS, PASSED, steps=-1), "steps"),
        (lambda: fit(HOURS, PASSED, rate=1), "rate is not one of: .*learning_rate"),
        (lambda: fit(HOURS, PASSED, degree=2.5), "degree"),
        (lambda: fit(HOURS, PASSED, l2="0.1"), "l2 must be a number"),
        (lambda: fit(HOURS, PASSED, sum="no"), "sum cannot be 'no'"),
        (lambda: fit(*noisy(20, 0, 10), degree=6), "terms"),
        (lambda: fit(*APART).predict_proba([[1, 2, 3]]), r"\(N, 2\)"),
        (lambda: fit(*APART, method="perceptron").predict_proba([1, 2]), "no probabilities"),
        (lambda: best_fit(*APART), "separable"),
        (lambda: best_fit([0, 1, 1, 2], [0, 0, 1, 1]), "only touch"),
        (lambda: best_fit([0, 1], [1, 1], l2=1), "one class"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
