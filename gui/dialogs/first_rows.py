"""The top of a table, with the chosen columns marked."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from gui.dialogs.choice_box import shortened
from gui.files.tables import Table
from gui.files.tables.cells import tidy

_ROWS_SHOWN, _COLUMNS_IN_VIEW = 20, 8
_NARROWEST_COLUMN, _WIDEST_COLUMN = 84, 220


class FirstRows(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self._names: tuple[str, ...] = ()
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setMinimumSectionSize(_NARROWEST_COLUMN)
        self.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN)
        self.horizontalHeader().setResizeContentsPrecision(_ROWS_SHOWN)

    def fill(self, table: Table) -> None:
        self._names, rows = table.names, table.sample[:_ROWS_SHOWN]
        self.setRowCount(len(rows))
        self.setColumnCount(len(table.names))
        for i, row in enumerate(rows):
            for j, cell in enumerate(row):
                self.setItem(i, j, QTableWidgetItem(tidy(cell[:100])))

    def mark(self, roles: dict[str, str]) -> None:
        """Writes each chosen column's role over its name."""
        names = self._names
        self.setHorizontalHeaderLabels([f"{roles.get(name, '')}\n{shortened(name)}" for name in names])
        bold = self.font()
        bold.setBold(True)
        for j, name in enumerate(names):
            items = [self.horizontalHeaderItem(j), *(self.item(i, j) for i in range(self.rowCount()))]
            for item in filter(None, items):
                item.setData(Qt.ItemDataRole.FontRole, bold if name in roles else None)
                item.setData(Qt.ItemDataRole.BackgroundRole, self.palette().alternateBase() if name in roles else None)
        header = self.horizontalHeader()
        if len(names) > _COLUMNS_IN_VIEW:  # bring the chosen ones into view
            for place, name in enumerate(roles):
                header.moveSection(header.visualIndex(names.index(name)), place)
        self.resizeColumnsToContents()
