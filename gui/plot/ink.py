"""Lines, shapes and words, drawn in the current look. Whole arrays go to Qt in one call."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPaintEngine, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from core.arrays import Floats
from gui.plot.axes import Axes
from gui.theme import color, look
from gui.words.numbers import concealed

Dash = Literal["solid", "dash", "dot", "dash-dot", "long"]
_DASHES: dict[Dash, list[float]] = {
    "dash": [2.5, 1.8],
    "dot": [1, 1.6],
    "dash-dot": [3, 1.2, 1, 1.2],
    "long": [4.2, 1.2],
}
_SEGMENTS = pg.Qt.internals.PrimitiveArray(QLineF, 4)


class Stroke(NamedTuple):
    color: str
    width: float = 2.0
    dash: Dash = "solid"

    @property
    def pen(self) -> QPen:
        return _pen(self, look.stroke)


@lru_cache(256)
def _pen(stroke: Stroke, weight: float) -> QPen:
    pen = QPen(color(stroke.color), stroke.width * weight)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if stroke.dash != "solid":
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        pen.setDashPattern(_DASHES[stroke.dash])
    return pen


def pin_stroke(index: int) -> Stroke:
    """Pinned runs differ in dash as well as colour, so that they can be told apart in grey."""
    dashes: tuple[Dash, ...] = ("long", "dash-dot", "dash", "dot")
    return Stroke(look.colors.series[index], 2.4, dashes[index])


def overscan(widget: QWidget) -> QRectF:
    """What an opaque widget must fill. At a scaling such as 150%, its edges fall inside the screen's pixels."""
    return QRectF(-2, -2, widget.width() + 4, widget.height() + 4)


