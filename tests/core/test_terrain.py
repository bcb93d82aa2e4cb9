"""The landscape's fast formulas, its sample, and its estimate."""

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize_scalar
from scipy.special import expit

from core.diagnosis.landscape import survey
from core.diagnosis.profile import Profile
from core.diagnosis.terrain import Terrain, sample_of
from core.model.objective import Objective
from core.model.penalty import Penalty

CASES = {
    "plain": {},
    "rare and summed": {"share": 0.003, "summed": True},
    "tied, with both penalties": {"decimals": 0, "l1": 0.05, "l2": 0.1, "penalize_intercept": True},
}


def objective_with(count=30_000, share=0.4, decimals=9, summed=False, **penalty):
    """In order of class, as a table may be."""
    y = np.arange(count) < share * count
    x = np.random.default_rng(5).normal(size=(count, 2)) * [1, 2] + np.outer(y, [1.5, -1])
    return Objective(np.column_stack([np.ones(count), x.round(decimals)]), y, Penalty.of(3, **penalty), summed)


def textbook(objective, theta):
    z, penalty = objective.X @ theta, objective.penalty
    losses, covered = np.logaddexp(0, np.where(objective.y, -z, z)), theta[list(penalty.covered)]
    loss = losses.sum() if objective.summed else losses.mean()
    return loss + penalty.l2 / 2 * covered @ covered + penalty.l1 * np.abs(covered).sum()


def least_over_the_third(objective, axes, point):
    def value(third):
        theta = np.full(3, third)
        theta[list(axes)] = point
        return textbook(objective, theta)

    return minimize_scalar(value, bounds=(-300, 300), method="bounded", options={"xatol": 1e-8}).fun


@pytest.mark.parametrize("case", CASES)
def test_it_gives_the_plain_formulas_near_and_far(case):
    objective = objective_with(9001, **CASES[case])
    X, y, weights = sample_of(objective, None)
    terrain, ridge = Terrain.of(list(X.T), y, weights, objective.penalty), objective.penalty.curvature
    thetas = np.random.default_rng(1).normal(size=(19, 3)) * np.geomspace(0.01, 1e5, 19)[:, None]
    wanted = [textbook(objective, theta) for theta in thetas]
    values, slopes, curvatures = terrain.along(1, thetas)
    assert terrain.values(thetas) == approx(wanted, rel=1e-11) and values == approx(wanted, rel=1e-11)
    for theta, slope, curvature in zip(thetas, slopes, curvatures, strict=True):
        p = expit(X @ theta)
        gradient, hessian = (
            X.T @ (weights * (p - y)) + ridge * theta,
            (X.T * weights * p * (1 - p)) @ X + np.diag(ridge),
        )
        assert (slope, curvature) == approx((gradient[1], hessian[1, 1]), abs=1e-9)
        assert np.vstack(terrain.derivatives(theta)) == approx(np.vstack([gradient, hessian]), abs=1e-9)


@pytest.mark.parametrize("axes", [(1, 2), (2, 0)])
@pytest.mark.parametrize("case", CASES)
def test_a_profile_that_a_sample_guides_is_still_exact(case, axes):
    objective = objective_with(**CASES[case])
    points = np.random.default_rng(2).normal(size=(8, 2)) * np.geomspace(0.1, 10, 8)[:, None]
    wanted = [least_over_the_third(objective, axes, point) for point in points]
    assert Profile(objective, axes).values(points) == approx(wanted, rel=5e-7)


@pytest.mark.parametrize("profiled", [False, True])
@pytest.mark.parametrize("case", CASES)
def test_the_exact_contours_are_at_their_levels_and_the_estimate_s_are_near(case, profiled):
    objective, theta, corner = objective_with(**CASES[case]), np.array([-1.0, 0.3, 0.2]), np.array([3.0, 3.0])

    def height(point):
        return least_over_the_third(objective, (1, 2), point) if profiled else textbook(objective, np.append(-1, point))

    for estimated, tolerance in ((False, 0.01), (True, 0.08)):
        landscape = survey(objective, theta, (1, 2), -corner, corner, profiled, estimated)
        assert landscape.estimated == estimated
        assert landscape.hessian == approx(objective.hessian(theta), abs=tolerance * landscape.hessian.max())
        for level, ring in zip(landscape.levels[4::2], landscape.contours[4::2], strict=True):
            seen = ring[(np.abs(ring) < 3).all(axis=1)][::13]
            assert len(seen) and [height(point) for point in seen] == approx([level] * len(seen), rel=tolerance)


def test_a_sample_keeps_all_of_a_rare_class_and_each_class_s_weight():
    _, y, weights = sample_of(objective_with(share=0.001, summed=True), 2000)
    assert (y.sum(), len(y)) == (30, 1030)
    assert (weights[y].sum(), weights[~y].sum()) == approx((30, 29_970))
