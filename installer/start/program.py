"""Where both programs of a download start. `logit-lab` is for a terminal; under any other name there is no console."""

import os
import sys
import tempfile
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from installer.start.alerts import alert, system_alert
from installer.start.fonts import ensure_a_font
from main import main


def start() -> int:
    if Path(sys.executable).stem.lower() == "logit-lab":
        _prepare()
        return main()
    try:
        _prepare()
        _catch_qt_s_last_words()
        return main(alert)
    except Exception as error:
        system_alert(failure(error))
        return 1


def failure(error: Exception) -> str:
    """What to tell the user, having kept the traceback if that is possible."""
    cause = f"{type(error).__name__}: {error}".strip().splitlines()[-1]
    message = tr("Logit Lab could not start. Unpacking or installing it again may help.\n\n{cause}", cause=cause)
    with suppress(OSError):
        with tempfile.NamedTemporaryFile(
            "w", encoding="utf-8", prefix="logit-lab-", suffix=".log", delete=False
        ) as log:
            traceback.print_exception(error, file=log)
        message += "\n\n" + tr("The details are in {path}", path=log.name)
    return message


def tr(template: str, /, **values: object) -> str:
    """The app's own, unless that is among what failed to load."""
    try:
        from gui.words import templates

        return templates.tr(template, **values)
    except Exception:
        return template.format(**values)


def _prepare() -> None:
    if sys.platform == "linux":
        ensure_a_font(Path(__file__).with_name("fonts"))
    import_module("pyi_rth_pyside6")  # tells Qt where its plugins and translations are


def _catch_qt_s_last_words() -> None:
    """Qt aborts the process if it has no platform plugin or cannot reach the display."""
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler

    def hear(kind: QtMsgType, _: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            system_alert(tr("Logit Lab has to stop.\n\n{cause}", cause=message))
            os._exit(1)
        with suppress(OSError):
            print(message, file=sys.stderr)

    qInstallMessageHandler(hear)


if __name__ == "__main__":
    sys.exit(start())
