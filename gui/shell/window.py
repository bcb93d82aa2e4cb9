"""The main window: puts the parts together."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QMainWindow

from core.scene import edits
from core.scene.scene import Scene
from gui.dialogs import help
from gui.dialogs.examples import ExampleDialog
from gui.dialogs.points import PointsDialog
from gui.documents.autosave import Autosave
from gui.documents.chooser import FileChooser
from gui.documents.exporter import Exporter
from gui.documents.opener import Opener
from gui.documents.saver import Saver
from gui.files.places import LESSONS, lesson_path
from gui.files.real_examples import REAL_EXAMPLES
from gui.files.sources import example_scene
from gui.guard import guarded
from gui.lessons.player import LessonPlayer
from gui.lessons.strip import LessonStrip
from gui.panels.stage import Stage
from gui.plot.plot import ARROWS
from gui.shell.actions import CANVAS_GESTURES, menus
from gui.shell.appearance import SMALLEST, Appearance
from gui.shell.menus import Menus
from gui.shell.toolbar import Toolbar
from gui.shell.transport import Transport
from gui.state.document import Document, stamp_of
from gui.state.playback import Playback
from gui.state.session import Session
from gui.state.sweep import Sweep
from gui.state.tools import Tools
from gui.widgets.basic import column, group
from gui.widgets.toast import Toast
from gui.words.templates import tr

_USUAL_SIZE = QSize(1280, 720)
_FRAME = QSize(8, 40)  # room for the title bar, whose size is not known until it is shown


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
        self.toolbar, self.strip = Toolbar(session, self.tools), LessonStrip(session, self.lessons)
        self.stage, self.transport = Stage(session, self.tools, self.sweep), Transport(session, self.playback)
        centre = group(column(self.toolbar, self.strip, (self.stage, 1), self.transport, gap=8, margins=(10, 8)))
        self.setCentralWidget(centre)
        self.toast = Toast(centre, over=self.stage)
        self.chooser, self.autosave = FileChooser(self, self.preferences, session), Autosave(session, home / "autosave")
        self.opener = Opener(session, self.lessons, self.toast, self.chooser)
        self.saver = Saver(session, self.autosave, self.toast, self.chooser)
        self.exporter = Exporter(session, self.toast, self.chooser)
        self.menus = Menus(self, menus(self))
        self._example, self._warned = "", False
        session.noticed.connect(self.toast.say)
        self.stage.copy_wanted.connect(self.exporter.copy_step_table)
        self.appearance.changed.connect(self._dress)
        session.adjusted.connect(self.refresh)
        self.lessons.changed.connect(self.refresh)
        self.refresh()
        self.setAcceptDrops(True)
        self.stage.plane.canvas.setFocus()
        QTimer.singleShot(100, self, partial(self._offer_recovery, self.autosave.recoverable()))

    @property
    def busy(self) -> bool:
        """With a file."""
        return self.opener.reader.busy or self.saver.writer.busy or self.exporter.busy

    def load_example(self, name: str) -> None:
        self._example = name
        self.opener.load(
            "Example", edits.with_view(example_scene(name), tab=self.session.scene.view.tab), Document(disposable=True)
        )
        if name in REAL_EXAMPLES:
            self.toast.say(REAL_EXAMPLES[name].credit)

    def open_following_lesson(self) -> None:
        """Or the first, if none of the built-in ones is open."""
        paths, lesson = [lesson_path(name) for name in LESSONS], self.lessons.lesson
        index = paths.index(lesson.path) + 1 if lesson and lesson.path in paths else 0
        self.opener.open(paths[index % len(paths)])

    def show_example_dialog(self) -> None:
        for old in self.findChildren(ExampleDialog):
            old.close()
        ExampleDialog(self.session, self, self._example, self.load_example).show()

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
        self.opener.receive(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        """Asks nothing, since unsaved work is offered at the next launch; unless it could not be kept."""
        self.playback.pause()
        self.session.end_gesture()
        self.saver.writer.finish()
        if not (self.autosave.finish() or self._warned):
            self._warned = True
            self.toast.say(
                "Your work could not be autosaved. Save it, or close again to lose it.", "Save…", self.saver.ask
            )
            event.ignore()
            return
        self.sweep.stop()
        self.exporter.cancel()
        self.opener.reader.cancel()
        self.autosave.close()
        self.stage.stop()
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        self.preferences.setValue("geometry", self.saveGeometry())
        self.preferences.sync()

    def refresh(self) -> None:
        self.menus.refresh()
        document = self.session.document
        name = document.source.name.replace("[*]", "") if document.source else ""  # Qt reads [*] as a placeholder
        self.setWindowTitle(tr("{name} – Logit Lab", name=name + " •" * document.unsaved) if name else "Logit Lab")

    def _offer_recovery(self, found: list[Path]) -> None:
        """The newest unsaved work is offered once, and stays under File > Recover."""
        if found and (mark := f"{found[0].name} {stamp_of(found[0])}") != self.preferences.value("offered"):
            self.preferences.setValue("offered", mark)
            self.toast.say(
                "You have unsaved work from last time.", "Restore it", partial(self.opener.recover, found[0])
            )

    def _take_size(self) -> None:
        self.setMinimumSize(int(SMALLEST[0] * 0.85), int(SMALLEST[1] * 0.85))
        room, saved = self.screen().availableSize() - _FRAME, self.preferences.value("geometry")
        self.resize(_USUAL_SIZE.boundedTo(room))
        if isinstance(saved, QByteArray):
            self.restoreGeometry(saved)
            self.setWindowState(self.windowState() & ~Qt.WindowState.WindowFullScreen)
        elif self.size() != _USUAL_SIZE:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _dress(self) -> None:
        """Presentation mode keeps only what a lecturer reaches for; the keys still do the rest."""
        for part in (self.menuBar(), self.toolbar, self.transport.speed):
            part.setVisible(not self.appearance.presenting)
        self.toast.place()
