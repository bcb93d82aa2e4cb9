import importlib
import inspect
import pkgutil

import pytest
from lecturer import Lecturer, pixels, showing
from projector import clipped, present
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QSlider, QWidget

import gui
from gui.dialogs.help import HelpSheet
from gui.files.lessons.reader import open_lesson
from gui.files.places import LESSONS, lesson_path
from gui.guard import overrides
from gui.plot.plot import Plot
from gui.theme import DARK, LIGHT, look
from gui.widgets.ripple import Ripple


@pytest.mark.parametrize("size", [(1024, 700), (1280, 660), (1920, 1080)])
@pytest.mark.parametrize("mode", ["usual", "largest text", "presenting"])
def test_nothing_is_clipped_and_the_window_fits_the_screen(user, size, mode):
    user.window.resize(*size)
    user.key(*["Ctrl+="] * 7 * (mode == "largest text"), "Esc")
    if mode == "presenting":
        present(user, size)
    for example, settings in (("separable", {}), ("tumors", {"held_out": 0.3, "l2": 0.01, "degree": 2})):
        for tab in ("training", "threshold", "step", "landscape"):
            user.load(example, 2000, view={"tab": tab, "curve": "precision-recall"}, **settings)
            assert clipped(user.window) == [], (example, tab)
            assert user.window.size().toTuple() == size


@pytest.mark.parametrize("name", LESSONS)
def test_each_lesson_runs_by_clicker_alone_unclipped_and_gives_the_scene_back(user, name):
    user.click(1, 1)
    present(user, (1024, 768))
    user.menu(LESSONS[name])
    user.settle()
    strip = user.workspace.strip
    lesson = open_lesson(lesson_path(name))
    for card in lesson.cards:
        assert (strip.words.text(), clipped(user.window)) == (lesson.worded(card.ask), [])
        user.key("PgDown")
        if user.workspace.lessons.phase == "playing":
            user.key("PgDown")
        user.wait_until(lambda card=card: strip.words.text() == lesson.worded(card.tell))
        assert clipped(user.window) == []
        assert user.scene.threshold == (card.scene.threshold if card.then.threshold is None else card.then.threshold)
        user.key("PgDown")
    assert "The end" in strip.heading.text()
    user.key("PgDown")
    assert not strip.isVisible() and len(user.scene.data) == 1
    user.key("Ctrl+Z")
    assert len(user.scene.data) == 0


def test_a_card_is_editable_and_going_back_restores_it(user):
    user.menu(LESSONS["separable"])
    user.settle()
    count = len(user.scene.data)
    user.click(4, 4)
    user.key("PgDown")
    assert len(user.scene.data) == count + 1
    user.key("PgUp")
    assert (len(user.scene.data), user.workspace.playback.playing, user.workspace.lessons.index) == (count, False, 0)


def test_presentation_mode(user):
    user.load("overlapping")
    present(user, (1920, 1080))
    assert look.font().pixelSize() >= 24 and look.stroke > 2
    assert not user.workspace.toolbar.isVisible() and not user.window.menuBar().isVisible()
    user.key("PgDown", "PgDown", "PgUp")
    assert user.scene.step == 1
    QTest.mouseClick(user.window.windowHandle(), Qt.MouseButton.LeftButton, pos=QPoint(400, 400))
    ripple = user.window.findChild(Ripple)
    assert ripple.isVisible() and ripple.geometry().contains(400, 400) and len(user.scene.data) == 61
    user.key("Esc")
    assert user.workspace.toolbar.isVisible() and look.scale == 1


@pytest.mark.parametrize("tab", ["training", "threshold", "step", "landscape"])
def test_any_panel_can_fill_the_window(user, tab):
    user.load("overlapping", 5, view={"tab": tab})
    before = user.canvas.size()
    for figure in user.stage.figures():
        user.stage.enlarge(figure)
        user.paint()
        assert figure.width() > 0.95 * user.stage.width() and figure.height() > 0.8 * user.stage.height()
    user.key("Esc")
    assert user.canvas.size() == before


def luminance(name):
    channels = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(name).getRgbF()[:3]]
    return 0.2126 * channels[0] + 0.7152 * channels[1] + 0.0722 * channels[2]


def contrast(first, second):
    low, high = sorted(map(luminance, (first, second)))
    return (high + 0.05) / (low + 0.05)


@pytest.mark.parametrize("colors", [LIGHT, DARK])
def test_contrast(colors):
    washes = [colors.window, colors.paper, colors.accent_wash, colors.good_wash, colors.warning_wash, colors.bad_wash]
    assert min(contrast(ink, wash) for ink in (colors.text, colors.muted, colors.accent) for wash in washes) >= 4.5
    assert min(contrast(ink, colors.paper) for ink in (*colors.classes, *colors.series, colors.good, colors.bad)) >= 4.5
    assert min(contrast(ink, shade) for ink in (*colors.classes, colors.text) for shade in colors.shades) >= 3


