"""Formulas with live numbers: a few kinds of box, nested, and a widget that draws one as large as fits.

Boxes are measured at one fixed type size, and scaled as a whole.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.fonts import own_faces
from gui.guard import guarded
from gui.plot.ink import overscan
from gui.theme import color, look
from gui.words.language import cached_per_language
from gui.words.numbers import concealed

EM = 40
_MATRIX_GAP = (0.7, 0.05)
SERIFS = ["STIX Two Text", "Cambria", "Georgia Pro", "DejaVu Serif", "Noto Serif", "Times New Roman"]
_VARIABLE = re.compile(r"((?<![A-Za-z])[A-Za-z][\u0302\u0303]?(?![A-Za-z]))")  # with its hat or tilde


@dataclass(frozen=True)
class Box:
    """Drawn about its axis, the height of a fraction's bar, with its left edge at x."""

    width: float
    above: float
    below: float
    draw: Callable[[QPainter, float, float], None]
    words: str = ""  # for a screen reader

    @property
    def height(self) -> float:
        return self.above + self.below


Part = Box | str


@cached_per_language()
def _font(size: float, serif: bool, italic: bool, bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = QFont(look.font())
    if serif:
        font.setFamilies([*SERIFS, *own_faces()])
        font.setStyleHint(QFont.StyleHint.Serif)
    font.setPixelSize(round(EM * size))
    font.setItalic(italic)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font, QFontMetricsF(font)


@cached_per_language(2048)
def text(
    words: str, shade: str = "text", size: float = 1.0, serif: bool = True, italic: bool = False, bold: bool = False
) -> Box:
    """`shade` names a colour of the theme."""
    font, metrics = _font(size, serif, italic, bold)

    def draw(painter: QPainter, x: float, y: float) -> None:
        painter.setFont(font)
        painter.setPen(color(getattr(look.colors, shade)))
        painter.drawText(QPointF(x, y + 0.31 * EM * size), words)

    return Box(metrics.horizontalAdvance(words), 0.62 * EM * size, 0.6 * EM * size, draw, words)


def note(words: str, shade: str = "muted") -> Box:
    return text(words, shade, 0.8, serif=False)


def result(words: str) -> Box:
    return text(words, "accent", bold=True)


@cached_per_language(1024)
def formula(words: str, shade: str = "text", size: float = 1.0) -> Box:
    """Sets single letters in italics, as variables."""
    return line(
        *(text(piece, shade, size, italic=k % 2 == 1) for k, piece in enumerate(_VARIABLE.split(words)) if piece)
    )


def _box(part: Part) -> Box:
    return formula(part) if isinstance(part, str) else part


def _placed(
    width: float, above: float, below: float, parts: Sequence[tuple[Box, float, float]], joint: str = ""
) -> Box:
    def draw(painter: QPainter, x: float, y: float) -> None:
        for box, dx, dy in parts:
            box.draw(painter, x + dx, y + dy)

    return Box(width, above, below, draw, joint.join(box.words for box, _, _ in parts))


def line(*parts: Part) -> Box:
    placed, x = [], 0.0
    for box in map(_box, parts):
        placed.append((box, x, 0.0))
        x += box.width
    return _placed(
        x, max((b.above for b, _, _ in placed), default=0), max((b.below for b, _, _ in placed), default=0), placed
    )


def power(base: Part, exponent: str) -> Box:
    low, high = _box(base), formula(exponent, size=0.7)
    return _placed(
        low.width + high.width + 2,
        0.4 * EM + high.above,
        low.below,
        [(low, 0, 0), (high, low.width + 2, -0.4 * EM)],
        "^",
    )


def _stroke(corners: Sequence[tuple[float, float]], shade: str = "text") -> Box:
    def draw(painter: QPainter, x: float, y: float) -> None:
        painter.setPen(QPen(color(getattr(look.colors, shade)), EM / 18))
        painter.drawPolyline([QPointF(x + dx, y + dy) for dx, dy in corners])

    return Box(0, 0, 0, draw)


def fraction(top: Part, bottom: Part) -> Box:
    over, under = _box(top), _box(bottom)
    width = max(over.width, under.width) + 0.4 * EM
    bar = _stroke([(0.1 * EM, 0), (width - 0.1 * EM, 0)])
    parts = [
        (over, (width - over.width) / 2, -over.below - 2),
        (bar, 0, 0),
        (under, (width - under.width) / 2, under.above + 2),
    ]
    box = _placed(width, over.height + 2, under.height + 2, parts)
    return Box(box.width, box.above, box.below, box.draw, f"({over.words})/({under.words})")


def grid(rows: Sequence[Sequence[Part]], align: str = "c", gap: tuple[float, float] = (0.5, 0.12)) -> Box:
    """`align` has l, c or r for each column, and its last letter repeats. Gaps are in ems."""
    boxes = [[_box(part) for part in row] for row in rows]
    widths = [max(row[k].width for row in boxes if k < len(row)) for k in range(max(map(len, boxes)))]
    placed, y = [], 0.0
    for row in boxes:
        x, y = 0.0, y + max(box.above for box in row)
        for k, box in enumerate(row):
            placed.append((box, x + (widths[k] - box.width) * "lcr".index(align[min(k, len(align) - 1)]) / 2, y))
            x += widths[k] + gap[0] * EM
        y += max(box.below for box in row) + gap[1] * EM
    half = (y - gap[1] * EM) / 2
    return _placed(
        sum(widths) + gap[0] * EM * (len(widths) - 1), half, half, [(b, x, y - half) for b, x, y in placed], " "
    )


def stack(*parts: Part, align: str = "c", gap: float = 0.15) -> Box:
    return grid([[part] for part in parts], align, (0, gap))


def matrix(rows: Sequence[Sequence[Part]], labels: Sequence[Part] = ()) -> Box:
    """`labels`, if any, stand to the right of the bracket, one level with each row."""
    inner, lip = grid(rows, "r", _MATRIX_GAP), 0.22 * EM
    width, top, bottom = inner.width + 4 * lip, -inner.above, inner.below
    left, right = (
        _stroke([(x + way, top), (x, top), (x, bottom), (x + way, bottom)])
        for x, way in ((lip / 2, lip), (width - lip / 2, -lip))
    )
    parts = [(left, 0.0, 0.0), (inner, 2 * lip, 0.0), (right, 0.0, 0.0)]
    if labels:
        level = [
            [replace(_box(label), above=max(box.above for box in row), below=max(box.below for box in row))]
            for label, row in zip(labels, ([*map(_box, row)] for row in rows), strict=True)
        ]
        beside = grid(level, "l", _MATRIX_GAP)
        parts.append((beside, width + lip, 0.0))
        width += lip + beside.width
    return _placed(width, inner.above + 2, inner.below + 2, parts, " ")


def node(part: Part) -> Box:
    """On a rounded tint."""
    inner, pad = _box(part), 0.3 * EM

    def draw(painter: QPainter, x: float, y: float) -> None:
        painter.setPen(QPen(color(look.colors.accent), EM / 20))
        painter.setBrush(color(look.colors.accent_wash))
        painter.drawRoundedRect(
            QRectF(x, y - inner.above - pad, inner.width + 2 * pad, inner.height + 2 * pad), pad, pad
        )
        inner.draw(painter, x + pad, y)

    return Box(inner.width + 2 * pad, inner.above + pad, inner.below + pad, draw, inner.words)


def arrow(down: bool, shade: str, length: float = 1.9) -> Box:
    tip, barb = length * EM / 2 * (1 if down else -1), 0.24 * EM
    back = tip - (1.3 * barb if down else -1.3 * barb)
    strokes = _stroke([(barb, -tip), (barb, tip)], shade), _stroke([(0, back), (barb, tip), (2 * barb, back)], shade)
    return _placed(2 * barb, abs(tip), abs(tip), [(stroke, 0, 0) for stroke in strokes])


@guarded
class _ConcealingPainter(QPainter):
    def drawText(self, at: QPointF, words: str) -> None:  # type: ignore[override]
        masked, metrics = concealed(words, keeps_ones=True), QFontMetricsF(self.font())  # as in 1/N and 1 − p
        # Numbers line up on the right. From the left, a longer one would give its minus away.
        spare = metrics.horizontalAdvance(words) - metrics.horizontalAdvance(masked) if masked == "?" else 0
        super().drawText(at + QPointF(spare, 0), masked)


@guarded
class Sheet(QWidget):
    def __init__(self, name: str, largest: float = 1.7) -> None:
        """`largest` caps the type, as a multiple of the window's."""
        super().__init__()
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.box, self._largest, self._scale = text(""), largest, 9.0
        self._shows_numbers = True

    def show_numbers(self, shown: bool) -> None:
        self._shows_numbers = shown
        self.update()

    def show_box(self, box: Box) -> None:
        self.box = box
        self.setAccessibleDescription(box.words)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._scale = 9.0

    def paintEvent(self, event: QPaintEvent) -> None:
        box = self.box
        largest = max(self._largest * look.font().pixelSize(), min(self.width(), self.height()) / 22) / EM
        fit = min((self.width() - 8) / max(box.width, 1), (self.height() - 4) / max(box.height, 1), largest)
        if not 0.85 * fit <= self._scale <= fit:  # the slack keeps the size still while digits come and go
            self._scale = fit if fit == largest else 0.97 * fit
        with (QPainter if self._shows_numbers else _ConcealingPainter)(self) as painter:
            painter.fillRect(overscan(self), color(look.colors.paper))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self.width() / 2, self.height() / 2)
            painter.scale(self._scale, self._scale)
            box.draw(painter, -box.width / 2, (box.above - box.below) / 2)
