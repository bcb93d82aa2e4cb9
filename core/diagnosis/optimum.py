"""The lowest point of J, found by Newton's method before the run takes a step."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..linear_algebra import shortest_solution
from ..methods import newton
from ..model.design import Design
from ..model.features import Model
from ..model.objective import Objective
from ..model.penalty import Penalty
from ..progress import report_progress
from .basis import Basis


@dataclass(frozen=True, eq=False)
class Solution:
    """One set of weights in three forms: as descent sees them, in the data's units, and as the training scores."""

    theta: Floats
    model: Model
    scores: Floats


def minimize(objective: Objective) -> Floats:
    """The shortest θ at which J is least. There must be one."""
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
        if move < 1e-9 or stalls > 8:
            break
        last_value, last_move = value, move
    return theta


def penalized_solution(design: Design, objective: Objective) -> Solution:
    theta = minimize(objective)
    return Solution(theta, Model(design.features.terms, design.features.to_data_units(theta)), design.X @ theta)


def unpenalized_solution(design: Design, basis: Basis) -> Solution:
    """The best scores do not depend on the columns that give them, so they are found on orthonormal ones."""
    features, rank = design.features, basis.columns.shape[1]
    best = minimize(Objective(basis.columns, design.y, Penalty.of(rank)))
    coefficients = basis.coefficients @ best
    theta = features.from_data_units(coefficients)
    if rank < len(features.terms):  # many weights give those scores: take the shortest, as descent from zero does
        mixing = basis.columns.T @ design.X / len(design.y)
        if np.count_nonzero(mixing.any(axis=0)) >= rank:
            theta = shortest_solution(mixing, best)
            coefficients = features.to_data_units(theta)
    return Solution(theta, Model(features.terms, coefficients), basis.columns @ best)
