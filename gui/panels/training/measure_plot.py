"""One measure of the run against the step: this leg, the earlier ones, and the pinned runs."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF

from core.arrays import Floats, Ints
from core.frame import Frame
from core.history import NORM, Curve
from gui.panels.training.step_axis import StepAxis
from gui.plot.axes import Span, round_up
from gui.plot.ink import Ink, Stroke
from gui.plot.plot import Plot
from gui.theme import blend, look


@dataclass(frozen=True)
class Series:
    curve: Curve
    measure: int
    stroke: Stroke
    name: str = ""


@dataclass(frozen=True)
class Guide:
    """A reference line through places on the step axis."""

    places: Floats
    values: Floats
    name: str


class MeasurePlot(Plot):
    def __init__(self, name: str, title: str, measure: int) -> None:
        super().__init__(name, title, left_margin=44)
        self._measure = measure
        self._series: list[Series] = []
        self._guide: Guide | None = None
        self._past = self.add_layer(self._draw_past, kept=True)
        self.add_layer(self._draw_series, bleed=8)

    def show_series(
        self, frame: Frame, axis: StepAxis, series: list[Series], guide: Guide | None, level: tuple[float, str] | None
    ) -> None:
        self._frame, self._axis, self._series, self._guide, self._level = frame, axis, series, guide, level
        peak = max([level[0] if level else 0, *(float(s.curve.high[:, s.measure].max()) for s in series)])
        if earlier := self._earlier():
            peak = max(peak, earlier[-1][1][-1])
        span = axis.span if self._measure == NORM else axis.span._replace(title="")
        self.show_spans(span, Span(0, round_up(1.03 * peak) if peak > 1e-290 else 1))
        self._past.depends_on(frame.scene.leg, level)

    def _earlier(self) -> list[tuple[Ints, Floats]]:
        """A count of mistakes and a loss cannot share an axis."""
        scene = self._frame.scene
        return [
            (leg.steps, leg.measures[:, self._measure])
            for leg in scene.earlier
            if self._measure == NORM or leg.probabilistic == scene.settings.probabilistic
        ]

    def _draw_past(self, ink: Ink) -> None:
        colors = look.colors
        if self._axis.earlier_steps:
            for steps, values in self._earlier():
                ink.curve(self._axis.earlier_place(steps), values, Stroke(blend(colors.card, colors.accent, 0.5), 2.2))
            ink.upright(0, Stroke(colors.muted, 1.4, "dot"))
        if self._level:
            value, name = self._level
            ink.level(value, Stroke(colors.good, 1.6, "dash"))
            at = QPointF(ink.axes.px(0) + 6, ink.axes.py(value))
            below = at.y() < ink.rect.top() + look.px(20) or (
                self._measure != NORM and at.y() < ink.rect.bottom() - look.px(20)
            )
            ink.label(name, at + QPointF(0, 2 if below else -2), (0, 0 if below else 1), colors.good, 0.86)

    def _draw_series(self, ink: Ink) -> None:
        legend: list[tuple[Stroke | None, str]] = [(s.stroke, s.name) for s in reversed(self._series) if s.name]
        if guide := self._guide:
            stroke = Stroke(look.colors.text, 1.6, "dash")
            seen = (guide.values >= 0) & (guide.values <= ink.axes.y.high)
            ink.curve(guide.places[seen], guide.values[seen], stroke)
            legend.append((stroke, guide.name))
        ink.legend(legend, (0, 0) if self._measure == NORM else (1, 0))
        for series in self._series:
            self._draw_curve(ink, series)

    def _draw_curve(self, ink: Ink, series: Series) -> None:
        curve, stroke = series.curve, series.stroke
        px = ink.axes.px(self._axis.place(curve.offsets))
        py, top, bottom = ink.axes.py(
            np.stack([part[:, series.measure] for part in (curve.values, curve.high, curve.low)])
        )
        # Where steps outnumber pixels and jump about, a band between their extremes shows every spike.
        spiky = np.maximum(np.minimum(py[:-1], py[1:]) - top[:-1], bottom[:-1] - np.maximum(py[:-1], py[1:])) > 1
        if spiky.any():
            first = int(spiky.argmax())
            edges, pad = np.repeat(px[first:], 2)[1:-1], stroke.width * look.stroke / 2
            upper, lower = (
                np.repeat(pick(ends[first:-1], py[first + 1 :]), 2)
                for pick, ends in ((np.minimum, top), (np.maximum, bottom))
            )
            ink.pixel_area(
                [(np.append(edges, edges[::-1]), np.append(upper - pad, lower[::-1] + pad))], stroke.color, 0.8
            )
            ink.pixel_curve(px[: first + 1], py[: first + 1], stroke)
        else:
            ink.pixel_curve(px, py, stroke)
        ink.dot(QPointF(px[-1], py[-1]), stroke.color, 1.6 * stroke.width)
