"""What is true of a problem before a step is taken: whether an optimum exists, where, and which rates reach it."""

import math
from dataclasses import dataclass

import numpy as np

from .. import logistic
from ..arrays import Bools, Floats
from ..model.design import Design
from ..model.features import Features
from ..model.objective import Objective
from ..model.penalty import Penalty
from ..phrases import Phrase
from .optimum import Solution, minimize, penalized_solution, unpenalized_solution
from .separation import MaxMargin, Separation
from .survey import survey


@dataclass(frozen=True, eq=False)
class Geometry:
    """The part that depends on the design alone, and so outlives a change of rate, penalty or method.

    redundant: some mix of terms is constant on these points, so many weights give the same scores.
    unpenalized: the best fit with no penalty, if there is one and it has been needed.
    curve_helps: the best line is little better than ignoring x, while degree 2 does well.
    """

    separation: Separation
    redundant: bool
    unpenalized: Solution | None
    max_margin: MaxMargin | None
    curve_helps: bool


@dataclass(frozen=True, eq=False)
class Optimum(Solution):
    """The best fit. Above `stable_rate`, descent cannot settle there."""

    loss: float
    objective: float
    deviance: float  # twice the summed loss
    stable_rate: float

    def odds_ratios(self, origin: Floats, standard_errors: float = 0) -> Floats:
        """e to each weight, after moving it by so many standard errors. It needs the model."""
        assert self.model
        weights = self.model.centred_on(origin)[1:]
        if standard_errors and self.uncertainty:
            weights = weights + standard_errors * self.uncertainty.standard_errors(origin)[1:]
        with np.errstate(over="ignore"):
            return np.exp(weights)

    def band(self, x: Floats) -> tuple[Floats, Floats]:
        """The 95% interval of p at each point. It needs the uncertainty."""
        assert self.model and self.uncertainty
        return self.uncertainty.band(self.model, x)

    @property
    def norm(self) -> float:
        return math.hypot(*self.theta[1:])


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """Below `safe_rate`, every step of gradient descent lowers J."""

    geometry: Geometry
    optimum: Optimum | None
    safe_rate: float

    @property
    def round_safe_rate(self) -> float:
        """The round number, 1, 2 or 5 times a power of ten, that is comfortably below the safe rate."""
        ceiling = 0.9 * self.safe_rate
        power = math.floor(math.log10(ceiling))
        figure = max(k for k in (1, 2, 5) if k == 1 or k * 10.0**power <= ceiling)
        return float(f"{figure}e{power}")


NO_OPTIMUM = {
    "complete": Phrase(
        "There is no best fit: the classes are separable, so larger weights always do better. Add a penalty."
    ),
    "quasi-complete": Phrase(
        "There is no best fit: the classes only touch, so larger weights always do better. Add a penalty."
    ),
    "unknown": Phrase("It cannot be told whether a best fit exists: rounding error decides. Add a penalty."),
    "one-class": Phrase("There is no best fit: the training points are all of one class."),
}

LOST_IN_ROUNDING = Phrase(
    "On these terms the best fit's weights are lost in rounding. Standardize, or lower the degree."
)


def diagnose(design: Design, objective: Objective, geometry: Geometry | None = None) -> Diagnosis:
    """Needs at least one training point."""
    with np.errstate(all="ignore"):  # at the ends of the float range, trial values overflow and are rejected
        if not geometry or (geometry.separation == "overlap" and not (objective.penalty or geometry.unpenalized)):
            geometry = _geometry(design, objective.penalty)
        is_held = _penalty_makes_an_optimum(objective.penalty, geometry.separation)
        best = penalized_solution(design, objective) if is_held else geometry.unpenalized
        return Diagnosis(geometry, _measured(best, objective) if best else None, objective.safe_rate())


def solve(design: Design, objective: Objective) -> tuple[Separation, Solution | None]:
    """The verdict and the best fit of `diagnose`, without what it says of descent."""
    with np.errstate(all="ignore"):
        found = survey(design)
        if _penalty_makes_an_optimum(objective.penalty, found.separation):
            return found.separation, penalized_solution(design, objective)
        if found.separation == "overlap":
            return found.separation, unpenalized_solution(design, found, with_uncertainty=False)
        return found.separation, None


def _penalty_makes_an_optimum(penalty: Penalty, verdict: Separation) -> bool:
    """Any does, unless a free intercept can run off after a single class."""
    return bool(penalty) and (verdict != "one-class" or penalty.covers_intercept)


def _measured(best: Solution, objective: Objective) -> Optimum:
    summed = float(logistic.loss(best.scores, objective.y)) * len(objective.y)
    loss = summed * objective.per_point
    value = loss + float(objective.penalty.values(best.theta))
    stable_rate = objective.stable_rate(best.theta, best.scores)
    return Optimum(**vars(best), loss=loss, objective=value, deviance=2 * summed, stable_rate=stable_rate)


def _geometry(design: Design, penalty: Penalty) -> Geometry:
    found, is_line = survey(design), len(design.features.terms[-1]) == 1
    is_needed = is_line or not penalty  # a line's is what a curve is compared with
    best = unpenalized_solution(design, found) if found.separation == "overlap" and is_needed else None
    return Geometry(
        found.separation,
        redundant=found.redundant,
        unpenalized=best,
        max_margin=found.max_margin,
        curve_helps=best is not None and is_line and _curve_helps(design.x, design.y, best.scores),
    )


def _curve_helps(x: Floats, y: Bools, line_scores: Floats) -> bool:
    share = y.mean()
    loss_by_chance = -share * np.log(share) - (1 - share) * np.log(1 - share)
    if x.shape[1] > 2 or logistic.loss(line_scores, y) < 0.85 * loss_by_chance:
        return False
    sample = np.random.default_rng(0).choice(len(y), min(len(y), 2000), replace=False)
    points = Features.standardized(x[sample], 1).design(x[sample])[:, 1:]
    X = Features.standardized(points, 2).design(points)
    curved = Objective(X, y[sample], Penalty.of(X.shape[1], l2=1e-3, penalize_intercept=True))
    return bool(curved.loss(minimize(curved)) < 0.55 * loss_by_chance)
