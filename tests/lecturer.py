"""Works the real window with real events, as a person would."""

import time

import numpy as np
import shiboken6
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from core.model.dataset import Dataset
from core.scene import edits
from core.scene.scene import Scene
from gui.application import application
from gui.files.sources import configured, example_scene
from gui.shell.window import Window

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
PATIENCE = 120  # seconds after which a wait counts as a hang. Nothing passes or fails by being quicker.
STEPS_A_SECOND = 50_000  # what a time budget buys here, for up to a thousand points


class Lecturer:
    def __init__(self, home, scene=None, size=(1280, 720), **preferences):
        application()
        self.window = window = Window(scene or Scene.of(Dataset.empty()), home, preferences)
        self.workspace, self.documents = window.workspace, window.workspace.documents
        self.session = self.workspace.session
        budget_by_steps(self.session)
        for fade in window.workspace.toast.findChildren(QTimer, options=Qt.FindChildOption.FindDirectChildrenOnly):
            fade.blockSignals(True)  # a message stays until the test has read it
        if size:
            window.setWindowState(Qt.WindowState.WindowNoState)  # the test platform's screen is small
            window.resize(*size)
        window.show()
        self.focus()

    def focus(self):
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window, 1000 * PATIENCE)
        self.paint()

    def close(self):
        if shiboken6.isValid(self.window):
            any(self.window.close() for _ in range(3))  # it refuses once for lost work, and once for an export
            self.window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    @property
    def stage(self):
        return self.workspace.stage

    @property
    def canvas(self):
        return self.stage.plane.canvas

    @property
    def scene(self):
        return self.session.scene

    @property
    def frame(self):
        return self.session.frame

    @property
    def tab(self):
        return self.stage.tabs[self.scene.view.tab]

    @property
    def verdict(self):
        return self.stage.verdict.sentence.text()

    @property
    def message(self):
        return self.workspace.toast.text()

    def paint(self):
        for _ in range(4):  # a change of layout climbs one level a pass
            QApplication.processEvents()

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, "waited in vain"
            time.sleep(0.001)  # lets a worker thread run
            QApplication.processEvents()
        self.paint()

    def settle(self):
        self.paint()
        self.wait_until(lambda: self.stage.settled and not (self.documents.busy))

    def load(self, example, steps=0, size=None, view=None, **settings):
        scene = example if isinstance(example, Scene) else example_scene(example, size)
        self.session.load("Load", edits.with_view(configured(scene, settings), **(view or {})))
        self.settle()
        self.session.go_to(steps, 60)
        self.settle()

    def key(self, *keys):
        for each in keys:
            combination = QKeySequence(each)[0]
            QTest.keyClick(
                QApplication.focusWidget() or self.window, combination.key(), combination.keyboardModifiers()
            )
        self.paint()

    def menu(self, text):
        next(item for action, item in self.window.menus.actions if action.text == text).trigger()
        self.paint()

    def press(self, button):
        QTest.mouseClick(button, LEFT)
        self.paint()

    def type(self, box, text):
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, text)
        QTest.keyClick(box, Qt.Key.Key_Return)
        self.paint()

    def write(self, text):
        """Into whatever has the focus."""
        for character in text:
            key = Qt.Key.Key_Return if character == "\n" else Qt.Key(ord(character.upper()[0]))
            QTest.sendKeyEvent(QTest.KeyAction.Click, QApplication.focusWidget(), key, character, PLAIN)
        self.paint()

    def answer_file_dialog(self, path):
        dialog = next(dialog for dialog in self.window.findChildren(QFileDialog) if dialog.isVisible())
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.focus()
        self.settle()

    def open(self, path):
        self.documents.opener.open(path)
        self.settle()

    def choose(self, combo, text):
        combo.activated.emit(combo.findText(text))
        self.paint()

    def spot(self, x, y, plot=None):
        return (plot or self.canvas).axes.point(x, y).toPoint()

    def click(self, x, y, button=LEFT, held=PLAIN, plot=None):
        QTest.mouseClick((plot or self.canvas).viewport(), button, held, self.spot(x, y, plot))
        self.paint()

    def drag(self, start, end, plot=None):
        """Between two places in a plot's data."""
        self.drag_pixels((plot or self.canvas).viewport(), self.spot(*start, plot), self.spot(*end, plot))

    def slide(self, slider, share):
        self.drag_pixels(slider, slider.place_of(slider.value() / 1000).toPoint(), slider.place_of(share).toPoint())

    def drag_pixels(self, widget, start, end, button=LEFT, moves=5, midway=None):
        QTest.mousePress(widget, button, PLAIN, start)
        for k in range(1, moves + 1):
            QTest.mouseMove(widget, start + (end - start) * (k / moves) if k < moves else QPoint(end))
            self.paint()
            if midway and k == moves // 2:
                midway()
            if not shiboken6.isValid(widget):  # a change of notation has built the window again
                return
        QTest.mouseRelease(widget, button, PLAIN, end)
        self.paint()


def budget_by_steps(session):
    """Makes a time budget buy the same number of steps on any machine, however busy."""
    go_to = session.scheduler.go_to

    def counted(offset, seconds):
        steps = int(seconds * STEPS_A_SECOND / max(len(session.scene.data) / 1000, 1))
        return go_to(min(offset, session.trainer.reached + max(steps, 1)), 1e6)

    session.scheduler.go_to = counted


def pixels(widget):
    """Rows of (red, green, blue)."""
    return _rows_of(widget.grab())


def on_screen(window):
    """The same, of what was last painted. To grab a widget is to paint it afresh."""
    return _rows_of(window.screen().grabWindow(window.winId()))


def _rows_of(picture):
    image = picture.toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)


def showing(picture, name, tolerance=24):
    """Which pixels have this colour."""
    return np.abs(picture - QColor(name).getRgb()[:3]).max(axis=-1) <= tolerance


def has_color_at(plot, x, y, name, reach=2):
    at = plot.axes.point(x, y).toPoint()
    return showing(pixels(plot)[at.y() - reach : at.y() + reach + 1, at.x() - reach : at.x() + reach + 1], name).any()


def read(text):
    """A number as it is printed on screen."""
    plain = text.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ","))
    return float(plain.replace("×10", "e"))
