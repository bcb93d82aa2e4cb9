"""The picture of the plane: which layers it has, and when each must be drawn again."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt

from core.model.dataset import Dataset, symbols
from core.scene.frame import Frame
from core.scene.surface import is_tilted
from gui.canvas import marks
from gui.canvas.gestures import boundary_segment, brush_radius, coordinates, grip_on
from gui.canvas.key import boundary_stroke, key, passing_entries
from gui.canvas.lines import draw_lines
from gui.canvas.pointer import PointerPlot
from gui.canvas.surface import Drawing
from gui.keys import key_of
from gui.plot.axes import Axes, Span, ticks_at
from gui.plot.ink import Ink, Stroke
from gui.plot.legend import row_height
from gui.plot.stacks import Stacks
from gui.state.session import Session
from gui.state.tools import Tools
from gui.theme import color, look
from gui.words.names import GLYPHS, class_names, factor_names, feature_names, isolated, shortened
from gui.words.templates import tr

_QUARTERS = tuple(k / 4 for k in range(5))
_HALVES = tuple(k / 2 for k in range(-1, 4))


def _heights(frame: Frame) -> Span:
    """With one feature. The least-squares line needs room to leave [0, 1]."""
    if "least-squares" in frame.scene.view.overlays:
        return Span(-0.55, 1.55, tr("{p}"), ticks_at(_HALVES))
    return Span(-0.16, 1.16, tr("{p}"), ticks_at(_QUARTERS))


def _handles(frame: Frame, boundary: QLineF, axes: Axes) -> list[QPointF]:
    """With one feature, where the boundary meets the curve: anywhere else it would be read as a probability."""
    if frame.scene.data.n_features > 1:
        return [boundary.pointAt(fraction) for fraction in (0.2, 0.5, 0.8)]
    return [QPointF(boundary.x1(), axes.py(frame.scene.threshold if frame.has.probabilities else 0.5))]


class Canvas(PointerPlot):
    title_shade = "text"
    _reads = True  # whether the hover's reading is on screen

    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__(session, tools)
        self.frame = session.frame
        self._stacks: tuple[object, Stacks | None] = None, None
        self.with_symbols = False  # the equation says x₁ and x₂, so the axes must too
        self.add_layer(self._draw_lines)
        self._points = self.add_layer(self._draw_points, kept=True)
        self.add_layer(self._draw_marks)
        self._help, self._reading = self.add_layer(self._draw_help), self.add_layer(self._draw_reading, bleed=None)
        self._help.exported = self._reading.exported = False
        self._passing: object = None  # what a step can change in the key

    def show_frame(self, frame: Frame) -> None:
        self.frame, scene = frame, frame.scene
        data, (left, right, bottom, top) = scene.data, scene.bounds
        up = self._span(data, 1, bottom, top) if data.n_features > 1 else _heights(frame)
        if is_tilted(frame):  # it draws its own axes, and nothing flat lies under the pointer
            self.hover = None
            self.show_spans(Span(left, right, ticks=()), Span(bottom, top, ticks=()))
        else:
            self.show_spans(self._span(data, 0, left, right), up, scene.view.equal_scales and data.n_features > 1)
        self._passing = None
        self.show_step(frame)

    def show_step(self, frame: Frame) -> None:
        self.frame, scene, data = frame, frame.scene, frame.scene.data
        if self._passing != (passing := passing_entries(frame)):
            self._passing = passing
            self.show_key(*key(frame))
        self.repaint_live()
        lit = scene.view.cell if scene.view.tab == "threshold" else None
        self._points.depends_on(
            self.gesture if self.lifted is not None else data,  # the others stay put while one is carried
            (scene.settings.held_out, scene.settings.seed, "pull" in scene.view.overlays),
            frame.iterate if lit or "pull" in scene.view.overlays else None,
            (lit, frame.cut, frame.scores_held_out) if lit else None,
        )

    def repaint_live(self) -> None:
        """Even a layer that draws nothing costs something, so those that only help are put away while it plays."""
        scene, is_pointed_at = self.frame.scene, self.hover is not None
        self._help.setVisible(is_pointed_at or not (scene.step and len(scene.data)) or self._leaves_points_out())
        if self._reads or is_pointed_at:
            self._reads = is_pointed_at
            self._reading.setVisible(is_pointed_at)
            self.viewport().update()
        super().repaint_live()

    @property
    def stacks(self) -> Stacks | None:
        """Where the points are in pixels, kept until they or the axes change."""
        subject = self.frame.scene.data, self.axes, look.version
        if self._stacks[0] != subject:
            self._stacks = subject, marks.stacks_of(self.frame.scene.data, self.axes)
        return self._stacks[1]

    def _leaves_points_out(self) -> bool:
        spans = zip(self.frame.scene.data.extents, (self.axes.x, self.axes.y), strict=False)
        return any(low < span.low or high > span.high for (low, high), span in spans)

    def _span(self, data: Dataset, feature: int, low: float, high: float) -> Span:
        title, ticks = isolated(feature_names(data)[feature]), None
        if words := data.words_of(feature):
            ticks = tuple((float(k), shortened(word, 12)) for k, word in enumerate(words) if low <= k <= high)
        if self.with_symbols:
            title = tr("{name}: {value}", name=symbols(data.n_features)[feature], value=factor_names(data)[feature])
        return Span(low, high, title, ticks)

    def _draw_lines(self, ink: Ink) -> None:
        if is_tilted(self.frame):
            Drawing(ink, self.frame, boundary_stroke()).draw()
        else:
            draw_lines(ink, self.frame)

    def _draw_points(self, ink: Ink) -> None:
        if is_tilted(self.frame):
            return
        data = self.frame.scene.data
        if data.n_features == 1:
            marks.draw_bins(ink, data.shares)
        lit, everyone = self.frame.lit_points, np.arange(len(data))
        ink.painter.setOpacity(1 if lit is None else 0.16)
        marks.draw_points(ink, self.frame, self.stacks, None if self.lifted is None else everyone != self.lifted)
        ink.painter.setOpacity(1)
        if lit is not None:
            marks.draw_points(ink, self.frame, self.stacks, lit)
        if data.n_features == 1:
            marks.draw_shares(ink, data.shares)
        ink.painter.setPen(Stroke(look.colors.grid, 1).pen)  # at p = 0.5 the plane is the colour of the paper
        ink.painter.setBrush(Qt.BrushStyle.NoBrush)
        ink.painter.drawRect(ink.rect.adjusted(0.5, 0.5, -0.5, -0.5))

    def _draw_marks(self, ink: Ink) -> None:
        frame = self.frame
        if is_tilted(frame):
            return
        if self.lifted is not None:
            marks.draw_points(ink, frame, self.stacks, np.arange(len(frame.scene.data)) == self.lifted)
        if self.stacks:
            marks.draw_rings(ink, frame, self.stacks)
        marks.draw_chosen(ink, frame)
        marks.draw_case(ink, frame)

    def _draw_help(self, ink: Ink) -> None:
        """Handles, hints and the pointer: for the person at the window, not for paper."""
        frame, data, colors = self.frame, self.frame.scene.data, look.colors
        on_line = self.hover is not None and self.tools.tool == "point"
        if is_tilted(frame) and not len(data):
            ink.message(tr("Press {key} for the flat canvas, and add points there", key=key_of("surface")))
            return
        if not is_tilted(frame) and ((len(data) and not frame.scene.step) or on_line):
            segment = boundary_segment(frame, ink.axes)
            if segment and (not frame.scene.step or (self.hover and grip_on(segment, self.hover) is not None)):
                for handle in _handles(frame, segment, ink.axes):
                    ink.dot(handle, colors.text, 5.5)
                    ink.dot(handle, colors.paper, 1.5)
        if not len(data):
            ink.painter.fillRect(ink.rect, color(colors.paper, 0.55))  # the start line is there, but is not the subject
            chosen, other = (f"{GLYPHS[k]} {class_names(data)[k]}" for k in (self.tools.label, not self.tools.label))
            hint = tr("Click to add {chosen}\nRight-click to add {other}\nThen press Play", chosen=chosen, other=other)
            ink.message(hint + "\n\n" + tr("Or press {key} for a lesson", key=key_of("following lesson")), 1.2)
        if self._leaves_points_out():
            ink.label(
                tr("Some points are out of view: {key} fits them", key=key_of("fit the points")),
                ink.rect.topRight() + QPointF(-4, 4),
                (1, 0),
                size=0.86,
                plate=True,
            )
        if self.hover is not None:
            self._draw_pointer(ink, self.hover)

    def _draw_pointer(self, ink: Ink, at: QPointF) -> None:
        if self.by_keyboard:
            for way in (QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)):
                ink.line(at + way * 6, at + way * 18 * look.stroke, Stroke(look.colors.accent, 2.4))
        if self.tools.tool in ("spray", "erase"):
            ink.ring(at, brush_radius(self.tools.tool), Stroke(look.colors.muted, 1.4, "dash"))

    def _draw_reading(self, ink: Ink) -> None:
        """In place of the title and the key, below the axes, where it covers no point."""
        at, data = self.hover, self.frame.scene.data
        if at is None or self.gesture or not len(data) or self.tools.tool in ("spray", "erase"):
            return
        *first, last = marks.readings_under(self.frame, self.stacks, at, coordinates(ink.axes, at, data))
        room = QRectF(self.rect())
        room.setTop(ink.rect.bottom() + row_height() + 3)
        ink.plate(room, 1)
        for k, line in enumerate(("   ".join(first), last)):
            ink.label(line, QPointF(room.center().x(), room.top() + k * row_height()), (0.5, 0), size=0.86, within=room)
