"""The canvas's mouse, touch and keys: decides which gesture or edit each one means."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QLineF, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent

from core.model.dataset import Dataset
from core.scene.surface import is_tilted
from gui.canvas import gestures
from gui.canvas.gestures import Gesture
from gui.canvas.marks import case_pixel
from gui.guard import guarded
from gui.plot.axes import Span
from gui.plot.legend import row_height
from gui.plot.plot import ARROWS, Plot
from gui.state.session import Session
from gui.state.tools import Tools
from gui.theme import look
from gui.words.templates import tr

_SLOP = 6  # pixels that a click may wander before it is a drag
_KEY_STEP = 14


@guarded
class PointerPlot(Plot):
    naming_wanted = Signal(str, int)  # the field of the names' form that was double-clicked

    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__("canvas", tr("Points and decision boundary"), grid=False, left_margin=24)
        self.session, self.tools = session, tools
        self.hover: QPointF | None = None
        self.by_keyboard = False  # the hover is the keyboard's crosshair
        self._gesture: Gesture | None = None
        self._press: QPointF | None = None  # where a press is that may yet be a click
        self._drip = QTimer(self, interval=70)  # a spray that is held still keeps spraying
        self._drip.timeout.connect(self._keep_spraying)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        tools.changed.connect(self.repaint_live)
        self._document = session.document
        session.edited.connect(self._follow_document)

    @property
    def gesture(self) -> Gesture | None:
        """The drag under way. Undo, or opening a file, ends it early."""
        return self._gesture if self.session.in_gesture else None

    @property
    def lifted(self) -> int | None:
        return self.gesture.lifted if self.gesture else None

    @property
    def tilted(self) -> bool:
        return is_tilted(self.session.frame)

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        def zoomed(span: Span, centre: float) -> tuple[float, float]:
            return centre + (span.low - centre) / factor, centre + (span.high - centre) / factor

        about = None if self.tilted else about
        spans = [
            zoomed(*pair)
            for pair in zip(
                (self.axes.x, self.axes.y), self.axes.data_at(about or self.axes.rect.center()), strict=True
            )
        ]
        if all(max(1e-12 * max(high, -low), 1e-150) < high - low < 1e102 for low, high in spans) and not self.gesture:
            self.session.adjust_view(bounds=(*spans[0], *spans[1]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, tool = event.position(), self.tools.tool
        if self.gesture or not self.axes.rect.contains(at):
            return
        self._point_at(at)
        if self.tilted:
            self._gesture = gestures.Turn(self.session, self.axes, at)
        elif event.button() == Qt.MouseButton.MiddleButton:
            self._gesture = gestures.Pan(self.session, self.axes, at)
        elif tool in ("spray", "erase"):
            self._brush(at, other=event.button() == Qt.MouseButton.RightButton)
            self._drip.start()
        else:
            self._press = at

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        at, rect = event.position(), self.axes.rect
        if rect.contains(at) or self.tilted:
            self.mousePressEvent(event)
        else:
            self.naming_wanted.emit(*self._field_at(at))

    def _field_at(self, at: QPointF) -> tuple[str, int]:
        rect, line = self.axes.rect, row_height()
        if at.y() <= rect.bottom():
            return "feature" if at.x() < line else "from", 1
        below = (at.y() - rect.bottom() - 3) // line
        return "from" if below < 1 else "feature" if below < 2 else "class", 0

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if (
            self._press is not None
            and QLineF(self._press, at).length() > _SLOP
            and event.buttons() & Qt.MouseButton.LeftButton
        ):
            self._gesture, self._press = self._drag_from(self._press), None
        self._point_at(at)
        if self.gesture:
            self.gesture.follow(at)
        else:
            self.viewport().setCursor(self._cursor_at(at))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press, self._press = self._press, None
        self._lift()
        if press is not None:
            flip = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._click(press, other=event.button() == Qt.MouseButton.RightButton, flip=flip)

    def leaveEvent(self, event: QEvent) -> None:
        if not self.by_keyboard:
            self._point_at(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** min(max(event.angleDelta().y(), -600), 600), event.position())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom(max(1 + event.value(), 0.2), event.position())
            return True
        return bool(super().viewportEvent(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, modifiers = Qt.Key(event.key()), event.modifiers()
        at = self.hover if self.hover is not None else self.axes.rect.center()
        if self.gesture:
            return
        if self.tilted and key in ARROWS:
            self._gesture = gestures.Turn(self.session, self.axes, at)
            self._gesture.follow(at + QPointF(ARROWS[key][0], -ARROWS[key][1]) * _KEY_STEP)
            self._lift()
        elif self.tilted:
            event.ignore()
        elif key in ARROWS:
            self._arrow(at, QPointF(ARROWS[key][0], -ARROWS[key][1]) * _KEY_STEP, modifiers)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self.by_keyboard:
            self._point_at(at, by_keyboard=True)  # and no more, since one Enter too many must not add to the data
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            other = bool(modifiers & Qt.KeyboardModifier.ShiftModifier)
            if self.tools.tool in ("spray", "erase"):
                self._brush(at, other)
                self._lift()
            else:
                self._click(at, other)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._edit_point_under(at, tr("Erase points"), lambda data, point: data.without([point]))
        else:
            event.ignore()

    def _arrow(self, at: QPointF, way: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        """Moves the crosshair; with Alt, what is under it too; with Ctrl alone, the view."""
        if modifiers & Qt.KeyboardModifier.ControlModifier and not modifiers & Qt.KeyboardModifier.ShiftModifier:
            self._gesture = gestures.Pan(self.session, self.axes, at)
            self._gesture.follow(at - way * 3)
        elif self.axes.rect.contains(at + way):
            if modifiers & Qt.KeyboardModifier.AltModifier:
                self._gesture = self._drag_from(at)
                self._gesture.follow(at + way)
            self._point_at(at + way, by_keyboard=True)
        self._lift()

    def _follow_document(self) -> None:
        before, self._document = self._document, self.session.document
        if before is not self._document:
            self.put_crosshair_away()

    def put_crosshair_away(self) -> None:
        if self.by_keyboard:
            self._point_at(None)

    def forget_pointer(self) -> None:
        """Until it moves again, as when the canvas has shifted under it."""
        self._point_at(None)

    def _point_at(self, at: QPointF | None, by_keyboard: bool = False) -> None:
        at = None if self.tilted else at
        self.hover, self.by_keyboard = at if at is not None and self.axes.rect.contains(at) else None, by_keyboard
        self.repaint_live()

    def _point_under(self, at: QPointF) -> int | None:
        return gestures.point_under(self.session.scene.data, self.axes, at)

    def _edit_point_under(self, at: QPointF, label: str, change: Callable[[Dataset, int], Dataset]) -> None:
        """The point is looked for when the edit's turn comes, since those before it may add or renumber points."""
        session, axes = self.session, self.axes

        def act() -> None:
            if (point := gestures.point_under(session.scene.data, axes, at)) is not None:
                session.edit_points(label, lambda data: change(data, point))

        session.scheduler.in_turn(act)

    def _click(self, at: QPointF, other: bool, flip: bool = False) -> None:
        session, axes = self.session, self.axes  # the axes may have changed by the time that the edit is made
        if flip or self.tools.tool == "flip":
            self._edit_point_under(at, tr("Change class"), Dataset.flipped)
        elif not other and session.scene.view.tab == "step" and (point := self._point_under(at)) is not None:
            session.adjust_view(point=point)
        elif not self._holds_the_case(at):
            label = self.tools.label != other
            session.edit_points(tr("Add point"), lambda data: data.added(gestures.coordinates(axes, at, data), [label]))

    def _brush(self, at: QPointF, other: bool) -> None:
        start = self.session, self.axes, at
        self._gesture = (
            gestures.Spray(*start, self.tools.label != other) if self.tools.tool == "spray" else gestures.Erase(*start)
        )
        self._gesture.follow(at)

    def _keep_spraying(self) -> None:
        if isinstance(self.gesture, gestures.Spray) and self.hover is not None:
            self.gesture.follow(self.hover)

    def _holds_the_case(self, at: QPointF) -> bool:
        frame = self.session.frame
        return bool(frame.case and QLineF(at, case_pixel(frame, frame.case, self.axes)).length() < 13 * look.stroke)

    def _drag_from(self, at: QPointF) -> Gesture:
        if self._holds_the_case(at):
            return gestures.CarryCase(self.session, self.axes, at)
        if (point := self._point_under(at)) is not None:
            return gestures.Carry(self.session, self.axes, at, point)
        segment = gestures.boundary_segment(self.session.frame, self.axes)
        if segment and (grip := gestures.grip_on(segment, at)) is not None:
            return gestures.MoveLine(self.session, self.axes, at, segment, grip)
        return gestures.Pan(self.session, self.axes, at)

    def _cursor_at(self, at: QPointF) -> Qt.CursorShape:
        if self.tilted:
            return Qt.CursorShape.OpenHandCursor
        if self.hover is None:
            return Qt.CursorShape.ArrowCursor
        segment = gestures.boundary_segment(self.session.frame, self.axes)
        holds = (
            self._holds_the_case(at) or self._point_under(at) is not None or gestures.grip_on(segment, at) is not None
        )
        return Qt.CursorShape.OpenHandCursor if holds and self.tools.tool == "point" else Qt.CursorShape.CrossCursor

    def _lift(self) -> None:
        self._drip.stop()
        if self._gesture:
            self._gesture = None
            self.session.end_gesture()
