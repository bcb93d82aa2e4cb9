"""The language and the notation, as the user has chosen them. The lesson in use may have its own notation."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, get_args

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, QSettings, QTimer, QTranslator, Signal

from core.limits import InputError
from gui.application import application
from gui.fonts import require_letters
from gui.locales import system_language
from gui.words import language, notation
from gui.words.notation import Notation, Preset, RateSymbol
from gui.words.templates import message_of

if TYPE_CHECKING:
    from gui.files.lessons.lesson import Lesson


class Wording(QObject):
    language_changed = Signal()  # and with it the fonts
    changed = Signal()  # whatever has words in it must be built again
    refused = Signal(str)

    def __init__(self, parent: QObject, preferences: QSettings, overrides: Mapping[str, str]) -> None:
        """`overrides` stand in for preferences until the user chooses again."""
        super().__init__(parent)
        self._preferences, self._overrides = preferences, dict(overrides)
        self._choices: dict[str, tuple[Any, ...]] = {
            "notation": get_args(Preset),
            "rate_symbol": get_args(RateSymbol),
            "language": ("system", *language.codes()),
        }
        self._lesson: Lesson | None = None
        self._qt_s_words = QTranslator(self)
        self._apply_language()
        self._apply_notation()

    def chosen(self, key: str) -> Any:
        """The preferences are a text file, and may hold anything."""
        value = self._overrides.get(key) or str(self._preferences.value(key))
        return value if value in self._choices[key] else self._choices[key][0]

    def choose(self, key: str, value: str) -> None:
        self._overrides.pop(key, None)
        self._preferences.setValue(key, value)
        self._apply_language() if key == "language" else self._apply_notation()

    def follow(self, lesson: "Lesson | None") -> None:
        self._lesson = lesson
        self._apply_notation()

    def _apply_notation(self) -> None:
        wanted = Notation(self.chosen("notation"), self.chosen("rate_symbol"))
        wanted = self._lesson.notation_over(wanted) if self._lesson else wanted
        if wanted != notation.in_use():
            notation.use(wanted)
            self.changed.emit()

    def _apply_language(self) -> None:
        language.use(wanted := self._readable(self.chosen("language")))
        application().removeTranslator(self._qt_s_words)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if wanted is not language.ENGLISH and self._qt_s_words.load(QLocale(wanted.locale), "qtbase", "_", folder):
            application().installTranslator(self._qt_s_words)
        self.language_changed.emit()
        self.changed.emit()

    def _readable(self, choice: str) -> language.Language:
        """Or else English, in which the user is told why."""
        try:
            require_letters(wanted := language.load(system_language() if choice == "system" else choice))
        except InputError as error:
            refusal = error
            QTimer.singleShot(0, self, lambda: self.refused.emit(message_of(refusal)))  # once there is a window
            return language.ENGLISH
        return wanted
