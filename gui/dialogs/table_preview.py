"""Shows the top of a table and lets the user say which columns and classes to use."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from core.limits import InputError
from core.model.dataset import Dataset
from gui.files.table_request import Request, Unsettled
from gui.files.tables import Table, read_table
from gui.files.tables.cells import quoted, tidy
from gui.files.tables.convert import Selection, select
from gui.files.tables.guesses import guess_classes, guess_columns
from gui.files.tables.sources import ENCODINGS
from gui.guard import guarded
from gui.state.worker import Worker
from gui.words.templates import tr

T = TypeVar("T")

_ROWS_SHOWN, _COLUMNS_IN_VIEW = 20, 8
_NARROWEST_COLUMN, _WIDEST_COLUMN = 84, 220
_LEFT_OUT = {
    (False, False): "Left out: none.",
    (True, False): "Left out: {missing:,} with a missing value.",
    (False, True): "Left out: {neither:,} in neither class.",
    (True, True): "Left out: {missing:,} with a missing value and {neither:,} in neither class.",
}
_DECIMAL_MARKS = {None: "Automatic", ".": "Point (1.5)", ",": "Comma (1,5)"}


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
        self.setWindowTitle(tr("Open {name}", name=path.name) if path else "Paste cells")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._path, self._table, self._request = path, table, request
        self._selection: Selection | None = None
        self._dataset: Dataset | None = None
        self._worker = Worker(self)
        self._worker.refused.connect(self._say)
        self._worker.progressed.connect(self._show_progress)

        self._forms = QFormLayout(), QFormLayout(), QFormLayout()
        source, columns, classes = self._forms
        self.sheet = self._box(source, "&Sheet", "The sheet of the workbook to read", self._reread)
        self.encoding = self._box(source, "&Encoding", "Change this if letters look wrong", self._reread)
        self.decimal = self._box(source, "&Decimal mark", "Says how to read a number such as 1,234", self._choose)
        self.feature_1 = self._box(columns, "&Feature 1", "The column for the horizontal axis", self._choose)
        self.feature_2 = self._box(columns, "Fea&ture 2", "The column for the vertical axis, if any", self._choose)
        self.label = self._box(classes, "&Label", "The column that gives each row's class", self._choose_label)
        self.class_1 = self._box(classes, "Class &1", "The value whose probability is modelled", self._choose_classes)
        self.class_0 = self._box(classes, "Class &0", "The value or values it is set against", self._choose_classes)
        self.cells = QTableWidget()
        _describe(self.cells, "First rows", "The first rows, with the chosen columns marked")
        self.status = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        _describe(self.status, "Status", "What Open will bring in, or what stands in its way")
        self._lay_out()

        source.setRowVisible(self.sheet, bool(path and table.sheets))
        source.setRowVisible(self.encoding, bool(path and table.encoding))
        _fill(self.sheet, _plain(table.sheets), table.sheet)
        _fill(self.encoding, ENCODINGS.items(), table.encoding)
        _fill(self.decimal, _DECIMAL_MARKS.items(), request.decimal)
        self._show_table(table)

    def done(self, result: int) -> None:
        accepted = result == QDialog.DialogCode.Accepted
        if accepted and self._dataset is None:
            return
        self._worker.cancel()
        super().done(result)
        if accepted:
            self.chosen.emit(self._dataset)

    def _box(self, form: QFormLayout, title: str, tip: str, changed: Callable[[], None]) -> QComboBox:
        box = QComboBox(minimumContentsLength=12)
        _describe(box, title.replace("&", ""), tip)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.currentIndexChanged.connect(changed)
        form.addRow(title, box)
        return box

    def _lay_out(self) -> None:
        self.cells.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.cells.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.cells.setTabKeyNavigation(False)
        self.cells.setWordWrap(False)
        self.cells.verticalHeader().hide()
        self.cells.horizontalHeader().setMinimumSectionSize(_NARROWEST_COLUMN)
        self.cells.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN)
        self.cells.horizontalHeader().setResizeContentsPrecision(_ROWS_SHOWN)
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

        self._say("Reading…")
        self._worker.start(without_flags, done)

    def _say(self, text: str, dataset: Dataset | None = None) -> None:
        self._dataset = dataset
        self.status.setText(text)
        self.status.setAccessibleDescription(text)
        self.open_button.setEnabled(dataset is not None)

    def _show_progress(self, fraction: float | None) -> None:
        if fraction:
            self.status.setText(f"Reading… {fraction:.0%}")

    def _reread(self) -> None:
        assert self._path
        self._selection = None
        self.cells.setColumnCount(0)
        self._enable_choices(False)
        self._start(
            partial(read_table, self._path, self.sheet.currentData(), self.encoding.currentData()), self._show_table
        )

    def _enable_choices(self, enabled: bool) -> None:
        for box in self.decimal, self.feature_1, self.feature_2, self.label, self.class_1, self.class_0:
            box.setEnabled(enabled)

    def _show_table(self, table: Table) -> None:
        self._table, self._request = table, guess_columns(table, self._request)
        first, second, *_ = *self._request.x, None, None
        _fill(self.feature_1, _plain(table.names), first)
        _fill(self.feature_2, [(None, "None"), *_plain(table.names)], second)
        _fill(self.label, _plain(table.names), self._request.label)
        rows = table.sample[:_ROWS_SHOWN]
        self.cells.setRowCount(len(rows))
        self.cells.setColumnCount(len(table.names))
        for i, row in enumerate(rows):
            for j, cell in enumerate(row):
                self.cells.setItem(i, j, QTableWidgetItem(tidy(cell[:100])))
        self._enable_choices(True)
        self._choose()

    def _choose_label(self) -> None:
        self._request = replace(self._request, positive=None, negative=None)
        self._choose()

    def _choose(self) -> None:
        features = tuple(filter(None, (self.feature_1.currentData(), self.feature_2.currentData())))
        self._request = replace(
            self._request, x=features, label=self.label.currentData(), decimal=self.decimal.currentData()
        )
        self._selection = None
        for box in self.class_0, self.class_1:
            _fill(box, [], None)
        self._mark_columns()
        self._start(partial(select, self._table, self._request), self._show_classes)

    def _mark_columns(self) -> None:
        roles = {box.currentData(): box.accessibleName() for box in (self.feature_1, self.feature_2, self.label)}
        names, palette = self._table.names, self.cells.palette()
        self.cells.setHorizontalHeaderLabels([f"{roles.get(name, '')}\n{_shortened(name)}" for name in names])
        bold = self.cells.font()
        bold.setBold(True)
        for j, name in enumerate(names):
            items = [self.cells.horizontalHeaderItem(j), *(self.cells.item(i, j) for i in range(self.cells.rowCount()))]
            for item in filter(None, items):
                item.setData(Qt.ItemDataRole.FontRole, bold if name in roles else None)
                item.setData(Qt.ItemDataRole.BackgroundRole, palette.alternateBase() if name in roles else None)
        header = self.cells.horizontalHeader()
        if len(names) > _COLUMNS_IN_VIEW:  # bring the chosen ones into view
            for place, name in enumerate(filter(None, roles)):
                header.moveSection(header.visualIndex(names.index(name)), place)
        self.cells.resizeColumnsToContents()

    def _show_classes(self, selection: Selection) -> None:
        self._selection = selection
        self._request = guess_classes(selection.values, self._request)
        choices = [*_plain(selection.values.values()), (None, "All the rest")]
        _fill(self.class_1, choices, self._request.positive)
        _fill(self.class_0, choices, self._request.negative)
        self._choose_classes()

    def _choose_classes(self) -> None:
        if (selection := self._selection) is None:
            return
        positive, negative = self.class_1.currentData(), self.class_0.currentData()
        if positive == negative:
            # The choice just made stands, and the other class takes the value that it replaced.
            other = self.class_1 if positive == self._request.positive else self.class_0
            _choose_quietly(other, self._request.negative if other is self.class_1 else self._request.positive)
            positive, negative = self.class_1.currentData(), self.class_0.currentData()
        self._request = replace(self._request, positive=positive, negative=negative)
        self._start(
            partial(selection.dataset, self._request), lambda dataset: self._say(_summary(selection, dataset), dataset)
        )


def _describe(widget: QWidget, name: str, tip: str) -> None:
    widget.setAccessibleName(name)
    widget.setToolTip(tip)


def _shortened(text: str) -> str:
    return text if len(text) <= 21 else f"{text[:12]}…{text[-8:]}"


def _plain(texts: Iterable[str]) -> list[tuple[str | None, str]]:
    return [(text, text) for text in texts]


def _fill(box: QComboBox, choices: Iterable[tuple[str | None, str]], current: str | None) -> None:
    with QSignalBlocker(box):
        box.clear()
        for value, text in choices:
            box.addItem(_shortened(text), value)
    _choose_quietly(box, current)


def _choose_quietly(box: QComboBox, value: str | None) -> None:
    with QSignalBlocker(box):
        box.setCurrentIndex(next((i for i in range(box.count()) if box.itemData(i) == value), -1))


def _summary(selection: Selection, dataset: Dataset) -> str:
    ones = int(dataset.y.sum())
    name_0, name_1 = map(quoted, dataset.class_names)
    using = tr(
        "Using {n:,} of {rows:,} rows: {ones:,} in class 1 ({name_1}) and {zeros:,} in class 0 ({name_0}).",
        n=len(dataset), rows=selection.rows, ones=ones, name_1=name_1, zeros=len(dataset) - ones, name_0=name_0,
    )  # fmt: skip
    missing, neither = dataset.skipped, selection.rows - len(dataset) - dataset.skipped
    left_out = _LEFT_OUT[missing > 0, neither > 0]
    return using + "\n" + tr(left_out, missing=missing, neither=neither)
