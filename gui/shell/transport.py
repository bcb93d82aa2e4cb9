"""Below the plots: play, the timeline, the speed and the threshold."""

import math
from functools import partial, reduce

from PySide6.QtCore import QSize
from PySide6.QtGui import QFontMetrics

from core.logistic import logit
from core.phrases import Phrase
from core.scene.frame import Frame
from core.scene.history import EDGES, bucket_of
from gui.keys import key_of, with_key
from gui.shell.bar import Bar
from gui.shell.setting_controls import dial_for, show_setting
from gui.state.playback import AUTO, FASTEST, Playback
from gui.state.session import Session
from gui.state.sweep import REACH, TICKS, rounded_threshold
from gui.theme import look
from gui.widgets.basic import Choice, button, row, set_caption
from gui.widgets.dial import Dial, Scale
from gui.widgets.icons import set_icon
from gui.widgets.readout import Readout
from gui.widgets.slider import Slider
from gui.words.language import cached_per_language
from gui.words.marks import with_local_marks
from gui.words.templates import tr, translated

_SPEEDS = (1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 300.0, 1000.0, 10_000.0)
_PLAY, _PAUSE, _REPLAY = Phrase("Play"), Phrase("Pause"), Phrase("Replay")
_SYMBOLS = {"learning_rate": "{α}", "l2": "{λ}"}
_LOG_ODDS = Scale(
    lambda fraction: rounded_threshold((2 * fraction - 1) * REACH),
    lambda p: (logit(p) / REACH + 1) / 2,
    tuple((p, f"{p:g}" if k % 2 else "") for k, p in enumerate(TICKS)),
)


@cached_per_language()
def _widest_step(digits: int) -> str:
    return tr("step {n:,}", n=int("8" * max(digits, 4)))


class Transport(Bar):
    def __init__(self, session: Session, playback: Playback) -> None:
        super().__init__(session, every_step=True)
        self._playback = playback
        self.buttons = {
            "restart": button("", with_key(tr("Restart"), "restart"), playback.restart),
            "back": button("", with_key(tr("One step back"), "step back"), partial(playback.step, -1)),
            "play": button(tr("Play"), with_key(tr("Play or pause"), "play"), playback.toggle, "primary"),
            "forward": button("", with_key(tr("One step"), "step"), partial(playback.step, 1)),
        }
        self.timeline = Slider(tr("Timeline"), tr("Drag to go back over the steps since the last edit"))
        self.timeline.moved.connect(self._scrub)
        self.step = Readout(tr("Step"), bold=True, room_for="0", ground="window")
        self.speed = Choice(
            tr("Speed"),
            tr("Auto starts slowly and doubles every two seconds. {key} switches to fastest.", key=key_of("fastest")),
            dict[float, str](),
            playback.set_speed,
        )
        self.threshold = Dial(
            session,
            tr("Threshold"),
            with_key(tr("The probability from which a point is called class 1"), "lower threshold", "raise threshold"),
            _LOG_ODDS,
            lambda p: session.adjust(threshold=p),
            "0.00001",
        )
        self.dials = {name: dial_for(session, name) for name in _SYMBOLS}
        for name, dial in self.dials.items():
            dial.caption.setText(tr(_SYMBOLS[name]))
            dial.hide()
        self.fill(
            row(*self.buttons.values(), (self.timeline, 1), self.step),
            row(self.speed, *((dial, 3) for dial in self.dials.values()), (self.threshold, 6), gap=10),
            (4, 3),
        )
        playback.changed.connect(self.restyle)
        session.adjusted.connect(self._show_values)
        self._show_values()

    def show_dials(self, shown: bool) -> None:
        """Those of the toolbar, while it is away."""
        for dial in self.dials.values():
            dial.setVisible(shown)
        self.share_width((6, 7) if shown else (4, 3))
        self._show_values()

    def restyle(self) -> None:
        for name, widget in self.buttons.items():
            set_icon(
                widget,
                "pause" if name == "play" and self._playback.playing else name,
                look.colors.paper if name == "play" else "",
            )
            widget.setMinimumSize(self._play_button_size() if name == "play" else QSize(look.px(42), look.px(32)))
        self._name_the_play_button()
        speed = self._playback.speed
        rates = sorted({*_SPEEDS, speed} - {AUTO, FASTEST})
        fixed = {rate: tr("1 step/s") if rate == 1 else tr("{n:,g} steps/s", n=rate) for rate in rates}
        self.speed.offer({AUTO: tr("Auto speed"), **fixed, FASTEST: tr("Fastest")})
        self.speed.show_value(speed)

    def _name_the_play_button(self) -> None:
        caption = _PAUSE if self._playback.playing else _REPLAY if self._playback.would_restart else _PLAY
        if (words := translated(caption)) != self.buttons["play"].text():
            set_caption(self.buttons["play"], words)

    def _play_button_size(self) -> QSize:
        """With room for any caption, so that it holds still."""
        metrics = QFontMetrics(look.font(bold=True))
        words = reduce(QSize.expandedTo, (metrics.size(0, tr(caption)) for caption in (_PLAY, _PAUSE, _REPLAY)))
        return (words + QSize(look.px(46), look.px(15))).expandedTo(QSize(look.px(92), look.px(32)))

    def show_frame(self, frame: Frame) -> None:
        trainer = self.session.trainer
        warp = math.log1p if frame.scene.view.log_steps else float
        self.timeline.show_fraction(warp(trainer.offset) / warp(trainer.reached) if trainer.reached else 0)
        self.step.set_text(tr("step {n:,}", n=frame.scene.leg.first_step + trainer.offset))
        # By how far the run has been, so that the timeline keeps its length while it is dragged.
        self.step.make_room_for(_widest_step(len(str(frame.scene.leg.first_step + trainer.reached))))
        self._name_the_play_button()
        self.timeline.reading = self.step.text()

    def _show_values(self) -> None:
        scene = self.session.scene
        self.threshold.show_value(
            scene.threshold,
            with_local_marks(f"{scene.threshold:.2f}") if round(scene.threshold, 2) == scene.threshold else "",
        )
        for name, dial in self.dials.items():
            show_setting(dial, scene.settings, name)
        # There is no room for three sliders, so those that the open tab is not about are only their numbers.
        is_deciding, is_crowded = scene.view.tab == "threshold", not self.dials["l2"].isHidden()
        for dial in self.dials.values():
            dial.show_slider(not is_deciding)
        self.threshold.show_slider(is_deciding or not is_crowded)
        self.threshold.setEnabled(scene.settings.has.probabilities)

    def _scrub(self, fraction: float) -> None:
        """The timeline has the scale of the step axis, and lands on checkpoints, which need no replay."""
        reached = self.session.trainer.reached
        offset = round(
            math.expm1(fraction * math.log1p(reached)) if self.session.scene.view.log_steps else fraction * reached
        )
        self._playback.seek(offset if offset == reached else int(EDGES[bucket_of(offset)]))
        self.refresh()
