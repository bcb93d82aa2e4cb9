"""Text that changes every frame."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QEnterEvent, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.guard import guarded
from gui.plot.ink import overscan
from gui.theme import color, look
from gui.words import language
from gui.words.numbers import concealed

_SMALLEST = 10  # pixels, of type
_BETWEEN_PARTS = "  ·  "
_AS_ZEROS = str.maketrans("123456789", "0" * 9)  # digits are all as wide, so one measurement serves many frames
_ALIGNMENTS = {0: Qt.AlignmentFlag.AlignLeft, 0.5: Qt.AlignmentFlag.AlignHCenter, 1: Qt.AlignmentFlag.AlignRight}


@guarded
class Readout(QWidget):
    """Unlike a label it never asks for a new layout: it shrinks its type to fit. It is always plain text."""

    indent = 0  # pixels that are left free before the text

    is_a_name = False  # and so is shown whole while numbers are hidden

    def __init__(
        self,
        name: str,
        size: float = 1.0,
        shade: str = "text",
        bold: bool = False,
        right: bool = False,
        centred: bool = False,
        room_for: str = "",
        ground: str = "paper",
        lines: int = 1,
        whole: Callable[[], str] | None = None,
    ) -> None:
        """`shade` and `ground` name colours of the theme, and `whole` gives the tooltip.

        With `room_for` it is as wide as that text; without, it stretches.
        """
        super().__init__()
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(
            QSizePolicy.Policy.Fixed if room_for else QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed
        )
        self._size, self._shade, self._bold, self.ground = size, shade, bold, ground
        self._room_for, self._lines = room_for, lines
        self._alignment = 1 if right else 0.5 if centred else 0
        self._text = self._given = ""
        self._whole, self._shows_numbers = whole, True

    def text(self) -> str:
        return self._text

    def show_numbers(self, shown: bool) -> None:
        self._shows_numbers = shown or self.is_a_name
        self.set_text(self._given)

    def set_text(self, text: str) -> None:
        self._given, text = text, text if self._shows_numbers else concealed(text)
        if text != self._text:
            self._text = text
            self.setAccessibleDescription(text)
            self.update()

    def set_parts(self, parts: list[str]) -> None:
        self.set_text(_BETWEEN_PARTS.join(parts))

    def make_lines(self, lines: int) -> None:
        if lines != self._lines:
            self._lines = lines
            self.updateGeometry()

    def make_room_for(self, text: str) -> None:
        if text != self._room_for:
            self._room_for = text
            self.updateGeometry()

    def enterEvent(self, event: QEnterEvent) -> None:
        if self._whole:
            self.setToolTip(self._whole() if self._shows_numbers else "")

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(look.font(self._size, self._bold))
        line = metrics.height()
        if self._lines > 1:  # Chinese and Japanese need taller lines than the first font knows of
            line = max(line, metrics.size(0, language.in_use().name).height())
        return QSize(metrics.horizontalAdvance(self._room_for) + 2, line * self._lines + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def least_width(self) -> int:
        """That its text needs on one line, in the smallest type."""
        font = QFont(look.font(bold=self._bold))
        font.setPixelSize(_SMALLEST)
        return QFontMetrics(font).horizontalAdvance(self._text) + 2

    def fitting_font(self) -> tuple[QFont, bool]:
        """The largest type in which the text fits, and whether any does."""
        return self._fit()[:2]

    def _fit(self) -> "_Fit":
        shape = self._text.translate(_AS_ZEROS)
        return _fitted(
            shape, self.width() - self.indent, self.height(), self._lines, self._size, self._bold, look.scale
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        font, fits, start = self._fit()
        with QPainter(self) as painter:
            painter.fillRect(overscan(self), color(getattr(look.colors, self.ground)))
            painter.setFont(font)
            painter.setPen(color(getattr(look.colors, self._shade)))
            if start:  # on one line, which Qt then need not lay out
                spare, baseline = start
                painter.drawText(QPointF(self.indent + round(spare * self._alignment), baseline), self._text)
            else:
                self._wrap(painter, fits)

    def _wrap(self, painter: QPainter, fits: bool) -> None:
        room = int(self.width() * (1 + 0.8 * (self._lines - 1)))
        text = self._text if fits else painter.fontMetrics().elidedText(self._text, Qt.TextElideMode.ElideMiddle, room)
        parts = text.split(_BETWEEN_PARTS)
        if len(parts) <= self._lines and max(map(painter.fontMetrics().horizontalAdvance, parts)) <= self.width():
            text = "\n".join(parts)  # and not broken inside one
        flags = Qt.AlignmentFlag.AlignVCenter | _ALIGNMENTS[self._alignment]
        wraps = Qt.TextFlag.TextWordWrap if self._lines > 1 else 0
        painter.drawText(self.rect().adjusted(self.indent, 0, 0, 0), flags | wraps, text)


class _Fit(NamedTuple):
    font: QFont
    fits: bool
    start: tuple[int, int] | None  # of a text that takes one line: the width that it leaves, and its baseline


@language.cached_per_language(256)
def _fitted(text: str, width: int, height: int, lines: int, size: float, bold: bool, look_scale: float) -> _Fit:
    while True:
        metrics = QFontMetrics(font := look.font(size, bold))
        if "\n" not in text and (spare := width - metrics.horizontalAdvance(text)) >= 0:
            return _Fit(font, True, (spare, (height - metrics.height() + 1) // 2 + metrics.ascent()))
        room = QRect(0, 0, width, height)
        fits = lines > 1 and metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, text).height() <= height
        if fits or font.pixelSize() <= _SMALLEST:
            return _Fit(font, fits, None)
        size *= 0.94
