"""Which landscape a frame shows, and when an earlier survey of it will still do."""

import math
from dataclasses import replace

from ..arrays import Floats
from ..diagnosis.landscape import Landscape, survey, unit_moves
from .frame import Frame
from .history import OBJECTIVE


def can_be_profiled(frame: Frame) -> bool:
    """With one class, b has no best value."""
    return len(frame.iterate.theta) == 3 and min(frame.scene.data.class_counts) > 0


def is_profiled(frame: Frame) -> bool:
    return can_be_profiled(frame) and not frame.scene.view.sliced


def has_huge_design(frame: Frame) -> bool:
    """Whether one step is more work than an estimate of the whole landscape."""
    return frame.n_training * len(frame.iterate.theta) > 10_000_000


def units_of(frame: Frame, pair: tuple[int, int]) -> Floats:
    """For two parameters, a change that moves the scores by about 1."""
    return unit_moves(frame.recipe()[0].X, pair)


def contours_key(frame: Frame) -> object:
    """Equal for frames of one run that have the same contours, in the same view."""
    if len(frame.iterate.theta) > 2 and not is_profiled(frame):
        return frame.iterate.theta.tolist()
    if frame.optimum:
        return None
    # In a valley that falls for ever, lower levels are added as the run gets down to them.
    return math.frexp(float(frame.iterate.measures[OBJECTIVE]))[1]


def surveyed(frame: Frame, pair: tuple[int, int], low: Floats, high: Floats, same: Landscape | None) -> Landscape:
    """`same` has the right contours, if any does, and only its Hessian is stale. Another thread may call this."""
    objective, theta = frame.recipe()[1].objective, frame.iterate.theta
    if has_huge_design(frame):
        _ = frame.next_step.after  # the frame keeps it, so the window's thread need not take that step
    if same:
        return replace(same, theta=theta, hessian=objective.hessian(theta))
    return survey(objective, theta, pair, low, high, is_profiled(frame))


def estimated(frame: Frame, pair: tuple[int, int], low: Floats, high: Floats) -> Landscape:
    """From a sample of the points, to be shown until the survey of them all is ready."""
    return survey(frame.recipe()[1].objective, frame.iterate.theta, pair, low, high, is_profiled(frame), estimated=True)
