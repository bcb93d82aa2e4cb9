"""Theme, text size and presentation mode, as the user has chosen and the window has room for."""

import math
from contextlib import suppress

from PySide6.QtCore import QObject, QSettings, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from gui.theme import DARK, LIGHT, look
from gui.widgets.ripple import Ripple

SMALLEST = 850, 570  # the window, at text size 1
_SIZES = (0.85, 1.0, 1.1, 1.2, 1.35, 1.5, 1.7, 2.0)


class Appearance(QObject):
    changed = Signal()
    began_presenting = Signal()

    def __init__(self, window: QWidget, preferences: QSettings) -> None:
        super().__init__(window)
        self._window, self._preferences = window, preferences
        self._ripple = Ripple(window)
        self.presenting = False
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.apply)

    @property
    def theme(self) -> str:
        theme = str(self._preferences.value("theme"))
        return theme if theme in ("light", "dark") else "system"

    def set_theme(self, theme: str) -> None:
        self._preferences.setValue("theme", theme)
        self.apply()

    def change_text_size(self, direction: int) -> bool:
        """One size up or down, or with 0 back to the usual. Returns whether that changed anything."""
        before = look.scale
        sizes = [size for size in _SIZES[:: direction or 1] if (size - look.scale) * direction > 0.01]
        if not direction:
            self._preferences.remove(self._size_key)
        elif sizes:
            self._preferences.setValue(self._size_key, sizes[0])
        self.apply()
        return look.scale != before

    def toggle_presenting(self) -> None:
        self.presenting = presenting = not self.presenting
        window = self._window
        full_screen = Qt.WindowState.WindowFullScreen
        window.setWindowState(window.windowState() | full_screen if presenting else window.windowState() & ~full_screen)
        if handle := window.windowHandle():
            (handle.installEventFilter if presenting else handle.removeEventFilter)(self._ripple)
        if presenting:
            self.began_presenting.emit()
        self.apply()

    def apply(self) -> None:
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = self.theme == "dark" or (self.theme != "light" and system_is_dark)
        room = min(self._window.width() / SMALLEST[0], self._window.height() / SMALLEST[1])
        wanted = self._chosen_size() or (room if self.presenting else 1.0)
        scale = max(int(20 * min(wanted, room) + 1e-6) / 20, _SIZES[0])  # in jumps, since restyling is slow
        look.apply(DARK if dark else LIGHT, scale, max(scale, 1) * (1.15 if self.presenting else 1))
        self.changed.emit()

    def _chosen_size(self) -> float | None:
        """The preferences are a text file, and may hold anything."""
        with suppress(ValueError):
            if 0 < (size := float(str(self._preferences.value(self._size_key)))) < math.inf:
                return size
        return None

    @property
    def _size_key(self) -> str:
        return "presentation_text_size" if self.presenting else "text_size"
