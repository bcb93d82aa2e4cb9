"""A part of the window as an image, or as true vector graphics."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import shiboken6
from PySide6.QtCore import QBuffer, QEvent, QMarginsF, QPoint, QRect, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter, QRegion
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QComboBox, QPushButton, QTabBar, QWidget

from core.scene import Scene
from gui.files.disk import write_bytes
from gui.plot.plot import Plot
from gui.stage import Stage
from gui.state.session import Session
from gui.state.sweep import Sweep
from gui.state.tools import Tools
from gui.theme import color, look


@contextmanager
def hidden_stage(scene: Scene, width: int, height: int) -> Iterator[Stage]:
    """The window's plots for a scene, on no screen."""
    session = Session(scene)
    stage = Stage(session, Tools(session), Sweep(session))
    session.setParent(stage)
    stage.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    stage.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
    stage.resize(width, height)
    stage.show()
    try:
        yield stage
    finally:
        stage.stop()
        shiboken6.delete(stage)


def image_of(widget: QWidget, density: float = 2) -> QImage:
    image = QImage(widget.size() * density, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(density)
    with QPainter(image) as painter:
        _paint(painter, widget)
    return image


def save_picture(widget: QWidget, path: Path) -> None:
    buffer, kind = QBuffer(), path.suffix.lower()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if kind == ".png":
        image_of(widget).save(buffer, "PNG")  # type: ignore[call-overload]
    else:
        with QPainter(page := _svg(widget, buffer) if kind == ".svg" else _pdf(widget, buffer)) as painter:
            _paint(painter, widget)
        del page
    write_bytes(path, bytes(buffer.data().data()))


def _svg(widget: QWidget, buffer: QBuffer) -> QSvgGenerator:
    page = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version cannot clip
    page.setOutputDevice(buffer)
    page.setSize(widget.size())
    page.setViewBox(widget.rect())
    page.setTitle("Logit Lab")
    page.setDescription(widget.accessibleName())
    return page


def _pdf(widget: QWidget, buffer: QBuffer) -> QPdfWriter:
    page = QPdfWriter(buffer)
    page.setResolution(72)
    page.setPageSize(QPageSize(QSizeF(widget.size()), QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    page.setPageMargins(QMarginsF())
    return page


def _paint(painter: QPainter, root: QWidget) -> None:
    """What the widgets show, without the buttons, which mean nothing on paper."""
    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    painter.fillRect(root.rect(), color(look.colors.card))

    def visit(widget: QWidget) -> None:
        if isinstance(widget, QPushButton | QTabBar) or not widget.isVisible():
            return
        painter.save()
        painter.translate(widget.mapTo(root, QPoint()))
        if isinstance(widget, Plot):
            widget.paint_into(painter)
        elif isinstance(widget, QComboBox):
            painter.setFont(look.font(bold=True))
            painter.setPen(color(look.colors.text))
            painter.drawText(QRect(widget.rect()), Qt.AlignmentFlag.AlignVCenter, widget.currentText())
        else:
            widget.render(painter, QPoint(), QRegion(), QWidget.RenderFlag.IgnoreMask)
        painter.restore()
        if not isinstance(widget, Plot):
            for child in widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
                visit(child)

    visit(root)
