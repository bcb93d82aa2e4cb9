"""Seeded example data sets, each made to show one thing."""

from __future__ import annotations  # so that numpy.random, which is slow to load, waits for its first use

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Bools, Floats
from ..limits import MAX_POINTS, require
from ..model.dataset import CLASS_NAMES, Dataset
from ..settings import Settings
from .scene import DRAWING_BOUNDS, Scene, Start, View

Points = tuple[Floats, Bools]
MIN_SIZE, MAX_NOISE = 4, 3.0
_ACROSS, _ALONG = np.array([0.8, 0.6]), np.array([-0.6, 0.8])  # most examples are split by the same slanted line


def _alternating(size: int) -> Bools:
    return np.resize([False, True], size)


def _blobs(rng: np.random.Generator, y: Bools, apart: float, spread: float) -> Floats:
    return np.outer(y - 0.5, apart * _ACROSS) + rng.normal(scale=spread, size=(len(y), 2))


def _overlapping(rng: np.random.Generator, size: int, noise: float) -> Points:
    y = _alternating(size)
    return _blobs(rng, y, 3.0, 1.25 * noise), y


def _apart(rng: np.random.Generator, size: int, noise: float, gap: float) -> Points:
    """Nothing inside the gap, and the first points on its edges."""
    y = _alternating(size)
    depth = gap / 2 + np.abs(rng.normal(0.9, 0.8 * noise, size))
    along = np.clip(rng.normal(0, 1.3 * noise, size), -3.4 * noise, 3.4 * noise)
    depth[:3], along[:3] = gap / 2, (-1.5, 0, 1.5)
    return np.outer((2 * y - 1) * depth, _ACROSS) + np.outer(along, _ALONG), y


def _touching(rng: np.random.Generator, size: int, noise: float) -> Points:
    x, y = _apart(rng, size, noise, 1.0)
    x[:3] = (0.75, -1), (0, 0), (-0.75, 1)  # exactly on the line, with a class 1 point between two of class 0
    return x, y


def _outlier(rng: np.random.Generator, size: int, noise: float) -> Points:
    x, y = _apart(rng, size, noise, 1.6)
    x[-1], y[-1] = (3.6, 3.4), False
    return x, y


def _imbalanced(rng: np.random.Generator, size: int, noise: float) -> Points:
    y = np.arange(size) % 10 == 1
    return _blobs(rng, y, 2.4, 1.15 * noise), y


def _off_centre(rng: np.random.Generator, size: int, noise: float) -> Points:
    x, y = _overlapping(rng, size, noise)
    return 0.5 * x + (6, 5), y


def _badly_scaled(rng: np.random.Generator, size: int, noise: float) -> Points:
    x, y = _overlapping(rng, size, noise)
    return x * (0.1, 20), y


def _xor(rng: np.random.Generator, size: int, noise: float) -> Points:
    corners = np.array([(-2, 2), (2, 2), (2, -2), (-2, -2)])[np.arange(size) % 4]
    return corners + rng.normal(scale=0.85 * noise, size=(size, 2)), _alternating(size)


def _ring(rng: np.random.Generator, size: int, noise: float) -> Points:
    y, angle = _alternating(size), rng.uniform(0, 2 * np.pi, size)
    radius = np.where(y, 3.3, 1.2) + rng.normal(scale=0.55 * noise, size=size)
    return radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]), y


def _wavy(rng: np.random.Generator, size: int, noise: float) -> Points:
    x = rng.uniform(-4, 4, (size, 2))
    return x, x[:, 1] - 0.3 * x[:, 0] ** 2 + 1.5 + rng.logistic(scale=0.8 * noise, size=size) > 0


def _hours(rng: np.random.Generator, size: int, noise: float) -> Points:
    hours = rng.uniform(0, 8, size).round(1)
    return hours[:, None], hours + rng.logistic(scale=0.9 * noise, size=size) > 4


def check_size_and_noise(size: int, noise: float) -> None:
    require(MIN_SIZE <= size <= MAX_POINTS, "An example has {low} to {high:,} points.", low=MIN_SIZE, high=MAX_POINTS)
    require(0 <= noise <= MAX_NOISE, "An example's noise is from 0 to {high:g}.", high=MAX_NOISE)


@dataclass(frozen=True)
class Example:
    title: str
    make: Callable[[np.random.Generator, int, float], Points]
    size: int = 40
    settings: Settings = Settings()
    start: Start = Start()
    view: View = View()
    feature_names: tuple[str, ...] | None = None
    class_names: tuple[str, str] = CLASS_NAMES

    def scene(self, size: int | None = None, noise: float = 1.0, seed: int = 0) -> Scene:
        check_size_and_noise(self.size if size is None else size, noise)
        settings = replace(self.settings, seed=seed)
        x, y = self.make(np.random.default_rng([seed, 7]), size or self.size, noise)
        data = Dataset.of(x, y, self.feature_names, self.class_names)
        spills = self.view.bounds == DRAWING_BOUNDS and data.largest_coordinate > 4.9
        return Scene.of(data, settings, self.start, replace(self.view, bounds=None) if spills else self.view)


_FITTED = View(bounds=None, equal_scales=False)
EXAMPLES = {
    "overlapping": Example("Overlapping", _overlapping, 60),
    "separable": Example("Separable", lambda rng, size, noise: _apart(rng, size, noise, 2.0), 30),
    "barely-separable": Example("Barely separable", lambda rng, size, noise: _apart(rng, size, noise, 0.12)),
    "touching": Example("Touching (quasi-separable)", _touching, 30),
    "outlier": Example("One outlier", _outlier, 31),
    "imbalanced": Example("Imbalanced", _imbalanced, 150),
    "off-centre": Example(
        "Off-centre", _off_centre, 60, start=Start("given", (1.0, -0.9, 0.8)), view=View(bounds=(-1, 10, -1, 9))
    ),
    "badly-scaled": Example("Badly scaled", _badly_scaled, 60, start=Start("given", (0.0, -8.0, 0.02)), view=_FITTED),
    "xor": Example("XOR", _xor, 80),
    "ring": Example("Ring", _ring, 100),
    "overfitting": Example(
        "Overfitting (degree 6)",
        _wavy,
        100,
        Settings(learning_rate=0.5, standardize=True, degree=6, held_out=0.4),
        view=View(log_loss=True),
    ),
    "one-feature": Example(
        "One feature",
        _hours,
        30,
        start=Start("given", (2.0, -0.7)),
        view=_FITTED,
        feature_names=("hours",),
        class_names=("Fail", "Pass"),
    ),
    "worked-update": Example(
        "One point: the worked update", lambda *_: (np.array([[2.0, -1.0]]), np.array([True])), start=Start("zero")
    ),
}


def overlapping_points(data: Dataset, seed: int) -> Points:
    """Points to add between the two classes' centres, with labels as uncertain as their places."""
    rng, count = np.random.default_rng([seed, len(data)]), int(np.clip(len(data), 20, 200))
    centres = np.array([data.x[~data.y].mean(axis=0), data.x[data.y].mean(axis=0)])
    y = _alternating(count)
    way = rng.normal(np.where(y, 0.62, 0.38), 0.16)
    scatter = rng.normal(size=(count, data.n_features)) * (data.x - centres[data.y.astype(int)]).std(axis=0)
    return centres[0] + np.outer(way, centres[1] - centres[0]) + 0.7 * scatter, y
