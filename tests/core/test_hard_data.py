"""Far values, years, dates and extreme units, at every degree."""

from collections import Counter

import numpy as np
import pytest
import statsmodels.api as sm
from exact import awkward_table, exact_verdict
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scenes import SIX, YEARS, after, diagnosis_of, noisy, scene_of
from sklearn.preprocessing import PolynomialFeatures

from core import best_fit
from core.model.places import places_of
from core.model.polynomial import Coordinates, Model, terms
from core.model.shares import observed_shares
from core.scene import edits


@pytest.mark.parametrize("degree", range(1, 7))
@pytest.mark.parametrize("n_features", [1, 2])
def test_the_verdict_is_that_of_exact_arithmetic_or_rarely_unknown(n_features, degree):
    count, found = 60 if n_features == 1 or degree < 5 else 20, Counter()
    for seed in range(count):
        x, y = awkward_table(seed, n_features, degree)
        verdict = diagnosis_of(x, y, degree=degree, standardize=True).geometry.separation
        assert verdict in ("unknown", exact_verdict(x, y, degree)), seed
        found[verdict] += 1
    assert found["unknown"] <= count / 10 and min(found[kind] for kind in ("overlap", "quasi-complete", "complete")) > 0


@pytest.mark.parametrize(("seed", "degree"), [(68, 5), (707, 4)])
def test_rounding_error_passes_for_neither_a_gap_nor_an_overlap(seed, degree):
    x, y = awkward_table(seed, 2, degree)
    # The first table is so near the limit that the order of a sum decides whether there is a verdict at all.
    assert diagnosis_of(x, y, degree=degree).geometry.separation in (exact_verdict(x, y, degree), "unknown")


@pytest.mark.parametrize("far", [9999, 1e9])
def test_a_far_point_on_its_own_side_leaves_the_best_fit_alone(far):
    x, y = noisy(200, 3, 1)
    for degree in (1, 3, 6):
        near = best_fit(x, y, degree=degree)
        found = best_fit(np.vstack([x, [[far]]]), [*y, near.predict([far])[0]], degree=degree)
        assert found.predict_proba(x) == approx(near.predict_proba(x), abs=1e-6)


@pytest.mark.parametrize("degree", [3, 6])
@pytest.mark.parametrize("offset", [0, 20_238_000])
def test_newton_reaches_the_best_fit_of_years_and_dates(degree, offset):
    x, y = np.array(YEARS[0]) + offset, np.array(YEARS[1])
    peer = sm.Logit(y, PolynomialFeatures(degree).fit_transform((x - x.mean()) / 10)).fit(disp=0)
    frame = after(scene_of(x, y, degree=degree, standardize=True, method="newton"), 60)
    assert frame.stop_reason == "converged"
    assert frame.model.scores(x.astype(float)) == approx(peer.fittedvalues, abs=1e-4)
    centred = best_fit(x, y, degree=degree).centred
    assert np.polyval([*centred.weights[::-1], centred.bias], x[:, 0] - centred.origin) == approx(peer.fittedvalues)
    assert not offset or np.isnan(best_fit(x, y, degree=degree).bias)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("unit", [1e-101, 1e-160, 1e-300, 1e30])
@pytest.mark.parametrize("method", ["gd", "newton"])
def test_extreme_units_at_degree_3_keep_the_best_loss(unit, standardize, method):
    x, y = noisy(60)
    frame = after(scene_of(x * unit, y, degree=3, standardize=standardize, method=method, learning_rate=1e-100), 30)
    assert frame.optimum.loss == approx(diagnosis_of(x, y, degree=3).optimum.loss)


@given(st.integers(0, 99), st.integers(1, 2), st.integers(1, 6))
def test_a_polynomial_has_the_same_values_in_any_coordinates(seed, n_features, degree):
    rng, products = np.random.default_rng(seed), terms(n_features, degree)
    one, other = (Coordinates(rng.normal(size=n_features), rng.uniform(0.5, 2, n_features)) for _ in range(2))
    model, x = Model(products, rng.normal(size=len(products)), one), rng.normal(size=(9, n_features))
    assert PolynomialFeatures(degree).fit_transform(other.of(x)) @ model.coefficients_in(other) == approx(
        model.scores(x)
    )


def test_swapping_the_classes_mirrors_every_score_and_keeps_the_loss():
    before = after(edits.pinned(after(scene_of(*noisy(30), degree=2, standardize=True, held_out=0.3), 20).scene), 20)
    then = after(edits.swapped(before.scene))
    assert (then.scene.data.y != before.scene.data.y).all() and (then.held_out == before.held_out).all()
    assert then.scores == approx(-before.scores) and then.iterate.measures == approx(before.iterate.measures)
    assert then.scene.pins[0].model.scores(before.scene.data.x) == approx(-before.scores)
    assert after(edits.swapped(scene_of(*SIX))).undecided


@given(st.integers(0, 99), st.sampled_from([1, 40, 15_000]))
def test_places_count_every_point_once(seed, n):
    x, y = noisy(n, seed)
    x = x.round() + 0.0
    places = places_of(*x.T, y)
    found = {
        (across, up, label): count
        for across, up, counts in zip(places.across, places.up, places.counts, strict=True)
        for label, count in enumerate(counts)
        if count
    }
    assert found == Counter(zip(*x.T, y, strict=True))
    assert (np.c_[places.across, places.up][places.of_point] == x).all()


@given(st.integers(0, 99), st.sampled_from([5, 50, 900]), st.sampled_from([0, 1, 9]))
def test_each_observed_share_is_that_of_the_points_in_its_range(seed, n, decimals):
    x, y = noisy(n, seed, 1)
    x = x[:, 0].round(decimals)
    shares = observed_shares(np.sort(x[~y]), np.sort(x[y]))
    groups = [(x >= low) & (x <= high) for low, high in zip(shares.low, shares.high, strict=True)]
    assert (np.sum(groups, axis=0) == 1).all() and shares.counts.tolist() == [group.sum() for group in groups]
    assert shares.shares == approx([y[group].mean() for group in groups])
    assert shares.mean == approx([x[group].mean() for group in groups])
