"""A scene at one step, with everything that the panels show of it. Each number is computed when first asked for."""

import math
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property, wraps
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..decisions.confusion import Confusion
from ..decisions.prevalence import among
from ..decisions.threshold import Ranking
from ..diagnosis import least_squares
from ..diagnosis.diagnosis import LOST_IN_ROUNDING, NO_OPTIMUM, Optimum
from ..diagnosis.separation import MaxMargin
from ..limits import MAX_MAGNITUDE, InputError, require
from ..methods.method import Method
from ..model.design import Design
from ..model.polynomial import Model
from .history import NORM, OBJECTIVE, Iterate, Iterates, bucket_of
from .next_step import NextStep
from .rankings import ESTIMATED_FROM, Ranker, ranker_of
from .run import Run
from .scene import Hideable, Pin, Scene

T = TypeVar("T")
_CLASSES = np.array([False, True])


def _kept(compute: "Callable[[Frame], T]") -> "cached_property[T]":
    """For what follows from the weights alone, and so is kept while the threshold or the view moves."""

    @wraps(compute)
    def look_up(frame: "Frame") -> T:
        if compute not in frame._known:
            frame._known[compute] = compute(frame)
        return cast(T, frame._known[compute])

    return cached_property(look_up)


class Case(NamedTuple):
    """A place, its score, and whether it is called class 1."""

    x: tuple[float, ...]
    z: float
    is_class_1: bool


