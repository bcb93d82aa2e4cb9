"""A card's reveal as a short film: the step and the threshold at each of its moments."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.logistic import logit
from core.scene.scene import Scene
from core.scene.trainer import Trainer
from gui.files.lessons.lesson import Card
from gui.state.sweep import REACH, rounded_threshold

_PICTURES = 25
_GLIDE, _AUTO, _SHORTEST, _LONGEST = 2.0, 3.0, 1.0, 5.0  # seconds


@dataclass(frozen=True)
class Storyboard:
    """`moments` are (offset, threshold), up to the answer's own. There are none if nothing moves."""

    answer: Scene
    moments: list[tuple[int, float]]
    seconds: float


def storyboard(card: Card) -> Storyboard:
    """Takes the reveal's steps, so it may be slow."""
    answer = card.answered()
    first, last = Trainer(card.revealed()).offset, Trainer(answer).offset
    steps, glides = last - first, answer.threshold != card.scene.threshold
    if not (steps or glides):
        return Storyboard(answer, [], 0)
    times = np.linspace(0, 1, _PICTURES if glides else min(steps + 1, _PICTURES))
    is_steady = card.speed or steps < _PICTURES  # Auto speed gives each tenfold of the steps the same time
    taken = times * steps if is_steady else (steps + 1) ** times - 1
    thresholds = _glide(card.scene.threshold, answer.threshold, times)
    moments = [(first + round(count), threshold) for count, threshold in zip(taken, thresholds, strict=True)]
    seconds = steps / card.speed if card.speed else _AUTO * bool(steps)
    return Storyboard(answer, moments, min(max(seconds, _GLIDE if glides else _SHORTEST), _LONGEST))


def _glide(start: float, goal: float, times: Floats) -> list[float]:
    """As in the window: through the log-odds, easing in and out."""
    if start == goal:
        return [goal] * len(times)
    low, high = np.clip([logit(start), logit(goal)], -REACH, REACH)
    between = low + (high - low) * (1 - np.cos(np.pi * times[1:-1])) / 2
    return [start, *map(rounded_threshold, between), goal]
