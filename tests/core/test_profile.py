"""The profile is the least of the objective over the third parameter."""

import numpy as np
import pytest
from pytest import approx
from scenes import noisy, objective_of, scene_of
from scipy.optimize import minimize_scalar

from core.diagnosis.landscape import survey
from core.diagnosis.optimum import minimize
from core.diagnosis.profile import Profile


def least_over_the_third(objective, axes, point):
    def value(third):
        theta = np.full(3, third)
        theta[list(axes)] = point
        return objective.value(theta)

    return minimize_scalar(value, bounds=(-500, 500), method="bounded", options={"xatol": 1e-9}).fun


@pytest.mark.parametrize("axes", [(1, 2), (0, 1), (2, 0)])
@pytest.mark.parametrize(
    "settings", [{}, {"l2": 0.3, "penalize_intercept": True}, {"sum": True}, {"l1": 0.2, "l2": 0.1}]
)
def test_its_values_are_scipy_s_near_and_far(axes, settings):
    objective = objective_of(scene_of(*noisy(40, 1), **settings))
    points = np.random.default_rng(0).normal(size=(12, 2)) * np.geomspace(0.1, 40, 12)[:, None]
    wanted = [least_over_the_third(objective, axes, point) for point in points]
    assert Profile(objective, axes).values(points) == approx(wanted, rel=1e-6)


def test_its_contours_lie_at_their_levels_wherever_the_run_is():
    objective, corner = objective_of(scene_of(*noisy(40, 1))), np.array([5.0, 5.0])
    near, far = (survey(objective, np.array([b, 1, 1]), (1, 2), -corner, corner, profiled=True) for b in (0.0, 9.0))
    assert near.levels == approx(far.levels, rel=1e-5)
    for level, contour in zip(near.levels[4:], near.contours[4:], strict=True):
        assert least_over_the_third(objective, (1, 2), contour[7]) == approx(level, rel=0.01)


@pytest.mark.parametrize("axes", [(1, 2), (0, 1), (2, 0)])
@pytest.mark.parametrize("l1", [0.02, 0.2, 5.0])
def test_under_l1_its_contours_close_round_the_optimum(axes, l1):
    objective, corner = objective_of(scene_of(*noisy(40, 1), l1=l1)), np.array([5.0, 5.0])
    landscape = survey(objective, np.array([3.0, -4, 2]), axes, -corner, corner, profiled=True)
    steps = -np.diff(landscape.levels)  # the levels stand above the floor in equal ratios
    floor = landscape.levels[-1] - steps[-1] / (steps[-2] / steps[-1] - 1)
    assert floor == approx(objective.value(minimize(objective)), rel=1e-5)


def test_its_contours_are_finite_where_the_best_intercept_is_past_all_limits():
    objective = objective_of(scene_of(np.array([[-7e89, -4e89], [1.6e90, 4e89]]), np.array([False, True])))
    theta = np.array([0, 6e88, 2e88])
    assert np.isfinite(
        survey(objective, theta, (1, 2), theta[1:] - 4e88, theta[1:] + 4e88, profiled=True).contours
    ).all()
