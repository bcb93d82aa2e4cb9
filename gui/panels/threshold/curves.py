"""ROC, precision-recall and the metrics against the threshold: one at a time."""

import numpy as np

from core.arrays import Floats
from core.decisions.threshold import Confusion, Metric
from core.scene.frame import Frame
from core.scene.scene import ThresholdCurve
from gui.panels.threshold.handle_plot import HandlePlot
from gui.plot.axes import Span
from gui.plot.ink import Ink, Stroke, pin_stroke
from gui.plot.legend import draw_legend
from gui.state.session import Session
from gui.theme import look
from gui.words.excuses import NO_POINTS, no_probabilities
from gui.words.metrics import METRIC_NAMES
from gui.words.templates import tr

CURVES: dict[ThresholdCurve, str] = {"roc": "ROC", "precision-recall": "Precision–recall", "metrics": "Metrics"}
UNIT_TICKS = ((0.0, "0"), (0.5, "0.5"), (1.0, "1"))
_MOST_CUTS = 150  # of each class: about one a pixel
_PLOTTED: tuple[Metric, ...] = ("f1", "precision", "recall", "accuracy")
_FEET = {"roc": "recall ↑  false alarms →", "precision-recall": "precision ↑  recall →", "metrics": ""}


class CurvePlot(HandlePlot):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "curve_plot", "Threshold curves")
        self.summary = ""
        self._curve = self.add_layer(self._draw_curve, kept=True, bleed=3)
        self.add_layer(self._draw_handle, bleed=8)

    def show_frame(self, frame: Frame) -> None:
        self.frame, kind, ranking = frame, frame.scene.view.curve, frame.ranking
        excuse = "" if len(ranking) else NO_POINTS
        if kind == "roc" and len(ranking) and not ranking.has_both:
            excuse = "A ROC curve needs both classes."
        elif kind == "precision-recall" and len(ranking) and not len(ranking.positives):
            excuse = "Recall needs points of class 1."
        elif kind == "metrics" and not frame.has.probabilities:
            excuse = no_probabilities(frame.scene.settings)
        self.summary = ""
        if kind == "roc" and not excuse:
            self.summary = tr("AUC {area:.3f}", area=ranking.auc)
        elif kind == "precision-recall" and not excuse:
            self.summary = tr("AP {area:.3f}", area=ranking.average_precision)
        self.show_spans(Span(0, 1, _FEET[kind], UNIT_TICKS), Span(0, 1, ticks=UNIT_TICKS), excuse=excuse)
        self._curve.depends_on(ranking, kind)
        self.setAccessibleDescription(excuse or f"{CURVES[kind]} {self.summary}")

    def threshold_at(self, x: float, y: float) -> float:
        if self.frame.scene.view.curve == "metrics":
            return super().threshold_at(x, y)
        thresholds, counts = self.frame.ranking.thresholds(4 * _MOST_CUTS)
        across, up = self._place(counts)
        apart = np.hypot(self.axes.px(across) - self.axes.px(x), self.axes.py(up) - self.axes.py(y))
        return float(thresholds[np.nan_to_num(apart, nan=np.inf).argmin()])

    def _place(self, counts: Confusion) -> tuple[Floats, Floats]:
        return counts.roc_place() if self.frame.scene.view.curve == "roc" else counts.precision_recall_place()

    def _draw_curve(self, ink: Ink) -> None:
        ranking, kind, colors = self.frame.ranking, self.frame.scene.view.curve, look.colors
        if kind == "metrics":
            thresholds, counts = ranking.across_thresholds()
            draw_legend(
                ink,
                [(pin_stroke(k)._replace(width=1.8), METRIC_NAMES[name]) for k, name in enumerate(_PLOTTED)],
                size=0.72,
            )
            for k, metric in enumerate(_PLOTTED):
                known = np.isfinite(values := counts.ratio(metric))
                ink.curve(thresholds[known], values[known], pin_stroke(k)._replace(width=1.8))
            return
        chance = Stroke(colors.muted, 1, "dot")
        if kind == "roc":
            ink.line(ink.rect.bottomLeft(), ink.rect.topRight(), chance)
            x, y = ranking.roc_curve(_MOST_CUTS)
        else:
            ink.level(ranking.prevalence, chance)
            x, y = ranking.precision_recall_curve(_MOST_CUTS)
        ink.curve(x, y, Stroke(colors.text, 2.2))
        side = kind == "roc"  # the corner that a good curve leaves empty
        ink.label(
            self.summary, ink.axes.point(0.97 if side else 0.03, 0.03), (side, 1), colors.accent, 0.86, True, True
        )

    def _draw_handle(self, ink: Ink) -> None:
        if self.frame.scene.view.curve == "metrics":
            ink.upright(self.frame.scene.threshold, Stroke(look.colors.accent, 2.2))
            return
        x, y = self._place(self.frame.counts)
        if np.isfinite(y):
            ink.dot(ink.axes.point(float(x), float(y)), look.colors.accent, 6.5)