def test_theme_text_size_and_window_size_are_remembered(user, tmp_path):
    user.menu("Dark")
    user.key("Ctrl+=")
    assert showing(pixels(user.tab), DARK.paper, 0).mean() > 0.8
    user.window.resize(770, 560)
    user.close()
    again = Lecturer(tmp_path / "home", size=None)
    assert (look.colors, again.window.size().toTuple()) == (DARK, (770, 560))
    again.window.resize(1280, 720)
    again.paint()
    assert look.scale == 1.1
    again.close()


@pytest.mark.parametrize("tab", ["training", "threshold", "step", "landscape"])
def test_tab_reaches_every_control_and_each_is_named_and_shows_its_focus(user, tab):
    user.load("separable", 3000, view={"tab": tab})
    controls = {
        w
        for w in user.window.centralWidget().findChildren(QWidget)
        if w.isVisible() and isinstance(w, QAbstractButton | QSlider | QComboBox | QLineEdit | Plot)
    }
    reached = set()
    for _ in range(len(controls) + 2):
        user.key("Tab")
        widget = QApplication.focusWidget()
        area = QRect(widget.mapTo(user.window, QPoint()), widget.size())
        focused = user.window.grab(area).toImage()
        reached.add(widget)
        widget.clearFocus()
        assert user.window.grab(area).toImage() != focused, widget.accessibleName()
        widget.setFocus(Qt.FocusReason.TabFocusReason)
    assert controls <= reached
    assert all(
        w.accessibleName() and (w.accessibleDescription() if isinstance(w, Plot) else w.toolTip()) for w in controls
    )


def test_a_control_reached_by_tab_keeps_its_own_keys(user):
    user.load("overlapping")
    user.workspace.toolbar.rate.slider.setFocus(Qt.FocusReason.TabFocusReason)
    user.key("Right")
    assert user.scene.step == 0 and user.scene.settings.learning_rate > 0.1
    user.workspace.toolbar.clear.setFocus(Qt.FocusReason.TabFocusReason)
    user.key("Space")
    assert len(user.scene.data) == 0


def test_the_shortcut_sheet_lists_every_key_and_no_key_has_two_meanings(user):
    keys = [key.toString() for _, item in user.window.menus.actions for key in item.shortcuts()]
    assert len(keys) == len(set(keys))
    user.key("F1")
    sheet = user.window.findChild(HelpSheet).page.toPlainText()
    assert all(action.text.rstrip("…") in sheet for action, item in user.window.menus.actions if item.shortcuts())


def test_every_override_of_a_qt_method_is_guarded():
    modules = [importlib.import_module(found.name) for found in pkgutil.walk_packages(gui.__path__, "gui.")]
    classes = {
        cls
        for module in modules
        for _, cls in inspect.getmembers(module, inspect.isclass)
        if cls.__module__.startswith("gui.")
    }
    assert [
        (cls, name) for cls in classes for name in overrides(cls) if not hasattr(vars(cls)[name], "__wrapped__")
    ] == []


def test_an_edit_in_mid_reveal_does_not_jam_the_clicker_and_the_card_says_it_was_changed(user):
    user.menu(LESSONS["separable"])
    user.settle()
    user.key("PgDown")
    user.click(-4, -4)
    user.key("PgDown")
    user.wait_until(lambda: user.workspace.lessons.phase == "told")
    assert user.scene.step == 3000 and "as it was set up" in user.workspace.strip.heading.text()


def test_the_first_window_leaves_room_for_its_frame(qapp, qtbot, tmp_path):
    first = Lecturer(tmp_path, size=None)
    assert first.window.screen().availableGeometry().contains(first.window.geometry())
    first.close()


def test_the_keys_still_work_with_the_canvas_hidden(user):
    user.load("overlapping", view={"enlarged": "loss"})
    user.key("Right", "Space")
    assert not user.canvas.isVisible() and user.scene.step >= 1 and user.workspace.playback.playing


def test_escape_brings_the_menus_back_though_the_card_enlarges_a_panel(user):
    user.key("N")
    user.settle()
    user.key("F11", "Esc")
    assert user.stage.enlarged and user.window.menuBar().isVisible()


def test_a_new_case_is_typed_wherever_the_pointer_rests_and_adds_no_point(user):
    user.load("challenger")
    QTest.mouseMove(user.canvas.viewport(), QPoint(200, 200))
    user.key("G", "K", "3", "1", "Return")
    user.canvas.setFocus()
    user.key("Return", "Esc")
    assert (len(user.scene.data), user.scene.view.case, user.canvas.hover) == (23, (31,), None)


def test_the_button_says_when_it_would_start_again(user):
    user.load("overlapping")
    user.key("G")
    assert user.workspace.transport.buttons["play"].text() == "Replay"
    user.key("R")
    assert user.workspace.transport.buttons["play"].text() == "Play"
