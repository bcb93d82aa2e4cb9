"""A leg being walked: its steps so far, and why it stopped."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from ..arrays import Floats
from ..diagnosis.diagnosis import CONVERGED, Diagnosis, Geometry, diagnose
from ..limits import MAX_STEPS
from ..methods.method import METHODS
from ..model.objective import Objective
from ..progress import report_progress
from .history import EDGES, History, Iterate, Iterates, StopReason, bucket_of
from .problem import Design, Problem


@dataclass(frozen=True, eq=False)
class Leg:
    """A problem and where it starts. Every step of a leg follows from these, at any speed."""

    problem: Problem
    start: Floats  # in the coordinates that descent runs in
    first_step: int = 0


class Run:
    def __init__(self, leg: Leg, history: History | None = None, like: "Run | None" = None) -> None:
        """`like` lends its design and geometry, if it has the same points."""
        self.leg, self.settings = leg, leg.problem.settings
        like = like if like and like.leg.problem.shares_design_with(leg.problem) else None
        self.design: Design = like.design if like else Design(leg.problem)
        self._geometry: Geometry | None = like._geometry if like else None
        self.objective = Objective.of(self.design.X, self.design.y, self.settings)
        self.method = METHODS[self.settings.method](self.objective, self.settings)
        self._held = Objective.of(self.design.held_out_X, self.design.held_out_y, self.settings)
        self._witness = 0
        self.diagnosis: Diagnosis | None = None
        self._recent = Iterates(0, np.empty((0, 0)), np.empty((0, 0)))
        if history is None:
            with np.errstate(all="ignore"):
                start = leg.start[None]
                history = History.starting(self._measured(0, start, self.method.losses(self.objective, start))[0])
        self.history = history

    @property
    def trainable(self) -> bool:
        return len(self.design.y) > 0

    def diagnose(self, geometry: Geometry | None = None) -> Diagnosis:
        """Changes nothing, so another thread may call it. `geometry` is that of this design, if it is known."""
        return diagnose(self.design, self.objective, self._geometry or geometry)

    def adopt(self, diagnosis: Diagnosis) -> None:
        self.diagnosis, self._geometry = diagnosis, diagnosis.geometry
        last = self.history.last
        if not self.history.stop:
            self.history = replace(
                self.history, stop=self._stop(Iterates(last.offset, last.theta[None], last.measures[None]))
            )

    def reach(self, offset: int) -> int:
        """Walk on to `offset`, and return it, or the offset at which the leg stops short of it."""
        if not self.trainable:
            return 0
        if offset > self.history.last.offset and not self.diagnosis:
            self.adopt(self.diagnose())  # the stopping step depends on the optimum, and must not depend on timing
        while (last := self.history.last).offset < min(offset, self.end):
            report_progress(last.offset / offset)
            # A walk no longer than the leg so far wastes at most half the work when the leg stops inside it.
            longest = min(max(last.offset, 4 if self.settings.method == "newton" else 64), 8192)
            walk = self.walk(last, min(min(offset, self.end) - last.offset, longest))
            stop = self.history.stop or self._stop(walk)
            self._recent = walk.cut(stop[0] - last.offset + 1) if stop else walk
            self.history = replace(self.history.extended(self._recent), stop=stop)
        return min(offset, self.history.last.offset)

    @property
    def end(self) -> int:
        return self.history.stop[0] if self.history.stop else MAX_STEPS - self.leg.first_step

    def stop_reason(self, offset: int) -> StopReason | None:
        if offset < self.end:
            return None
        return self.history.stop[1] if self.history.stop else "step-limit"

    def at(self, offset: int) -> Iterate:
        """The exact weights at a step already reached."""
        if offset == self.history.last.offset:
            return self.history.last
        if offset not in self._recent:
            bucket = bucket_of(offset)
            start = self.history.checkpoint(bucket)
            if start.offset == offset:
                return start
            self._recent = self.walk(start, min(int(EDGES[bucket + 1]), self.history.last.offset) - start.offset)
        return self._recent[offset]

    def replay(self, offset: int) -> Iterator[Iterates]:
        """Every step from the start of the leg to `offset`, once each."""
        iterate = self.history.checkpoint(0)
        yield Iterates(0, iterate.theta[None], iterate.measures[None])
        while iterate.offset < offset:
            report_progress(iterate.offset / offset)
            count = min(offset - iterate.offset, max(4, min(4096, 20_000_000 // self.design.X.size)))
            walk = self.walk(iterate, count)
            iterate = walk[iterate.offset + count]
            yield Iterates(walk.first + 1, walk.thetas[1:], walk.measures[1:])

    def walk(self, start: Iterate, count: int) -> Iterates:
        """Take steps without recording them."""
        with np.errstate(all="ignore"):  # overflow is how divergence shows itself; `_stop` looks for it
            return self._measured(start.offset, *self.method.walk(start.theta, start.offset, count))

    def _measured(self, first: int, thetas: Floats, losses: Floats) -> Iterates:
        held_out = self.method.losses(self._held, thetas)
        norms = reduce(np.hypot, thetas.T[1:], 0.0)
        return Iterates(
            first, thetas, np.column_stack([losses, losses + self.objective.penalties(thetas), norms, held_out])
        )

    def _stop(self, walk: Iterates) -> tuple[int, StopReason] | None:
        # Just short of overflow, so that whatever is derived from the last step is finite too.
        finite = (np.abs(walk.thetas) < 1e150).all(axis=1) & (walk.measures < 1e300).all(axis=1)
        good = len(walk.thetas) if finite.all() else max(1, int(finite.argmin()))
        if self.settings.method == "perceptron":
            if (flawless := np.flatnonzero(walk.measures[:good, 0] == 0)).size:
                offset = walk.first + int(flawless[0]) + len(self.design.y)  # it takes one more pass to find out
                return (offset, "no-mistakes") if offset <= self.end else None
        elif self.settings.method != "sgd" and (row := self._first_converged(walk.thetas[:good])) is not None:
            return walk.first + row, "converged"
        return None if finite.all() else (walk.first + good - 1, "diverged")

    def _first_converged(self, thetas: Floats) -> int | None:
        """Every step is tested, but most are ruled out by one point: the one that was furthest off last time."""
        if not (self.diagnosis and self.diagnosis.optimum):
            return None
        X, best = self.design.X, self.diagnosis.optimum.scores
        rows = np.arange(len(thetas))
        while (rows := rows[np.abs(thetas[rows] @ X[self._witness] - best[self._witness]) <= CONVERGED]).size:
            gaps = np.abs(X @ thetas[rows[0]] - best)
            self._witness = int(gaps.argmax())
            if gaps[self._witness] <= CONVERGED:
                return int(rows[0])
            rows = rows[1:]
        return None
