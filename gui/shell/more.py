"""The settings that stay off the first screen."""

import re
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QCheckBox, QFormLayout, QSizePolicy, QWidget

from core.limits import MAX_DEGREE, require
from core.scene import edits
from core.scene.frame import Frame
from core.scene.scene import Start
from gui.files.sources import given_start
from gui.state.session import Session
from gui.widgets.basic import Choice, button, named, row
from gui.widgets.dial import Dial, Scale
from gui.widgets.panel import Panel
from gui.widgets.text_box import TextBox, number_box
from gui.words.numbers import METHOD_NAMES, parse_number

_STARTS = {"line": "The default line", "zero": "Zero", "random": "A random draw", "given": "Typed or dragged weights"}
_SWITCHES = {
    "standardize": ("Standardize the features", "Descent and the penalty act on (x − mean) / sd"),
    "penalize_intercept": ("Penalize the intercept", "The penalty covers b as well as w"),
    "sum": ("Sum the losses, not their mean", "As many courses write it; the gradient is N times larger"),
}


class More(Panel):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, every_step=False)
        self.setParent(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # the click that closes it must not add a point
        self.setProperty("role", "popup")
        self.setAccessibleName("More settings")
        degrees = {1: "1: a straight line"} | {degree: str(degree) for degree in range(2, MAX_DEGREE + 1)}
        self.method = Choice("Method", "How each step is taken", METHOD_NAMES, partial(self._set, "method"))
        self.start = Choice("Start from", "Where Restart goes", _STARTS, self._choose_start)
        self.weights = TextBox(
            session, "Start weights", "b, then the weights, as descent sees them", self._type_weights, "0" * 22
        )
        self.weights.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.degree = Choice(
            "Degree", "Add polynomial terms, for a curved boundary", degrees, partial(self._set, "degree")
        )
        fraction = Scale(lambda fraction: round(fraction * 10) / 20, lambda value: 2 * value)
        self.held_out = Dial(
            session,
            "Held out",
            "The share of each class that is kept from training",
            fraction,
            partial(self._set, "held_out"),
            "0.00",
        )
        self.held_out.caption.hide()
        self.held_out.slider.setSingleStep(100)
        self.seed = number_box(
            session, "Seed", "For random starts, held-out points and stochastic descent", self._type_seed, "0" * 8
        )
        self.switches = {name: named(QCheckBox(title), title, hint) for name, (title, hint) in _SWITCHES.items()}
        self.pin = button(
            "Pin this run",
            "Keep it for comparison; Restart races it (P)",
            session.pin,
        )
        self.unpin = button("Clear pins", "Remove the pinned runs (Shift+P)", session.unpin)
        form = QFormLayout(self)
        form.setContentsMargins(14, 14, 14, 14)
        for title, widget in (
            ("Method", self.method), ("Start from", self.start), ("b, w₁, w₂ …", self.weights), ("Degree", self.degree),
            ("Held out", self.held_out), ("Seed", self.seed),
        ):  # fmt: skip
            form.addRow(title, widget)
        for name, switch in self.switches.items():
            switch.clicked.connect(lambda on, name=name: self._set(name, on))
            form.addRow(switch)
        form.addRow(row(self.pin, self.unpin))

    def drop_from(self, anchor: QWidget) -> None:
        self.adjustSize()
        below = 4 if anchor.isWindow() else anchor.height() + 4
        self.move(anchor.mapToGlobal(QPoint(anchor.width() - self.width(), below)))
        self.show()
        self.method.setFocus()

    def show_frame(self, frame: Frame) -> None:
        scene, settings = frame.scene, frame.scene.settings
        self.method.show_value(settings.method)
        self.start.show_value(scene.restart.kind)
        weights = scene.restart.theta(scene.problem).tolist()
        while len(weights) > scene.data.n_features + 1 and not any(weights[scene.data.n_features + 1 :]):
            weights.pop()
        self.weights.show_text("  ".join(f"{weight:.6g}" for weight in weights))
        self.degree.show_value(settings.degree)
        self.held_out.show_value(settings.held_out)
        self.seed.show_text(str(settings.seed))
        for name, switch in self.switches.items():
            switch.setChecked(getattr(settings, name))
        self.unpin.setEnabled(bool(scene.pins))

    def _set(self, name: str, value: Any) -> None:
        self.session.edit_settings(name.replace("_", " ").capitalize(), **{name: value})

    def _type_seed(self, seed: float) -> None:
        require(seed.is_integer(), "The seed must be a whole number.")
        self._set("seed", int(seed))

    def _choose_start(self, kind: Any) -> None:
        self._restart_from(Start(kind, tuple(self.session.scene.theta.tolist()) if kind == "given" else ()))

    def _type_weights(self, typed: str) -> None:
        """Between spaces, a comma inside a number is a decimal comma; with no spaces, commas separate."""
        typed = typed.strip("()[] ")
        parts = re.split(r",?\s+|\s*;\s*" if re.search(r"[\s;]", typed) else ",", typed)
        self._restart_from(
            given_start([parse_number(part, "A start weight") for part in parts if part], self.session.scene)
        )

    def _restart_from(self, start: Start) -> None:
        self.session.edit("Start weights", lambda scene: edits.restarted(scene, restart=start))
