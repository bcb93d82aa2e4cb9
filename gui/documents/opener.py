"""Brings in scenes, tables, lessons and recovered work, in the background. A failure leaves the scene alone."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from core.limits import InputError
from core.model.dataset import Dataset
from core.scene.scene import Scene
from gui.documents.autosave import Autosave
from gui.documents.chooser import FileChooser
from gui.documents.drafts import Draft
from gui.documents.sources import kind_of
from gui.files.disk import stamp_of
from gui.files.sources import LESSON_SUFFIX, SCENE_SUFFIXES, file_scene
from gui.files.table_request import Request
from gui.lessons.player import LessonPlayer
from gui.state.document import Document
from gui.state.manuscript import Manuscript
from gui.state.session import Session
from gui.widgets.toast import Toast
from gui.words import notation
from gui.words.templates import message_of, tr

if TYPE_CHECKING:
    from gui.files.lessons.lesson import Lesson
    from gui.files.tables import Table

Prepare = Callable[[Scene], Scene]


def document_of(path: Path, scene: Scene) -> Document:
    if kind_of(path) == "scene":
        return Document(path.absolute(), stamp_of(path))
    return Document(path.absolute(), rows=len(scene.data))


class Opener:
    def __init__(
        self,
        session: Session,
        lessons: LessonPlayer,
        manuscript: Manuscript,
        autosave: Autosave,
        toast: Toast,
        chooser: FileChooser,
    ) -> None:
        self._manuscript, self._autosave = manuscript, autosave
        self._session, self._lessons, self._toast, self._chooser = session, lessons, toast, chooser
        self.reader = toast.worker()
        self._preview_again: Callable[[], None] | None = None

    def load(self, label: str, scene: Scene, document: Document, prepare: Prepare | None = None) -> None:
        self._lessons.leave()
        self._session.edit(label, lambda _: prepare(scene) if prepare else scene, document)
        if document.source:
            self._note_opened(document.source)

    def adopt(self, path: Path) -> None:
        """The scene that the window started with came from this file."""
        self._session.document = document_of(path, self._session.scene)
        self._chooser.remember(path)
        self._session.adjusted.emit()

    def new(self) -> None:
        self.load(tr("New"), Scene.of(Dataset.empty()), Document())

    def ask(self) -> None:
        from gui.files.tables import TABLE_SUFFIXES

        self._chooser.ask_to_open((SCENE_SUFFIXES[0], *TABLE_SUFFIXES, LESSON_SUFFIX), self.open)

    def open(self, path: Path, request: Request = Request(), prepare: Prepare | None = None) -> None:
        caption, kind = tr("Opening {name}", name=path.name), kind_of(path)
        if kind == "lesson":
            from gui.files.lessons.reader import open_lesson

            self._toast.watch(self.reader, caption, partial(open_lesson, path), self._play_lesson)
        elif kind == "scene":
            self._toast.watch(
                self.reader,
                caption,
                partial(file_scene, path),
                lambda scene: self.load(tr("Open"), scene, document_of(path, scene)),
            )
        else:
            from gui.files.tables import read_table

            self._read_table(caption, partial(read_table, path, request), path, request, prepare)

    def edit_lesson(self, lesson: "Lesson", row: int = 0) -> None:
        """A built-in one becomes a copy."""
        usual = notation.in_use()
        notation.use(fixed := lesson.notation_over(usual))
        own = lesson.in_plain_words(fixed)
        notation.use(usual)
        document = Document(lesson.path, lesson.stamps[0], has_comments=lesson.has_comments or lesson.symbols)
        self._manuscript.begin(own, Document() if lesson.is_built_in else document, row)

    def recover(self, draft: Draft) -> None:
        from gui.files.lessons.reader import open_lesson

        def edit(lesson: "Lesson") -> None:
            self._lessons.leave()
            self._manuscript.begin(replace(lesson, files=(), stamps=()), document)

        try:
            path, document = self._autosave.claim(draft)
        except InputError as error:
            self._toast.say(message_of(error))
            return
        if kind_of(path) == "lesson":
            self._toast.watch(self.reader, tr("Recovering"), partial(open_lesson, path), edit)
        else:
            load = partial(self.load, tr("Recover"), document=document)
            self._toast.watch(self.reader, tr("Recovering"), partial(file_scene, path), load)

    def paste(self) -> None:
        self.receive(QApplication.clipboard().mimeData())

    def receive(self, content: QMimeData | None) -> None:
        """Something pasted or dropped: a file, or cells."""
        if content and content.hasUrls() and content.urls()[0].isLocalFile():
            self.open(Path(content.urls()[0].toLocalFile()))
        elif content and content.text().strip():
            from gui.files.tables import table_from_text

            self._read_table(tr("Reading the cells"), partial(table_from_text, content.text()), None, Request(), None)
        else:
            self._toast.say(tr("There are no cells to paste. Copy some from a spreadsheet first."))

    def choose_columns(self) -> None:
        """The preview of the last table, which may have opened without one."""
        if self._preview_again:
            self._preview_again()
        else:
            self._toast.say(tr("Open or paste a table first."))

    def _note_opened(self, path: Path) -> None:
        """Unsaved changes to a file must not drop out of sight behind its saved version."""
        self._chooser.remember(path)
        drafts = (draft for draft in self._autosave.recoverable() if draft.document.stamp)
        if draft := next((draft for draft in drafts if draft.document.source == path), None):
            message = tr("You have changes to {name} that were never saved.", name=path.name)
            self._toast.say(message, tr("Restore them"), partial(self.recover, draft))

    def _play_lesson(self, lesson: "Lesson") -> None:
        if lesson.cards:
            self._manuscript.set_open(False)
            self._lessons.start(lesson)
        else:
            self._lessons.leave()
            self.edit_lesson(lesson)
        if lesson.path and not lesson.is_built_in:
            self._note_opened(lesson.path)

    def _read_table(
        self, caption: str, read: Callable[[], "Table"], path: Path | None, request: Request, prepare: Prepare | None
    ) -> None:
        from gui.files.tables import Table, to_dataset
        from gui.files.tables.scores import offers_scores

        def work() -> Dataset | Table:
            table = read()
            try:
                data = to_dataset(table, request)
                return table if offers_scores(data) else data
            except InputError:
                return table  # the preview says what is wrong, and lets the user settle it

        def use(found: Dataset | Table) -> None:
            self._preview_again = partial(self._toast.watch, self.reader, caption, read, use)
            if isinstance(found, Dataset):
                scene = Scene.of_table(found)
                self.load(
                    tr("Open"),
                    scene,
                    document_of(path, scene) if path else Document(rows=len(found), changes=1),
                    prepare,
                )
            else:
                from gui.dialogs.table_preview import TablePreview

                dialog = TablePreview(self._toast.window(), found, path, request)
                dialog.chosen.connect(use)
                dialog.open()

        self._toast.watch(self.reader, caption, work, use)
