"""The canvas under its equation."""

import math
from collections.abc import Iterator

from PySide6.QtWidgets import QBoxLayout, QSizePolicy

from core.scene.frame import Frame
from core.scene.surface import MOST_POINTS, is_tilted
from gui.canvas.canvas import Canvas
from gui.canvas.gestures import coordinates
from gui.panels.plane.case_bar import CaseBar
from gui.panels.plane.equation import Equation
from gui.panels.plane.fit_table import fit_table
from gui.panels.plane.weight_bars import WeightBars
from gui.plot.points import has_rare_class
from gui.plot.typeset import Sheet
from gui.state.document import Document
from gui.state.session import Session
from gui.state.tools import Tools
from gui.state.worker import Worker
from gui.theme import look
from gui.widgets.basic import column, group, row
from gui.widgets.link import Link
from gui.widgets.panel import Figure, Panel
from gui.widgets.readout import Readout
from gui.words.names import predicted_event
from gui.words.numbers import number
from gui.words.templates import tr, trn


class PlanePanel(Panel):
    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__(session)
        self.canvas = Canvas(session, tools)
        self.equation = Equation(session)
        self.tally = Readout(tr("Points classified correctly"), shade="muted", right=True, room_for="0")
        self.facts = Readout(tr("About the data"), 0.86, "muted")
        self.event_link = Link(
            tr("What is predicted"), tr("Click to predict the other class"), session.swap_classes, " ⇄"
        )
        self._facts_box = row(self.event_link, (self.facts, 1), margins=(4, 0))
        self._facts_row = group(self._facts_box)
        self.bars = WeightBars()
        self.table, self.case_bar = Sheet(tr("The best fit"), 1.3), CaseBar(session)
        self._tabled: object = None
        picture = group(column(self._facts_row, self.table, self.case_bar, (self.bars, 2), (self.canvas, 11), gap=0))
        self.setLayout(column(Figure("canvas", tr("Canvas"), picture, (self.equation, 1), self.tally)))
        self.canvas.resized.connect(self.refresh)
        self._fitter = Worker(self)  # of least squares, on many points

    @property
    def settled(self) -> bool:
        return not self._fitter.busy

    def toggle_case(self) -> None:
        """A new case goes under the pointer, or else in the middle, with its first value ready to be typed."""
        canvas, hover = self.canvas, self.canvas.hover
        at = canvas.axes.rect.center() if hover is None else hover
        case = () if self.session.scene.view.case else tuple(coordinates(canvas.axes, at, self.session.scene.data))
        self.session.adjust_view(case=case)
        if case:
            canvas.forget_pointer()
            self.case_bar.boxes[0].offer()

    def toggle_surface(self) -> None:
        if is_tilted(self.session.frame) or self._can_tilt():
            self.session.adjust_view(surface=not self.session.scene.view.surface, edge_on=False)

    def toggle_edge_on(self) -> None:
        """From the flat canvas too."""
        view = self.session.scene.view
        if self._can_tilt():
            self.session.adjust_view(surface=True, edge_on=not (view.surface and view.edge_on))

    def _can_tilt(self) -> bool:
        if self.session.scene.data.n_features == 1:
            self.session.refuse(tr("With one feature there is nothing to tilt: the canvas already is the curve."))
        return self.session.scene.data.n_features > 1

    def show_frame(self, frame: Frame) -> None:
        scene, trained = frame.scene, len(frame.scene.data) - frame.n_held_out
        self._show_table(frame)
        if "least-squares" in scene.view.overlays and not (frame.has_least_squares or self._fitter.busy):
            self._fitter.start(frame.least_squares, lambda _: self.refresh())
        if not scene.view.case and self.case_bar.isAncestorOf(self.window().focusWidget()):
            self.canvas.setFocus()  # or Qt would pass it on as the Tab key does, with a frame
        self.case_bar.setVisible(bool(scene.view.case))
        self.equation.show_frame(frame)
        self.canvas.with_symbols = self.equation.uses_symbols
        self.canvas.show_frame(frame)
        self.tally.make_room_for(_correct(trained, trained))
        self.event_link.setVisible(scene.data.is_named)
        self.event_link.set_words(predicted_event(scene.data, frame.has.probabilities))
        facts = self._show_facts(frame)
        self._make_room_for_facts(self.event_link.sizeHint().width() if scene.data.is_named else 0)
        self._facts_row.setVisible(bool(facts) or scene.data.is_named)
        self.bars.setVisible(_has_bars(frame) and "fit-table" not in scene.view.overlays)
        self._count = trn("{n:,} point", "{n:,} points", len(scene.data))
        self._show_numbers(frame)

    def show_step(self, frame: Frame) -> None:
        self.equation.show_step(frame)
        self.canvas.show_step(frame)
        if frame.n_held_out or frame.scene.settings.l1:
            self._show_facts(frame)
        self._show_numbers(frame)

    def _make_room_for_facts(self, link_width: int) -> None:
        """Beside the link if two lines will do there, or else under it."""
        needed, room = 1.2 * look.scale * self.facts.least_width(), max(self.width() - 20, 1)
        is_beside = needed <= 2 * (room - link_width)
        way = QBoxLayout.Direction
        self._facts_box.setDirection(way.LeftToRight if is_beside else way.TopToBottom)
        self._facts_box.setSpacing(10 if is_beside else 0)
        self.facts.make_lines(min(math.ceil(needed / (room - link_width if is_beside else room)), 3))

    def _show_facts(self, frame: Frame) -> list[str]:
        facts = list(_facts(frame, self.session.document))
        self.facts.set_parts(facts)
        return facts

    def _show_numbers(self, frame: Frame) -> None:
        if frame.scene.view.case:
            self.case_bar.show_frame(frame)
        self.tally.set_text(_tally(frame) if len(frame.scene.data) > frame.n_held_out else "")
        if _has_bars(frame):
            self.bars.show_frame(frame)
        self.canvas.setAccessibleDescription(f"{self._count}; {self.equation.text()}; {self.tally.text()}")

    def _show_table(self, frame: Frame) -> None:
        is_open = "fit-table" in frame.scene.view.overlays and frame.shows("optimum")
        self.table.setVisible(is_open)
        subject = frame.diagnosis, frame.scene.data, frame.has, look.version
        if is_open and subject != self._tabled:
            self._tabled, (box, lines) = subject, fit_table(frame)
            self.table.show_box(box)
            self.table.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self.table.setFixedHeight(look.px(6 + 18 * lines))


