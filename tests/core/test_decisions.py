"""Calibration, the best thresholds, the base rate and the fit's uncertainty, against scikit-learn and statsmodels."""

import math
from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import assume, example, given
from hypothesis import strategies as st
from pytest import approx
from scenes import APART, SIX, after, noisy, scene_of
from scipy.special import expit, logit
from sklearn import metrics
from sklearn.calibration import calibration_curve

from core.decisions.prevalence import among, at_prevalence, best_threshold_at
from core.decisions.threshold import Ranking
from core.diagnosis.uncertainty import Z_95
from core.limits import InputError
from core.model.dataset import Dataset
from core.scene import edits
from core.scene.scene import Scene

seeds = st.integers(0, 999)
costs = st.tuples(st.integers(1, 99), st.integers(1, 99))
prevalences = st.sampled_from([0.0001, 0.001, 0.01, 0.2, 0.5, 0.9])
twentieths = st.integers(0, 20).map(lambda k: k / 20)


@st.composite
def labelled(draw, values):
    """With both classes present."""
    pairs = draw(st.lists(st.tuples(values, st.booleans()), max_size=40))
    scores, y = zip(*pairs, (draw(values), False), (draw(values), True), strict=True)
    return np.array(scores), np.array(y)


scored = labelled(st.integers(-16, 16).map(lambda k: k / 4))


def scores_scene(p, y):
    return Scene.of_table(replace(Dataset.of(np.reshape(p, (-1, 1)), y), is_scores=True))


def cells(counts):
    return [counts.tn, counts.fp, counts.fn, counts.tp]


def glm(X, y):
    return sm.GLM(y.astype(float), X, family=sm.families.Binomial()).fit(tol=1e-13)


def with_intercept(x):
    return np.column_stack([np.ones(len(x)), x])


# Calibration


@given(scored)
def test_the_brier_score_is_that_of_scikit_learn(points):
    z, y = points
    assert Ranking.of(z, y).brier == approx(metrics.brier_score_loss(y, expit(z)))


@given(seeds, st.sampled_from([(8, 5), (299, 5), (300, 10), (2000, 10)]))
def test_calibration_bins_are_those_of_scikit_learn(seed, sizes):
    n, n_bins = sizes
    x, y = noisy(n, seed, width=1)
    bins = Ranking.of(x[:, 0], y).calibration
    observed, predicted = calibration_curve(y, expit(x[:, 0]), n_bins=n_bins, strategy="uniform")
    assert bins.shares == approx(observed)
    assert bins.mean == approx(predicted)
    assert bins.counts.sum() == n


def test_a_score_on_a_calibration_edge_is_in_the_upper_bin():
    p = np.repeat(np.arange(11) / 10, 30)
    bins = after(scores_scene(p, np.arange(len(p)) % 2)).ranking.calibration
    assert bins.counts.tolist() == [30] * 9 + [60]


# The best thresholds


@given(scored)
def test_youdens_point_is_the_highest_above_the_diagonal(points):
    z, y = points
    false_alarms, recall, _ = metrics.roc_curve(y, z, drop_intermediate=False)
    said = expit(z) >= Ranking.of(z, y).best_threshold("youden")
    assert metrics.balanced_accuracy_score(y, said, adjusted=True) == approx((recall - false_alarms).max())


@given(scored, costs)
def test_the_cheapest_threshold_has_the_least_cost_per_case(points, costs):
    z, y = points
    false_alarms, recall, _ = metrics.roc_curve(y, z, drop_intermediate=False)
    least = (costs[0] * false_alarms * (1 - y.mean()) + costs[1] * (1 - recall) * y.mean()).min()
    ranking = Ranking.of(z, y)
    assert ranking.confusion(logit(ranking.best_threshold(costs))).cost_per_case(costs) == approx(least)


@given(seeds, st.sampled_from([3, 30, 300]), st.floats(-9, 9), st.integers(1, 2))
def test_the_shortest_threshold_makes_the_same_decisions(seed, n, cut, fewest):
    x, y = noisy(n, seed, width=1)
    z, threshold = 2 * x[:, 0], float(expit(cut))
    shortest = Ranking.of(z, y).shortest_like(threshold, fewest)
    assert 0 < shortest < 1
    assert ((expit(z) >= shortest) == (expit(z) >= threshold)).all()


