"""A talk in presentation mode, and each of the things that a lecturer reaches for in one."""

import numpy as np
import pytest
from lecturer import LEFT, PLAIN, RIGHT, pixels, showing
from marks import Picture, painted_words
from projector import present
from PySide6.QtCore import QPoint, QRect
from PySide6.QtTest import QTest
from pytest import approx
from scenes import scene_of
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from core.scene import edits
from core.scene.scene import Start
from gui.theme import look

POINTS = [(-3, -1), (-2, -2.5), (-1, 0.5), (1.5, 1), (-3.5, 1.5), (3, 1), (2, 2.5), (1, -0.5), (-1.5, -1), (3.5, -1.5)]


@pytest.fixture
def presenter(user):
    user.key("F11")
    user.window.showNormal()
    user.window.resize(1280, 720)
    user.settle()
    return user


def press_at(user, place, double=False):
    """Through the window, so that whatever lies on top gets it."""
    at = user.canvas.viewport().mapTo(user.window, place)
    (QTest.mouseDClick if double else QTest.mouseClick)(user.window.windowHandle(), LEFT, PLAIN, at)
    user.paint()


def best_probabilities(data):
    peer = LogisticRegression(solver="newton-cg", tol=1e-10)
    peer.set_params(**{"alpha": 0} if "alpha" in peer.get_params() else {"C": 1e12})
    return peer.fit(data.x, data.y).predict_proba(data.x)[:, 1]


def test_a_whole_talk_without_leaving_presentation_mode(presenter):
    user, workspace = presenter, presenter.workspace
    for k, place in enumerate(POINTS):
        user.click(*place, RIGHT if k >= 5 else LEFT)

    rect = user.canvas.axes.rect
    press_at(user, QPoint(int(rect.center().x()), int(rect.bottom()) + look.px(28)), double=True)
    fields = workspace.names.fields
    assert workspace.names.focusWidget() is fields["feature", 0]
    for field, text in {("feature", 0): "hours", ("class", 0): "Fail", ("class", 1): "<b>Pass", ("to", 0): "8"}.items():
        user.type(fields[field], text)
    workspace.names.close()
    user.focus()
    picture = Picture(user.canvas)
    assert {"hours", "Fail", "<b>Pass"} <= set(picture.texts) and picture.high[0] == 8 and len(user.scene.data) == 10

    user.key("F", "Space")
    user.wait_until(lambda: user.frame.stop_reason and not workspace.playback.playing)
    user.key("F")

    def keeps_up():
        assert expit(user.frame.scores) == approx(best_probabilities(user.scene.data), abs=0.03)

    user.drag_pixels(user.canvas.viewport(), user.spot(*POINTS[0]), user.spot(4, 3), moves=12, midway=keeps_up)
    user.wait_until(lambda: not workspace.playback.playing)
    assert "after the edit" in user.verdict

    user.key("Shift+R", "Space")
    assert [pin.settings.learning_rate for pin in user.scene.pins] == [1] and user.scene.leg.first_step == 0
    user.key(")", ")", ">", ">", "<")
    assert [dial.box.text() for dial in workspace.transport.dials.values()] == ["0.3", "0.0003"]
    user.type(workspace.transport.dials["l2"].box, "0.5")
    assert user.scene.settings.l2 == 0.5 and user.tab.loss_title.text() == "Loss + penalty"

    user.key("Alt+1", "Alt+3", "Alt+4")
    assert (user.verdict, user.tab.loss.text(), Picture(user.canvas).all("line", "text")) == ("", "?", [])
    user.key("H")
    assert user.verdict and user.tab.loss.text() != "?" and Picture(user.canvas).all("line", "text")

    user.key("O")
    press_at(user, user.spot(0, 3))
    assert workspace.board.dot is not None
    user.key("D")
    user.drag_pixels(workspace.board, QPoint(100, 100), QPoint(300, 100))
    user.key("D")
    assert showing(pixels(user.stage)[100, 110:290], look.colors.bad).all() and len(user.scene.data) == 10
    user.key("Esc")
    assert not showing(pixels(user.stage)[100, 110:290], look.colors.bad).any()

    for key in ("B", "."):
        user.key(key)
        assert not pixels(workspace).any()
        step = user.scene.step
        user.key("Right")
        assert pixels(workspace).any() and user.scene.step == step
    assert workspace.appearance.presenting


def test_arrows_turn_the_cards_of_a_presented_lesson_and_with_shift_take_a_step(presenter):
    user, lessons = presenter, presenter.workspace.lessons
    user.menu("Separable data")
    user.settle()
    first = user.scene.step
    user.key("Shift+Right", "Shift+Down", "Shift+Left")
    assert (user.scene.step, lessons.phase) == (first + 1, "asking")
    user.key("D")
    user.drag_pixels(user.workspace.board, QPoint(100, 100), QPoint(300, 100))
    user.key("Right", "Down")
    user.wait_until(lambda: lessons.phase == "told")
    assert user.workspace.board.strokes
    user.key("Right")
    assert lessons.index == 1 and not user.workspace.board.strokes
    user.key("Up", "F11", "Right")
    assert (lessons.index, lessons.phase, user.scene.step) == (0, "asking", first + 1)


def test_a_fixed_speed_stays_fixed_through_a_drag(user):
    user.load("overlapping", 500)
    user.choose(user.workspace.transport.speed, "1 step/s")
    user.key("Space")
    user.drag(user.scene.data.x[0], (4, 4))
    assert user.scene.offset < 100


