"""The axis that both curves share. It follows the current leg, with the one before squeezed in on the left."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from core.arrays import Floats, distinct
from core.model.polynomial import superscript
from core.phrases import Phrase
from core.scene.scene import Scene
from gui.plot.axes import Span, round_up
from gui.words.language import cached_per_language
from gui.words.marks import whole
from gui.words.templates import tr

_EARLIER_SHARE = 0.22
_COLUMNS = 360


@dataclass(frozen=True)
class StepAxis:
    """Places run from 0 at the start of the leg to 1 at `length` steps. The log axis is log(1 + t), so it has a 0."""

    log: bool
    length: int
    first_step: int
    jumped: bool
    earlier: int  # the length of the leg before, or 0 if there was none

    def place(self, offset: Any) -> Any:
        return self._warp(offset, self.length)

    def earlier_place(self, offsets: Any) -> Any:
        """The leg before keeps the shape that it was drawn with."""
        return _EARLIER_SHARE * (self._warp(offsets, self.earlier) - 1)

    def _warp(self, steps: Any, length: int) -> Any:
        return np.log1p(steps) / math.log1p(length) if self.log else steps / length

    @cached_property
    def samples(self) -> Floats:
        """Offsets a pixel or two apart."""
        fractions = np.linspace(0, 1, _COLUMNS)
        offsets = (np.expm1(fractions * math.log1p(self.length)) if self.log else fractions * self.length).round()
        return distinct(offsets)

    @cached_property
    def span(self) -> Span:
        steps = (
            [0, *(10**k for k in range(9))] if self.log else [round(v) for v, _ in Span(0, self.length).round_ticks(5)]
        )
        plus = "+" if self.first_step else ""
        ticks = tuple((float(self.place(step)), plus + self._written(step)) for step in steps if step <= self.length)
        since = (
            Phrase("steps since the jump to the best fit")
            if self.jumped
            else Phrase("steps since the edit at step {n:,}")
        )
        title = tr(since, n=self.first_step) if self.first_step else tr("step")
        if self.log:
            title = tr("{title} (log scale)", title=title)
        return Span(-_EARLIER_SHARE if self.earlier else 0, 1, title, ticks)

    def _written(self, step: int) -> str:
        return f"10{superscript(round(math.log10(step)))}" if self.log and step > 1000 else whole(step)


_axis = cached_per_language(8)(StepAxis)


def step_axis(scene: Scene, reached: int) -> StepAxis:
    reached = max([reached, 10, *(pin.iterate.offset for pin in scene.pins if pin.iterate)])
    length = round(round_up(reached, (1,) if scene.view.log_steps else (1, 2, 5)))
    earlier = max(int(np.ptp(scene.earlier[-1].steps)), 1) if scene.earlier else 0
    return _axis(scene.view.log_steps, length, scene.leg.first_step, scene.leg.jumped, earlier)
