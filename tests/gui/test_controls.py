"""The sliders, number boxes and start weights."""

import numpy as np
import pytest
from lecturer import LEFT, pixels, showing
from PySide6.QtTest import QTest
from pytest import approx

from gui.shell.more import More
from gui.theme import look


def test_the_rate_slider_is_logarithmic_marks_the_safe_limit_and_is_one_leg(user):
    user.load("overlapping", 10)
    dial = user.workspace.toolbar.rate
    user.slide(dial.slider, 0.6)
    assert user.scene.settings.learning_rate == approx(1, rel=0.1)
    assert len(user.scene.earlier) == 1
    mark = dial.slider.place_of(np.log10(user.frame.diagnosis.safe_rate / 1e-3) / 5).toPoint()
    user.key("Ctrl+Z")
    assert dial.box.text() == "0.1"
    assert showing(pixels(dial.slider)[mark.y() - 6, mark.x() - 1 : mark.x() + 2], look.colors.bad).any()


@pytest.mark.parametrize("typed", ["abc", "", "-1", "nan", "1e999", "0"])
def test_bad_text_in_a_number_box_is_explained_and_changes_nothing(user, typed):
    box = user.workspace.toolbar.rate.box
    user.type(box, typed or " ")
    assert (user.scene.settings.learning_rate, box.text()) == (0.1, "0.1")
    assert "rate" in user.message


def test_typed_numbers_and_starts(user):
    user.load("overlapping", 5)
    user.type(user.workspace.toolbar.penalty.box, "0,25")
    assert user.scene.settings.l2 == 0.25
    assert "loss alone" in user.tab.others.text()
    user.key("M")
    more = user.workspace.toolbar.popup
    user.type(more.weights, "1, -2.5, 3")
    assert (user.scene.step, user.scene.theta.tolist()) == (0, [1, -2.5, 3])
    user.choose(more.start, "Zero")
    assert not user.scene.theta.any()
    user.choose(more.start, "A random draw")
    first = user.scene.theta
    user.type(more.controls["seed"], "7")
    assert first.all() and (first != user.scene.theta).all()


def test_clicking_a_number_selects_it_for_typing(user):
    box = user.workspace.transport.threshold.box
    QTest.mouseClick(box, LEFT)
    user.paint()
    QTest.keyClicks(box, "30%")
    user.key("Return")
    assert user.scene.threshold == 0.3


def test_exploded_weights_are_refused_as_a_start(user):
    user.load("overlapping", 1000, learning_rate=1e6, l2=30.0)
    user.workspace.toolbar.show_more()
    user.choose(user.window.findChild(More).start, "Typed or dragged weights")
    assert user.message.startswith("Start weights must be") and user.scene.restart.kind != "given"
