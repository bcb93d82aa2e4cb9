"""The sigmoid over z, each point at its score, and the threshold as a level p and a cut z."""

import numpy as np
from PySide6.QtCore import QPointF

from core.logistic import logit, sigmoid, sigmoid_derivative
from core.scene.frame import Frame
from gui.panels.threshold.handle_plot import HandlePlot
from gui.plot.axes import Span, round_up
from gui.plot.ink import Ink, Stroke
from gui.plot.stacks import Stacks
from gui.state.session import Session
from gui.state.sweep import rounded_threshold
from gui.theme import look
from gui.words.numbers import number, probability
from gui.words.templates import tr

_PROBABILITY = Span(-0.13, 1.13, ticks=((0, "0"), (0.5, "0.5"), (1, "1")))


class ScorePlot(HandlePlot):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "score_plot", "Scores on the sigmoid")
        self._by_level: bool | None = None
        self._curves = self.add_layer(self._draw_curves, kept=True)
        self._points = self.add_layer(self._draw_points, kept=True)
        self.add_layer(self._draw_threshold, bleed=8)
        self.pressed.connect(self._let_go)

    def show_frame(self, frame: Frame) -> None:
        self.frame, ranking = frame, frame.ranking
        reach, excuse = round_up(1.04 * max(5.5, ranking.largest_score)), ""
        if not frame.has.probabilities:
            template = "{method} has no probabilities: it says class 1 when {z} ≥ 0."
            excuse = tr(template, method=frame.scene.settings.wording.subject)
        self.show_spans(Span(-reach, reach), _PROBABILITY, excuse=excuse)
        self._curves.depends_on("slope" in frame.scene.view.overlays)
        self._points.depends_on(ranking)
        self.setAccessibleDescription(
            tr(
                "{n:,} scores between ±{reach}, cut at {z} = {cut}",
                n=len(ranking),
                reach=number(reach),
                cut=number(frame.cut),
            )
        )

    def threshold_at(self, x: float, y: float) -> float:
        """A drag that starts on the level moves it up and down; any other moves the cut sideways."""
        axes = self.axes
        if self._by_level is None:
            off = axes.point(x, y) - axes.point(self.frame.cut, self.frame.scene.threshold)
            self._by_level = abs(off.y()) < 14 < abs(off.x())
        return rounded_threshold(logit(min(max(y, 0.001), 0.999)) if self._by_level else min(max(x, -30), 30))

    def _let_go(self) -> None:
        self._by_level = None

    def _draw_curves(self, ink: Ink) -> None:
        z = np.concatenate(
            [[ink.axes.x.low], np.linspace(-9, 9, 145).clip(ink.axes.x.low, ink.axes.x.high), [ink.axes.x.high]]
        )
        ink.curve(z, sigmoid(z), Stroke(look.colors.text, 2.2))
        if "slope" in self.frame.scene.view.overlays:
            ink.curve(z, sigmoid_derivative(z), Stroke(look.colors.good, 2.2, "dash"))
            ink.label(tr("{σ}′ = {p}(1 − {p})"), ink.axes.point(1.5, 0.19), (0, 1), look.colors.good, 0.86)

    def _draw_points(self, ink: Ink) -> None:
        ranking = self.frame.ranking
        if places := ranking.places:
            stacks = Stacks.of(places, ink.axes, (3.2 if len(places) > 60 else 4.6) * look.stroke, largest=12)
            stacks.draw(ink, places.counts, places.counts.sum(axis=1) * self.frame.scores_held_out)
            stacks.draw_numbers(ink, beside=True)
            return
        edges = np.linspace(ink.axes.x.low, ink.axes.x.high, 81)
        for label, counts in enumerate(ranking.histograms(edges)):
            # Each to its own scale: class 0 stands on the floor, and class 1 hangs from the ceiling.
            outline = np.concatenate([[0], counts.repeat(2), [0]]) * 0.46 / max(counts.max(), 1)
            ink.area(edges.repeat(2), 1 - outline if label else outline, look.colors.classes[label], 0.7)

    def _draw_threshold(self, ink: Ink) -> None:
        threshold, cut, accent = self.frame.scene.threshold, self.frame.cut, look.colors.accent
        inside = min(max(cut, ink.axes.x.low), ink.axes.x.high)
        ink.level(threshold, Stroke(accent, 2.2))
        if inside == cut:
            ink.upright(cut, Stroke(accent, 2.2))
        at = ink.axes.point(inside, threshold)
        ink.dot(at, accent, 6)
        score = {-np.inf: "−∞", np.inf: "∞"}.get(cut) or number(cut, 3)
        written = tr("{p} = {threshold} at {z} = {score}", threshold=probability(threshold), score=score)
        # The corners above left and below right of the sigmoid are empty.
        if threshold > 0.5:
            ink.label(
                written, QPointF(at.x() + 10, max(at.y() + 6, ink.axes.py(0.8))), (0, 0), accent, 0.86, True, True
            )
        else:
            ink.label(
                written, QPointF(at.x() - 10, min(at.y() - 6, ink.axes.py(0.2))), (1, 1), accent, 0.86, True, True
            )
