"""Ranks a design's training points, or its held-out ones, by any scores. What no step changes is kept."""

from collections.abc import Callable
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..decisions.estimate import EstimatedRanking
from ..decisions.threshold import Ranking
from ..model.dataset import Dataset
from ..model.design import Design
from ..model.polynomial import Model

ESTIMATED_FROM = 150_000  # points in the scene. Fewer can be sorted well within a frame.
_SAMPLE = 25_000  # of each class, which gives the AUC to about 0.002

_RANKERS: "WeakKeyDictionary[Design, dict[bool, Ranker]]" = WeakKeyDictionary()


class Ranker:
    """Of the points that `among` marks."""

    def __init__(self, data: Dataset, among: Bools) -> None:
        self._x, self._classes = data.x, [np.flatnonzero(among & ~data.y), np.flatnonzero(among & data.y)]
        self._of_models: WeakKeyDictionary[Model, dict[bool, Ranking]] = WeakKeyDictionary()

    def of_scores(self, scores: Floats, estimated: bool) -> Ranking:
        """`scores` has an entry for every point of the data."""
        return self._ranked(scores.take, estimated)

    def of_model(self, model: Model, estimated: bool) -> Ranking:
        """Kept for as long as the model is, since a pinned run that does not race has the same one at every step."""
        known = self._of_models.setdefault(model, {})
        if estimated not in known:
            known[estimated] = self._ranked(lambda points: model.scores(self._x.take(points, axis=0)), estimated)
        return known[estimated]

    def _ranked(self, scores_of: Callable[[Ints], Floats], estimated: bool) -> Ranking:
        zeros, ones = self._classes
        if estimated and max(len(zeros), len(ones)) > _SAMPLE:
            negatives, positives = map(scores_of, self._samples)
            return EstimatedRanking(negatives, positives, (len(zeros), len(ones)))
        return Ranking(scores_of(zeros), scores_of(ones))

    @cached_property
    def _samples(self) -> list[Ints]:
        """The same at every step, so that the curves do not shiver."""
        random = np.random.default_rng(0)
        return [np.sort(random.choice(points, min(len(points), _SAMPLE), replace=False)) for points in self._classes]


def ranker_of(design: Design, data: Dataset, held_out: bool) -> Ranker:
    """Made once for a design."""
    rankers = _RANKERS.setdefault(design, {})
    if held_out not in rankers:
        rankers[held_out] = Ranker(data, design.held_out == held_out)
    return rankers[held_out]
