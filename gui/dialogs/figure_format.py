"""Asks for a figure's shape and text size, with a sketch of what they come to."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from gui.guard import guarded
from gui.theme import color, look
from gui.widgets.basic import Choice, button, column, row
from gui.words.templates import tr


class FormatDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        shapes: Mapping[str, tuple[str, int, int]],
        text_sizes: Mapping[str, tuple[str, float]],
        last: tuple[str, str],
        chosen: Callable[[str, str], object],
    ) -> None:
        """The tables hold a name and the measures for each key. `last` and `chosen` are in those keys."""
        super().__init__(parent)
        self.setWindowTitle(tr("Shape and text size"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._shapes, self._text_sizes, self._sketch = shapes, text_sizes, _Sketch()
        names = {key: tr(name) for key, (name, *_) in shapes.items()}
        self.shape = Choice(tr("Shape"), tr("The figure's shape, whatever the window's"), names, self._show_shape)
        names = {key: tr(name) for key, (name, _) in text_sizes.items()}
        self.text_size = Choice(tr("Text size"), tr("Lines and markers grow with it"), names, self._show_text_size)
        self.export = button(tr("Export…"), tr("Go on to choose the file"), self.accept, "primary")
        self.export.setDefault(True)
        form = QFormLayout()
        form.addRow(tr("Shape"), self.shape)
        form.addRow(tr("Text size"), self.text_size)
        buttons = row(None, button(tr("Cancel"), tr("Export nothing"), self.reject), self.export)
        self.setLayout(column(self._sketch, form, buttons, gap=14, margins=(18, 16)))
        self._show_shape(last[0])
        self._show_text_size(last[1])
        self.accepted.connect(lambda: chosen(self._shape, self._text_size))

    def _show_shape(self, shape: str) -> None:
        self._shape, self._sketch.figure = shape, QSizeF(*self._shapes[shape][1:])
        self.shape.show_value(shape)
        self._sketch.update()

    def _show_text_size(self, text_size: str) -> None:
        self._text_size, self._sketch.zoom = text_size, self._text_sizes[text_size][1]
        self.text_size.show_value(text_size)
        self._sketch.update()


@guarded
class _Sketch(QWidget):
    figure = QSizeF(1, 1)
    zoom = 1.0

    def sizeHint(self) -> QSize:
        return QSize(look.px(260), look.px(110))

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        page = QRectF(room.topLeft(), self.figure.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
        page.moveCenter(room.center())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(color(look.colors.border))
            painter.setBrush(color(look.colors.paper))
            painter.drawRoundedRect(page, 4, 4)
            painter.setPen(color(look.colors.accent))
            painter.setFont(look.font(1.3 * self.zoom))
            painter.drawText(page, Qt.AlignmentFlag.AlignCenter, "Aa")