@given(seeds, st.sampled_from([3, 30, 300]), st.floats(-4, 4))
def test_no_shorter_threshold_makes_the_same_decisions(seed, n, cut):
    x, y = noisy(n, seed, width=1)
    p, threshold = np.sort(expit(x[:, 0])), float(expit(cut))
    shortest = Ranking.of(x[:, 0], y).shortest_like(threshold)
    scale = 10 ** (len(np.format_float_positional(shortest)) - len("0.") - 1)
    assert p.searchsorted(threshold) not in p.searchsorted(np.arange(1, scale) / scale)


# Prevalence


@given(scored, st.integers(-8, 8), prevalences, costs)
def test_metrics_at_a_prevalence_are_those_of_reweighted_points(points, cut, prevalence, costs):
    z, y = points
    said, weights = z >= cut / 4, np.where(y, prevalence / y.sum(), (1 - prevalence) / (~y).sum())
    shares = at_prevalence(Ranking.of(z, y).confusion(cut / 4), prevalence)
    ppv, npv = metrics.precision_score(
        y, said, labels=[1, 0], average=None, sample_weight=weights, zero_division=np.nan
    )
    assert [shares.ratio("precision"), shares.ratio("npv")] == approx([ppv, npv], nan_ok=True)
    assert shares.ratio("recall") == approx(metrics.recall_score(y, said))
    assert shares.ratio("specificity") == approx(metrics.recall_score(y, said, pos_label=0))
    assert shares.cost_per_case(costs) == approx(weights @ (np.where(y, costs[1], costs[0]) * (said != y)))


def test_a_good_test_for_a_rare_illness_mostly_raises_false_alarms():
    y = np.arange(200) < 100
    z = np.concatenate([np.where(np.arange(100) < 90, 1.0, -1.0), np.where(np.arange(100) < 9, 1.0, -1.0)])
    counts = Ranking.of(z, y).confusion(0.0)
    assert at_prevalence(counts, 0.01).ratio("precision") == approx(0.9 * 0.01 / (0.9 * 0.01 + 0.09 * 0.99))
    assert cells(among(1000, counts, 0.01)) == [901, 89, 1, 9]


@given(scored, st.integers(-8, 8), prevalences, st.sampled_from([1000, 10_000]))
def test_the_crowd_is_within_a_person_of_the_shares(points, cut, prevalence, people):
    counts = Ranking.of(*points).confusion(cut / 4)
    crowd = among(people, counts, prevalence)
    assert crowd.total == people
    assert min(cells(crowd)) >= 0
    assert cells(crowd) == approx(people * np.array(cells(at_prevalence(counts, prevalence))), abs=1)


@given(prevalences, prevalences, costs)
def test_at_the_best_threshold_for_a_prevalence_either_decision_costs_the_same(prevalence, observed, costs):
    p = best_threshold_at(prevalence, observed, costs)
    ill, well = p * prevalence / observed, (1 - p) * (1 - prevalence) / (1 - observed)
    assert costs[0] * well == approx(costs[1] * ill, rel=1e-5)


# Reading the fit


@given(seeds, st.integers(1, 2), st.booleans(), st.booleans(), st.sampled_from([(1, 0), (0.1, 0), (30, 500)]))
def test_the_fits_table_is_that_of_statsmodels(seed, width, standardize, summed, units):
    x, y = noisy(80, seed, width)
    x = x * units[0] + units[1]
    optimum = after(scene_of(x, y, standardize=standardize, sum=summed)).optimum
    fit, origin = glm(with_intercept(x), y), np.zeros(width)
    assert optimum.deviance == approx(fit.deviance)
    assert optimum.uncertainty.standard_errors(origin) == approx(fit.bse, rel=1e-5)
    assert optimum.odds_ratios(origin) == approx(np.exp(fit.params[1:]), rel=1e-5)
    intervals = np.column_stack([optimum.odds_ratios(origin, shift) for shift in (-Z_95, Z_95)])
    assert intervals == approx(np.exp(fit.conf_int()[1:]), rel=1e-5)


