"""The language that the system asks for."""

import locale
import os
import sys

from gui.words.language import first_known


def system_language() -> str:
    """As with gettext, LANGUAGE comes first on any system. Qt could tell, but --report does without it."""
    wanted = os.environ.get("LANGUAGE", "").split(":")
    if sys.platform == "win32":
        import ctypes

        wanted.append(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ""))
    elif named := next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), ""):
        wanted.append(named)
    elif sys.platform == "darwin":  # an app that is opened from the Finder has none of those
        from PySide6.QtCore import QLocale

        wanted += QLocale.system().uiLanguages()
    return first_known(wanted)
