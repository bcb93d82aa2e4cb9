"""The live equation, in the fullest form that there is room for."""

import math
from functools import lru_cache

import numpy as np

from core.model.dataset import Dataset, symbols
from core.model.features import Model, Term
from core.scene.frame import Frame
from gui.plot.ink import text_width
from gui.state.session import Session
from gui.theme import look
from gui.widgets.basic import tip
from gui.widgets.readout import Readout
from gui.words.equation import equation


class Equation(Readout):
    def __init__(self, session: Session) -> None:
        super().__init__("Equation", 1.25, whole=self._in_full)
        self._session = session
        self.names: tuple[str, ...] = ()  # the features' own, or x₁ and x₂ where those are too long

    def show_frame(self, frame: Frame) -> None:
        data, model = frame.scene.data, frame.model
        digits = _digits(data, model.degree)
        self.names, most = _form(model.terms, data.feature_names, digits, self.width(), look.version)
        self.set_text(equation(model, self.names, frame.has.probabilities, most, digits))

    def _in_full(self) -> str:
        scene, model = self._session.scene, self._session.frame.model
        return tip(equation(model, scene.data.feature_names, scene.settings.has.probabilities, len(model.terms), 10))


def _digits(data: Dataset, degree: int) -> int:
    """Far from the origin the terms cancel, and a calculator needs more digits to get z right."""
    offsets = [min(abs(low), abs(high)) / (high - low) for low, high in data.extents if high > low]
    return min(4 + int(math.log10(max([1, *offsets]))) * degree, 12)


@lru_cache(16)
def _form(
    terms: tuple[Term, ...], names: tuple[str, ...], digits: int, room: int, look_version: int
) -> tuple[tuple[str, ...], int]:
    """The names, and how many weights. Judged on typical numbers, so that the form holds still while they change."""
    typical, short = Model(terms, np.full(len(terms), -0.05)), symbols(len(names))
    forms = [(names, 5), (short, 5), (short, 3), (short, 2)]
    fitting = (
        form for form in forms if text_width(equation(typical, form[0], True, form[1], digits), look.font(0.8)) <= room
    )
    return next(fitting, (short, 1))
