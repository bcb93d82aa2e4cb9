"""Whole numbers, ties, words, dates and rare classes, as they are shown."""

import re

import numpy as np
import pytest
from lecturer import pixels, showing
from marks import Picture, palette
from PySide6.QtGui import QTextLayout
from PySide6.QtTest import QTest
from pytest import approx
from scenes import YEARS
from textbook import numbers

from core.model.dataset import Dataset
from core.scene.scene import Scene

# Class, male, died, survived: the Titanic's passengers.
PASSENGERS = [(1, 0, 3, 91), (2, 0, 6, 70), (3, 0, 72, 72), (1, 1, 77, 45), (2, 1, 91, 17), (3, 1, 300, 47)]
KILLED = {1: 2, 2: 6, 3: 11, 4: 17}  # of 20, at each dose


def titanic(order=slice(None)):
    rows = np.array([(a, b, k >= died) for a, b, died, lived in PASSENGERS for k in range(died + lived)])[order]
    words = None, ("female", "male")
    return Scene.of_table(Dataset.of(rows[:, :2], rows[:, 2], ("class", "sex"), ("No", "Yes"), 0, "survived", words))


def doses():
    rows = np.array([(dose, k < killed) for dose, killed in KILLED.items() for k in range(20)])
    return Scene.of_table(Dataset.of(rows[:, :1], rows[:, 1]))


def at(picture, kind, place, color=None):
    return [mark for mark in picture.all(kind, color) if np.allclose(mark.at, place)]


def test_a_place_shows_how_many_in_what_shares_and_which_are_mistakes(user):
    user.load(titanic(), 900)
    picture, (b, w1, w2) = Picture(user.canvas), user.frame.model.coefficients
    areas = []
    for *place, died, lived in PASSENGERS:
        (zeros,), (ones,) = (at(picture, "slice", place, f"class_{k}") for k in (0, 1))
        assert (zeros.turn[1], -ones.turn[1]) == approx(np.array([died, lived]) / (died + lived), abs=0.002)
        (arc,) = at(picture, "arc", place)
        assert arc.turn == (zeros if b + w1 * place[0] + w2 * place[1] >= 0 else ones).turn
        label = picture.label(f"●{died} ▲{lived}")
        assert label.at[0] == approx(place[0], abs=0.01) and 0 < place[1] - label.at[1] < 0.4
        areas.append(ones.size**2 / (died + lived))
    assert areas == approx([areas[0]] * 6) and "area: up to 347 points" in picture.texts


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_the_two_slices_differ_in_grey(user, theme):
    user.menu(theme)
    user.load(titanic())
    picture = Picture(user.canvas)
    left, right = (picture.rgb_at(3 + side, 0) @ (0.299, 0.587, 0.114) for side in (-0.05, 0.05))
    assert abs(left - right) > 60


def test_the_pointer_reads_a_place_s_exact_counts(user):
    user.load(titanic(), 900)
    QTest.mouseMove(user.canvas.viewport(), user.spot(3.03, 1.03))
    user.paint()
    assert Picture(user.canvas).label("● No: 300   ▲ Yes: 47   x = (3, ")


def test_held_out_points_are_a_hole_of_their_share(user):
    user.load(titanic(), held_out=0.3)
    picture = Picture(user.canvas)
    radius = at(picture, "slice", (3, 1))[0].size
    share = user.frame.held_out[(user.scene.data.x == (3, 1)).all(axis=1)].mean()
    middle = picture.to_pixels((3, 1)).astype(int)
    across = picture.screen[middle[1], middle[0] - int(radius) + 2 : middle[0]]
    assert showing(across, palette()["paper"]).sum() == approx(radius * share**0.5, abs=1.5)


@pytest.mark.parametrize("size", [None, 300, 30_000])
def test_the_picture_does_not_depend_on_the_order_of_the_rows(user, size):
    rng, pictures = np.random.default_rng(0), []
    x, y = rng.normal(size=(size or 1, 2)), rng.random(size or 1) < 0.3
    for way in (slice(None), slice(None, None, -1)):
        user.load(Scene.of_table(Dataset.of(x[way], y[way])) if size else titanic(way), view={"tab": "threshold"})
        pictures.append([pixels(user.canvas), pixels(user.tab.scores.plot)])
    assert all((one == other).all() for one, other in zip(*pictures, strict=True))


