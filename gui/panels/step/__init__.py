"""The Step tab: the next update, exactly as it will be taken, one view at a time."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal

from core.phrases import Phrase
from core.scene.frame import Frame
from core.scene.scene import StepPage
from gui.panels.step.pages import PAGES, excuse
from gui.panels.step.table import PointTable
from gui.plot.typeset import Sheet
from gui.state.session import Session
from gui.widgets.basic import button, column, group, row
from gui.widgets.panel import Figure, Panel
from gui.widgets.readout import Readout
from gui.words.marks import in_a_list
from gui.words.notation import parameter_name
from gui.words.numbers import number
from gui.words.templates import in_a_row, tr

_MOST_NAMED = 4
_TITLES: dict[StepPage, tuple[str, str]] = {
    "update": (Phrase("Update"), Phrase("Old weights, gradient and new weights")),
    "points": (Phrase("Points"), Phrase("Each point's share of the gradient")),
    "chain": (Phrase("Chain rule"), Phrase("The chosen point's derivative, link by link")),
    "likelihood": (Phrase("Likelihood"), Phrase("From the likelihood to the loss")),
    "matrix": (Phrase("Matrix"), Phrase("The gradient as one matrix product")),
}


class StepTab(Panel):
    copy_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.pages = {
            page: button(tr(title), tr(hint), partial(self._turn_to, page), "chip", True)
            for page, (title, hint) in _TITLES.items()
        }
        self.sheet, self.table = Sheet(tr("The next update, as formulas")), PointTable(session)
        self.heading = Readout(tr("Which step"), 0.93, "muted")
        self.copy = button(
            tr("Copy table"),
            tr("Copy every point's row and the update, for a spreadsheet"),
            self.copy_wanted.emit,
            "link",
        )
        self.remark = Readout(tr("About the table"), 0.93, "muted")
        self.every_column = button(
            tr("All columns"), tr("Show every column, and scroll sideways"), self._choose_columns, "chip", True
        )
        self._under_table = group(row((self.remark, 1), self.every_column, margins=(4, 0)))
        self.table.laid_out.connect(self._remark_on_table)
        self._standardized = False
        picture = group(
            column(
                (self.sheet, 1), (self.table, 1), self._under_table, row((self.heading, 1), self.copy, margins=(4, 0))
            )
        )
        self.setLayout(column(Figure("step", tr("Step"), picture, None, *self.pages.values(), None)))

    def show_frame(self, frame: Frame) -> None:
        page, why_not = frame.scene.view.page, excuse(frame)
        for name, chip in self.pages.items():
            chip.setChecked(name == page)
        tabular = page == "points" and not why_not
        self.table.setVisible(tabular)
        self.sheet.setVisible(not tabular)
        self.copy.setEnabled(frame.n_training > 0)
        if tabular:
            self._standardized = frame.scene.settings.standardize
            self.table.show_frame(frame)
        else:
            self.sheet.show_box(why_not or PAGES[page](frame))
        self._remark_on_table()
        self.heading.set_text(_heading(frame) if frame.n_training else "")

    def _choose_columns(self) -> None:
        self.table.show_every_column(self.every_column.isChecked())

    def _remark_on_table(self) -> None:
        too_many = self.table.too_many
        remarks = [tr("x is standardized.")] if self._standardized else []
        if too_many and not self.every_column.isChecked():
            if len(too_many) > _MOST_NAMED:
                remarks.append(tr("{n} columns are hidden.", n=len(too_many)))
            else:
                remarks.append(tr("Hidden: {names}.", names=in_a_row(too_many)))
        self.remark.set_text(" ".join(remarks))
        self.every_column.setVisible(bool(too_many))
        self._under_table.setVisible(not self.table.isHidden() and bool(remarks or too_many))

    def _turn_to(self, page: StepPage) -> None:
        self.session.adjust(view=replace(self.session.scene.view, page=page))


def _heading(frame: Frame) -> str:
    page, step = frame.scene.view.page, frame.scene.step
    if page == "points":
        totals = frame.next_step.update.data_part
        sums = [
            tr("{name}: {value}", name=parameter_name(k), value=number(total)) for k, total in enumerate(totals[:3])
        ]
        return tr("The ∂ columns add up to {sums}", sums=in_a_list(sums + ["…"] * (len(totals) > 3)))
    if page == "likelihood":
        return tr("At step {n:,}", n=step)
    if frame.stop_reason:
        return tr("The run has stopped; one more step would be this")
    return tr("From step {n:,} to step {next:,}", n=step, next=step + 1)
