import numpy as np
import pytest
from lecturer import has_color_at, read
from PySide6.QtCore import QEvent, QPoint, QPointF
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QApplication
from pytest import approx
from scenes import scene_of
from scipy.special import expit, logit
from sklearn.metrics import confusion_matrix

from gui.plot.plot import Plot
from gui.theme import look


@pytest.fixture
def tab(user):
    user.load("overlapping", 60, view={"tab": "threshold"})
    return user.tab


def hover(widget):
    QApplication.sendEvent(widget, QEnterEvent(*[QPointF(3, 3)] * 3))


def drag_on(page, plot_of, start, end):
    def drag(user, tab):
        user.press(tab.pages[page])
        user.drag(start, end, plot_of(tab))

    return drag


def drag_metrics_line(user, tab):
    user.press(tab.pages["curves"])
    user.choose(tab.curves.chooser, "Metrics")
    user.drag((0.5, 0.5), (0.25, 0.5), tab.curves.others["metrics"])


def metric(user, name):
    return next(line for line in user.tab.matrix.metrics if line.accessibleName() == name)


HANDLES = {
    "slider": (
        lambda user, tab: user.slide(user.workspace.transport.threshold.slider, 0.4),
        expit(-0.2 * logit(0.9999)),
    ),
    "typed": (lambda user, tab: user.type(user.workspace.transport.threshold.box, "0.123"), 0.123),
    "keys": (lambda user, tab: user.key("]", "]", "]", "["), 0.6),
    "cut": (lambda user, tab: user.drag((0, 0.9), (1.5, 0.9), tab.scores.plot), expit(1.5)),
    "level": (lambda user, tab: user.drag((-5, 0.5), (-5, 0.2), tab.scores.plot), 0.2),
    "cost": (drag_on("costs", lambda tab: tab.costs.plot, (0, 0.3), (logit(0.8), 0.3)), 0.8),
    "metrics": (drag_metrics_line, 0.25),
    "roc": (drag_on("curves", lambda tab: tab.curves.roc, (0.1, 0.8), (0.5, 0.97)), None),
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
    for page, plot, place in (
        ("scores", tab.scores.plot, (logit(threshold), threshold)),
        ("curves", tab.curves.roc, (fp / (fp + tn), tp / (tp + fn))),
        ("costs", tab.costs.plot, (logit(threshold), (fp + fn) / len(data))),
    ):
        user.press(tab.pages[page])
        assert has_color_at(plot, *place, accent)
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
    def total():
        return read(tab.matrix.cells["fp"].count) + 4 * read(tab.matrix.cells["fn"].count)

    user.press(tab.pages["costs"])
    user.type(tab.costs.miss, "4")
    user.press(tab.costs.theory)
    assert user.scene.threshold == approx(0.2)
    by_theory = total()
    user.press(tab.costs.cheapest)
    z, y = user.frame.scores, user.scene.data.y
    assert total() == min(((z >= cut) & ~y).sum() + 4 * ((z < cut) & y).sum() for cut in z) <= by_theory
    user.press(tab.costs.best_f1)
    best = max(2 * ((z >= cut) & y).sum() / ((z >= cut).sum() + y.sum()) for cut in z)
    assert metric(user, "F1").text() == f"F1 {best:.2f}"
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
    assert metric(user, "Precision").text() == "Precision –"
    hover(metric(user, "Specificity"))
    assert "TN / (TN + FP) = 30 / 30" in metric(user, "Specificity").toolTip()


def test_the_sweep_covers_the_range_and_comes_home(user, tab):
    user.press(tab.scores.sweep)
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
    user.load(scene, view={"tab": "threshold", "threshold_page": "curves"})
    roc = user.tab.curves.roc
    assert excuse in roc.excuse and summary in roc.accessibleDescription()


def test_either_set_can_be_scored(user):
    user.load("overlapping", 50, view={"tab": "threshold"}, held_out=0.3)
    totals = []
    for _ in range(2):
        user.press(user.tab.held_out)
        totals.append((user.tab.matrix.whose.text(), sum(read(cell.count) for cell in user.tab.matrix.cells.values())))
    assert totals == [("held out", 18), ("all", 42)]


def test_the_cheapest_threshold_is_a_short_number_and_moves_no_control(user, tab):
    user.press(tab.pages["costs"])
    dial = user.workspace.transport.threshold
    places = [widget.geometry() for widget in (dial.slider, dial.box, tab.costs.cheapest)]
    user.type(tab.costs.miss, "9")
    user.press(tab.costs.cheapest)
    assert [widget.geometry() for widget in (dial.slider, dial.box, tab.costs.cheapest)] == places
    assert len(dial.box.text()) <= 5
    before, grip = user.scene.threshold, dial.slider.place_of(dial.slider.value() / 1000).toPoint()
    user.drag_pixels(dial.slider, grip, grip + QPoint(3, 0))
    assert 0 <= logit(user.scene.threshold) - logit(before) < 0.5


@pytest.mark.parametrize("page", ["scores", "curves", "costs", "prevalence"])
def test_each_plot_is_200_pixels_tall_in_a_presented_lesson(user, page):
    user.key("F11")
    user.window.showNormal()
    user.window.resize(1280, 720)
    user.menu("The threshold")
    user.settle()
    user.press(user.tab.pages[page])
    heights = [plot.axes.rect.height() for plot in user.tab.findChildren(Plot) if plot.isVisible()]
    assert min(heights) >= 200 and all(cell.isVisible() for cell in user.tab.matrix.cells.values())
