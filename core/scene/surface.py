"""The surface p(x₁, x₂) over the canvas, and where each place on it is seen from a given side."""

import math
from functools import lru_cache

import numpy as np

from ..arrays import Floats, Ints
from ..logistic import logits, sigmoid
from .frame import Frame

MOST_POINTS = 400  # beyond this the stalks would hide the surface
_HEIGHT = 1.5  # from p = 0 to p = 1, where the floor is 2 wide
_LEVELS = np.array([0.01, 0.03, 0.06, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.94, 0.97, 0.99])


def is_tilted(frame: Frame) -> bool:
    """With one feature the flat canvas already shows the curve."""
    return frame.scene.view.surface and frame.scene.data.n_features == 2


@lru_cache(4)
def sample(count: int) -> Ints:
    """The points that are drawn: all, or a random choice that is the same at every step."""
    return np.sort(np.random.default_rng(0).choice(count, min(count, MOST_POINTS), replace=False))


class Surface:
    """Places are on a floor from -1 to 1 each way, which covers the canvas's bounds. Heights are from 0 to 1.

    turn: degrees from x₁ to the direction that runs to the right on screen.
    tilt: degrees by which the eye is above the floor.
    is_curve: whether it is seen edge-on, and so is one S-curve. A surface of higher degree never is.
    level: the height at which the boundary lies.
    """

    def __init__(self, frame: Frame) -> None:
        self.frame, view = frame, frame.scene.view
        low, high = np.reshape(frame.scene.bounds, (2, 2)).T
        self.middle, self.half = (low + high) / 2, (high - low) / 2
        if view.equal_scales:
            self.half = np.full(2, self.half.max())
        self.turn, self.tilt = view.turn, 0.0 if view.edge_on else view.tilt
        self.is_curve = view.edge_on and frame.model.is_flat
        self.level = frame.scene.threshold if frame.has.probabilities else 0.5
        if self.is_curve and frame.shows("boundary"):
            centre, right, back = self.scores(np.array([[0.0, 0], [1, 0], [0, 1]]))
            if right != centre or back != centre:
                self.turn = math.degrees(math.atan2(back - centre, right - centre))
        turn = math.radians(self.turn)
        self.rightward = np.array([math.cos(turn), math.sin(turn)])
        self.away = np.array([-math.sin(turn), math.cos(turn)])

    def floor(self, x: Floats) -> Floats:
        """The places of points."""
        places: Floats = (x - self.middle) / self.half
        return places

    def scores(self, places: Floats) -> Floats:
        return self.frame.model.scores(self.middle + places * self.half).clip(-1e300, 1e300)

    def grid(self, ticks: Floats) -> Floats:
        """Scores, with a row for each tick of x₂."""
        return self.frame.model.grid(*(self.middle + ticks[:, None] * self.half).T).clip(-1e300, 1e300)

    def heights(self, scores: Floats) -> Floats:
        """p, or the predicted class for a method that gives no probabilities."""
        return sigmoid(scores) if self.frame.has.probabilities else self.frame.says(scores).astype(float)

    def bands(self) -> list[tuple[float, float, float, float]]:
        """Slices from the bottom up, each as its two scores and its two heights. One ends at the threshold."""
        if not self.frame.has.probabilities:
            return [(-1e301, -1e-300, 0, 0), (-1e-300, 1e301, 1, 1)]
        heights = np.unique([0, *_LEVELS, self.level, 1])
        scores = logits(heights).clip(-1e301, 1e301)
        bands = zip(scores[:-1], scores[1:], heights[:-1], heights[1:], strict=True)
        return [band for band in bands if band[0] < band[1]]

    def seen(self, places: Floats, heights: Floats | float) -> tuple[Floats, Floats]:
        """To the right and up, each from -1 to 1, with no perspective. Turning does not change the scale."""
        rise, lean = _HEIGHT * math.cos(math.radians(self.tilt)), math.sin(math.radians(self.tilt))
        up = (heights - 0.5) * rise + places @ self.away * lean
        return places @ self.rightward / math.sqrt(2), up / (rise / 2 + math.sqrt(2) * lean)

    def profile(self) -> tuple[Floats, Floats]:
        """The places and heights along the line through the middle that runs to the right."""
        places = np.outer(np.linspace(-1, 1, 400) * np.abs(self.rightward).sum(), self.rightward)
        return places, self.heights(self.scores(places))

    def score_ticks(self) -> tuple[float, float]:
        """The scores at the left and right edges of the picture, where it is a curve."""
        left, right = self.scores(np.outer([-1, 1], self.rightward) * math.sqrt(2))
        return float(left), float(right)
