"""Gradient descent: θ ← θ - α·∇J, with every point in every step.

`explain` is that step in its plain form. `walk` takes many of them at once, through the fused loop.
"""

from functools import cached_property, reduce
from itertools import repeat

import numpy as np

from ..arrays import Floats
from ..model.objective import Objective
from ..phrases import Phrase
from . import fused
from .convergence import Convergence
from .method import Goal, Has, Method, Stop, Update, Wording

_FEW_POINTS = 1000


class GradientDescent(Method):
    has = Has(
        probabilities=True, loss=True, rate=True, plain_steps=True, safe_rate=True, penalty=True, optimum=True, l1=True
    )
    wording = Wording(
        title=Phrase("Gradient descent"),
        subject=Phrase("Gradient descent"),
        rule="{θ} ← {θ} − {α} {g}",
        outlook={
            "at the start": Phrase("{fact}, and descent will head for it."),
            "under way": Phrase("{fact}, and descent is closing in on it."),
        },
    )

    def __init__(self, objective: Objective, *, learning_rate: float, **_: object) -> None:
        super().__init__(objective)
        self.rate = learning_rate
        self._convergence = Convergence(objective)
        self._ahead: tuple[bytes, float, Floats] | None = None  # where the last walk ended, its loss, and the step on

    def walk(self, theta: Floats, offset: int, count: int) -> tuple[Floats, Floats]:
        if len(self.objective.y) > _FEW_POINTS:
            return self._walk_many_points(theta, count)
        # With few points the cost is in the calls, so the losses wait until the end and are computed together.
        thetas, _ = self._descend(theta, count, with_losses=False)
        return thetas, self.objective.losses(thetas)

    def stop(self, thetas: Floats, losses: Floats, goal: Goal | None) -> Stop | None:
        unchanged = reduce(np.logical_and, (weight[1:] == weight[:-1] for weight in thetas.T))
        return self._convergence.stop(thetas, losses, goal, in_vain=unchanged)

    def explain(self, theta: Floats, offset: int) -> Update:
        data_part, penalty_part = self.objective.loss_gradient(theta), self.penalty.gradient(theta)
        return Update(None, self.objective.per_point, data_part, penalty_part, data_part + penalty_part, self.rate)

    def script(self) -> str:
        return _SCRIPT.format(rate=self.rate) + self.penalty.shrinking_script()

    def rest(self) -> None:
        vars(self).pop("_blocks", None)

    def _walk_many_points(self, theta: Floats, count: int) -> tuple[Floats, Floats]:
        """Here the cost is in the exponentials, so each loss comes with the step that follows it.

        The last loss brings one step too many, which is kept for the next walk.
        """
        ahead = self._ahead
        if ahead and ahead[0] == theta.tobytes():
            thetas, losses = self._descend(ahead[2], count, with_losses=True)
            thetas, losses = np.vstack([theta, thetas]), np.append(ahead[1], losses)
        else:
            thetas, losses = self._descend(theta, count + 1, with_losses=True)
        for k in np.flatnonzero(np.isinf(losses)):
            losses[k] = self.objective.loss(thetas[k])
        self._ahead = thetas[-2].tobytes(), losses[-1], thetas[-1]
        return thetas[:-1], losses

    def _descend(self, theta: Floats, count: int, with_losses: bool) -> tuple[Floats, Floats]:
        batches = repeat(self._blocks, count)
        return fused.descend(theta, batches, self.rate, self.objective.per_point, self.penalty, with_losses)

    @cached_property
    def _blocks(self) -> list[Floats]:
        return fused.signed_blocks(self.objective.X, self.objective.y)


_SCRIPT = """
rate = {rate!r}
for step in range(steps):
    theta = theta - rate * gradient(theta)
"""
