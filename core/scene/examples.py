"""Seeded example data sets, each made to show one thing."""

from __future__ import annotations  # so that numpy.random, which is slow to load, waits for its first use

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ..arrays import Bools, Floats
from ..limits import MAX_POINTS, require
from ..logistic import sigmoid
from ..model.dataset import CLASS_NAMES, Dataset
from ..phrases import Phrase
from ..settings import Settings
from .scene import DRAWING_BOUNDS, Scene, Start, View

Points = tuple[Floats, Bools]
Share = float | None  # of class 1; None is the example's own
MIN_SIZE, MAX_NOISE, MIN_SHARE = 4, 3.0, 0.001
_ACROSS, _ALONG = np.array([0.8, 0.6]), np.array([-0.6, 0.8])  # most examples are split by the same slanted line


def _labels(size: int, share: float) -> Bools:
    """Class 1 spread evenly through the points, which start with the classes 0, 1, 0."""
    y = np.diff(np.ceil(np.arange(-1, size) * share - 1e-9).clip(0)) > 0
    y[2:3] = False
    return y


def _highest(scores: Floats, share: float | None) -> Bools:
    """Those above 0, or else that share of them."""
    return scores > (0 if share is None else np.quantile(scores, 1 - share))


def _blobs(rng: np.random.Generator, y: Bools, apart: float, spread: float) -> Floats:
    return np.outer(y - 0.5, apart * _ACROSS) + rng.normal(scale=spread, size=(len(y), 2))


def _overlapping(rng: np.random.Generator, size: int, noise: float, share: Share) -> Points:
    y = _labels(size, share or 0.5)
    return _blobs(rng, y, 3.0, 1.25 * noise), y


def _apart(rng: np.random.Generator, size: int, noise: float, share: Share, gap: float) -> Points:
    """Nothing inside the gap, and the first points on its edges."""
    y = _labels(size, share or 0.5)
    depth = gap / 2 + np.abs(rng.normal(0.9, 0.8 * noise, size))
    along = np.clip(rng.normal(0, 1.3 * noise, size), -3.4 * noise, 3.4 * noise)
    depth[:3], along[:3] = gap / 2, (-1.5, 0, 1.5)
    return np.outer((2 * y - 1) * depth, _ACROSS) + np.outer(along, _ALONG), y


def _touching(rng: np.random.Generator, size: int, noise: float, share: Share) -> Points:
    x, y = _apart(rng, size, noise, share, 1.0)
    x[:3] = (0.75, -1), (0, 0), (-0.75, 1)  # exactly on the line, with a class 1 point between two of class 0
    return x, y


def _outlier(rng: np.random.Generator, size: int, noise: float, share: Share) -> Points:
    x, y = _apart(rng, size, noise, share, 1.6)
    x[-1], y[-1] = (3.6, 3.4), False
    return x, y


def _imbalanced(rng: np.random.Generator, size: int, noise: float, share: Share) -> Points:
    y = _labels(size, share or 0.1)
    return _blobs(rng, y, 2.4, 1.15 * noise), y


def _off_centre(rng: np.random.Generator, size: int, noise: float, share: Share) -> Points:
    x, y = _overlapping(rng, size, noise, share)
    return 0.5 * x + (6, 5), y


def _badly_scaled(rng: np.random.Generator, size: int, noise: float, share: Share) -> Points:
    x, y = _overlapping(rng, size, noise, share)
    return x * (0.1, 20), y


def _xor(rng: np.random.Generator, size: int, noise: float, share: Share) -> Points:
    y = _labels(size, share or 0.5)
    turns = np.where(y, y.cumsum(), (~y).cumsum()) - 1  # each class takes its two corners in turn
    corners = np.array([(-2, 2), (2, 2), (2, -2), (-2, -2)])[y + 2 * (turns % 2)]
    return corners + rng.normal(scale=0.85 * noise, size=(size, 2)), y


def _ring(rng: np.random.Generator, size: int, noise: float, share: Share) -> Points:
    y, angle = _labels(size, share or 0.5), rng.uniform(0, 2 * np.pi, size)
    radius = np.where(y, 3.3, 1.2) + rng.normal(scale=0.55 * noise, size=size)
    return radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]), y


def _wavy(rng: np.random.Generator, size: int, noise: float, share: Share) -> Points:
    x = rng.uniform(-4, 4, (size, 2))
    return x, _highest(x[:, 1] - 0.3 * x[:, 0] ** 2 + 1.5 + rng.logistic(scale=0.8 * noise, size=size), share)


def _hours(rng: np.random.Generator, size: int, noise: float, share: Share) -> Points:
    hours = rng.uniform(0, 8, size).round(1)
    return hours[:, None], _highest(hours + rng.logistic(scale=0.9 * noise, size=size) - 4, share)


def _screening(rng: np.random.Generator, size: int, noise: float, share: Share) -> Points:
    y = _labels(size, share or 0.01)
    return _blobs(rng, y, 2.5, noise), y


