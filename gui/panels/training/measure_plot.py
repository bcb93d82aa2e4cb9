"""One measure of the run against the step: this leg, the one before, and the pinned runs."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from core.arrays import Floats
from core.model.polynomial import superscript
from core.scene.frame import Frame
from core.scene.history import NORM, OBJECTIVE, Curve
from core.scene.scene import Earlier
from gui.panels.training.step_axis import StepAxis
from gui.plot.axes import Axes, Span, round_up
from gui.plot.ink import Ink, Stroke, simplified
from gui.plot.legend import Legend
from gui.plot.plot import Plot
from gui.theme import blend, look
from gui.words.numbers import number
from gui.words.templates import tr


@dataclass(frozen=True)
class Series:
    curve: Curve
    measure: int
    stroke: Stroke
    name: str = ""

    @property
    def peak(self) -> float:
        return float(self.curve.high[:, self.measure].max())

    @property
    def settles(self) -> bool:
        """Whether it has not shot far past both its ends, and what its run minimizes has only gone down."""
        high, values = self.curve.high[:, OBJECTIVE], self.curve.values[:, OBJECTIVE]
        overshoots = self.peak > 1.5 * self.curve.values[[0, -1], self.measure].max()
        return not overshoots and bool((high <= 1.05 * np.minimum.accumulate(values)).all())


@dataclass(frozen=True)
class Guide:
    """A reference line through places on the step axis."""

    places: Floats
    values: Floats
    name: str


class MeasurePlot(Plot):
    def __init__(self, name: str, title: str, measure: int) -> None:
        super().__init__(name, title, left_margin=40)
        self.measure = measure  # that of the bold curve
        self._past = self.add_layer(self._draw_past, kept=True)
        self._its_name = self.add_layer(self._name_the_past, kept=True, bleed=None)
        self.add_layer(self._draw_series, bleed=8)
        self._offset = 0  # of the last step that it has seen
        self._end: tuple[Axes, float] | None = None  # the axes, and how far along a lone curve was drawn

    def start_afresh(self) -> None:
        """The next frame differs in more than its step."""
        self._end = None

    def repaint_live(self) -> None:
        """A lone curve grows at its end, and the rest of the picture stays as it is."""
        before, now = self._end, self.axes.px(self._axis.place(self._scene.offset))
        self._end = None if len(self._series) > 1 or self._scene.pins or self._guide else (self.axes, now)
        if before and before[0] is self.axes and before[1] <= now:
            reach = 10 * look.stroke + self.axes.rect.width() / 50  # of the dot, and of the last few samples
            self.viewport().update(
                QRectF(before[1] - reach, 0, now - before[1] + 2 * reach, self.axes.rect.bottom() + 4).toRect()
            )
        else:
            super().repaint_live()

    def keeps_up_with(self, frame: Frame) -> bool:
        """Whether the picture serves for the next step too, as no curve has since moved by half a pixel."""
        now, drawn, axis = frame.iterate, self._scene.iterate, self._axis
        is_next, self._offset = now.offset == self._offset + 1, now.offset  # steps that were skipped may hold a spike
        if not (is_next and drawn) or self._scene.pins or frame.stop_reason or now.offset > axis.length:
            return False
        moves = [(axis.place(now.offset) - axis.place(drawn.offset)) * self.axes.rect.width()]
        for series in self._series:
            before, after = (self.axes.py(self._heights(each.measures[series.measure])) for each in (drawn, now))
            moves.append(abs(after - before))
        return bool(max(moves) < 0.5)

    def show_series(
        self, frame: Frame, axis: StepAxis, series: list[Series], optimum: float | None, guide: Guide | None = None
    ) -> None:
        scene = frame.scene
        self._scene, self._axis, self._series, self._optimum, self._guide = scene, axis, series, optimum, guide
        self._log = self.measure != NORM and scene.view.log_loss and frame.has.loss
        self._offset = scene.offset
        earlier = self._earlier()
        marks = [earlier.measures[-1, self.measure]] if earlier else []
        others = Legend()
        if optimum is not None:
            others.append((_level_stroke(), tr("optimum {value}", value=number(optimum))))
            marks.append(optimum)
        if guide:
            others.append((_guide_stroke(), guide.name))
        scaled_for = _worth_scaling_for(series) if scene.pins else series
        peak = max([*marks, *(each.peak for each in scaled_for)], default=1)
        if self._log:
            heights = _decades(min([*marks, *(s.curve.low[:, s.measure].min() for s in series)], default=0.1), peak)
        else:
            heights = Span(0, round_up(peak * 1.02) if peak > 1e-290 else 1)
        self.show_spans(axis.span if self.measure == NORM else axis.span._replace(title=""), heights)
        self._show_key(others)
        self._past.depends_on(scene.leg, optimum)
        # A kept layer holds a picture of the whole plot, even if it is blank.
        self._past.setVisible(bool(axis.earlier) or optimum is not None)
        self._its_name.setVisible(bool(axis.earlier))

    def _show_key(self, others: Legend) -> None:
        """In a race each run has its value, and an arrow if that is off the scale."""
        now, room = Legend(), Legend()
        for series in reversed(self._series):
            if self._scene.pins:
                value = series.curve.values[-1, series.measure]
                off = " ↑" if self._heights(value) > self.axes.y.high else ""
                for legend, figure in ((now, number(value, 3) + off), (room, "0.00000")):
                    words = tr("{name}: {value}", name=series.name, value=figure) if series.name else figure
                    legend.append((series.stroke, words))
            elif series.name:
                now.append((series.stroke, series.name))
                room.append(now[-1])
        self.show_key(now + others, room + others)

    def _heights(self, values: Any) -> Any:
        return np.log10(np.maximum(values, 1e-300)) if self._log else values

    def _earlier(self) -> Earlier | None:
        """The leg before. A count of mistakes and a loss cannot share an axis."""
        leg = self._scene.earlier[-1] if self._scene.earlier else None
        return leg if leg and (self.measure == NORM or leg.has_loss == self._scene.settings.has.loss) else None

    def _draw_past(self, ink: Ink) -> None:
        colors = look.colors
        if self._axis.earlier:
            faded = Stroke(blend(colors.paper, colors.accent, 0.55), 2.2)
            if leg := self._earlier():
                places = self._axis.earlier_place(leg.steps - leg.steps[0])
                ink.curve(places, self._heights(leg.measures[:, self.measure]), faded)
            ink.upright(0, Stroke(colors.muted, 1.4, "dot"))
            if self._scene.leg.jumped and self._series:
                self._draw_jump(ink)
        if self._optimum is not None:
            ink.level(self._heights(self._optimum), _level_stroke())

    def _name_the_past(self, ink: Ink) -> None:
        """Among the ticks, where it covers no curve."""
        if self._axis.earlier:
            under = QPointF(ink.axes.px(0) - look.px(14), ink.rect.bottom() + 5)
            ink.label(tr("earlier"), under, (1, 0), look.colors.muted, 0.86, within=QRectF(self.rect()))

    def _draw_jump(self, ink: Ink) -> None:
        before, after = self._scene.earlier[-1].measures[-1], self._series[-1].curve.values[0]
        start, end = (ink.axes.point(0, self._heights(measures[self.measure])) for measures in (before, after))
        ink.dot(start, blend(look.colors.paper, look.colors.accent, 0.55), 4)
        ink.arrow(start, end, Stroke(look.colors.accent, 2.4, "dash"))
        ink.label(tr("jump"), (start + end) / 2 + QPointF(8, 0), (0, 0.5), look.colors.accent, 0.86, bold=True)

    def _draw_series(self, ink: Ink) -> None:
        if guide := self._guide:
            seen = (guide.values >= 0) & (guide.values <= ink.axes.y.high)
            ink.curve(guide.places[seen], guide.values[seen], _guide_stroke())
        for series in self._series:
            self._draw_curve(ink, series)

    def _draw_curve(self, ink: Ink, series: Series) -> None:
        curve, stroke = series.curve, series.stroke
        px = ink.axes.px(self._axis.place(curve.offsets))
        values = np.array([part[:, series.measure] for part in (curve.values, curve.high, curve.low)])
        py, top, bottom = ink.axes.py(self._heights(values))
        # Where the steps jump about faster than a line can follow, a band between their extremes shows every spike.
        upper, lower = np.minimum(top[:-1], py[1:]), np.maximum(bottom[:-1], py[1:])
        jumpy = lower - upper - np.abs(py[1:] - py[:-1]) > 1
        first = int(jumpy.argmax()) if jumpy.any() else len(px)
        line = simplified(px[: first + 1], py[: first + 1])
        if len(self._series) == 1 and not self._log:
            is_calm = first == len(px)
            underside = line if is_calm else simplified(px, np.append(np.where(jumpy, lower, py[:-1]), py[-1]))
            _fill_under(ink, underside, stroke)
        ink.polyline(*line, stroke)
        if first < len(px):
            edges, pad = px[first:].repeat(2)[1:-1], stroke.width * look.stroke / 2
            outline = np.append((upper[first:] - pad).repeat(2), (lower[first:] + pad).repeat(2)[::-1])
            ink.pixel_area([(np.append(edges, edges[::-1]), outline)], stroke.color, 0.16 if self._scene.pins else 0.8)
            if self._scene.pins:  # a faint band hides no other run, and its edges are the stroke in the key
                middles = (px[first:-1] + px[first + 1 :]) / 2
                for edge in (upper, lower):
                    ink.pixel_curve(np.append(px[first], middles), np.append(py[first], edge[first:]), stroke)
        ink.dot(QPointF(px[-1], py[-1]), stroke.color, 1.6 * stroke.width)


def _fill_under(ink: Ink, line: tuple[Floats, Floats], stroke: Stroke) -> None:
    (px, py), floor = line, ink.rect.bottom()
    ink.pixel_area([(np.concatenate([px, (px[-1], px[0])]), np.concatenate([py, (floor, floor)]))], stroke.color, 0.09)


def _worth_scaling_for(series: list[Series]) -> list[Series]:
    """All but the runs that do not settle and would flatten those that do."""
    calm = max((each.peak for each in series if each.settles), default=math.inf)
    return [each for each in series if each.peak <= 1.5 * calm]


def _level_stroke() -> Stroke:
    return Stroke(look.colors.good, 1.6, "dash")


def _guide_stroke() -> Stroke:
    return Stroke(look.colors.text, 1.6, "dash")


def _decades(least: float, most: float) -> Span:
    """Whole powers of ten, as their logarithms."""
    bottom, top = (math.log10(max(value, 1e-300)) for value in (least, most))
    low = math.floor(bottom)
    high = min(max(math.ceil(top), low + 1), 305)
    powers = range(high, low - 1, -math.ceil((high - low) / 5))
    return Span(low, high, ticks=tuple((k, number(10.0**k) if abs(k) < 4 else f"10{superscript(k)}") for k in powers))
