"""The File menu's exports. Each asks for a path, and works behind a progress bar if it may take a while."""

from collections.abc import Callable, Generator
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from core.limits import InputError
from core.scene.frame import Frame
from gui.documents.chooser import FileChooser
from gui.documents.exports import export
from gui.files.spreadsheets import save_points, step_table
from gui.state.session import Session
from gui.widgets.toast import Toast
from gui.words.templates import tr


class Exporter(QObject):
    def __init__(self, session: Session, toast: Toast, chooser: FileChooser) -> None:
        super().__init__(toast)
        self._session, self._toast, self._chooser = session, toast, chooser
        self.worker = toast.worker()
        self._filming: Generator[Any, None, None] | None = None
        self._reel: list[Any] = []
        self._film_path = Path()
        self._camera = QTimer(self)  # widgets can be painted only on the window's thread, so one picture a turn
        self._camera.timeout.connect(self._shoot)

    @property
    def busy(self) -> bool:
        return self.worker.busy or self._filming is not None

    def picture(self, widget: QWidget) -> None:
        self._chooser.ask_to_save("Export picture", [".png", ".svg", ".pdf"], partial(self.save_picture, widget))

    def copy_picture(self, widget: QWidget) -> None:
        from gui.documents.pictures import image_of

        QApplication.clipboard().setImage(image_of(widget))
        self._toast.say(tr("Copied: {name}.", name=widget.accessibleName()))

    def animation(self) -> None:
        self._chooser.ask_to_save("Export animation", [".gif"], self.save_animation)

    def history(self) -> None:
        self._chooser.ask_to_save("Export history", [".csv"], partial(self.write, export), "-history")

    def points(self) -> None:
        self._chooser.ask_to_save("Export points", [".csv"], partial(self.write, save_points), "-predictions")

    def script(self) -> None:
        self._chooser.ask_to_save("Export script", [".py"], partial(self.write, export))

    def copy_step_table(self) -> None:
        def copied(text: str) -> None:
            QApplication.clipboard().setText(text)
            self._toast.say("Copied the table. Paste it into a spreadsheet.")

        if self._session.frame.n_training and self._free():
            self._toast.watch(self.worker, "Copying", partial(step_table, self._session.frame), copied)

    def save_picture(self, widget: QWidget, path: Path) -> None:
        from gui.documents.pictures import picture_writer

        if self._free():
            self._in_background(picture_writer(widget, path), path)

    def write(self, writer: Callable[[Frame, Path], None], path: Path) -> None:
        if self._free():
            self._in_background(partial(writer, self._session.frame, path), path)

    def save_animation(self, path: Path) -> None:
        from gui.documents.animation import film

        if self._free():
            self._filming, self._reel, self._film_path = film(self._session.scene), [], path
            self._camera.start(1)

    def cancel(self) -> None:
        self._camera.stop()
        self.worker.cancel()
        if self._filming:
            self._filming.close()
            self._filming, self._reel = None, []
            self._toast.end_progress()

    def _free(self) -> bool:
        if self.busy:
            self._toast.say("Another export is still under way.")
        return not self.busy

    def _shoot(self) -> None:
        from gui.documents.animation import save_film

        assert self._filming
        try:
            picture, fraction = next(self._filming)
        except InputError as error:
            self.cancel()
            self._toast.say(str(error))
        except StopIteration:
            reel = self._reel
            self.cancel()
            self._in_background(partial(save_film, reel, self._film_path), self._film_path)
        else:
            self._reel += [picture] if picture else []
            self._toast.show_progress(tr("Filming {name}", name=self._film_path.name), fraction, self.cancel)

    def _in_background(self, work: Callable[[], None], path: Path) -> None:
        self._toast.watch(self.worker, tr("Writing {name}", name=path.name), work, lambda _: self._saved(path))

    def _saved(self, path: Path) -> None:
        self._toast.say(tr("Saved {name}.", name=path.name))
