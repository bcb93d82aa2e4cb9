"""Reads a plot back from what it asks Qt to draw, in the data's coordinates and the theme's names for colours."""

from dataclasses import dataclass
from itertools import pairwise, product
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
from lecturer import pixels
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPaintEngine, QPainter
from PySide6.QtWidgets import QGraphicsRectItem, QStyleOptionGraphicsItem

from gui.theme import look

_BLUR = 90  # of 255: how much a stamped marker's thin outline may differ from a drawn one's


def palette():
    """The theme's colours by name. Those in a row are numbered: "series 0", "shades 1"."""
    names = {}
    for name, value in vars(look.colors).items():
        names |= {name: value} if isinstance(value, str) else {f"{name} {k}": each for k, each in enumerate(value)}
    return names


def color_name(color):
    """Any colour that is not the theme's own is a "blend"."""
    return next((name for name, value in palette().items() if value == color.name()), "blend")


@dataclass(eq=False)
class Mark:
    kind: str  # line, arrow, area, bar, plate, dot, ring, circle, triangle, slice, arc or text
    pixels: np.ndarray  # a row a corner; of a round thing, a marker or a text, the middle
    color: str
    dashes: tuple = ()
    size: float = 0.0  # in pixels: a line's or a text's width, or a radius
    text: str = ""
    hollow: bool = False
    faded: bool = False
    turn: tuple = ()  # of a slice or an arc: where it starts, and its span, in whole turns
    points: np.ndarray = None  # the corners again, in the data

    @property
    def at(self):
        return self.points[-1]

    @property
    def style(self):
        return self.color, self.dashes, self.size


class Recorder(QPainter):
    """Paints, and keeps a list. It passes for a vector device, so that each shape comes in a call of its own."""

    def __init__(self, image):
        super().__init__(image)
        self.marks = []

    def paintEngine(self):
        return SimpleNamespace(type=lambda: QPaintEngine.Type.SVG)

    def keep(self, kind, corners, color, **more):
        places = np.array([corner.toTuple() for corner in corners], dtype=float)
        self.marks.append(Mark(kind, places, color_name(color), faded=self.opacity() < 1, **more))

    def keep_line(self, corners):
        pen = self.pen()
        self.keep("line", corners, pen.color(), dashes=tuple(pen.dashPattern()), size=pen.widthF())

    def keep_marker(self, kind, at, size):
        hollow = color_name(self.brush().color()) == "paper"
        self.keep(kind, [at], (self.pen() if hollow else self.brush()).color(), size=size, hollow=hollow)

    def drawLine(self, start, end):
        self.keep_line([start, end])
        super().drawLine(start, end)

    def drawPolyline(self, corners):
        self.keep_line(corners.toList())
        super().drawPolyline(corners)

    def drawPolygon(self, corners):
        tip, left, right = corners
        if self.pen().style() == Qt.PenStyle.NoPen:  # the head, on the shaft that came just before
            self.marks[-1].kind, self.marks[-1].pixels[-1] = "arrow", tip.toTuple()
        else:
            self.keep_marker("triangle", (tip + left + right) / 3, abs(left.x() - right.x()) / 2.4)
        super().drawPolygon(corners)

    def drawEllipse(self, at, across, down):
        if self.pen().style() == Qt.PenStyle.NoPen:
            self.keep("dot", [at], self.brush().color(), size=across)
        elif self.brush().style() == Qt.BrushStyle.NoBrush:
            self.keep("ring", [at], self.pen().color(), size=across)
        else:
            self.keep_marker("circle", at, across)
        super().drawEllipse(at, across, down)

    def drawPie(self, box, start, span):
        self.keep("slice", [box.center()], self.pen().color(), size=box.width() / 2, turn=(start / 5760, span / 5760))
        super().drawPie(box, start, span)

    def drawArc(self, box, start, span):
        self.keep("arc", [box.center()], self.pen().color(), size=box.width() / 2, turn=(start / 5760, span / 5760))
        super().drawArc(box, start, span)

    def drawRoundedRect(self, box, *radii):
        self.keep("plate", [box.center()], self.brush().color())
        super().drawRoundedRect(box, *radii)

    def fillPath(self, path, color):
        if corners := [path.elementAt(k) for k in range(path.elementCount())]:
            self.keep("area", [QPointF(corner.x, corner.y) for corner in corners], color)
        super().fillPath(path, color)

    def fillRect(self, box, fill):
        if isinstance(fill, QColor):
            self.keep("bar", [box.bottomLeft(), box.topRight()], fill)
        super().fillRect(box, fill)

    def drawText(self, place, *rest):
        metrics, text = QFontMetricsF(self.font()), rest[-1]
        width = metrics.horizontalAdvance(text)
        lift = metrics.height() / 2 - metrics.ascent()
        middle = place + QPointF(width / 2, lift) if isinstance(place, QPointF) else place.center()
        middle = self.transform().map(middle)
        self.keep("text", [middle], self.pen().color(), size=width, text=text)
        super().drawText(place, *rest)


