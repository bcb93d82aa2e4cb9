"""Logistic regression in one call, with the numbers that the window would show."""

import math
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Bools, Floats
from .diagnosis.diagnosis import LOST_IN_ROUNDING, NO_OPTIMUM, solve
from .diagnosis.separation import Separation
from .limits import MAX_STEPS, MAX_TERMS, InputError, require
from .logistic import sigmoid
from .methods.method import StopReason
from .model.dataset import Dataset
from .model.polynomial import Model
from .scene.history import LOSS
from .scene.problem import Problem
from .scene.run import Leg, Run
from .scene.scene import Scene
from .settings import SETTINGS, Settings, require_known


class Centred(NamedTuple):
    """A model in powers of (x - origin)."""

    origin: Floats
    bias: float
    weights: Floats


@dataclass(frozen=True, eq=False)
class Fit:
    """A fitted model.

    bias, weights: in the data's own units. NaN where raw powers would lose the scores in rounding, as with dates.
    centred: the same model in a form that keeps its digits.
    terms: the name of what each weight multiplies.
    classes: the labels of class 0 and class 1.
    separation: "overlap", "quasi-complete", "complete", "one-class" or "unknown".
    """

    bias: float
    weights: Floats
    centred: Centred = field(repr=False)
    terms: tuple[str, ...]
    classes: tuple[Any, Any]
    separation: Separation
    settings: Settings = field(repr=False)
    _model: Model = field(repr=False)

    def scores(self, x: ArrayLike) -> Floats:
        """z, the log-odds of class 1, for each row of x."""
        n_features, points = self._model.n_features, _numbers(x)
        if points.ndim < 2:  # the values of the one feature, or else the features of one point
            points = points.reshape((-1, 1) if n_features == 1 else (1, -1))
        require(
            points.shape[1:] == (n_features,),
            "x must have the shape (N, {n}), as in training; got {shape}.",
            n=n_features,
            shape=np.shape(x),
        )
        return self._model.scores(points)

    def predict(self, x: ArrayLike, threshold: float = 0.5) -> np.ndarray:
        """The label that the model gives each row of x."""
        require(0 <= threshold <= 1, "The threshold must be from 0 to 1; got {value:g}.", value=threshold)
        return np.array(self.classes).take((self.scores(x) >= self.settings.cut(threshold)).astype(np.int64))

    def predict_proba(self, x: ArrayLike) -> Floats:
        """The probability of class 1, for each row of x."""
        require(self.settings.has.probabilities, "{method} has no probabilities.", method=self.settings.wording.subject)
        return sigmoid(self.scores(x))


@dataclass(frozen=True, eq=False)
class Training(Fit):
    """A model after some steps.

    losses: the loss at step 0 and after each step; for the perceptron, the number of mistakes.
    stop_reason: why it took fewer steps than were asked for, if it did.
    """

    losses: Floats = field(repr=False)
    stop_reason: StopReason | None


def fit(x: ArrayLike, y: ArrayLike, steps: int = 1000, **settings: Any) -> Training:
    """Take steps from zero weights. x is (N,) or (N, D), and y has two values: the larger or later is class 1."""
    is_count = isinstance(steps, Integral) and 0 <= steps <= MAX_STEPS
    require(is_count, "steps must be a whole number from 0 to {most:,}; got {steps!r}.", most=MAX_STEPS, steps=steps)
    leg, classes = _checked(x, y, settings)
    run = Run(leg)
    run.adopt(diagnosis := run.diagnose())
    losses = [run.history.last.measures[[LOSS]], *(walk.measures[1:, LOSS].copy() for walk in run.walks_to(steps))]
    last = run.history.last
    described = _described(leg.problem.model(last.theta), leg.problem, diagnosis.geometry.separation, classes)
    return Training(**vars(described), losses=np.concatenate(losses), stop_reason=run.stop_reason(last.offset))


