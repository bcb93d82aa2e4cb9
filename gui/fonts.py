"""Which of the system's fonts draw the language in use."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase, QFontInfo, QRawFont, QTextLayout
from PySide6.QtWidgets import QApplication

from core.limits import require
from core.phrases import Phrase
from gui.words import language
from gui.words.language import Language, cached_per_language


@cached_per_language()
def own_faces() -> list[str]:
    """The installed font with the language's own forms, if it needs one: Chinese and Japanese draw 直 differently."""
    faces = next(([face] for face in language.in_use().fonts if QFontDatabase.hasFamily(face)), [])
    # Qt's cache tells two fonts apart by their first family and by how many follow, so each language has its own count.
    return faces and faces * language.codes().index(language.in_use().code)


@cached_per_language()
def families() -> list[str]:
    """The system's face, which suits formulas, comes first; unless it is another language's and has these letters."""
    usual = _system_face()
    if own_faces() and QRawFont.fromFont(QFont(usual)).supportsCharacter(ord(language.in_use().name[0])):
        return [*own_faces(), usual]
    return [QFontInfo(QFont(usual)).family(), *own_faces()] if own_faces() else [usual]


def require_letters(of: Language) -> None:
    """Qt would draw a box for each that no font has, and say nothing."""
    template = Phrase("No font on this computer has the letters of the language “{code}”. Install one, such as {font}.")
    require(not of.fonts or can_draw(of.name), template, code=of.code, font="".join(of.fonts[:1]))


def can_draw(text: str) -> bool:
    layout = QTextLayout(text, QFont(_system_face()))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return all(all(run.glyphIndexes()) for run in layout.glyphRuns())  # glyph 0 is the box


@cache
def _system_face() -> str:
    """Asked once, before the application's font is replaced."""
    return QApplication.font().family()
