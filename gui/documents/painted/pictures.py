"""A part of the window as an image, or as true vector graphics."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

import shiboken6
from PIL import Image
from PySide6.QtCore import QBuffer, QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QImage, QPainter, QRegion
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QLineEdit, QTableView, QWidget

from core.scene.scene import Scene
from gui.documents.painted.web_fonts import with_web_fonts
from gui.files.disk import write_bytes
from gui.panels.stage import Stage
from gui.panels.verdict_line import VerdictLine
from gui.plot.plot import Plot
from gui.plot.typeset import Sheet
from gui.state.session import Session
from gui.state.sweep import Sweep
from gui.state.tools import Tools
from gui.theme import color, look
from gui.widgets.link import Link
from gui.widgets.readout import Readout


@contextmanager
def hidden_stage(scene: Scene, width: int, height: int, style_sheet: str = "") -> Iterator[Stage]:
    """The window's plots for a scene, on no screen. A style sheet overrules the window's."""
    session = Session(scene)
    stage = Stage(session, Tools(session), Sweep(session))
    holder = QWidget()
    holder.setStyleSheet(style_sheet)
    session.setParent(stage)
    stage.setParent(holder)
    holder.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    holder.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
    stage.tab_bar.hide()
    stage.setFixedSize(width, height)
    holder.resize(width, height)
    holder.show()
    try:
        yield stage
    finally:
        stage.stop()
        shiboken6.delete(holder)


def image_of(widget: QWidget, density: float = 2) -> QImage:
    image = QImage(widget.size() * density, QImage.Format.Format_RGB32)
    image.fill(color(look.colors.paper))  # at a fractional density the last row is only partly painted
    image.setDevicePixelRatio(density)
    with QPainter(image) as painter:
        paint(painter, widget)
    return image


def pillow_of(widget: QWidget, density: float) -> Image.Image:
    """Unlike a widget, this may be handed to another thread to be compressed."""
    return as_pillow(image_of(widget, density))


def as_pillow(image: QImage) -> Image.Image:
    return Image.frombytes("RGB", image.size().toTuple(), image.constBits(), "raw", "BGRX")


def encoded(picture: Image.Image, kind: str, **options: Any) -> bytes:
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def picture_writer(widget: QWidget, path: Path, zoom: float = 1) -> Callable[[], None]:
    """Paints an SVG or a PNG now. Compressing and writing are left to the function returned, for any thread."""
    if path.suffix.lower() == ".svg":
        return partial(write_bytes, path, _svg_of(widget, zoom))
    picture = pillow_of(widget, 2 * zoom)
    return lambda: write_bytes(path, encoded(picture, "PNG"))


def _svg_of(widget: QWidget, zoom: float) -> bytes:
    page = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version cannot clip
    page.setOutputDevice(buffer := QBuffer())
    page.setSize(widget.size() * zoom)
    page.setViewBox(widget.rect())
    page.setTitle("Logit Lab")
    page.setDescription(widget.accessibleName())
    with QPainter(page) as painter:
        paint(painter, widget)
    return with_web_fonts(bytes(buffer.data().data()))


def lay_out(root: QWidget) -> None:
    """Now, and in the root's own window alone: any other may be in another look."""
    window = root.window()
    for _ in range(2):  # a widget that was resized may ask for more
        for widget in [*reversed(window.findChildren(QWidget)), window]:  # requests climb from child to parent
            QApplication.sendPostedEvents(widget, QEvent.Type.LayoutRequest)


def paint(painter: QPainter, root: QWidget) -> None:
    """What the widgets show, without the buttons, which mean nothing on paper."""
    lay_out(root)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillRect(root.rect(), color(look.colors.paper))
    for widget in [root, *root.findChildren(QWidget)]:
        if widget.isVisible() and widget.window() is root.window():
            painter.save()
            painter.translate(widget.mapTo(root, QPoint()))
            painter.setClipRect(widget.rect())
            _paint_one(painter, widget)
            painter.restore()


def _paint_one(painter: QPainter, widget: QWidget) -> None:
    """Stock widgets are drawn by hand, since their styled painting loses its clipping in SVG."""
    painter.setFont(widget.font())
    painter.setPen(color(look.colors.text))
    if isinstance(widget, Plot):
        widget.paint_into(painter)
    elif isinstance(widget, QLabel | QLineEdit | QComboBox) and widget.property("role") != "aside":
        text = widget.currentText() if isinstance(widget, QComboBox) else widget.text()
        painter.drawText(widget.rect(), Qt.AlignmentFlag.AlignVCenter, text)
    elif isinstance(widget, Link):
        widget.write(painter, widget.words)
    elif isinstance(widget, QTableView):
        _paint_table(painter, widget)
    elif isinstance(widget, VerdictLine):
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(color(getattr(look.colors, widget.sentence.ground)))
        painter.drawRoundedRect(widget.rect(), 6, 6)
    elif type(widget).__module__.startswith("gui.") and isinstance(widget, Readout | Sheet | QAbstractButton):
        widget.render(painter, QPoint(), QRegion(), QWidget.RenderFlag.IgnoreMask)


def _paint_table(painter: QPainter, table: QTableView) -> None:
    model, align = table.model(), Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
    height, top = table.verticalHeader().defaultSectionSize(), max(table.rowAt(0), 0)
    rows = range(top, min(top + table.height() // height - 1, model.rowCount()))
    for column in range(model.columnCount()):
        texts = [model.headerData(column, Qt.Orientation.Horizontal), *(model.index(k, column).data() for k in rows)]
        for line, text in enumerate(texts):
            cell = QRect(table.columnViewportPosition(column), line * height, table.columnWidth(column), height)
            painter.drawText(cell, align, text)
