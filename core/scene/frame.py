"""One moment of a scene, with everything that the panels show of it. Each number is computed when first asked for."""

import math
from dataclasses import dataclass
from functools import cached_property

from ..arrays import Bools, Floats
from ..decisions.threshold import Confusion, Ranking
from ..diagnosis.diagnosis import Diagnosis, Optimum
from ..model.features import Model
from .history import History, Iterate, StopReason
from .run import Run
from .scene import Scene
from .update import Update, explain


@dataclass(frozen=True, eq=False)
class Moment:
    """What follows from the weights alone, and so is kept while the threshold or the view moves."""

    run: Run
    iterate: Iterate

    @cached_property
    def model(self) -> Model:
        return self.run.leg.problem.model(self.iterate.theta)

    @cached_property
    def scores(self) -> Floats:
        return self.run.design.scores(self.iterate.theta)

    @cached_property
    def training_scores(self) -> Floats:
        design = self.run.design
        return self.scores.compress(~design.held_out) if len(design.held_out_y) else self.scores

    @cached_property
    def training_ranking(self) -> Ranking:
        return Ranking(self.training_scores, self.run.design.y)

    @cached_property
    def held_out_ranking(self) -> Ranking:
        return Ranking(self.scores.compress(self.run.design.held_out), self.run.design.held_out_y)

    @cached_property
    def next(self) -> Iterate:
        return self.run.walk(self.iterate, 1)[self.iterate.offset + 1]

    @cached_property
    def update(self) -> Update:
        return explain(self.run, self.iterate, self.next)


@dataclass(frozen=True, eq=False)
class Frame:
    scene: Scene
    moment: Moment
    history: History
    diagnosis: Diagnosis | None  # None without training points, and while it is being worked out
    stop_reason: StopReason | None

    @property
    def run(self) -> Run:
        return self.moment.run

    @property
    def iterate(self) -> Iterate:
        return self.moment.iterate

    @property
    def optimum(self) -> Optimum | None:
        """None where there is none, and for the perceptron, which seeks none."""
        return self.diagnosis.optimum if self.diagnosis and self.scene.settings.probabilistic else None

    @property
    def has_held_out(self) -> bool:
        return len(self.run.design.held_out_y) > 0

    @property
    def cut(self) -> float:
        return self.scene.settings.cut(self.scene.threshold)

    @cached_property
    def predicted(self) -> Bools:
        return self.moment.scores >= self.cut

    def confusion(self, held_out: bool = False) -> Confusion:
        if not self.has_held_out:
            return Confusion.of(self.predicted, self.scene.data.y)
        among = self.run.design.held_out == held_out
        return Confusion.of(self.predicted.compress(among), self.scene.data.y.compress(among))

    def correct(self, held_out: bool = False) -> int:
        counts = self.confusion(held_out)
        return int(counts.tp + counts.tn)

    @property
    def scores_held_out(self) -> bool:
        """Whether the Threshold tab is scoring the held-out points."""
        return self.scene.view.score_held_out and self.has_held_out

    @property
    def ranking(self) -> Ranking:
        return self.moment.held_out_ranking if self.scores_held_out else self.moment.training_ranking

    @property
    def point(self) -> int | None:
        """The chosen point, if it still exists."""
        point = self.scene.view.point
        return point if point is not None and point < len(self.scene.data) else None

    @property
    def point_in_use(self) -> int | None:
        """The point that the next step of a one-point method will use."""
        visits = self.run.method.visits(self.iterate.offset, 1) if self.run.trainable else None
        return None if visits is None or self.stop_reason else self.run.design.point_of(int(visits[0]))

    @property
    def shifted(self) -> bool:
        """Whether the threshold has moved the boundary from p = 0.5."""
        return not math.isclose(self.cut, 0, abs_tol=1e-12)
