import numpy as np
import pytest
from lecturer import has_color_at, read
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QApplication
from pytest import approx
from scenes import scene_of
from scipy.special import expit, logit
from sklearn.metrics import confusion_matrix

from gui.theme import look


@pytest.fixture
def tab(user):
    user.load("overlapping", 60, view={"tab": "threshold"})
    return user.tab


def hover(widget):
    QApplication.sendEvent(widget, QEnterEvent(*[QPointF(3, 3)] * 3))


def drag_metrics_line(user, tab):
    user.choose(tab.chooser, "Metrics")
    user.drag((0.5, 0.5), (0.25, 0.5), tab.curves)
    user.choose(tab.chooser, "ROC")


HANDLES = {
    "slider": (
        lambda user, tab: user.slide(user.workspace.transport.threshold.slider, 0.4),
        expit(-0.2 * logit(0.9999)),
    ),
    "typed": (lambda user, tab: user.type(user.workspace.transport.threshold.box, "0.123"), 0.123),
    "keys": (lambda user, tab: user.key("]", "]", "]", "["), 0.6),
    "cut": (lambda user, tab: user.drag((0, 0.9), (1.5, 0.9), tab.scores), expit(1.5)),
    "level": (lambda user, tab: user.drag((-5, 0.5), (-5, 0.2), tab.scores), 0.2),
    "cost": (lambda user, tab: user.drag((0.5, 5), (0.8, 5), tab.cost_plot), 0.8),
    "metrics": (drag_metrics_line, 0.25),
    "roc": (lambda user, tab: user.drag((0.1, 0.8), (0.5, 0.97), tab.curves), None),
}


@pytest.mark.parametrize("handle", HANDLES)
def test_each_handle_moves_all_the_others_the_line_and_the_matrix(user, tab, handle):
    move, expected = HANDLES[handle]
    theta, loss = user.scene.theta, tab.remark.text()
    move(user, tab)
    threshold, data = user.scene.threshold, user.scene.data
    (tn, fp), (fn, tp) = confusion_matrix(data.y, expit(theta[0] + data.x @ theta[1:]) >= threshold)
    assert threshold == approx(expected, abs=0.02) if expected else fp / (fp + tn) == approx(0.5, abs=0.04)
    assert {cell: read(widget.count) for cell, widget in tab.matrix.cells.items()} == {
        "tn": tn,
        "fp": fp,
        "fn": fn,
        "tp": tp,
    }
    dial = user.workspace.transport.threshold
    assert float(dial.box.text()) == approx(threshold)
    assert dial.slider.value() / 500 - 1 == approx(logit(threshold) / logit(0.9999), abs=0.003)
    accent = look.colors.accent
    assert has_color_at(tab.scores, logit(threshold), threshold, accent)
    assert has_color_at(tab.curves, fp / (fp + tn), tp / (tp + fn), accent)
    assert has_color_at(tab.cost_plot, threshold, fp + fn, accent)
    assert (
        has_color_at(user.canvas, -4.5, (logit(threshold) - theta[0] + 4.5 * theta[1]) / theta[2], look.colors.text, 1)
        or abs(logit(threshold)) > 3
    )
    assert (user.scene.theta is theta, tab.remark.text()) == (True, loss)


def test_the_slider_reaches_far_into_both_tails(user, tab):
    reached = []
    for share in (0, 0.125, 1):
        user.slide(user.workspace.transport.threshold.slider, share)
        reached.append(user.scene.threshold)
    assert reached == approx([0.0001, 0.001, 0.9999], rel=0.1)


def test_costs_and_the_three_suggested_thresholds(user, tab):
    user.type(tab.costs.miss, "4")
    user.press(tab.costs.theory)
    assert user.scene.threshold == approx(0.2)
    by_theory = read(tab.total.text())
    user.press(tab.costs.cheapest)
    z, y = user.frame.scores, user.scene.data.y
    assert read(tab.total.text()) == min(((z >= cut) & ~y).sum() + 4 * ((z < cut) & y).sum() for cut in z) <= by_theory
    user.press(tab.costs.best_f1)
    best = max(2 * ((z >= cut) & y).sum() / ((z >= cut).sum() + y.sum()) for cut in z)
    assert tab.matrix.metrics["f1"].text() == f"F1 {best:.2f}"
    user.type(tab.costs.miss, "-1")
    assert user.scene.costs == (1, 4) and "cost" in user.message


def test_a_cell_lights_up_its_points(user):
    user.load(scene_of([[-2, 0], [2, 0], [3, 3]], [0, 1, 0], start=[0, 1, 0]), view={"tab": "threshold"})

    def lit():
        user.paint()
        return [
            has_color_at(user.canvas, *x, look.colors.classes[int(y)])
            for x, y in zip(user.scene.data.x, user.scene.data.y, strict=True)
        ]

    cells = user.tab.matrix.cells
    hover(cells["fp"])
    assert lit() == [False, False, True]
    QApplication.sendEvent(cells["fp"], QEvent(QEvent.Type.Leave))
    assert lit() == [True, True, True]
    cells["tp"].click()
    assert lit() == [False, True, False]


def test_nothing_over_nothing_is_a_dash_and_fractions_are_in_tooltips(user, tab):
    user.type(user.workspace.transport.threshold.box, "1")
    assert tab.matrix.metrics["precision"].text() == "Precision –"
    hover(tab.matrix.metrics["specificity"])
    assert "TN / (TN + FP) = 30 / 30" in tab.matrix.metrics["specificity"].toolTip()


def test_the_sweep_covers_the_range_and_comes_home(user, tab):
    user.press(tab.sweep)
    seen = []
    for share in (0.3, 0.65, 1):
        user.workspace.sweep.setCurrentTime(round(share * user.workspace.sweep.duration()))
        seen.append(user.scene.threshold)
    assert seen[0] < 0.01 and seen[1] > 0.99 and seen[2] == 0.5
    user.key("W", "]")
    taken = user.scene.threshold
    user.workspace.sweep.setCurrentTime(user.workspace.sweep.duration() // 4)
    assert not user.workspace.sweep.running and user.scene.threshold == taken == 0.55


def test_far_apart_classes_get_an_offer_of_overlap(user):
    user.load("separable", 3000, view={"tab": "threshold"})
    assert "almost nothing" in user.tab.remark.text()
    user.press(user.tab.overlap)
    assert user.verdict.startswith("The classes overlap") and not user.tab.overlap.isVisible()


@pytest.mark.parametrize(
    ("scene", "excuse", "summary"),
    [
        (scene_of(np.empty((0, 2)), []), "Add some points", ""),
        (scene_of([[1, 1]], [0]), "both classes", ""),
        (scene_of([[1, 1], [2, 0]], [0, 1]), "", "AUC 0.500"),
    ],
)
def test_empty_and_tied_scenes_say_something_true(user, scene, excuse, summary):
    user.load(scene, view={"tab": "threshold"})
    assert excuse in user.tab.curves.excuse and user.tab.curves.summary == summary


def test_either_set_can_be_scored(user):
    user.load("overlapping", 50, view={"tab": "threshold"}, held_out=0.3)
    totals = []
    for which in ("Held-out points", "Training points"):
        user.choose(user.tab.scored, which)
        totals.append((user.tab.scored.currentText(), sum(read(cell.count) for cell in user.tab.matrix.cells.values())))
    assert totals == [("Held-out points", 18), ("Training points", 42)]