def _overconfident(rng: np.random.Generator, size: int, noise: float, share: Share) -> Points:
    """Another model's probabilities, whose log-odds are over twice what the labels bear out."""
    z = rng.normal(scale=1.4, size=size)
    return sigmoid(2.5 * z + 0.6)[:, None], _highest(z + rng.logistic(scale=noise, size=size), share)


def check_draw(size: int, noise: float, share: Share) -> None:
    require(share is None or MIN_SHARE <= share <= 1 - MIN_SHARE, "The share of class 1 is from 0.001 to 0.999.")
    require(MIN_SIZE <= size <= MAX_POINTS, "An example has {low} to {high:,} points.", low=MIN_SIZE, high=MAX_POINTS)
    require(0 <= noise <= MAX_NOISE, "An example's noise is from 0 to {high:g}.", high=MAX_NOISE)


@dataclass(frozen=True)
class Example:
    title: str
    make: Callable[[np.random.Generator, int, float, Share], Points]
    size: int = 40
    settings: Settings = Settings()
    start: Start = Start()
    view: View = View()
    feature_names: tuple[str, ...] | None = None
    class_names: tuple[str, str] = CLASS_NAMES

    is_scores: bool = False

    def scene(self, size: int | None = None, noise: float = 1.0, seed: int = 0, share: Share = None) -> Scene:
        check_draw(self.size if size is None else size, noise, share)
        settings = replace(self.settings, seed=seed)
        x, y = self.make(np.random.default_rng([seed, 7]), size or self.size, noise, share)
        data = Dataset.of(x, y, self.feature_names, self.class_names)
        data = replace(data, is_scores=self.is_scores, has_stock_names=bool(self.feature_names))
        spills = self.view.bounds == DRAWING_BOUNDS and data.largest_coordinate > 4.9
        return Scene.of(data, settings, self.start, replace(self.view, bounds=None) if spills else self.view)


_FITTED = View(bounds=None, equal_scales=False)
EXAMPLES = {
    "overlapping": Example(Phrase("Overlapping"), _overlapping, 60),
    "separable": Example(Phrase("Separable"), partial(_apart, gap=2.0), 30),
    "barely-separable": Example(Phrase("Barely separable"), partial(_apart, gap=0.12)),
    "touching": Example(Phrase("Touching (quasi-separable)"), _touching, 30),
    "outlier": Example(Phrase("One outlier"), _outlier, 31),
    "imbalanced": Example(Phrase("Imbalanced"), _imbalanced, 150),
    "screening": Example(
        Phrase("Screening (1% ill)"),
        _screening,
        5000,
        Settings(learning_rate=1.0),
        Start("zero"),
        View(bounds=None),
        ("marker A", "marker B"),
        ("Healthy", "Ill"),
    ),
    "overconfident": Example(
        Phrase("Another model's scores"),
        _overconfident,
        2000,
        start=Start("given", (0.0, 1.0)),
        view=_FITTED,
        feature_names=("score",),
        class_names=("No", "Yes"),
        is_scores=True,
    ),
    "off-centre": Example(
        Phrase("Off-centre"), _off_centre, 60, start=Start("given", (1.0, -0.9, 0.8)), view=View(bounds=(-1, 10, -1, 9))
    ),
    "badly-scaled": Example(
        Phrase("Badly scaled"), _badly_scaled, 60, start=Start("given", (0.0, -8.0, 0.02)), view=_FITTED
    ),
    "xor": Example(Phrase("XOR"), _xor, 80),
    "ring": Example(Phrase("Ring"), _ring, 100),
    "overfitting": Example(
        Phrase("Overfitting (degree 6)"),
        _wavy,
        100,
        Settings(learning_rate=0.5, standardize=True, degree=6, held_out=0.4),
        view=View(log_loss=True),
    ),
    "one-feature": Example(
        Phrase("One feature"),
        _hours,
        30,
        start=Start("given", (2.0, -0.7)),
        view=_FITTED,
        feature_names=("hours",),
        class_names=("Fail", "Pass"),
    ),
    "worked-update": Example(
        Phrase("One point: the worked update"),
        lambda *_: (np.array([[2.0, -1.0]]), np.array([True])),
        start=Start("zero"),
    ),
}


def overlapping_points(data: Dataset, seed: int) -> Points:
    """Points to add between the two classes' centres, with labels as uncertain as their places."""
    rng, count = np.random.default_rng([seed, len(data)]), int(np.clip(len(data), 20, 200))
    centres = np.array([data.x[~data.y].mean(axis=0), data.x[data.y].mean(axis=0)])
    y = _labels(count, 0.5)
    way = rng.normal(np.where(y, 0.62, 0.38), 0.16)
    scatter = rng.normal(size=(count, data.n_features)) * (data.x - centres[data.y.astype(int)]).std(axis=0)
    x = centres[0] + np.outer(way, centres[1] - centres[0]) + 0.7 * scatter
    return x.clip(0, 1) if data.is_scores else x, y
