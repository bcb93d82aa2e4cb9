"""The live equation, in the fullest form that there is room for."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from core.model.dataset import symbols
from core.model.polynomial import Coordinates, Model, Term
from core.scene.frame import Frame
from gui.guard import guarded
from gui.plot.ink import text_width
from gui.state.session import Session
from gui.theme import look
from gui.widgets.basic import tip
from gui.widgets.readout import Readout
from gui.words.equation import Form, equation, origin_and_digits
from gui.words.language import cached_per_language
from gui.words.names import GLYPHS, factor_names, predicted_event
from gui.words.notation import Notation, in_use
from gui.words.templates import tr


@guarded
class Equation(Readout):
    def __init__(self, session: Session) -> None:
        super().__init__(tr("Equation"), 1.25, whole=self._in_full)
        self._session = session
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.uses_symbols = False  # x₁ and x₂, where the features' own names are too long

    def show_frame(self, frame: Frame) -> None:
        _, wanted = as_written(frame)
        brief = tr("{p_of}({event})", event=GLYPHS[1])
        # With names, the line below says what is predicted, and has more room. The key always does.
        if frame.scene.data.is_named or not in_use().p_takes_event:
            wanted = wanted._replace(left=(brief := tr("{p}")))
        self._form = _fitting(frame.model.terms, wanted, brief, self.width(), look.version, in_use())
        self.uses_symbols = self._form.names != wanted.names
        self.show_step(frame)

    def show_step(self, frame: Frame) -> None:
        model, form = as_written(frame)[0] if self._form.sparse else frame.model, self._form
        if not frame.shows("numbers"):  # so that no sign is given away
            model = replace(model, scaled=np.ones(len(model.terms)), coordinates=Coordinates.raw(model.n_features))
            form = form._replace(origin=(0.0,) * model.n_features)
        self.set_text(equation(model, form, frame.has.probabilities))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._session.toggle_overlay("fit-table")

    def _in_full(self) -> str:
        frame = self._session.frame
        return tip(equation(*as_written(frame, digits=10), frame.has.probabilities))


def as_written(frame: Frame, digits: int = 0) -> tuple[Model, Form]:
    """With every term, and the usual digits unless others are given."""
    data, model, sparse = frame.scene.data, frame.model, frame.scene.settings.l1_in_force > 0
    origin, usual_digits = origin_and_digits(data, model.degree)
    digits = digits or usual_digits
    if sparse and model.degree > 1 and model.coordinates.origin.any():
        # The zeros are those of the powers about the mean. Multiplied out, they would be lost.
        decimals = digits - np.ceil(np.log10(model.coordinates.scale)).astype(int)
        origin = tuple(map(round, model.coordinates.origin.tolist(), decimals.tolist()))
        model = replace(model, coordinates=Coordinates(np.array(origin), model.coordinates.scale))
    return model, Form(factor_names(data), origin, digits, len(model.terms), predicted_event(data), sparse)


@cached_per_language(16)
def _fitting(
    terms: tuple[Term, ...], wanted: Form, brief: str, room: int, look_version: int, notation: Notation
) -> Form:
    """Judged on typical numbers, so that the form holds still while they change.

    The look and the notation change the width, so they are part of the cache's key.
    """
    n_features = len(wanted.names)
    typical = Model(terms, np.full(len(terms), -0.05), Coordinates(np.array(wanted.origin), np.ones(n_features)))
    short = wanted._replace(names=symbols(n_features), left=brief)
    forms = [wanted._replace(most=5), *(short._replace(most=most) for most in (5, 3, 2, 1))]
    return next(
        (form for form in forms if text_width(equation(typical, form, True), look.font(0.8)) <= room), forms[-1]
    )
