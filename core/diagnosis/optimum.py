"""The lowest point of J, found by Newton's method before the run takes a step."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats
from ..linear_algebra import shortest_solution
from ..methods import newton
from ..model.design import Design
from ..model.objective import Objective
from ..model.penalty import Penalty
from ..model.polynomial import Model
from ..model.sample import MANY, scattered
from ..progress import report_progress
from .basis import Basis, orthonormal_basis
from .quick import quick_minimum
from .sparse import minimize_sparse
from .survey import Survey
from .uncertainty import Uncertainty, deviations

_FAR = 1e10
_LOST = 1e-3  # an error in a score that could show on screen


@dataclass(frozen=True, eq=False)
class Solution:
    """One set of weights in three forms: as descent sees them, in the data's units, and as the training scores.

    There is no `model` where terms are so nearly redundant that no coefficients can give the scores back. There is
    then no `uncertainty` either, nor under a penalty, nor with redundant terms.
    """

    theta: Floats
    model: Model | None
    scores: Floats
    uncertainty: Uncertainty | None


def minimize(objective: Objective) -> Floats:
    """The shortest θ at which J is least. There must be one."""
    if objective.penalty.l1:
        return minimize_sparse(objective)
    if len(objective.y) >= MANY and (found := quick_minimum(objective)):
        return found.theta
    theta = np.zeros(objective.X.shape[1])
    loss, last_value, last_move, stalls = objective.loss(theta), np.inf, np.inf, 0
    for _ in range(1000):  # on separable points each step gains one factor of e, so a tiny λ takes hundreds
        report_progress()
        towards = newton.direction(objective, theta)
        length, loss = newton.step_length(objective, theta, towards, loss)
        theta = theta - length * towards
        value = loss + float(objective.penalty.values(theta))
        move = length * np.abs(objective.X @ towards).max()
        stalls += value >= last_value * (1 - 1e-15) and move > 0.9 * last_move  # only rounding error is left
        # A far point gains 1 a step for a while, with nothing to show for it in J, before it lets the others go.
        if move < 1e-9 or stalls > (8 if move < 0.5 else 50):
            break
        last_value, last_move = value, move
    return theta


def penalized_solution(design: Design, objective: Objective) -> Solution:
    theta = minimize(objective)
    return Solution(theta, design.features.model(theta), design.X @ theta, None)


def unpenalized_solution(design: Design, survey: Survey, with_uncertainty: bool = True) -> Solution:
    """The survey must have found that the classes overlap."""
    if survey.basis and len(survey.basis.lengths) == len(design.y):  # no sample decided, so it may be delicate
        return _on_orthonormal_columns(design, survey.basis)
    features = design.features
    objective = Objective(design.X, design.y, Penalty.of(len(features.terms)))
    found = quick_minimum(objective, survey.guess)
    if not found and survey.guess is not None:  # a far point that the sample missed can make it worse than none
        found = quick_minimum(objective)
    if not found:
        return _on_orthonormal_columns(design, orthonormal_basis(design.x, features.terms))
    # The design's own columns were sound, which saved building others as large.
    theta, whitening, uncertainty = found.theta, found.whitening, None
    if with_uncertainty:
        _, hessian = newton.derivatives(objective, theta, whitening)
        uncertainty = _uncertainty(len(design.y) * hessian, lambda weights: features.model(whitening @ weights))
    return Solution(theta, features.model(theta), design.X @ theta, uncertainty)


def _uncertainty(hessian: Floats, as_model: Callable[[Floats], Model]) -> Uncertainty | None:
    rows = deviations(hessian)
    return None if rows is None else Uncertainty(tuple(map(as_model, rows)))


def _on_orthonormal_columns(design: Design, basis: Basis) -> Solution:
    """The best scores do not depend on the columns that give them, so they are found on orthonormal ones."""
    # A point whose row is this long is as good as infinitely far, and a longer row would drown its score in rounding.
    lengths = np.minimum(basis.lengths, _FAR)
    columns = basis.columns * lengths[:, None]
    objective = Objective(columns, design.y, Penalty.of(basis.rank))
    best = minimize(objective)

    def as_model(weights: Floats) -> Model:
        return replace(basis.model(weights), of_logits=design.features.of_logits)

    model, uncertainty = as_model(best), None
    if basis.rank == len(basis.terms):
        uncertainty = _uncertainty(len(design.y) * objective.hessian(best), as_model)
    theta = design.features.theta_of(model)
    if basis.rank < len(basis.terms):  # many weights give those scores: take the shortest, as descent from zero does
        mixing = (basis.columns.T / basis.lengths) @ design.X / len(design.y)
        if np.count_nonzero(mixing.any(axis=0)) >= basis.rank:
            with suppress(np.linalg.LinAlgError):
                shortest = shortest_solution(mixing, best)
                if np.allclose(design.X @ shortest, columns @ best, rtol=1e-6, atol=1e-6):
                    theta, model = shortest, design.features.model(shortest)
    # With extreme units, descent's own coordinates cannot hold the weights.
    theta, scores = np.nan_to_num(theta).clip(-1e150, 1e150), columns @ best
    if not _gives_back(model, design, scores):
        return Solution(theta, None, scores, None)
    return Solution(theta, model, scores, uncertainty)


def _gives_back(model: Model, design: Design, scores: Floats) -> bool:
    """For most of the points. A few far ones' scores may be lost while the weights are right."""
    some = scattered(len(scores), 200)
    found = replace(model, of_logits=False).scores(design.x[some])
    return bool(np.isclose(found, scores[some], rtol=_LOST, atol=_LOST).mean() > 0.75)
