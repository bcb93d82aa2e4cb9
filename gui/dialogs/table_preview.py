"""Shows the top of a table and lets the user say which columns and classes to use."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from core.limits import InputError
from core.model.dataset import Dataset
from core.phrases import Phrase
from gui.dialogs.choice_box import ChoiceBox, plain
from gui.dialogs.first_rows import FirstRows
from gui.files.table_request import Request, Unsettled
from gui.files.tables import Table, read_table
from gui.files.tables.convert import Selection, select
from gui.files.tables.doubts import question
from gui.files.tables.guesses import guess_classes, guess_columns
from gui.files.tables.outcome import outcome
from gui.files.tables.scores import may_be_scores, named_like_scores
from gui.files.tables.sources import ENCODINGS
from gui.guard import guarded
from gui.state.worker import Worker
from gui.widgets.basic import without_mnemonic
from gui.words.templates import tr

T = TypeVar("T")

_DECIMAL_MARKS = {None: Phrase("Automatic"), ".": Phrase("Point (1.5)"), ",": Phrase("Comma (1,5)")}


@guarded
class TablePreview(QDialog):
    chosen = Signal(object)  # the Dataset

    def __init__(
        self,
        parent: QWidget | None,
        table: Table,
        path: Path | None,
        request: Request = Request(),
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Open {name}", name=path.name) if path else tr("Paste cells"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._path, self._table, self._request = path, table, request
        self._asked = request  # by the command line, before any guess
        self._last_chosen: ChoiceBox | None = None
        self._others: dict[ChoiceBox, str | None] = {}  # the other boxes' columns, before that one was changed
        self._selection: Selection | None = None
        self._dataset: Dataset | None = None
        self._worker = Worker(self)
        self._worker.refused.connect(self._say)
        self._worker.progressed.connect(self._show_progress)

        self._forms = QFormLayout(), QFormLayout(), QFormLayout()
        source, columns, classes = self._forms
        self.sheet = _box(source, tr("&Sheet"), tr("The sheet of the workbook to read"), self._reread)
        self.encoding = _box(source, tr("&Encoding"), tr("Change this if letters look wrong"), self._reread)
        self.decimal = _box(source, tr("&Decimal mark"), tr("Says how to read a number such as 1,234"), self._choose)
        self.missing = QLineEdit("; ".join(request.missing), placeholderText=tr("Such as -99"))
        _describe(
            self.missing, tr("Missing code"), tr("One more code for a missing value, or several between semicolons")
        )
        source.addRow(tr("&Missing code"), self.missing)
        self.header = QCheckBox(tr("First row is &names"))
        _describe(self.header, tr("First row is names"), tr("Whether the first row names the columns, or is data"))
        source.addRow(self.header)
        self.feature_1 = self._column_box(columns, tr("&Feature 1"), tr("The column for the horizontal axis"))
        self.feature_2 = self._column_box(columns, tr("Fea&ture 2"), tr("The column for the vertical axis, if any"))
        self.count = self._column_box(
            columns, tr("Co&unt"), tr("The column that says how many cases each row stands for")
        )
        self.scores = QCheckBox(tr("Use as &probabilities"))
        _describe(
            self.scores, tr("Use as probabilities"), tr("They are another model's scores: threshold them as they are")
        )
        self.scores.clicked.connect(self._choose_classes)
        columns.addRow(self.scores)
        self.scores.hide()
        self.label = self._column_box(
            classes, tr("&Label"), tr("The column that gives each row's class, or its successes")
        )
        self.trials = self._column_box(
            classes, tr("Out &of"), tr("The column of trials, if the label counts successes")
        )
        self.class_1 = _box(
            classes, tr("Class &1"), tr("The value whose probability is modelled"), self._choose_classes
        )
        self.class_0 = _box(classes, tr("Class &0"), tr("The value or values it is set against"), self._choose_classes)
        self._column_boxes = self.feature_1, self.feature_2, self.label, self.count, self.trials
        self.question = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        _describe(self.question, tr("Question"), tr("Why the table did not open at once"))
        self.cells = FirstRows()
        _describe(self.cells, tr("First rows"), tr("The first rows, with the chosen columns marked"))
        self.status = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        _describe(self.status, tr("Status"), tr("What Open will bring in, or what stands in its way"))
        self._lay_out()

        source.setRowVisible(self.sheet, bool(path and table.sheets))
        source.setRowVisible(self.encoding, bool(path and table.encoding))
        self.sheet.fill(plain(table.sheets), table.sheet)
        encoding = table.encoding or "utf-8"
        self.encoding.fill((ENCODINGS | {encoding: ENCODINGS.get(encoding, encoding)}).items(), encoding)
        self.decimal.fill(_DECIMAL_MARKS.items(), request.decimal)
        self.missing.textEdited.connect(self._look_again)
        self.header.clicked.connect(self._choose_header)
        self._look_again()

    def done(self, result: int) -> None:
        accepted = result == QDialog.DialogCode.Accepted
        if accepted and self._dataset is None:
            return
        self._worker.cancel()
        super().done(result)
        if accepted:
            self.chosen.emit(self._dataset)

    def _column_box(self, form: QFormLayout, title: str, tip: str) -> ChoiceBox:
        box = _box(form, title, tip, lambda: self._choose_column(box))
        return box

    def _lay_out(self) -> None:
        self.missing.setMinimumHeight(self.decimal.sizeHint().height())
        self.status.setMinimumHeight(2 * self.status.fontMetrics().lineSpacing())
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Open | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.open_button = buttons.button(QDialogButtonBox.StandardButton.Open)
        choices = QHBoxLayout()
        choices.setSpacing(24)
        for form in self._forms:
            form.setSpacing(8)
            choices.addLayout(form, 1)
        layout = QVBoxLayout(self)
        layout.setSpacing(12)
        layout.addWidget(self.question)
        layout.addLayout(choices)
        layout.addWidget(self.cells, 1)
        layout.addWidget(self.status)
        layout.addWidget(buttons)
        self.resize(880, 560)

    def _start(self, work: Callable[[], T], done: Callable[[T], None]) -> None:
        def without_flags() -> T:
            try:
                return work()
            except Unsettled as error:
                raise InputError(error.cause) from None

        self._say(tr("Reading…"))
        self._worker.start(without_flags, done)

    def _say(self, text: str, dataset: Dataset | None = None) -> None:
        self._dataset = dataset
        self.status.setText(text)
        self.status.setAccessibleDescription(text)
        self.open_button.setEnabled(dataset is not None)

    def _show_progress(self, fraction: float | None) -> None:
        if fraction:
            self.status.setText(tr("Reading… {fraction:.0%}", fraction=fraction))

    def _reread(self) -> None:
        assert self._path
        self.cells.setColumnCount(0)
        self.question.hide()
        for control in self.missing, self.header:
            control.setEnabled(False)
        self._request = replace(self._request, sheet=self.sheet.value, encoding=self.encoding.value)
        self._load(partial(read_table, self._path, self._request))

    def _choose_header(self, has_header: bool) -> None:
        """The columns' names are about to change, so those chosen go by their numbers."""

        def number(name: str | None) -> str | None:
            return str(self._table.names.index(name) + 1) if name in self._table.names else name

        old = self._request
        x = tuple(filter(None, map(number, old.x)))
        self._request = replace(
            old, header=has_header, x=x, label=number(old.label), count=number(old.count), trials=number(old.trials)
        )
        self._look_again()

    def _look_again(self) -> None:
        """At the same text, with another first row or other missing values."""
        codes = tuple(filter(None, map(str.strip, self.missing.text().split(";"))))
        self._request = replace(self._request, missing=codes)
        table = self._table
        self._load(lambda: table)

    def _load(self, read: Callable[[], Table]) -> None:
        request, asked = self._request, self._asked

        def work() -> tuple[Table, Request, str]:
            table = read().as_requested(request)
            return table, guess_columns(table, request), question(table, asked)

        self._selection = None
        self._enable_choices(False)
        self._start(work, lambda found: self._show_table(*found))

    def _enable_choices(self, enabled: bool) -> None:
        for box in self.decimal, *self._column_boxes, self.class_1, self.class_0:
            box.setEnabled(enabled)

    def _show_table(self, table: Table, request: Request, doubt: str) -> None:
        self._table, self._request, self._last_chosen = table, request, None
        first, second, *_ = *request.x, None, None
        optional = [(None, tr("None")), *plain(table.names)]
        self.feature_1.fill(plain(table.names), first)
        self.feature_2.fill(optional, second)
        self.label.fill(plain(table.names), request.label)
        self.count.fill(optional, request.count)
        self.trials.fill(optional, request.trials)
        self.header.setChecked(any(table.layout.header) if request.header is None else request.header)
        self.question.setText(tr("{doubt} Check the choices below.", doubt=doubt))
        self.question.setVisible(bool(doubt))
        self.cells.fill(table)
        self._enable_choices(True)
        for control in self.missing, self.header:
            control.setEnabled(True)
        self._choose()

    def _choose_column(self, chosen: ChoiceBox) -> None:
        """A column has one role, so the box that had it lets it go. Rows have a count or trials, never both."""
        if chosen is not self._last_chosen:
            self._last_chosen, self._others = (
                chosen,
                {box: box.value for box in self._column_boxes if box is not chosen},
            )
        # Starting from what the others had, arrow keys can pass over a column without taking it for good.
        for box, value in self._others.items():
            clashes = value == chosen.value or {box, chosen} == {self.count, self.trials}
            box.choose_quietly(None if clashes and chosen.value is not None else value)
        if self.feature_1.value is None and self.feature_2.value is not None and chosen is not self.feature_2:
            self.feature_1.choose_quietly(self.feature_2.value)
            self.feature_2.choose_quietly(None)
        if self.label.value != self._request.label or self.trials.value is not None:
            self._request = replace(self._request, positive=None, negative=None)
        self._choose()

    def _choose(self) -> None:
        self._request = request = replace(
            self._request,
            x=tuple(filter(None, (self.feature_1.value, self.feature_2.value))),
            label=self.label.value,
            count=self.count.value,
            trials=self.trials.value,
            decimal=self.decimal.value,
            scores=None,
        )
        self._selection = None
        for box in self.class_0, self.class_1:
            box.fill([], None)
            self._forms[-1].setRowVisible(box, request.trials is None)
        self.cells.mark({box.value: box.accessibleName() for box in self._column_boxes if box.value})
        if self._table.sample and not (self.feature_1.value and request.label):
            self._worker.cancel()
            self._say(tr("Choose feature 1.") if request.label else tr("Choose the label."))
        else:
            self._start(partial(select, self._table, request), self._show_classes)

    def _show_classes(self, selection: Selection) -> None:
        self._selection = selection
        offered = may_be_scores(selection.x.T[selection.complete])
        self.scores.setVisible(offered)
        self.scores.setChecked(offered and bool(self._asked.scores or named_like_scores(selection.feature_names[0])))
        if self._request.trials is None:
            self._request = guess_classes(selection.values, self._request)
            choices = [*plain(selection.values.values()), (None, tr("All the rest"))]
            self.class_1.fill(choices, self._request.positive)
            self.class_0.fill(choices, self._request.negative)
        self._choose_classes()

    def _choose_classes(self) -> None:
        if (selection := self._selection) is None:
            return
        if self.class_1.value == self.class_0.value:
            # The choice just made stands, and the other class takes the value that it replaced.
            if self.class_1.value == self._request.positive:
                self.class_1.choose_quietly(self._request.negative)
            else:
                self.class_0.choose_quietly(self._request.positive)
        self._request = request = replace(
            self._request, positive=self.class_1.value, negative=self.class_0.value, scores=self.scores.isChecked()
        )
        self._start(
            partial(selection.dataset, request), lambda data: self._say(outcome(selection, request, data), data)
        )


def _box(form: QFormLayout, title: str, tip: str, changed: Callable[[], None]) -> ChoiceBox:
    box = ChoiceBox()
    _describe(box, without_mnemonic(title), tip)
    box.currentIndexChanged.connect(changed)
    form.addRow(title, box)
    return box


def _describe(widget: QWidget, name: str, tip: str) -> None:
    widget.setAccessibleName(name)
    widget.setToolTip(tip)
