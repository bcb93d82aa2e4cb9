"""The penalty (λ/2)‖w‖²: its value, its derivatives, its part in a step, and how it is written."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from ..arrays import Floats


@dataclass(frozen=True)
class Penalty:
    """What large weights add to the objective.

    covered: for each parameter, whether it is penalized.
    l2: λ.
    constant: the penalty of parameters that are fixed, and so are not among these.
    """

    covered: tuple[bool, ...]
    l2: float = 0.0
    constant: float = 0.0

    @classmethod
    def of(cls, n_parameters: int, *, l2: float = 0.0, penalize_intercept: bool = False, **_: object) -> Self:
        """From the settings of those names."""
        return cls((penalize_intercept, *[True] * (n_parameters - 1)), l2)

    def __bool__(self) -> bool:
        return self.l2 > 0

    @property
    def covers_intercept(self) -> bool:
        return self.covered[0]

    @cached_property
    def curvature(self) -> Floats:
        """The diagonal of its Hessian, which has no other entries: each parameter's λ."""
        return np.where(self.covered, self.l2, 0.0)

    def values(self, thetas: Floats) -> Floats:
        """At one theta, or at each of a stack."""
        return np.asarray(np.square(thetas) @ self.curvature / 2 + self.constant)

    def gradient(self, theta: Floats) -> Floats:
        return self.curvature * theta

    def decay(self, rate: float) -> Floats:
        """A step against its gradient only multiplies each parameter by this."""
        return 1 - rate * self.curvature

    def divided(self, parts: int) -> Self:
        """One of so many equal parts."""
        return replace(self, l2=self.l2 / parts)

    def with_fixed(self, theta: Floats, free: tuple[int, int]) -> Self:
        """The penalty of (1, the two free parameters), with the others fixed as in `theta`."""
        fixed = theta.copy()
        fixed[list(free)] = 0
        return replace(self, covered=(False, *(self.covered[k] for k in free)), constant=float(self.values(fixed)))

    @property
    def gradient_formula(self) -> str:
        return "{λ}{θ}" if self.covers_intercept else "{λ}{w}"

    def script(self) -> str:
        """The lines that define it in the exported script."""
        return _SCRIPT.format(ridge=self.curvature.tolist())

    def scikit_learn(self, summed: bool) -> str:
        """The arguments that give scikit-learn's LogisticRegression the same penalty."""
        if not self:
            return "C=np.inf"
        return f"C=1 / {self.l2!r}" if summed else f"C=1 / (N * {self.l2!r})"


_SCRIPT = """ridge = np.array({ridge})  # each parameter's L2 penalty


def penalty(theta):
    return ridge @ theta**2 / 2
"""
