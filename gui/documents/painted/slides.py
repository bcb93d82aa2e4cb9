"""A lesson as 16:9 slides: for each card, a page that asks and a page that answers."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QSizeF

from gui.documents.painted.handouts import title_of
from gui.documents.painted.jobs import Job, aside
from gui.documents.painted.paper import Paper, Passage
from gui.documents.painted.studio import open_studio
from gui.files.disk import write_bytes
from gui.files.lessons.lesson import Lesson
from gui.theme import color, look
from gui.words.templates import tr

_PAGE = QSizeF(960, 540)
_HEADING = QRectF(36, 16, 888, 20)
_BODY = QRectF(36, 42, 888, 484)
_TYPE_SIZES = (21, 19, 17, 15)
_BRIEF, _LONGEST = 115, 190  # heights of words: what is worth smaller type, and the most that can share a page
_GAP = 10
_ZOOM, _LEAST_HEIGHT = 0.9, 430  # of the plots; they are drawn smaller sooner than laid out lower than this


def slides(lesson: Lesson, path: Path) -> Job[list[Path]]:
    title, count = title_of(lesson), len(lesson.cards)
    with Paper(_PAGE, title) as paper, open_studio(lesson.cards[0].scene, *_PAGE.toTuple()) as studio:
        for n, card in enumerate(lesson.cards, 1):
            answer = yield from aside(card.answered)
            ask, tell = _fitted(lesson.worded(card.ask)), _fitted(lesson.answer_with_choices(card))
            # The plots are in the same place on both pages, so that turning shows only what has changed.
            above = max(words.height if words.height <= _LONGEST else 0 for words in (ask, tell))
            box = _BODY.adjusted(0, above + _GAP, 0, 0)
            studio.resize(*(box.size() / min(_ZOOM, box.height() / _LEAST_HEIGHT)).toTuple())
            for scene, words, heading, shade in (
                (card.scene, ask, tr("Question {n} of {cards}", n=n, cards=count), "accent"),
                (answer, tell, tr("Answer {n} of {cards}", n=n, cards=count), "good"),
            ):
                while words.height > above:  # too long to share a page with the plots
                    _start_slide(paper, title, heading, shade)
                    paper.write(words, _BODY.left(), _BODY.top(), _BODY.bottom())
                    yield (n - 1) / count
                _start_slide(paper, title, heading, shade)
                paper.write(words, _BODY.left(), _BODY.top(), box.top())
                yield from studio.show(scene)
                paper.draw(studio.stage, box)
                yield (n - 0.5) / count
    yield from aside(partial(write_bytes, path, paper.content))
    return [path]


def _fitted(text: str) -> Passage:
    """In the largest type in which it is brief, or else the smallest."""
    for size in _TYPE_SIZES:
        if (words := Passage(text, _BODY.width(), size)).height <= _BRIEF:
            break
    return words


def _start_slide(paper: Paper, title: str, heading: str, shade: str) -> None:
    paper.start_page()
    paper.painter.fillRect(QRectF(0, 0, _PAGE.width(), 6), color(getattr(look.colors, shade)))
    paper.label(heading, _HEADING, 13, shade, bold=True)
    paper.label(title, _HEADING.adjusted(240, 0, 0, 0), 13, "muted", right=True)
