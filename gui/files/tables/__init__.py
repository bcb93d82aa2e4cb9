"""Users' tables: `read_table` finds the rows and columns, and `to_dataset` makes points of the chosen ones.

The window imports this on first use, to keep the launch short.
"""

from gui.files.tables.convert import to_dataset
from gui.files.tables.sources import TABLE_SUFFIXES, read_table, table_from_text
from gui.files.tables.table import Table

__all__ = ["TABLE_SUFFIXES", "Table", "read_table", "table_from_text", "to_dataset"]
