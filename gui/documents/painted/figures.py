"""All the plots, or one panel, as a PNG, SVG or PDF file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QSizeF

from core.scene import edits
from core.scene.scene import Scene
from gui.documents.painted.jobs import Job, aside
from gui.documents.painted.paper import Paper
from gui.documents.painted.pictures import picture_writer
from gui.documents.painted.studio import open_studio
from gui.documents.shapes import Format
from gui.files.disk import write_bytes


def figure(scene: Scene, path: Path, form: Format, panel_id: str = "") -> Job[list[Path]]:
    size, zoom = QSizeF(*form.size), form.zoom(one_panel=bool(panel_id))
    laid_out = (size / zoom).toSize()
    with open_studio(edits.with_view(scene, enlarged=panel_id) if panel_id else scene, *laid_out.toTuple()) as studio:
        yield from studio.settle()
        subject = (panel_id and studio.stage.enlarged) or studio.stage
        if subject is not studio.stage:  # a panel is the stage less its margins, so add those
            studio.resize(*(laid_out * 2 - subject.size()).toTuple())
            yield from studio.settle()
        if path.suffix.lower() == ".pdf":
            with Paper(size, subject.accessibleName()) as paper:
                paper.draw(subject, QRectF(0, 0, *form.size))
            write: Callable[[], None] = partial(write_bytes, path, paper.content)
        else:
            write = picture_writer(subject, path, size.width() / subject.width())
    yield from aside(write)
    return [path]