class Frame:
    """What a panel may ask.

    iterate: the weights on screen, and their measures.
    diagnosis: None without training points, and while it is being worked out.
    stop_reason: why there is no step after this one, if there is none.
    held_out: for each point, whether it is kept from training.
    estimates: whether its rankings may be those of a sample. Its counts at the threshold never are.
    """

    def __init__(self, scene: Scene, run: Run, iterate: Iterate, previous: "Frame | None" = None) -> None:
        self.scene, self.iterate, self._run = scene, iterate, run
        self.history, self.diagnosis, self.stop_reason = run.history, run.diagnosis, run.stop_reason(iterate.offset)
        self.has, self.estimates = scene.settings.has, False
        self.held_out = run.design.held_out
        self.n_training, self.n_held_out = len(run.design.y), run.design.n_held_out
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
        return np.abs(self._run.method.errors(self.scores, self.scene.data.y)) * self._run.design.trains

    @property
    def as_given(self) -> bool:
        """Whether the points are another model's scores, and the model passes them through unchanged."""
        if not self.scene.data.is_scores:
            return False
        return np.allclose(self.model.coefficients, np.eye(len(self.iterate.theta))[1], rtol=0, atol=1e-12)

    def model_at(self, offset: int) -> Model:
        """At the checkpoint at or before an earlier step."""
        return self.scene.problem.model(self.history.thetas[bucket_of(min(offset, self.iterate.offset))])

    # Where the run is going

    @_kept
    def next_step(self) -> NextStep:
        return NextStep(self._run, self.iterate)

    @property
    def point_in_use(self) -> int | None:
        """The point that the next step of a one-point method will use, or the first of its batch."""
        if not self.n_training or self.stop_reason or self.next_step.rows is None:
            return None
        return self.next_step.point_of(self.next_step.rows[0])

    @property
    def batch(self) -> Ints | None:
        """The points that the next step will use, if it draws several. One that is drawn twice is here twice."""
        if self.point_in_use is None or (rows := self.next_step.rows) is None or len(rows) == 1:
            return None
        return self._run.design.points_of(rows)

    @property
    def epochs(self) -> float | None:
        """The points drawn in this leg, over the number of training points. None for a method that draws none."""
        if not (self.has.batches and self.n_training):
            return None
        return self.iterate.offset * self.scene.settings.batch_size / self.n_training

    @property
    def optimum(self) -> Optimum | None:
        """None where there is none, and for a method that seeks none."""
        return self.diagnosis.optimum if self.diagnosis and self.has.optimum else None

    def shows(self, part: Hideable) -> bool:
        return part not in self.scene.view.hidden

    @property
    def shown_optimum(self) -> Optimum | None:
        return self.optimum if self.shows("optimum") else None

    @property
    def unfinished(self) -> bool:
        """Whether there is a best fit, and the run is still noticeably short of it."""
        return bool(self.optimum and self.iterate.measures[OBJECTIVE] > 1.0002 * self.optimum.objective)

    def best_weights(self) -> Floats:
        """Of the optimum, or an `InputError` that says why there are none. It needs the diagnosis."""
        require(self.diagnosis, "There are no training points, so there is no best fit.")
        require(self.has.optimum, "{method} seeks no best fit.", method=self.scene.settings.wording.subject)
        assert self.diagnosis
        if not self.optimum:
            raise InputError(NO_OPTIMUM[self.diagnosis.geometry.separation])
        theta, best = self.optimum.theta, self.optimum.objective
        with np.errstate(all="ignore"):
            is_faithful = np.abs(theta).max() <= MAX_MAGNITUDE and self._run.objective.value(theta) <= best * (1 + 1e-6)
        require(is_faithful, LOST_IN_ROUNDING)
        return theta

    def least_squares(self) -> Model | None:
        """The fit to the 0/1 labels. Another thread may call this, and it is computed once for a design."""
        return least_squares.fit(self._run.design)

    @property
    def has_least_squares(self) -> bool:
        """Whether that is known already, or takes no time to speak of."""
        return least_squares.is_at_hand(self._run.design)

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
        objective = self._run.objective
        return (
            self._run.design,
            objective.penalty.curvature.tolist(),
            objective.penalty.slopes.tolist(),
            objective.summed,
        )

    @property
    def creases(self) -> Bools:
        """For each parameter, whether an L1 penalty puts a crease in J where it is 0."""
        return self._run.objective.penalty.slopes > 0

    def shares_parameters_with(self, pin: Pin) -> bool:
        """Whether a pinned run's weights mean the same as these."""
        own, theirs = self.scene.settings, pin.settings
        if not own.standardize:
            return (theirs.degree, theirs.standardize) == (own.degree, False)
        return "redesigns" not in own.effects_of(theirs if own.held_out else replace(theirs, seed=own.seed))

    # Decisions

    @cached_property
    def cut(self) -> float:
        """The score from which a point is called class 1."""
        return self.scene.settings.cut(self.scene.threshold)

    @property
    def shifted(self) -> bool:
        """Whether the threshold has moved the boundary from p = 0.5."""
        return not math.isclose(self.cut, 0, abs_tol=1e-12)

    @cached_property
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
        wrong: Ints = counts * (said_1[:, None] != _CLASSES)
        return 0 * wrong if self.undecided else wrong

    @cached_property
    def predicted(self) -> Bools:
        return self.says(self.scores)

    def confusion(self, held_out: bool = False) -> Confusion:
        """Of the training points, or of the others."""
        among = self.held_out == held_out if self.n_held_out else None
        return Confusion.of(self.predicted, self.scene.data.y, among)

    def correct(self, held_out: bool = False) -> int:
        counts = self.confusion(held_out)
        return int(counts.tp + counts.tn)

    def in_passing(self) -> "Frame":
        """The same, for a moment of playback: with many points, there is no time to sort every score."""
        frame = copy(self)
        frame.estimates = len(self.scene.data) >= ESTIMATED_FROM
        return frame

    @property
    def training_ranking(self) -> Ranking:
        return self._ranking(held_out=False)

    @property
    def held_out_ranking(self) -> Ranking:
        return self._ranking(held_out=True)

    def pin_ranking(self, index: int) -> Ranking | None:
        """Of a pinned run's scores, on the points that the Threshold tab is scoring."""
        model = self.scene.pins[index].model
        return self._ranker(self.scores_held_out).of_model(model, self.estimates) if model else None

    def _ranking(self, held_out: bool) -> Ranking:
        if (key := (Ranking, held_out, self.estimates)) not in self._known:
            self._known[key] = self._ranker(held_out).of_scores(self.scores, self.estimates)
        return cast(Ranking, self._known[key])

    def _ranker(self, held_out: bool) -> Ranker:
        return ranker_of(self._run.design, self.scene.data, held_out)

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
        return self.confusion(self.scores_held_out) if self.ranking.estimated else self.ranking.confusion(self.cut)

    @property
    def prevalence(self) -> float:
        """That which the Prevalence page supposes. It needs points to score."""
        return self.scene.prevalence or self.ranking.prevalence

    @property
    def n_people(self) -> int:
        """In the Prevalence page's crowd: as chosen, or enough that one of them is of class 1."""
        return 10_000 if self.ranking.has_both and self.prevalence < 0.001 else self.scene.view.people

    @cached_property
    def crowd(self) -> Confusion:
        """Those people, by outcome. It needs both classes."""
        return among(self.n_people, self.counts, self.prevalence)

    @property
    def case(self) -> Case | None:
        """The new case, if there is one."""
        return self.case_at(self.scene.view.case) if self.scene.view.case else None

    def case_at(self, x: Sequence[float]) -> Case:
        """What the model says of a place."""
        scores = self.model.scores(np.array([x], dtype=float))
        return Case(tuple(x), float(scores[0]), bool(self.says(scores)[0]))

    def cutoffs(self) -> list[tuple[float, bool]]:
        """With one feature: where the decision changes, and whether class 1 lies above."""
        values = self.model.crossings(self.cut)
        # Past its last root a polynomial has the sign of its highest term, and the sign changes at each root.
        rises_last = len(values) > 0 and np.trim_zeros(self.model.scaled, "b")[-1] > 0
        return [(value, bool(rises_last) == ((len(values) - k) % 2 == 1)) for k, value in enumerate(values.tolist())]

    def whole_loss(self, loss: float, held_out: bool = False) -> float:
        """A loss of training's, with the scores of exactly 0 or 1 counted in. A wrong one makes it infinite."""
        data, among = self.scene.data, self.held_out == held_out
        certain = data.certain & among
        if (data.y[certain] != data.x[certain, 0]).any():
            return math.inf
        return loss if self.scene.settings.sum or not certain.any() else loss * (1 - certain.sum() / among.sum())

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
