"""The Threshold tab: one threshold, with many handles."""

from core.scene.examples import overlapping_points
from core.scene.frame import Frame
from core.scene.history import LOSS
from gui.panels.threshold.costs import CostControls, CostPlot, total_cost
from gui.panels.threshold.curves import CURVES, CurvePlot
from gui.panels.threshold.matrix import Matrix
from gui.panels.threshold.scores import ScorePlot
from gui.state.session import Session
from gui.state.sweep import Sweep
from gui.widgets.basic import Choice, button, column, group, label, row
from gui.widgets.panel import Figure, Panel
from gui.widgets.readout import Readout
from gui.words.numbers import number
from gui.words.templates import tr


class ThresholdTab(Panel):
    def __init__(self, session: Session, sweep: Sweep) -> None:
        super().__init__(session)
        self.scores, self.curves, self.cost_plot = ScorePlot(session), CurvePlot(session), CostPlot(session)
        self.matrix, self.costs = Matrix(session), CostControls(session)
        self.slope = button(
            tr("{σ}′"), "Show the sigmoid's slope", lambda: session.toggle_overlay("slope"), "chip", True
        )
        self.sweep = button("Sweep", "Move the threshold through its whole range", sweep.toggle, "link", True)
        sweep.stateChanged.connect(self._show_sweeping)
        self.scored = Choice(
            "Points scored",
            "Which points this tab scores",
            {False: "Training points", True: "Held-out points"},
            lambda held_out: session.adjust_view(score_held_out=held_out),
            "title",
        )
        self.chooser = Choice(
            "Curve",
            "ROC (recall against false alarm rate), precision against recall, or each metric against the threshold",
            CURVES,
            lambda curve: session.adjust_view(curve=curve),
            "title",
        )
        self.total = Readout("Total cost", 0.93, "accent", bold=True, right=True)
        self.remark = Readout("Remark", 0.86, "muted")
        self.overlap = button("Add overlap", "Add overlapping points", self._add_overlap, "link")
        self._title = label("Confusion matrix", "title")
        left = column(
            (Figure("confusion-matrix", "Confusion matrix", self.matrix, self._title, self.scored, None), 1), self.costs
        )
        right = column(
            (Figure("threshold-curve", "Threshold curve", self.curves, self.chooser, None), 6),
            (
                Figure(
                    "total-cost", "Total cost", self.cost_plot, label("Cost by threshold", "title"), (self.total, 1)
                ),
                5,
            ),
            gap=0,
        )
        top = Figure(
            "scores",
            "Scores",
            self.scores,
            label(tr("Score {z} and probability {p}"), "title"),
            None,
            self.slope,
            self.sweep,
        )
        foot = group(row((self.remark, 1), self.overlap, margins=(4, 0)))
        self.setLayout(column((top, 8), (group(row((group(left), 1), (group(right), 1), gap=8)), 17), foot, gap=4))

    def show_frame(self, frame: Frame) -> None:
        view, has_probabilities = frame.scene.view, frame.has.probabilities
        for part in (self.scores, self.curves, self.cost_plot, self.matrix, self.costs):
            part.show_frame(frame)
        self.slope.setChecked("slope" in view.overlays)
        self.sweep.setEnabled(has_probabilities)
        self.chooser.show_value(view.curve)
        self._title.setVisible(not frame.n_held_out)
        self.scored.setVisible(frame.n_held_out > 0)
        self.scored.show_value(frame.scores_held_out)
        self.total.set_text(number(total_cost(frame), 6))
        unmoved = has_probabilities and frame.ranking.unmoved_by_threshold()
        self.overlap.setVisible(unmoved)
        self.remark.set_text(tr("So far apart, the threshold changes almost nothing.") if unmoved else _remark(frame))

    def _show_sweeping(self, state: Sweep.State) -> None:
        self.sweep.setChecked(state == Sweep.State.Running)

    def _add_overlap(self) -> None:
        seed = self.session.scene.settings.seed
        self.session.edit_points("Add overlap", lambda data: data.added(*overlapping_points(data, seed)))


def _remark(frame: Frame) -> str:
    if not frame.has.probabilities:
        template = "{method} has no probabilities, so the threshold does not apply."
        return tr(template, method=frame.scene.settings.wording.subject)
    if not frame.n_training:
        return tr("The threshold moves neither the weights nor the loss.")
    loss = number(frame.iterate.measures[LOSS], steady=True)
    return tr("The threshold moves neither the weights nor the loss ({loss}).", loss=loss)
