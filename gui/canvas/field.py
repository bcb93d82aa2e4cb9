"""A model's scores across the visible plane: the shading, and the lines of equal score."""

import math
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, cast

import numpy as np
from PySide6.QtCore import QPointF, QRectF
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


def field_of(model: Model, axes: Axes, coarseness: float = 1.0) -> "Field":
    if model.is_flat:
        return FlatField(model, axes)
    across, down = (_fractions(int(size / _CELL / coarseness) + 2) for size in (axes.rect.width(), axes.rect.height()))
    return Field(axes.rect, model.grid(axes.x.low + across * axes.x.length, axes.y.high - down * axes.y.length))


class Field:
    def __init__(self, rect: QRectF, z: Floats) -> None:
        """`z` holds the scores on an even grid over `rect`, from its top left corner."""
        self.rect, self._z = rect, z

    @cached_property
    def _contours(self) -> "ContourGenerator":
        import contourpy  # the launch shows a straight line, which needs none

        down, across = map(_fractions, self._z.shape)
        px, py = self.rect.left() + across * self.rect.width(), self.rect.top() + down * self.rect.height()
        return contourpy.contour_generator(px, py, self._z, line_type="Separate", fill_type="OuterOffset")

    def lines(self, score: float) -> list[Floats]:
        """In pixels, each with a row a corner."""
        return cast("list[Floats]", self._contours.lines(score)) if math.isfinite(score) else []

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
        z = self._z * (1 if has_probabilities else _sharpening(np.abs(self._z).max()))
        down, across = z.shape
        half = self.rect.width() / (across - 1) / 2, self.rect.height() / (down - 1) / 2
        pixels = _shaded(z if has_probabilities or z.any() else z + CERTAIN)
        draw_pixels(ink, pixels, self.rect.adjusted(-half[0], -half[1], *half), QImage.Format.Format_RGB32, smooth=True)


class FlatField(Field):
    """Of a line or a plane, which its corners describe exactly. It is drawn every frame, in plain floats."""

    def __init__(self, model: Model, axes: Axes) -> None:
        top, bottom = model.corners((axes.x.low, axes.x.high), (axes.y.high, axes.y.low))
        super().__init__(axes.rect, np.array([top, bottom]))
        self._corners = [*top, *reversed(bottom)]  # clockwise from the top left
        # The rise for a pixel to the right, and for one down.
        self.slope = complex((top[1] - top[0]) / self.rect.width(), (bottom[0] - top[0]) / self.rect.height())

    @property
    def uphill(self) -> QPointF:
        """One pixel in the direction in which the score rises fastest. There must be one."""
        return QPointF(self.slope.real / abs(self.slope), self.slope.imag / abs(self.slope))

    def lines(self, score: float) -> list[Floats]:
        left, top, right, bottom = self.rect.left(), self.rect.top(), self.rect.right(), self.rect.bottom()
        corners = [*zip((left, right, right, left), (top, top, bottom, bottom), self._corners, strict=True)]
        ends: list[tuple[float, float]] = []
        for (x0, y0, z0), (x1, y1, z1) in pairwise((*corners, corners[0])):
            if (z0 > score) != (z1 > score):
                along = (score - z0) / (z1 - z0)
                ends.insert(0 if z0 > score else 1, (x0 + along * (x1 - x0), y0 + along * (y1 - y0)))
        return [np.array(ends[:2])] if ends else []

    def draw_shading(self, ink: Ink, has_probabilities: bool) -> None:
        low, high = min(self._corners), max(self._corners)
        factor = 1 if has_probabilities else _sharpening(max(high, -low))
        middle, steepness = factor * (low + high) / 2, factor * abs(self.slope)
        if factor * low > CERTAIN or factor * high < -CERTAIN or steepness < 2e-5:
            shade = _shaded(np.array(middle if has_probabilities or middle else CERTAIN))
            ink.painter.fillRect(self.rect, QColor(int(shade)))
            return
        way = self.uphill
        zero, reach = self.rect.center() - way * (middle / steepness), way * max(CERTAIN / steepness, 0.5)
        gradient = QLinearGradient(_gradient(look.colors))
        gradient.setStart(zero - reach)
        gradient.setFinalStop(zero + reach)
        ink.painter.fillRect(self.rect.toRect(), gradient)


def _sharpening(largest: float) -> float:
    """A factor for the scores that leaves next to none of them between the two certain shades."""
    return 1e4 / max(largest, 1e-300)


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
