"""A scene at one step, with everything that the panels show of it. Each number is computed when first asked for."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, wraps
from typing import Any, TypeVar, cast

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..decisions.threshold import Confusion, Ranking
from ..diagnosis.diagnosis import Optimum
from ..diagnosis.landscape import Landscape, survey, unit_moves
from ..diagnosis.separation import MaxMargin
from ..methods.method import Method
from ..model.design import Design
from ..model.polynomial import Model
from .history import NORM, Iterate, Iterates, bucket_of
from .next_step import NextStep
from .run import Run
from .scene import Pin, Scene

T = TypeVar("T")


def _kept(compute: "Callable[[Frame], T]") -> "cached_property[T]":
    """For what follows from the weights alone, and so is kept while the threshold or the view moves."""

    @wraps(compute)
    def look_up(frame: "Frame") -> T:
        if compute not in frame._known:
            frame._known[compute] = compute(frame)
        return cast(T, frame._known[compute])

    return cached_property(look_up)


class Frame:
    """What a panel may ask.

    iterate: the weights on screen, and their measures.
    diagnosis: None without training points, and while it is being worked out.
    stop_reason: why there is no step after this one, if there is none.
    held_out: for each point, whether it is kept from training.
    """

    def __init__(self, scene: Scene, run: Run, iterate: Iterate, previous: "Frame | None" = None) -> None:
        self.scene, self.iterate, self._run = scene, iterate, run
        self.history, self.diagnosis, self.stop_reason = run.history, run.diagnosis, run.stop_reason(iterate.offset)
        self.has = scene.settings.has
        self.held_out = run.design.held_out
        self.n_training, self.n_held_out = len(run.design.y), len(run.design.held_out_y)
        self._known: dict[object, Any] = previous._known if previous and previous.iterate is iterate else {}

    # The model

    @_kept
    def model(self) -> Model:
        return self.scene.problem.model(self.iterate.theta)

    @_kept
    def scores(self) -> Floats:
        """z of every point, held out or not."""
        return self._run.design.scores(self.iterate.theta)

    @_kept
    def pulls(self) -> Floats:
        """How hard each point pulls on the weights, from 0 to 1."""
        return np.abs(self._run.method.errors(self.scores, self.scene.data.y)) * ~self.held_out

    def model_at(self, offset: int) -> Model:
        """At the checkpoint at or before an earlier step."""
        return self.scene.problem.model(self.history.thetas[bucket_of(min(offset, self.iterate.offset))])

    # Where the run is going

    @_kept
    def next_step(self) -> NextStep:
        return NextStep(self._run, self.iterate)

    @property
    def point_in_use(self) -> int | None:
        """The point that the next step of a one-point method will use."""
        if not self.n_training or self.stop_reason or self.next_step.rows is None:
            return None
        return self.next_step.point_of(self.next_step.rows[0])

    @property
    def optimum(self) -> Optimum | None:
        """None where there is none, and for a method that seeks none."""
        return self.diagnosis.optimum if self.diagnosis and self.has.optimum else None

    @property
    def max_margin(self) -> MaxMargin | None:
        return self.diagnosis.geometry.max_margin if self.diagnosis else None

    @property
    def support_points(self) -> Ints:
        """The points on the max-margin line's margins."""
        return self._run.design.points_of(self.max_margin.support if self.max_margin else np.empty(0, np.int64))

    @property
    def overshoot(self) -> float:
        """αλ. Above 2, the penalty alone makes the weights swing wider at every step."""
        return self.scene.settings.learning_rate * self._run.method.penalty.l2 if self.has.plain_steps else 0.0

    def norm_in_theory(self, offsets: Floats) -> tuple[float, Floats] | None:
        """On separable points, descent's ‖w‖ grows as a multiple of ln t: that multiple, and ‖w‖ at these offsets.

        Theory leaves the height open, so the line passes through the current norm.
        """
        if not (self.max_margin and self.has.plain_steps) or self.scene.settings.penalized:
            return None
        growth = math.hypot(*self.max_margin.theta[1:])
        return growth, self.iterate.measures[NORM] + growth * np.log(offsets / max(self.iterate.offset, 1))

    # The landscape

    @property
    def design_key(self) -> object:
        """Equal for frames whose parameters mean the same."""
        return self._run.design

    @property
    def objective_key(self) -> object:
        """Equal for frames that descend the same J."""
        return self._run.design, self._run.objective.penalty.curvature.tolist(), self._run.objective.summed

    def shares_parameters_with(self, pin: Pin) -> bool:
        """Whether a pinned run's weights mean the same as these."""
        own, theirs = self.scene.settings, pin.settings
        if not own.standardize:
            return (theirs.degree, theirs.standardize) == (own.degree, False)
        return "redesigns" not in own.effects_of(theirs if own.held_out else replace(theirs, seed=own.seed))

    def unit_moves(self, pair: tuple[int, int]) -> Floats:
        """For two parameters, a change that moves the scores by about 1."""
        return unit_moves(self._run.design.X, pair)

    def survey(self, pair: tuple[int, int], low: Floats, high: Floats) -> Landscape:
        """J over two parameters, between two corners. Another thread may call it."""
        return survey(self._run.objective, self.iterate.theta, pair, low, high)

    # Decisions

    @property
    def cut(self) -> float:
        """The score from which a point is called class 1."""
        return self.scene.settings.cut(self.scene.threshold)

    @property
    def shifted(self) -> bool:
        """Whether the threshold has moved the boundary from p = 0.5."""
        return not math.isclose(self.cut, 0, abs_tol=1e-12)

    @property
    def undecided(self) -> bool:
        """Whether every score ties with the cut, as at zero weights. Only the rule for ties then calls a point."""
        return not self.iterate.theta.any() and not self.shifted

    def says(self, scores: Floats) -> Bools:
        """Which of these scores are called class 1."""
        return scores >= self.cut

    @cached_property
    def mistakes_by_place(self) -> Ints:
        """At each of the data's places, how many points of each class are called the other. Only lit points count."""
        places, y, lit = self.scene.data.places, self.scene.data.y, self.lit_points
        assert places is not None
        said_1 = self.predicted[places.some_point]
        counts = places.counts if lit is None else np.column_stack([places.count(lit & ~y), places.count(lit & y)])
        wrong: Ints = counts * np.column_stack([said_1, ~said_1]) * (not self.undecided)
        return wrong

    @cached_property
    def predicted(self) -> Bools:
        return self.says(self.scores)

    def confusion(self, held_out: bool = False) -> Confusion:
        """Of the training points, or of the others."""
        if not self.n_held_out:
            return Confusion.of(self.predicted, self.scene.data.y)
        among = self.held_out == held_out
        return Confusion.of(self.predicted.compress(among), self.scene.data.y.compress(among))

    def correct(self, held_out: bool = False) -> int:
        counts = self.confusion(held_out)
        return int(counts.tp + counts.tn)

    @_kept
    def training_ranking(self) -> Ranking:
        return Ranking(self.scores.compress(~self.held_out) if self.n_held_out else self.scores, self._run.design.y)

    @_kept
    def held_out_ranking(self) -> Ranking:
        return Ranking(self.scores.compress(self.held_out), self._run.design.held_out_y)

    @property
    def scores_held_out(self) -> bool:
        """Whether the Threshold tab is scoring the held-out points."""
        return self.scene.view.score_held_out and self.n_held_out > 0

    @property
    def ranking(self) -> Ranking:
        """Of the points that the Threshold tab is scoring."""
        return self.held_out_ranking if self.scores_held_out else self.training_ranking

    @cached_property
    def counts(self) -> Confusion:
        """Of those points, at the threshold."""
        return self.ranking.confusion(self.cut)

    @property
    def lit_points(self) -> Bools | None:
        """The points in the confusion matrix's chosen cell, while that is in sight."""
        cell = self.scene.view.cell
        if not cell or self.scene.view.tab != "threshold":
            return None
        said_1, is_1 = cell in ("tp", "fp"), cell in ("tp", "fn")
        lit: Bools = (self.predicted == said_1) & (self.scene.data.y == is_1) & (self.held_out == self.scores_held_out)
        return lit

    @property
    def point(self) -> int | None:
        """The chosen point, if it still exists."""
        point = self.scene.view.point
        return point if point is not None and point < len(self.scene.data) else None

    # For the exports that repeat the run

    def replay(self) -> Iterator[Iterates]:
        """Every step of the leg up to this one."""
        return self._run.replay(self.iterate.offset)

    @property
    def exact_origin(self) -> Floats:
        """Where weights in full are to be centred: 0, unless raw powers would lose the scores in rounding."""
        data = self.scene.data
        holds = all(model.raw_powers_hold(data.x) for model in (self.model, self.model_at(1)))
        return np.zeros(data.n_features) if holds else data.round_centre

    def recipe(self) -> tuple[Design, Method]:
        """What it takes to write the leg as a program."""
        return self._run.design, self._run.method
