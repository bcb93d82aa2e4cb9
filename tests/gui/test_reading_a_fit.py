"""The jump to the best fit, a new case, the band, the fit's table, and another model's scores."""

import numpy as np
import pytest
import statsmodels.api as sm
from lecturer import read
from marks import Picture
from pytest import approx
from scipy.special import expit
from sklearn.metrics import brier_score_loss
from textbook import figures, numbers

from gui.dialogs.table_preview import TablePreview


@pytest.fixture
def fit(user):
    user.load("challenger")
    user.key("G")
    user.settle()
    return sm.GLM(user.scene.data.y, sm.add_constant(user.scene.data.x), sm.families.Binomial()).fit()


def test_the_jump_lands_on_the_best_fit_is_marked_and_can_be_undone(user, fit):
    assert user.frame.model.coefficients == approx(fit.params) and "best fit" in user.verdict
    assert "jump" in Picture(user.tab.loss_plot).texts
    user.key("Ctrl+Z")
    assert user.scene.step == 0 and not user.scene.theta.any()


def test_the_threshold_tab_offers_the_jump_until_the_fit_is_finished(user):
    user.load("screening", view={"tab": "threshold"})
    assert "Not trained" in user.tab.remark.text()
    user.press(user.tab.best_fit)
    user.settle()
    assert user.scene.theta == approx(user.frame.optimum.theta) and not user.tab.best_fit.isVisible()


def test_the_cut_is_labelled_in_the_data_s_units(user, fit):
    label = Picture(user.canvas).label("temperature ≤").text
    assert numbers(label, "temperature ≤ #") == figures([-fit.params[0] / fit.params[1]], 3)


def test_a_new_case_is_scored_with_its_band_and_does_not_train(user, fit):
    user.key("K")
    bar = user.stage.plane.case_bar
    user.type(bar.boxes[0], "31")
    user.session.toggle_overlay("band")
    user.settle()
    z, (low, high) = fit.params @ [1, 31], fit.get_prediction([1, 31]).conf_int()[0]
    shown = numbers(bar.reading.text(), "z = # odds # : 1 p = # (95%: # to #) says damaged")
    assert shown == approx([z, np.exp(z), expit(z), low, high], rel=0.01) and len(user.scene.data) == 23
    assert Picture(user.canvas).holds(np.array([31, expit(z)]))
    user.key("R")
    user.load("overlapping")
    user.key("Ctrl+Z")
    assert user.scene.view.case == (31,)


def test_clicking_the_equation_opens_the_table_of_the_fit(user, fit):
    user.press(user.stage.plane.equation)
    words = user.stage.plane.table.box.words
    for value in (*fit.params, *fit.bse, np.exp(fit.params[1]), *np.exp(fit.conf_int()[1]), fit.deviance):
        assert any(read(word) == approx(value, rel=1e-3) for word in words.split() if word[-1].isdigit())


def test_scores_are_offered_as_they_are_and_play_recalibrates_them(user, tmp_path):
    rng = np.random.default_rng(3)
    z = rng.normal(size=300)
    scores, y = expit(3 * z).round(2), rng.random(300) < expit(z)
    rows = (f"{score},{label:d}" for score, label in zip(scores, y, strict=True))
    (path := tmp_path / "scores.csv").write_text("\n".join(["score,label", *rows]))
    user.documents.opener.open(path)
    user.wait_until(lambda: user.window.findChild(TablePreview))
    preview = user.window.findChild(TablePreview)
    user.wait_until(preview.open_button.isEnabled)
    assert preview.scores.isVisible() and preview.scores.isChecked()
    user.press(preview.open_button)
    user.focus()
    user.settle()
    for threshold in (0, 0.01, 0.29, 0.5, 0.57, 0.999):
        user.type(user.workspace.transport.threshold.box, str(threshold))
        said, cells = scores >= threshold, user.tab.matrix.cells
        assert (read(cells["tp"].count), read(cells["fp"].count)) == ((said & y).sum(), (said & ~y).sum())
    user.session.go_to(500, 60)
    user.settle()
    assert "Recalibrated" in user.tab.remark.text() and user.frame.ranking.brier < brier_score_loss(y, scores)
