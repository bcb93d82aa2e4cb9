"""Font families in an SVG, as a browser needs them.

Qt writes what it was asked for. That may be its own alias, such as Sans Serif, or a face that is not installed, and a
browser then sets the text in Times.
"""

import re
from html import escape, unescape

from PySide6.QtGui import QFont, QFontInfo

from gui.plot.typeset import SERIFS
from gui.words import language
from gui.words.language import cached_per_language

_FAMILY = re.compile(rb'font-family="([^"]*)"')  # never in the user's words, whose quotation marks are escaped
_SANS_SERIFS = ["Arial", "Helvetica"]  # narrow, so that words placed for another face do not run into each other


def with_web_fonts(svg: bytes) -> bytes:
    return _FAMILY.sub(lambda found: b'font-family="%s"' % _families(found[1]), svg)


@cached_per_language()
def _families(written: bytes) -> bytes:
    """The face that the text was measured in comes first, and a generic family last."""
    asked = unescape(written.decode()).partition(",")[0]
    if asked in SERIFS:
        faces, generic = SERIFS, "serif"  # a browser takes the first that it has, as Qt did
    else:
        found = QFontInfo(QFont(asked)).family().partition(" [")[0]  # less the foundry
        faces, generic = [found, *_SANS_SERIFS], "sans-serif"
    return escape(
        ", ".join([*map(_in_css, dict.fromkeys([*faces, *language.in_use().fonts])), generic]), quote=False
    ).encode()


def _in_css(face: str) -> str:
    if face.startswith("."):  # macOS hides its own face behind such a name
        return "system-ui"
    return "'" + re.sub(r"['\"\\]", lambda found: f"\\{ord(found[0]):06x}", face) + "'"
