"""Stochastic descent: θ ← θ - α·((p - y)·x̃ + λw) for one point drawn at random, or the mean of a batch of them."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from .. import logistic
from ..arrays import Floats, Ints
from ..model.objective import Objective
from ..phrases import Phrase
from . import fused
from .method import Goal, Has, Method, Stop, Update, Wording

_DRAWS = 1024  # from each random stream, so that any step's point can be found without drawing all before it
_HOVERS = Phrase("{fact}, but {steps} only hover around it.")
_AT_ONCE = 1 << 17  # numbers in the batches that are laid out together


class StochasticDescent(Method):
    has = Has(
        probabilities=True,
        loss=True,
        rate=True,
        plain_steps=True,
        safe_rate=False,
        penalty=True,
        optimum=True,
        l1=True,
        batches=True,
    )
    wording = Wording(
        title=Phrase("Stochastic descent"),
        subject=Phrase("Stochastic descent"),
        rule="{θ} ← {θ} − {α} {δ}",
        outlook={"at the start": _HOVERS, "under way": _HOVERS},
        gradient="{δ}",
    )

    def __init__(self, objective: Objective, *, learning_rate: float, seed: int, batch_size: int, **_: object) -> None:
        super().__init__(objective)
        self.rate, self.seed, self.batch_size = learning_rate, seed, batch_size
        if objective.summed:  # so that the steps still average to a multiple of ∇J
            self.penalty, self.divides_penalty = objective.penalty.divided(max(len(objective.y), 1)), True

    def walk(self, theta: Floats, offset: int, count: int) -> tuple[Floats, Floats]:
        batches = zip(chain.from_iterable(self._batches(offset, count)))
        thetas, _ = fused.descend(theta, batches, self.rate, 1 / self.batch_size, self.penalty)
        return thetas, self.objective.losses(thetas)

    def stop(self, thetas: Floats, losses: Floats, goal: Goal | None) -> Stop | None:
        return None  # α is constant, so it hovers for ever

    def explain(self, theta: Floats, offset: int) -> Update:
        rows = self.rows_used(offset)
        X, y = self.objective.X[rows], self.objective.y[rows]
        data_part, penalty_part = logistic.gradient(X @ theta, X, y), self.penalty.gradient(theta)
        return Update(rows, 1 / self.batch_size, data_part, penalty_part, data_part + penalty_part, self.rate)

    def script(self) -> str:
        template, part = _SCRIPT if self.batch_size == 1 else _BATCH_SCRIPT, " / N" * self.divides_penalty
        loop = template.format(rate=self.rate, seed=self.seed, draws=_DRAWS, size=self.batch_size, part=part)
        return loop + self.penalty.shrinking_script(part)

    def rows_used(self, offset: int) -> Ints:
        return self._draws(offset * self.batch_size, self.batch_size)

    def _batches(self, offset: int, count: int) -> Iterator[Floats]:
        """Stacks of batches, each of which is a block of signed rows."""
        X, y, size = self.objective.X, self.objective.y, self.batch_size
        at_once = max(1, _AT_ONCE // (size * X.shape[1]))
        for first in range(0, count, at_once):
            drawn = self._draws((offset + first) * size, min(at_once, count - first) * size)
            rows = fused.signed_rows(X[drawn], y[drawn])
            yield np.ascontiguousarray(rows.reshape(len(rows), -1, size).swapaxes(0, 1))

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

_BATCH_SCRIPT = """
rate, size = {rate!r}, {size}
draws = [np.random.default_rng([{seed}, k]).integers(N, size={draws}) for k in range(steps * size // {draws} + 1)]
for batch in np.concatenate(draws)[: steps * size].reshape(steps, size):
    errors = sigmoid(X[batch] @ theta) - y[batch]
    theta = theta - rate * (X[batch].T @ errors / size + ridge * theta{part})
"""
