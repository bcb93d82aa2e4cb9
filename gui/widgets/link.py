"""Words that can be clicked, and that belong to the picture: unlike a button, they are exported."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from gui.guard import guarded
from gui.theme import color, look
from gui.widgets.basic import named


@guarded
class Link(QAbstractButton):
    def __init__(self, name: str, hint: str, clicked: Callable[[], object], sign: str = "") -> None:
        """`sign` follows the words on screen alone."""
        super().__init__()
        named(self, name, hint)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: clicked())
        self.sign = sign
        self.words = ""  # not the button's own text, in which & would make a shortcut

    def set_words(self, words: str) -> None:
        if words != self.words:
            self.words = words
            self.setAccessibleDescription(words)
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(look.font(0.93, bold=True))
        return QSize(metrics.horizontalAdvance(self.words + self.sign) + 4, metrics.height() + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.hasFocus():
                painter.setPen(QPen(color(look.colors.text), 2))
                painter.drawRect(self.rect())
            self.write(painter, self.words + self.sign)

    def write(self, painter: QPainter, text: str) -> None:
        painter.setFont(look.font(0.93, bold=True))
        painter.setPen(color(look.colors.accent))
        painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)
