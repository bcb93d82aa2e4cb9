"""The Scores page: the sigmoid over z, each point at its score, and the threshold as a level p and a cut z."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from core.logistic import logit, sigmoid, sigmoid_derivative
from core.phrases import Phrase
from core.scene.frame import Frame
from gui.guard import guarded
from gui.panels.threshold.handle_plot import HandlePlot
from gui.plot.axes import Span, round_up, ticks_at
from gui.plot.ink import Ink, Stroke
from gui.plot.legend import Glyph
from gui.plot.stacks import Stacks
from gui.state.session import Session
from gui.state.sweep import Sweep, rounded_threshold
from gui.theme import look
from gui.widgets.basic import Choice, button, column, label
from gui.widgets.panel import Figure
from gui.words.metrics import VOCABULARIES
from gui.words.names import GLYPHS, class_counts, class_names, shortened
from gui.words.numbers import number, probability
from gui.words.templates import tr

_TICKS = (0, 0.5, 1)
_AS_GOOD_AS_CERTAIN = 746  # the score past which the sigmoid is exactly 0 or 1


class ScoresPage(QWidget):
    def __init__(self, session: Session, sweep: Sweep) -> None:
        super().__init__()
        self.plot = ScorePlot(session)
        self.vocabulary = Choice(
            tr("Names of the metrics"),
            tr("The words of machine learning, or those of medicine"),
            VOCABULARIES,
            lambda vocabulary: session.adjust_view(vocabulary=vocabulary),
            "aside",
        )
        self.slope = button(
            tr("{σ}′"), tr("Show the sigmoid's slope"), partial(session.toggle_overlay, "slope"), "chip", True
        )
        self.sweep = button(tr("Sweep"), tr("Move the threshold through its whole range"), sweep.toggle, "link", True)
        sweep.stateChanged.connect(self._show_sweeping)
        heading = label(tr("Scores"), "title"), None, self.vocabulary, self.slope, self.sweep
        self.setLayout(column(Figure("scores", tr("Scores"), self.plot, *heading)))

    def show_frame(self, frame: Frame) -> None:
        self.plot.show_frame(frame)
        self.vocabulary.show_value(frame.scene.view.vocabulary)
        self.vocabulary.setVisible(frame.scene.view.enlarged != "scores")  # then no metric is in sight
        self.slope.setChecked("slope" in frame.scene.view.overlays)
        self.sweep.setEnabled(frame.has.probabilities)

    def _show_sweeping(self, state: Sweep.State) -> None:
        self.sweep.setChecked(state == Sweep.State.Running)


@guarded
class ScorePlot(HandlePlot):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "score_plot", tr("Scores on the sigmoid"))
        self._by_level: bool | None = None
        self._hover: QPointF | None = None
        self._curves = self.add_layer(self._draw_curves, kept=True)
        self._points = self.add_layer(self._draw_points, kept=True, bleed=8)
        self.add_layer(self._draw_threshold, bleed=8)
        self.add_layer(self.draw_caveat)
        self.add_layer(self._draw_reading).exported = False
        self.pressed.connect(self._let_go)

    def show_frame(self, frame: Frame) -> None:
        self.frame, ranking, data = frame, frame.ranking, frame.scene.data
        largest = ranking.largest_score(_AS_GOOD_AS_CERTAIN if data.is_scores else np.inf)
        reach, excuse = round_up(1.04 * max(5.5, largest)), ""
        if not frame.has.probabilities:
            template = Phrase("{method} has no probabilities: it says class 1 when {z} ≥ 0.")
            excuse = tr(template, method=frame.scene.settings.wording.subject)
        title = Phrase("score {z}; the ends stand for ±∞") if ranking.largest_score() > largest else Phrase("score {z}")
        self.show_spans(Span(-reach, reach, tr(title)), Span(-0.11, 1.11, tr("{p}"), ticks_at(_TICKS)), excuse=excuse)
        names = (
            tr("{name}: {count:,}", name=shortened(name, 14), count=size)
            for name, size in zip(class_names(data), ranking.sizes, strict=True)
        )
        key = [(Glyph(GLYPHS[k], look.colors.classes[k]), name) for k, name in enumerate(names)]
        scale = (Glyph("↕", look.colors.muted), tr("each to its own scale"))
        self.show_key([*key, scale] if len(ranking) and not ranking.places else [*key], [*key, scale])
        self._curves.depends_on("slope" in frame.scene.view.overlays)
        self._points.depends_on(ranking)
        template = Phrase("{n:,} scores between ±{reach}, cut at {z} = {cut}")
        self.setAccessibleDescription(tr(template, n=len(ranking), reach=number(reach), cut=number(frame.cut)))

    def threshold_at(self, x: float, y: float) -> float:
        """A drag that starts on the level moves it up and down; any other moves the cut sideways."""
        axes = self.axes
        if self._by_level is None:
            off = axes.point(x, y) - axes.point(self.frame.cut, self.frame.scene.threshold)
            self._by_level = abs(off.y()) < 14 < abs(off.x())
        return rounded_threshold(logit(min(max(y, 0.001), 0.999)) if self._by_level else min(max(x, -30), 30))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover = event.position()
        self.repaint_live()
        super().mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover = None
        self.repaint_live()

    def _let_go(self) -> None:
        self._by_level = None

    def _stacks(self) -> Stacks | None:
        if not (places := self.frame.ranking.places):
            return None
        in_view = replace(places, across=places.across.clip(self.axes.x.low, self.axes.x.high))
        return Stacks.of(in_view, self.axes, (3.6 if len(places) > 60 else 4.6) * look.stroke, largest=11)

    def _draw_curves(self, ink: Ink) -> None:
        low, high = ink.axes.x.low, ink.axes.x.high
        z = np.concatenate([[low], np.linspace(-9, 9, 145).clip(low, high), [high]])
        ink.curve(z, sigmoid(z), Stroke(look.colors.text, 2.2))
        if "slope" in self.frame.scene.view.overlays:
            ink.curve(z, sigmoid_derivative(z), Stroke(look.colors.good, 2.2, "dash"))
            ink.label(tr("{σ}′ = {p}(1 − {p})"), ink.axes.point(1.5, 0.19), (0, 1), look.colors.good, 0.86)

    def _draw_points(self, ink: Ink) -> None:
        if stacks := self._stacks():
            counts = stacks.places.counts
            stacks.draw(ink, counts, counts.sum(axis=1) * self.frame.scores_held_out)
            stacks.draw_numbers(ink, beside=True)
            return
        ranking = self.frame.ranking
        n_bins = 80 if min(ranking.sizes) > 300 else 40
        edges = np.linspace(ink.axes.x.low, ink.axes.x.high, n_bins + 1)
        for k, counts in enumerate(ranking.histograms(edges)):
            # Class 0 stands on the floor, and class 1 hangs from the ceiling.
            outline = np.concatenate([[0], counts.repeat(2), [0]]) * 0.42 / max(counts.max(), 1)
            ink.area(edges.repeat(2), 1 - outline if k else outline, look.colors.classes[k], 0.6)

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
        # Halfway up and away from the sigmoid, there are neither points nor bars.
        side = 1 if threshold > 0.5 else -1
        place = QPointF(at.x() + 10 * side, ink.axes.py(0.5) + 4 * side * (abs(threshold - 0.5) < 0.08))
        anchor = (side < 0, 0.5 - side / 2 if abs(threshold - 0.5) < 0.08 else 0.5)
        ink.label(written, place, anchor, accent, 0.93, bold=True, plate=True)

    def _draw_reading(self, ink: Ink) -> None:
        stacks = self._stacks() if self._hover is not None else None
        if stacks and self._hover is not None and (place := stacks.under(self._hover)) is not None:
            counts = class_counts(self.frame.scene.data, *stacks.places.counts[place])
            text = tr("{counts}   {z} = {score}", counts=counts, score=number(stacks.places.across[place], 3))
            height = 0.8 if stacks.places.up[place] else 0.2
            ink.label(text, QPointF(stacks.px[place], ink.axes.py(height)), plate=True)
