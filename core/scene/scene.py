"""The scene: everything that is saved, as frozen values."""

from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np

from ..arrays import Floats, Ints
from ..limits import MAX_MAGNITUDE, MAX_PINS, require
from ..model.dataset import Dataset
from ..model.polynomial import Model
from ..phrases import Phrase
from ..settings import Settings
from .history import History, Iterate
from .problem import Problem
from .run import Leg

Tab = Literal["training", "threshold", "step", "landscape"]
Overlay = Literal[
    "optimum", "max-margin", "weights", "trail", "pull", "growth", "slope", "band", "fit-table", "least-squares",
    "contours",
]  # fmt: skip
Hideable = Literal["sentence", "optimum", "numbers", "boundary", "curves"]
ThresholdPage = Literal["scores", "curves", "costs", "prevalence"]
Vocabulary = Literal["machine-learning", "medical"]
ThresholdCurve = Literal["roc", "precision-recall", "metrics", "calibration"]
StepPage = Literal["update", "points", "chain", "likelihood", "matrix"]
Cell = Literal["tp", "fp", "tn", "fn"]
Bounds = tuple[float, float, float, float]  # left, right, bottom, top
DRAWING_BOUNDS = (-5.0, 5.0, -5.0, 5.0)

# From zero, one step already sorts most drawings and the line barely turns. From here it has far to swing.
POOR_LINE = (-2.5, -1.6, 1.2)


@dataclass(frozen=True)
class Start:
    """Where Restart goes. Given weights are in the coordinates that descent runs in."""

    kind: Literal["line", "zero", "random", "given"] = "line"
    weights: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        fits = all(abs(weight) <= MAX_MAGNITUDE for weight in self.weights)
        require(fits, "Start weights must be numbers no larger than {most:g} in size.", most=MAX_MAGNITUDE)

    def theta(self, problem: Problem) -> Floats:
        theta = np.zeros(len(problem.features.terms))
        if self.kind == "random":
            theta = np.random.default_rng([problem.settings.seed, len(theta), 1]).normal(size=len(theta))
        elif self.kind != "zero":
            weights = self.weights[: len(theta)] if self.kind == "given" else POOR_LINE[: problem.data.n_features + 1]
            theta[: len(weights)] = weights
        return theta * problem.features.varies + 0.0


@dataclass(frozen=True)
class View:
    """How the scene is looked at. None of it affects the run."""

    bounds: Bounds | None = DRAWING_BOUNDS  # the canvas shows at least this; None fits the points
    equal_scales: bool = True
    tab: Tab = "training"
    enlarged: str = ""  # the id of the panel that fills the window
    log_steps: bool = True
    log_loss: bool = False
    overlays: frozenset[Overlay] = frozenset()
    hidden: frozenset[Hideable] = frozenset()  # so as not to give an answer away
    threshold_page: ThresholdPage = "scores"
    curve: ThresholdCurve = "roc"  # the one beside the ROC curve, if it is another
    vocabulary: Vocabulary = "machine-learning"
    people: Literal[1000, 10_000] = 1000  # on the Prevalence page
    case: tuple[float, ...] = ()  # the features of a new case, which is scored but does not train
    score_held_out: bool = False
    cell: Cell | None = None  # the confusion matrix's cell whose points are lit
    page: StepPage = "update"
    point: int | None = None  # the chosen point
    axes: tuple[int, int] = (1, 2)  # the landscape's two parameters
    sliced: bool = False  # whether the landscape holds a third parameter where it is, and not at its best
    hessian: bool = False  # whether the landscape shows it
    surface: bool = False  # whether the canvas is tilted into the surface p(x₁, x₂)
    turn: float = 15.0  # of the surface, in degrees about the upright
    tilt: float = 22.0  # degrees by which it is seen from above
    edge_on: bool = False  # in place of those two: level, and along the boundary

    def __post_init__(self) -> None:
        left, right, bottom, top = self.bounds or (0, 1, 0, 1)
        require(-1e110 < left < right < 1e110 and -1e110 < bottom < top < 1e110, "The view's bounds enclose nothing.")
        require(min(*self.axes, self.point or 0) >= 0, "The view's point and axes are counted from 0.")
        require(-360 <= self.turn <= 360, "The surface's turn must be from -360 to 360 degrees.")
        require(0 <= self.tilt <= 90, "The surface's tilt must be from 0 to 90 degrees.")
        is_in_range = all(abs(value) <= MAX_MAGNITUDE for value in self.case)
        require(is_in_range, "A new case's values must be no larger than {most:g} in size.", most=MAX_MAGNITUDE)


