"""Start-up: the application object, the window, and what happens to an exception that nobody expected."""

import gc
import logging
import os
import signal
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEventLoop, QStandardPaths, QTimer
from PySide6.QtGui import QIcon, QPixmapCache
from PySide6.QtWidgets import QApplication

from core.scene.scene import Scene
from gui.files.places import ASSETS
from gui.shell.window import Window
from gui.theme import LIGHT, look
from gui.words.templates import tr

log = logging.getLogger("logit-lab")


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


def open_window(scene: Scene, speed: float) -> Window:
    application()
    home = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation))
    window = Window(scene, home)
    window.playback.set_speed(speed)
    report_exceptions(window, home / "errors.log")
    window.show()
    return window


def run_until_closed() -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would sit on Ctrl+C
    gc.freeze()  # a full collection would otherwise walk every imported module, in mid-animation
    return QApplication.exec()


def report_exceptions(window: Window, path: Path) -> None:
    """Log it, stop playing, and say so in one line. The scene is immutable, so it is as it was."""
    log.addHandler(logging.FileHandler(path, encoding="utf-8", delay=True))

    seen: set[str] = set()

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if (place := "".join(traceback.format_tb(trace)[-1:])) not in seen:  # a fault in painting comes every frame
            seen.add(place)
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                log.error("Unexpected error", exc_info=(kind, error, trace))
            message = tr(
                "Something went wrong ({kind}). Your points are safe. The details are in {path}",
                kind=kind.__name__,
                path=path,
            )
            QTimer.singleShot(0, window, lambda: window.toast.say(message))
        if window.playback.playing:
            QTimer.singleShot(0, window, window.playback.pause)

    sys.excepthook = hook


def export_picture(scene: Scene, path: Path) -> None:
    """With no display."""
    from gui.documents.animation import film, save_film
    from gui.documents.pictures import hidden_stage, picture_writer

    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()
    look.apply(LIGHT, 1.0, 1.0)
    if path.suffix.lower() == ".gif":
        pictures = []
        for picture, _ in film(scene):
            pictures += [picture] if picture else []
            QApplication.processEvents()
        save_film(pictures, path)
    else:
        with hidden_stage(scene, 1280, 620) as stage:
            while not stage.settled:
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            picture_writer(stage, path)()
