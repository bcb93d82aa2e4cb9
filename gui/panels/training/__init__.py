"""The Training tab: the loss and the weight norm, step by step."""

from functools import partial

from core.scene.frame import Frame
from core.scene.history import HELD_OUT, LOSS, NORM, OBJECTIVE
from gui.keys import with_key
from gui.panels.training.measure_plot import Guide, MeasurePlot, Series
from gui.panels.training.step_axis import StepAxis, step_axis
from gui.plot.ink import Stroke, pin_stroke
from gui.state.session import Session
from gui.theme import look
from gui.widgets.basic import button, column, group, label
from gui.widgets.panel import Figure, Panel
from gui.widgets.readout import Readout
from gui.words.marks import whole
from gui.words.notation import in_use
from gui.words.numbers import DASH, number
from gui.words.run_names import run_names
from gui.words.templates import tr


class TrainingTab(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.loss_plot = MeasurePlot("loss_plot", tr("Loss against the step"), LOSS)
        self.norm_plot = MeasurePlot("norm_plot", tr("Weight norm against the step"), NORM)
        self.loss_title, self.norm_title = label(role="title"), label(role="title")
        self.others = Readout(tr("Loss alone and held-out loss"), 0.93, "muted", right=True)
        self.loss = Readout(tr("Loss"), 1.3, "accent", right=True, room_for="0.000000")
        self.norm = Readout(tr("Weight norm"), 1.3, "accent", right=True, room_for="0.0000")
        self.log_steps = button(
            tr("log steps"),
            with_key(tr("A logarithmic step axis"), "log steps"),
            partial(session.toggle_view, "log_steps"),
            "chip",
            True,
        )
        self.log_loss = button(
            tr("log scale"),
            with_key(tr("A logarithmic loss axis"), "log loss"),
            partial(session.toggle_view, "log_loss"),
            "chip",
            True,
        )
        loss = Figure(
            "loss",
            tr("Loss"),
            group(column(self.others, (self.loss_plot, 1), gap=0)),
            self.loss_title,
            self.log_loss,
            None,
            self.loss,
        )
        norm = Figure(
            "weight-norm", tr("Weight norm"), self.norm_plot, self.norm_title, self.log_steps, None, self.norm
        )
        self.setLayout(column((loss, 15), (norm, 16)))

    def show_frame(self, frame: Frame) -> None:
        settings, view = frame.scene.settings, frame.scene.view
        self.loss_title.setText(_loss_title(settings.sum, settings.penalized) if frame.has.loss else tr("Mistakes"))
        self.norm_title.setText(tr("Standardized {norm}" if settings.standardize else "Weight norm {norm}"))
        self.log_steps.setChecked(view.log_steps)
        self.log_loss.setChecked(view.log_loss)
        self.log_loss.setVisible(frame.has.loss)
        self.loss_plot.start_afresh()
        self.norm_plot.start_afresh()
        self._show_curves(frame)
        self._show_numbers(frame)
        self.others.setVisible(bool(self.others.text()))

    def show_step(self, frame: Frame) -> None:
        if not (self.loss_plot.keeps_up_with(frame) and self.norm_plot.keeps_up_with(frame)):
            self._show_curves(frame)
        self._show_numbers(frame)

    def _show_numbers(self, frame: Frame) -> None:
        self.loss.set_text(self._written(frame, self.loss_plot.measure) if frame.n_training else DASH)
        self.norm.set_text(number(frame.iterate.measures[NORM], steady=True))
        self.others.set_text(
            "   ".join(f"{name} {self._written(frame, k)}" for k, name in _other_losses(frame).items())
        )
        for plot, now in ((self.loss_plot, self.loss), (self.norm_plot, self.norm)):
            first, step = number(frame.history.values[0, plot.measure]), frame.scene.step
            plot.setAccessibleDescription(
                tr("From {first} to {now} at step {n:,}", first=first, now=now.text(), n=step)
            )

    def _show_curves(self, frame: Frame) -> None:
        scene, settings, colors = frame.scene, frame.scene.settings, look.colors
        axis = step_axis(scene, frame.history.last.offset)
        curve, own = frame.history.curve(frame.iterate, axis.samples), Stroke(colors.accent, 3)
        names = run_names(scene) if scene.pins else [""]
        losses, norms = [], []
        # What is minimized is the bold curve. With no penalty it is the loss.
        bold = self.loss_plot.measure = OBJECTIVE if frame.has.loss else LOSS
        penalized = settings.penalized and frame.has.loss
        for k, pin in enumerate(scene.pins):
            if pin.history and pin.iterate:
                theirs = pin.history.curve(pin.iterate, axis.samples)
                norms.append(Series(theirs, NORM, pin_stroke(k)))
                if pin.settings.has.loss == frame.has.loss:
                    losses.append(Series(theirs, bold, pin_stroke(k), names[k + 1]))
        strokes = {LOSS: Stroke(colors.muted, 2, "dot"), HELD_OUT: Stroke(colors.bad, 2.6, "dash")}
        losses += [Series(curve, measure, strokes[measure], name) for measure, name in _other_losses(frame).items()]
        if frame.n_training:
            plain_name = tr("with penalty") if penalized else tr("training") if frame.n_held_out else ""
            losses.append(Series(curve, bold, own, names[0] or plain_name))
            norms.append(Series(curve, NORM, own))
        optimum = frame.shown_optimum
        self.loss_plot.show_series(frame, axis, losses, optimum.objective if optimum else None)
        self.norm_plot.show_series(frame, axis, norms, optimum.norm if optimum else None, _growth(frame, axis))

    def _written(self, frame: Frame, measure: int) -> str:
        value = frame.iterate.measures[measure]
        return number(value, steady=True) if frame.has.loss else whole(value)


def _other_losses(frame: Frame) -> dict[int, str]:
    """The measures that are drawn beside the one that is minimized, with their names."""
    others = {}
    if frame.n_training and frame.has.loss and frame.scene.settings.penalized:
        others[LOSS] = tr("loss alone")
    if frame.n_training and frame.n_held_out:
        others[HELD_OUT] = tr("held out")
    return others


def _loss_title(summed: bool, penalized: bool) -> str:
    if not in_use().names_objective:
        name = tr("Loss (sum)") if summed else tr("Loss")
        return tr("{loss} + penalty", loss=name) if penalized else name
    name = tr("Cost J") if penalized else tr("Loss J")  # a loss never includes the penalty
    return tr("{name} (sum)", name=name) if summed else name


def _growth(frame: Frame, axis: StepAxis) -> Guide | None:
    offsets = axis.samples[1:]
    if "growth" not in frame.scene.view.overlays or not (theory := frame.norm_in_theory(offsets)):
        return None
    growth, norms = theory
    return Guide(axis.place(offsets), norms, tr("theory: {growth} ln t + constant", growth=number(growth, 3, True)))
