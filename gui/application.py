"""Qt's application object, which a window and a picture both need."""

import sys

from PySide6.QtGui import QIcon, QPixmapCache
from PySide6.QtWidgets import QApplication

from gui.files.places import ASSETS


def application() -> QApplication:
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        app = QApplication(["logit-lab"])
    app.setApplicationName("logit-lab")
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(ASSETS / "icon.svg")))
    QPixmapCache.setCacheLimit(256 * 1024)  # KB. Layers stop being kept, silently, once they outgrow it.
    sys.setswitchinterval(0.001)  # each Qt call hands a worker the interpreter; get it back soon
    return app
