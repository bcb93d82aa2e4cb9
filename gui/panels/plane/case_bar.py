"""A new case: its values to type, and what the model says of it."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from core.limits import require
from core.phrases import Phrase
from core.scene.frame import Frame
from gui.guard import guarded
from gui.plot.plot import ARROWS
from gui.state.session import Session
from gui.widgets.basic import button, label, row
from gui.widgets.readout import Readout
from gui.widgets.text_box import TextBox
from gui.words.names import feature_names
from gui.words.numbers import parse_number, ratio
from gui.words.readings import decision_text, score_text
from gui.words.templates import tr


@guarded
class CaseBox(TextBox):
    """It is given the focus unasked. So until a value is begun, it leaves the window any key that cannot begin one."""

    takes_words = False
    _unasked = False

    def offer(self) -> None:
        self.setFocus()
        self.selectAll()
        self._unasked = True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._unasked = False
        super().mousePressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and self._leaves(event):
            return False
        return super().event(event)

    def _leaves(self, event: QKeyEvent) -> bool:
        typed = event.text()
        begins = typed.isdigit() or typed in tuple("+-−.,") or (self.takes_words and typed.isalpha())
        is_other = event.key() in ARROWS or (typed != "" and typed.isprintable() and not begins)
        return self._unasked and not self.isModified() and is_other


class CaseBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.boxes = [
            CaseBox(
                session, tr("Feature {n} of the new case", n=j + 1), tr("Type a value"), partial(self._type, j), "0" * 8
            )
            for j in range(2)
        ]
        self.reading = Readout(tr("What the model says of the new case"), bold=True, lines=2)
        self.remove = button("×", tr("Remove the new case"), partial(session.adjust_view, case=()), "chip")
        self.setLayout(row(label("◆", "case"), *self.boxes, (self.reading, 1), self.remove, gap=4, margins=(4, 0)))

    def show_frame(self, frame: Frame) -> None:
        data, case = frame.scene.data, frame.case
        assert case
        self.boxes[1].setVisible(data.n_features > 1)
        for j, (box, value) in enumerate(zip(self.boxes, case.x, strict=False)):
            box.takes_words = bool(words := data.words_of(j))
            if words and value in (0, 1):
                box.show_text(words[int(value)])
            else:
                box.show_number(value)
        parts = [score_text(frame, case), decision_text(frame, case)]
        optimum = frame.optimum
        if "band" in frame.scene.view.overlays and optimum and optimum.uncertainty and not frame.unfinished:
            (low,), (high,) = optimum.band(np.array([case.x]))
            parts.insert(1, tr("(95%: {low} to {high})", low=ratio(round(low, 4)), high=ratio(round(high, 4))))
        # Only the wide gaps may break a line.
        self.reading.set_text("   ".join(part.replace(" ", "\u00a0") for part in "   ".join(parts).split("   ")))

    def _type(self, feature: int, typed: str) -> None:
        scene = self._session.scene
        case, name = list(scene.view.case), feature_names(scene.data)[feature]
        if words := scene.data.words_of(feature):
            choices = [*(word.casefold() for word in words), "0", "1"]
            template = Phrase("{name} must be “{first}” or “{second}”.")
            require(typed.strip().casefold() in choices, template, name=name, first=words[0], second=words[1])
            case[feature] = float(choices.index(typed.strip().casefold()) % 2)
        else:
            case[feature] = parse_number(typed, name)
        low, high = scene.bounds[2 * feature : 2 * feature + 2]
        self._session.adjust_view(case=tuple(case), bounds=scene.view.bounds if low < case[feature] < high else None)
