"""Logistic regression on one page. This is the code that trains.

    X      (N, D)  the design matrix: one row a point, and a first column of ones
    y      (N,)    the labels, 0 or 1
    theta  (D,)    the intercept b, then the weights w

    score        z = X @ theta               the log-odds of class 1
    probability  p = 1 / (1 + exp(-z))
    loss         mean of -y ln p - (1 - y) ln(1 - p)
    gradient     X.T @ (p - y) / N
    Hessian      X.T @ diag(p (1 - p)) @ X / N

So a step of gradient descent is

    z = X @ theta
    theta = theta - rate * gradient(z, X, y)

p rounds to 1 from z = 37, so nothing here subtracts it from 1, and nothing is clipped.
"""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Bools, Floats


def sigmoid(z: ArrayLike) -> Floats:
    """1 / (1 + exp(-z)), arranged so that the exponent is never positive."""
    small: Floats = np.exp(-np.abs(z))
    return np.where(np.greater_equal(z, 0), 1.0, small) / (1 + small)


def sigmoid_derivative(z: ArrayLike) -> Floats:
    """p (1 - p), which is the same at z and -z."""
    small: Floats = np.exp(-np.abs(z))
    return small / (1 + small) ** 2


def logit(p: float) -> float:
    """The inverse of the sigmoid: the score whose probability is p."""
    return float(logits(np.array(p, dtype=float)))


def logits(p: Floats) -> Floats:
    """The same for an array. A probability of 0 or 1 has an infinite score."""
    with np.errstate(divide="ignore"):
        return np.log(p / (1 - p))


def signs(y: Bools) -> Floats:
    """+1 for class 1 and -1 for class 0. A point's margin, sign times z, is positive on its own side."""
    return 2.0 * np.asarray(y) - 1.0


def point_losses(z: Floats, y: Bools) -> Floats:
    """-ln of the probability given to each point's own label: ln(1 + exp(-margin))."""
    margins = signs(y) * z
    return np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0)


def errors(z: Floats, y: Bools) -> Floats:
    """p - y: the derivative of each point's loss by its score."""
    s = signs(y)
    return -s * sigmoid(-s * z)


def loss(z: Floats, y: Bools) -> Floats:
    """The mean of the points' losses. Given a row of scores for each of several thetas, it gives a loss for each."""
    total: Floats = point_losses(z, y).sum(axis=-1)
    return total / len(y)


def gradient(z: Floats, X: Floats, y: Bools) -> Floats:
    """The loss's derivative by theta: each point's error times its row, averaged."""
    return X.T @ errors(z, y) / len(y)


def hessian(z: Floats, X: Floats) -> Floats:
    """The gradient's derivative by theta. Points near the boundary curve the loss most."""
    return (X.T * sigmoid_derivative(z)) @ X / len(X)
