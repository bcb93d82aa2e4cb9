"""The notation, as the user has chosen it, unless the lesson in use has its own."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, get_args

from PySide6.QtCore import QObject, QSettings, Signal

from gui.words import notation
from gui.words.notation import Notation, Preset, RateSymbol

if TYPE_CHECKING:
    from gui.files.lessons.lesson import Lesson

_CHOICES: dict[str, tuple[Any, ...]] = {"notation": get_args(Preset), "rate_symbol": get_args(RateSymbol)}


class Wording(QObject):
    changed = Signal()  # whatever has words in it must be built again

    def __init__(self, parent: QObject, preferences: QSettings, overrides: Mapping[str, str]) -> None:
        """`overrides` stand in for preferences until the user chooses again."""
        super().__init__(parent)
        self._preferences, self._overrides = preferences, dict(overrides)
        self._lesson: Lesson | None = None
        self._apply()

    def chosen(self, key: str) -> Any:
        """The preferences are a text file, and may hold anything."""
        value = self._overrides.get(key) or str(self._preferences.value(key))
        return value if value in _CHOICES[key] else _CHOICES[key][0]

    def choose(self, key: str, value: str) -> None:
        self._overrides.pop(key, None)
        self._preferences.setValue(key, value)
        self._apply()

    def follow(self, lesson: "Lesson | None") -> None:
        self._lesson = lesson
        self._apply()

    def _apply(self) -> None:
        wanted = Notation(self.chosen("notation"), self.chosen("rate_symbol"))
        wanted = self._lesson.notation_over(wanted) if self._lesson else wanted
        if wanted != notation.in_use():
            notation.use(wanted)
            self.changed.emit()
