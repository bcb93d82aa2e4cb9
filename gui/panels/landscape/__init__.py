"""The Landscape tab: the objective over two parameters, and its curvature at the current weights."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QTimer

from core.arrays import Floats
from core.diagnosis.landscape import SAMPLE, Landscape
from core.phrases import Phrase
from core.scene import edits
from core.scene.frame import Frame
from core.scene.scene import Start
from core.scene.surveys import can_be_profiled, contours_key, estimated, is_profiled, surveyed
from gui.panels.landscape.contours import ContourPlot
from gui.plot.axes import Span
from gui.plot.typeset import Box, Sheet, line, matrix, note, result, stack, text
from gui.state.session import Session
from gui.state.worker import Worker
from gui.widgets.basic import Choice, button, column, group, label, row
from gui.widgets.panel import Figure, Panel
from gui.widgets.readout import Readout
from gui.words.excuses import NO_POINTS
from gui.words.marks import in_a_list
from gui.words.notation import in_use, parameter_name
from gui.words.numbers import number
from gui.words.templates import tr

_CHOOSERS = (
    (Phrase("Parameter across"), Phrase("The parameter plotted across")),
    (Phrase("Parameter upwards"), Phrase("The parameter plotted upwards")),
)
_AT_ONCE = 1200  # up to this many points, each frame has a survey of its own
_PROFILED_AT_ONCE = 150  # a profile costs several slices
_SOON_EXACT = 20_000  # up to this many points, contours that the view has outgrown may stay until the next survey


class LandscapeTab(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.plot, self.curvature = ContourPlot(), Sheet(tr("The Hessian"), 1.1)
        self.choosers = [
            Choice(tr(name), tr(hint), dict[int, str](), partial(self._choose, k), "title")
            for k, (name, hint) in enumerate(_CHOOSERS)
        ]
        self.fixed = Readout(tr("Where the other parameters are held"), 0.93, "muted", right=True)
        self.sliced = button(
            tr("Slice"),
            tr("Hold the third parameter where it is now"),
            partial(session.toggle_view, "sliced"),
            "chip",
            True,
        )
        self.hessian = button(
            tr("Hessian"),
            tr("Show the curvature at the current weights"),
            partial(session.toggle_view, "hessian"),
            "chip",
            True,
        )
        foot = row(self.sliced, self.hessian, (self.fixed, 1), gap=4, margins=(4, 0))
        picture = group(column((self.plot, 4), (self.curvature, 1), foot))
        title = label(tr("J over" if in_use().names_objective else "Objective"), "title")
        self.setLayout(column(Figure("landscape", tr("Landscape"), picture, title, *self.choosers, None)))
        self.worker = Worker(self)
        self._rest = QTimer(self, singleShot=True, interval=120)  # between surveys, so that playback has the processor
        self._rest.timeout.connect(self.refresh)
        # An estimate waits for the end of this turn, in which a tab that is being opened is laid out several times.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(lambda: self._begin())
        self._begin: Callable[[], None] = self.refresh
        self._view: object = None  # that of the survey on screen, or on its way
        self._subject: object = None  # what the landscape is of; if it changes, the old one is withdrawn
        self._surveyed: object = None
        self._contours: object = None  # what those on screen, or on their way, are of
        self._step = 0
        self.plot.pressed.connect(self._hold)
        self.plot.released.connect(self._let_go)
        self.plot.dragged.connect(lambda x, y: session.drag(partial(self._start_at, x, y)))
        self.plot.nudged.connect(self._nudge_start)
        self.plot.resized.connect(self.refresh)

    @property
    def pair(self) -> tuple[int, int]:
        count, axes = len(self.session.scene.theta), self.session.scene.view.axes
        return axes if max(axes) < count and axes[0] != axes[1] else (1, 2 % count)

    @property
    def settled(self) -> bool:
        return not (self.worker.busy or self._rest.isActive() or self._soon.isActive())

    def show_frame(self, frame: Frame) -> None:
        pair, theta = self.pair, frame.iterate.theta
        for chooser, index in zip(self.choosers, pair, strict=True):
            chooser.offer({k: parameter_name(k) for k in range(len(theta))})
            chooser.show_value(index)
        excuse = _excuse(frame)
        view, profiled = frame.scene.view, is_profiled(frame)
        self.sliced.setVisible(can_be_profiled(frame))
        self.sliced.setChecked(view.sliced)
        self.hessian.setChecked(view.hessian)
        self.curvature.setVisible(view.hessian)
        subject = excuse or (frame.objective_key, pair, profiled)
        if subject != self._subject:
            self._subject, self._surveyed, self._contours, self._view = subject, None, None, None
            self.worker.cancel()
            self._rest.stop()
            self._soon.stop()
            self._show(None, 0)
        if excuse:
            self.plot.show_spans(Span(0, 1), Span(0, 1), excuse=excuse)
            return
        low, high = self.plot.frame_view(frame, pair)
        self._survey(frame, low, high)
        self._caption(frame)

    def _survey(self, frame: Frame, low: Floats, high: Floats) -> None:
        """If this frame needs one: at once for a few points, or else in a thread, after an estimate if need be."""
        view, shown, step = (low.tolist(), high.tolist()), self.plot.landscape, frame.scene.step
        contours = contours_key(frame), view
        wanted = contours, frame.scene.view.hessian and frame.iterate.theta.tolist()
        same = shown if contours == self._contours and shown and not shown.estimated else None
        at_once = frame.n_training <= (_PROFILED_AT_ONCE if is_profiled(frame) and not same else _AT_ONCE)
        needs_estimate = view != self._view and frame.n_training > (_SOON_EXACT if self._view else SAMPLE)
        pair = self.pair  # now, since the scene may be another by the time that the work begins

        def begin() -> None:
            self._surveyed, self._contours, self._view = wanted, contours, view
            work = partial(surveyed, frame, pair, low, high, same)
            if at_once:
                self._show(work(), step)
                return
            if needs_estimate:
                self._rest.stop()
                self._show(estimated(frame, pair, low, high), step)
                self._caption(frame)
            self.worker.start(work, partial(self._surveyed_in_background, step))

        if needs_estimate:
            self._begin = begin
            self._soon.start()
            return
        self._soon.stop()
        if wanted != self._surveyed and (self.settled or (at_once and not self.worker.busy)):
            begin()

    def _surveyed_in_background(self, step: int, landscape: Landscape) -> None:
        self._show(landscape, step)
        self._rest.start()
        self._caption(self.session.frame)

    def _show(self, landscape: Landscape | None, step: int) -> None:
        self._step = step
        self.plot.show_landscape(landscape)
        self.curvature.show_box(_curvature(landscape) if landscape else text(""))
        self.fixed.set_text("")

    def _caption(self, frame: Frame) -> None:
        if not (landscape := self.plot.landscape):
            self.fixed.set_text(tr("surveying…"))
            return
        others = [k for k in range(len(landscape.theta)) if k not in landscape.axes]
        parts = [tr("estimate")] if landscape.estimated else []
        if landscape.profiled:
            parts.append(tr("a profile: {name} at its best everywhere", name=parameter_name(others[0])))
        elif len(others) == 1:
            name, value = parameter_name(others[0]), number(landscape.theta[others[0]])
            parts.append(tr("a slice: {name} held at {value}", name=name, value=value))
        if len(others) > 1:
            parts.append(tr("a slice: others as at step {n:,}", n=self._step))
        elif self._is_stale(landscape, frame):
            parts.append(tr("as at step {n:,}", n=self._step))
        self.fixed.set_text(caption := ", ".join(parts))
        low, high = number(landscape.levels[-1]), number(landscape.levels[0])
        self.plot.setAccessibleDescription(
            tr("Contours from {low} to {high}; {caption}", low=low, high=high, caption=caption)
        )

    def _is_stale(self, landscape: Landscape, frame: Frame) -> bool:
        follows_the_run = frame.scene.view.hessian or (len(landscape.theta) > 2 and not landscape.profiled)
        return follows_the_run and not np.array_equal(landscape.theta, frame.iterate.theta)

    def _choose(self, which: int, index: int) -> None:
        pair = list(self.pair)
        pair[1 - which] = pair[which] if pair[1 - which] == index else pair[1 - which]
        pair[which] = index
        self.session.adjust_view(axes=tuple(pair))

    def _hold(self) -> None:
        self.plot.holds_still = True
        self.session.begin_gesture()

    def _let_go(self) -> None:
        self.plot.holds_still = False
        self.session.end_gesture()

    def _start_at(self, x: float, y: float) -> None:
        theta = self.session.scene.theta.copy()
        theta[list(self.pair)] = x, y
        self.session.edit(
            tr("Start here"), lambda scene: edits.restarted(scene, restart=Start("given", tuple(theta.tolist())))
        )

    def _nudge_start(self, right: int, up: int) -> None:
        if not self.plot.excuse:
            x, y = self.session.scene.theta[list(self.pair)]
            self._start_at(x + right * self.plot.axes.x.length / 30, y + up * self.plot.axes.y.length / 30)


def _excuse(frame: Frame) -> str:
    if not frame.has.optimum:
        template = Phrase("{method} has no probabilities, so it descends no such landscape.")
        return tr(template, method=frame.scene.settings.wording.subject)
    return "" if frame.n_training else tr(NO_POINTS)


def _curvature(landscape: Landscape) -> Box:
    listed = [number(value, 3) for value in landscape.eigenvalues]
    if len(listed) <= 3:
        shown, template = list(range(len(listed))), Phrase("in the order {names}")
    else:
        shown, template = list(landscape.axes), Phrase("in the order {names} (a part of H)")
        listed = [listed[0], "…", listed[-1]]
    entries = matrix([[text(number(landscape.hessian[i, j], 3)) for j in shown] for i in shown])
    order = note(tr(template, names=", ".join(map(parameter_name, shown))))
    ratio = landscape.condition_number
    condition = number(ratio, 3) if ratio else tr("singular, to rounding")
    facts = stack(
        note(tr("eigenvalues")),
        text(in_a_list(listed)),
        line(note(tr("condition number") + " "), result(condition)),
        align="l",
        gap=0.05,
    )
    return line(stack(line("H = ", entries), order, gap=0.05), "  ", facts)
