from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scenes import after, noisy, scene_of
from sklearn import metrics

from core.decisions.threshold import Ranking, theoretical_threshold
from core.logistic import logit


@st.composite
def scored(draw):
    """Scores in halves, so that ties are common, with both classes present."""
    pairs = draw(st.lists(st.tuples(st.integers(-8, 8), st.booleans()), max_size=40))
    z, y = zip(*pairs, (draw(st.integers(-8, 8)), False), (draw(st.integers(-8, 8)), True), strict=True)
    return np.array(z) / 2, np.array(y)


@given(scored(), st.integers(-9, 9))
def test_counts_and_metrics_are_those_of_scikit_learn(points, cut):
    z, y = points
    counts, said = Ranking.of(z, y).confusion(cut / 2), z >= cut / 2
    assert [counts.tn, counts.fp, counts.fn, counts.tp] == metrics.confusion_matrix(y, said).ravel().tolist()
    assert counts.ratio("accuracy") == approx(metrics.accuracy_score(y, said))
    assert counts.ratio("precision") == approx(metrics.precision_score(y, said, zero_division=np.nan), nan_ok=True)
    assert counts.ratio("recall") == approx(metrics.recall_score(y, said))
    assert counts.ratio("specificity") == approx(metrics.recall_score(y, said, pos_label=0))
    assert counts.ratio("f1") == approx(metrics.f1_score(y, said))


@given(scored())
def test_curves_and_areas_are_those_of_scikit_learn(points):
    z, y = points
    ranking = Ranking.of(z, y)
    counts = ranking.confusion(ranking.cuts()[::-1])
    false_alarms, recall, _ = metrics.roc_curve(y, z, drop_intermediate=False)
    assert 1 - counts.ratio("specificity") == approx(false_alarms[1:])
    assert counts.ratio("recall") == approx(recall[1:])
    assert ranking.auc == approx(metrics.roc_auc_score(y, z))
    assert ranking.average_precision == approx(metrics.average_precision_score(y, z))


@given(scored(), st.integers(1, 9), st.integers(0, 9))
def test_the_best_threshold_beats_every_other(points, false_alarm, miss):
    ranking, costs = Ranking.of(*points), (false_alarm, miss)
    every = ranking.confusion(np.arange(-4.25, 4.5, 0.5))
    assert ranking.confusion(logit(ranking.best_threshold(costs))).cost(costs) == every.cost(costs).min()
    assert ranking.confusion(logit(ranking.best_threshold("f1"))).ratio("f1") == approx(every.ratio("f1").max())


def test_ranking_is_by_score_where_probabilities_round_to_one():
    assert Ranking.of(np.array([40.0, 50, 60]), np.array([False, True, True])).auc == 1


@pytest.mark.parametrize(("threshold", "called_1"), [(0, 3), (0.5, 2), (1, 0)])
def test_ties_and_the_ends_of_the_range(threshold, called_1):
    scene = replace(scene_of([[-900], [0], [900]], [0, 1, 1], start=[0, 1]), threshold=threshold)
    assert after(scene).predicted.sum() == called_1


def test_the_threshold_never_moves_the_weights():
    scene = scene_of(*noisy(30))
    assert after(replace(scene, threshold=0.01), 50).iterate.theta.tolist() == after(scene, 50).iterate.theta.tolist()


def test_the_theoretical_threshold():
    assert theoretical_threshold((1, 4)) == approx(0.2)
