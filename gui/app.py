"""Start-up: the window, and what happens to an exception that nobody expected."""

import gc
import logging
import os
import signal
import sys
import traceback
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QSocketNotifier, QStandardPaths, QTimer
from PySide6.QtWidgets import QApplication

from core.scene.scene import Scene
from gui.application import application
from gui.shell.window import Window
from gui.words.excuses import NO_MEMORY
from gui.words.templates import tr

log = logging.getLogger("logit-lab")


def open_window(scene: Scene, speed: float, overrides: Mapping[str, str] | None = None) -> Window:
    application()
    home = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation))
    window = Window(scene, home, overrides)
    window.workspace.playback.set_speed(speed)
    report_exceptions(window, home / "errors.log")
    keep_work_at_logout(window)
    window.show()
    return window


def run_until_closed() -> int:
    gc.freeze()  # a full collection would otherwise walk every imported module, in mid-animation
    gc.enable()
    return QApplication.exec()


def keep_work_at_logout(window: Window) -> None:
    """The session manager warns first. A signal does not, and there is then no time to refuse."""
    documents = window.workspace.documents
    application().commitDataRequest.connect(lambda _: documents.keep())
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would sit on Ctrl+C
        return

    def end() -> None:
        number = os.read(reader, 1)[0]
        documents.keep()
        documents.exporter.cancel()
        documents.autosave.close()
        window.preferences.sync()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    # A handler could run in the middle of an edit, so it does nothing, and the pipe tells Qt's loop instead.
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer)
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda *_: None)
    QSocketNotifier(reader, QSocketNotifier.Type.Read, window).activated.connect(lambda: end())


def report_exceptions(window: Window, path: Path) -> None:
    """Log it, stop playing, and say so in one line. The scene is immutable, so it is as it was."""
    log.addHandler(logging.FileHandler(path, encoding="utf-8", delay=True))
    logging.raiseExceptions = False  # a full disk would put a traceback on the console

    seen: set[str] = set()

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, MemoryError):  # no bug, so there is nothing to log
            QTimer.singleShot(0, window, lambda: window.workspace.toast.say(tr(NO_MEMORY)))
        elif (place := "".join(traceback.format_tb(trace)[-1:])) not in seen:  # a fault in painting comes every frame
            seen.add(place)
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                log.error("Unexpected error", exc_info=(kind, error, trace))
            message = tr(
                "Something went wrong ({kind}). Your points are safe. The details are in {path}",
                kind=kind.__name__,
                path=path,
            )
            QTimer.singleShot(0, window, lambda: window.workspace.toast.say(message))
        if window.workspace.playback.playing:
            QTimer.singleShot(0, window, window.workspace.playback.pause)

    sys.excepthook = hook
