"""The verdict on a design. Among many points a few decide it, so those are looked for first.

More points can only make the classes harder to separate. So if a sample overlaps, and no term is redundant on it, all
the points overlap. A few steps of Newton's method usually show that; if not, the sample's geometry is examined. If it
is separable, its widest boundary is tried on all the points, and any that come too close join it. Whatever else
happens, the sample proves nothing, and every point is examined.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..model.design import Design
from ..model.sample import MANY, scattered
from ..progress import report_progress
from .basis import Basis, orthonormal_basis
from .quick import proof_of_overlap
from .separation import CLEARLY, MaxMargin, Separation, margins, max_margin, separation, term_sizes, verified

_PER_TERM = 16  # points of each class in the first sample
_FOR_A_FIT = 400  # and at least so many, where Newton's method is tried on them
_TRIES = 3  # ever larger samples
_FAINT = 1e-6  # a spread that is this part of a column's size may be rounding error
_AT_ONCE, _ROUNDS = 1000, 30  # points that may join a separable sample, and how many times


@dataclass(frozen=True, eq=False)
class Survey:
    """basis: of the points that decided, which may be a sample. None if they decided without one.
    guess: a sample's fit, from which to look for the best one.
    """

    separation: Separation
    basis: Basis | None = None
    max_margin: MaxMargin | None = None
    guess: Floats | None = None

    @property
    def redundant(self) -> bool:
        return self.basis is not None and self.basis.rank < len(self.basis.terms)


def survey(design: Design) -> Survey:
    if len(design.y) >= MANY and (found := _by_a_fit(design) or _by_sample(design)):
        return found
    return _of_rows(design, slice(None))


def _of_rows(design: Design, rows: Ints | slice, widest: MaxMargin | None = None) -> Survey:
    """`widest` is their max margin, if that is known."""
    x, y = design.x[rows], design.y[rows]
    basis = orthonormal_basis(x, design.features.terms)
    verdict = separation(x, y, basis)
    if verdict in ("complete", "one-class"):
        return Survey(verdict, basis, widest or max_margin(design.X[rows], y))
    return Survey(verdict, basis)


def _by_a_fit(design: Design) -> Survey | None:
    """The usual case: a sample plainly overlaps, and the steps that prove it also give the best fit a start."""
    rows = _sample(design, max(_FOR_A_FIT, _PER_TERM * len(design.features.terms)))
    features, X, y = design.x.T.take(rows, axis=1), design.X.T.take(rows, axis=1).T, design.y[rows]
    low, high = features.min(axis=1), features.max(axis=1)
    is_faint = (high - low <= _FAINT * np.abs(low)).any() or design.features.sd.min() < _FAINT
    if is_faint or (guess := proof_of_overlap(X, y)) is None:
        return None
    guess[0] += _log_odds(design.y) - _log_odds(y)  # sampling by class shifts the intercept alone
    return Survey("overlap", guess=guess)


def _log_odds(y: Bools) -> float:
    ones = np.count_nonzero(y)
    return math.log(ones / (len(y) - ones))


def _by_sample(design: Design) -> Survey | None:
    """None if no small sample settles it."""
    rows, per_class = np.empty(0, np.int64), _PER_TERM * len(design.features.terms)
    for _ in range(_TRIES):
        if per_class > len(design.y) / 8:
            break
        rows = np.union1d(rows, _sample(design, per_class))
        found = _of_rows(design, rows)
        if found.max_margin and not found.redundant:
            rows, widest = _with_intruders(design, rows, found.max_margin)
            found = _of_rows(design, rows, widest)
            if found.max_margin and not found.redundant:
                return _extended(found, found.max_margin.theta, design, rows)
        if found.separation == "overlap" and not found.redundant:
            return found
        per_class *= 8  # the sample may have missed a rare value
    return None


def _with_intruders(design: Design, rows: Ints, widest: MaxMargin | None) -> tuple[Ints, MaxMargin | None]:
    """Let in the points deepest inside the sample's margin, until there are none or it has no margin left."""
    for _ in range(_ROUNDS):
        report_progress()
        if not widest:
            break
        room = margins(design.X, design.y, widest.theta)
        room[rows] = np.inf
        if not len(intruders := np.flatnonzero(room < 1 - 1e-9)):
            break
        if len(intruders) > _AT_ONCE:
            intruders = intruders[np.argpartition(room[intruders], _AT_ONCE)[:_AT_ONCE]]
        rows = np.union1d(rows, intruders)
        widest = max_margin(design.X[rows], design.y[rows])
    return rows, widest


def _extended(found: Survey, theta: Floats, design: Design, rows: Ints) -> Survey | None:
    """The sample's verdict, if its widest boundary leaves every other point clear by more than rounding."""
    assert found.basis
    room, sizes = margins(design.X, design.y, theta), term_sizes(design.X, theta)
    is_clear = room > CLEARLY * found.basis.tolerance * sizes
    is_clear[rows] = True
    widest = verified(theta, room, sizes) if is_clear.all() else None
    return replace(found, max_margin=widest) if widest else None


def _sample(design: Design, per_class: int) -> Ints:
    """As many of a rare class as of a common one."""
    classes = np.flatnonzero(design.y), np.flatnonzero(~design.y)
    return np.concatenate([rows[scattered(len(rows), per_class)] for rows in classes])
