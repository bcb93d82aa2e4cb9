"""The settings that stay off the first screen."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QCheckBox, QFormLayout, QSizePolicy, QWidget

from core.phrases import Phrase
from core.scene import edits
from core.scene.frame import Frame
from core.scene.scene import Scene, Start
from core.settings import SETTINGS
from gui.files.sources import given_start
from gui.keys import with_key
from gui.shell.setting_controls import control_for, show_setting
from gui.state.session import Session
from gui.widgets.basic import Choice, button, row
from gui.widgets.dial import Dial
from gui.widgets.panel import Panel
from gui.widgets.text_box import TextBox
from gui.words.marks import with_local_marks
from gui.words.notation import parameter_name
from gui.words.numbers import parse_number
from gui.words.templates import tr

_STARTS = {
    "line": Phrase("The default line"),
    "zero": Phrase("Zero"),
    "random": Phrase("A random draw"),
    "given": Phrase("Typed or dragged weights"),
}
ON_THE_TOOLBAR = ("learning_rate", "l2")  # every other setting is here


class More(Panel):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, every_step=False)
        self.setParent(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # the click that closes it must not add a point
        self.setProperty("role", "popup")
        self.setAccessibleName(tr("More settings"))
        self.controls = {name: control_for(session, name) for name in SETTINGS if name not in ON_THE_TOOLBAR}
        self.start = Choice(tr("Start from"), tr("Where Restart goes"), _STARTS, self._choose_start)
        self.weights = TextBox(
            session,
            tr("Start weights"),
            tr("{b}, then the weights, as descent sees them"),
            self._type_weights,
            "0" * 22,
        )
        self.weights.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.pin = button(
            tr("Pin this run"), with_key(tr("Keep it for comparison; Restart races it"), "pin"), session.pin
        )
        self.unpin = button(tr("Clear pins"), with_key(tr("Remove the pinned runs"), "unpin"), session.unpin)
        form = QFormLayout(self)
        form.setContentsMargins(14, 14, 14, 14)
        rows: list[tuple[str, QWidget]] = [
            (control.accessibleName(), control)
            for control in self.controls.values()
            if not isinstance(control, QCheckBox)
        ]
        rows[1:1] = (tr("Start from"), self.start), (", ".join(map(parameter_name, range(3))) + " …", self.weights)
        for title, control in rows:
            if isinstance(control, Dial):
                control.caption.hide()
            form.addRow(title, control)
        for control in self.controls.values():
            if isinstance(control, QCheckBox):
                form.addRow(control)
        form.addRow(row(self.pin, self.unpin))

    def drop_from(self, anchor: QWidget) -> None:
        self.adjustSize()
        below = 4 if anchor.isWindow() else anchor.height() + 4
        self.move(anchor.mapToGlobal(QPoint(anchor.width() - self.width(), below)))
        self.show()
        self.controls["method"].setFocus()

    def show_frame(self, frame: Frame) -> None:
        scene = frame.scene
        for name, control in self.controls.items():
            show_setting(control, scene.settings, name)
        self.start.show_value(scene.restart.kind)
        weights = scene.restart.theta(scene.problem).tolist()
        while len(weights) > scene.data.n_features + 1 and not any(weights[scene.data.n_features + 1 :]):
            weights.pop()
        self.weights.show_text("  ".join(with_local_marks(f"{weight:.6g}") for weight in weights))
        self.unpin.setEnabled(bool(scene.pins))

    def _choose_start(self, kind: Any) -> None:
        self._restart_from(lambda scene: Start(kind, tuple(scene.theta.tolist()) if kind == "given" else ()))

    def _type_weights(self, typed: str) -> None:
        """Between spaces, a comma inside a number is a decimal comma; with no spaces, commas separate."""
        typed = typed.strip("()[] ")
        parts = re.split(r",?\s+|\s*;\s*" if re.search(r"[\s;]", typed) else ",", typed)
        weights = [parse_number(part, tr("A start weight")) for part in parts if part]
        self._restart_from(partial(given_start, weights))

    def _restart_from(self, start_for: Callable[[Scene], Start]) -> None:
        """The start is made inside the edit, which explains any that is refused."""
        self.session.edit(tr("Start weights"), lambda scene: edits.restarted(scene, restart=start_for(scene)))
