"""Qt's application object, which a window and a picture both need."""

import os
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent, QFont, QFontDatabase, QFontMetrics, QIcon, QPixmapCache
from PySide6.QtWidgets import QApplication

from core.limits import require
from core.phrases import Phrase
from gui.files.places import ASSETS
from gui.guard import guarded

# Windows' own face, and then those to ask for a character that it lacks, such as ∇, before any that sorts earlier.
_WINDOWS_FACES = ("Segoe UI", "Segoe UI Symbol", "Tahoma", "Arial", "Cambria Math", "DejaVu Sans")


@guarded
class Application(QApplication):
    file_offered = Signal(Path)  # a Mac names a double-clicked file in an event, and not on the command line

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_offered.emit(Path(event.file()))
        return super().event(event)


def application() -> Application:
    """Raises an `InputError` if there is no font, since Qt would draw a box for each letter and say nothing."""
    app = QApplication.instance()
    if not isinstance(app, Application):
        os.environ["QT_NO_GUI_THREADPOOL"] = "1"  # waking threads to share the shading costs more than it saves
        app = Application(["logit-lab"])
        _set_up(app)
    _require_a_font()
    return app


def _set_up(app: Application) -> None:
    if sys.platform == "win32" and app.platformName() == "offscreen":
        _load_windows_fonts()
    app.setApplicationName("logit-lab")
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(ASSETS / "icon.svg")))
    QPixmapCache.setCacheLimit(256 * 1024)  # KB. Layers stop being kept, silently, once they outgrow it.
    sys.setswitchinterval(0.001)  # each Qt call hands a worker the interpreter; get it back soon


def _require_a_font() -> None:
    template = Phrase("No font was found, so no text can be drawn. Install one, and try again.")
    if sys.platform == "linux":
        template = Phrase(
            "No font was found, so no text can be drawn. On Debian or Ubuntu: sudo apt install fonts-dejavu-core"
        )
    require(QFontMetrics(QApplication.font()).inFont("a"), template)  # Qt lists some families even when it has none


def _load_windows_fonts() -> None:
    """Qt's offscreen platform does not ask Windows for its fonts. It reads the one folder that QT_QPA_FONTDIR names."""
    if not os.environ.get("QT_QPA_FONTDIR"):
        shared = Path(os.environ.get("SYSTEMROOT", "C:/Windows"), "Fonts")
        os.environ["QT_QPA_FONTDIR"] = str(shared)
        QFontDatabase.families()  # reads the folder
        del os.environ["QT_QPA_FONTDIR"]
        others = [*shared.glob("*.ttc")]  # collections, which hold Cambria and the Chinese and Japanese faces
        if local := os.environ.get("LOCALAPPDATA"):
            others += Path(local, "Microsoft/Windows/Fonts").glob("*.[ot]t[fc]")  # installed for this user alone
        for path in others:
            QFontDatabase.addApplicationFont(str(path))
    if faces := [face for face in _WINDOWS_FACES if QFontDatabase.hasFamily(face)]:
        QFont.insertSubstitutions(faces[0], faces[1:])
        font = QFont(faces[0])
        # Full hinting rounds each letter's width to a pixel, which spaces words unevenly in an enlarged picture.
        font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
        QApplication.setFont(font)
