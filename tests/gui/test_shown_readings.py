"""The numbers around the canvas: the equation, the tally, the hover's reading and the weight bars."""

import numpy as np
import pytest
from marks import Picture, painted_words
from PySide6.QtCore import QPointF
from PySide6.QtGui import QEnterEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from pytest import approx
from scipy.special import expit
from textbook import figures, numbers, teach

TERMS = ["x₁", "x₂", "x₁²", "x₁·x₂", "x₂²"]


def coefficients(equation, form):
    """With the sign between two terms moved on to the second's number."""
    return numbers(equation.replace(" − ", " + −"), form)


def in_original_units(book, theta):
    """The weights and then the intercept that give the same scores from the raw terms."""
    return np.roll(np.linalg.lstsq(book.terms(book.points), book.scores(theta))[0], -1)


@pytest.mark.parametrize(
    ("settings", "form"),
    [
        ({}, "p(Class 1) = σ(# x₁ + # x₂ + #)"),
        ({"standardize": True, "held_out": 0.3}, "p(Class 1) = σ(# x₁ + # x₂ + #)"),
        ({"method": "perceptron"}, "z = # x₁ + # x₂ + #"),
    ],
)
def test_the_equation_is_in_the_data_s_own_units(user, settings, form):
    for steps in (0, 25):
        book = teach(user, steps, **settings)
        ((shown, _),) = painted_words(user.stage.plane.equation)
        assert coefficients(shown, form) == figures(in_original_units(book, book.path(steps)[-1]), 4)


def test_a_curved_equation_names_each_term_and_has_every_digit_in_its_tooltip(user):
    book = teach(user, 9, view={"enlarged": "canvas"}, degree=2, standardize=True)
    equation, wanted = user.stage.plane.equation, in_original_units(book, user.scene.theta)
    form = f"p(Class 1) = σ({' + '.join(f'# {term}' for term in TERMS)} + #)"
    assert coefficients(equation.text(), form) == figures(wanted, 4)
    QApplication.sendEvent(equation, QEnterEvent(*[QPointF(3, 3)] * 3))
    assert coefficients(equation.toolTip(), f"<qt>{form}</qt>") == figures(wanted, 10)


def test_the_tallies_count_training_and_held_out_points_apart_at_the_threshold(user):
    book, plane = teach(user, 20, held_out=0.3), user.stage.plane
    for threshold in (0.5, 0.2, 0.8):
        user.type(user.workspace.transport.threshold.box, str(threshold))
        right = (expit(book.scores(user.scene.theta)) >= threshold) == book.labels
        assert plane.tally.text() == f"{right[~book.held_out].sum()} of {len(book.y)} correct"
        assert plane.facts.text() == f"Held out (hollow): {right[book.held_out].sum()} of {book.held_out.sum()} correct"


@pytest.mark.parametrize("settings", [{"degree": 2, "standardize": True}, {"method": "perceptron"}])
def test_the_hover_reads_the_score_the_odds_and_p_of_its_place(user, settings):
    book, signs = teach(user, 3, **settings), set()
    for place in ((-2.5, 1.5), (3, -2)):
        QTest.mouseMove(user.canvas.viewport(), spot := user.spot(*place))
        user.paint()
        picture = Picture(user.canvas)
        under = place + (spot.toTuple() - picture.to_pixels(place)) / picture.scale
        (z,), reading = book.scores(user.scene.theta, under), picture.label("z = ").text
        signs.add(z > 0)
        assert numbers(picture.label("x = ").text, f"x = (#, #) says Class {int(z > 0)}") == approx(under, abs=0.02)
        if "method" in settings:
            assert numbers(reading, "z = #") == approx([z], rel=0.02)
        else:
            odds = (np.exp(z), 1) if z > 0 else (1, np.exp(-z))
            assert numbers(reading, "z = # odds # : # p = #") == figures([z, odds, expit(z)], 3)
    assert len(signs) == 2


def test_each_weight_has_a_bar_of_its_height_over_its_term(user):
    book = teach(user, 15, degree=2, standardize=True)
    picture, weights = Picture(user.stage.plane.bars), book.path(15)[-1, 1:]
    bars = picture.all("bar")
    assert [bar.points[:, 0].mean() for bar in bars] == approx([picture.x_ticks[term] for term in TERMS], abs=1e-9)
    assert np.array([bar.points[:, 1] for bar in bars]) == approx(np.sort(np.outer(weights, (0, 1))))
    assert [bar.color for bar in bars] == [f"class_{int(weight > 0)}" for weight in weights]
    assert [numbers(text, "#")[0] for text in picture.y_ticks] == approx(list(picture.y_ticks.values()))
    assert all(picture.holds(bar.points).all() for bar in bars)


def test_many_bars_are_named_by_their_degree(user):
    teach(user, 3, degree=4, standardize=True)
    assert Picture(user.stage.plane.bars).x_ticks == approx({"1": 0.5, "2": 3, "3": 6.5, "degree 4": 11})
