"""A ring that spreads from each click, so that a room can see where the pointer is."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRect, Qt, QVariantAnimation
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gui.guard import guarded
from gui.theme import color, look


@guarded
class Ripple(QWidget):
    """Install it as an event filter on a window's handle, which sees each press before any widget does."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._spread = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=450)
        self._spread.valueChanged.connect(lambda: self.update())
        self._spread.finished.connect(self.hide)
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            area = QRect(0, 0, look.px(90), look.px(90))
            area.moveCenter(event.position().toPoint())
            self.setGeometry(area)
            self.show()
            self.raise_()
            self._spread.stop()
            self._spread.start()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        fraction = self._spread.currentValue()
        radius = (0.2 + 0.7 * fraction) * self.width() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 - fraction**2)
            painter.setPen(QPen(color(look.colors.accent), look.px(4)))
            painter.drawEllipse(QPointF(self.width() / 2, self.height() / 2), radius, radius)
