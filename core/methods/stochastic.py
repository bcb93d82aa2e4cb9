"""Stochastic descent: θ ← θ - α·((p - y)·x̃ + λw) for one point, drawn at random."""

import numpy as np

from .. import logistic
from ..arrays import Floats, Ints
from ..model.objective import Objective
from . import fused
from .method import Goal, Has, Method, Stop, Update, Wording

_DRAWS = 1024  # from each random stream, so that any step's point can be found without drawing all before it
_HOVERS = "{fact}, but one-point steps only hover around it."


class StochasticDescent(Method):
    has = Has(probabilities=True, loss=True, rate=True, plain_steps=True, safe_rate=False, penalty=True, optimum=True)
    wording = Wording(
        title="Stochastic descent",
        subject="Stochastic descent",
        rule="{θ} ← {θ} − {α} {g}",
        outlook={"at the start": _HOVERS, "under way": _HOVERS},
    )

    def __init__(self, objective: Objective, *, learning_rate: float, seed: int, **_: object) -> None:
        super().__init__(objective)
        self.rate, self.seed = learning_rate, seed
        if objective.summed:  # so that the steps still average to a multiple of ∇J
            self.penalty, self.divides_penalty = objective.penalty.divided(max(len(objective.y), 1)), True

    def walk(self, theta: Floats, offset: int, count: int) -> tuple[Floats, Floats]:
        drawn = self._draws(offset, count)
        rows = fused.signed_rows(self.objective.X[drawn], self.objective.y[drawn])
        batches = zip(np.ascontiguousarray(rows.T)[:, :, None])
        thetas, _ = fused.descend(theta, batches, self.rate, 1.0, self.penalty)
        return thetas, self.objective.losses(thetas)

    def stop(self, thetas: Floats, losses: Floats, goal: Goal | None) -> Stop | None:
        return None  # α is constant, so it hovers for ever

    def explain(self, theta: Floats, offset: int) -> Update:
        rows = self.rows_used(offset)
        X, y = self.objective.X[rows], self.objective.y[rows]
        data_part, penalty_part = logistic.gradient(X @ theta, X, y), self.penalty.gradient(theta)
        return Update(rows, 1.0, data_part, penalty_part, data_part + penalty_part, self.rate)

    def script(self) -> str:
        return _SCRIPT.format(rate=self.rate, seed=self.seed, draws=_DRAWS, part=" / N" * self.divides_penalty)

    def rows_used(self, offset: int) -> Ints:
        return self._draws(offset, 1)

    def _draws(self, first: int, count: int) -> Ints:
        streams = (np.random.default_rng([self.seed, k]) for k in range(first // _DRAWS, (first + count) // _DRAWS + 1))
        draws = np.concatenate([stream.integers(len(self.objective.y), size=_DRAWS) for stream in streams])
        return draws[first % _DRAWS :][:count]


_SCRIPT = """
rate = {rate!r}
draws = [np.random.default_rng([{seed}, k]).integers(N, size={draws}) for k in range(steps // {draws} + 1)]
for i in np.concatenate(draws)[:steps]:
    theta = theta - rate * ((sigmoid(X[i] @ theta) - y[i]) * X[i] + ridge * theta{part})
"""
