"""Moves the threshold by itself, for a room to watch."""

import math

from PySide6.QtCore import QEasingCurve, QVariantAnimation

from core.logistic import logit, sigmoid
from gui.state.session import Session

REACH = logit(0.9999)  # how far the threshold's controls go, in log-odds
TICKS = (0.001, 0.01, 0.1, 0.5, 0.9, 0.99, 0.999)


def rounded_threshold(z: float) -> float:
    """The threshold near the log-odds z that is short to write: two figures of p or 1 - p, or one below 0.01."""
    tail = float(f"{float(sigmoid(-abs(z))):.{2 if abs(z) < 4.6 else 1}g}")
    return tail if z < 0 else round(1 - tail, 15)


def nudged(threshold: float, direction: int) -> float:
    """The next round threshold up or down."""
    tails = [0, 0.0001, 0.001, 0.005, 0.01, 0.02, *(k / 20 for k in range(1, 11))]
    stops = sorted({*tails, *(round(1 - tail, 4) for tail in tails)})[::direction]
    return next((stop for stop in stops if (stop - threshold) * direction > 1e-12), threshold)


class Sweep(QVariantAnimation):
    """Glides through some log-odds and ends on an exact threshold. Any other hand on the threshold stops it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self._goal, self._shown = session, 0.5, 0.5
        self.setEasingCurve(QEasingCurve.Type.InOutSine)
        self.valueChanged.connect(self._show)
        self.finished.connect(lambda: session.adjust(threshold=self._goal))

    @property
    def running(self) -> bool:
        return self.state() == QVariantAnimation.State.Running

    def toggle(self) -> None:
        """Down past every point's score, up past them all, and home."""
        if self.running:
            self.stop()
            return
        scores = self._session.frame.scores
        low, high = max(scores.min(initial=-2) - 0.5, -REACH), min(scores.max(initial=2) + 0.5, REACH)
        self._glide(self._session.scene.threshold, [(0.25, low), (0.75, high)], 8000)

    def glide_to(self, threshold: float) -> None:
        self._glide(threshold, [], 2000)

    def _glide(self, goal: float, through: list[tuple[float, float]], milliseconds: int) -> None:
        self.stop()
        self._goal, self._shown = goal, self._session.scene.threshold
        start, end = (math.copysign(min(abs(logit(p)), REACH), logit(p)) for p in (self._shown, goal))
        self.setKeyValues([(0.0, start), *((when, float(z)) for when, z in through), (1.0, end)])
        self.setDuration(milliseconds)
        self.start()

    def _show(self, z: float) -> None:
        if self._session.scene.threshold != self._shown:
            self.stop()
        if self.running:
            self._shown = rounded_threshold(z)
            self._session.adjust(threshold=self._shown)
