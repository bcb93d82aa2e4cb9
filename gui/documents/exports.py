"""Every kind of file that a frame can be written as. Each writer is imported on first use, to keep the launch short."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from core.limits import require
from core.phrases import Phrase
from core.scene.frame import Frame
from gui.documents.shapes import USUAL, Format
from gui.documents.sources import kind_of, require_a_run
from gui.documents.targets import frames_on_disk, is_numbered, require_not_read, require_writable
from gui.system import obstacle

if TYPE_CHECKING:
    from gui.files.lessons.lesson import Lesson


@dataclass(frozen=True)
class Export:
    """`title` names the kind in a file dialog. `write` needs no Qt; a kind that has none is painted."""

    title: str
    write: Callable[[Frame, Path], None] | None = None


def _history(frame: Frame, path: Path) -> None:
    from gui.files.spreadsheets import save_history

    save_history(frame, path)


def _script(frame: Frame, path: Path) -> None:
    from gui.files.script import save_script

    save_script(frame, path)


def _scene(frame: Frame, path: Path) -> None:
    from gui.files.scene_file import save_scene

    save_scene(frame.scene, path)


EXPORTS = {
    ".png": Export(Phrase("PNG image")),
    ".svg": Export(Phrase("SVG drawing")),
    ".pdf": Export(Phrase("PDF document")),
    ".gif": Export(Phrase("GIF animation")),
    ".html": Export(Phrase("Web page")),
    ".csv": Export(Phrase("CSV table"), _history),
    ".py": Export(Phrase("Python script"), _script),
    ".logit": Export(Phrase("Logit Lab scene"), _scene),
}
HANDOUTS = (".pdf", ".html")  # these take a whole lesson; the others take its first card


def export(frame: Frame, path: Path, form: Format = USUAL) -> None:
    """As the kind that the file's ending names."""
    if write := EXPORTS[path.suffix.lower()].write:
        write(frame, path)
    else:
        from gui.documents.painted.offscreen import export_picture

        export_picture(frame.scene, path, form)


def hand_out(lesson: "Lesson", path: Path) -> None:
    from gui.documents.painted.offscreen import export_lesson

    export_lesson(lesson, path)


def require_exportable(path: Path, being_read: Iterable[Path], of_a_lesson: bool = False) -> None:
    """Whatever can be told from the path alone."""
    ending = path.suffix.lower()
    template = Phrase("Cannot export {name}: the ending must be one of {endings}.")
    require(ending in EXPORTS, template, name=path.name, endings=" ".join(EXPORTS))
    template = Phrase("Cannot export {name}: a web page is made from a lesson. Give a .toml file or --lesson.")
    require(of_a_lesson or ending != ".html", template, name=path.name)
    if ending == ".logit" and not of_a_lesson:  # a scene may be saved over itself
        being_read = [source for source in being_read if kind_of(source) != "scene"]
    require_not_read([path, *frames_on_disk(path)], being_read)
    require_writable(path)


def require_possible(path: Path, frame: Frame | None) -> None:
    """The rest, once the source has been read. A handout needs no frame."""
    if not EXPORTS[path.suffix.lower()].write:
        require(not (why_not := obstacle(window=False)), why_not)
        from gui.documents.painted.offscreen import start_qt

        start_qt()  # only Qt can tell whether it has a font
    if frame and (path.suffix.lower() == ".gif" or is_numbered(path)):
        require_a_run(frame.scene)
