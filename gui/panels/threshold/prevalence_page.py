"""The Prevalence page: the same test on a crowd in which class 1 is rarer or commoner."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from core.decisions.prevalence import best_threshold_at
from core.logistic import logit
from core.phrases import Phrase
from core.scene.frame import Frame
from core.scene.scene import Cell
from gui.plot.axes import Span
from gui.plot.ink import Ink
from gui.plot.legend import Glyph, Legend
from gui.plot.plot import Plot
from gui.state.session import Session
from gui.state.sweep import REACH, rounded_threshold
from gui.theme import blend, color, look
from gui.widgets.basic import Choice, button, column, group, row, set_caption, tip
from gui.widgets.dial import Dial, Scale
from gui.widgets.panel import Figure
from gui.widgets.readout import Readout
from gui.words.excuses import NO_POINTS
from gui.words.marks import whole
from gui.words.numbers import number, probability
from gui.words.templates import tr, trn

_HIGHEST = logit(0.9)
_SCALE = Scale(
    lambda fraction: rounded_threshold(fraction * (REACH + _HIGHEST) - REACH),
    lambda prevalence: (logit(prevalence) + REACH) / (REACH + _HIGHEST),
    ((0.0001, "0.01%"), (0.001, "0.1%"), (0.01, "1%"), (0.1, "10%"), (0.5, "50%")),
)
# In the order drawn: the alarms come first, so that the eye can compare the true ones with the false.
_OUTCOMES: tuple[Cell, ...] = ("tp", "fp", "fn", "tn")


class PrevalencePage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.plot = session, CrowdPlot()
        self.dial = Dial(
            session,
            tr("Prevalence"),
            tr("The share of class 1 in the crowd"),
            _SCALE,
            lambda prevalence: session.adjust(prevalence=prevalence),
            "0.00001",
        )
        self.one_in = Readout(tr("Prevalence in words"), 0.93, "muted", room_for=tr("1 in {n}", n=whole(10_000)))
        self.one_in.is_a_name = True
        self.people = Choice(
            tr("Size of the crowd"),
            tr("How many people are drawn"),
            {count: tr("{n:,} people", n=count) for count in (1000, 10_000)},
            lambda people: session.adjust_view(people=people),
            "title",
        )
        self.best = button(
            tr("Best threshold"), tr("Use the threshold of least cost in this crowd"), self._use_best, "link"
        )
        picture = group(column((self.plot, 1), row(self.people, None, self.best), gap=0))
        self.setLayout(column(Figure("crowd", tr("Crowd"), picture, (self.dial, 1), self.one_in)))

    def show_frame(self, frame: Frame) -> None:
        self.plot.show_frame(frame)
        usable = frame.ranking.has_both
        self.dial.setEnabled(usable)
        self.best.setEnabled(usable and frame.has.probabilities)
        self.people.show_value(frame.n_people)
        if usable:
            self.dial.show_value(frame.prevalence)
            one_in = 1 / frame.prevalence
            self.one_in.set_text(tr("1 in {n}", n=whole(one_in) if 100 <= one_in < 1e9 else number(one_in, 2)))
        if self.best.isEnabled() and frame.shows("numbers"):
            set_caption(self.best, _best_caption(frame))
        else:
            set_caption(self.best, tr("Best threshold"))

    def _use_best(self) -> None:
        frame = self._session.frame
        self._session.adjust(threshold=frame.ranking.shortest_like(_best(frame), fewest=2))


def _best(frame: Frame) -> float:
    return best_threshold_at(frame.prevalence, frame.ranking.prevalence, frame.scene.costs)


def _best_caption(frame: Frame) -> str:
    """With the costs where they matter, since they are set on another page."""
    value, (false_alarm, miss) = probability(_best(frame), digits=2), frame.scene.costs
    if false_alarm == miss:
        return tr("Best threshold: {value}", value=value)
    template = Phrase("Best at costs of {false_alarm} and {miss}: {value}")
    return tr(template, false_alarm=number(false_alarm, 3), miss=number(miss, 3), value=value)


class CrowdPlot(Plot):
    """A dot a person, column by column."""

    def __init__(self) -> None:
        super().__init__("crowd_plot", tr("People by outcome"), grid=False, left_margin=0)
        self.setToolTip(tip(tr("A dot a person")))
        self._counts: dict[Cell, int] = {}
        self.add_layer(self._draw)

    def show_frame(self, frame: Frame) -> None:
        excuse = "" if frame.ranking.has_both else tr("Sensitivity and specificity need both classes.")
        self.show_spans(
            Span(0, 1, ticks=()), Span(0, 1, ticks=()), excuse=excuse if len(frame.ranking) else tr(NO_POINTS)
        )
        self._counts = {} if excuse else {cell: int(getattr(frame.crowd, cell)) for cell in _OUTCOMES}
        key: Legend = [(_glyph(cell), _outcome(cell, count)) for cell, count in self._counts.items()]
        longest = {"tp": 999, "fp": 9999, "fn": 999, "tn": 9999}
        self.show_key(key, [(_glyph(cell), _outcome(cell, longest[cell])) for cell in _OUTCOMES])
        self.setAccessibleDescription(self.excuse or ", ".join(words for _, words in key))

    def _draw(self, ink: Ink) -> None:
        people, rect = sum(self._counts.values()), ink.rect
        # The largest cells that hold everyone.
        rows = max(1, math.ceil(math.sqrt(people * rect.height() / rect.width())))
        side = min(rect.height() / rows, rect.width() / math.ceil(people / rows))
        first = 0
        for cell, count in self._counts.items():
            for left, top, across, down in _blocks(first, first + count, rows):
                corner = rect.topLeft() + QPointF(left, top) * side
                _draw_dots(ink, corner, across, down, side, cell)
            first += count


def _outcome(cell: Cell, n: int) -> str:
    if cell == "fp":
        return trn("{n:,} false alarm", "{n:,} false alarms", n)
    if cell == "tp":
        return trn("{n:,} found", "{n:,} found", n)
    if cell == "fn":
        return trn("{n:,} missed", "{n:,} missed", n)
    return trn("{n:,} cleared", "{n:,} cleared", n)


def _blocks(first: int, end: int, rows: int) -> list[tuple[int, int, int, int]]:
    """Some consecutive cells as up to three rectangles: the left column, the top row, and the columns and rows."""
    blocks = []
    while first < end:
        left, top = divmod(first, rows)
        whole_columns = 0 if top else (end - first) // rows
        across, down = (whole_columns, rows) if whole_columns else (1, min(rows - top, end - first))
        blocks.append((left, top, across, down))
        first += across * down
    return blocks


def _shade(cell: Cell) -> str:
    colors = look.colors
    pale = blend(colors.paper, colors.class_0, 0.25)
    return {"tp": colors.class_1, "fp": blend(colors.paper, colors.class_0, 0.75), "fn": colors.text, "tn": pale}[cell]


def _glyph(cell: Cell) -> Glyph:
    return Glyph("■" if cell in ("tp", "fn") else "●", _shade(cell))


def _draw_dots(ink: Ink, corner: QPointF, across: int, down: int, side: float, cell: Cell) -> None:
    """People of class 1 are squares, which fill more of a small cell."""
    painter = ink.painter
    if ink.vector:
        for k in range(across * down):
            _paint_dot(painter, corner + QPointF(*divmod(k, down)) * side, side, cell)
        return
    column_of_dots = _column(cell, down, side, painter.deviceTransform().m11(), look.version)
    for k in range(across):
        painter.drawPixmap(corner + QPointF(k * side, 0), column_of_dots)


def _paint_dot(painter: QPainter, corner: QPointF, side: float, cell: Cell) -> None:
    box = QRectF(corner.x() + 0.08 * side, corner.y() + 0.08 * side, 0.84 * side, 0.84 * side)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color(_shade(cell)))
    if cell in ("tp", "fn"):
        painter.fillRect(box, color(_shade(cell)))
    else:
        painter.drawEllipse(box.center(), box.width() / 2, box.width() / 2)


@lru_cache(32)
def _column(cell: Cell, count: int, side: float, density: float, look_version: int) -> QPixmap:
    """A column of dots, to be stamped."""
    picture = QPixmap(math.ceil(side * density), math.ceil(count * side * density))
    picture.setDevicePixelRatio(density)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for k in range(count):
            _paint_dot(painter, QPointF(0, k * side), side, cell)
    return picture
