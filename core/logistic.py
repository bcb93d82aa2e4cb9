"""Logistic regression on one page.

    X      (N, D)  the design matrix: one row a point, and a first column of ones
    y      (N,)    the labels, 0 or 1
    theta  (D,)    the intercept b, then the weights w

    score        z = X @ theta               the log-odds of class 1
    probability  p = 1 / (1 + exp(-z))
    loss         mean of -y ln p - (1 - y) ln(1 - p)
    gradient     X.T @ (p - y) / N
    Hessian      X.T @ diag(p (1 - p)) @ X / N

p rounds to 1 from z = 37, so nothing here subtracts it from 1, and nothing is clipped.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Bools, Floats


def sigmoid(z: ArrayLike) -> Floats:
    """1 / (1 + exp(-z)), arranged so that the exponent is never positive."""
    small: Floats = np.exp(-np.abs(z))
    return np.where(np.greater_equal(z, 0), 1.0, small) / (1 + small)


def sigmoid_slope(z: ArrayLike) -> Floats:
    """p (1 - p), which is the same at z and -z."""
    small: Floats = np.exp(-np.abs(z))
    return small / (1 + small) ** 2


def logit(p: float) -> float:
    """The inverse of the sigmoid: the score whose probability is p."""
    return -math.inf if p == 0 else math.inf if p == 1 else math.log(p / (1 - p))


def signs(y: Bools) -> Floats:
    """+1 for class 1 and -1 for class 0. A point's margin, sign times z, is positive on its own side."""
    return 2.0 * y - 1.0


def point_losses(z: Floats, y: Bools) -> Floats:
    """-ln of the probability given to each point's own label: ln(1 + exp(-margin))."""
    return np.log1p(np.exp(-np.abs(z))) - np.minimum(signs(y) * z, 0)


def errors(z: Floats, y: Bools) -> Floats:
    """p - y: the derivative of each point's loss by its score."""
    s = signs(y)
    return -s * sigmoid(-s * z)


def loss(theta: Floats, X: Floats, y: Bools) -> float:
    return float(point_losses(X @ theta, y).mean())


def gradient(theta: Floats, X: Floats, y: Bools) -> Floats:
    return X.T @ errors(X @ theta, y) / len(y)


def hessian(theta: Floats, X: Floats) -> Floats:
    return (X.T * (sigmoid_slope(X @ theta) / len(X))) @ X
