"""Undo and redo take back an edit, and leave alone how the scene is being looked at."""

import numpy as np
from lecturer import SHIFT
from marks import Picture
from textbook import teach


def on_screen(user):
    toolbar, picture = user.workspace.toolbar, Picture(user.canvas)
    boxes = (
        toolbar.rate.box,
        toolbar.penalty.box,
        user.workspace.transport.step,
        user.stage.plane.equation,
        user.tab.loss,
    )
    return [box.text() for box in boxes], [(mark.kind, mark.color, mark.points.tolist()) for mark in picture.marks]


def test_each_kind_of_edit_is_taken_back_and_made_again_to_the_same_picture(user):
    book = teach(user, 6)
    seen = []
    for edit in (
        lambda: user.session.edit_points("Add", lambda data: data.added([4, 3], [0])),
        lambda: user.type(user.workspace.toolbar.rate.box, "0.4"),
        lambda: user.type(user.workspace.toolbar.penalty.box, "0.2"),
        lambda: user.key("P"),
        lambda: user.key("R"),
    ):
        before = on_screen(user)
        edit()
        user.key("Right")
        seen.append((before, on_screen(user)))
    for before, _ in reversed(seen):
        user.key("Ctrl+Z")
        assert on_screen(user) == before
    assert np.allclose(user.scene.theta, book.path(6)[-1])
    for _, after in seen:
        user.key("Ctrl+Shift+Z")
        assert on_screen(user) == after


def test_the_threshold_the_costs_and_the_view_stay_as_they_are(user):
    book = teach(user, 6)
    user.click(*book.points[3], held=SHIFT)
    user.key("]", "]", "Ctrl+2")
    user.press(user.tab.pages["costs"])
    user.type(user.tab.costs.miss, "3")
    for key, flipped in (("Ctrl+Z", 0), ("Ctrl+Shift+Z", 1)):
        user.key(key)
        assert (user.scene.data.y != book.labels).sum() == flipped
        assert (user.workspace.transport.threshold.box.text(), user.tab.costs.miss.text()) == ("0.60", "3")
        assert "p = 0.6" in Picture(user.canvas).legend and user.tab.accessibleName() == "Threshold tab"


def test_undoing_an_example_brings_back_the_threshold_of_the_work_that_it_replaced(user):
    teach(user, 6)
    user.key("[")
    before = on_screen(user)
    user.menu("XOR")
    assert user.workspace.transport.threshold.box.text() == "0.50"
    user.key("Ctrl+Z")
    assert (on_screen(user), user.workspace.transport.threshold.box.text()) == (before, "0.45")
