"""Pages of a PDF, measured in points, and plain text set on them."""

from typing import Self
from unicodedata import bidirectional

from PySide6.QtCore import QBuffer, QLineF, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPen,
    QTextLayout,
    QTextLine,
    QTextOption,
)
from PySide6.QtWidgets import QWidget

from gui.documents.painted.pictures import paint
from gui.theme import color, look

_LEADING = 1.32  # from one line to the next, in sizes of the type
_FINE = 4  # type is set this much larger and drawn smaller, so that its spacing is not rounded to whole points


def _font(size: float, bold: bool) -> QFont:
    font = QFont(look.font(bold=bold))
    font.setPixelSize(round(size * _FINE))
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


class Passage:
    """Plain text, broken into lines of a width. It keeps its own line breaks, and nothing in it is markup."""

    def __init__(self, text: str, width: float, size: float, shade: str = "text", bold: bool = False) -> None:
        self.shade, self.pitch = shade, size * _LEADING
        self.ascent = size
        # A line lives only as long as its layout.
        self._layouts = [QTextLayout(paragraph, _font(size, bold)) for paragraph in text.strip("\n").splitlines()]
        self.lines = [line for layout in self._layouts for line in _broken(layout, width * _FINE)]

    @property
    def height(self) -> float:
        """Of the lines that are yet to be written."""
        return len(self.lines) * self.pitch


def _broken(layout: QTextLayout, width: float) -> list[QTextLine]:
    option = QTextOption()
    if _reads_leftwards(layout.text()):
        option.setTextDirection(Qt.LayoutDirection.RightToLeft)
        option.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    lines = []
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        lines.append(line)
    layout.endLayout()
    return lines


def _reads_leftwards(paragraph: str) -> bool:
    """Its first letter decides, as in a browser."""
    return next((way for way in map(bidirectional, paragraph) if way in ("L", "R", "AL")), "L") != "L"


class Paper:
    """Draw on it inside a `with`, and then take its `content`."""

    def __init__(self, size: QSizeF, title: str) -> None:
        self._buffer = QBuffer()
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self._writer = writer = QPdfWriter(self._buffer)
        writer.setResolution(72)
        writer.setPageSize(QPageSize(size, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
        writer.setPageMargins(QMarginsF())
        writer.setTitle(title)
        writer.setCreator("Logit Lab")
        self.pages = 0

    def __enter__(self) -> Self:
        self.painter = QPainter(self._writer)
        return self

    def __exit__(self, *error: object) -> None:
        self.painter.end()

    @property
    def content(self) -> bytes:
        return bytes(self._buffer.data().data())

    def start_page(self) -> None:
        if self.pages:  # a PDF comes with its first
            self._writer.newPage()
        self.pages += 1

    def draw(self, widget: QWidget, box: QRectF) -> None:
        """As vectors, scaled to the box's width."""
        self.painter.save()
        self.painter.translate(box.topLeft())
        self.painter.scale(zoom := box.width() / widget.width(), zoom)
        paint(self.painter, widget)
        self.painter.restore()

    def write(self, passage: Passage, left: float, top: float, bottom: float) -> float:
        """Takes from the passage as many lines as fit, and returns where they end."""
        self.painter.save()
        self.painter.scale(1 / _FINE, 1 / _FINE)
        self.painter.setPen(color(getattr(look.colors, passage.shade)))
        while passage.lines and top + passage.pitch <= bottom + 0.01:
            line = passage.lines.pop(0)
            line.draw(self.painter, QPointF(left * _FINE, (top + passage.ascent) * _FINE - line.ascent()))
            top += passage.pitch
        self.painter.restore()
        return top

    def label(self, text: str, box: QRectF, size: float, shade: str, bold: bool = False, right: bool = False) -> None:
        """One line, shortened if need be."""
        font, room = _font(size, bold), QRectF(box.topLeft() * _FINE, box.size() * _FINE)
        text = QFontMetricsF(font).elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, room.width())
        side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
        self.painter.save()
        self.painter.scale(1 / _FINE, 1 / _FINE)
        self.painter.setFont(font)
        self.painter.setPen(color(getattr(look.colors, shade)))
        self.painter.drawText(room, side | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter, text)
        self.painter.restore()

    def rule(self, left: float, right: float, y: float) -> None:
        self.painter.setPen(QPen(color(look.colors.border), 0.6))
        self.painter.drawLine(QLineF(left, y, right, y))
