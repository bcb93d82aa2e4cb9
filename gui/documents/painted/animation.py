"""The current leg as a GIF, or as numbered frames."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np
from PIL import Image
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from core.limits import require
from core.phrases import Phrase
from core.progress import report_progress
from core.scene.history import EDGES, bucket_of
from core.scene.scene import Scene
from gui.documents.painted.jobs import Job, aside
from gui.documents.painted.palette import Palette
from gui.documents.painted.pictures import as_pillow, encoded, paint
from gui.documents.painted.studio import Studio, open_studio
from gui.documents.shapes import Format
from gui.documents.sources import require_a_run
from gui.documents.targets import numbered
from gui.files.disk import replacing, write_bytes
from gui.theme import Colors, color, look
from gui.words.templates import tr

T = TypeVar("T")
_PICTURES, _DELAY, _PAUSE = 70, 100, 1500  # delays are in milliseconds, which GIF keeps in tens
_STEPS_IF_UNPLAYED = 1000
_COUNTER = 30  # the height of the strip that counts the steps
_FRAME_DENSITY = 1.5  # a wide frame then fills a projector's 1,920 pixels


def gif(scene: Scene, path: Path, form: Format) -> Job[list[Path]]:
    pictures = yield from _film(scene, form, 1, lambda picture: picture)
    yield from aside(partial(_save_gif, pictures, path, look.colors))
    return [path]


def frames(scene: Scene, pattern: Path, form: Format) -> Job[list[Path]]:
    """The pattern's # stands for the number. Nothing is written until every frame is ready."""
    contents = yield from _film(scene, form, _FRAME_DENSITY, partial(encoded, kind="PNG", compress_level=3))
    paths, beyond = [numbered(pattern, k) for k in range(len(contents))], numbered(pattern, len(contents))
    template = Phrase(
        "{name} is left from a longer run, and would play as part of this one. Remove the old frames first."
    )
    require(not beyond.exists(), template, name=beyond.name)
    yield from aside(lambda: list(map(write_bytes, paths, contents)))
    return paths


def _film(scene: Scene, form: Format, density: float, pack: Callable[[Image.Image], T]) -> Job[list[T]]:
    """Pictures from the start of the leg to the playhead, each as `pack` leaves it.

    The steps are evenly spaced in their logarithm, as Auto speed shows them.
    """
    require_a_run(scene)
    last = scene.offset or _STEPS_IF_UNPLAYED
    offsets = sorted({*(int(EDGES[bucket_of(int(step) - 1)]) for step in np.geomspace(1, last + 1, _PICTURES)), last})
    (width, height), zoom, film = form.size, form.zoom(), []
    with open_studio(scene, width / zoom, height / zoom) as studio:
        studio.resize(width / zoom, height / zoom - _COUNTER, stacked=height >= width)
        for done, offset in enumerate(offsets):
            yield done / len(offsets)
            yield from studio.go_to(offset)
            film.append((yield from aside(partial(pack, _with_counter(studio, QSize(width, height) * density)))))
            if studio.session.trainer.finished:
                break
    return film


def _with_counter(studio: Studio, size: QSize) -> Image.Image:
    """The plots, under the number of the step, which in the window is outside them."""
    stage, image = studio.stage, QImage(size, QImage.Format.Format_RGB32)
    image.fill(color(look.colors.paper))
    image.setDevicePixelRatio(size.width() / stage.width())
    step = studio.session.scene.leg.first_step + studio.session.trainer.offset
    with QPainter(image) as painter:
        painter.setFont(look.font(1.3, bold=True))
        painter.setPen(color(look.colors.accent))
        painter.drawText(
            QRectF(13, 4, stage.width(), _COUNTER), Qt.AlignmentFlag.AlignVCenter, tr("Step {n:,}", n=step)
        )
        painter.translate(0, _COUNTER)
        paint(painter, stage)
    return as_pillow(image)


def _save_gif(pictures: list[Image.Image], path: Path, colors: Colors) -> None:
    palette = Palette([*pictures[:: max(1, len(pictures) // 3)], pictures[-1]], colors)

    def indexed(k: int) -> Image.Image:
        report_progress(k / len(pictures))
        return palette.indexed(pictures[k])

    delays = [_PAUSE if k in (0, len(pictures) - 1) else _DELAY for k in range(len(pictures))]
    with replacing(path) as file:
        rest = (indexed(k) for k in range(1, len(pictures)))
        indexed(0).save(
            file, "GIF", save_all=True, append_images=rest, duration=delays if len(delays) > 1 else _PAUSE, loop=0
        )
