"""A slider that jumps to the pointer, and can mark a limit."""

from PySide6.QtCore import QObject, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QAccessible, QAccessibleInterface, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAccessibleWidget, QSizePolicy, QSlider

from gui.guard import guarded
from gui.theme import color, look
from gui.widgets.basic import named

NOTCHES = 1000


@guarded
class Slider(QSlider):
    moved = Signal(float)  # by the user, to this fraction of the way
    reading = ""  # what its place stands for

    def __init__(self, name: str, hint: str, key_steps: int = 50) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        named(self, name, hint)
        self.setRange(0, NOTCHES)
        self.setSingleStep(NOTCHES // key_steps)
        self.setPageStep(NOTCHES // 10)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._mark: float | None = None
        self._ticks: list[tuple[float, str]] = []
        self._grip = 0.0  # how far from the handle's middle it was taken
        self.actionTriggered.connect(lambda: self.moved.emit(self.sliderPosition() / NOTCHES))

    def show_fraction(self, fraction: float) -> None:
        self.setValue(round(NOTCHES * min(max(fraction, 0), 1)))

    def show_mark(self, fraction: float | None) -> None:
        """Past the mark, the track turns to a warning colour."""
        if fraction != self._mark:
            self._mark = fraction
            self.update()

    def show_ticks(self, ticks: list[tuple[float, str]]) -> None:
        """Each is a fraction of the way, and any words under it."""
        self._ticks = ticks

    def place_of(self, fraction: float) -> QPointF:
        inset = look.px(11)
        height = inset if self._ticks else self.height() / 2
        return QPointF(inset + min(max(fraction, 0), 1) * (self.width() - 2 * inset), height)

    def sizeHint(self) -> QSize:
        return QSize(look.px(130), look.px(32 if self._ticks else 26))

    def minimumSizeHint(self) -> QSize:
        return QSize(look.px(46), self.sizeHint().height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """On the handle, it takes hold without moving it. Anywhere else, the handle comes to the pointer."""
        self.setSliderDown(True)
        self._grip = event.position().x() - self.place_of(self.value() / NOTCHES).x()
        if abs(self._grip) > look.px(8):
            self._grip = 0
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            left, right = self.place_of(0).x(), self.place_of(1).x()
            self.moved.emit(min(max((event.position().x() - self._grip - left) / (right - left), 0.0), 1.0))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, fraction, half = look.colors, self.value() / NOTCHES, look.scale * 2.5
        active = colors.accent if self.isEnabled() else colors.border
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_ticks(painter)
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

    def _paint_ticks(self, painter: QPainter) -> None:
        painter.setPen(color(look.colors.muted))
        painter.setFont(look.font(0.76))
        taken = -99.0
        for fraction, words in self._ticks:
            at, width = self.place_of(fraction), painter.fontMetrics().horizontalAdvance(words)
            painter.drawLine(at, at + QPointF(0, look.px(7)))
            left = min(max(at.x() - width / 2, 0), self.width() - width)
            if words and left > taken + 4:
                painter.drawText(QPointF(left, self.height() - 2), words)
                taken = left + width


@guarded
class _Spoken(QAccessibleWidget):
    """What a screen reader is told. Qt's own would give the notch, such as 400 for a rate of 0.1."""

    def text(self, kind: QAccessible.Text) -> str:
        slider = self.widget()
        return slider.reading if kind == QAccessible.Text.Value and isinstance(slider, Slider) else super().text(kind)


def _spoken(name: str, widget: QObject) -> QAccessibleInterface | None:
    return _Spoken(widget, QAccessible.Role.Slider) if isinstance(widget, Slider) else None


QAccessible.installFactory(_spoken)