@given(seeds, st.integers(1, 3), st.sampled_from([0, 0.25]))
def test_the_band_and_centred_errors_are_those_of_statsmodels(seed, degree, held_out):
    x, y = noisy(120, seed, width=1)
    frame = after(scene_of(x + 2000, y, degree=degree, standardize=True, held_out=held_out))
    optimum, trains, grid = frame.optimum, ~frame.held_out, np.linspace(-4, 4, 9)
    fit = glm(np.vander(x[trains, 0], degree + 1, increasing=True), y[trains])
    expected = fit.get_prediction(np.vander(grid, degree + 1, increasing=True)).conf_int()
    assert np.column_stack(optimum.uncertainty.band(optimum.model, grid[:, None] + 2000)) == approx(expected, abs=1e-6)
    assert optimum.uncertainty.standard_errors(np.array([2000.0])) == approx(fit.bse, rel=1e-5)
    assert optimum.deviance == approx(fit.deviance)


def test_there_are_no_standard_errors_under_a_penalty_or_with_redundant_terms():
    assert after(scene_of(*SIX, l2=0.1)).optimum.uncertainty is None
    assert after(scene_of(np.array(SIX[0]) * [1, 2], SIX[1])).optimum.uncertainty is None


@given(seeds, st.booleans(), st.integers(0, 3))
def test_the_jump_to_the_best_fit_is_one_step_and_lands_on_it(seed, standardize, steps):
    x, y = noisy(80, seed)
    frame = after(scene_of(x, y, standardize=standardize), steps)
    landed = after(edits.jumped(frame.scene, frame.best_weights()))
    assert landed.model.coefficients == approx(glm(with_intercept(x), y).params, abs=1e-6)
    assert (landed.scene.step, landed.stop_reason, landed.unfinished) == (steps + 1, "converged", False)


def test_separable_points_have_no_best_fit_to_jump_to():
    with pytest.raises(InputError):
        after(scene_of(*APART)).best_weights()


# Another model's scores


@given(labelled(twentieths))
@example((np.array([0.0, 0.0, 1.0, 1.0]), np.array([False, True, False, True])))
@example((np.array([0.0, 5e-324, 1e-300, 1 - 2**-53, 1.0]), np.array([False, True, False, True, False])))
def test_counts_of_scores_as_given_are_exact_at_every_threshold(points):
    p, y = points
    scene = scores_scene(p, y)
    for threshold in {0.0, 0.5, *p[p < 1].tolist()}:
        frame = after(replace(scene, threshold=threshold))
        expected = np.bincount(2 * y + (p >= threshold), minlength=4).tolist()
        assert cells(frame.counts) == cells(frame.confusion()) == expected, threshold
    assert frame.as_given


@given(labelled(twentieths | st.floats(1e-9, 1 - 1e-9).map(lambda p: round(p, 9))))
def test_measures_of_scores_as_given_are_those_of_scikit_learn(points):
    p, y = points
    ranking = after(scores_scene(p, y)).ranking
    assert ranking.auc == approx(metrics.roc_auc_score(y, p))
    assert ranking.average_precision == approx(metrics.average_precision_score(y, p))
    assert ranking.brier == approx(metrics.brier_score_loss(y, p))


@given(labelled(twentieths), costs)
def test_the_cheapest_threshold_for_scores_as_given_beats_every_other(points, costs):
    p, y = points
    ranking = after(scores_scene(p, y)).ranking

    def cost(threshold):
        said = (p >= threshold) & (threshold < 1)  # a threshold of 1 calls nothing class 1
        return costs[0] * (said & ~y).sum() + costs[1] * (~said & y).sum()

    assert cost(ranking.shortest_like(ranking.best_threshold(costs))) == min(map(cost, np.arange(41) / 40))


@given(seeds)
def test_recalibration_fits_the_log_odds_and_leaves_out_certain_scores(seed):
    x, y = noisy(80, seed, width=1)
    frame = after(scores_scene([*expit(3 * x[:, 0]), 0, 1], [*y, False, True]))
    assume(frame.optimum)
    assert frame.optimum.model.coefficients == approx(glm(with_intercept(3 * x), y).params, abs=1e-6)


def test_a_certain_score_that_is_wrong_has_an_infinite_loss():
    assert after(scores_scene([0.0, 0.3, 0.6], [True, False, True])).whole_loss(0.5) == math.inf


@pytest.mark.parametrize("score", [-0.01, 1.01])
def test_a_score_must_be_a_probability(score):
    with pytest.raises(InputError, match="from 0 to 1"):
        scores_scene([0.2, score], [False, True])