@pytest.mark.parametrize("size", [5000, 200_000])
@pytest.mark.parametrize("rare", [0, 1])
def test_a_rare_class_is_not_buried(user, size, rare):
    x, y = np.random.default_rng(0).normal(size=(size, 2)), (np.arange(size) < 5) == rare
    user.load(Scene.of_table(Dataset.of(x, y)))
    picture = Picture(user.canvas)
    for point in x[:5]:
        column, row = picture.to_pixels(point).astype(int)
        assert showing(picture.screen[row - 2 : row + 3, column - 2 : column + 3], palette()[f"class_{rare}"], 60).any()


def test_one_feature_shows_the_observed_share_and_the_counts_on_both_plots(user):
    user.load(doses(), 900, view={"tab": "threshold", "enlarged": "canvas"})
    picture = Picture(user.canvas)
    squares = np.array([bar.points.mean(axis=0) for bar in picture.all("bar", "good")])
    assert squares == approx(np.array([(dose, killed / 20) for dose, killed in KILLED.items()]))
    user.session.adjust_view(enlarged="scores")
    user.paint()
    b, w = user.frame.model.coefficients
    for shown, place in ((picture, lambda dose: dose), (Picture(user.tab.scores.plot), lambda dose: b + w * dose)):
        for dose, killed in KILLED.items():
            for kind, label, count in (("circle", 0, 20 - killed), ("triangle", 1, killed)):
                marker = min(shown.all(kind), key=lambda mark: abs(mark.at[0] - place(dose)))
                words = [text for text in shown.all("text") if abs(text.pixels[0, 1] - marker.pixels[0, 1]) < 6]
                beside = min((text for text in words if text.at[0] > marker.at[0]), key=lambda text: text.at[0])
                assert marker.at == approx((place(dose), label), abs=0.02) and beside.text == str(count)


def test_at_zero_weights_nothing_is_called_a_mistake(user):
    user.load(titanic())
    picture = Picture(user.canvas)
    assert not picture.all("ring arc") and user.stage.plane.tally.text() == "undecided" and "undecided" in picture.texts
    user.key("]")
    assert user.stage.plane.tally.text() == "549 of 891 correct"


def test_words_are_on_the_axis_and_their_coding_in_the_equation_and_a_click_lands_on_one(user):
    user.load(titanic(), 900)
    assert Picture(user.canvas).y_ticks == approx({"female": 0, "male": 1})
    assert "[sex = male]" in user.stage.plane.equation.text()
    user.click(2.5, 0.8)
    assert user.scene.data.x[-1] == approx([2.5, 1], abs=0.01)


def test_one_click_predicts_the_other_class(user):
    user.load(titanic(), 900)
    plane, form = user.stage.plane, "p = σ(# class + # [sex = male] + #)"
    before = numbers(plane.equation.text().replace(" − ", " + −"), form)
    assert plane.event_link.isVisible() and plane.event_link.words.startswith("p(survived = Yes)")
    user.press(plane.event_link)
    assert plane.event_link.words.startswith("p(survived = No)") and user.workspace.toolbar.classes[1].text() == "No"
    assert numbers(plane.equation.text().replace(" − ", " + −"), form) == approx(-np.array(before))
    user.key("Ctrl+Z")
    assert plane.event_link.words.startswith("p(survived = Yes)")


def test_right_to_left_names_keep_their_coefficients_beside_them(user):
    names = "גיל", "משקל"
    user.load(Scene.of_table(Dataset.of([[1, 5], [2, 3], [4, 4]], [0, 1, 0], names)), 20)
    text = user.stage.plane.equation.text()
    layout = QTextLayout(text)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    lefts = [line.cursorToX(part.start() + 1)[0] for part in re.finditer(r"[\d.]{3,}|[א-ת]+", text)]
    assert len(lefts) == 5 and lefts == sorted(lefts)


@pytest.mark.parametrize("offset", [0, 20_238_000])
def test_the_equation_of_years_or_dates_can_be_checked_with_a_calculator(user, offset):
    x = np.array(YEARS[0]) + offset
    user.load(
        Scene.of_table(Dataset.of(x, YEARS[1], ("t",))), 50, view={"enlarged": "canvas"}, degree=3, method="newton"
    )
    form = "p(Class 1) = σ(# (t + #) + # (t + #)² + # (t + #)³ + #)"
    w1, shift, w2, _, w3, _, b = numbers(user.stage.plane.equation.text().replace(" − ", " + −"), form)
    assert np.polyval([w3, w2, w1, b], x[:, 0] + shift) == approx(user.frame.scores, abs=5e-3)
    picture = Picture(user.canvas)
    curve = picture.one("line", "accent").points
    z = np.polyval([w3, w2, w1, b], curve[:, 0] + shift)
    assert curve[:, 1] == approx(1 / (1 + np.exp(-z)), abs=0.01)
