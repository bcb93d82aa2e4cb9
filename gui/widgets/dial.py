"""A slider with its caption and a number to type."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.state.session import Session
from gui.widgets.basic import label, row
from gui.widgets.slider import Slider
from gui.widgets.text_box import number_box
from gui.words.marks import with_local_marks
from gui.words.numbers import fitted


@dataclass(frozen=True)
class Scale:
    """Between a slider's fraction of the way and the value that it stands for."""

    value_at: Callable[[float], float]
    fraction_of: Callable[[float], float]
    ticks: tuple[tuple[float, str], ...] = ()  # values, some of them written out as Python would


def linear_scale(high: float, stops: int) -> Scale:
    """From 0, in so many equal steps."""
    return Scale(lambda fraction: round(fraction * stops) * high / stops, lambda value: value / high)


def log_scale(low: float, high: float, zero: bool = False) -> Scale:
    """Values have two figures. With `zero`, the left end means 0."""
    length = math.log(high / low)
    return Scale(
        lambda fraction: 0.0 if zero and fraction < 0.015 else float(f"{low * math.exp(fraction * length):.2g}"),
        lambda value: math.log(value / low) / length if value else 0.0,
    )


class Dial(QWidget):
    """A caption, a slider and its number. One drag is one gesture."""

    def __init__(
        self,
        session: Session,
        name: str,
        hint: str,
        scale: Scale,
        chosen: Callable[[float], object],
        room_for: str = "0.0001",
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.scale, self.caption, self.slider = scale, label(name), Slider(name, hint)
        self.slider.show_ticks([(scale.fraction_of(value), with_local_marks(words)) for value, words in scale.ticks])
        self.box = number_box(session, name, hint, chosen, room_for, "value")
        self.setLayout(row(self.caption, (self.slider, 1), self.box, gap=2))
        self.slider.sliderPressed.connect(session.begin_gesture)
        self.slider.sliderReleased.connect(session.end_gesture)
        self.slider.moved.connect(lambda fraction: session.drag(lambda: chosen(scale.value_at(fraction))))

    def show_slider(self, shown: bool) -> None:
        self.slider.setVisible(shown)
        self.setSizePolicy(
            QSizePolicy.Policy.Preferred if shown else QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred
        )

    def show_value(self, value: float, text: str = "") -> None:
        self.slider.reading = text or fitted(value, 8)
        self.slider.show_fraction(self.scale.fraction_of(value))
        if text:
            self.box.show_text(text)
        else:
            self.box.show_number(value)
