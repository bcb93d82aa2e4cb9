"""The main window: puts the parts together."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QMainWindow

from core.scene import Scene
from gui.actions import CANVAS_GESTURES, menus
from gui.appearance import SMALLEST, Appearance
from gui.controls.toolbar import Toolbar
from gui.controls.transport import Transport
from gui.dialogs import help
from gui.dialogs.examples import ExampleDialog, load_example
from gui.dialogs.points import PointsDialog
from gui.documents import Documents
from gui.export.exporter import Exporter
from gui.files.places import LESSONS, lesson_path
from gui.guard import guarded
from gui.lessons.player import LessonPlayer
from gui.lessons.strip import LessonStrip
from gui.menus import Menus
from gui.plot.plot import ARROWS
from gui.stage import Stage
from gui.state.playback import Playback
from gui.state.session import Session
from gui.state.sweep import Sweep
from gui.state.tools import Tools
from gui.widgets.basic import column, group
from gui.widgets.toast import Toast


@guarded
class Window(QMainWindow):
    def __init__(self, scene: Scene, home: Path) -> None:
        """`home` is the folder for preferences and autosaves."""
        super().__init__()
        self.preferences = QSettings(str(home / "preferences.ini"), QSettings.Format.IniFormat, self)
        self._take_size()
        self.appearance = Appearance(self, self.preferences)
        self.appearance.apply()
        self.session = session = Session(scene, self)
        self.playback, self.tools, self.sweep = Playback(session), Tools(session), Sweep(session)
        self.lessons = LessonPlayer(session, self.playback, self.sweep)
        self.toolbar, self.strip = Toolbar(session, self.tools), LessonStrip(self.lessons)
        self.stage, self.transport = Stage(session, self.tools, self.sweep), Transport(session, self.playback)
        centre = group(column(self.toolbar, self.strip, (self.stage, 1), self.transport, gap=8, margins=(10, 8)))
        self.setCentralWidget(centre)
        self.toast = Toast(centre, over=self.stage)
        self.documents = Documents(self, session, self.lessons, self.toast, self.preferences)
        self.exporter = Exporter(session, self.toast, self.documents.chooser)
        self.menus = Menus(self, menus(self))
        self._example = ""
        session.noticed.connect(self.toast.say)
        self.stage.copy_wanted.connect(self.exporter.copy_step_table)
        self.appearance.changed.connect(self._dress)
        for signal in (session.adjusted, self.lessons.changed):
            signal.connect(self.menus.refresh)
        self.menus.refresh()
        self.setAcceptDrops(True)
        self.stage.plane.canvas.setFocus()
        QTimer.singleShot(200, self, self.documents.offer_recovery)

    def load_example(self, name: str) -> None:
        self._example = name
        self.playback.pause()
        load_example(self.session, name)

    def open_following_lesson(self) -> None:
        """Or the first, if none of the built-in ones is open."""
        titles, lesson = list(LESSONS.values()), self.lessons.lesson
        index = titles.index(lesson.title) + 1 if lesson and lesson.title in titles else 0
        self.documents.open(lesson_path(list(LESSONS)[index % len(titles)]))

    def show_example_dialog(self) -> None:
        for old in self.findChildren(ExampleDialog):
            old.close()
        ExampleDialog(self.session, self, self._example).show()

    def show_points(self) -> None:
        for old in self.findChildren(PointsDialog):
            old.close()
        PointsDialog(self.session, self).show()

    def show_shortcuts(self) -> None:
        help.show_shortcuts(self, {"Canvas": CANVAS_GESTURES, **self.menus.shortcuts()})

    def show_about(self) -> None:
        help.show_about(self)

    def step_out(self) -> None:
        """One layer at a time: a message, an enlarged panel, presentation mode."""
        self.stage.plane.canvas.setFocus()
        if self.toast.text():
            self.toast.hide()
        elif self.stage.enlarged:
            self.stage.enlarge(None)
        elif self.appearance.presenting:
            self.appearance.toggle_presenting()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The crosshair's keys work wherever the focus is, and bring it to the canvas."""
        if event.key() in ARROWS and event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            self.stage.plane.canvas.setFocus()
            self.stage.plane.canvas.keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.appearance.apply()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.documents.receive(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        """Asks nothing: unsaved work is kept, and offered at the next launch."""
        self.playback.pause()
        self.sweep.stop()
        self.exporter.cancel()
        self.documents.close()
        self.stage.stop()
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        self.preferences.setValue("geometry", self.saveGeometry())
        self.preferences.sync()

    def _take_size(self) -> None:
        self.setMinimumSize(int(SMALLEST[0] * 0.85), int(SMALLEST[1] * 0.85))
        room, saved = self.screen().availableSize(), self.preferences.value("geometry")
        self.resize(min(1280, room.width()), min(720, room.height()))
        if isinstance(saved, QByteArray):
            self.restoreGeometry(saved)
            self.setWindowState(self.windowState() & ~Qt.WindowState.WindowFullScreen)

    def _dress(self) -> None:
        """Presentation mode keeps only what a lecturer reaches for; the keys still do the rest."""
        for part in (self.menuBar(), self.toolbar, self.transport.speed):
            part.setVisible(not self.appearance.presenting)
        self.toast.place()