def best_fit(x: ArrayLike, y: ArrayLike, **settings: Any) -> Fit:
    """Go straight to the optimum. If there is none, an `InputError` says why."""
    leg, classes = _checked(x, y, settings)
    problem, chosen = leg.problem, leg.problem.settings
    require(chosen.has.optimum, "{method} seeks no best fit.", method=chosen.wording.subject)
    design = problem.design()
    separation, best = solve(design, problem.objective(design))
    if not best:
        raise InputError(NO_OPTIMUM[separation])
    if not best.model:
        raise InputError(LOST_IN_ROUNDING)
    return _described(best.model, problem, separation, classes)


def _checked(x: ArrayLike, y: ArrayLike, settings: dict[str, Any]) -> tuple[Leg, tuple[Any, Any]]:
    require_known(settings, SETTINGS)
    points = _numbers(x)
    points = points[:, None] if points.ndim == 1 else points
    require(
        points.ndim == 2 and points.size, "x must be (N,) or (N, D), and not empty; got {shape}.", shape=np.shape(x)
    )
    labels, classes = _two_classes(y)
    require(len(points) == len(labels), "x has {n:,} rows, but y has {m:,} labels.", n=len(points), m=len(labels))
    degree = Settings(**settings).degree
    n_terms = math.comb(points.shape[1] + degree, degree) - 1
    require(n_terms <= MAX_TERMS, "That makes {n:,} terms; the limit is {most}.", n=n_terms, most=MAX_TERMS)
    leg = Scene.of_table(Dataset.of(points, labels), **settings).leg
    leg.problem.settings.require_l1_taken()
    require(not leg.problem.held_out.all(), "Every point is held out, so none is left to train on.")
    return leg, classes


def _described(model: Model, problem: Problem, separation: Separation, classes: tuple[Any, Any]) -> Fit:
    data, terms = problem.data, tuple(problem.term_names)
    raw = model.coefficients if model.raw_powers_hold(data.x) else np.full(len(model.terms), np.nan)
    about_the_centre = model.centred_on(data.round_centre)
    centred = Centred(data.round_centre, float(about_the_centre[0]), about_the_centre[1:])
    return Fit(float(raw[0]), raw[1:], centred, terms, classes, separation, problem.settings, model)


def _numbers(x: ArrayLike) -> Floats:
    try:
        require(not np.iscomplexobj(x), "it is complex")
        points = np.asarray(x, dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError("x must hold numbers, in rows of equal length: {cause}", cause=error) from None
    if not np.isfinite(points).all():
        row = np.argwhere(~np.isfinite(np.atleast_1d(points)))[0, 0]
        raise InputError("x has a NaN or an infinite value in row {row}, counting from 0.", row=row)
    return points


def _distinct(labels: np.ndarray) -> list[Any]:
    if labels.dtype.kind in "biuf" and len(labels):
        ends = np.array([labels.min(), labels.max()])
        if ((labels == ends[0]) | (labels == ends[1])).all():  # as is usual, and then there is no need to sort them all
            labels = ends
    return list(set((labels if labels.dtype == object else np.unique(labels)).tolist()))


def _two_classes(y: ArrayLike) -> tuple[Bools, tuple[Any, Any]]:
    """Which labels are class 1, and the two values."""
    # Left to itself, NumPy would turn a NaN among words into the word "nan".
    labels = np.asarray(y) if hasattr(y, "dtype") else np.array(y, dtype=object)
    labels = labels[:, 0] if labels.shape[1:] == (1,) else labels
    require(labels.ndim == 1, "y must be (N,); got {shape}.", shape=labels.shape)
    values = _distinct(labels)
    are_words = all(isinstance(value, str) for value in values)
    are_numbers = all(isinstance(value, int | float | np.number | np.bool_) and value == value for value in values)
    require(are_words or are_numbers, "y has a NaN or a missing label, or mixes words with numbers.")
    values.sort(key=(lambda word: (word.casefold(), word)) if are_words else None)
    if values in ([0], [1]):  # one class, and no doubt which
        values = [0, 1]
    shown = ", ".join(map(str, values[:5])) + ", …" * (len(values) > 5)
    require(len(values) == 2, "y must have two values, but has {n:,}: {shown}.", n=len(values), shown=shown)
    return np.asarray(labels == values[1], dtype=bool), (values[0], values[1])
