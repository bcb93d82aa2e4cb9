"""A row for each training point. Only the rows in view are ever formatted."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from core.frame import Frame
from gui.files.spreadsheets import step_columns
from gui.state.session import Session
from gui.text import number
from gui.theme import look

Index = QModelIndex | QPersistentModelIndex
_DISPLAY, _ALIGNMENT = Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.TextAlignmentRole.value
_RIGHT = (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value
_BATCH = 64


class _Rows(QAbstractTableModel):
    def __init__(self, frame: Frame) -> None:
        super().__init__()
        self.frame, self._count = frame, 0
        self._names: list[str] = []
        self._batches: dict[int, list[list[float]]] = {}

    def show_frame(self, frame: Frame) -> None:
        shape = len(frame.run.design.y), list(step_columns(frame, slice(0, 0)))
        self.frame, self._batches = frame, {}
        if shape != (self._count, self._names):
            self.beginResetModel()
            self._count, self._names = shape
            self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return self._count

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self._names)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        return self._names[section] if role == _DISPLAY else _RIGHT if role == _ALIGNMENT else None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role != _DISPLAY:
            return _RIGHT if role == _ALIGNMENT else None
        batch, row = divmod(index.row(), _BATCH)
        if batch not in self._batches:
            columns = step_columns(self.frame, slice(batch * _BATCH, (batch + 1) * _BATCH))
            self._batches[batch] = [values.tolist() for values in columns.values()]
        value = self._batches[batch][index.column()][row]
        return str(value) if isinstance(value, int) else number(value)


class PointTable(QTableView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName("Each point's part in the next update")
        self._session, self._rows, self._syncing = session, _Rows(session.frame), False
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
        self.verticalHeader().setDefaultSectionSize(look.px(26))
        self._fit_columns()
        point = frame.point if frame.point is not None else frame.point_in_use
        row = None if point is None else frame.run.design.row_of(point)
        if row is None:
            self.selectionModel().clear()
        elif row != self.currentIndex().row():
            self.setCurrentIndex(self._rows.index(row, max(self.columnAt(0), 0)))
        self._syncing = False
        self.viewport().update()

    def _fit_columns(self) -> None:
        """Columns only grow, so that they hold still while the numbers change."""
        metrics, top = self.fontMetrics(), max(self.rowAt(0), 0)
        rows = range(top, min(top + self.viewport().height() // look.px(26) + 2, self._rows.rowCount()))
        if getattr(self, "_fitted", None) != (key := (self._rows.columnCount(), look.version)):
            self._fitted = key
            self.horizontalHeader().setDefaultSectionSize(look.px(20))
            self.horizontalHeader().resizeSections(QHeaderView.ResizeMode.Fixed)
        for column in range(self._rows.columnCount()):
            texts = [self._rows.data(self._rows.index(row, column)) for row in rows]
            needed = max(
                metrics.horizontalAdvance(max(texts, key=len, default="")) + look.px(14),
                self.horizontalHeader().sectionSizeHint(column),
            )
            if needed > self.columnWidth(column):
                self.setColumnWidth(column, needed)

    def _choose(self, current: QModelIndex) -> None:
        if current.isValid() and not self._syncing:
            self._session.adjust_view(point=self._rows.frame.run.design.point_of(current.row()))
