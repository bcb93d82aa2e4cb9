"""The least-squares fit to the 0/1 labels: the same terms, with no sigmoid and no penalty."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from ..model.design import Design
from ..model.features import Features
from ..model.polynomial import Model
from ..progress import report_progress

_ROWS = 4096  # at a time, so that no second design matrix is ever held
_QUICK = 100_000  # a design matrix of up to this many numbers is fitted within a frame
_fits: WeakKeyDictionary[Design, Model] = WeakKeyDictionary()


def is_at_hand(design: Design) -> bool:
    return design.X.size <= _QUICK or design in _fits


def fit(design: Design) -> Model | None:
    """Its scores are the fitted values. It is computed once for a design, and is None without training points."""
    if len(design.y) and design not in _fits:
        _fits[design] = _fit(design)
    return _fits.get(design)


def _fit(design: Design) -> Model:
    """On standardized terms whatever descent uses: they give the same fit, and keep it accurate."""
    features = Features.standardized(design.x, len(design.features.terms[-1]))
    triangles = []
    for first in range(0, len(design.y), _ROWS):
        report_progress()
        x, y = design.x[first : first + _ROWS], design.y[first : first + _ROWS]
        triangles.append(np.linalg.qr(np.column_stack([features.design(x), y]), mode="r"))
    stacked = np.vstack(triangles)
    theta = np.linalg.lstsq(stacked[:, :-1], stacked[:, -1], rcond=1e-12)[0]
    return replace(features, of_logits=design.features.of_logits).model(theta)
