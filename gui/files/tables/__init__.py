"""Users' tables: `read_table` finds the rows and columns, and `to_dataset` makes points of the chosen ones."""

from gui.files.tables.convert import to_dataset
from gui.files.tables.real_examples import REAL_EXAMPLES, RealExample
from gui.files.tables.request import Request
from gui.files.tables.sources import TABLE_SUFFIXES, read_table, table_from_text
from gui.files.tables.table import Table

__all__ = [
    "REAL_EXAMPLES",
    "TABLE_SUFFIXES",
    "RealExample",
    "Request",
    "Table",
    "read_table",
    "table_from_text",
    "to_dataset",
]