def _has_bars(frame: Frame) -> bool:
    return frame.scene.settings.degree > 1 or frame.scene.settings.l1_in_force > 0


def _correct(right: int, among: int) -> str:
    return tr("{right:,} of {among:,} correct", right=right, among=among)


def _tally(frame: Frame, held_out: bool = False) -> str:
    if frame.undecided:
        return tr("undecided")
    return _correct(frame.correct(held_out), frame.n_held_out if held_out else len(frame.held_out) - frame.n_held_out)


def _facts(frame: Frame, document: Document) -> Iterator[str]:
    """Whatever the picture would otherwise keep to itself."""
    data, settings = frame.scene.data, frame.scene.settings
    extra = len(data) - document.rows if document.rows else 0
    if settings.l1_in_force:
        weights = frame.iterate.theta[1:]
        yield tr("L1 penalty {λ}₁") + " = " + number(settings.l1)
        yield tr("Weights at zero: {zeros} of {n}", zeros=int((weights == 0).sum()), n=len(weights))
    if settings.standardize:
        yield tr("Standardized; equation in original units")
    if data.is_scores and (certain := int(data.certain.sum())):
        yield trn("{n:,} score of 0 or 1 does not train", "{n:,} scores of 0 or 1 do not train", certain)
        if frame.whole_loss(0) > 0:
            yield tr("A wrong one makes the whole loss infinite")
    if data.skipped:
        yield trn("{n:,} incomplete row left out", "{n:,} incomplete rows left out", data.skipped)
    if extra > 0:
        yield trn("{n:,} point more than the table", "{n:,} points more than the table", extra)
    if extra < 0:
        yield trn("{n:,} point fewer than the table", "{n:,} points fewer than the table", -extra)
    if frame.n_held_out:
        yield tr("Held out (hollow): {tally}", tally=_tally(frame, held_out=True))
    elif settings.held_out:
        yield tr("Too few points to hold any out")
    if settings.raw_powers:
        yield tr("Powers are not centred, as saved")
    if is_tilted(frame):
        if len(data) > MOST_POINTS:
            yield tr("A random {shown:,} of the {n:,} points are drawn", shown=MOST_POINTS, n=len(data))
        if frame.scene.view.edge_on and not frame.model.is_flat:
            yield tr("Above degree 1, no side shows one S-curve: see the Scores plot")
    elif data.places is None:
        is_scaled = has_rare_class(data.class_counts)
        yield tr("Drawn as a density, each class to its own scale" if is_scaled else "Drawn as a density")
