"""A message in a dialog, from a program that has no console and may have no Qt."""

import ctypes
import os
import subprocess
import sys
from contextlib import suppress

_TITLE = "Logit Lab"


def alert(message: str) -> None:
    """Linux has no dialog of its own, so there Qt's is tried first."""
    if sys.platform != "linux" or not _qt_alert(message):
        system_alert(message)


def system_alert(message: str) -> None:
    _print(message)
    if sys.platform == "win32":
        error_icon, in_front = 0x10, 0x10000
        ctypes.windll.user32.MessageBoxW(None, message, _TITLE, error_icon | in_front)
    else:
        for command in _commands(message):
            with suppress(OSError):
                subprocess.run(command, env=_outside(), stdin=subprocess.DEVNULL)
                return


def _print(message: str) -> None:
    with suppress(OSError, ValueError):
        print("logit-lab:", message, file=sys.stderr)


def _qt_alert(message: str) -> bool:
    try:
        from PySide6.QtCore import Qt
        from PySide6.QtWidgets import QMessageBox

        from gui.application import application
        from gui.system import obstacle

        if obstacle(window=True) or application().platformName() == "offscreen":
            return False
    except Exception:
        return False
    _print(message)
    box = QMessageBox(QMessageBox.Icon.Critical, _TITLE, message)
    box.setTextFormat(Qt.TextFormat.PlainText)  # it may quote a file's cells
    box.exec()
    return True


def _commands(message: str) -> list[list[str]]:
    """The first of these that is installed shows it."""
    if sys.platform == "darwin":
        script = f'on run words_\ndisplay alert "{_TITLE}" message (item 1 of words_) as critical\nend run'
        return [["osascript", "-e", script, "--", message]]
    return [
        ["zenity", "--error", "--no-markup", f"--title={_TITLE}", f"--text={message}"],
        ["kdialog", f"--title={_TITLE}", f"--error={message}"],
        ["xmessage", "-center", "-title", _TITLE, f" {message}"],  # the space keeps it from being read as an option
        ["notify-send", "--urgency=critical", "--", _TITLE, message],
    ]


def _outside() -> dict[str, str]:
    """The environment without the bundle's libraries and plugins, which would break another program."""
    environment = {name: value for name, value in os.environ.items() if name != "QT_PLUGIN_PATH"}
    environment.pop("LD_LIBRARY_PATH", None)
    if original := environment.get("LD_LIBRARY_PATH_ORIG"):
        environment["LD_LIBRARY_PATH"] = original
    return environment
