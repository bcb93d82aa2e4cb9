"""A bar of two halves, which takes two rows when the window is too narrow for one."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QSizePolicy

from gui.guard import guarded
from gui.state.session import Session
from gui.widgets.basic import row
from gui.widgets.panel import Panel


@guarded
class Bar(Panel):
    def __init__(self, session: Session, every_step: bool) -> None:
        super().__init__(session, every_step)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._halves = row(gap=18)
        self.setLayout(self._halves)

    def fill(self, left: QLayout, right: QLayout, stretches: tuple[int, int]) -> None:
        self._halves.addLayout(left)
        self._halves.addLayout(right)
        self.share_width(stretches)
        self.restyle()

    def share_width(self, stretches: tuple[int, int]) -> None:
        for half, stretch in enumerate(stretches):
            self._halves.setStretch(half, stretch)
        self._wrap()

    def restyle(self) -> None:
        """Redraw whatever is made of the theme's colours."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._wrap()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # as when a class's button takes a longer name
            self._wrap()
        return super().event(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self._halves.count():
            self.restyle()

    def _wrap(self) -> None:
        needed = sum(
            half.minimumSize().width() + 9
            for half in self._halves.findChildren(QBoxLayout)
            if half.parent() is self._halves
        )
        way = QBoxLayout.Direction
        direction, gap = (way.LeftToRight, 18) if needed <= self.width() else (way.TopToBottom, 4)
        if direction != self._halves.direction():
            self._halves.setDirection(direction)
            self._halves.setSpacing(gap)
