"""A drop-down list of the user's own names and values, which the program can change without a signal."""

from collections.abc import Iterable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox

from gui.words.templates import shown

Choice = tuple[str | None, str]  # a value, and the text that shows it


def plain(texts: Iterable[str]) -> list[Choice]:
    return [(text, text) for text in texts]


def shortened(text: str) -> str:
    return text if len(text) <= 21 else f"{text[:12]}…{text[-8:]}"


class ChoiceBox(QComboBox):
    def __init__(self) -> None:
        super().__init__(minimumContentsLength=12)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    @property
    def value(self) -> str | None:
        value: str | None = self.currentData()
        return value

    def fill(self, choices: Iterable[Choice], current: str | None) -> None:
        with QSignalBlocker(self):
            self.clear()
            for value, text in choices:
                self.addItem(shortened(shown(text)), value)
        self.choose_quietly(current)

    def choose_quietly(self, value: str | None) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(next((i for i in range(self.count()) if self.itemData(i) == value), -1))