class Picture:
    """What a plot shows now. Making one also checks that the screen has it, and not some older picture."""

    def __init__(self, plot):
        assert plot.isVisible()
        rect, x, y = plot.axes.rect, plot.axes.x, plot.axes.y
        self.low, self.high = np.array([x.low, y.low]), np.array([x.high, y.high])
        self._corner = np.array(rect.bottomLeft().toTuple())
        self.scale = np.array([rect.width(), -rect.height()]) / (self.high - self.low)  # pixels a unit
        self.screen = pixels(plot)
        image = QImage(plot.size(), QImage.Format.Format_RGBX8888)
        with Recorder(image) as recorder:
            for layer in plot.items()[::-1]:
                if isinstance(layer, QGraphicsRectItem):
                    recorder.save()
                    layer.paint(recorder, QStyleOptionGraphicsItem())
                    recorder.restore()
        fresh = np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3]
        assert _unlike(self.screen, fresh) < 20, "the screen does not show what the plot would draw now"
        for mark in recorder.marks:
            mark.points = self.low + (mark.pixels - self._corner) / self.scale
        self._sort(recorder.marks)

    def _sort(self, marks):
        """Sets the ticks and the legend apart: each is a short stroke, and then its words."""
        self.x_ticks, self.y_ticks, self.legend, used = {}, {}, {}, set()
        for mark, words in pairwise(marks):
            if words.kind != "text" or mark.kind not in ("line", "ring"):
                continue
            across, down = np.ptp(mark.pixels, axis=0)
            gap, drop = words.pixels[0] - (words.size / 2, 0) - mark.pixels[-1]
            if mark.color == "border" and across + down < 4:
                (self.x_ticks if down else self.y_ticks)[words.text] = mark.at[0 if down else 1]
            elif not down and across < 60 and 0 < gap < 20 and abs(drop) < 3:
                self.legend[words.text] = mark.style
            else:
                continue
            used |= {mark, words}
        self.marks = [mark for mark in marks if mark not in used and mark.color not in ("grid", "border", "paper")]

    def all(self, kind, color=None):
        return [mark for mark in self.marks if mark.kind in kind.split() and color in (None, mark.color)]

    def one(self, kind, color=None):
        (mark,) = self.all(kind, color)
        return mark

    def places(self, kind, color=None):
        return np.array([mark.at for mark in self.all(kind, color)]).reshape(-1, 2)

    @property
    def markers(self):
        return self.all("circle triangle")

    @property
    def texts(self):
        return [mark.text for mark in self.all("text")]

    def label(self, opening):
        (mark,) = (mark for mark in self.all("text") if mark.text.startswith(opening))
        return mark

    def entry(self, opening):
        """The words of the one entry of the legend that starts so."""
        (text,) = [opening] if opening in self.legend else (text for text in self.legend if text.startswith(opening))
        return text

    def named(self, opening):
        """The one line that looks as the legend says that this entry does."""
        (line,) = (mark for mark in self.all("line arrow") if mark.style == self.legend[self.entry(opening)])
        return line

    def holds(self, points):
        """Which of these places in the data are in view."""
        slack = 0.5 / np.abs(self.scale)
        return ((points >= self.low - slack) & (points <= self.high + slack)).all(axis=-1)

    def to_pixels(self, points):
        return self._corner + (np.asarray(points, dtype=float) - self.low) * self.scale

    def rgb_at(self, *point):
        column, row = self.to_pixels(point).astype(int)
        return self.screen[row, column]

    def apart(self, mark, x, y):
        """The most pixels by which a mark and the line through these places in the data stray from each other."""
        wanted = self.to_pixels(np.column_stack(np.broadcast_arrays(x, y)))
        return max(distances(mark.pixels, wanted).max(), distances(wanted, mark.pixels).max())


def distances(points, corners):
    """From each point to the nearest place on the line through the corners."""
    starts, moves = corners, np.diff(corners, axis=0, append=corners[-1:])
    away = points[:, None] - starts
    along = ((away * moves).sum(axis=-1) / np.maximum((moves**2).sum(axis=-1), 1e-12)).clip(0, 1)
    return np.linalg.norm(away - along[..., None] * moves, axis=-1).min(axis=1)


def _unlike(one, other):
    """How many pixels of either picture have a colour that the other has nowhere near."""
    rows, columns = np.nonzero(np.abs(one - other) > _BLUR)[:2]
    rows, columns = rows.clip(2, len(one) - 3), columns.clip(2, one.shape[1] - 3)
    strange = np.zeros(len(rows), dtype=bool)
    for own, theirs in ((one, other), (other, one)):
        near = np.array([theirs[rows + i, columns + j] for i, j in product(range(-2, 3), repeat=2)], dtype=int)
        here = own[rows, columns]
        strange |= ((here < near.min(axis=0) - _BLUR) | (here > near.max(axis=0) + _BLUR)).any(axis=-1)
    return len({*zip(rows[strange], columns[strange], strict=True)})


def painted_words(widget):
    """Each text that a widget paints for itself, in order, with its place."""
    found, draw = [], QPainter.drawText

    def keep(painter, place, *rest):
        found.append((rest[-1], painter.transform().map(place if isinstance(place, QPointF) else place.center())))
        draw(painter, place, *rest)

    with patch.object(QPainter, "drawText", keep):
        widget.grab()
    return found
