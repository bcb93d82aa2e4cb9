"""A slider that jumps to the pointer, and can mark a limit."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QSlider

from gui.guard import guarded
from gui.theme import color, look
from gui.widgets.basic import named

NOTCHES = 1000


@guarded
class Slider(QSlider):
    moved = Signal(float)  # by the user, to this fraction of the way

    def __init__(self, name: str, hint: str, key_steps: int = 50) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        named(self, name, hint)
        self.setRange(0, NOTCHES)
        self.setSingleStep(NOTCHES // key_steps)
        self.setPageStep(NOTCHES // 10)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._mark: float | None = None
        self.actionTriggered.connect(lambda: self.moved.emit(self.sliderPosition() / NOTCHES))

    def show_fraction(self, fraction: float) -> None:
        self.setValue(round(NOTCHES * min(max(fraction, 0), 1)))

    def show_mark(self, fraction: float | None) -> None:
        """Past the mark, the track turns to a warning colour."""
        if fraction != self._mark:
            self._mark = fraction
            self.update()

    def place_of(self, fraction: float) -> QPointF:
        inset = look.px(11)
        return QPointF(inset + min(max(fraction, 0), 1) * (self.width() - 2 * inset), self.height() / 2)

    def sizeHint(self) -> QSize:
        return QSize(look.px(130), look.px(26))

    def minimumSizeHint(self) -> QSize:
        return QSize(look.px(64), look.px(26))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(True)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            left, right = self.place_of(0).x(), self.place_of(1).x()
            self.moved.emit(min(max((event.position().x() - left) / (right - left), 0.0), 1.0))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, fraction, half = look.colors, self.value() / NOTCHES, look.scale * 2.5
        active = colors.accent if self.isEnabled() else colors.border
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)

            def bar(start: float, end: float, shade: str, height: float = half, alpha: float = 1.0) -> None:
                painter.setBrush(color(shade, alpha))
                corner = QPointF(half / 2, height)
                painter.drawRoundedRect(QRectF(self.place_of(start) - corner, self.place_of(end) + corner), half, half)

            bar(0, 1, colors.border)
            bar(0, fraction, active)
            if self._mark is not None and self._mark < 1:
                bar(self._mark, 1, colors.bad, alpha=0.45)
                bar(self._mark, self._mark, colors.bad, 3.6 * half)
            for shade, radius in ((colors.text, 11), (colors.paper, 9), (active, 8))[0 if self.hasFocus() else 2 :]:
                painter.setBrush(color(shade))
                painter.drawEllipse(self.place_of(fraction), look.scale * radius, look.scale * radius)
