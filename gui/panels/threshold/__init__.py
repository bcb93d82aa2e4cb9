"""The Threshold tab: one threshold with many handles, a page at a time, above its confusion matrix."""

from functools import partial

from PySide6.QtWidgets import QStackedWidget

from core.phrases import Phrase
from core.scene.examples import overlapping_points
from core.scene.frame import Frame
from core.scene.history import LOSS
from core.scene.scene import ThresholdPage
from gui.keys import with_key
from gui.panels.threshold.costs_page import CostsPage
from gui.panels.threshold.curves_page import CurvesPage
from gui.panels.threshold.matrix import Matrix
from gui.panels.threshold.prevalence_page import PrevalencePage
from gui.panels.threshold.scores import ScoresPage
from gui.state.playback import playback_of
from gui.state.session import Session
from gui.state.sweep import Sweep
from gui.widgets.basic import button, column, group, row
from gui.widgets.panel import Figure, Panel
from gui.widgets.readout import Readout
from gui.words.numbers import number
from gui.words.templates import tr

_TITLES: dict[ThresholdPage, tuple[str, str]] = {
    "scores": (Phrase("Scores"), Phrase("Each point's score, on the sigmoid")),
    "curves": (Phrase("Curves"), Phrase("ROC, precision-recall, the metrics and calibration")),
    "costs": (Phrase("Costs"), Phrase("What mistakes cost, and the threshold that makes that least")),
    "prevalence": (Phrase("Prevalence"), Phrase("The same test where class 1 is rarer or commoner")),
}


class ThresholdTab(Panel):
    def __init__(self, session: Session, sweep: Sweep) -> None:
        super().__init__(session)
        self.scores, self.curves = ScoresPage(session, sweep), CurvesPage(session)
        self.costs, self.prevalence = CostsPage(session), PrevalencePage(session)
        self._pages: dict[ThresholdPage, ScoresPage | CurvesPage | CostsPage | PrevalencePage] = {
            "scores": self.scores,
            "curves": self.curves,
            "costs": self.costs,
            "prevalence": self.prevalence,
        }
        self._stack = QStackedWidget()
        for page in self._pages.values():
            self._stack.addWidget(page)
        self.pages = {
            page: button(tr(title), tr(hint), partial(self._turn_to, page), "chip", True)
            for page, (title, hint) in _TITLES.items()
        }
        self.held_out = button(
            tr("Held out"),
            tr("Score the held-out points"),
            partial(session.toggle_view, "score_held_out"),
            "chip",
            True,
        )
        self.matrix = Matrix(session)
        self._matrix_figure = Figure("confusion-matrix", tr("Confusion matrix"), self.matrix, None)
        self.remark = Readout(tr("Remark"), 0.86, "muted")
        self.overlap = button(tr("Add overlap"), tr("Add overlapping points"), self._add_overlap, "link")
        self.best_fit = button(
            tr("Go to the best fit"),
            with_key(tr("Skip the rest of the training"), "best fit"),
            session.go_to_best_fit,
            "link",
        )
        self._foot = group(row((self.remark, 1), self.overlap, self.best_fit, margins=(4, 0)))
        head = group(row(None, *self.pages.values(), None, self.held_out, gap=4))
        self.setLayout(column(head, (self._stack, 11), (self._matrix_figure, 4), self._foot, gap=2))
        self._playback = playback_of(session)
        if self._playback:
            self._playback.changed.connect(self.refresh)  # a pause brings the exact curves back

    def figures(self) -> list[Figure]:
        return [*self._pages[self.session.scene.view.threshold_page].findChildren(Figure), self._matrix_figure]

    def show_frame(self, frame: Frame) -> None:
        if self._playback and self._playback.playing:
            frame = frame.in_passing()
        shown = frame.scene.view.threshold_page
        for name, chip in self.pages.items():
            chip.setChecked(name == shown)
        self._stack.setCurrentWidget(self._pages[shown])
        self._pages[shown].show_frame(frame)
        self.matrix.show_frame(frame)
        self.held_out.setVisible(frame.n_held_out > 0)
        self.held_out.setChecked(frame.scores_held_out)
        unmoved = frame.has.probabilities and frame.ranking.unmoved_by_threshold()
        unfinished = frame.unfinished and not (unmoved or frame.scene.data.is_scores)
        self.overlap.setVisible(unmoved)
        self.best_fit.setVisible(unfinished)
        # So that nothing shifts as the links come and go.
        self._foot.setMinimumHeight(self.best_fit.sizeHint().height())
        self.remark.set_text(_remark(frame, unmoved, unfinished))

    def _turn_to(self, page: ThresholdPage) -> None:
        self.session.adjust_view(threshold_page=page)
        self.refresh()  # a click on the chosen chip has unchecked it

    def _add_overlap(self) -> None:
        seed = self.session.scene.settings.seed
        self.session.edit_points(tr("Add overlap"), lambda data: data.added(*overlapping_points(data, seed)))


def _remark(frame: Frame, unmoved: bool, unfinished: bool) -> str:
    if not frame.has.probabilities:
        template = Phrase("{method} has no probabilities, so the threshold does not apply.")
        return tr(template, method=frame.scene.settings.wording.subject)
    if unmoved:
        return tr("So far apart, the threshold changes almost nothing.")
    if unfinished:
        return tr("Not trained yet: every score is a tie." if frame.undecided else "The fit is unfinished.")
    if frame.scene.view.threshold_page == "prevalence" and frame.ranking.has_both:
        return tr("The counts are rounded to whole people; the rates are exact.")
    if frame.scene.data.is_scores:
        return tr("These are the scores as given." if frame.as_given else "Recalibrated: not the scores as given.")
    if not frame.n_training:
        return tr("The threshold moves neither the weights nor the loss.")
    loss = number(frame.iterate.measures[LOSS], steady=True)
    return tr("The threshold moves neither the weights nor the loss ({loss}).", loss=loss)
