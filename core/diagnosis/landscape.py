"""Contours of the objective over two parameters, with the others held.

J is convex, so it only rises along any ray from its lowest point, and each contour crosses each ray once. Following
rays resolves a narrow ravine and the very bottom of a bowl, both of which would slip through a grid.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..model.objective import Objective
from ..progress import report_progress

_RADII = np.concatenate([np.geomspace(1e-3, 0.1, 6), np.linspace(0.17, 1, 10)])  # shares of the way along a ray
_LEVELS = 11


@dataclass(frozen=True, eq=False)
class Landscape:
    theta: Floats  # where the other parameters are held, and the Hessian is taken
    axes: tuple[int, int]
    levels: Floats  # falling
    contours: Floats  # (levels, rays, 2): closed, convex, and each inside the one before
    hessian: Floats

    @property
    def eigenvalues(self) -> Floats:
        """Largest first. One that is lost in the rounding of the largest is 0."""
        values = np.linalg.eigvalsh(self.hessian)[::-1]
        return np.where(values > 1e-15 * values[0], values, 0)

    @property
    def ellipse(self) -> Floats:
        """Steps in the two parameters along which J curves equally much. Its size is arbitrary."""
        return _ellipse(self.hessian[np.ix_(self.axes, self.axes)], 65)


def survey(objective: Objective, theta: Floats, axes: tuple[int, int], low: Floats, high: Floats) -> Landscape:
    """`low` and `high` are opposite corners of the view."""
    pair, span = list(axes), high - low
    with np.errstate(all="ignore"):
        # Three columns do for any degree: the held parameters' part of the score, and the two free terms.
        held = theta.copy()
        held[pair] = 0
        columns = np.stack([objective.X @ held, *objective.X.T[pair]]).T
        plane = Objective(
            columns, objective.y, np.append(2 * objective.penalties(held), objective.ridge[pair]), objective.summed
        )
        low, high = low - 0.1 * span, high + 0.1 * span
        centre = _lowest(plane, np.append(1, theta[pair].clip(low, high)), np.append(1, low), np.append(1, high))
        count = 90 if len(objective.y) < 5000 else 54  # many points make a smoother landscape, and a dearer one
        bend = plane.hessian(centre)[1:, 1:] * np.outer(span, span)
        rays = _rays((centre[1:] - low) / (high - low), bend, count) * (high - low)
        floor, heights = plane.value(centre), np.empty((len(_RADII), len(rays)))
        for k, radius in enumerate(_RADII):
            report_progress()
            heights[k] = plane.values(centre + radius * np.column_stack([np.zeros(len(rays)), rays])) - floor
        heights = np.maximum.accumulate(np.nan_to_num(heights).clip(max(1e-13 * floor, 1e-300), 1e300))
        above = _levels(heights[-1].max(), objective.value(theta) - floor, floor)
        contours = centre[1:] + _crossings(heights, above)[:, :, None] * rays
        return Landscape(theta, axes, floor + above, contours, objective.hessian(theta))


def _lowest(plane: Objective, point: Floats, low: Floats, high: Floats) -> Floats:
    """The lowest point in the box. Steps along one axis at a time slide along a wall that blocks Newton's step."""
    lengths = np.append(2.0 ** np.arange(3, -5, -1), [1e-2, 1e-3, 1e-5, 0])[:, None]
    value = plane.value(point)
    for _ in range(30):
        report_progress()
        span = (high - low)[1:]
        slope, bend = plane.gradient(point)[1:] * span, plane.hessian(point)[1:, 1:] * np.outer(span, span)
        bend = bend + np.eye(2) * (1e-10 * np.trace(bend) + 1e-6 * np.abs(slope).max() + 1e-300)
        if not np.isfinite(bend).all():
            break
        steps = np.vstack([np.linalg.solve(bend, slope), np.diag(slope / bend.diagonal())])
        steps /= np.maximum(np.abs(steps).max(axis=1, keepdims=True), 1)
        tries = np.vstack([(point - lengths * np.append(0, step * span)).clip(low, high) for step in steps])
        values = np.nan_to_num(plane.values(tries), nan=np.inf)
        point, gain, value = tries[values.argmin()], value - values.min(), values.min()
        if not gain > 1e-7 * value:
            break
    return point


def _rays(centre: Floats, hessian: Floats, count: int) -> Floats:
    """From `centre` to the edge of the unit square, in order: some evenly spread, some crowded along the valley."""
    side = np.arange(count // 6) / (count // 6)
    edge = np.vstack(
        [
            np.column_stack(pair)
            for pair in ((side, 0 * side), (1 + 0 * side, side), (1 - side, 1 + 0 * side), (0 * side, 1 - side))
        ]
    )
    shaped = _ellipse(hessian, count // 3 + 1)[:-1]
    reach = np.nan_to_num(np.abs(((shaped > 0) - centre) / shaped), nan=np.inf).min(axis=1)
    rays = np.vstack([edge - centre, shaped * reach[:, None]])
    rays = rays[np.abs(rays).max(axis=1) > 1e-6]
    ordered: Floats = rays[np.arctan2(rays[:, 1], rays[:, 0]).argsort()]
    return ordered


def _ellipse(hessian: Floats, corners: int) -> Floats:
    """Points with the same δᵀHδ. A flat direction is cut off at 1000 times the other."""
    sizes = np.sqrt(hessian.diagonal())
    if not (np.isfinite(hessian).all() and sizes.min() > 1e-150):
        hessian, sizes = np.eye(2), np.ones(2)
    bends, axes = np.linalg.eigh(hessian / np.outer(sizes, sizes))
    angles = np.linspace(0, 2 * np.pi, corners)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    points: Floats = circle / np.sqrt(np.maximum(bends, 1e-6)) @ axes.T / sizes
    return points


def _levels(top: float, here: float, floor: float) -> Floats:
    """Heights above the floor in equal ratios. In a valley that falls for ever, they follow the weights down."""
    lowest = top / 1500 if floor > top / 1500 else min(top / 1500, max(here, floor, 1e-200) / 3)
    ratio = 2.0 ** max(1, np.ceil((np.log2(top) - np.log2(lowest)) / _LEVELS - 0.05))
    levels: Floats = ratio ** (np.floor(np.log(top) / np.log(ratio)) - np.arange(_LEVELS))
    return levels.clip(1e-300)


def _crossings(heights: Floats, levels: Floats) -> Floats:
    """How far along each ray each level lies. Interpolating logarithms is exact where J is quadratic."""
    logs, wanted, radii = np.log(heights), np.log(levels)[:, None], np.log(_RADII)
    upper = (logs[None] < wanted[:, None]).sum(axis=1).clip(1, len(radii) - 1)
    below, above = (np.take_along_axis(logs, index, axis=0) for index in (upper - 1, upper))
    share = (wanted - below) / np.maximum(above - below, 1e-12)
    reach: Floats = np.exp(np.minimum(radii[upper - 1] + share * (radii[upper] - radii[upper - 1]), 1))
    return reach