@dataclass(frozen=True, eq=False)
class Earlier:
    """The curves of a leg that an edit ended."""

    steps: Ints
    measures: Floats
    has_loss: bool  # or else its first measure is a count of mistakes
    jumped: bool = False  # whether it ended in a jump to the best fit


@dataclass(frozen=True, eq=False)
class Pin:
    """A run kept for comparison. It is a still picture until a restart sets it racing on the current points."""

    settings: Settings
    restart: Start
    racing: bool = True
    history: History | None = None
    iterate: Iterate | None = None
    model: Model | None = None


@dataclass(frozen=True, eq=False)
class Scene:
    """All that is saved.

    leg: the current problem, and the weights that it started from.
    restart: where Restart goes.
    history, iterate: the leg's record, and the step on screen. None until the leg has been looked at.
    earlier: the curves of the legs before this one.
    costs: of a false alarm, and of a miss.
    prevalence: the share of class 1 that the Prevalence page supposes. None is as among the points.
    """

    leg: Leg
    restart: Start = Start()
    history: History | None = None
    iterate: Iterate | None = None
    earlier: tuple[Earlier, ...] = ()
    threshold: float = 0.5
    costs: tuple[float, float] = (1.0, 1.0)
    pins: tuple[Pin, ...] = ()
    view: View = View()
    prevalence: float | None = None

    def __post_init__(self) -> None:
        if self.prevalence is not None:
            template = Phrase("The prevalence must be above 0 and below 1; got {value:g}.")
            require(0 < self.prevalence < 1, template, value=self.prevalence)
        if self.view.case:
            template = Phrase("A new case needs {n} values, one for each feature; got {got}.")
            require(
                len(self.view.case) == self.data.n_features, template, n=self.data.n_features, got=len(self.view.case)
            )
            require(not self.data.is_scores or 0 <= self.view.case[0] <= 1, "A score must be from 0 to 1.")
        require(0 <= self.threshold <= 1, "The threshold must be from 0 to 1; got {value:g}.", value=self.threshold)
        require(
            all(0 <= cost <= MAX_MAGNITUDE for cost in self.costs) and any(self.costs),
            "Each cost must be from 0 to {most:g}, and at least one above 0.",
            most=MAX_MAGNITUDE,
        )
        require(len(self.pins) <= MAX_PINS, "At most {most} runs can be pinned.", most=MAX_PINS)

    @classmethod
    def of(cls, data: Dataset, settings: Settings = Settings(), restart: Start = Start(), view: View = View()) -> Self:
        problem = Problem(data, settings)
        return cls(Leg(problem, restart.theta(problem)), restart, view=view)

    @classmethod
    def of_table(cls, data: Dataset, **settings: Any) -> Self:
        """Real data come in any units, so they start standardized, from zero weights."""
        if data.is_scores:  # b = 0 and w = 1 give the scores as they are
            view = View(bounds=None, equal_scales=False, tab="threshold")
            return cls.of(data, Settings(**settings), Start("given", (0.0, 1.0)), view)
        chosen = Settings(**{"standardize": True, **settings})
        return cls.of(data, chosen, Start("zero"), View(bounds=None, equal_scales=False))

    @property
    def problem(self) -> Problem:
        return self.leg.problem

    @property
    def data(self) -> Dataset:
        return self.leg.problem.data

    @property
    def settings(self) -> Settings:
        return self.leg.problem.settings

    @property
    def bounds(self) -> Bounds:
        """What the canvas must show: the view's bounds, or else all the points and any new case, with a margin."""
        if self.view.bounds or not len(self.data):
            return self.view.bounds or DRAWING_BOUNDS
        return (*self._extent(0), *self._extent(self.data.n_features - 1))

    def _extent(self, feature: int) -> tuple[float, float]:
        if self.data.words_of(feature):
            return -0.5, 1.5
        if self.data.is_scores:
            return -0.05, 1.05
        values = *self.data.extents[feature], *self.view.case[feature : feature + 1]
        return _with_margin(min(values), max(values))

    @property
    def offset(self) -> int:
        return self.iterate.offset if self.iterate else 0

    @property
    def step(self) -> int:
        return self.leg.first_step + self.offset

    @property
    def theta(self) -> Floats:
        return self.iterate.theta if self.iterate else self.leg.start


def _with_margin(low: float, high: float) -> tuple[float, float]:
    magnitude = max(high, -low)
    if high - low > max(1e-13 * magnitude, 1e-200):
        margin = 0.12 * (high - low)
    elif magnitude > 1e-200:  # every point has the same value
        margin = magnitude / 2
    else:
        margin = 1.0
    return low - margin, high + margin
