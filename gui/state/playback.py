"""Play and pause: turns the passing of time into steps."""

import math
import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from core.limits import MAX_STEPS
from core.scene import edits
from gui.state.session import Session
from gui.words.templates import tr

AUTO, FASTEST = 0.0, math.inf  # any other speed is in steps a second
AUTO_PAUSE = 1_000_000
FRAME = 1 / 62
_LONGEST_FRAME = 0.029  # a little under a thirtieth of a second, since steps come whole and painting varies
_LOOK_AGAIN = 2  # milliseconds, while a thread is taking the next step
_KEEPING_UP = 3000, 0.002  # the most steps, and seconds, that each move of a drag takes


def auto_speed(offset: int) -> float:
    """4 steps/s at the start of a leg, doubling every two seconds: so it rises in step with the steps taken."""
    return 4 + offset * math.log(2) / 2


def swing_speed(offset: int) -> float:
    """After an edit: 30 steps/s, doubling five times a second up to 8,000, so that the line is seen to swing home."""
    return max(min(30 + offset * math.log(2) * 5, 8000), auto_speed(offset))


def playback_of(session: Session) -> "Playback | None":
    """None for the session of an export, which never plays."""
    return session.findChild(Playback)


class Playback(QObject):
    changed = Signal()  # playing, or the speed

    def __init__(self, session: Session, speed: float = AUTO) -> None:
        super().__init__(session)
        self.session, self.speed = session, speed
        self._usual_speed = AUTO
        self._until, self._document = MAX_STEPS, session.document
        self._resumes = False  # it stopped by itself, having arrived, so an edit sets it going again
        self._wanted: int | None = None  # a step that was asked for while the diagnosis was under way
        self._last_tick = self._owed = self._overhead = 0.0
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        session.edited.connect(self._after_edit)
        session.adjusted.connect(self._take_wanted_step)
        session.adjusted.connect(self._note_document)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def would_restart(self) -> bool:
        """Whether Play would go back to the start, as the run has ended."""
        return self.session.trainer.finished and self.session.scene.step > 0 and self.session.frame.n_training > 0

    @property
    def _follows_edits(self) -> bool:
        """Whether the pace is that of a run under way. A lesson's steps, which have an end, keep their own."""
        return self.speed == AUTO and self._until == MAX_STEPS and self.session.scene.leg.first_step > 0

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        elif not self.session.frame.n_training:
            self.session.noticed.emit(tr("There is nothing to learn from yet: click the canvas to add points."))
        else:
            if self.would_restart:
                self.restart()
            self.play()

    def play(self, until: int = MAX_STEPS) -> None:
        """Play, at most to the step numbered `until`."""
        self._until, self._resumes = until, False
        self._last_tick, self._owed = time.perf_counter(), 0.0
        self._timer.start(0)
        self.changed.emit()

    def pause(self) -> None:
        self._resumes = False
        self._timer.stop()
        self.changed.emit()

    def seek(self, offset: int) -> None:
        self.pause()
        self.session.go_to(offset)
        self._wanted = max(offset, 0) if self.session.scheduler.waiting else None

    def step(self, count: int) -> None:
        self.seek((self.session.trainer.offset if self._wanted is None else self._wanted) + count)

    def restart(self) -> None:
        if self.session.scene.step or self.session.trainer.reached:
            self.session.edit(tr("Restart"), edits.restarted)

    def race(self) -> None:
        """From the start, against ten times the learning rate."""
        before = self.session.scene
        self.session.edit(tr("Race"), edits.raced)
        self.session.scheduler.catch_up()
        if self.session.scene.leg is not before.leg:
            self.play()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        if self.playing:
            self.play(self._until)
        self.changed.emit()

    def toggle_fastest(self) -> None:
        if self.speed != FASTEST:
            self._usual_speed = self.speed
        self.set_speed(self._usual_speed if self.speed == FASTEST else FASTEST)

    def _tick(self) -> None:
        session, now = self.session, time.perf_counter()
        is_slow = session.scheduler.has_slow_steps and not session.scheduler.waiting
        if is_slow and not session.scheduler.look_ahead():
            self._timer.setInterval(_LOOK_AGAIN)
            return
        elapsed, self._last_tick = now - self._last_tick, now
        offset = session.trainer.offset
        speed = self.speed or (swing_speed if self._follows_edits else auto_speed)(offset)
        if speed == FASTEST:
            count, seconds, interval = MAX_STEPS, self._time_to_spare(elapsed), 0.0
        elif speed <= 60 and not self._follows_edits:
            count, seconds, interval = 1, 0.01, 1 / speed
        else:
            due, self._owed = divmod(self._owed + speed * min(elapsed, 0.1), 1)
            seconds = 0.002 if session.in_gesture else min(self._time_to_spare(elapsed), 0.01)
            count, interval = int(due), FRAME
        count = min(count, 1) if is_slow else count
        until = self._until - session.scene.leg.first_step
        until = min(until, AUTO_PAUSE) if self.speed == AUTO and offset < AUTO_PAUSE else until
        session.go_to(max(min(offset + count, until), offset), seconds)
        waiting = session.scheduler.waiting
        if (milliseconds := round(1000 * (FRAME if waiting else interval))) != self._timer.interval():
            self._timer.setInterval(milliseconds)
        if session.trainer.offset >= until or (session.trainer.finished and not waiting):
            self.pause()
            arrived = session.frame.stop_reason in ("converged", "no-mistakes")
            self._resumes = arrived or session.trainer.offset == AUTO_PAUSE

    def _time_to_spare(self, elapsed: float) -> float:
        """For steps: what is left of a frame after the time that painting has been taking."""
        self._overhead += 0.3 * (max(elapsed - self.session.scheduler.walked, 0) - self._overhead)
        return max(_LONGEST_FRAME - self._overhead, 0.004)

    def _after_edit(self, continued: bool) -> None:
        resumes, self._resumes, self._wanted = self._resumes and continued, False, None
        if self.session.document is not self._document:
            self.pause()
        elif continued and self.session.scene.leg.jumped and not self.playing:
            self._resumes = True
        elif resumes or self.playing:
            self._carry_on(resumes)

    def _carry_on(self, resumes: bool) -> None:
        if resumes:
            self._until = MAX_STEPS
        if self.session.in_gesture and self._follows_edits:
            self.session.scheduler.go_to(*_KEEPING_UP)
        if resumes and self.session.trainer.finished:
            self._resumes = True
        elif resumes:
            self.play()
        if self.playing and self._follows_edits:
            # While the hand moves, each move is the frame; the timer takes over when it rests.
            self._timer.start(round(1000 * FRAME * (2 if self.session.in_gesture else 1)))

    def _note_document(self) -> None:
        """One that the scene was given without an edit, as at launch, is not other work."""
        self._document = self.session.document

    def _take_wanted_step(self) -> None:
        if self._wanted is not None and not self.session.scheduler.waiting:
            self.seek(self._wanted)
