"""All that is inside the window, put together: what the table of actions acts on."""

from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from core.scene import edits
from core.scene.scene import Scene
from gui.dialogs.examples import ExampleDialog
from gui.dialogs.names import NamesForm
from gui.dialogs.points import PointsDialog
from gui.documents.documents import Documents
from gui.files.places import LESSONS, lesson_path
from gui.files.real_examples import REAL_EXAMPLES
from gui.files.sources import example_scene
from gui.lessons.player import LessonPlayer
from gui.lessons.strip import LessonStrip
from gui.panels.stage import Stage
from gui.shell.appearance import Appearance
from gui.shell.toolbar import Toolbar
from gui.shell.transport import Transport
from gui.state.document import Document
from gui.state.playback import Playback
from gui.state.session import Session
from gui.state.sweep import Sweep
from gui.state.tools import Tools
from gui.widgets.basic import column
from gui.widgets.board import Blank, Board
from gui.widgets.toast import Toast
from gui.words.templates import tr


class Workspace(QWidget):
    def __init__(self, scene: Scene, appearance: Appearance, preferences: QSettings, home: Path) -> None:
        super().__init__()
        self.appearance = appearance
        self.session = session = Session(scene, self)
        self.playback, self.tools, self.sweep = Playback(session), Tools(session), Sweep(session)
        self.lessons = LessonPlayer(session, self.playback, self.sweep)
        self.toolbar, self.strip = Toolbar(session, self.tools), LessonStrip(session, self.lessons)
        self.stage, self.transport = Stage(session, self.tools, self.sweep), Transport(session, self.playback)
        self.setLayout(column(self.toolbar, self.strip, (self.stage, 1), self.transport, gap=8, margins=(10, 8)))
        self.board, self.blank = Board(self.stage, self.tools, self.stage.tab_bar), Blank(self)
        self._names: NamesForm | None = None
        self.toast = Toast(self, over=self.stage)
        self.lessons.turned.connect(self.board.wipe)
        self.stage.plane.canvas.naming_wanted.connect(self.show_names)
        self.toolbar.naming_wanted.connect(self.show_names)
        self.documents = Documents(session, self.lessons, self.toast, preferences, home)
        session.noticed.connect(self.toast.say)
        self.stage.copy_wanted.connect(self.documents.exporter.copy_step_table)
        appearance.changed.connect(self._dress)

    def load_example(self, name: str) -> None:
        view = self.session.scene.view
        scene = edits.with_view(example_scene(name), tab=view.tab, hidden=view.hidden)
        self.documents.opener.load("Example", scene, Document(disposable=True, example=name))
        if name in REAL_EXAMPLES:
            self.toast.say(REAL_EXAMPLES[name].credit)

    def open_following_lesson(self) -> None:
        """Or the first, if none of the built-in ones is open."""
        paths, lesson = [lesson_path(name) for name in LESSONS], self.lessons.lesson
        index = paths.index(lesson.path) + 1 if lesson and lesson.path in paths else 0
        self.documents.opener.open(paths[index % len(paths)])

    def show_example_dialog(self) -> None:
        for old in self.findChildren(ExampleDialog):
            old.close()
        ExampleDialog(self.session, self, self.session.document.example, self.load_example).show()

    def show_points(self) -> None:
        for old in self.findChildren(PointsDialog):
            old.close()
        PointsDialog(self.session, self).show()

    @property
    def names(self) -> NamesForm:
        self._names = self._names or NamesForm(self.session, self.stage.plane.canvas)
        return self._names

    def show_names(self, field: str = "class", index: int = 0) -> None:
        self.names.open_at(field, index)

    @property
    def arrows_turn_cards(self) -> bool:
        """Many clickers send nothing but arrows."""
        return self.appearance.presenting and self.lessons.lesson is not None

    def enlarge_text(self) -> None:
        if not self.appearance.change_text_size(1):
            self.toast.say(tr("The text is as large as this window has room for."))

    def step_out(self) -> None:
        """One layer at a time: ink and the pen or pointer, a message, an enlarged panel, presentation mode."""
        self.stage.plane.canvas.setFocus()
        if self.board.strokes or self.board.in_hand:
            self.tools.choose_class(self.tools.label)
            self.board.wipe()
        elif self.toast.text():
            self.toast.hide()
        elif self.stage.enlarged:
            self.stage.enlarge(None)
        elif self.appearance.presenting:
            self.appearance.toggle_presenting()

    def stop(self) -> bool:
        """End all work, unless some would be lost. Returns whether it did."""
        self.playback.pause()
        if not self.documents.close():
            return False
        self.sweep.stop()
        self.stage.stop()
        return True

    def _dress(self) -> None:
        """Presentation mode keeps only what a lecturer reaches for; the keys still do the rest."""
        for part in (self.toolbar, self.transport.speed):
            part.setVisible(not self.appearance.presenting)
        self.transport.show_dials(self.appearance.presenting)
        self.toast.place()
