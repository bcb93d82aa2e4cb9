"""The four curves of the Curves page. Each fills the unit square, and has a handle for the threshold."""

import numpy as np

from core.arrays import Floats
from core.decisions.confusion import Confusion
from core.decisions.threshold import Ranking
from core.phrases import Phrase
from core.scene.frame import Frame
from gui.panels.threshold.handle_plot import HandlePlot
from gui.plot.axes import Span, ticks_at
from gui.plot.ink import Ink, Stroke, pin_stroke
from gui.plot.legend import Legend
from gui.state.session import Session
from gui.theme import look
from gui.words.excuses import NO_POINTS, no_probabilities
from gui.words.marks import with_local_marks
from gui.words.metrics import FALSE_ALARM_RATE, METRIC_NAMES
from gui.words.numbers import number
from gui.words.templates import tr

_TICKS = (0, 0.5, 1)
_MOST_CUTS = 150  # of each class: about one a pixel


class SquarePlot(HandlePlot):
    """The current run's curve over those of the pinned runs, with a number that sums each up."""

    square = True
    summary_name = ""
    needs_probabilities = False

    def __init__(self, session: Session, name: str, title: str) -> None:
        super().__init__(session, name, title, left_margin=26)
        self._curves = self.add_layer(self._draw_curves, kept=True, bleed=6)
        self.add_layer(self.draw_handle, bleed=8)
        self.add_layer(self.draw_caveat)

    def show_frame(self, frame: Frame) -> None:
        self.frame, excuse = frame, self.excuse_for(frame.ranking) if len(frame.ranking) else tr(NO_POINTS)
        if self.needs_probabilities and not frame.has.probabilities:
            excuse = no_probabilities(frame.scene.settings)
        across, up = self.titles()
        self.show_spans(Span(0, 1, across, ticks_at(_TICKS)), Span(0, 1, up, ticks_at(_TICKS)), excuse=excuse)
        self.show_key(key := [] if excuse else self.key())
        self._curves.depends_on(frame.ranking, frame.scene.view.vocabulary)
        self.setAccessibleDescription(excuse or ", ".join([across, *(text for _, text in key)]))

    def titles(self) -> tuple[str, str]:
        raise NotImplementedError

    def excuse_for(self, ranking: Ranking) -> str:
        return ""

    def summary(self, ranking: Ranking) -> str:
        raise NotImplementedError

    def draw_curve(self, ink: Ink, ranking: Ranking, stroke: Stroke) -> None:
        raise NotImplementedError

    def draw_chance(self, ink: Ink, stroke: Stroke) -> None:
        ink.line(ink.rect.bottomLeft(), ink.rect.topRight(), stroke)

    def draw_handle(self, ink: Ink) -> None:
        ink.upright(self.frame.scene.threshold, Stroke(look.colors.accent, 2.2))

    def key(self) -> Legend:
        """A pinned run has its stroke here, and its name under the canvas."""
        (stroke, own), *pins = self._runs()
        named = f"{tr(self.summary_name)} {self._marked_summary(own)}"
        return [(stroke, named), *((stroke, self._marked_summary(theirs)) for stroke, theirs in pins)]

    def _marked_summary(self, ranking: Ranking) -> str:
        return "≈" * ranking.estimated + self.summary(ranking)

    def _runs(self) -> list[tuple[Stroke, Ranking]]:
        frame = self.frame
        pins = [
            (pin_stroke(k), ranking)
            for k, pin in enumerate(frame.scene.pins)
            if (pin.settings.has.probabilities or not self.needs_probabilities) and (ranking := frame.pin_ranking(k))
        ]
        return [(Stroke(look.colors.text, 2.6), frame.ranking), *pins]

    def _draw_curves(self, ink: Ink) -> None:
        self.draw_chance(ink, Stroke(look.colors.muted, 1, "dot"))
        for stroke, ranking in reversed(self._runs()):
            self.draw_curve(ink, ranking, stroke)


class TradeOffPlot(SquarePlot):
    """A curve that the threshold runs along."""

    def place(self, counts: Confusion) -> tuple[Floats, Floats]:
        raise NotImplementedError

    def threshold_at(self, x: float, y: float) -> float:
        ranking = self.frame.ranking
        thresholds, counts = ranking.thresholds(4 * _MOST_CUTS)
        across, up = self.place(counts)
        apart = np.nan_to_num(np.hypot(across - x, up - y), nan=np.inf)
        return ranking.shortest_like(float(thresholds[apart.argmin()]))

    def draw_handle(self, ink: Ink) -> None:
        x, y = self.place(self.frame.counts)
        if np.isfinite(y):
            ink.dot(ink.axes.point(float(x), float(y)), look.colors.accent, 6.5)


