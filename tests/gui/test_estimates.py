"""With many points an estimate may come first. It says so, and the exact picture follows."""

from threading import Event

import numpy as np
import pytest
from lecturer import PATIENCE, read
from marks import Picture
from pytest import approx
from scipy.special import expit
from sklearn import metrics

from core.decisions.estimate import EstimatedRanking
from core.model.dataset import Dataset
from core.scene.scene import Scene
from gui.documents.painted.pictures import hidden_stage
from gui.files.sources import example_scene
from gui.panels import landscape


def crowd(count, share):
    """Rounded, so that scores tie."""
    random = np.random.default_rng(3)
    y = random.random(count) < share
    return Scene.of(Dataset.empty().added((random.normal(size=(count, 2)) + np.outer(y, [1.5, 0.7])).round(1), y))


@pytest.fixture
def gate(monkeypatch):
    """Exact surveys wait until it is set."""
    opened, surveyed = Event(), landscape.surveyed
    monkeypatch.setattr(landscape, "surveyed", lambda *args: opened.wait(PATIENCE) and surveyed(*args))
    yield opened
    opened.set()


@pytest.mark.parametrize("sliced", [False, True])
def test_the_landscape_is_a_labelled_estimate_until_it_is_exact(user, gate, sliced):
    user.load(crowd(30_000, 0.02), 3, view={"sliced": sliced})
    user.session.show_tab("landscape")
    user.wait_until(lambda: user.tab.plot.landscape)
    tab, first = user.tab, user.tab.plot.landscape
    assert first.estimated and not user.stage.settled and tab.fixed.text().startswith("estimate, a ")
    assert "estimate" in Picture(tab.plot).texts
    user.window.resize(1100, 720)  # a new view does not wait for the survey of the old one
    user.wait_until(lambda: tab.plot.landscape is not first)
    assert tab.plot.landscape.estimated and not user.stage.settled
    gate.set()
    user.settle()
    assert not tab.plot.landscape.estimated and tab.fixed.text().startswith("a ")
    assert "estimate" not in Picture(tab.plot).texts


def test_a_slow_step_s_arrow_comes_with_the_exact_landscape(user, gate):
    user.load(crowd(360_000, 0.5), degree=6, standardize=True, learning_rate=0.5)
    user.session.show_tab("landscape")
    user.wait_until(lambda: user.tab.plot.landscape)
    assert not Picture(user.tab.plot).all("arrow")
    gate.set()
    user.settle()
    assert Picture(user.tab.plot).all("arrow")


def play_and_hold(user):
    """Playing, with no further step to come."""
    user.workspace.playback.set_speed(0.1)
    step = user.scene.step
    user.workspace.playback.play()
    user.wait_until(lambda: user.scene.step > step)
    user.workspace.playback._timer.blockSignals(True)


@pytest.mark.parametrize(("share", "held_out"), [(0.4, False), (0.01, True)])
def test_the_curves_are_marked_estimates_while_playing_and_exact_when_paused(user, share, held_out):
    view = {"tab": "threshold", "threshold_page": "curves", "score_held_out": held_out}
    user.load(crowd(160_000, share), 2, view=view, held_out=0.3)
    user.session.pin()
    user.settle()
    pinned, plots = user.scene.theta, (user.tab.curves.roc, user.tab.curves.others["precision-recall"])
    play_and_hold(user)
    among = user.frame.held_out == held_out
    x, y = user.scene.data.x[among], user.scene.data.y[among]
    scores = [theta[0] + x @ theta[1:] for theta in (user.scene.theta, pinned)]
    for playing in (True, False):
        for plot, measure in zip(plots, (metrics.roc_auc_score, metrics.average_precision_score), strict=True):
            written = [entry.split()[-1] for entry in plot.accessibleDescription().split(", ")[-2:]]
            assert [entry.startswith("≈") for entry in written] == [playing] * 2
            shown = [read(entry.removeprefix("≈")) for entry in written]
            assert shown == approx([measure(y, z) for z in scores], abs=0.02 if playing else 0.00051)
            assert ("estimate" in Picture(plot).texts) == playing
        cells = [read(user.tab.matrix.cells[cell].count) for cell in ("tn", "fp", "fn", "tp")]
        assert cells == metrics.confusion_matrix(y, scores[0] >= 0).ravel().tolist()
        user.workspace.playback.pause()
        user.paint()


@pytest.mark.parametrize("page", ["scores", "costs"])
def test_the_other_plots_are_marked_too_but_an_export_is_exact(user, page):
    # So few are held out that they are ranked exactly, but the Costs page has the training points' curve too.
    view = {"tab": "threshold", "threshold_page": page, "score_held_out": page == "costs"}
    user.load(crowd(160_000, 0.3), 2, view=view, held_out=0.1)
    play_and_hold(user)
    assert "estimate" in Picture(getattr(user.tab, page).plot).texts
    with hidden_stage(user.scene, 1280, 720) as stage:
        assert not getattr(stage.tabs["threshold"], page).plot.shows_an_estimate()


def test_a_sample_that_is_a_fair_one_gives_the_whole_s_numbers():
    random = np.random.default_rng(4)
    negatives, positives = random.normal(-1, 1, 400).round(1), random.normal(1, 1, 300).round(1)
    z, y = np.concatenate([negatives.repeat(7), positives.repeat(2)]), np.repeat([False, True], [2800, 600])
    ranking = EstimatedRanking(negatives, positives, (2800, 600))
    assert ranking.auc == approx(metrics.roc_auc_score(y, z))
    assert ranking.average_precision == approx(metrics.average_precision_score(y, z))
    assert ranking.brier == approx(metrics.brier_score_loss(y, expit(z)))
    assert ranking.prevalence == approx(y.mean()) and ranking.places.counts.sum(axis=0).tolist() == [2800, 600]
    bins = (10 * expit(z)).astype(int)
    assert ranking.calibration.shares == approx([y[bins == k].mean() for k in np.unique(bins)])
    assert ranking.calibration.mean == approx([expit(z)[bins == k].mean() for k in np.unique(bins)])


def test_an_estimate_that_is_overtaken_by_another_scene_does_no_harm(user):
    user.load("one-feature", size=20_000)
    user.session.show_tab("landscape")
    user.session.load("Load", example_scene("ring"))  # on the Training tab, before the landscape has begun
    user.wait_until(lambda: user.stage.tabs["landscape"].settled)
    assert user.scene.view.tab == "training"
