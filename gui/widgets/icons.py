"""The few icons, drawn in the current colours."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QPushButton

from gui.plot.points import paint_marker
from gui.theme import color, look

# Polygons on a 16 by 16 grid.
_SHAPES: dict[str, list[list[tuple[float, float]]]] = {
    "play": [[(3.5, 2), (14, 8), (3.5, 14)]],
    "pause": [[(x, 2.5), (x + 3.5, 2.5), (x + 3.5, 13.5), (x, 13.5)] for x in (3, 9.5)],
    "forward": [[(2.5, 3), (10.5, 8), (2.5, 13)], [(11, 3), (13.2, 3), (13.2, 13), (11, 13)]],
    "back": [[(13.5, 3), (5.5, 8), (13.5, 13)], [(5, 3), (2.8, 3), (2.8, 13), (5, 13)]],
    "restart": [[(1.2, 1.6), (7, 6.6), (1.2, 7.2)]],
}


def set_icon(button: QPushButton, name: str, shade: str = "") -> None:
    """`name` is a shape, or "0" or "1" for a class's marker."""
    picture = QPixmap(64, 64)
    picture.fill(Qt.GlobalColor.transparent)
    ink = color(shade or look.colors.text)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(4, 4)
        if name.isdigit():
            paint_marker(painter, int(name), QPointF(8, 8 + 1.2 * int(name)), 6)
        painter.setPen(QPen(ink, 1.9))
        if name == "restart":
            painter.drawArc(QRectF(2.8, 2.8, 10.8, 10.8), 16 * 205, 16 * 300)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink)
        for shape in _SHAPES.get(name, []):
            painter.drawPolygon([QPointF(*corner) for corner in shape])
    button.setIcon(QIcon(picture))
    button.setIconSize(QSize(look.px(16), look.px(16)))
