"""Ranges, ticks, and the mapping between data and pixels."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from gui.words.language import cached_per_language
from gui.words.numbers import number

Ticks = tuple[tuple[float, str], ...]


class Span(NamedTuple):
    """What one axis covers."""

    low: float
    high: float
    title: str = ""
    ticks: Ticks | None = None  # None for round numbers

    @property
    def length(self) -> float:
        return self.high - self.low

    def widened(self, factor: float) -> "Span":
        extra = self.length * (factor - 1) / 2
        return self._replace(low=self.low - extra, high=self.high + extra)

    def round_ticks(self, most: float) -> Ticks:
        if self.ticks is not None:
            return self.ticks
        return _ticks(self.low, self.high, round_up(self.length / max(most, 1.0), (1, 2, 5)))


@cached_per_language(64)
def _ticks(low: float, high: float, step: float) -> Ticks:
    power = math.floor(math.log10(max(abs(low), abs(high), step)))
    digits = max(1, power - math.floor(math.log10(step) + 1e-9) + 1)
    if digits > 4 and power < 12:  # a date such as 20240110 is shorter in full
        digits = max(digits, power + 1)
    multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return tuple((k * step, number(k * step, digits)) for k in multiples)


@cached_per_language(16)
def ticks_at(values: tuple[float, ...]) -> Ticks:
    return tuple((value, number(value)) for value in values)


def round_up(value: float, figures: tuple[float, ...] = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)) -> float:
    """The next round number. A range that grows in such jumps seldom needs its axis drawn again."""
    power = 10.0 ** math.floor(math.log10(value := min(max(value, 1e-300), 1e305)))
    return power * next(figure for figure in (*figures, 10) if figure * power >= value * (1 - 1e-12))


@dataclass(frozen=True)
class Axes:
    rect: QRectF
    x: Span
    y: Span

    def px(self, x: Any) -> Any:
        """Pixels from the left, for a number or an array. Far outside the plot they are held where Qt can draw."""
        return self.rect.left() + _fraction(x, self.x) * self.rect.width()

    def py(self, y: Any) -> Any:
        return self.rect.bottom() - _fraction(y, self.y) * self.rect.height()

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(self.px(x), self.py(y))

    def data_at(self, pixel: QPointF) -> tuple[float, float]:
        return (
            self.x.low + (pixel.x() - self.rect.left()) / self.rect.width() * self.x.length,
            self.y.low + (self.rect.bottom() - pixel.y()) / self.rect.height() * self.y.length,
        )


def _fraction(value: Any, span: Span) -> Any:
    far = 20 * span.length
    if isinstance(value, np.ndarray):
        return np.minimum(np.maximum(value - span.low, -far), far) / span.length
    return min(max(float(value) - span.low, -far), far) / span.length
