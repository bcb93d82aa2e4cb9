"""A card's canvas, small enough for a list."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap

from core.arrays import Floats
from core.scene.scene import Scene
from gui.theme import color, look

WIDTH, HEIGHT = 64, 44
_DENSITY = 2
_MOST_POINTS = 150


@lru_cache(256)
def thumbnail(scene: Scene, look_version: int) -> QIcon:
    """The decision's two regions, and some of the points."""
    left, right, bottom, top = scene.bounds
    data, width, height = scene.data, WIDTH * _DENSITY, HEIGHT * _DENSITY
    if data.n_features == 1:
        bottom, top = -0.2, 1.2
    places = np.stack(np.meshgrid(np.linspace(left, right, width), np.linspace(top, bottom, height)), axis=-1)
    picture = QPixmap.fromImage(_regions(scene, places[..., : data.n_features]))
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        some = slice(None, None, len(data) // _MOST_POINTS + 1)
        across = ((data.x[some, 0] - left) / (right - left)).clip(-1, 2) * width
        down = ((top - data.heights[some]) / (top - bottom)).clip(-1, 2) * height
        for x, y, label in zip(across.tolist(), down.tolist(), data.y[some].tolist(), strict=True):
            painter.setBrush(color(look.colors.classes[label]))
            painter.drawEllipse(QPointF(x, y), 2.6, 2.6)
        painter.setPen(color(look.colors.border))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(QRectF(picture.rect()))
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)  # or Qt would tint it
    return icon


def _regions(scene: Scene, places: Floats) -> QImage:
    height, width, n_features = places.shape
    shades = look.colors.shades if "boundary" not in scene.view.hidden else (look.colors.paper,) * 2
    with np.errstate(all="ignore"):
        scores = scene.problem.model(scene.theta).scores(places.reshape(-1, n_features))
    pixels = np.where(scores >= scene.settings.cut(scene.threshold), *(color(shade).rgb() for shade in shades[::-1]))
    return QImage(pixels.astype(np.uint32).tobytes(), width, height, QImage.Format.Format_RGB32).copy()
