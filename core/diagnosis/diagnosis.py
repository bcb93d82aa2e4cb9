"""What is true of a problem before a step is taken: whether an optimum exists, where, and which rates reach it."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats
from ..linear_algebra import shortest_solution
from ..logistic import point_losses
from ..methods import newton
from ..model.features import Features, Model
from ..model.objective import Objective
from ..scene.problem import Design
from .basis import Basis, orthonormal_basis
from .separation import MaxMargin, Separation, max_margin, separation

CONVERGED = 1e-4  # how near every score must be to its score at the optimum


@dataclass(frozen=True, eq=False)
class Fit:
    theta: Floats
    model: Model
    scores: Floats  # of the training points


@dataclass(frozen=True, eq=False)
class Geometry:
    """The part that depends on the design alone, and so outlives a change of rate, penalty or method."""

    separation: Separation
    redundant: bool  # some mix of terms is constant on these points, so many weights give the same scores
    unpenalized: Fit | None
    max_margin: MaxMargin | None
    curve_helps: bool


@dataclass(frozen=True, eq=False)
class Optimum(Fit):
    loss: float
    objective: float
    stable_rate: float  # above this, descent cannot settle here


@dataclass(frozen=True, eq=False)
class Diagnosis:
    geometry: Geometry
    optimum: Optimum | None
    safe_rate: float


def diagnose(design: Design, objective: Objective, geometry: Geometry | None = None) -> Diagnosis:
    """Needs at least one training point."""
    with np.errstate(all="ignore"):  # at the ends of the float range, trial values overflow and are rejected
        geometry = geometry or _geometry(design)
        fit = geometry.unpenalized
        if objective.ridge.any() and (geometry.separation != "one-class" or objective.ridge[0]):
            theta = newton.minimize(objective)
            fit = Fit(theta, Model(design.features.terms, design.features.to_data_units(theta)), design.X @ theta)
        optimum = None
        if fit:
            loss = objective.per_point * float(point_losses(fit.scores, design.y).sum())
            total = loss + float(objective.penalties(fit.theta))
            optimum = Optimum(fit.theta, fit.model, fit.scores, loss, total, objective.stable_rate(fit.theta))
        return Diagnosis(geometry, optimum, objective.safe_rate())


def _geometry(design: Design) -> Geometry:
    terms = design.features.terms
    basis = orthonormal_basis(design.x, terms)
    verdict = separation(basis, design.y)
    fit = _unpenalized(design, basis) if verdict == "overlap" else None
    return Geometry(
        verdict,
        redundant=basis.columns.shape[1] < len(terms),
        unpenalized=fit,
        max_margin=max_margin(design.X, design.y) if verdict in ("complete", "one-class") else None,
        curve_helps=fit is not None and len(terms[-1]) == 1 and _curve_helps(design.x, design.y, fit.scores),
    )


def _unpenalized(design: Design, basis: Basis) -> Fit:
    features, rank = design.features, basis.columns.shape[1]
    best = newton.minimize(Objective(basis.columns, design.y, np.zeros(rank)))
    coefficients = basis.coefficients @ best
    theta = features.from_data_units(coefficients)
    if rank < len(features.terms):
        mixing = basis.columns.T @ design.X / len(design.y)
        if np.count_nonzero(mixing.any(axis=0)) >= rank:
            theta = shortest_solution(mixing, best)
            coefficients = features.to_data_units(theta)
    return Fit(theta, Model(features.terms, coefficients), basis.columns @ best)


def _curve_helps(x: Floats, y: Bools, line_scores: Floats) -> bool:
    """Whether the best line is little better than ignoring x, while degree 2 does well."""
    share = y.mean()
    chance = -share * np.log(share) - (1 - share) * np.log(1 - share)
    if point_losses(line_scores, y).mean() < 0.85 * chance:
        return False
    sample = np.random.default_rng(0).choice(len(y), min(len(y), 2000), replace=False)
    points = Features.standardized(x[sample], 1).design(x[sample])[:, 1:]
    X = Features.standardized(points, 2).design(points)
    curved = Objective(X, y[sample], np.full(X.shape[1], 1e-3))
    return bool(curved.loss(newton.minimize(curved)) < 0.55 * chance)
