"""What the window ought to show, worked out from the raw points with none of the project's own mathematics."""

import re

import numpy as np
from lecturer import read
from marks import Picture
from pytest import approx
from scenes import scene_of
from scipy.optimize import root
from scipy.special import expit
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

START = (0.4, -0.7, 0.9)
_NUMBER = r"\(?(−?\d[\d,]*(?:\.\d+)?(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?)\)?"


def lopsided(count=23, noise=1.0):
    """Points with no symmetry to hide a swap or a sign: the classes, the spreads and the weights all differ."""
    rng = np.random.default_rng(11)
    x = (rng.normal(size=(count, 2)) * (1.7, 1.1) + (0.6, -0.5)).clip(-4.5, 4.5)
    return x, x @ (1.1, -0.6) - 1.5 + noise * 1.3 * rng.logistic(size=count) > 0


def apart():
    """Lopsided points that a line separates with room to spare."""
    x, y = lopsided(noise=0)
    return x + np.outer(y, (0.8, -0.3)), y


class Textbook:
    """Weights are (b, w₁, w₂, …), on the terms as descent sees them."""

    def __init__(self, points, start=START, held=None, **settings):
        self.points, self.labels = np.array(points[0], dtype=float), np.array(points[1], dtype=bool)
        self.held_out = np.zeros(len(self.labels), dtype=bool) if held is None else held
        self.method, self.rate = settings.get("method", "gd"), settings.get("learning_rate", 0.1)
        self.terms = PolynomialFeatures(settings.get("degree", 1)).fit(self.points).transform
        on = bool(settings.get("standardize"))
        self.scaled = StandardScaler(with_mean=on, with_std=on).fit(self.points[~self.held_out]).transform
        raw = self.terms(self.scaled(self.points[~self.held_out]))
        self.mean, self.sd = np.zeros(raw.shape[1]), np.ones(raw.shape[1])
        if settings.get("standardize"):
            self.mean[1:], self.sd[1:] = raw[:, 1:].mean(axis=0), raw[:, 1:].std(axis=0)
        self.X, self.y = self.design(self.points[~self.held_out]), self.labels[~self.held_out]
        self.total = np.sum if settings.get("sum") else np.mean
        self.share = 1 if settings.get("sum") else 1 / len(self.y)
        self.ridge = np.full(raw.shape[1], 0.0 if self.method == "perceptron" else settings.get("l2", 0.0))
        self.ridge[0] *= settings.get("penalize_intercept", False)
        self.start = np.append(start, np.zeros(raw.shape[1]))[: raw.shape[1]]

    def design(self, places):
        return (self.terms(self.scaled(np.atleast_2d(places)[:, : self.points.shape[1]])) - self.mean) / self.sd

    def scores(self, theta, places=None):
        return self.design(self.points if places is None else places) @ theta

    def errors(self, theta):
        z = self.X @ theta
        return (1.0 * (z >= 0) if self.method == "perceptron" else expit(z)) - self.y

    def loss(self, theta, held=False):
        """For the perceptron, the count of mistakes."""
        z, y = (self.scores(theta)[self.held_out], self.labels[self.held_out]) if held else (self.X @ theta, self.y)
        return np.sum((z >= 0) != y) if self.method == "perceptron" else self.total(np.logaddexp(0, z) - y * z)

    def objective(self, theta):
        return self.loss(theta) + self.ridge @ theta**2 / 2

    def gradient(self, theta):
        return self.share * self.X.T @ self.errors(theta) + self.ridge * theta

    def hessian(self, theta):
        p = expit(self.X @ theta)
        return self.share * (self.X.T * p * (1 - p)) @ self.X + np.diag(self.ridge)

    def optimum(self):
        best = root(self.gradient, 0 * self.start, jac=self.hessian, method="lm", tol=1e-13).x
        assert self.gradient(best) == approx(0, abs=1e-8)
        return best

    def step(self, theta, row=None):
        """The data's and the penalty's parts of the gradient, the direction, and the length. `row` is the one used."""
        data, penalty = self.share * self.X.T @ self.errors(theta), self.ridge * theta
        if self.method in ("sgd", "perceptron"):
            data, penalty = self.errors(theta)[row] * self.X[row], penalty / (self.share * len(self.y))
        if self.method != "newton":
            return data, penalty, data + penalty, self.rate
        way = np.linalg.solve(self.hessian(theta), data + penalty)
        lengths = (t for t in 0.5 ** np.arange(60) if self.objective(theta - t * way) <= self.objective(theta))
        return data, penalty, way, next(lengths)

    def path(self, steps):
        """The weights from step 0 on, for any method that draws no lots."""
        thetas = [self.start]
        for k in range(steps):
            *_, way, length = self.step(thetas[-1], k % len(self.y))
            thetas.append(thetas[-1] - length * way)
        return np.array(thetas)


def teach(user, steps=0, view=None, points=None, start=START, **settings):
    """Puts a problem on screen, and returns its textbook. The held-out points are those that are drawn hollow."""
    points = points or lopsided()
    user.load(scene_of(*points, start=start, **settings), steps, view=view)
    return Textbook(points, start, hollow(user) if settings.get("held_out") else None, **settings)


def hollow(user):
    return np.array([marker.hollow for marker in markers_of(user)])


def markers_of(user):
    """The marker at each point, in the points' order. Each point must have one of its own."""
    picture, data = Picture(user.canvas), user.scene.data
    wanted = picture.to_pixels(data.x if data.x.shape[1] == 2 else np.c_[data.x, data.y])
    markers = [min(picture.markers, key=lambda marker: np.hypot(*(marker.pixels[0] - at))) for at in wanted]
    assert len(set(markers)) == len(wanted) == len(picture.markers)
    return markers


def numbers(text, form):
    """The numbers in a text, which must have this form: # is a number, perhaps in brackets, and * is anything."""
    pattern = re.escape(" ".join(form.split())).replace(r"\#", _NUMBER).replace(r"\*", ".*?")
    found = re.fullmatch(pattern, " ".join(text.split()))
    assert found, f"\n   {' '.join(text.split())}\nis not\n   {' '.join(form.split())}"
    return [read(each) for each in found.groups()]


def figures(values, digits):
    """Equal to these values, once they are rounded to so many significant figures."""
    return approx(np.hstack(values).tolist(), rel=0.51 * 10.0 ** (1 - digits), abs=1e-12)


def in_order(points):
    """Places are drawn in an order of their own, so they are compared sorted."""
    points = np.reshape(points, (-1, 2))
    return points[np.lexsort(points.round(6).T)]
