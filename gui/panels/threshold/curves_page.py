"""The Curves page: the ROC curve, and beside it precision-recall, the metrics or calibration."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from core.phrases import Phrase
from core.scene.frame import Frame
from core.scene.scene import ThresholdCurve
from gui.panels.threshold.curves import CalibrationPlot, MetricsPlot, PrecisionRecallPlot, RocPlot, SquarePlot
from gui.state.session import Session
from gui.widgets.basic import Choice, button, label, row
from gui.widgets.panel import Figure
from gui.words.templates import tr

_OTHERS: dict[ThresholdCurve, str] = {
    "precision-recall": Phrase("Precision–recall"),
    "metrics": Phrase("Metrics"),
    "calibration": Phrase("Calibration"),
}


class CurvesPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.roc = session, RocPlot(session)
        plots = PrecisionRecallPlot(session), MetricsPlot(session), CalibrationPlot(session)
        self.others: dict[ThresholdCurve, SquarePlot] = dict(zip(_OTHERS, plots, strict=True))
        self._stack = QStackedWidget()
        for plot in plots:
            self._stack.addWidget(plot)
        self.youden = button(
            tr("Youden's point"),
            tr("Use the threshold of highest sensitivity + specificity − 1"),
            self._use_youden,
            "link",
        )
        self.chooser = Choice(
            tr("Curve"),
            tr("The curve beside the ROC curve"),
            _OTHERS,
            lambda curve: session.adjust_view(curve=curve),
            "title",
        )
        left = Figure("roc", tr("ROC curve"), self.roc, label(tr("ROC"), "title"), None, self.youden)
        right = Figure("threshold-curve", tr("Threshold curve"), self._stack, None, self.chooser, None)
        self.setLayout(row((left, 1), (right, 1), gap=4))

    def show_frame(self, frame: Frame) -> None:
        curve = frame.scene.view.curve if frame.scene.view.curve in _OTHERS else "precision-recall"
        self.chooser.show_value(curve)
        self._stack.setCurrentWidget(self.others[curve])
        self.roc.show_frame(frame)
        self.others[curve].show_frame(frame)
        self.youden.setEnabled(frame.has.probabilities and frame.ranking.has_both)

    def _use_youden(self) -> None:
        ranking = self._session.frame.ranking
        self._session.adjust(threshold=ranking.shortest_like(ranking.best_threshold("youden")))
