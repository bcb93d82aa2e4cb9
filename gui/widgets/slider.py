"""A slider that jumps to the pointer, with a number to type beside it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QSlider, QWidget

from core.limits import InputError
from gui.guard import guarded
from gui.state.session import Session
from gui.text import parse_number
from gui.theme import color, look
from gui.widgets.basic import label, named, row

NOTCHES = 1000


@guarded
class Slider(QSlider):
    moved = Signal(float)  # by the user, to this share of the way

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

    def show_share(self, share: float) -> None:
        self.setValue(round(NOTCHES * min(max(share, 0), 1)))

    def show_mark(self, share: float | None) -> None:
        """Past the mark, the track turns to a warning colour."""
        if share != self._mark:
            self._mark = share
            self.update()

    def place_of(self, share: float) -> QPointF:
        inset = look.px(11)
        return QPointF(inset + min(max(share, 0), 1) * (self.width() - 2 * inset), self.height() / 2)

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
        colors, share, half = look.colors, self.value() / NOTCHES, look.scale * 2.5
        active = colors.accent if self.isEnabled() else colors.border
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)

            def bar(start: float, end: float, shade: str, height: float = half, alpha: float = 1.0) -> None:
                painter.setBrush(color(shade, alpha))
                corner = QPointF(half / 2, height)
                painter.drawRoundedRect(QRectF(self.place_of(start) - corner, self.place_of(end) + corner), half, half)

            bar(0, 1, colors.border)
            bar(0, share, active)
            if self._mark is not None and self._mark < 1:
                bar(self._mark, 1, colors.bad, alpha=0.45)
                bar(self._mark, self._mark, colors.bad, 3.6 * half)
            for shade, radius in ((colors.text, 11), (colors.card, 9), (active, 8))[0 if self.hasFocus() else 2 :]:
                painter.setBrush(color(shade))
                painter.drawEllipse(self.place_of(share), look.scale * radius, look.scale * radius)


@guarded
class TextBox(QLineEdit):
    """Shows a value, and hands over what is typed in its place. If that is refused, the value comes back."""

    def __init__(
        self, session: Session, name: str, hint: str, typed: Callable[[str], object], room_for: str, role: str = ""
    ) -> None:
        super().__init__()
        named(self, name, hint, role)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._session, self._typed, self._room_for, self._shown = session, typed, room_for, ""
        self.editingFinished.connect(self._commit)

    def show_text(self, text: str) -> None:
        longer = max(len(text), len(self._shown)) > len(self._room_for)
        self._shown = text
        if not self.isModified() and text != self.text():
            self.setText(text)
            self.setCursorPosition(0)
            if longer:
                self.updateGeometry()

    def sizeHint(self) -> QSize:
        room = max(self._room_for, self._shown[:24], key=len)
        return QSize(QFontMetrics(self.font()).horizontalAdvance(room) + look.px(16), super().sizeHint().height())

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)  # after the click, so that typing replaces the number

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self._shown)
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.clearFocus()  # so that Space plays again

    def _commit(self) -> None:
        if self.isModified():
            typed = self.text()
            self.setText(self._shown)
            try:
                self._typed(typed)
            except InputError as error:
                self._session.refuse(str(error))


def number_box(
    session: Session, name: str, hint: str, chosen: Callable[[float], object], room_for: str = "0.0001", role: str = ""
) -> TextBox:
    def typed(text: str) -> None:
        chosen(0.0 if text.strip().lower() == "off" else parse_number(text, name))

    return TextBox(session, name, hint, typed, room_for, role)


@dataclass(frozen=True)
class Scale:
    """Between a slider's share of the way and the value that it stands for."""

    value_at: Callable[[float], float]
    share_of: Callable[[float], float]


def log_scale(low: float, high: float, zero: bool = False) -> Scale:
    """Values have two figures. With `zero`, the left end means 0."""
    length = math.log(high / low)
    return Scale(
        lambda share: 0.0 if zero and share < 0.015 else float(f"{low * math.exp(share * length):.2g}"),
        lambda value: math.log(value / low) / length if value else 0.0,
    )


class Dial(QWidget):
    """A caption, a slider and its number. One drag is one gesture."""

    def __init__(
        self,
        session: Session,
        name: str,
        hint: str,
        scale: Scale,
        chosen: Callable[[float], object],
        room_for: str = "0.0001",
    ) -> None:
        super().__init__()
        self.scale, self.caption, self.slider = scale, label(name), Slider(name, hint)
        self.box = number_box(session, name, hint, chosen, room_for, "value")
        self.setLayout(row(self.caption, (self.slider, 1), self.box, gap=2))
        self.slider.sliderPressed.connect(session.begin_gesture)
        self.slider.sliderReleased.connect(session.end_gesture)
        self.slider.moved.connect(lambda share: session.drag(lambda: chosen(scale.value_at(share))))

    def show_value(self, value: float, text: str = "") -> None:
        self.slider.show_share(self.scale.share_of(value))
        self.box.show_text(text or f"{value:.12g}")
