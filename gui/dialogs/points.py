"""Edit > Points: exact coordinates, typed."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemDelegate, QDialog, QHeaderView, QTableView, QWidget

from core.limits import InputError, require
from core.model.dataset import Dataset
from gui.guard import guarded
from gui.state.session import Session
from gui.theme import look
from gui.widgets.basic import button, column, label, row
from gui.words.marks import with_local_marks
from gui.words.names import class_names, feature_names
from gui.words.numbers import parse_number
from gui.words.templates import message_of, tr

Index = QModelIndex | QPersistentModelIndex
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole)


@guarded
class _Points(QAbstractTableModel):
    """The points, and one blank row. That row becomes a point when all its cells are filled."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._data = session, session.scene.data
        self._draft: dict[int, float] = {}
        session.edited.connect(self._follow)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._data) + 1

    def columnCount(self, parent: Index | None = None) -> int:
        return self._data.n_features + 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return (*feature_names(self._data), tr("class (0 or 1)"))[section]
        return str(section + 1) if section < len(self._data) else tr("new point")

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        value = self._row(index.row()).get(index.column()) if role in _TEXT_ROLES else None
        if value is None:
            return None
        return with_local_marks(repr(value).removesuffix(".0") if role == Qt.ItemDataRole.EditRole else f"{value:.8g}")

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        point, width, typed = index.row(), self._data.n_features, str(value).strip()
        if not typed or typed == self.data(index, Qt.ItemDataRole.EditRole):
            return False
        try:
            cells = self._row(point) | {index.column(): self._parsed(typed, index.column())}
        except InputError as error:
            self._session.refuse(message_of(error))
            return False
        if point == len(self._data):
            self._draft = cells if len(cells) <= width else {}
        if len(cells) > width:
            self._session.edit_points(
                tr("Type a point"), lambda data: _with_row(data, point, [cells[k] for k in range(width + 1)])
            )
        return True

    def _parsed(self, typed: str, column: int) -> float:
        if column < self._data.n_features:
            return parse_number(typed, feature_names(self._data)[column])
        names = ["0", "1", *(name.casefold() for name in class_names(self._data))]
        require(typed.casefold() in names, "The class must be 0 or 1; “{typed}” is neither.", typed=typed)
        return float(names.index(typed.casefold()) % 2)

    def _row(self, point: int) -> dict[int, float]:
        if point == len(self._data):
            return self._draft
        return dict(enumerate([*self._data.x[point].tolist(), float(self._data.y[point])]))

    def _follow(self, _continued: bool) -> None:
        old, new = self._data, self._session.scene.data
        if old.feature_names != new.feature_names or not 0 <= len(new) - len(old) <= 1:
            self.beginResetModel()
            self._data, self._draft = new, {}
            self.endResetModel()
        elif len(new) > len(old):  # without a reset, typing carries on into the next row
            self.beginInsertRows(QModelIndex(), len(new), len(new))
            self._data = new
            self.endInsertRows()
        self._data = new
        self.dataChanged.emit(self.index(0, 0), self.index(len(new), new.n_features))


def _with_row(data: Dataset, point: int, cells: list[float]) -> Dataset:
    if point == len(data):
        return data.added(cells[:-1], cells[-1:])
    moved = data.moved(point, cells[:-1])
    return moved if data.y[point] == cells[-1] else moved.flipped(point)


@guarded
class _Table(QTableView):
    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter moves on as Tab does, so that the next number never lands on the last."""
        hints = QAbstractItemDelegate.EndEditHint
        super().closeEditor(editor, hints.EditNextItem if hint == hints.SubmitModelCache else hint)


class PointsDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Points"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self.table = session, _Table()
        self.table.setAccessibleName(tr("Coordinates and classes"))
        self.table.setModel(_Points(session, self))
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.table.setCurrentIndex(self.table.model().index(len(session.scene.data), 0))
        self.delete = button(tr("&Delete rows"), tr("Remove the selected points"), self._delete)
        hint = label(tr("Type in the last row to add a point; Tab or Enter moves on."), wrap=True)
        session.noticed.connect(hint.setText)  # the window's own message may be behind this dialog
        self.setLayout(
            column(
                hint,
                self.table,
                row(self.delete, None, button(tr("Close"), tr("Close"), self.accept)),
                gap=8,
                margins=(10, 10),
            )
        )
        self.resize(look.px(420), look.px(440))

    def _delete(self) -> None:
        count, selection = len(self._session.scene.data), self.table.selectionModel().selection()
        parts = map(selection.at, range(selection.count()))
        rows = [k for part in parts for k in range(part.top(), min(part.bottom() + 1, count))]
        if rows:
            self._session.edit_points(tr("Erase points"), lambda data: data.without(rows))
