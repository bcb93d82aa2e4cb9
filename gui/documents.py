"""Opening and saving: which file the scene belongs to, and whether it has work that is not in that file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import QMimeData, QObject, QSettings
from PySide6.QtWidgets import QApplication, QWidget

from core.dataset import Dataset
from core.limits import InputError
from core.scene import Scene
from gui.dialogs.files import FileChooser
from gui.files.sources import LESSON_SUFFIX, SCENE_SUFFIXES, file_scene
from gui.files.tables import TABLE_SUFFIXES, Request, Table, read_table, table_from_text, to_dataset
from gui.lessons.player import LessonPlayer
from gui.state.autosave import Autosave
from gui.state.session import Session
from gui.widgets.toast import Toast

Prepare = Callable[[Scene], Scene]
_RECENT = 8


class Documents(QObject):
    def __init__(
        self, window: QWidget, session: Session, lessons: LessonPlayer, toast: Toast, preferences: QSettings
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._lessons, self._toast, self._preferences = (
            window,
            session,
            lessons,
            toast,
            preferences,
        )
        self.chooser, self.reader = FileChooser(window, preferences), toast.worker()
        self.autosave = Autosave(Path(preferences.fileName()).parent / "autosave", self)
        self._writer = toast.worker()
        self.path: Path | None = None  # where Save writes
        self._source = ""  # the name in the title bar
        self.unsaved = False
        self._scenes = self._changes = 0  # counted, to tell whether a finished save is still of what is on screen
        self._last_table: Callable[[], None] | None = None
        session.worked.connect(self._note_work)
        session.changed.connect(self._keep)
        session.replacing.connect(self._let_go)
        lessons.starting.connect(self.autosave.flush)
        self.autosave.failed.connect(toast.say)
        self._show_title()

    @property
    def busy(self) -> bool:
        return self.reader.busy or self._writer.busy

    @property
    def recent(self) -> list[Path]:
        return [Path(name) for name in cast(list[str], self._preferences.value("recent", [], list))]

    def new(self) -> None:
        self._load("New", Scene.of(Dataset.empty()))

    def ask_to_open(self) -> None:
        self.chooser.ask_to_open((SCENE_SUFFIXES[0], *TABLE_SUFFIXES, LESSON_SUFFIX), self.open)

    def open(
        self, path: Path, request: Request = Request(), sheet: str | None = None, prepare: Prepare | None = None
    ) -> None:
        """In the background. If it fails, the current scene is left alone."""
        caption, suffix = f"Opening {path.name}", path.suffix.lower()
        if suffix == LESSON_SUFFIX:
            from gui.files.lesson_file import open_lesson

            self._toast.watch(self.reader, caption, partial(open_lesson, path), self._lessons.start)
        elif suffix in SCENE_SUFFIXES:
            self._toast.watch(self.reader, caption, partial(file_scene, path), partial(self._load, "Open", path=path))
        else:
            self._read_table(caption, partial(read_table, path, sheet), path, request, prepare)

    def opened(self, path: Path) -> None:
        """The current scene came from this file."""
        self.path, self._source = path.absolute() if path.suffix.lower() in SCENE_SUFFIXES else None, path.name
        others = [str(other) for other in self.recent if other != path.absolute()]
        self._preferences.setValue("recent", [str(path.absolute()), *others][:_RECENT])
        self._show_title()

    def paste(self) -> None:
        self.receive(QApplication.clipboard().mimeData())

    def receive(self, content: QMimeData | None) -> None:
        """Something pasted or dropped: a file, or cells."""
        if content and content.hasUrls() and content.urls()[0].isLocalFile():
            self.open(Path(content.urls()[0].toLocalFile()))
        elif content and content.text().strip():
            self._read_table("Reading the cells", partial(table_from_text, content.text()), None, Request(), None)
        else:
            self._toast.say("There are no cells to paste. Copy some from a spreadsheet first.")

    def save(self) -> None:
        if self.path and not self._lessons.lesson:
            self.save_to(self.path)
        else:
            self.ask_to_save()

    def ask_to_save(self) -> None:
        self.chooser.ask_to_save("Save scene", {"Logit Lab scene": SCENE_SUFFIXES[0]}, self.save_to)

    def save_to(self, path: Path) -> None:
        from gui.files.scene_file import save_scene

        def saved(_: None) -> None:
            if own and scenes == self._scenes:
                if changes == self._changes:
                    self.unsaved = False
                    self.autosave.discard()
                self.opened(path)
            self._toast.say(f"Saved {path.name}.")

        own, scenes, changes = not self._lessons.lesson, self._scenes, self._changes
        self._writer.finish()
        self._toast.watch(self._writer, f"Saving {path.name}", partial(save_scene, self._session.scene, path), saved)

    def offer_recovery(self) -> None:
        """The newest unsaved work is offered once, and stays under File > Recover."""
        found = self.autosave.recoverable()
        if found and (mark := f"{found[0].name} {found[0].stat().st_mtime_ns}") != self._preferences.value("offered"):
            self._preferences.setValue("offered", mark)
            self._toast.say("You have unsaved work from last time.", "Restore it", partial(self.recover, found[0]))

    def recover(self, path: Path) -> None:
        from gui.files.scene_file import open_scene

        def restore(scene: Scene) -> None:
            self._load("Recover", scene)
            self.autosave.take_over(path)
            self._note_work()

        self._toast.watch(self.reader, "Recovering", partial(open_scene, path), restore)

    def close(self) -> None:
        self.reader.cancel()
        self._writer.finish()
        self.autosave.set_aside()
        self.autosave.wait()

    def _read_table(
        self, caption: str, read: Callable[[], Table], path: Path | None, request: Request, prepare: Prepare | None
    ) -> None:
        def work() -> Dataset | Table:
            table = read()
            try:
                return to_dataset(table, request)
            except InputError:
                return table  # the preview says what is wrong, and lets the user settle it

        def use(data: Dataset) -> None:
            self._load("Open" if path else "Paste", Scene.of_table(data), path, prepare)
            if not path:
                self._note_work()

        def preview(table: Table) -> None:
            from gui.dialogs.table_preview import TablePreview

            dialog = TablePreview(self._window, table, path, request)
            dialog.chosen.connect(use)
            dialog.open()

        def done(found: Dataset | Table) -> None:
            self._last_table = partial(self._toast.watch, self.reader, caption, read, preview)
            use(found) if isinstance(found, Dataset) else preview(found)

        self._toast.watch(self.reader, caption, work, done)

    def choose_columns(self) -> None:
        """The preview of the last table, for one that opened without it."""
        if self._last_table:
            self._last_table()
        else:
            self._toast.say("Open or paste a table first.")

    def _load(self, label: str, scene: Scene, path: Path | None = None, prepare: Prepare | None = None) -> None:
        self._lessons.leave()
        self._session.end_gesture()
        if self._session.edit(label, lambda _: prepare(scene) if prepare else scene, whole=True) and path:
            self.opened(path)

    def _note_work(self) -> None:
        if not self._lessons.lesson:
            self.unsaved, self._changes = True, self._changes + 1
            self._keep()
            self._show_title()

    def _keep(self) -> None:
        if self.unsaved and not self._lessons.lesson:
            self.autosave.keep(self._session.scene)

    def _let_go(self) -> None:
        """Save must never write an unrelated scene over the file, nor autosave over the work."""
        if not self._lessons.lesson:
            self.autosave.set_aside()
            self.path, self._source, self.unsaved, self._scenes = None, "", False, self._scenes + 1
            self._show_title()

    def _show_title(self) -> None:
        name = self._source.replace("[*]", "")
        self._window.setWindowTitle(f"{name}{' •' * self.unsaved} – Logit Lab" if name else "Logit Lab")
