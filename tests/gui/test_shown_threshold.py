"""The Threshold tab's counts, metrics and curves are scikit-learn's."""

import numpy as np
import pytest
from lecturer import read
from marks import Picture, color_name, painted_words
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QApplication, QWidget
from pytest import approx
from scipy.special import expit, logit
from sklearn import metrics
from sklearn.calibration import calibration_curve
from textbook import figures, in_order, lopsided, numbers, teach

from gui.plot.plot import Plot

THRESHOLD = 0.39
GRID = np.linspace(0, 1, 201)
CUTS = np.linspace(-logit(0.9999), logit(0.9999), 461)
CELLS = [["True negatives", "False alarms"], ["Misses", "True positives"]]


def scored(user, held=False, count=61, page="scores"):
    """The labels and scores of the points that the tab is about."""
    settings = {"held_out": 0.4} if count < 100 else {}
    book = teach(user, 2, {"tab": "threshold"}, lopsided(count), (-0.9, 0.8, 0.5), **settings)
    user.type(user.workspace.transport.threshold.box, str(THRESHOLD))
    if held:
        user.press(user.tab.held_out)
    user.press(user.tab.pages[page])
    return book.labels[book.held_out == held], book.scores(user.scene.theta)[book.held_out == held]


def counts(y, z, thresholds):
    """TN, FP, FN and TP at each threshold."""
    said = expit(z) >= np.asarray(thresholds)[..., None]
    return [((y == truth) & (said == answer)).sum(axis=-1) for truth in (0, 1) for answer in (0, 1)]


def find(user, name):
    return next(each for each in user.tab.findChildren(QWidget) if each.accessibleName() == name and each.isVisible())


