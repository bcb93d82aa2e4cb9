"""What a lecturer puts over the plots: a pointer's dot, a pen's ink, or a blank screen."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF, QRegion
from PySide6.QtWidgets import QWidget

from gui.guard import guarded
from gui.state.tools import Tools
from gui.theme import color, look


@guarded
class Cover(QWidget):
    """Lies over the whole of its parent."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.covered = parent
        parent.installEventFilter(self)
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.isVisible():
            self.cover()
        return False

    def cover(self) -> None:
        self.setGeometry(self.covered.rect())
        self.show()
        self.raise_()


@guarded
class Board(Cover):
    """While the pointer or the pen is in hand it takes every click, so that none reaches the data."""

    def __init__(self, stage: QWidget, tools: Tools, spared: QWidget) -> None:
        """`spared` stays within reach."""
        super().__init__(stage)
        self._tools, self._spared = tools, spared
        self.strokes: list[list[QPointF]] = []  # in fractions of the width and the height
        self.dot: QPointF | None = None
        self.setMouseTracking(True)
        tools.changed.connect(self._follow_tools)

    @property
    def in_hand(self) -> bool:
        return self._tools.tool in ("pointer", "pen")

    def wipe(self) -> None:
        self.strokes = []
        self._follow_tools()

    def cover(self) -> None:
        super().cover()
        spared = self._spared.rect().translated(self._spared.mapTo(self.covered, self._spared.rect().topLeft()))
        self.setMask(QRegion(self.rect()) - QRegion(spared) if self._spared.isVisible() else QRegion(self.rect()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._tools.tool == "pen":
            self.strokes.append([])
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        self.dot = at if self._tools.tool == "pointer" else None
        if self._tools.tool == "pen" and event.buttons() and self.strokes:
            self.strokes[-1].append(QPointF(at.x() / self.width(), at.y() / self.height()))
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.dot = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pen = QPen(color(look.colors.bad), 3.5 * look.stroke, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen)
            for stroke in filter(None, self.strokes):
                corners = [QPointF(at.x() * self.width(), at.y() * self.height()) for at in stroke]
                painter.drawPoint(corners[0])
                painter.drawPolyline(QPolygonF(corners))
            if self.dot is not None:
                painter.setBrush(color(look.colors.bad, 0.25))
                painter.drawEllipse(self.dot, look.px(16), look.px(16))

    def _follow_tools(self) -> None:
        self.dot = None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not self.in_hand)
        self.setCursor(Qt.CursorShape.CrossCursor if self._tools.tool == "pen" else Qt.CursorShape.ArrowCursor)
        if self.in_hand or self.strokes:
            self.cover()
            self.update()
        else:
            self.hide()


@guarded
class Blank(Cover):
    """A black screen. Any key or click ends it and does nothing else, so nothing happens unseen."""

    def cover(self) -> None:
        super().cover()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self._end()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._end()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)

    def _end(self) -> None:
        self.clearFocus()  # or Qt would hand it to some button, which would then take Space from Play
        self.hide()
