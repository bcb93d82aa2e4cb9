"""Colours, type and line weights. Everything that paints reads them from `look` as it paints."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PySide6.QtGui import QColor, QFont, QFontInfo, QPalette
from PySide6.QtWidgets import QApplication

from gui.files.places import ASSETS
from gui.fonts import families
from gui.words import language
from gui.words.language import cached_per_language


@dataclass(frozen=True)
class Colors:
    window: str
    paper: str
    border: str
    grid: str
    text: str
    muted: str
    accent: str
    accent_wash: str
    class_0: str
    class_1: str
    shades: tuple[str, str]  # the canvas where a class is certain
    good: str
    good_wash: str
    warning_wash: str
    bad: str
    bad_wash: str
    series: tuple[str, str, str, str]  # pinned runs, and other curves that must be told apart

    @property
    def classes(self) -> tuple[str, str]:
        return self.class_0, self.class_1


LIGHT = Colors(
    window="#f3f4f7", paper="#ffffff", border="#c9ced8", grid="#e9ebf0", text="#1a2130", muted="#505a6c",
    accent="#5636c4", accent_wash="#ebe6fc", class_0="#0066a4", class_1="#b84a00", shades=("#b5d8f1", "#fddcbf"),
    good="#0c6e46", good_wash="#e2f4e9", warning_wash="#fff3d2", bad="#b3203a", bad_wash="#fde7e9",
    series=("#00727a", "#b0207c", "#7a5c00", "#3d4759"),
)  # fmt: skip
DARK = Colors(
    window="#12151c", paper="#1c202b", border="#454d60", grid="#2b3140", text="#eef1f6", muted="#aeb7c8",
    accent="#b9a6ff", accent_wash="#322a58", class_0="#62bdf2", class_1="#ffa552", shades=("#123a59", "#5c3618"),
    good="#66d9a3", good_wash="#17382b", warning_wash="#42381a", bad="#ff94a3", bad_wash="#48222a",
    series=("#4fd8df", "#ff94d2", "#e6cb5a", "#c9d1e0"),
)  # fmt: skip

BASE_FONT = 14  # pixels


class Look:
    colors = LIGHT
    scale = 1.0  # of type and everything sized with it
    stroke = 1.0  # of lines and markers
    version = 0  # rises with every change, for whatever keeps a picture
    _applied: object = None
    _building = False

    def font(self, size: float = 1.0, bold: bool = False) -> QFont:
        return _font(round(BASE_FONT * self.scale * size), bold)

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def apply(self, colors: Colors, scale: float, stroke: float) -> None:
        if self._applied == (applied := (colors, scale, stroke, language.in_use())):
            return
        self._applied = applied
        self.colors, self.scale, self.stroke, self.version = colors, scale, stroke, self.version + 1
        QApplication.setPalette(_palette(colors))
        QApplication.setFont(self.font())
        if not self._building:
            _app().setStyleSheet(self.style_sheet())

    @contextmanager
    def building(self) -> Iterator[None]:
        """Qt styles a widget again whenever it changes parent, so a new style sheet waits until all are in place."""
        self._building, version = True, self.version
        try:
            yield
        finally:
            self._building = False
            if self.version != version:
                _app().setStyleSheet(self.style_sheet())

    @contextmanager
    def borrowed(self, colors: Colors) -> Iterator[None]:
        """These colours at the usual size, for widgets on no screen. The window must not get to paint meanwhile."""
        before = self.colors, self.scale, self.stroke, self.version
        self.colors, self.scale, self.stroke = colors, 1.0, 1.0
        self.version = -2 if colors is DARK else -1  # never one of the window's, so no kept picture is mistaken
        try:
            yield
        finally:
            self.colors, self.scale, self.stroke, self.version = before

    def style_sheet(self) -> str:
        colors = self.colors
        sizes = {f"px{length}": f"{self.px(length)}px" for length in range(2, 25)}
        arrows = Path(ASSETS, "dark" if colors is DARK else "light").as_posix()
        values = vars(colors) | sizes | {"icons": arrows, "case": colors.series[1]}
        return (ASSETS / "style.qss").read_text("utf-8") % values


look = Look()


def _app() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app


@cache
def color(name: str, alpha: float = 1.0) -> QColor:
    result = QColor(name)
    result.setAlphaF(alpha)
    return result


@cache
def blend(first: str, second: str, fraction: float) -> str:
    """An opaque colour `fraction` of the way to the second: cheaper to draw with than a translucent one."""
    a, b = QColor(first), QColor(second)
    channels = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    return "#" + "".join(f"{round(start + fraction * (end - start)):02x}" for start, end in channels)


@cached_per_language()
def _font(pixels: int, bold: bool) -> QFont:
    font = QFont(families())
    font.setHintingPreference(QApplication.font().hintingPreference())
    font.setPixelSize(pixels)
    font.setBold(bold)
    font.setFeature(QFont.Tag("tnum"), 1)  # digits of one width, so that a changing number holds still
    if QFontInfo(font).family() == "DejaVu Sans":  # its anchor for p̂'s hat is a line too high
        font.setFeature(QFont.Tag("mark"), 0)
    return font


def _palette(colors: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(color(colors.paper), color(colors.window))
    for roles, name in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), colors.text),
        ((role.Base, role.ToolTipBase, role.HighlightedText), colors.paper),
        ((role.AlternateBase,), colors.accent_wash),
        ((role.Highlight, role.Link, role.Accent), colors.accent),
        ((role.PlaceholderText,), colors.muted),
    ):
        for each in roles:
            palette.setColor(each, color(name))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, color(blend(colors.muted, colors.paper, 0.35)))
    return palette