def test_each_hidden_part_is_gone_and_the_rest_stays(user):
    user.load("overlapping", 50, view={"overlays": frozenset({"optimum"})})
    user.key("Alt+2")
    assert not Picture(user.canvas).all("line", "good") and not Picture(user.tab.loss_plot).legend
    assert Picture(user.tab.loss_plot).all("line", "accent")
    user.key("Alt+5")
    assert not Picture(user.tab.loss_plot).all("line dot") and Picture(user.canvas).all("line", "text")
    user.key("H", "Alt+3", "Ctrl+2")
    assert {cell.count for cell in user.tab.matrix.cells.values()} == {"?"}
    assert [line.text() for line in user.tab.matrix.metrics[-2:]] == ["Accuracy ?", "F1 ?"]
    assert "p = ? at z = ?" in Picture(user.tab.scores.plot).texts and user.stage.plane.tally.text() == "? of ? correct"
    user.key("Ctrl+3")
    assert not any("0." in words for words, _ in painted_words(user.tab.sheet))


def test_naming_leaves_the_run_alone_refuses_twins_and_can_be_undone(user):
    user.load("overlapping", 50)
    theta = user.scene.theta
    QTest.mouseDClick(user.workspace.toolbar.classes[1], LEFT)
    form = user.workspace.names
    user.type(form.fields["class", 1], "Ill")
    user.type(form.fields["class", 0], "Ill")
    assert "different" in user.message and user.scene.data.class_names == ("Class 0", "Ill")
    user.type(form.fields["from", 1], "99")
    assert "lower number" in user.message
    assert user.scene.offset == 50 and np.array_equal(user.scene.theta, theta)
    form.close()
    user.focus()
    user.key("Ctrl+Z")
    assert user.scene.data.class_names == ("Class 0", "Class 1")


def test_a_text_size_that_cannot_be_had_says_so(user):
    user.key(*["Ctrl+="] * 4)
    assert "as large as this window has room for" in user.message


def test_the_first_edit_of_a_file_from_the_command_line_does_not_pause_the_run(user, tmp_path):
    user.load("separable", 50)
    user.documents.opener.adopt(tmp_path / "points.csv")
    user.key("Space")
    user.click(4, 4, RIGHT)
    assert user.workspace.playback.playing


def test_the_open_tab_decides_which_sliders_a_presenter_has_and_none_is_a_stub(user):
    user.load("overlapping", 10)
    present(user, (1280, 720))
    bar = user.workspace.transport
    sliders = [bar.timeline, bar.dials["learning_rate"].slider, bar.dials["l2"].slider, bar.threshold.slider]
    for key, shown in (("Ctrl+1", sliders[:3]), ("Ctrl+2", sliders[::3])):
        user.key(key)
        assert [slider for slider in sliders if slider.isVisible()] == shown
        assert min(slider.width() for slider in shown) >= 85
    user.key("Ctrl+1", "F11")
    assert bar.threshold.slider.isVisible()


@pytest.mark.parametrize("presenting", [False, True])
def test_a_message_covers_nothing_but_the_canvas(user, presenting):
    user.load("overlapping", view={"tab": "threshold"})
    if presenting:
        present(user, (1280, 720))
    user.workspace.toast.say("A long message, " * 6, "Act", print)
    user.session.toggle_overlay("fit-table")
    user.settle()
    canvas = QRect(user.canvas.mapTo(user.workspace, QPoint()), user.canvas.size())
    assert user.message and canvas.contains(user.workspace.toast.geometry())


def test_a_message_from_before_the_talk_is_not_shown_to_the_room(user):
    user.workspace.toast.say("You have unsaved work from exam.csv.", "Restore it", print)
    user.key("F11")
    assert not user.message


def test_a_new_case_leaves_the_keys_alone_until_a_value_is_begun(user):
    user.load("overlapping", 10)
    user.key("K", "]", "Right")
    assert (user.scene.threshold, user.scene.step) == (0.55, 11) and user.scene.view.case
    user.write("-25e-1")
    user.key("Left", "Return")
    assert (user.scene.view.case[0], user.scene.step) == (-2.5, 11)
    user.key("K", "K", "K")
    assert not user.scene.view.case and user.canvas.hasFocus()
    assert not showing(pixels(user.canvas)[:3], "accent").any()


def test_the_cut_is_labelled_clear_of_the_observed_shares_and_its_handle_is_on_the_curve(user):
    years = np.arange(1950, 2030).repeat(5)
    shares = np.array([0.2, 0.2, 0.2, 0.6, 0.4, 0.8, 1, 0.8]).repeat(50)
    user.load(scene_of(years[:, None], np.arange(400) % 5 < 5 * shares - 0.1, standardize=True))
    user.session.adjust_view(bounds=None)
    user.key("G")
    picture = Picture(user.canvas)
    label = picture.label("x₁ ≥")
    apart = np.abs(picture.to_pixels(picture.places("bar", "good")) - label.pixels[0])
    assert ((apart[:, 0] > label.size / 2 + 5) | (apart[:, 1] > 15)).all()
    user.load("one-feature")
    user.session.adjust(threshold=0.9)
    user.session.edit("Start", lambda scene: edits.restarted(scene, restart=Start("given", (-4.0, 1.0))))
    user.paint()
    assert Picture(user.canvas).one("dot", "text").at == approx([4 + np.log(9), 0.9], abs=0.01)
