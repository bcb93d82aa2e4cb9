"""A leg being walked: its steps so far, and why it stopped."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from ..arrays import Floats
from ..diagnosis.diagnosis import Diagnosis, Geometry, diagnose
from ..limits import MAX_STEPS
from ..methods import METHODS
from ..methods.method import Goal, Stop, StopReason
from ..model.design import Design
from ..progress import report_progress
from .history import EDGES, LOSS, History, Iterate, Iterates, bucket_of
from .problem import Problem

_AHEAD = 2_000_000  # numbers that may be touched for steps that nobody has asked for yet
_LONGEST_WALK = 8192


@dataclass(frozen=True, eq=False)
class Leg:
    """The part of a run between two edits. Its every step follows from these, at any speed.

    start: the weights, in the coordinates that descent runs in.
    first_step: the number of the step at which it starts. An offset counts steps from there.
    jumped: whether it starts on a best fit that was jumped to.
    """

    problem: Problem
    start: Floats
    first_step: int = 0
    jumped: bool = False


class Run:
    """Walks a leg on request, and keeps its history."""

    def __init__(self, leg: Leg, history: History | None = None, like: "Run | None" = None) -> None:
        """`like` lends its design and geometry, if it has the same points."""
        self.leg, self.settings = leg, leg.problem.settings
        self._geometry: Geometry | None = None
        if like and like.leg.problem.shares_design_with(leg.problem):
            self.design: Design = like.design
            self._geometry = like._geometry
            leg.problem.borrow_features(like.leg.problem)
        else:
            self.design = leg.problem.design()
        self.objective = leg.problem.objective(self.design)
        self._held_out = replace(self.objective, X=self.design.held_out_X, y=self.design.held_out_y)
        self.method = METHODS[self.settings.method](self.objective, **vars(self.settings))
        self.diagnosis: Diagnosis | None = None
        self._recent = self._ahead = Iterates(0, np.empty((0, 0)), np.empty((0, 0)))
        self.history = history or History.starting(self._start())

    @property
    def trainable(self) -> bool:
        return len(self.design.y) > 0

    @property
    def end(self) -> int:
        """The offset past which there are no steps, as far as is known."""
        return self.history.stop[0] if self.history.stop else MAX_STEPS - self.leg.first_step

    def diagnose(self, geometry: Geometry | None = None) -> Diagnosis:
        """Changes nothing, so another thread may call it. `geometry` is that of this design, if it is known."""
        return diagnose(self.design, self.objective, self._geometry or geometry)

    def adopt(self, diagnosis: Diagnosis) -> None:
        """Take the diagnosis, which may show that the run has arrived already."""
        self.diagnosis, self._geometry = diagnosis, diagnosis.geometry
        if not self.history.stop:
            self.history = replace(self.history, stop=self._stop(Iterates.of(self.history.last)))

    def reach(self, offset: int) -> int:
        """Walk on to `offset`, and return it, or the offset at which the leg stops short of it."""
        for _ in self.walks_to(offset):
            pass
        return min(offset, self.history.last.offset)

    def walks_to(self, offset: int) -> Iterator[Iterates]:
        """Take and record the steps that are missing, some at a time. Each walk starts where the last ended."""
        if not self.trainable:
            return
        if offset > self.history.last.offset and not self.diagnosis:
            self.adopt(self.diagnose())  # the stopping step depends on the optimum, and must not depend on timing
        while (last := self.history.last).offset < min(offset, self.end):
            report_progress(last.offset / offset)
            # A walk no longer than the leg so far wastes at most half the work when the leg stops inside it.
            longest = min(max(last.offset, self.method.first_walk), _LONGEST_WALK)
            walk = self._onward(last, min(min(offset, self.end) - last.offset, longest))
            self._recent = walk.between(last.offset, self.end)
            self.history = self.history.extended(self._recent)
            yield self._recent

    def _onward(self, last: Iterate, count: int) -> Iterates:
        """A lone step costs as much as a dozen, so slow playback takes some ahead and hands them out one by one."""
        end = last.offset + count
        if last.offset not in self._ahead or end not in self._ahead:
            ahead = min(self.method.first_walk // 4, _AHEAD // self.design.X.size, last.offset, self.end - last.offset)
            self.foresee(self.walk(last, max(count, ahead)))
        return self._ahead.between(last.offset, end)

    def knows(self, offset: int) -> bool:
        """Whether it can reach this offset, or its end, without taking a step."""
        offset = min(offset, self.end) if self.trainable else 0
        return offset <= self.history.last.offset or offset in self._ahead

    def one_further(self) -> Iterates:
        """The steps that it knows and has not reached, and one more.

        Another thread may call it. It changes only what the method remembers of its last steps, which is replaced
        whole, and used only from the very same weights.
        """
        last, ahead = self.history.last, self._ahead
        known = ahead.between(last.offset, MAX_STEPS) if last.offset in ahead else Iterates.of(last)
        return known.followed_by(self.walk(known.last, 1))

    def foresee(self, walk: Iterates) -> None:
        """Keep some steps for when they are asked for. They start at one that has been reached."""
        self._ahead = walk
        if not self.history.stop and (stop := self._stop(walk)):
            self.history = replace(self.history, stop=stop)

    def after(self, iterate: Iterate) -> Iterate:
        """The next one, even past the end. Changes nothing, so another thread may call it."""
        if iterate.offset + 1 in (ahead := self._ahead):
            return ahead[iterate.offset + 1]
        # A method may have worked ahead for the next walk. Looking with a copy leaves that work where it is.
        run = copy(self)
        run.method = copy(run.method)
        return run.walk(iterate, 1).last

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
        yield Iterates.of(iterate)
        while iterate.offset < offset:
            report_progress(iterate.offset / offset)
            count = min(offset - iterate.offset, max(4, min(4096, 20_000_000 // self.design.X.size)))
            walk = self.walk(iterate, count)
            iterate = walk.last
            yield Iterates(walk.first + 1, walk.thetas[1:], walk.measures[1:])

    def walk(self, start: Iterate, count: int) -> Iterates:
        """Take steps without recording them."""
        with np.errstate(all="ignore"):  # overflow is how divergence shows itself; `_stop` looks for it
            return self._measured(start.offset, *self.method.walk(start.theta, start.offset, count))

    def _start(self) -> Iterate:
        thetas = self.leg.start[None]
        with np.errstate(all="ignore"):
            return self._measured(0, thetas, self.method.losses(self.objective, thetas))[0]

    def _measured(self, first: int, thetas: Floats, losses: Floats) -> Iterates:
        objectives = losses + self.objective.penalty.values(thetas)
        norms = reduce(np.hypot, thetas.T[1:], 0.0)
        held_out_losses = self.method.losses(self._held_out, thetas)
        return Iterates(first, thetas, np.column_stack([losses, objectives, norms, held_out_losses]))

    def _stop(self, walk: Iterates) -> Stop | None:
        """Where the method says that it is done, or else the last step before it diverges."""
        # Just short of overflow, so that whatever is derived from the last step is finite too.
        finite = (np.abs(walk.thetas) < 1e150).all(axis=1) & (walk.measures < 1e300).all(axis=1)
        sound = walk if finite.all() else walk.head(max(1, int(finite.argmin())))
        optimum = self.diagnosis.optimum if self.diagnosis else None
        goal = Goal(optimum.scores, optimum.objective) if optimum else None
        if stop := self.method.stop(sound.thetas, sound.measures[:, LOSS], goal):
            offset = walk.first + stop[0]
            return (offset, stop[1]) if offset <= self.end else None
        return None if finite.all() else (walk.first + len(sound.thetas) - 1, "diverged")