class RocPlot(TradeOffPlot):
    summary_name = Phrase("AUC")

    def __init__(self, session: Session) -> None:
        super().__init__(session, "roc_plot", tr("ROC curve"))

    def titles(self) -> tuple[str, str]:
        vocabulary = self.frame.scene.view.vocabulary
        return tr(FALSE_ALARM_RATE[vocabulary]), tr(METRIC_NAMES[vocabulary]["recall"])

    def excuse_for(self, ranking: Ranking) -> str:
        return "" if ranking.has_both else tr("A ROC curve needs both classes.")

    def summary(self, ranking: Ranking) -> str:
        return with_local_marks(f"{ranking.auc:.3f}")

    def place(self, counts: Confusion) -> tuple[Floats, Floats]:
        return counts.roc_place()

    def draw_curve(self, ink: Ink, ranking: Ranking, stroke: Stroke) -> None:
        ink.curve(*ranking.roc_curve(_MOST_CUTS), stroke)


class PrecisionRecallPlot(TradeOffPlot):
    summary_name = Phrase("AP")

    def __init__(self, session: Session) -> None:
        super().__init__(session, "precision_recall_plot", tr("Precision against recall"))

    def titles(self) -> tuple[str, str]:
        names = METRIC_NAMES[self.frame.scene.view.vocabulary]
        return tr(names["recall"]), tr(names["precision"])

    def excuse_for(self, ranking: Ranking) -> str:
        return "" if len(ranking.positives) else tr("Recall needs points of class 1.")

    def summary(self, ranking: Ranking) -> str:
        return with_local_marks(f"{ranking.average_precision:.3f}")

    def place(self, counts: Confusion) -> tuple[Floats, Floats]:
        return counts.precision_recall_place()

    def draw_chance(self, ink: Ink, stroke: Stroke) -> None:
        ink.level(self.frame.ranking.prevalence, stroke)

    def draw_curve(self, ink: Ink, ranking: Ranking, stroke: Stroke) -> None:
        ink.curve(*ranking.precision_recall_curve(_MOST_CUTS), stroke)


class CalibrationPlot(SquarePlot):
    summary_name = Phrase("Brier")
    needs_probabilities = True

    def __init__(self, session: Session) -> None:
        super().__init__(session, "calibration_plot", tr("Observed share against predicted probability"))

    def titles(self) -> tuple[str, str]:
        return tr("Predicted {p}"), tr("Observed share")

    def summary(self, ranking: Ranking) -> str:
        return number(ranking.brier or 0, 3, steady=True)

    def draw_curve(self, ink: Ink, ranking: Ranking, stroke: Stroke) -> None:
        """A bin with few points has a small square, since its share says little."""
        bins = ranking.calibration
        ink.curve(bins.mean, bins.shares, stroke)
        for p, share, count in zip(bins.mean, bins.shares, bins.counts, strict=True):
            ink.square(ink.axes.point(p, share), stroke.color, min(1.5 + 0.45 * count**0.5, 4.5) * look.stroke)


class MetricsPlot(SquarePlot):
    """Of the current run alone: there are five curves already."""

    needs_probabilities = True

    def __init__(self, session: Session) -> None:
        super().__init__(session, "metrics_plot", tr("The metrics against the threshold"))

    def titles(self) -> tuple[str, str]:
        return tr("Threshold"), ""

    def key(self) -> Legend:
        return []  # each metric's number, below, has its stroke beside it

    def _draw_curves(self, ink: Ink) -> None:
        thresholds, counts = self.frame.ranking.across_thresholds()
        for k, metric in enumerate(METRIC_NAMES[self.frame.scene.view.vocabulary]):
            known = np.isfinite(values := counts.ratio(metric))
            ink.curve(thresholds[known], values[known], metric_stroke(k))


def metric_stroke(index: int) -> Stroke:
    return pin_stroke(index)._replace(width=2.0) if index < 4 else Stroke(look.colors.text, 2.0)
