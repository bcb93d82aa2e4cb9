"""Legends: in rows, in a corner of a plot or in a strip of their own below it."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QLinearGradient

from gui.plot.ink import Ink, Stroke, text_width
from gui.theme import color, look

SIZE = 0.86


class Glyph(NamedTuple):
    """A character that stands for a marker."""

    character: str
    color: str


class Ramp(NamedTuple):
    """Colours side by side, which stand for a shading."""

    colors: tuple[str, ...]


Swatch = Stroke | Glyph | Ramp | None  # None stands for a ring
Legend = list[tuple[Swatch, str]]


class _Entry(NamedTuple):
    left: float
    width: float
    swatch: Swatch
    text: str


def row_height(size: float = SIZE) -> float:
    return QFontMetricsF(look.font(size)).height() + 2


def rows_of(entries: Legend, room: float, size: float = SIZE) -> list[list[_Entry]]:
    """As few as fit."""
    rows: list[list[_Entry]] = []
    used = room
    for swatch, text in entries:
        width = min(_swatch_width(swatch, size) + text_width(text, look.font(size)) + 3 * _gap(size), room)
        if used + width > room:
            rows.append([])
            used = 0
        rows[-1].append(_Entry(used, width, swatch, text))
        used += width
    return rows


def draw_legend(
    ink: Ink, entries: Legend, corner: tuple[float, float] = (0, 1), room: QRectF | None = None, size: float = SIZE
) -> None:
    """In a corner of `room`, which is the axes unless given: (0, 1) is bottom left."""
    room = room or ink.rect.adjusted(4, 4, -4, -4)
    rows, height = rows_of(entries, room.width(), size), row_height(size)
    if not rows:
        return
    box = QRectF(0, 0, max(row[-1].left + row[-1].width for row in rows), height * len(rows) + 2)
    spare = room.size() - box.size()
    box.moveTo(room.left() + corner[0] * spare.width(), room.top() + corner[1] * spare.height())
    ink.plate(box)
    for k, row in enumerate(rows):
        for entry in row:
            at = QPointF(box.left() + entry.left + _gap(size), box.top() + 1 + (k + 0.5) * height)
            width = _swatch_width(entry.swatch, size)
            if isinstance(entry.swatch, Stroke):
                ink.line(at, at + QPointF(width, 0), entry.swatch)
            elif isinstance(entry.swatch, Ramp):
                _draw_ramp(ink, QRectF(at.x(), at.y() - 0.3 * height, width, 0.6 * height), entry.swatch)
            elif entry.swatch:
                ink.label(entry.swatch.character, at + QPointF(width / 2, 0), shade=entry.swatch.color, within=box)
            else:
                ink.ring(at + QPointF(width / 2, 0), height * 0.33, Stroke(look.colors.text, 1.4))
            within = box.adjusted(entry.left + width + _gap(size), 0, 0, 0)
            ink.label(entry.text, at + QPointF(width + _gap(size), 0), (0, 0.5), size=size, within=within)


def _draw_ramp(ink: Ink, box: QRectF, ramp: Ramp) -> None:
    gradient = QLinearGradient(box.topLeft(), box.topRight())
    for k, shade in enumerate(ramp.colors):
        gradient.setColorAt(k / (len(ramp.colors) - 1), color(shade))
    ink.painter.fillRect(box, gradient)


def _gap(size: float) -> float:
    return look.px(8 * size**2)


def _swatch_width(swatch: Swatch, size: float) -> float:
    """A line is long enough to show its dashes."""
    return look.px(40 * size**3) if isinstance(swatch, Stroke | Ramp) else 0.6 * row_height(size)
