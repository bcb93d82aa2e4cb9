import csv
import re

import numpy as np
import pytest
from lecturer import LEFT, PLAIN, has_color_at, read
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from pytest import approx
from scenes import after, noisy, objective_of, scene_of

from core.diagnosis.landscape import survey
from core.scene.examples import EXAMPLES
from gui.theme import look


def test_the_worked_update_digit_for_digit(user):
    user.load("worked-update", view={"tab": "step"})
    words = " ".join(user.tab.sheet.box.words.split())
    for line in (
        "w₁ 0 − 0.1 × (−1) = 0.1",
        "w₂ 0 − 0.1 × 0.5 = −0.05",
        "b 0 − 0.1 × (−0.5) = 0.05",
        "z 0 → 0.3",
        "p 0.5 → 0.574443",
        "Loss 0.693147 → 0.554355",
    ):
        assert line in words


@pytest.mark.parametrize("method", ["gd", "sgd", "newton", "perceptron"])
def test_what_the_tab_shows_and_copies_is_the_step_that_is_taken(user, method):
    user.load("overlapping", view={"tab": "step"}, method=method, l2=0.2)
    for _ in range(3):
        shown = re.findall(r"(\S+) − (\S+) × \(?([^\s)]+)\)? = (\S+)", user.tab.sheet.box.words)
        old, length, direction, new = np.array([[read(part) for part in line] for line in shown]).T
        user.press(user.tab.copy)
        user.settle()
        rows = list(csv.reader(QApplication.clipboard().text().splitlines(), delimiter="\t"))
        places = [rows[0].index(f"share of ∂{name}") - len(rows[0]) for name in ("b", "w₁", "w₂")]
        foot = {row[0]: np.array([row[k] for k in places], dtype=float) for row in rows[61:-2]}
        user.key("Right")
        taken = np.array(user.scene.theta)
        assert new == approx(taken, rel=1e-4) and old - length * direction == approx(taken, abs=3e-4)
        assert foot["new weights"].tolist() == taken.tolist()
        assert np.array([[row[k] for k in places] for row in rows[1:61]], dtype=float).sum(axis=0) + foot[
            "penalty"
        ] == approx(foot["gradient"])
        assert float(rows[-1][1]) == approx(user.frame.iterate.measures[0])


def test_choosing_a_row_picks_the_point_and_the_other_way_round(user):
    user.load(scene_of([[-2, 0], [2, 0], [3, 3]], [0, 1, 0]), view={"tab": "step"})
    user.press(user.tab.pages["points"])
    table = user.tab.table
    QTest.mouseClick(table.viewport(), LEFT, PLAIN, table.visualRect(table.model().index(2, 1)).center())
    user.paint()
    assert has_color_at(
        user.canvas, 3 + 16 * user.canvas.axes.x.length / user.canvas.axes.rect.width(), 3, look.colors.accent
    )
    user.click(2, 0)
    assert (table.currentIndex().row(), len(user.scene.data)) == (1, 3)
    assert [table.model().index(1, k).data() for k in range(9)] == [
        "2",
        "2",
        "0",
        "1",
        "0",
        "0.5",
        "0.5",
        "0.693",
        "−0.5",
    ]
    user.press(user.tab.pages["chain"])
    assert "Point 2" in user.tab.sheet.box.words and "(−1, 0)" in user.tab.sheet.box.words


def test_the_likelihood_of_many_points_does_not_underflow(user):
    user.load(scene_of(*noisy(2000)), view={"tab": "step", "page": "likelihood"})
    assert "8.70981×10⁻⁶⁰³" in user.tab.sheet.box.words  # 2 to the -2000


def test_panels_that_need_probabilities_say_that_the_perceptron_has_none(user):
    user.load("separable", 3, view={"tab": "step", "page": "chain"}, method="perceptron")
    assert "no probabilities" in user.tab.sheet.box.words
    user.key("Ctrl+4")
    assert "no probabilities" in user.tab.plot.excuse
    user.key("Ctrl+2")
    assert "no probabilities" in user.tab.scores.plot.excuse and not user.workspace.transport.threshold.isEnabled()
    user.key("Ctrl+1")
    assert user.tab.loss_title.text() == "Mistakes" and user.frame.point_in_use == 3


@pytest.mark.parametrize(
    ("example", "low", "high"),
    [
        ("overlapping", (-3, -3), (5, 5)),
        ("separable", (-2, -2), (8, 8)),
        ("badly-scaled", (-20, -1), (40, 1)),
        ("off-centre", (-3, -3), (5, 5)),
    ],
)
def test_each_contour_is_at_its_level(example, low, high):
    frame = after(EXAMPLES[example].scene(), 0)
    objective, theta = objective_of(frame.scene), frame.iterate.theta
    landscape = survey(objective, theta, (1, 2), np.array(low, dtype=float), np.array(high, dtype=float))
    checked = 0
    for level, gap, ring in zip(landscape.levels, -np.gradient(landscape.levels), landscape.contours, strict=True):
        seen = ring[((ring > low) & (ring < high)).all(axis=1)]
        assert objective.values(np.insert(seen, 0, theta[0], axis=1)) == approx(level, abs=0.15 * gap)
        checked += len(seen) > 5
    assert checked >= 7


def test_a_penalty_closes_the_endless_valley(user):
    def innermost_is_in_view():
        plot = user.tab.plot
        return all(plot.axes.rect.contains(plot.axes.point(*corner)) for corner in plot.landscape.contours[-1])

    user.load("separable", 2000, view={"tab": "landscape", "sliced": True, "hessian": True})
    assert not innermost_is_in_view()
    user.key("A")
    assert innermost_is_in_view()


@pytest.mark.parametrize("size", [60, 3000])
def test_the_landscape_says_where_it_holds_the_rest_and_a_click_starts_there(user, size):
    user.load("overlapping", 30, size, view={"tab": "landscape", "sliced": True, "hessian": True})
    tab, theta = user.tab, user.scene.theta
    assert read(tab.fixed.text().removeprefix("a slice: b held at ")) == approx(theta[0], rel=1e-3)
    assert has_color_at(tab.plot, *theta[1:], look.colors.text) and has_color_at(
        tab.plot, *user.frame.optimum.theta[1:], look.colors.good
    )
    condition = re.search(r"condition number (\S+)", tab.curvature.box.words)[1]
    assert read(condition) == approx(np.linalg.cond(objective_of(user.frame.scene).hessian(theta)), rel=1e-2)
    user.click(-1, 0.5, plot=tab.plot)
    assert user.scene.step == 0 and user.scene.theta == approx([theta[0], -1, 0.5], abs=0.03)
    user.choose(tab.choosers[1], "b")
    user.settle()
    assert tab.fixed.text().startswith("a slice: w₂ held at")
