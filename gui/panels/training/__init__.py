"""The Training tab: the loss and the weight norm, step by step."""

import math
from functools import partial

import numpy as np

from core.scene.frame import Frame
from core.scene.history import HELD_OUT, LOSS, NORM, OBJECTIVE
from gui.panels.training.measure_plot import Guide, MeasurePlot, Series
from gui.panels.training.step_axis import StepAxis, step_axis
from gui.plot.ink import Stroke, pin_stroke
from gui.state.session import Session
from gui.theme import look
from gui.widgets.basic import button, column, group, label
from gui.widgets.panel import Figure, Panel
from gui.widgets.readout import Readout
from gui.words.numbers import DASH, number, pin_labels


class TrainingTab(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.loss_plot = MeasurePlot("loss_plot", "Loss against the step", LOSS)
        self.norm_plot = MeasurePlot("norm_plot", "Weight norm against the step", NORM)
        self.loss_title, self.norm_title = label(role="title"), label(role="title")
        self.others = Readout("Objective and held-out loss", 0.93, "muted", right=True)
        self.loss, self.norm = (
            Readout(name, 1.3, "accent", right=True, room_for="0.00000000") for name in ("Loss", "Weight norm")
        )
        self.log_steps = button(
            "log steps", "A logarithmic step axis (L)", partial(session.toggle_view, "log_steps"), "chip", True
        )
        self.log_loss = button(
            "log axis", "A logarithmic loss axis (Shift+L)", partial(session.toggle_view, "log_loss"), "chip", True
        )
        loss = Figure(
            "Loss",
            group(column(self.others, (self.loss_plot, 1), gap=0)),
            self.loss_title,
            self.log_loss,
            None,
            self.loss,
        )
        norm = Figure("Weight norm", self.norm_plot, self.norm_title, self.log_steps, None, self.norm)
        self.setLayout(column((loss, 15), (norm, 16)))

    def show_frame(self, frame: Frame) -> None:
        scene, settings, measures, colors = frame.scene, frame.scene.settings, frame.iterate.measures, look.colors
        axis = step_axis(scene, frame.history.last.offset)
        curve, own = frame.history.curve(frame.iterate, axis.samples), Stroke(colors.accent, 3)
        names = pin_labels(scene) if scene.pins else [""]
        losses, norms, others = [], [], []
        for k, pin in enumerate(scene.pins):
            if pin.history and pin.iterate:
                theirs = pin.history.curve(pin.iterate, axis.samples)
                norms.append(Series(theirs, NORM, pin_stroke(k)))
                if pin.settings.probabilistic == settings.probabilistic:
                    losses.append(Series(theirs, LOSS, pin_stroke(k), names[k + 1]))
        for shown, measure, stroke, name in (
            (settings.penalty, OBJECTIVE, Stroke(colors.muted, 2, "dot"), "with penalty"),
            (frame.has_held_out, HELD_OUT, Stroke(colors.bad, 2.6, "dash"), "held out"),
        ):
            if shown and frame.run.trainable:
                losses.append(Series(curve, measure, stroke, name))
                others.append(f"{name} {self._written(frame, measure)}")
        if frame.run.trainable:
            losses.append(
                Series(curve, LOSS, own, names[0] or ("training" if frame.has_held_out else "loss" if others else ""))
            )
            norms.append(Series(curve, NORM, own))
        optimum = frame.optimum
        self.loss_plot.show_series(frame, axis, losses, optimum.loss if optimum else None)
        self.norm_plot.show_series(
            frame, axis, norms, math.hypot(*optimum.theta[1:]) if optimum else None, _growth(frame, axis)
        )
        self.loss_title.setText("Mistakes" if not settings.probabilistic else "Loss (sum)" if settings.sum else "Loss")
        self.norm_title.setText("Standardized ‖w‖" if settings.standardize else "Weight norm ‖w‖")
        self.loss.set_text(self._written(frame, LOSS) if frame.run.trainable else DASH)
        self.norm.set_text(number(measures[NORM], steady=True))
        self.others.set_text("   ".join(others) + " ")
        self.others.setVisible(bool(others))
        self.log_steps.setChecked(scene.view.log_steps)
        self.log_loss.setChecked(scene.view.log_loss)
        self.log_loss.setVisible(settings.probabilistic)
        for plot, measure, now in ((self.loss_plot, LOSS, self.loss), (self.norm_plot, NORM, self.norm)):
            plot.setAccessibleDescription(
                f"From {number(curve.values[0, measure])} to {now.text()} at step {scene.step:,}"
            )

    def _written(self, frame: Frame, measure: int) -> str:
        value = frame.iterate.measures[measure]
        return number(value, steady=True) if frame.scene.settings.probabilistic else f"{value:,.0f}"


def _growth(frame: Frame, axis: StepAxis) -> Guide | None:
    """Theory gives the slope against ln t and leaves the height open, so the line passes through the current point."""
    settings, margin = frame.scene.settings, frame.diagnosis.geometry.max_margin if frame.diagnosis else None
    if not ("growth" in frame.scene.view.overlays and margin and not settings.l2 and settings.method in ("gd", "sgd")):
        return None
    slope, steps = math.hypot(*margin.theta[1:]), axis.samples[1:]
    values = frame.iterate.measures[NORM] + slope * np.log(steps / max(frame.iterate.offset, 1))
    return Guide(axis.place(steps), values, f"theory: {number(slope, 3, steady=True)} ln t + constant")
