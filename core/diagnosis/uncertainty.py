"""How far the best fit might be from the truth: standard errors, and 95% intervals."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..logistic import sigmoid
from ..model.polynomial import Model

Z_95 = 1.959963984540054  # standard errors on each side of a 95% interval


@dataclass(frozen=True, eq=False)
class Uncertainty:
    """The covariance of the best fit, which is the inverse Hessian of the summed loss.

    It is kept as independent ways in which the model might be off, each one standard error in size. The standard
    error of anything that is linear in the weights is then the length of its values in those.
    """

    deviations: tuple[Model, ...]

    def standard_errors(self, origin: Floats) -> Floats:
        """Of the coefficients of the powers of (x - origin)."""
        errors: Floats = np.hypot.reduce([model.centred_on(origin) for model in self.deviations])
        return errors

    def band(self, model: Model, x: Floats) -> tuple[Floats, Floats]:
        """The 95% interval of p at each point: found for z, and passed through the sigmoid."""
        with np.errstate(over="ignore", invalid="ignore"):
            z, reach = model.scores(x), Z_95 * np.hypot.reduce([each.scores(x) for each in self.deviations])
            return sigmoid(np.nan_to_num(z - reach)), sigmoid(np.nan_to_num(z + reach))


def deviations(hessian: Floats) -> Floats | None:
    """Rows whose outer products add up to the Hessian's inverse. None if it has none, to within rounding."""
    scales = np.sqrt(hessian.diagonal())
    if not (np.isfinite(hessian).all() and scales.min() > 0):
        return None
    eigenvalues, eigenvectors = np.linalg.eigh(hessian / np.outer(scales, scales))
    if eigenvalues[0] < 1e-12 * eigenvalues[-1]:
        return None
    rows: Floats = (eigenvectors / np.sqrt(eigenvalues)).T / scales
    return rows
