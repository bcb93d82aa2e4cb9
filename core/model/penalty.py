"""The penalty (λ/2)‖w‖² + λ₁‖w‖₁: its value, its derivatives, its part in a step, and how it is written."""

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
    l1: λ₁. Its term has corners, so it is in `values` and `slopes`, and not in `gradient` or `curvature`.
    constant: the penalty of parameters that are fixed, and so are not among these.
    """

    covered: tuple[bool, ...]
    l2: float = 0.0
    l1: float = 0.0
    constant: float = 0.0

    @classmethod
    def of(
        cls, n_parameters: int, *, l2: float = 0.0, l1: float = 0.0, penalize_intercept: bool = False, **_: object
    ) -> Self:
        """From the settings of those names."""
        return cls((penalize_intercept, *[True] * (n_parameters - 1)), l2, l1)

    def __bool__(self) -> bool:
        return self.l2 > 0 or self.l1 > 0

    @property
    def covers_intercept(self) -> bool:
        return self.covered[0]

    @cached_property
    def curvature(self) -> Floats:
        """The diagonal of its Hessian, which has no other entries: each parameter's λ."""
        return np.where(self.covered, self.l2, 0.0)

    @cached_property
    def slopes(self) -> Floats:
        """Each parameter's λ₁. After a step, it shrinks towards 0 by the rate times this, and stops there."""
        return np.where(self.covered, self.l1, 0.0)

    def values(self, thetas: Floats) -> Floats:
        """At one theta, or at each of a stack."""
        smooth = np.square(thetas) @ self.curvature / 2 + self.constant
        return np.asarray(smooth + np.abs(thetas) @ self.slopes if self.l1 else smooth)

    def gradient(self, theta: Floats) -> Floats:
        return self.curvature * theta

    def decay(self, rate: float) -> Floats:
        """A step against its gradient only multiplies each parameter by this."""
        return 1 - rate * self.curvature

    def divided(self, parts: int) -> Self:
        """One of so many equal parts."""
        return replace(self, l2=self.l2 / parts, l1=self.l1 / parts)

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
        if self.l1:
            return _L1_SCRIPT.format(ridge=self.curvature.tolist(), lasso=self.slopes.tolist())
        return _SCRIPT.format(ridge=self.curvature.tolist())

    def shrinking_script(self, part: str = "") -> str:
        """The line that ends each step of the exported script's loop, if there is an L1 term."""
        return f"    theta = shrink(theta, rate * lasso{part})\n" if self.l1 else ""

    def scikit_learn(self, summed: bool) -> str:
        """The exported script's lines that give `model`, a LogisticRegression of any version, the same penalty."""
        if not self:
            return _PEER_UNPENALIZED
        total = self.l1 + self.l2
        lines = _PEER_STRENGTH.format(strength=repr(total) if summed else f"N * {total!r}")
        return lines + _PEER_L1.format(ratio=self.l1 / total) if self.l1 else lines


_SCRIPT = """ridge = np.array({ridge})  # each parameter's L2 penalty


def penalty(theta):
    return ridge @ theta**2 / 2
"""

_L1_SCRIPT = """ridge = np.array({ridge})  # each parameter's L2 penalty
lasso = np.array({lasso})  # and its L1 penalty, which acts through shrink() and not through the gradient


def penalty(theta):
    return ridge @ theta**2 / 2 + lasso @ np.abs(theta)


def shrink(theta, by):
    return theta - np.clip(theta, -by, by)  # towards 0, and no further
"""

# A script is passed on to students, so it asks their scikit-learn what it takes.
_PEER_UNPENALIZED = """if "alpha" in model.get_params():  # scikit-learn 1.10 and later
    model.set_params(alpha=0)  # no penalty
else:
    model.set_params(C=1e100)  # as good as none; 1.8 warns at np.inf
"""

_PEER_STRENGTH = """strength = {strength}  # of the penalty, beside the summed loss
if "alpha" in model.get_params():  # scikit-learn 1.10 and later
    model.set_params(alpha=strength)
else:
    model.set_params(C=1 / strength)
"""

_PEER_L1 = """model.set_params(l1_ratio={ratio!r})
if model.get_params().get("penalty") == "l2":  # before 1.8, l1_ratio alone is ignored
    model.set_params(penalty="elasticnet")
"""
