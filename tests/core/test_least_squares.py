"""The least-squares fit against NumPy and statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scenes import noisy, scene_of
from sklearn.preprocessing import PolynomialFeatures

from core.diagnosis.least_squares import fit as least_squares


def fit(x, y, **settings):
    return least_squares(scene_of(x, y, **settings).problem.design())


@pytest.mark.parametrize("width", [1, 2])
@pytest.mark.parametrize("settings", [{}, {"l2": 3.0, "standardize": True}, {"degree": 4}, {"held_out": 0.3}])
def test_it_is_ordinary_least_squares_on_the_training_points(width, settings):
    x, y = noisy(9000, width=width)
    trains = ~scene_of(x, y, **settings).problem.held_out
    terms = PolynomialFeatures(settings.get("degree", 1)).fit_transform(x[trains])
    assert fit(x, y, **settings).coefficients == approx(sm.OLS(y[trains] * 1.0, terms).fit().params, abs=1e-9)


def test_far_off_repeated_and_constant_features_give_the_same_fitted_values():
    x, y = noisy(50, width=1)
    wanted = np.polyval(np.polyfit(x[:, 0], y, 3), x[:, 0])
    for awkward in (x + 2e6, np.c_[x, 3 * x], np.c_[x, np.full(50, 7.0)]):
        assert fit(awkward, y, degree=3).scores(awkward) == approx(wanted, abs=1e-6)


def test_it_is_found_once_and_needs_points():
    design = scene_of(*noisy(20)).problem.design()
    assert least_squares(design) is least_squares(design)
    assert fit(np.empty((0, 2)), []) is None
