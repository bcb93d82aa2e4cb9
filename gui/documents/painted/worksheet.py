"""A lesson on paper: a worksheet with room to write, and its key in a file apart."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPageSize

from gui.documents.painted.handouts import title_of
from gui.documents.painted.jobs import Job, aside
from gui.documents.painted.paper import Paper, Passage
from gui.documents.painted.studio import Studio, open_studio
from gui.documents.targets import unused
from gui.files.disk import write_bytes
from gui.files.lessons.lesson import Lesson
from gui.words.templates import tr

_LETTER_LANDS = {"US", "CA", "MX", "PR", "PH", "CL", "CO", "CR", "GT", "NI", "PA", "SV", "VE", "BZ"}
_MARGINS = QMarginsF(40, 66, 40, 42)
_INDENT = 26  # for the question's number
_TYPE = 10.5
_PICTURE, _ZOOM = 212, 0.53  # its height on the page, and its scale
_LINE, _FEWEST_LINES = 21, 3  # to write on
_GAP = 6


def paper_size(locale: QLocale) -> QPageSize.PageSizeId:
    is_letter = QLocale.territoryToCode(locale.territory()) in _LETTER_LANDS
    return QPageSize.PageSizeId.Letter if is_letter else QPageSize.PageSizeId.A4


def worksheet(lesson: Lesson, path: Path, size: QPageSize.PageSizeId) -> Job[list[Path]]:
    """The key goes beside it, under a name that no file has."""
    title, count = title_of(lesson), len(lesson.cards)
    sheet, key = _Sheets(size, title, is_key=False), _Sheets(size, title, is_key=True)
    width = sheet.body.width()
    with sheet.paper, key.paper, open_studio(lesson.cards[0].scene, width / _ZOOM, _PICTURE / _ZOOM) as studio:
        for n, card in enumerate(lesson.cards, 1):
            ask, tell, measure = lesson.worded(card.ask), lesson.worded(card.tell), width - _INDENT
            yield from studio.show(card.scene)
            sheet.add(n, [Passage(ask, measure, _TYPE)], studio)
            answer = yield from aside(card.answered)
            yield from studio.show(answer)
            key.add(n, [Passage(ask, measure, _TYPE - 1, "muted"), Passage(tell, measure, _TYPE)], studio)
            yield n / count
    key_path = unused(path.with_stem(tr("{name}-key", name=path.stem)))
    yield from aside(partial(write_bytes, path, sheet.paper.content))
    yield from aside(partial(write_bytes, key_path, key.paper.content))
    return [path, key_path]


class _Sheets:
    """Cards flow down the pages, two to a page unless their words are long."""

    def __init__(self, size: QPageSize.PageSizeId, title: str, is_key: bool) -> None:
        page = QPageSize.size(size, QPageSize.Unit.Point)
        self._title = tr("{title}: key", title=title) if is_key else title
        self._is_key = is_key
        self.paper, self.body = Paper(page, self._title), QRectF(QPointF(), page).marginsRemoved(_MARGINS)
        self._y = self.body.bottom()  # so that the first card starts a page

    def add(self, number: int, passages: list[Passage], studio: Studio) -> None:
        paper, body = self.paper, self.body
        below_the_words = _PICTURE + (0 if self._is_key else _FEWEST_LINES * _LINE)
        self._make_room(sum(words.height + _GAP for words in passages) + below_the_words)
        paper.label(f"{number}.", QRectF(body.left(), self._y, _INDENT, passages[0].pitch), _TYPE, "accent", bold=True)
        for words in passages:
            self._y = paper.write(words, body.left() + _INDENT, self._y, body.bottom()) + _GAP
            while words.lines:
                self._start_page()
                self._y = paper.write(words, body.left() + _INDENT, self._y, body.bottom()) + _GAP
        self._make_room(below_the_words)
        paper.draw(studio.stage, QRectF(body.left(), self._y, body.width(), _PICTURE))
        self._y += _PICTURE
        if not self._is_key:
            self._rule_lines()
        self._y += 3 * _GAP

    def _rule_lines(self) -> None:
        """Down to the middle of the page, or to its foot."""
        middle = self.body.center().y()
        end = middle if self._y < middle else self.body.bottom()
        for _ in range(max(int((end - self._y) / _LINE), _FEWEST_LINES)):
            self._y += _LINE
            self.paper.rule(self.body.left(), self.body.right(), self._y)

    def _make_room(self, height: float) -> None:
        if self._y + height > self.body.bottom():
            self._start_page()

    def _start_page(self) -> None:
        paper, body = self.paper, self.body
        paper.start_page()
        heading = QRectF(body.left(), 32, body.width(), 22)
        if paper.pages == 1 and not self._is_key:
            heading.setRight(body.right() - 200)
            paper.label(tr("Name"), QRectF(heading.right(), 36, 50, 18), 9.5, "muted", right=True)
            paper.rule(heading.right() + 56, body.right(), 50)
        paper.label(self._title, heading, 15 if paper.pages == 1 else 10.5, "accent", bold=True)
        paper.label(str(paper.pages), QRectF(body.left(), body.bottom() + 6, body.width(), 14), 9, "muted", right=True)
        self._y = body.top()
