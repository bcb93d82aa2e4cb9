"""What mistakes cost, and the threshold that makes that least: in theory, and on these points."""

import numpy as np
from PySide6.QtWidgets import QGridLayout, QWidget

from core.decisions.threshold import theoretical_threshold
from core.scene.frame import Frame
from gui.panels.threshold.curves import UNIT_TICKS
from gui.panels.threshold.handle_plot import HandlePlot
from gui.plot.axes import Span, round_up
from gui.plot.ink import Ink, Stroke
from gui.plot.legend import Legend, draw_legend
from gui.state.session import Session
from gui.theme import look
from gui.widgets.basic import button, label, row
from gui.widgets.text_box import number_box
from gui.words.excuses import NO_POINTS, no_probabilities
from gui.words.numbers import number, probability
from gui.words.templates import tr

_MOST_CUTS = 5000  # of each class, for the mark. The button searches them all.


class CostPlot(HandlePlot):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "cost_plot", "Total cost against the threshold")
        self._curve = self.add_layer(self._draw_curve, kept=True, bleed=3)
        self.add_layer(self._draw_handle, bleed=8)

    def show_frame(self, frame: Frame) -> None:
        self.frame, ranking, costs = frame, frame.ranking, frame.scene.costs
        excuse = "" if len(ranking) else NO_POINTS
        if not frame.has.probabilities:
            excuse = no_probabilities(frame.scene.settings)
        self._thresholds, counts = ranking.across_thresholds()
        self._totals = counts.cost(costs)
        # The two ends can cost many times the rest, and would flatten the valley that matters.
        top = min(self._totals.max(), max(4 * self._totals.min(), 1.5 * self._totals[10:-10].max()) or np.inf)
        self.show_spans(Span(0, 1, ticks=UNIT_TICKS), Span(0, round_up(top or 1)), excuse=excuse)
        self._curve.depends_on(ranking, costs)
        self.setAccessibleDescription(
            excuse
            or tr(
                "From {first} at threshold 0 to {last} at 1",
                first=number(self._totals[0]),
                last=number(self._totals[-1]),
            )
        )

    def _draw_curve(self, ink: Ink) -> None:
        colors, costs = look.colors, self.frame.scene.costs
        ink.curve(self._thresholds, self._totals, Stroke(colors.text, 2.2))
        self._marks = [
            ("theory {value}", theoretical_threshold(costs), Stroke(colors.good, 1.6, "dash")),
            (
                "cheapest {value}",
                self.frame.ranking.best_threshold(costs, _MOST_CUTS),
                Stroke(colors.series[1], 1.8, "dot"),
            ),
        ]
        for _, threshold, stroke in self._marks:
            ink.upright(threshold, stroke)

    def _draw_handle(self, ink: Ink) -> None:
        threshold = self.frame.scene.threshold
        ink.upright(threshold, Stroke(look.colors.accent, 2.2))
        entries: Legend = [(stroke, tr(name, value=probability(mark, digits=2))) for name, mark, stroke in self._marks]
        draw_legend(
            ink, entries, (max(self._marks[1][1], 0.25), 0), size=0.8
        )  # over the valley, where the curve is lowest
        ink.dot(ink.axes.point(threshold, min(total_cost(self.frame), ink.axes.y.high)), look.colors.accent)


def total_cost(frame: Frame) -> float:
    return float(frame.counts.cost(frame.scene.costs))


class CostControls(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.false_alarm = number_box(
            session,
            "Cost of a false alarm",
            "The cost of calling class 0 class 1",
            lambda cost: session.adjust(costs=(cost, session.scene.costs[1])),
            "0000",
        )
        self.miss = number_box(
            session,
            "Cost of a miss",
            "The cost of calling class 1 class 0",
            lambda cost: session.adjust(costs=(session.scene.costs[0], cost)),
            "0000",
        )
        self.theory = button(
            "Theory", tr("Use false alarm ÷ (false alarm + miss): best if {p} is calibrated"), self._use_theory, "small"
        )
        self.cheapest = button(
            "Cheapest",
            "Use the threshold of least cost on these points",
            lambda: self._use_best(session.scene.costs),
            "small",
        )
        self.best_f1 = button(
            "Best F1", "Use the threshold of highest F1 on these points", lambda: self._use_best(None), "small"
        )
        form = QGridLayout(self)
        form.setContentsMargins(4, 0, 0, 0)
        form.setSpacing(3)
        for k, box in enumerate((self.false_alarm, self.miss)):
            form.addWidget(label(box.accessibleName()), k, 0)
            form.addWidget(box, k, 1)
        form.addLayout(row(self.theory, self.cheapest, self.best_f1, gap=3), 2, 0, 1, 2)

    def show_frame(self, frame: Frame) -> None:
        for box, cost in zip((self.false_alarm, self.miss), frame.scene.costs, strict=True):
            box.show_text(f"{cost:.12g}")
        has_probabilities = frame.has.probabilities
        self.theory.setEnabled(has_probabilities)
        for link in (self.cheapest, self.best_f1):
            link.setEnabled(has_probabilities and len(frame.ranking) > 0)

    def _use_theory(self) -> None:
        self._session.adjust(threshold=theoretical_threshold(self._session.scene.costs))

    def _use_best(self, costs: tuple[float, float] | None) -> None:
        self._session.adjust(threshold=self._session.frame.ranking.best_threshold(costs))
