"""The shapes and text sizes that a figure comes in, whatever the window's."""

from dataclasses import dataclass

from core.phrases import Phrase

# The name to show, and the width and height of all the plots in pixels.
SHAPES = {
    "wide": (Phrase("Wide (2:1), under a slide's title"), 1280, 620),
    "16:9": (Phrase("Whole slide (16:9)"), 1280, 720),
    "4:3": (Phrase("Standard (4:3)"), 1280, 960),
    "square": (Phrase("Square"), 1120, 1120),
    "tall": (Phrase("Tall (3:4), for a page"), 900, 1200),
}
TEXT_SIZES = {
    "small": (Phrase("Small"), 0.85),
    "normal": (Phrase("Normal"), 1.0),
    "large": (Phrase("Large"), 1.25),
    "largest": (Phrase("Largest"), 1.5),
}
_PANEL_ZOOM = 1.4  # a panel by itself has the room of two or three


@dataclass(frozen=True)
class Format:
    """Text is made larger by laying the figure out smaller and magnifying it, so lines and markers grow with it."""

    shape: str = "wide"
    text_size: str = "normal"

    @property
    def size(self) -> tuple[int, int]:
        return SHAPES[self.shape][1:]

    def zoom(self, one_panel: bool = False) -> float:
        return TEXT_SIZES[self.text_size][1] * (_PANEL_ZOOM if one_panel else 1)


USUAL = Format()
