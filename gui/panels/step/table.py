"""A row for each training point. Only the rows in view are ever formatted."""

import math
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from core.scene.frame import Frame
from gui.guard import guarded
from gui.state.session import Session
from gui.theme import look
from gui.words.numbers import number
from gui.words.step_columns import step_columns

Index = QModelIndex | QPersistentModelIndex
_DISPLAY, _ALIGNMENT = Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.TextAlignmentRole.value
_RIGHT = (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value
_BATCH = 24


@guarded
class _Rows(QAbstractTableModel):
    def __init__(self, frame: Frame) -> None:
        super().__init__()
        self.frame, self._count = frame, 0
        self._ids: list[str] = []
        self._names: list[str] = []
        self._batches: dict[int, list[list[str]]] = {}

    def show_frame(self, frame: Frame) -> None:
        columns = step_columns(frame, range(0))
        shape = frame.n_training, [column.id for column in columns]
        self.frame, self._batches = frame, {}
        if shape != (self._count, self._ids):
            self.beginResetModel()
            (self._count, self._ids), self._names = shape, [column.brief or column.heading for column in columns]
            self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return self._count

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self._names)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        return {_DISPLAY: self._names[section], _ALIGNMENT: _RIGHT}.get(role)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role != _DISPLAY:
            return _RIGHT if role == _ALIGNMENT else None
        batch, row = divmod(index.row(), _BATCH)
        return self.texts(batch)[index.column()][row]

    def texts(self, batch: int) -> list[list[str]]:
        if batch not in self._batches:
            columns = step_columns(self.frame, range(self._count)[batch * _BATCH : (batch + 1) * _BATCH])
            self._batches[batch] = [[_brief(value) for value in column.values.tolist()] for column in columns]
        return self._batches[batch]


def _brief(value: float) -> str:
    """Three figures, in few characters: the copied table has them all."""
    if isinstance(value, int):
        return str(value)
    if not math.isfinite(value):
        return number(value)
    if 0 < abs(value) < 1e-3:
        written = f"{value:.1e}".replace("e-0", "e-")
    else:
        written = f"{value:.{3 if abs(value) >= 0.1 else 2}g}"
    return written.replace("-", "−")


@guarded
class PointTable(QTableView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName("Each point's part in the next update")
        self._session, self._rows, self._syncing = session, _Rows(session.frame), False
        self._fitted: object = None
        self.setProperty("role", "dense")
        self.horizontalHeader().setMinimumSectionSize(8)
        self.setModel(self._rows)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setHighlightSections(False)
        self.selectionModel().currentRowChanged.connect(self._choose)

    def show_frame(self, frame: Frame) -> None:
        self._syncing = True
        self._rows.show_frame(frame)
        self._fit_columns()
        point = frame.point if frame.point is not None else frame.point_in_use
        row = frame.next_step.row_of(point)
        if row is None:
            self.selectionModel().clear()
        elif row != self.currentIndex().row():
            self.setCurrentIndex(self._rows.index(row, max(self.columnAt(0), 0)))
        self._syncing = False
        self.viewport().update()

    def _fit_columns(self) -> None:
        """The type grows with the room. Columns only grow, so that they hold still while the numbers change."""
        header, count = self.horizontalHeader(), self._rows.columnCount()
        key = self._rows.frame.design_key, self.width(), look.version
        afresh, self._fitted = self._fitted != key, key
        if afresh:
            self.setFont(font := look.font(min(max(self.width() / look.px(62) / count, 0.86), 1.4)))
            header.setFont(font)
            self.verticalHeader().setDefaultSectionSize(round(1.9 * font.pixelSize()))
        metrics = self.fontMetrics()
        for column, texts in enumerate(self._rows.texts(max(self.rowAt(0), 0) // _BATCH)):
            widest = metrics.horizontalAdvance(max(texts, key=len, default="")) + 10
            if afresh or widest > self.columnWidth(column):
                self.setColumnWidth(column, max(widest, header.sectionSizeHint(column)))
        if afresh and (spare := (self.width() - look.px(30) - header.length()) // count) > 0:
            for column in range(count):
                self.setColumnWidth(column, self.columnWidth(column) + spare)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._rows.columnCount():
            self._fit_columns()

    def _choose(self, current: QModelIndex) -> None:
        if current.isValid() and not self._syncing:
            self._session.adjust_view(point=self._rows.frame.next_step.point_of(current.row()))
