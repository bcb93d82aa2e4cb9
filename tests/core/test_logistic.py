import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scenes import after, noisy, objective_of, scene_of
from scipy.optimize import approx_fprime
from scipy.special import expit, log_expit
from sklearn.metrics import log_loss

from core import logistic
from core.scene.next_step import Chain

ONE = np.array([True])


@given(st.floats(-1e300, 1e300))
def test_sigmoid_and_loss_agree_with_scipy_at_any_score(z):
    assert logistic.sigmoid(z) == approx(expit(z), rel=1e-14, abs=1e-300)
    assert logistic.sigmoid(-z) == approx(1 - logistic.sigmoid(z), abs=1e-15)
    assert logistic.sigmoid_derivative(z) == approx(expit(z) * expit(-z), rel=1e-14, abs=1e-300)
    assert logistic.point_losses(np.array([z]), ONE)[0] == approx(-log_expit(z), rel=1e-14, abs=1e-300)


@pytest.mark.parametrize(("margin", "loss"), [(-100, 100), (40, 4.248354e-18), (0, math.log(2))])
def test_the_loss_is_never_clipped(margin, loss):
    assert logistic.point_losses(np.array([margin, -margin]), np.array([True, False])) == approx(loss, rel=1e-6, abs=0)


def test_one_more_unit_multiplies_the_odds_by_e_to_the_weight():
    odds = [p / (1 - p) for p in logistic.sigmoid(0.3 + 0.7 * np.array([1, 2]))]
    assert odds[1] / odds[0] == approx(math.exp(0.7))
    assert logistic.logit(float(logistic.sigmoid(1.7))) == approx(1.7)


@given(st.integers(0, 99), st.integers(1, 5), st.sampled_from([0, 0.3]), st.booleans(), st.booleans())
def test_gradient_and_hessian_agree_with_finite_differences(seed, width, l2, summed, intercept):
    x, y = noisy(30, seed, width)
    objective = objective_of(scene_of(x, y, l2=l2, sum=summed, penalize_intercept=intercept))
    theta = np.random.default_rng(seed).normal(size=width + 1) / 2
    data = log_loss(y, expit(theta[0] + x @ theta[1:]), normalize=not summed, labels=[0, 1])
    assert objective.value(theta) == approx(data + l2 / 2 * (theta[1:] @ theta[1:] + intercept * theta[0] ** 2))
    assert logistic.loss(objective.X @ theta, y) * (30 if summed else 1) == approx(data)
    assert objective.gradient(theta) == approx(approx_fprime(theta, objective.value), abs=2e-5)
    assert objective.hessian(theta) == approx(approx_fprime(theta, objective.gradient), abs=2e-5)
    assert np.linalg.eigvalsh(objective.hessian(theta)).min() >= 0


def test_the_hessian_of_collinear_points_is_singular():
    X = np.array([[1, k, 2 * k] for k in range(5)], dtype=float)
    assert np.linalg.matrix_rank(logistic.hessian(X @ [0.1, 0.2, -0.3], X)) == 2


def test_the_worked_update():
    scene = scene_of([[2, -1]], [1])
    before, then = after(scene), after(scene, 1)
    assert before.next_step.update.direction == approx([-0.5, -1, 0.5])
    assert then.iterate.theta == approx([0.05, 0.1, -0.05])
    assert then.scores == approx([0.3])
    assert logistic.sigmoid(then.scores) == approx([0.574443], abs=5e-7)
    assert [before.iterate.measures[0], then.iterate.measures[0]] == approx([0.693147, 0.554355], abs=5e-7)


@pytest.mark.parametrize("z", [-800, -40, -1, 0, 2, 37, 800])
@pytest.mark.parametrize("y", [False, True])
def test_the_chain_rule_cancels_even_where_p_rounds_to_one(z, y):
    links = Chain.of(z, y)
    assert math.exp(links.log_loss_by_p + links.log_p_by_z) == approx(abs(links.error), rel=1e-12, abs=1e-300)
    assert links.error == approx(-expit(-z) if y else expit(z), rel=1e-12, abs=1e-300)
