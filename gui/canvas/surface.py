"""The canvas tilted into the surface p(x₁, x₂).

Seen from above, the higher of two things on one line of sight is the nearer. So all is drawn from the bottom up.
"""

from typing import TYPE_CHECKING, cast

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF

from core.arrays import Floats
from core.scene.frame import Frame
from core.scene.surface import Surface, sample
from gui.plot.axes import Span
from gui.plot.ink import Ink, Stroke
from gui.plot.points import HOLLOW, draw_markers, marker_radius
from gui.theme import blend, look
from gui.words.names import feature_names, shortened
from gui.words.numbers import number
from gui.words.templates import tr

if TYPE_CHECKING:
    from contourpy._contourpy import FillReturn_OuterOffset

PLANE_ALPHA = 0.14
_CORNERS = np.array([(-1.0, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])
_TICKS = np.linspace(-1, 1, 49)
_WIRE = 6  # ticks from one wire to the next
_SEGMENTS = pg.Qt.internals.PrimitiveArray(QLineF, 4)


class Drawing:
    def __init__(self, ink: Ink, frame: Frame, boundary: Stroke) -> None:
        self.ink, self.frame, self.surface, self._boundary = ink, frame, Surface(frame), boundary
        self.room = ink.rect.adjusted(look.px(22), look.px(12), -look.px(8), -look.px(16))
        if self.surface.tilt < 12:  # the floor's labels no longer have its empty corners to stand in
            self.room.adjust(0, 0, 0, -look.px(22) * (1 - self.surface.tilt / 12))

    def draw(self) -> None:
        data, surface, shown = self.frame.scene.data, self.surface, self.frame.shows("boundary")
        chosen = sample(len(data))
        chosen = chosen[(np.abs(surface.floor(data.x[chosen])) <= 1).all(axis=1)]
        places, labels = surface.floor(data.x[chosen]), data.y[chosen]
        self._draw_box()
        if shown:
            self._draw_stalks(places[~labels], 0)
            if surface.is_curve:
                self._draw_curve()
            else:
                self._draw_sheet()
            self._draw_stalks(places[labels], 1)
        kinds = labels + HOLLOW * self.frame.held_out[chosen]
        draw_markers(self.ink, *self.pixels(places, labels.astype(float)), kinds, 0.85 * marker_radius(len(chosen)))
        if shown and (case := self.frame.case) and np.abs(place := surface.floor(np.array(case.x))).max() <= 1:
            height = float(surface.heights(np.array([case.z]))[0])
            self.ink.diamond(self.point(place, height), look.colors.series[1], 10 * look.stroke)
        self._label_heights()
        if surface.is_curve and shown:
            self._label_scores()
        else:
            self._label_floor(0)
            self._label_floor(1)

    def pixels(self, places: Floats, heights: Floats | float) -> tuple[Floats, Floats]:
        (right, up), middle = self.surface.seen(places, heights), self.room.center()
        return middle.x() + right * self.room.width() / 2, middle.y() - up * self.room.height() / 2

    def point(self, place: Floats, height: float) -> QPointF:
        return QPointF(*map(float, self.pixels(place, height)))

    def _draw_box(self) -> None:
        for height in (0, 1):
            self.ink.pixel_curve(*self.pixels(_CORNERS, height), Stroke(look.colors.border, 1))

    def _draw_stalks(self, places: Floats, label: int) -> None:
        """Each is as long as its point's error, |p − y|."""
        ends = *self.pixels(places, label), *self.pixels(places, self.surface.heights(self.surface.scores(places)))
        self._segments(np.column_stack(ends), Stroke(look.colors.classes[label], 1.2))

    def _segments(self, ends: Floats, stroke: Stroke) -> None:
        if self.ink.vector:
            for x0, y0, x1, y1 in ends:
                self.ink.line(QPointF(x0, y0), QPointF(x1, y1), stroke)
        elif len(ends):
            _SEGMENTS.resize(len(ends))
            _SEGMENTS.ndarray()[:] = ends
            self.ink.painter.setPen(stroke.pen)
            self.ink.painter.drawLines(*_SEGMENTS.drawargs())

    def _draw_curve(self) -> None:
        places, heights = self.surface.profile()
        self._draw_plane()
        self.ink.pixel_curve(*self.pixels(places, heights), Stroke(look.colors.accent, 3.2))
        left, right = self.surface.score_ticks()
        if left < self.frame.cut < right:
            across = self.room.left() + (self.frame.cut - left) / (right - left) * self.room.width()
            self.ink.dot(QPointF(across, self.point(np.zeros(2), self.surface.level).y()), look.colors.text)

    def _draw_sheet(self) -> None:
        import contourpy

        surface, colors = self.surface, look.colors
        z, bands = surface.grid(_TICKS), surface.bands()
        ticks = _TICKS[:: 48 if self.frame.model.is_flat else 1]  # four corners describe a plane exactly
        contours = contourpy.contour_generator(
            ticks, ticks, surface.grid(ticks), line_type="Separate", fill_type="OuterOffset"
        )
        for is_above in (False, True):
            for low, high, bottom, top in bands:
                if (bottom >= surface.level) != is_above:
                    continue
                outlines: list[tuple[Floats, Floats]] = []
                for shape, starts in zip(*cast("FillReturn_OuterOffset", contours.filled(low, high)), strict=True):
                    px, py = self.pixels(shape, surface.heights(surface.scores(shape)).clip(bottom, top))
                    outlines += zip(np.split(px, starts[1:-1]), np.split(py, starts[1:-1]), strict=True)
                lean = float(bottom + top - 1)
                shade = blend(colors.paper, colors.classes[lean > 0], round(0.08 + 0.36 * abs(lean), 2))
                self.ink.pixel_area(outlines, shade, 0.72)
            if not is_above:
                self._draw_plane()
        self._draw_wires(surface.heights(z))
        for line in cast("list[Floats]", contours.lines(self.frame.cut) if np.isfinite(self.frame.cut) else []):
            self.ink.pixel_curve(*self.pixels(line, surface.level), self._boundary)

    def _draw_wires(self, heights: Floats) -> None:
        px, py = self.pixels(np.stack(np.meshgrid(_TICKS, _TICKS), axis=-1), heights)
        x, y = (np.vstack([each[::_WIRE], each.T[::_WIRE]]) for each in (px, py))
        ends = np.stack([x[:, :-1], y[:, :-1], x[:, 1:], y[:, 1:]], axis=-1).reshape(-1, 4)
        # One pixel wide at any text size, since Qt draws such lines several times faster.
        self._segments(ends, Stroke(blend(look.colors.paper, look.colors.muted, 0.55), 1 / look.stroke))

    def _draw_plane(self) -> None:
        if self.frame.has.probabilities:
            outline = self.pixels(_CORNERS, self.surface.level)
            self.ink.pixel_area([outline], look.colors.accent, PLANE_ALPHA)
            self.ink.pixel_curve(*outline, Stroke(look.colors.accent, 1.2))

    def _label_heights(self) -> None:
        corner, muted = _CORNERS[(_CORNERS @ self.surface.rightward).argmin()], look.colors.muted
        foot, top = self.point(corner, 0), self.point(corner, 1)
        self.ink.line(foot, top, Stroke(muted, 1.2))
        if foot.y() - top.y() > look.px(50):
            for height in (0, 0.5, 1):
                self.ink.label(number(height), self.point(corner, height) - QPointF(6, 0), (1, 0.5), muted, 0.86)
            if self.frame.has.probabilities:
                self.ink.label(tr("{p}"), self.point(corner, 0.75) - QPointF(8, 0), (1, 0.5), size=0.86)

    def _label_floor(self, feature: int) -> None:
        """Along the nearer of the two edges that this feature runs along."""
        surface, data, muted = self.surface, self.frame.scene.data, look.colors.muted
        along, edge = np.eye(2)[feature], np.eye(2)[1 - feature] * (-1 if surface.away[1 - feature] > 0 else 1)
        run = QLineF(self.point(edge - along, 0), self.point(edge + along, 0))
        self.ink.line(run.p1(), run.p2(), Stroke(muted, 1.2))
        if run.length() < look.px(70):
            return
        out = QPointF(-run.dy(), run.dx()) / run.length() * (1 if run.dx() > 0 else -1)
        anchor = 0.5 - out.x() / 2, 0.5 - out.y() / 2
        middle, half = surface.middle[feature], surface.half[feature]
        words = data.words_of(feature)
        ticks = tuple((float(k), shortened(word, 12)) for k, word in enumerate(words)) if words else None
        most = min(run.length() / look.px(20 + 30 * abs(out.y()) ** 4), 5)  # side by side, numbers need more room
        name = shortened(feature_names(data)[feature], 20)
        title = self.ink.label(name, run.center() + out * look.px(22), anchor, size=0.86)
        taken = title.adjusted(-look.px(14), -look.px(8), 0, look.px(2))  # a narrow plot pushes it among the ticks
        for value, text in Span(middle - half, middle + half, "", ticks).round_ticks(most):
            at = self.point(edge + along * (share := (value - middle) / half), 0) + out * look.px(5)
            if abs(share) < 0.9 and not (title.right() >= self.ink.rect.right() - 1 and taken.contains(at)):
                self.ink.label(text, at, anchor, muted, 0.86)

    def _label_scores(self) -> None:
        span, foot = Span(*self.surface.score_ticks()), self.room.bottom() + look.px(6)
        if 1e-9 * max(1, abs(span.low)) < span.length < 1e200:
            for value, text in span.round_ticks(min(self.room.width() / look.px(60), 8)):
                at = QPointF(self.room.left() + (value - span.low) / span.length * self.room.width(), foot)
                self.ink.label(text, at, (0.5, 0), look.colors.muted, 0.86)
        self.ink.label(tr("score {z}"), QPointF(self.room.center().x(), foot + look.px(16)), (0.5, 0), size=0.86)
