"""The exports that paint, with no window and no display."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from core.scene.scene import Scene
from gui.application import application
from gui.documents.painted.animation import frames, gif
from gui.documents.painted.figures import figure
from gui.documents.painted.jobs import finish
from gui.documents.painted.studio import in_colors
from gui.documents.shapes import USUAL, Format
from gui.documents.targets import is_numbered
from gui.fonts import require_letters
from gui.theme import LIGHT, look
from gui.words import language

if TYPE_CHECKING:
    from gui.files.lessons.lesson import Lesson


def export_picture(scene: Scene, path: Path, form: Format = USUAL) -> None:
    start_qt()
    make = gif if path.suffix.lower() == ".gif" else frames if is_numbered(path) else figure
    finish(in_colors(LIGHT, make(scene, path, form)))


def export_lesson(lesson: "Lesson", path: Path) -> None:
    from gui.documents.painted.handouts import as_handout
    from gui.documents.painted.slides import slides
    from gui.documents.painted.web_page import web_page

    start_qt()
    make = slides if path.suffix.lower() == ".pdf" else web_page
    finish(as_handout(lesson, make(lesson, path)))


def start_qt() -> None:
    """Raises an `InputError` if there is no font."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()
    require_letters(language.in_use())
    look.apply(LIGHT, 1.0, 1.0)