def text_width(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


def polygon(px: Floats, py: Floats) -> QPolygonF:
    shape: QPolygonF = pg.functions.create_qpolygonf(len(px))
    corners = pg.functions.ndarray_from_qpolygonf(shape)
    corners[:, 0], corners[:, 1] = px, py
    return shape


def simplified(px: Floats, py: Floats) -> tuple[Floats, Floats]:
    """The same line to about a tenth of a pixel, with corners only where it bends."""
    if len(px) < 12:
        return px, py
    places = px + 1j * py
    (real,) = (moves := places[1:] - places[:-1]).nonzero()
    moves, lengths = moves[real], np.abs(moves[real])
    # A chord strays from its arc by about length × turn / 8, so spend corners evenly in the root of that product.
    bend = np.sqrt(np.abs(np.angle(moves[1:] * moves[:-1].conj())) * np.maximum(lengths[1:], lengths[:-1]))
    spent = bend.cumsum()
    keep = np.concatenate([[0], real[1:][np.floor(spent) > np.floor(spent - bend + 1e-9)], [len(px) - 1]])
    return px[keep], py[keep]


class Ink:
    """Takes data coordinates, except where a name or a Qt type says pixels."""

    def __init__(self, painter: QPainter, axes: Axes, shows_numbers: bool = True) -> None:
        self.painter, self.axes, self.rect, self._shows_numbers = painter, axes, axes.rect, shows_numbers

    @property
    def vector(self) -> bool:
        return self.painter.paintEngine().type() != QPaintEngine.Type.Raster

    def curve(self, x: Floats, y: Floats, stroke: Stroke) -> None:
        self.pixel_curve(self.axes.px(x), self.axes.py(y), stroke)

    def pixel_curve(self, px: Floats, py: Floats, stroke: Stroke) -> None:
        self.polyline(*simplified(px, py), stroke)

    def polyline(self, px: Floats, py: Floats, stroke: Stroke) -> None:
        """Through every one of these pixels."""
        if len(px) < 2:
            return
        if len(px) == 2:
            self.line(QPointF(px[0], py[0]), QPointF(px[1], py[1]), stroke)
            return
        self.painter.setPen(stroke.pen)
        if self.vector or stroke.dash != "solid":
            self.painter.drawPolyline(polygon(px, py))
            return
        # Separate segments take Qt's fast path; a wide polyline costs ten times as much.
        _SEGMENTS.resize(len(px) - 1)
        ends = _SEGMENTS.ndarray()
        ends[:, 0], ends[:, 1], ends[:, 2], ends[:, 3] = px[:-1], py[:-1], px[1:], py[1:]
        self.painter.drawLines(*_SEGMENTS.drawargs())

    def line(self, start: QPointF, end: QPointF, stroke: Stroke) -> None:
        self.painter.setPen(stroke.pen)
        self.painter.drawLine(start, end)

    def level(self, y: float, stroke: Stroke) -> None:
        py = self.axes.py(y)
        self.line(QPointF(self.rect.left(), py), QPointF(self.rect.right(), py), stroke)

    def upright(self, x: float, stroke: Stroke) -> None:
        px = self.axes.px(x)
        self.line(QPointF(px, self.rect.top()), QPointF(px, self.rect.bottom()), stroke)

    def arrow(self, start: QPointF, end: QPointF, stroke: Stroke) -> None:
        shaft = QLineF(end, start)
        if shaft.length() > 1:
            head = min(4.5 * stroke.width * look.stroke, shaft.length())
            barbs = [QLineF.fromPolar(head, shaft.angle() + side).translated(end).p2() for side in (-24, 24)]
            self.line(start, (barbs[0] + barbs[1]) / 2, stroke)
            self._brush(stroke.color)
            self.painter.drawPolygon([end, *barbs])

    def area(self, x: Floats, y: Floats, fill: str, alpha: float = 1.0) -> None:
        self.pixel_area([(self.axes.px(x), self.axes.py(y))], fill, alpha)

    def pixel_area(self, outlines: Iterable[tuple[Floats, Floats]], fill: str, alpha: float = 1.0) -> None:
        path = QPainterPath()
        for px, py in outlines:
            path.addPolygon(polygon(px, py))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # its edge is under a line, or faint
        self.painter.fillPath(path, color(fill, alpha))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def dot(self, at: QPointF, fill: str, radius: float = 5.0) -> None:
        for shade, size in ((look.colors.paper, radius + 1.5), (fill, radius)):
            self._brush(shade)
            self.painter.drawEllipse(at, size * look.stroke, size * look.stroke)

    def square(self, at: QPointF, fill: str, half: float) -> None:
        for shade, size in ((look.colors.paper, half + 1.2), (fill, half)):
            self.painter.fillRect(QRectF(at.x() - size, at.y() - size, 2 * size, 2 * size), color(shade))

    def diamond(self, at: QPointF, fill: str, radius: float) -> None:
        for shade, size in ((look.colors.paper, radius + 2.5), (fill, radius)):
            self._brush(shade)
            self.painter.drawConvexPolygon([at + QPointF(*way) * size for way in ((1, 0), (0, 1), (-1, 0), (0, -1))])

    def ring(self, at: QPointF, radius: float, stroke: Stroke) -> None:
        self.painter.setPen(stroke.pen)
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        self.painter.drawEllipse(at, radius, radius)

    def plate(self, box: QRectF, alpha: float = 0.88) -> None:
        """A backing that keeps words legible over anything."""
        self._brush(look.colors.paper, alpha)
        self.painter.drawRoundedRect(box, 4, 4)

    def label(
        self, text: str, at: QPointF, anchor: tuple[float, float] = (0.5, 0.5), shade: str = "",
        size: float = 0.93, bold: bool = False, plate: bool = False, within: QRectF | None = None,
    ) -> QRectF:  # fmt: skip
        """`anchor` is the fraction of the words' box that lies left of and above `at`. The box is kept `within`."""
        font, within = look.font(size, bold), within or self.rect
        metrics = QFontMetricsF(font)
        pad = look.px(4) if plate else 0
        text = text if self._shows_numbers else concealed(text)
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, within.width() - 2 * pad)
        width, height = metrics.horizontalAdvance(text) + 2 * pad, metrics.height() + pad / 2
        left = max(min(at.x() - anchor[0] * width, within.right() - width), within.left())
        top = max(min(at.y() - anchor[1] * height, within.bottom() - height), within.top())
        box = QRectF(left, top, width, height)
        if plate:
            self.plate(box)
        self.painter.setFont(font)
        self.painter.setPen(color(shade or look.colors.text))
        self.painter.drawText(QPointF(round(left + pad), round(top + pad / 4 + metrics.ascent())), text)
        return box

    def message(self, text: str, size: float = 1.0) -> None:
        """Says why there is nothing to see."""
        flags, room = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.rect.adjusted(10, 0, -10, 0)
        self.painter.setFont(look.font(size))
        self.plate(self.painter.boundingRect(room, flags, text).adjusted(-14, -10, 14, 10), 1)
        self.painter.setPen(color(look.colors.text))
        self.painter.drawText(room, flags, text)

    def upright_label(self, text: str, at: QPointF, room: float, shade: str, size: float) -> None:
        """Reading upwards, with the middle of its top at `at`."""
        self.painter.save()
        self.painter.translate(at)
        self.painter.rotate(-90)
        self.label(text, QPointF(), (0.5, 0), shade, size, within=QRectF(-room / 2, 0, room, 200))
        self.painter.restore()

    def _brush(self, fill: str, alpha: float = 1.0) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(color(fill, alpha))
