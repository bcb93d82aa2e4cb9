"""What the pointer does on the canvas."""

from typing import Literal

from PySide6.QtCore import QObject, Signal

Tool = Literal["point", "spray", "erase", "flip", "pointer", "pen"]


class Tools(QObject):
    changed = Signal()
    tool: Tool = "point"
    label = False  # the chosen class

    def choose_class(self, label: bool) -> None:
        self.label, self.tool = label, "spray" if self.tool == "spray" else "point"
        self.changed.emit()

    def toggle(self, tool: Tool) -> None:
        self.tool = "point" if tool == self.tool else tool
        self.changed.emit()
