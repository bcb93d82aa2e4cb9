"""What the window shows of the L1 penalty and of batches is the textbook's."""

import re

import numpy as np
import pytest
from lecturer import read
from marks import Picture
from PySide6.QtCore import Qt
from pytest import approx
from textbook import figures, in_order, numbers, teach

from gui.panels.plane.equation import Equation
from gui.panels.plane.weight_bars import WeightBars


def draws(book, first, count):
    return np.random.default_rng([0, 0]).integers(len(book.y), size=1024)[first : first + count]


@pytest.mark.parametrize("size", [0, 1, 8])
@pytest.mark.parametrize("l2", [0, 0.3])
def test_the_update_page_shows_the_shrinking(user, size, l2):
    method = {"method": "sgd", "batch_size": size} if size else {}
    book = teach(user, view={"tab": "step", "page": "update"}, start=(0.3, -1.5, 0.01), l1=3.0, l2=l2, **method)
    rows, theta = draws(book, 0, size) if size else np.arange(len(book.y)), book.start
    gradient = book.errors(theta)[rows] @ book.X[rows] / len(rows) + book.ridge * theta
    stepped = theta - 0.1 * gradient
    new = np.r_[stepped[0], np.sign(stepped[1:]) * np.maximum(np.abs(stepped[1:]) - 0.3, 0)]
    form = "* old α gradient g stepped b # − # × # = # w₁ # − # × # = # w₂ # − # × # = # Then L1 *"
    form += " stepped αλ₁ new w₁ # shrunk by # → # w₂ # shrunk by # → # Point *"
    wanted = [*np.c_[theta, [0.1] * 3, gradient, stepped], *np.c_[stepped, [0.3] * 3, new][1:]]
    assert numbers(user.tab.sheet.accessibleDescription(), form) == figures(wanted, 5)
    user.key("Right")
    assert user.scene.theta == approx(new) and user.scene.theta[2] == 0


def test_the_bars_ring_the_zeros_and_the_equation_drops_them(user):
    user.load("ring", 2000, degree=2, standardize=False, l1=0.1)
    zeros = np.flatnonzero(user.scene.theta[1:] == 0)
    bars, equation = Picture(user.window.findChild(WeightBars)), user.window.findChild(Equation)
    assert zeros.tolist() == [0, 1, 3] and "Weights at zero: 3 of 5" in user.stage.plane.facts.text()
    assert bars.places("ring", "accent") == approx(np.c_[zeros, 0 * zeros], abs=1e-6)
    assert numbers(equation.text(), "*σ(# x₁² + # x₂² − #)") == figures(np.abs(user.scene.theta[[3, 5, 0]]), 4)


def test_the_equation_of_standardized_powers_drops_its_zeros_too(user):
    user.load("ring", 2000, degree=2, l1=0.1)
    shown = user.stage.plane.equation.text()
    match = re.fullmatch(r".*σ\((\S+) \(x₁ (. \S+)\)² \+ (\S+) \(x₂ (. \S+)\)² (. \S+)\)", shown)
    w1, shift1, w2, shift2, b = (read(part.replace(" ", "")) for part in match.groups())
    assert (user.scene.data.x + np.array([shift1, shift2])) ** 2 @ [w1, w2] + b == approx(user.frame.scores, abs=3e-3)


def test_there_are_bars_for_a_straight_line_and_creases_in_the_landscape(user):
    user.load("overlapping", 300, view={"tab": "landscape"}, learning_rate=0.5)
    assert not user.stage.plane.bars.isVisible()
    user.session.edit_settings("L1", l1=0.5)
    user.key("G")
    user.settle()
    assert Picture(user.stage.plane.bars).places("ring", "accent") == approx(np.array([[1, 0]]), abs=1e-6)
    innermost = user.tab.plot.landscape.contours[-1]
    assert (innermost.min(axis=0) < user.scene.theta[1:]).all() and (innermost.max(axis=0) > user.scene.theta[1:]).all()


def test_the_batch_is_lit_and_epochs_are_counted(user):
    book = teach(user, 5, view={"tab": "step", "page": "points"}, method="sgd", batch_size=8)
    rows, model = np.unique(draws(book, 40, 8)), user.tab.table.model()
    rings = Picture(user.canvas).places("ring", "accent")
    assert in_order(rings) == approx(in_order(book.points[rows]), abs=1e-6)
    assert [k for k in range(23) if model.index(k, 0).data(Qt.ItemDataRole.BackgroundRole)] == rows.tolist()
    assert Picture(user.canvas).label(f"epoch {40 / 23:.1f}")
    user.press(user.tab.pages["matrix"])
    assert "batch's 8 draws" in user.tab.sheet.accessibleDescription()
    teach(user)
    assert not any("epoch" in text for text in Picture(user.canvas).texts)


def test_the_table_scrolls_to_a_batch_that_is_out_of_sight(user):
    user.load("ring", size=2000, view={"tab": "step", "page": "points"}, method="sgd", batch_size=2)
    user.key("Right")
    user.settle()
    assert user.tab.table.rowAt(0) == user.frame.batch.min()
