"""All that is inside the window, put together: what the table of actions acts on."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings, Signal
from PySide6.QtWidgets import QDialog, QWidget

from core.scene import edits
from core.scene.scene import Scene
from gui.dialogs.names import NamesForm
from gui.documents.documents import Documents
from gui.files.places import LESSONS, lesson_path
from gui.files.real_examples import REAL_EXAMPLES
from gui.files.sources import example_scene
from gui.lessons.author import Author
from gui.lessons.player import LessonPlayer
from gui.lessons.strip import LessonStrip
from gui.panels.stage import Stage
from gui.shell.appearance import Appearance
from gui.shell.toolbar import Toolbar
from gui.shell.transport import Transport
from gui.shell.wording import Wording
from gui.state.document import Document
from gui.state.manuscript import Manuscript
from gui.state.playback import Playback
from gui.state.session import Session
from gui.state.sweep import Sweep
from gui.state.tools import Tools
from gui.state.worker import Worker
from gui.widgets.basic import column, group, row
from gui.widgets.board import Blank, Board
from gui.widgets.toast import Toast
from gui.words.templates import tr

if TYPE_CHECKING:
    from gui.files.lessons.lesson import Lesson
    from gui.lessons.editor import LessonEditor


class Workspace(QWidget):
    rebuilt = Signal()
    cards_wanted = Signal()

    def __init__(
        self, scene: Scene, appearance: Appearance, wording: Wording, preferences: QSettings, home: Path
    ) -> None:
        super().__init__()
        self.appearance, self.wording = appearance, wording
        self.session = session = Session(scene, self)
        self.playback, self.tools, self.sweep = Playback(session), Tools(session), Sweep(session)
        self.lessons, self.manuscript = LessonPlayer(session, self.playback, self.sweep), Manuscript(self)
        self.author = Author(self.manuscript, session, self.playback, self.lessons)
        self.toast, self.blank = Toast(self), Blank(self)
        self.documents = Documents(session, self.lessons, self.manuscript, self.toast, preferences, home)
        self._frame = column()
        self.setLayout(self._frame)
        self._build()
        for source in (session, self.manuscript):
            source.noticed.connect(self.toast.say)
        for signal in (appearance.changed, self.lessons.changed, self.manuscript.changed):
            signal.connect(self._dress)
        self.lessons.turned.connect(self.toast.withdraw)
        appearance.began_presenting.connect(self.toast.hide)  # it was for the lecturer, and may name a file
        wording.changed.connect(self._rebuild)
        wording.refused.connect(self.toast.say)

    def _build(self) -> None:
        """The widgets, which hold no state of their own, in the words that are in use now."""
        session = self.session
        self.toolbar, self.strip = Toolbar(session, self.tools), LessonStrip(session, self.lessons)
        self.stage, self.transport = Stage(session, self.tools, self.sweep), Transport(session, self.playback)
        self._columns = row(
            (column(self.toolbar, self.strip, (self.stage, 1), self.transport, gap=8), 1), gap=10, margins=(10, 8)
        )
        self._body = group(self._columns)
        self._frame.addWidget(self._body)
        self._body.lower()
        self.board = Board(self.stage, self.tools, self.stage.tab_bar)
        self._names: NamesForm | None = None
        self.editor: LessonEditor | None = None
        self.toast.over = self.stage.plane.canvas
        self.stage.plane.canvas.resized.connect(self.toast.place)
        self.lessons.turned.connect(self.board.wipe)
        self.stage.plane.canvas.naming_wanted.connect(self.show_names)
        self.toolbar.naming_wanted.connect(self.show_names)
        self.stage.copy_wanted.connect(self.documents.exporter.copy_step_table)
        self.strip.cards_wanted.connect(self.cards_wanted)
        self.strip.editing_wanted.connect(self.edit_lesson)

    def _rebuild(self) -> None:
        for worker in self.stage.findChildren(Worker):
            worker.cancel()
        for old in filter(None, (self._body, self._names)):
            old.hide()
            old.deleteLater()
        for dialog in self.findChildren(QDialog):
            dialog.close()
        self._build()
        self._body.show()
        self.strip.refresh()
        self._dress()
        self.stage.plane.canvas.setFocus()
        self.rebuilt.emit()

    @property
    def lesson(self) -> "Lesson | None":
        """The one that is being played or written."""
        return self.lessons.lesson or (self.manuscript.lesson if self.manuscript.is_open else None)

    @property
    def is_editing(self) -> bool:
        return self.manuscript.is_open and not (self.lessons.lesson or self.appearance.presenting)

    def edit_lesson(self) -> None:
        """The one that is being played, at its card; or else the one that was being written."""
        lesson, index = self.lessons.lesson, self.lessons.index
        self.lessons.leave()
        if lesson and not self.manuscript.is_open:
            self.documents.opener.edit_lesson(lesson, index)
        elif not self.manuscript.is_open:
            self.manuscript.set_open(True)
        elif lesson and index < len(self.manuscript.cards):
            self.author.show_card(index)

    def choose_notation(self, key: str, value: str) -> None:
        """A lesson that has its own follows the choice, if it is being written."""
        self.wording.choose(key, value)
        if self.lesson and getattr(self.lesson, key) not in (None, value):
            if self.is_editing:
                self.manuscript.edit(tr("Keep this notation"), None, **{key: value})
            else:
                self.toast.say(tr("This lesson keeps its own notation. Yours applies after it."))

    def undoable(self, back: bool) -> tuple[str, Callable[[], None]] | None:
        """The latest change to undo or redo, of the scene or of the lesson: its name, and what does that."""
        scenes = self.session.stack.past if back else self.session.stack.future
        lessons = (self.manuscript.past if back else self.manuscript.future) if self.is_editing else []
        if lessons and not (scenes and scenes[-1].when > lessons[-1].when):
            return lessons[-1].label, partial(self.manuscript.travel, back)
        return (scenes[-1].label, partial(self.session.travel, back)) if scenes else None

    def travel(self, back: bool) -> None:
        self.session.end_gesture()
        if change := self.undoable(back):
            change[1]()

    def load_example(self, name: str) -> None:
        view = self.session.scene.view
        scene = edits.with_view(example_scene(name), tab=view.tab, hidden=view.hidden)
        self.documents.opener.load(tr("Example"), scene, Document(disposable=True, example=name))
        if name in REAL_EXAMPLES:
            self.toast.say(tr(REAL_EXAMPLES[name].credit))

    def open_following_lesson(self) -> None:
        """Or the first, if none of the built-in ones is open."""
        paths, lesson = [lesson_path(name) for name in LESSONS], self.lessons.lesson
        index = paths.index(lesson.path) + 1 if lesson and lesson.path in paths else 0
        self.documents.opener.open(paths[index % len(paths)])

    def show_example_dialog(self) -> None:
        from gui.dialogs.examples import ExampleDialog

        for old in self.findChildren(ExampleDialog):
            old.close()
        ExampleDialog(self.session, self, self.session.document.example, self.load_example).show()

    def show_points(self) -> None:
        from gui.dialogs.points import PointsDialog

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
        """One layer at a time: ink and the pen or pointer, a message, a sweep, an enlarged panel, presentation mode."""
        self.stage.plane.canvas.setFocus()
        self.stage.plane.canvas.put_crosshair_away()
        if self.board.strokes or self.board.in_hand:
            self.tools.choose_class(self.tools.label)
            self.board.wipe()
        elif self.toast.text():
            self.toast.hide()
        elif self.sweep.running and not self.lessons.lesson:
            self.sweep.stop()
        elif self.stage.enlarged and not (self.appearance.presenting and self._card_enlarges()):
            self.stage.enlarge(None)
        elif self.appearance.presenting:
            self.appearance.toggle_presenting()

    def _card_enlarges(self) -> bool:
        """Whether the lesson, and not the lecturer, chose the enlarged panel."""
        if not self.lessons.lesson:
            return False
        card = self.lessons.card
        return self.session.scene.view.enlarged in (card.scene.view.enlarged, card.then.view.get("enlarged"))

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
        self.wording.follow(self.lesson)
        if self.is_editing and not self.editor:
            from gui.lessons.editor import LessonEditor

            self.editor = LessonEditor(self.author)
            self.editor.saving_wanted.connect(self.documents.saver.save)
            self._columns.insertWidget(0, self.editor)
        if self.editor:
            if not self.is_editing and self.editor.isAncestorOf(self.focusWidget()):
                self.stage.plane.canvas.setFocus()
            self.editor.setVisible(self.is_editing)
        for part in (self.toolbar, self.transport.speed, self.strip.edit):
            part.setVisible(not self.appearance.presenting)
        self.transport.show_dials(self.appearance.presenting)
        self.toast.place()
