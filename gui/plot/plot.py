"""A plot is a stack of layers, each a function that draws. A layer that seldom changes keeps its picture."""

from collections.abc import Callable

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QFontMetricsF, QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem, QSizePolicy, QStyleOptionGraphicsItem, QWidget

from gui.guard import guarded
from gui.plot.axes import Axes, Span, Ticks
from gui.plot.ink import Ink, Stroke, overscan, text_width
from gui.plot.legend import Legend, draw_legend, row_height, rows_of
from gui.theme import color, look
from gui.words.numbers import concealed

TICK_SIZE = 0.86
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}


@guarded
class Layer(QGraphicsRectItem):
    def __init__(self, plot: "Plot", draw: Callable[[Ink], None], kept: bool, bleed: float | None) -> None:
        """`bleed` is how far past the axes the layer may draw; None is anywhere."""
        super().__init__()
        self._plot, self._draw, self.bleed = plot, draw, bleed
        self.exported = True
        self._key: object = None
        self.setPen(Qt.PenStyle.NoPen)
        if kept:
            self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def depends_on(self, *key: object) -> None:
        """Draw again if any of these differs from last time."""
        if key != self._key:
            self._key = key
            self.update()

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        plot, is_backdrop = self._plot, self is self._plot.backdrop
        if is_backdrop or (plot.shows_curves and not plot.excuse):
            painter.setClipRect(self.rect().toRect(), Qt.ClipOperation.IntersectClip)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw(Ink(painter, plot.axes, is_backdrop or plot.shows_numbers))


