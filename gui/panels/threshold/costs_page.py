"""The Costs page: what mistakes cost, and the threshold that makes that least, in theory and on these points."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from core.decisions.threshold import Criterion, Ranking, theoretical_threshold
from core.logistic import logit
from core.phrases import Phrase
from core.scene.frame import Frame
from gui.panels.threshold.handle_plot import HandlePlot
from gui.plot.axes import Span, round_up
from gui.plot.ink import Ink, Stroke
from gui.plot.legend import Legend
from gui.state.session import Session
from gui.state.sweep import REACH, TICKS, rounded_threshold
from gui.theme import look
from gui.widgets.basic import button, column, label, row
from gui.widgets.panel import Figure
from gui.widgets.text_box import number_box
from gui.words.excuses import NO_POINTS, no_probabilities
from gui.words.numbers import number, probability
from gui.words.templates import tr

_MOST_CUTS = 5000  # of each class, for the mark. The button searches them all.
_CUTS = np.linspace(-REACH, REACH, 461)


class CostsPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.plot = session, CostPlot(session)
        self.false_alarm = number_box(
            session,
            tr("Cost of a false alarm"),
            tr("The cost of calling class 0 class 1"),
            partial(self._set_cost, 0),
            "0000",
        )
        self.miss = number_box(
            session, tr("Cost of a miss"), tr("The cost of calling class 1 class 0"), partial(self._set_cost, 1), "0000"
        )
        hint = tr("Use false alarm ÷ (false alarm + miss): best if {p} is calibrated")
        self.theory = button(tr("Theory"), hint, self._use_theory, "small")
        hint = tr("Use the threshold of least cost on these points")
        self.cheapest = button(tr("Cheapest"), hint, lambda: self._use_best(session.scene.costs), "small")
        hint = tr("Use the threshold of highest F1 on these points")
        self.best_f1 = button("F1", hint, partial(self._use_best, "f1"), "small")
        boxes = label(tr("False alarm")), self.false_alarm, label(tr("Miss")), self.miss
        buttons = self.theory, self.cheapest, self.best_f1
        self.setLayout(column(Figure("total-cost", tr("Total cost"), self.plot, *boxes, None, row(*buttons, gap=2))))

    def show_frame(self, frame: Frame) -> None:
        self.plot.show_frame(frame)
        for box, cost in zip((self.false_alarm, self.miss), frame.scene.costs, strict=True):
            box.show_number(cost)
        self.theory.setEnabled(frame.has.probabilities)
        for link in (self.cheapest, self.best_f1):
            link.setEnabled(frame.has.probabilities and len(frame.ranking) > 0)

    def _set_cost(self, which: int, cost: float) -> None:
        false_alarm, miss = self._session.scene.costs
        self._session.adjust(costs=(false_alarm, cost) if which else (cost, miss))

    def _use_theory(self) -> None:
        frame = self._session.frame
        self._session.adjust(threshold=frame.ranking.shortest_like(theoretical_threshold(frame.scene.costs), fewest=2))

    def _use_best(self, criterion: Criterion) -> None:
        ranking = self._session.frame.ranking
        self._session.adjust(threshold=ranking.shortest_like(ranking.best_threshold(criterion)))


class CostPlot(HandlePlot):
    """On the slider's axis, the threshold's log-odds, where a threshold of 0.01 has room."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "cost_plot", tr("Cost per case against the threshold"))
        self._subject: object = None
        self._ticks_across = tuple((logit(p), number(p)) for p in TICKS)
        self._curves = self.add_layer(self._draw_curves, kept=True, bleed=3)
        self.add_layer(self._draw_handle, bleed=8)
        self.add_layer(self.draw_caveat)

    def show_frame(self, frame: Frame) -> None:
        self.frame, ranking, costs = frame, frame.ranking, frame.scene.costs
        excuse = "" if len(ranking) else tr(NO_POINTS)
        if not frame.has.probabilities:
            excuse = no_probabilities(frame.scene.settings)
        if excuse:
            self.show_spans(Span(0, 1), Span(0, 1), excuse=excuse)
            self.setAccessibleDescription(excuse)
            return
        if self._subject != (ranking, costs):
            self._subject, self._costs = (ranking, costs), ranking.confusion(_CUTS).cost_per_case(costs)
            self._cheapest = ranking.shortest_like(ranking.best_threshold(costs, _MOST_CUTS))
        # Calling everyone one class needs no model. Far above the cheaper way of doing that, nothing is of interest.
        no_model = min(costs[0] * (1 - ranking.prevalence), costs[1] * ranking.prevalence)
        top = round_up(1.3 * max(no_model, self._costs.min()) or self._costs.max() or 1)
        self.show_spans(Span(-REACH, REACH, tr("Threshold"), self._ticks_across), Span(0, top, tr("Cost per case")))
        self.show_key(self._key_entries())
        self._curves.depends_on(ranking, costs)
        self.setAccessibleDescription(tr("Least at a threshold of {value}", value=self._cheapest_written))

    @property
    def _cheapest_written(self) -> str:
        return "≈" * self.frame.ranking.estimated + probability(self._cheapest)

    def threshold_at(self, x: float, y: float) -> float:
        return rounded_threshold(min(max(x, -REACH), REACH))

    def shows_an_estimate(self) -> bool:
        return any(ranking.estimated for ranking, _, _ in self._sets())

    def _marks(self) -> list[tuple[float, Stroke, str]]:
        theory, colors = theoretical_threshold(self.frame.scene.costs), look.colors
        return [
            (theory, Stroke(colors.good, 1.8, "dash"), tr("theory {value}", value=probability(theory, digits=2))),
            (self._cheapest, Stroke(colors.series[1], 2, "dot"), tr("cheapest {value}", value=self._cheapest_written)),
        ]

    def _sets(self) -> list[tuple[Ranking, Stroke, str]]:
        frame = self.frame
        training = frame.training_ranking, Stroke(look.colors.text, 2.4), tr("training")
        held_out = frame.held_out_ranking, Stroke(look.colors.bad, 2.4), tr("held out")
        return [each for each in (training, held_out) if len(each[0])]

    def _key_entries(self) -> Legend:
        sets = self._sets() if self.frame.n_held_out else []
        return [(stroke, name) for _, stroke, name in (*self._marks(), *sets)]

    def _draw_curves(self, ink: Ink) -> None:
        costs, top = self.frame.scene.costs, ink.axes.y.high
        for ranking, stroke, _ in self._sets():
            ink.curve(_CUTS, ranking.confusion(_CUTS).cost_per_case(costs), stroke)
        for threshold, stroke, _ in self._marks():
            ink.upright(min(max(logit(threshold), -REACH), REACH), stroke)
        for side, cost in enumerate(self._costs[[0, -1]]):
            if cost > top:
                corner = ink.rect.topRight() if side else ink.rect.topLeft()
                words = tr("↑ to {cost}", cost=number(cost, 3))
                ink.label(words, corner, (side, 0), look.colors.muted, 0.86, plate=True)

    def _draw_handle(self, ink: Ink) -> None:
        frame, accent, top = self.frame, look.colors.accent, ink.axes.y.high
        cut, cost = min(max(frame.cut, -REACH), REACH), float(frame.counts.cost_per_case(frame.scene.costs))
        at = ink.axes.point(cut, min(cost, top))
        ink.upright(cut, Stroke(accent, 2.2))
        if cost > top:
            ink.arrow(at + QPointF(0, look.px(30)), at, Stroke(accent, 4))
        else:
            ink.dot(at, accent, 6)
        template = Phrase("{cost} a case (off the scale)") if cost > top else Phrase("{cost} a case")
        # At the edge that the curve is further from, and if there is room, away from the line of the cheapest.
        is_left = cut > 0 if abs(cut) > 3 else logit(self._cheapest) > cut
        is_low = cost > top / 2
        place = QPointF(at.x() + (-10 if is_left else 10), ink.rect.bottom() - 3 if is_low else ink.rect.top() + 3)
        ink.label(tr(template, cost=number(cost, 3)), place, (is_left, is_low), accent, bold=True, plate=True)
