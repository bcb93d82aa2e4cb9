"""What every handout of a lesson has in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from gui.documents.painted.jobs import Job, within
from gui.documents.painted.studio import in_colors
from gui.files.lessons.lesson import Lesson
from gui.theme import LIGHT
from gui.words import notation
from gui.words.templates import tr


def title_of(lesson: Lesson) -> str:
    return lesson.worded(lesson.title).strip() or tr("Lesson")


def as_handout(lesson: Lesson, job: Job[list[Path]]) -> Job[list[Path]]:
    """In the light theme and in one notation, even if the window changes its own or leaves the lesson midway."""
    return within(partial(_using, lesson.notation_over(notation.in_use())), in_colors(LIGHT, job))


@contextmanager
def _using(symbols: notation.Notation) -> Iterator[None]:
    before = notation.in_use()
    notation.use(symbols)
    try:
        yield
    finally:
        notation.use(before)