@guarded
class Plot(pg.GraphicsView):  # type: ignore[misc]
    dragged = Signal(float, float)  # the pointer is down at this place in the data
    pressed = Signal()
    released = Signal()
    resized = Signal()
    nudged = Signal(int, int)  # an arrow key: to the right, and up
    square = False  # whether its axes are as tall as they are wide
    title_shade = "muted"  # the theme's colour for the axes' titles
    takes_arrows = False  # whether it keeps those keys from the window's shortcuts while it has the focus

    def __init__(self, name: str, title: str, grid: bool = True, left_margin: float = 34) -> None:
        super().__init__(background=None)
        self.setObjectName(name)
        self.setAccessibleName(title)
        self.setInteractive(False)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumSize(60, 50)
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.excuse = ""  # why the plot is empty, if it is
        self._grid, self._left_margin = grid, left_margin
        self._wanted = Span(0, 1), Span(0, 1), 0.0
        self._ticks: tuple[Ticks, Ticks] = (), ()
        self._layers: list[Layer] = []
        self._tabbed_to = False
        self.shows_curves = self.shows_numbers = True
        self._key: Legend = []
        self._key_room: Legend = []
        self.backdrop = self.add_layer(self._draw_backdrop, kept=True, bleed=None)
        self._lay_out()

    def add_layer(self, draw: Callable[[Ink], None], kept: bool = False, bleed: float | None = 0) -> Layer:
        layer = Layer(self, draw, kept, bleed)
        self._layers.append(layer)
        self.addItem(layer)
        return layer

    def show_spans(self, x: Span, y: Span, aspect: float = 0, excuse: str = "") -> None:
        """Set what the axes cover, and repaint the layers that keep no picture.

        `aspect` fixes how many units of x a pixel covers for each unit of y, by widening one span.
        """
        if (x, y, aspect) != self._wanted or excuse != self.excuse:
            self._wanted, self.excuse = (x, y, aspect), excuse
            self._lay_out()
        self.repaint_live()

    def show_key(self, entries: Legend, room_for: Legend | None = None) -> None:
        """A legend below the axes, where it covers nothing. `room_for` has entries that come and go as well."""
        room_for = entries if room_for is None else room_for
        if (entries, room_for) != (self._key, self._key_room):
            rows = self._key_rows()
            self._key, self._key_room = entries, room_for
            if rows != self._key_rows():
                self._lay_out()
            self.backdrop.update()

    def show_only(self, curves: bool, numbers: bool) -> None:
        """The axes stay, so that a room can say what it expects on them."""
        if (curves, numbers) != (self.shows_curves, self.shows_numbers):
            self.shows_curves, self.shows_numbers = curves, numbers
            self._lay_out()

    def repaint_live(self) -> None:
        self.viewport().update(self.live_area)

    def paint_into(self, painter: QPainter) -> None:
        """Draw every layer afresh, without the kept pictures, as an export needs."""
        for layer in filter(lambda layer: layer.exported, self._layers):
            painter.save()
            layer.paint(painter, QStyleOptionGraphicsItem())
            painter.restore()

    def _key_rows(self) -> int:
        return len(rows_of(self._key_room, self.width() - 4))

    def _lay_out(self) -> None:
        x, y, aspect = self._wanted
        font, whole = look.font(TICK_SIZE), QRectF(self.rect())
        line, edge = QFontMetricsF(font).height(), look.px(9)
        for_y_title = round(line) if y.title else 0
        left = look.px(self._left_margin) + for_y_title
        below = round(line * (bool(x.title) + (x.ticks != ())) + 6 + self._key_rows() * row_height())
        for _ in range(2):  # the margin depends on the labels, and with equal scales the labels on the margin
            rect = QRectF(whole.adjusted(left, edge, -edge, -below).toRect())
            rect.setSize(rect.size().expandedTo(QRectF(0, 0, 10, 10).size()))
            if self.square:
                side = min(rect.width(), rect.height())
                rect = QRectF(rect.left() + (rect.width() - side) // 2, rect.top(), side, side)
            across, up = x, y
            if aspect:
                ratio = (x.length / rect.width()) / (y.length / rect.height()) / aspect
                across, up = x.widened(max(1 / ratio, 1)), y.widened(max(ratio, 1))
            y_ticks = up.round_ticks(min(max(rect.height() / (2.3 * line), 2.6), 8))
            left = max([left, *(round(text_width(text, font)) + 9 + for_y_title for _, text in y_ticks)])
        widest = max((text_width(text, font) for _, text in across.round_ticks(8)), default=0)
        room = rect.width() / (widest + 1.2 * line)
        self.axes: Axes = Axes(rect, across, up)
        self._y_title_left = rect.left() - left
        self._ticks = across.round_ticks(min(room, 10)), y_ticks
        self.live_area = rect.adjusted(-edge, -edge, edge, 4).toRect()
        for layer in self._layers:
            bleed = None if layer.bleed is None else look.px(layer.bleed)
            layer.setRect(overscan(self) if bleed is None else rect.adjusted(-bleed, -bleed, bleed, min(bleed, 4)))
            layer.update()

    def _draw_backdrop(self, ink: Ink) -> None:
        colors, rect, whole, painter = look.colors, ink.rect, QRectF(self.rect()), ink.painter
        painter.fillRect(overscan(self), color(colors.paper))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if self.hasFocus() and self._tabbed_to:
            painter.setPen(Stroke(colors.accent, 2).pen)
            painter.drawRect(whole.adjusted(1, 1, -1, -1))
        if self.excuse:
            painter.fillRect(rect, color(colors.window))
            ink.message(self.excuse, 0.93)
            return
        rule, taken = Stroke(colors.border, 1), QRectF()
        for value, text in self._ticks[0]:
            foot = QPointF(ink.axes.px(value), rect.bottom())
            if self._grid:
                ink.upright(value, Stroke(colors.grid, 1))
            ink.line(foot, foot + QPointF(0, 3), rule)
            half = text_width(text, look.font(TICK_SIZE)) / 2
            if taken.isNull() or min(foot.x() - half, whole.right() - 2 * half) > taken.right() + 4:
                taken = ink.label(text, foot + QPointF(0, 5), (0.5, 0), colors.muted, TICK_SIZE, within=whole)
        for value, text in self._ticks[1]:
            side = QPointF(rect.left(), ink.axes.py(value))
            if self._grid:
                ink.level(value, Stroke(colors.grid, 1))
            ink.line(side, side - QPointF(3, 0), rule)
            ink.label(text, side - QPointF(6, 0), (1, 0.5), colors.muted, TICK_SIZE, within=whole)
        if self._grid:
            ink.line(rect.topLeft(), rect.bottomLeft(), rule)
            ink.line(rect.bottomLeft(), rect.bottomRight(), rule)
        line = QFontMetricsF(look.font(TICK_SIZE)).height()
        under_the_ticks, shade = QPointF(rect.center().x(), rect.bottom() + line + 5), self.title_shade
        ink.label(ink.axes.x.title, under_the_ticks, (0.5, 0), getattr(colors, shade), TICK_SIZE, within=whole)
        if ink.axes.y.title:
            beside = QPointF(self._y_title_left, rect.center().y())
            ink.upright_label(ink.axes.y.title, beside, rect.height() + line, getattr(colors, shade), TICK_SIZE)
        top = whole.bottom() - self._key_rows() * row_height() - 2
        key = self._key if self.shows_numbers else [(swatch, concealed(text)) for swatch, text in self._key]
        if not self.shows_curves:
            ink.label("?", rect.center(), shade=colors.muted, size=3, plate=True)
        draw_legend(
            ink, key if self.shows_curves else [], (0.5, 0), QRectF(2, top, whole.width() - 4, whole.bottom() - top)
        )

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._tabbed_to = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self.backdrop.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.backdrop.update()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return bool(self.window().focusNextPrevChild(forward))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event:
            self._lay_out()
            QTimer.singleShot(0, self, self.resized.emit)  # once the layout that is under way has finished

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and hasattr(self, "axes"):
            self._lay_out()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if way := ARROWS.get(Qt.Key(event.key())):
            self.nudged.emit(*way)
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pressed.emit()
        self.mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and not self.excuse:
            self.dragged.emit(*self.axes.data_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.released.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
