"""Points of two classes: markers while they can be told apart, a density beyond that."""

from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen, QPixmap

from core.arrays import Bools, Floats, Ints
from gui.plot.ink import Ink
from gui.theme import color, look

_RARE = 0.2  # a class with less than this share of the points
HOLLOW, RING = 2, 4  # a marker's kind is its class, plus HOLLOW if it is held out; or else RING

_FRAGMENTS = pg.Qt.internals.PrimitiveArray(QPainter.PixmapFragment, 10)


def marker_radius(count: int) -> float:
    radii = {120: 6.5, 500: 5.0, 2000: 3.6}  # for up to so many points
    return look.stroke * next((radius for most, radius in radii.items() if count <= most), 2.2)


def has_rare_class(counts: tuple[int, int]) -> bool:
    return 0 < min(counts) < _RARE * sum(counts)


def paint_marker(painter: QPainter, kind: int, at: QPointF, radius: float, edge: float | None = None) -> None:
    colors = look.colors
    if kind == RING:
        painter.setPen(QPen(color(colors.text), max(1.1, radius / 4.4)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(at, radius * 1.72, radius * 1.72)
        return
    own, hollow = color(colors.classes[kind % 2]), kind >= HOLLOW
    pen = QPen(own if hollow else color(colors.paper), edge or radius / (3.2 if hollow else 5.5))
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setPen(pen)
    painter.setBrush(color(colors.paper) if hollow else own)
    radius *= 0.8 if hollow else 1
    if kind % 2:
        painter.drawPolygon([at + QPointF(x, y) * radius for x, y in ((0, -1.36), (1.2, 0.78), (-1.2, 0.78))])
    else:
        painter.drawEllipse(at, radius, radius)


def draw_markers(
    ink: Ink, px: Floats, py: Floats, kinds: Ints | int, radius: float, scales: Floats | None = None
) -> None:
    """Those that are out of sight are left to the painter's clip, except in a file, which they would swell."""
    painter = ink.painter
    if ink.vector:
        room = ink.rect.adjusted(-20, -20, 20, 20)
        for x, y, kind, size in np.broadcast(px, py, kinds, radius * (1 if scales is None else scales)):
            if room.contains(at := QPointF(x, y)):
                paint_marker(painter, kind, at, size)
    elif len(px):
        density = painter.deviceTransform().m11() * (1 if scales is None else 2.5)
        atlas = _atlas(radius, density, look.version)
        side = atlas.height()
        _FRAGMENTS.resize(len(px))
        rows = _FRAGMENTS.ndarray()  # x, y, source rectangle, two scales, rotation, opacity
        rows[:] = 0, 0, 0, 0, side, side, 1 / density, 1 / density, 0, 1
        rows[:, 0], rows[:, 1] = np.rint(px * density) / density, np.rint(py * density) / density
        rows[:, 2] = kinds * side
        if scales is not None:
            rows[:, 6:8] *= scales[:, None]
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, scales is not None)
        painter.drawPixmapFragments(_FRAGMENTS.drawargs()[0], len(px), atlas)
        painter.restore()


def draw_density(
    ink: Ink, x: Floats, y: Floats, labels: Bools, weights: Floats | None, totals: tuple[int, int]
) -> None:
    """The hue is the mix of classes in a cell, and the strength the logarithm of its count.

    If a class is rare among the `totals`, each is counted as a share of its own, or it would vanish.
    """
    axes, cell = ink.axes, 2.5 * look.stroke
    across, down = max(1, int(ink.rect.width() / cell)), max(1, int(ink.rect.height() / cell))

    def cells(values: Floats, start: float, length: float, count: int) -> Ints:
        """With one more cell at each end, for what lies outside."""
        scaled: Floats = np.clip(values - start, -2 * abs(length), 2 * abs(length))
        scaled *= count / length
        scaled += 1
        return scaled.clip(0, count + 1, out=scaled).astype(np.int64)

    index = cells(y, axes.y.high, -axes.y.length, down) * (across + 2) + cells(x, axes.x.low, axes.x.length, across)
    counts = np.bincount(2 * index + labels, weights, 2 * (down + 2) * (across + 2)).astype(np.float32)
    zeros, ones = counts.reshape(down + 2, across + 2, 2)[1:-1, 1:-1].transpose(2, 0, 1)
    total = zeros + ones
    if has_rare_class(totals) and weights is None:
        ones = ones * np.float32(totals[0] / totals[1])
    mix = (255 * ones / np.maximum(zeros + ones, 1e-9)).astype(np.uint8)
    strength = 130 * np.minimum(total, 1) + np.log1p(total) * (125 / np.log1p(max(total.max(), 1)))
    pixels = color_ramp(look.colors.classes)[mix] & 0xFFFFFF | strength.astype(np.uint32) << 24
    draw_pixels(ink, pixels, ink.rect, QImage.Format.Format_ARGB32)


def draw_pixels(ink: Ink, pixels: Ints, target: QRectF, layout: QImage.Format, smooth: bool = False) -> None:
    ink.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
    image = pg.functions.ndarray_to_qimage(np.ascontiguousarray(pixels, np.uint32), layout)
    ink.painter.drawImage(target, image.copy() if ink.vector else image)


@lru_cache(8)
def color_ramp(stops: tuple[str, ...]) -> Ints:
    """256 opaque pixels through evenly spaced colours."""
    channels = np.array([(color(stop).red(), color(stop).green(), color(stop).blue()) for stop in stops]).T
    red, green, blue = (
        np.interp(np.linspace(0, 1, 256), np.linspace(0, 1, len(stops)), values).round().astype(np.uint32)
        for values in channels
    )
    ramp: Ints = 0xFF000000 | red << 16 | green << 8 | blue
    return ramp


@lru_cache(16)
def _atlas(radius: float, density: float, look_version: int) -> QPixmap:
    """Every kind of marker in a row, to be stamped."""
    side = 2 * int(radius * density * 1.9 + 2)
    atlas = QPixmap(side * (RING + 1), side)
    atlas.fill(Qt.GlobalColor.transparent)
    with QPainter(atlas) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for kind in range(RING + 1):
            paint_marker(painter, kind, QPointF((kind + 0.5) * side, side / 2), radius * density)
    return atlas
