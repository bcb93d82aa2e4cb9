"""The Threshold tab: one threshold, with many handles."""

from core.scene.examples import overlapping_points
from core.scene.frame import Frame
from core.scene.history import LOSS
from core.scene.scene import ThresholdCurve
from gui.panels.threshold.costs import CostControls, CostPlot, total_cost
from gui.panels.threshold.curves import CurvePlot
from gui.panels.threshold.matrix import Matrix
from gui.panels.threshold.scores import ScorePlot
from gui.state.session import Session
from gui.state.sweep import Sweep
from gui.widgets.basic import Choice, button, column, group, label, row
from gui.widgets.panel import Figure, Panel
from gui.widgets.readout import Readout
from gui.words.numbers import NO_PROBABILITIES, number

_CURVES: dict[ThresholdCurve, str] = {"roc": "ROC", "precision-recall": "Precision–recall", "metrics": "Metrics"}


class ThresholdTab(Panel):
    def __init__(self, session: Session, sweep: Sweep) -> None:
        super().__init__(session)
        self.scores, self.curves, self.cost_plot = ScorePlot(session), CurvePlot(session), CostPlot(session)
        self.matrix, self.costs = Matrix(session), CostControls(session)
        self.slope = button("σ′", "Show the sigmoid's slope", lambda: session.toggle_overlay("slope"), "chip", True)
        self.sweep = button("Sweep", "Move the threshold through its whole range", sweep.toggle, "link", True)
        sweep.stateChanged.connect(self._show_sweeping)
        self.scored = Choice(
            "Points scored",
            "Which points this tab scores",
            {False: "Training points", True: "Held-out points"},
            lambda held: session.adjust_view(score_held_out=held),
            "title",
        )
        self.chooser = Choice(
            "Curve",
            "ROC (recall against false alarm rate), precision against recall, or each metric against the threshold",
            _CURVES,
            lambda curve: session.adjust_view(curve=curve),
            "title",
        )
        self.total = Readout("Total cost", 0.93, "accent", bold=True, right=True)
        self.remark = Readout("Remark", 0.86, "muted")
        self.overlap = button("Add overlap", "Add overlapping points", self._add_overlap, "link")
        self._title = label("Confusion matrix", "title")
        left = column((Figure("Confusion matrix", self.matrix, self._title, self.scored, None), 1), self.costs)
        right = column(
            (Figure("Threshold curve", self.curves, self.chooser, None), 6),
            (Figure("Total cost", self.cost_plot, label("Cost by threshold", "title"), (self.total, 1)), 5),
            gap=0,
        )
        top = Figure("Scores", self.scores, label("Score z and probability p", "title"), None, self.slope, self.sweep)
        foot = group(row((self.remark, 1), self.overlap, margins=(4, 0)))
        self.setLayout(column((top, 8), (group(row((group(left), 1), (group(right), 1), gap=8)), 17), foot, gap=4))

    def show_frame(self, frame: Frame) -> None:
        view, graded = frame.scene.view, frame.scene.settings.probabilistic
        for part in (self.scores, self.curves, self.cost_plot, self.matrix, self.costs):
            part.show_frame(frame)
        self.slope.setChecked("slope" in view.overlays)
        self.sweep.setEnabled(graded)
        self.chooser.show_value(view.curve)
        self._title.setVisible(not frame.has_held_out)
        self.scored.setVisible(frame.has_held_out)
        self.scored.show_value(frame.scores_held_out)
        self.total.set_text(number(total_cost(frame), 6))
        unmoved = graded and frame.ranking.unmoved_by_threshold()
        self.overlap.setVisible(unmoved)
        if unmoved:
            self.remark.set_text("So far apart, the threshold changes almost nothing.")
        elif graded:
            loss = f" ({number(frame.iterate.measures[LOSS], steady=True)})" if frame.run.trainable else ""
            self.remark.set_text(f"The threshold moves neither the weights nor the loss{loss}.")
        else:
            self.remark.set_text(f"{NO_PROBABILITIES}, so the threshold does not apply.")

    def _show_sweeping(self, state: Sweep.State) -> None:
        self.sweep.setChecked(state == Sweep.State.Running)

    def _add_overlap(self) -> None:
        seed = self.session.scene.settings.seed
        self.session.edit_points("Add overlap", lambda data: data.added(*overlapping_points(data, seed)))
