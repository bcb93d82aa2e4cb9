"""A model's scores across the visible plane: the shading, and the lines of equal score."""

import math
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, cast

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage, QLinearGradient

from core.arrays import Floats, Ints
from core.logistic import sigmoid
from core.model.polynomial import Model
from gui.plot.axes import Axes
from gui.plot.ink import Ink, Stroke
from gui.plot.points import color_ramp, draw_pixels
from gui.theme import Colors, look

if TYPE_CHECKING:
    from contourpy import ContourGenerator
    from contourpy._contourpy import FillReturn_OuterOffset

CERTAIN = 6.0  # past this score the shade is that of p = 0 or 1, to the eye
_CELL = 3.0  # pixels between the samples of a curved boundary


class Field:
    def __init__(self, model: Model, axes: Axes, coarseness: float = 1.0) -> None:
        self.rect, self.flat = axes.rect, model.is_flat
        # Four corners describe a plane exactly.
        across, down = (
            2 if self.flat else int(size / _CELL / coarseness) + 2 for size in (self.rect.width(), self.rect.height())
        )
        self._across, self._down = _fractions(across), _fractions(down)
        x, y = axes.x.low + self._across * axes.x.length, axes.y.high - self._down * axes.y.length
        self.z = np.minimum(np.maximum(model.grid(x, y), -1e300), 1e300)

    @cached_property
    def _contours(self) -> "ContourGenerator":
        import contourpy  # the launch shows a straight line, which needs none

        px, py = self.rect.left() + self._across * self.rect.width(), self.rect.top() + self._down * self.rect.height()
        return contourpy.contour_generator(px, py, self.z, line_type="Separate", fill_type="OuterOffset")

    def slope(self, z: Floats) -> complex:
        """Of a flat field with these corner scores: the rise for a pixel to the right, and for one down."""
        return complex((z[0, 1] - z[0, 0]) / self.rect.width(), (z[1, 0] - z[0, 0]) / self.rect.height())

    def lines(self, score: float) -> list[Floats]:
        """In pixels, each with a row a corner."""
        if not math.isfinite(score):
            return []
        return self._straight_line(score) if self.flat else self._contours.lines(score)  # type: ignore[return-value]

    def _straight_line(self, score: float) -> list[Floats]:
        """From edge to edge. It is drawn every frame, and setting up the general method costs more than drawing it."""
        (top_left, top_right), (bottom_left, bottom_right) = self.z.tolist()
        left, top, right, bottom = self.rect.left(), self.rect.top(), self.rect.right(), self.rect.bottom()
        corners = (
            (left, top, top_left),
            (right, top, top_right),
            (right, bottom, bottom_right),
            (left, bottom, bottom_left),
        )
        ends: list[tuple[float, float]] = []
        for (x0, y0, z0), (x1, y1, z1) in pairwise((*corners, corners[0])):
            if (z0 > score) != (z1 > score):
                along = (score - z0) / (z1 - z0)
                ends.insert(0 if z0 > score else 1, (x0 + along * (x1 - x0), y0 + along * (y1 - y0)))
        return [np.array(ends[:2])] if ends else []

    def draw_lines(self, ink: Ink, score: float, stroke: Stroke) -> None:
        for line in self.lines(score):
            ink.pixel_curve(line[:, 0], line[:, 1], stroke)

    def draw_band(self, ink: Ink, one: float, other: float, fill: str, alpha: float) -> None:
        corners, starts = cast("FillReturn_OuterOffset", self._contours.filled(*sorted((one, other))))
        outlines = [
            tuple(ring.T) for shape, at in zip(corners, starts, strict=True) for ring in np.split(shape, at[1:-1])
        ]
        ink.pixel_area(outlines, fill, alpha)

    def draw_shading(self, ink: Ink, has_probabilities: bool) -> None:
        """By probability, or in two flat shades for a model that has none."""
        z = self.z
        if not has_probabilities:
            z = z / max(np.abs(z).max(), 1e-300) * 1e4 if z.any() else z + CERTAIN
        if not self.flat:
            half = self._across[1] * self.rect.width() / 2, self._down[1] * self.rect.height() / 2
            target = self.rect.adjusted(-half[0], -half[1], *half)
            draw_pixels(ink, _shaded(z), target, QImage.Format.Format_RGB32, smooth=True)
            return
        middle = float(z.mean())
        slope = self.slope(z)
        if z.min() > CERTAIN or z.max() < -CERTAIN or abs(slope) < 2e-5:
            ink.painter.fillRect(self.rect, QColor(int(_shaded(np.array(middle)))))
            return
        way = QPointF(slope.real / abs(slope), slope.imag / abs(slope))
        zero, reach = self.rect.center() - way * (middle / abs(slope)), way * max(CERTAIN / abs(slope), 0.5)
        gradient = QLinearGradient(_gradient(look.colors))
        gradient.setStart(zero - reach)
        gradient.setFinalStop(zero + reach)
        ink.painter.fillRect(self.rect.toRect(), gradient)


@lru_cache(16)
def _fractions(count: int) -> Floats:
    return np.arange(count) / (count - 1)


def _shaded(z: Floats) -> Ints:
    """The pixel for each score."""
    index: Ints = (z.clip(-CERTAIN, CERTAIN) * (255.5 / CERTAIN) + 256).astype(np.int64)
    return _shades(look.colors).take(index)


@lru_cache(2)
def _shades(colors: Colors) -> Ints:
    """The pixel for each of 512 scores from -CERTAIN to CERTAIN. The colour is linear in p."""
    ramp = color_ramp((colors.shades[0], colors.paper, colors.shades[1]))
    shades: Ints = ramp[(sigmoid(np.linspace(-CERTAIN, CERTAIN, 512)) * 255).round().astype(int)]
    return shades


@lru_cache(2)
def _gradient(colors: Colors) -> QLinearGradient:
    gradient = QLinearGradient()
    for k in range(33):
        gradient.setColorAt(k / 32, QColor(int(_shades(colors)[round(k * 511 / 32)])))
    return gradient
