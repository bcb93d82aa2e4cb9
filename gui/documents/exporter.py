"""The File menu's exports. Each asks for a path, and works behind a progress bar if it may take a while.

The writers are imported on first use, to keep the launch short.
"""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale, QObject, QSettings, Signal
from PySide6.QtWidgets import QApplication, QWidget

from core.limits import InputError
from core.phrases import Phrase
from core.scene.frame import Frame
from gui.documents.chooser import FileChooser
from gui.documents.exports import export
from gui.documents.painted.jobs import Job, Runner
from gui.documents.shapes import SHAPES, TEXT_SIZES, USUAL, Format
from gui.documents.targets import require_not_read, require_writable, unused_frames
from gui.state.session import Session
from gui.theme import look
from gui.widgets.panel import Figure, Panel
from gui.widgets.toast import Toast
from gui.words.templates import message_of, tr

if TYPE_CHECKING:
    from gui.files.lessons.lesson import Lesson


class Exporter(QObject):
    refused = Signal()  # an export that had begun has failed

    def __init__(
        self,
        session: Session,
        toast: Toast,
        chooser: FileChooser,
        preferences: QSettings,
        being_read: Callable[[], Iterable[Path]],
    ) -> None:
        """`being_read` gives the files, besides the scene's own, that no export may replace."""
        super().__init__(toast)
        self._session, self._toast, self._chooser, self._preferences = session, toast, chooser, preferences
        self._being_read, self.format = being_read, _remembered(preferences)
        self.worker = toast.worker()
        self._caption = ""
        self._runner = Runner(self)
        self._runner.progressed.connect(lambda fraction: toast.show_progress(self._caption, fraction, self.cancel))
        self._runner.finished.connect(toast.end_progress)
        self._runner.refused.connect(toast.say)
        for worker in (self.worker, self._runner):
            worker.refused.connect(self.refused)

    @property
    def busy(self) -> bool:
        return self.worker.busy or self._runner.busy

    def cancel(self) -> None:
        self.worker.cancel()
        self._runner.cancel()

    def picture(self, widget: QWidget) -> None:
        self._ask_for_figure(tr("Export picture"), [".png", ".svg", ".pdf"], partial(self.save_picture, widget))

    def animation(self) -> None:
        self._ask_for_figure(tr("Export animation"), [".gif"], self.save_animation)

    def frames(self) -> None:
        self._ask_for_figure(tr("Export numbered frames"), [".png"], self.save_frames)

    def slides(self, lesson: "Lesson") -> None:
        self._ask_for_handout(lesson, tr("Export slides"), ".pdf", self.save_slides, tr("-slides"))

    def worksheet(self, lesson: "Lesson") -> None:
        self._ask_for_handout(lesson, tr("Export worksheet and key"), ".pdf", self.save_worksheet, tr("-worksheet"))

    def web_page(self, lesson: "Lesson") -> None:
        self._ask_for_handout(lesson, tr("Export web page"), ".html", self.save_web_page)

    def history(self) -> None:
        self._chooser.ask_to_save(tr("Export history"), [".csv"], partial(self.write, export), tr("-history"))

    def points(self) -> None:
        from gui.files.spreadsheets import save_points

        self._chooser.ask_to_save(tr("Export points"), [".csv"], partial(self.write, save_points), tr("-predictions"))

    def script(self) -> None:
        self._chooser.ask_to_save(tr("Export script"), [".py"], partial(self.write, export))

    def copy_picture(self, widget: QWidget) -> None:
        from gui.documents.painted.pictures import image_of

        QApplication.clipboard().setImage(image_of(widget))
        self._toast.say(tr("Copied: {name}.", name=widget.accessibleName()))

    def copy_step_table(self) -> None:
        from gui.files.spreadsheets import step_table

        def copied(text: str) -> None:
            QApplication.clipboard().setText(text)
            self._toast.say(tr("Copied the table. Paste it into a spreadsheet."))

        if self._session.frame.n_training and self._free():
            self._toast.watch(self.worker, tr("Copying"), partial(step_table, self._session.frame), copied)

    def write(self, writer: Callable[[Frame, Path], None], path: Path) -> None:
        if self._may_write(path):
            work = partial(writer, self._session.frame, path)
            self._toast.watch(self.worker, tr("Writing {name}", name=path.name), work, lambda _: self._saved([path]))

    def save_picture(self, widget: QWidget, path: Path) -> None:
        from gui.documents.painted.figures import figure

        panel_id = widget.panel_id if isinstance(widget, Figure | Panel) else ""
        self._paint(figure(self._session.scene, path, self.format, panel_id), path)

    def save_animation(self, path: Path) -> None:
        from gui.documents.painted.animation import gif

        self._paint(gif(self._session.scene, path, self.format), path)

    def save_frames(self, path: Path) -> None:
        from gui.documents.painted.animation import frames

        pattern = unused_frames(path)
        self._paint(frames(self._session.scene, pattern, self.format), pattern)

    def save_slides(self, lesson: "Lesson", path: Path) -> None:
        from gui.documents.painted.slides import slides

        self._hand_out(lesson, slides(lesson, path), path)

    def save_worksheet(self, lesson: "Lesson", path: Path) -> None:
        from gui.documents.painted.worksheet import paper_size, worksheet

        self._hand_out(lesson, worksheet(lesson, path, paper_size(QLocale.system())), path)

    def save_web_page(self, lesson: "Lesson", path: Path) -> None:
        from gui.documents.painted.web_page import web_page

        self._hand_out(lesson, web_page(lesson, path), path)

    def _ask_for_figure(self, title: str, suffixes: list[str], save: Callable[[Path], None]) -> None:
        from gui.dialogs.figure_format import FormatDialog

        def chosen(shape: str, text_size: str) -> None:
            self.format = Format(shape, text_size)
            self._preferences.setValue("figure_shape", shape)
            self._preferences.setValue("figure_text_size", text_size)
            self._chooser.ask_to_save(title, suffixes, save)

        last = self.format.shape, self.format.text_size
        FormatDialog(self._toast.window(), SHAPES, TEXT_SIZES, last, chosen).open()

    def _ask_for_handout(
        self, lesson: "Lesson", title: str, suffix: str, save: Callable[["Lesson", Path], None], remark: str = ""
    ) -> None:
        name = lesson.path.stem if lesson.path else lesson.worded(lesson.title)
        if lesson.cards:
            self._chooser.ask_to_save(title, [suffix], partial(save, lesson), remark, name)
        else:
            self._toast.say(tr("This lesson has no cards yet, so there is nothing to hand out."))

    def _paint(self, job: Job[list[Path]], path: Path) -> None:
        """A figure keeps the window's theme, since it may be meant for dark slides."""
        from gui.documents.painted.studio import in_colors

        if self._may_write(path):
            self._start(in_colors(look.colors, job), path)

    def _hand_out(self, lesson: "Lesson", job: Job[list[Path]], path: Path) -> None:
        from gui.documents.painted.handouts import as_handout

        if self._may_write(path, lesson.files):
            self._start(as_handout(lesson, job), path)

    def _start(self, job: Job[list[Path]], path: Path) -> None:
        self._caption = tr("Making {name}", name=path.name)
        self._runner.start(job, self._saved)

    def _may_write(self, path: Path, being_read: Iterable[Path] = ()) -> bool:
        """If not, says why."""
        try:
            require_not_read([path], filter(None, [self._session.document.source, *self._being_read(), *being_read]))
            require_writable(path)
        except InputError as error:
            self._toast.say(message_of(error))
            return False
        return self._free()

    def _free(self) -> bool:
        if self.busy:
            self._toast.say(tr("Another export is still under way."))
        return not self.busy

    def _saved(self, paths: list[Path]) -> None:
        template = {1: Phrase("Saved {name}."), 2: Phrase("Saved {name} and {last}.")}.get(
            len(paths), Phrase("Saved {name} to {last}.")
        )
        self._toast.say(tr(template, name=paths[0].name, last=paths[-1].name))


def _remembered(preferences: QSettings) -> Format:
    """The preferences are a text file, and may hold anything."""
    shape, size = str(preferences.value("figure_shape")), str(preferences.value("figure_text_size"))
    return Format(shape if shape in SHAPES else USUAL.shape, size if size in TEXT_SIZES else USUAL.text_size)
