"""The language that the system asks for."""

import os
import sys

from gui.words.language import first_known


def system_language() -> str:
    """As with gettext, LANGUAGE comes first on any system."""
    wanted = os.environ.get("LANGUAGE", "").split(":")
    if sys.platform == "linux":  # with no need of Qt, which --report may lack
        return first_known([*wanted, next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "C")])
    from PySide6.QtCore import QLocale

    return first_known([*wanted, *QLocale.system().uiLanguages()])