def middle(widget):
    return widget.mapToGlobal(QPoint(widget.width() // 2, widget.height() // 2))


def words(widget):
    return [text for text, _ in painted_words(widget)]


def assert_true_ticks(picture):
    for ticks in (picture.x_ticks, picture.y_ticks):
        assert len(ticks) > 1 and [read(text) for text in ticks] == approx(list(ticks.values()), abs=1e-9)


@pytest.mark.parametrize("held", [False, True])
def test_each_count_is_in_the_row_of_its_truth_and_the_column_of_what_was_said(user, held):
    y, z = scored(user, held)
    wanted = metrics.confusion_matrix(y, expit(z) >= THRESHOLD)
    assert wanted[0, 1] != wanted[1, 0] and wanted[0, 0] != wanted[1, 1]
    for (truth, said), count in np.ndenumerate(wanted):
        cell, row, column = (
            find(user, name) for name in (CELLS[truth][said], f"True class {truth}", f"Predicted class {said}")
        )
        assert words(cell) in ([str(count)], [CELLS[truth][said].lower(), str(count)])
        assert (words(row), words(column)) == ([f"Class {truth}"], [f"Class {said}"])
        assert middle(cell).toTuple() == approx((middle(column).x(), middle(row).y()), abs=3)
        assert middle(row).x() < middle(cell).x() and middle(column).y() < middle(cell).y()
    for k in (0, 1):
        totals = words(find(user, f"All of class {k}")), words(find(user, f"All called class {k}"))
        assert totals == ([str(wanted[k].sum())], [str(wanted[:, k].sum())])
    assert words(find(user, "Rows are what a point is, columns what the model says")) == ["true ↓ said →"]


def test_each_metric_and_the_fraction_in_its_tooltip(user):
    y, z = scored(user)
    (tn, fp, fn, tp), said = counts(y, z, THRESHOLD), expit(z) >= THRESHOLD
    for name, value, fraction in (
        ("Accuracy", metrics.accuracy_score(y, said), f"(TP + TN) / all = {tp + tn} / {len(y)}"),
        ("Precision", metrics.precision_score(y, said), f"TP / (TP + FP) = {tp} / {tp + fp}"),
        ("Recall", metrics.recall_score(y, said), f"TP / (TP + FN) = {tp} / {tp + fn}"),
        ("Specificity", metrics.recall_score(~y, ~said), f"TN / (TN + FP) = {tn} / {tn + fp}"),
        ("F1", metrics.f1_score(y, said), f"2 TP / (2 TP + FP + FN) = {2 * tp} / {2 * tp + fp + fn}"),
    ):
        QApplication.sendEvent(readout := find(user, name), QEnterEvent(*[QPointF(3, 3)] * 3))
        assert words(readout) == [f"{name} {value:.2f}"] and readout.toolTip().endswith(f" = {fraction}</qt>")
    user.key("G")
    loss = user.frame.optimum.loss
    assert numbers(user.tab.remark.text(), "* neither the weights nor the loss (#).") == figures([loss], 4)


@pytest.mark.parametrize("held", [False, True])
def test_each_cell_lights_its_own_points(user, held):
    book = teach(user, 2, {"tab": "threshold", "score_held_out": held}, lopsided(61), (-0.9, 0.8, 0.5), held_out=0.4)
    for (truth, said), name in np.ndenumerate(CELLS):
        find(user, name).click()
        user.key("[")
        says = expit(book.scores(user.scene.theta)) >= user.scene.threshold
        wanted, picture = (book.labels == truth) & (says == said) & (book.held_out == held), Picture(user.canvas)
        lit = np.array([marker.at for marker in picture.markers if not marker.faded]).reshape(-1, 2)
        assert in_order(lit) == approx(in_order(book.points[wanted]), abs=0.03)
        assert in_order(picture.places("ring")) == approx(in_order(book.points[wanted & (truth != said)]))


def test_the_lit_points_follow_each_change_made_alone(user):
    book = teach(user, 2, {"tab": "threshold"}, lopsided(61), (-0.9, 0.8, 0.5), held_out=0.4)
    seen = []
    for change, truth, said, held in (
        (find(user, "True negatives").click, 0, 0, False),
        (lambda: user.type(user.workspace.transport.threshold.box, "0.2"), 0, 0, False),
        (lambda: user.session.go_to(40), 0, 0, False),
        (lambda: user.press(user.tab.held_out), 0, 0, True),
        (find(user, "True positives").click, 1, 1, True),
    ):
        change()
        user.paint()
        says = expit(book.scores(book.path(user.scene.step)[-1])) >= user.scene.threshold
        wanted = (book.labels == truth) & (says == said) & (book.held_out == held)
        lit = np.array([marker.at for marker in Picture(user.canvas).markers if not marker.faded])
        assert in_order(lit) == approx(in_order(book.points[wanted]), abs=0.03) and wanted.tolist() not in seen[-1:]
        seen.append(wanted.tolist())
    user.session.show_tab("training")
    user.paint()
    assert not any(marker.faded for marker in Picture(user.canvas).markers)


def test_lit_points_grow_with_their_pull(user):
    book = teach(user, 2, {"tab": "threshold", "cell": "tn"}, lopsided(61))
    plain = Picture(user.canvas).markers[0].size
    user.menu("Points sized by their pull |p − y|")
    sizes = [marker.size for marker in Picture(user.canvas).markers if marker.faded]
    assert sorted(sizes) == approx(sorted(plain * (0.5 + 1.9 * np.sqrt(np.abs(book.errors(user.scene.theta))))))


@pytest.mark.parametrize("held", [False, True])
def test_the_sigmoid_its_slope_the_scores_and_the_cut(user, held):
    y, z = scored(user, held)
    user.press(user.tab.scores.slope)
    picture = Picture(user.tab.scores.plot)
    across = np.linspace(picture.low[0], picture.high[0], 300)
    assert picture.apart(picture.one("line", "text"), across, expit(across)) < 0.7
    assert picture.apart(picture.one("line", "good"), across, np.gradient(expit(across), across)) < 0.7
    assert picture.label("σ′").text == "σ′ = p(1 − p)"
    for label, shape in enumerate(("circle", "triangle")):
        places = picture.places(shape, f"class_{label}")
        assert np.sort(places[:, 0]) == approx(np.sort(z[y == label])) and places[:, 1] == approx(label, abs=0.01)
        assert picture.holds(places).all()
    assert {marker.hollow for marker in picture.markers} == {held}
    level, cut = picture.all("line", "accent")
    assert level.points[:, 1] == approx(THRESHOLD) and cut.points[:, 0] == approx(logit(THRESHOLD))
    assert picture.one("dot").at == approx((logit(THRESHOLD), THRESHOLD))
    assert numbers(picture.label("p =").text, "p = # at z = #") == figures([THRESHOLD, logit(THRESHOLD)], 3)
    assert_true_ticks(picture)


def test_many_scores_are_two_histograms_each_to_its_own_scale(user):
    y, z = scored(user, count=400)
    picture, heights, wanted = Picture(user.tab.scores.plot), [], []
    for label in (0, 1):
        corners = picture.one("area", f"class_{label}").points
        edges = np.unique(corners[:, 0].round(9))
        flat = np.flatnonzero(np.diff(corners[:, 0]) > 1e-9)
        heights += [(corners[flat, 1] - label) * (-1 if label else 1)]
        wanted += [np.histogram(z[y == label], edges)[0]]
    assert np.sum(wanted) == 400 and 0.2 < np.max(heights) <= 0.5
    assert np.array(heights) / np.max(heights) == approx(wanted / np.max(wanted, axis=1, keepdims=True), abs=1e-9)


@pytest.mark.parametrize("held", [False, True])
def test_the_roc_and_precision_recall_curves_their_areas_and_the_point_in_force(user, held):
    y, z = scored(user, held, page="curves")
    tn, fp, fn, tp = counts(y, z, THRESHOLD)
    roc = Picture(user.tab.curves.roc)
    assert roc.apart(roc.one("line", "text"), *metrics.roc_curve(y, z)[:2]) < 0.7
    assert roc.apart(roc.one("line", "muted"), (0, 1), (0, 1)) < 0.1 and roc.scale[0] == approx(-roc.scale[1], abs=1)
    assert roc.one("dot").at == approx((fp / (fp + tn), tp / (tp + fn)))
    assert {"False alarm rate", "Recall"} <= set(roc.texts)
    assert list(roc.legend) == [f"AUC {metrics.roc_auc_score(y, z):.3f}"]
    curve = Picture(user.tab.curves.others["precision-recall"])
    precision, recall, _ = metrics.precision_recall_curve(y, z)
    assert curve.apart(curve.one("line", "text"), recall.repeat(2)[1:-1], precision[:-1].repeat(2)) < 0.7
    assert curve.one("line", "muted").points[:, 1] == approx(y.mean())
    assert curve.one("dot").at == approx((tp / (tp + fn), tp / (tp + fp)))
    assert list(curve.legend) == [f"AP {metrics.average_precision_score(y, z):.3f}"]
    assert_true_ticks(curve)


def test_youden_s_point_is_the_farthest_above_the_diagonal(user):
    y, z = scored(user, page="curves")
    user.press(user.tab.curves.youden)
    across, up = Picture(user.tab.curves.roc).one("dot").at
    false_alarms, recall, _ = metrics.roc_curve(y, z)
    assert up - across == approx((recall - false_alarms).max())


def test_a_pinned_run_keeps_its_curve(user):
    y, z = scored(user, page="curves")
    user.session.pin()
    user.session.go_to(400)
    user.settle()
    roc = Picture(user.tab.curves.roc)
    assert roc.apart(roc.named(f"{metrics.roc_auc_score(y, z):.3f}"), *metrics.roc_curve(y, z)[:2]) < 0.7


def test_each_metric_against_the_threshold_in_the_stroke_beside_its_name(user):
    y, z = scored(user, page="curves")
    user.choose(user.tab.curves.chooser, "Metrics")
    picture, (tn, fp, fn, tp) = Picture(user.tab.curves.others["metrics"]), counts(y, z, GRID)
    for name, top, bottom in (
        ("F1", 2 * tp, 2 * tp + fp + fn),
        ("Precision", tp, tp + fp),
        ("Recall", tp, tp + fn),
        ("Specificity", tn, tn + fp),
        ("Accuracy", tp + tn, tp + tn + fp + fn),
    ):
        line = picture.one("line", color_name(find(user, name).stroke.pen.color()))
        assert picture.apart(line, GRID[bottom > 0], top[bottom > 0] / bottom[bottom > 0]) < 0.7
    assert picture.one("line", "accent").points[:, 0] == approx(THRESHOLD)


def test_calibration_and_the_brier_score(user):
    y, z = scored(user, count=400, page="curves")
    user.choose(user.tab.curves.chooser, "Calibration")
    picture = Picture(user.tab.curves.others["calibration"])
    observed, predicted = calibration_curve(y, expit(z), n_bins=10, strategy="uniform")
    assert picture.apart(picture.one("line", "text"), predicted, observed) < 0.7
    assert numbers(picture.entry("Brier"), "Brier #") == figures([metrics.brier_score_loss(y, expit(z))], 3)


@pytest.mark.parametrize("held", [False, True])
def test_the_cost_per_case_its_marks_and_its_number(user, held):
    y, z = scored(user, held, page="costs")

    def cost(thresholds):
        _, fp, fn, _ = counts(y, z, thresholds)
        return (2 * fp + 7 * fn) / len(y)

    user.type(find(user, "Cost of a false alarm"), "2")
    user.type(find(user, "Cost of a miss"), "7")
    picture = Picture(user.tab.costs.plot)
    assert picture.apart(picture.named("held out" if held else "training"), CUTS, cost(expit(CUTS))) < 0.7
    theory, cheapest = (expit(picture.named(name).at[0]) for name in ("theory", "cheapest"))
    assert theory == approx(2 / 9) and cost(cheapest) == cost(np.append(expit(z), 1)).min()
    assert numbers(picture.entry("cheapest"), "cheapest #") == approx([cheapest])
    assert picture.one("dot arrow").at == approx((logit(THRESHOLD), min(cost(THRESHOLD), picture.high[1])))
    assert [numbers(text, "# a case*") for text in picture.texts if "a case" in text] == [figures([cost(THRESHOLD)], 3)]
    assert [read(text) for text in picture.x_ticks] == approx(expit(list(picture.x_ticks.values())))


def test_a_cost_off_the_scale_is_marked(user):
    user.load("screening", 500, view={"tab": "threshold", "threshold_page": "costs"})
    user.type(user.workspace.transport.threshold.box, "0")
    picture = Picture(user.tab.costs.plot)
    assert "0.99 a case (off the scale)" in picture.texts and picture.one("arrow").at[1] == approx(picture.high[1])


def test_a_rarer_class_keeps_sensitivity_and_specificity_and_loses_its_ppv(user):
    y, z = scored(user, count=400)
    user.choose(user.tab.scores.vocabulary, "Sensitivity, PPV")
    user.press(user.tab.pages["prevalence"])
    tn, fp, fn, tp = counts(y, z, THRESHOLD)
    sensitivity, specificity, page = tp / (tp + fn), tn / (tn + fp), user.tab.prevalence
    for prevalence in (0.4, 0.02):
        user.type(page.dial.box, str(prevalence))
        found, alarmed = prevalence * sensitivity, (1 - prevalence) * (1 - specificity)
        shown = [numbers(find(user, name).text(), f"{name} #")[0] for name in ("Sensitivity", "Specificity", "PPV")]
        assert shown == approx([sensitivity, specificity, found / (found + alarmed)], abs=0.005)
        cells = {cell: read(widget.count) for cell, widget in user.tab.matrix.cells.items()}
        assert sum(cells.values()) == 1000 and (cells["tp"], cells["fp"]) == approx(
            (1000 * found, 1000 * alarmed), abs=1
        )
        picture = Picture(page.plot)
        assert (len(picture.all("bar", "class_1")), len(picture.all("bar", "text"))) == (cells["tp"], cells["fn"])
        assert len(picture.all("dot")) == cells["fp"] + cells["tn"]
        user.press(page.best)
        assert user.scene.threshold == approx(expit(logit(y.mean()) - logit(prevalence)), abs=0.01)
        user.type(user.workspace.transport.threshold.box, str(THRESHOLD))


@pytest.mark.parametrize("page", ["scores", "curves", "costs", "prevalence"])
def test_every_plot_follows_a_step(user, page):
    scored(user, page=page)
    plots = [plot for plot in user.tab.findChildren(Plot) if plot.isVisible()]
    before = [Picture(plot).screen for plot in plots]
    user.session.go_to(200)
    user.paint()
    assert 1 <= len(plots) <= 2
    assert all((Picture(plot).screen != old).any() for plot, old in zip(plots, before, strict=True))
