"""Contours of the objective over two parameters, with the others fixed (a slice) or at their best (a profile).

J is convex, so it only rises along any ray from its lowest point, and each contour crosses each ray once. Following
rays resolves a narrow ravine and the very bottom of a bowl, both of which would slip through a grid.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..logistic import point_losses, sigmoid_derivative
from ..model.objective import Objective
from ..progress import report_progress
from .profile import Profile, profiled_hessian
from .terrain import Terrain, sample_of

_RADII = np.concatenate([np.geomspace(1e-3, 0.1, 6), np.linspace(0.17, 1, 10)])  # fractions of a ray's length
_LEVELS = 11
_TRIAL_LENGTHS = np.append(2.0 ** np.arange(3, -5, -1), [1e-2, 1e-3, 1e-5, 0])
SAMPLE = 2000  # points, in an estimate


@dataclass(frozen=True, eq=False)
class Landscape:
    """theta: where the Hessian is taken, and where a slice holds the other parameters.
    axes: the two parameters.
    levels: values of J, falling.
    contours: (levels, rays, 2). Each is closed, convex, and inside the one before.
    estimated: whether all this is of a sample of the points.
    """

    theta: Floats
    axes: tuple[int, int]
    levels: Floats
    contours: Floats
    hessian: Floats
    profiled: bool = False
    estimated: bool = False

    @property
    def eigenvalues(self) -> Floats:
        """Largest first. One that is lost in the rounding of the largest is 0."""
        values = np.linalg.eigvalsh(self.hessian)[::-1]
        return np.where(values > 1e-15 * values[0], values, 0)

    @property
    def condition_number(self) -> float | None:
        """None if the Hessian is singular."""
        values = self.eigenvalues
        return float(values[0] / values[-1]) if values[-1] else None

    @property
    def ellipse(self) -> Floats:
        """Steps in the two parameters along which J curves equally much. Its size is arbitrary."""
        if self.profiled:
            return _ellipse(profiled_hessian(self.hessian, list(self.axes)), 65)
        return _ellipse(self.hessian[np.ix_(self.axes, self.axes)], 65)


class _Plane:
    """J as a function of the two free parameters. With a `count`, it is that of a sample."""

    def __init__(self, objective: Objective, theta: Floats, axes: tuple[int, int], count: int | None) -> None:
        # Three columns do for any degree: the fixed parameters' part of the score, with weight 1, and the two terms.
        (X, y, weights), fixed = sample_of(objective, count), theta.copy()
        fixed[list(axes)] = 0
        columns = [X @ fixed, X[:, axes[0]], X[:, axes[1]]]
        self._terrain = Terrain.of(columns, y, weights, objective.penalty.with_fixed(theta, axes))

    def values(self, points: Floats) -> Floats:
        return self._terrain.values(np.column_stack([np.ones(len(points)), points]))

    def derivatives(self, point: Floats) -> tuple[Floats, Floats]:
        """The gradient and the Hessian."""
        gradient, hessian = self._terrain.derivatives(np.append(1, point))
        return gradient[1:], hessian[1:, 1:]


def unit_moves(X: Floats, axes: tuple[int, int]) -> Floats:
    """For each of two parameters, a change that moves the scores by about 1."""
    sample = X[:: len(X) // 500 + 1][:, list(axes)]
    typical = np.abs(sample).mean(axis=0)
    return 1 / np.where(typical > 1e-120, typical, 1)


def survey(
    objective: Objective,
    theta: Floats,
    axes: tuple[int, int],
    low: Floats,
    high: Floats,
    profiled: bool = False,
    estimated: bool = False,
) -> Landscape:
    """`low` and `high` are opposite corners of the view. An estimate takes about the same time at any size."""

    def plane_of(count: int | None) -> _Plane | Profile:
        return Profile(objective, axes, count) if profiled else _Plane(objective, theta, axes, count)

    view, l1_slopes = high - low, objective.penalty.slopes[list(axes)]
    low, high = low - 0.1 * view, high + 0.1 * view  # so that the outer contours close out of sight
    with np.errstate(all="ignore"):
        plane, start = plane_of(SAMPLE if estimated else None), theta[list(axes)].clip(low, high)
        if not estimated and len(objective.y) > 5 * SAMPLE:  # a sample does the long part of the search
            start, _ = _lowest(plane_of(SAMPLE), l1_slopes, start, low, high)
        centre, floor = _lowest(plane, l1_slopes, start, low, high)
        is_smooth = estimated or len(objective.y) >= 5000  # many points make a smoother landscape, and a dearer one
        box = high - low
        curvature = plane.derivatives(centre)[1] * np.outer(view, view)
        rays = _rays((centre - low) / box, curvature, 54 if is_smooth else 90) * box
        value, hessian = (
            _estimates(objective, theta) if estimated else (objective.value(theta), objective.hessian(theta))
        )
        levels, heights = _heights(plane, centre, rays, floor, value - floor)
        contours = centre + _crossings(heights, levels)[:, :, None] * rays
        return Landscape(theta, axes, floor + levels, contours, hessian, profiled, estimated)


def _estimates(objective: Objective, theta: Floats) -> tuple[float, Floats]:
    """J and its Hessian, from the sample."""
    X, y, weights = sample_of(objective, SAMPLE)
    z, penalty = X @ theta, objective.penalty
    hessian = (X.T * weights * sigmoid_derivative(z)) @ X + np.diag(penalty.curvature)
    return float(point_losses(z, y) @ weights + penalty.values(theta)), hessian


def _lowest(
    plane: _Plane | Profile, l1_slopes: Floats, point: Floats, low: Floats, high: Floats
) -> tuple[Floats, float]:
    """The lowest point in the box, and J there.

    Steps along one axis at a time slide along a wall, or an L1 penalty's crease, that blocks Newton's step.
    """
    box, value = high - low, float(plane.values(point[None])[0])
    for _ in range(30):
        report_progress()
        # In units of the box, with enough damping to make the Hessian invertible.
        gradient, hessian = plane.derivatives(point)
        gradient, hessian = _with_l1(gradient, l1_slopes, point) * box, hessian * np.outer(box, box)
        damping = 1e-10 * np.trace(hessian) + 1e-6 * np.abs(gradient).max() + 1e-300
        hessian = hessian + damping * np.eye(2)
        if not np.isfinite(hessian).all():
            break
        newton_step, axis_steps = np.linalg.solve(hessian, gradient), np.diag(gradient / hessian.diagonal())
        promised = gradient @ newton_step / 2
        if promised < 1e-9 * value:
            break
        steps = np.vstack([newton_step, axis_steps])
        steps /= np.maximum(np.abs(steps).max(axis=1, keepdims=True), 1)  # none longer than the box
        for lengths in (np.ones(1), _TRIAL_LENGTHS):  # other lengths only if the whole step breaks its promise
            trials = np.vstack([point - np.outer(lengths, step * box) for step in steps])
            trials[(trials * point < 0) & (l1_slopes > 0)] = 0  # a step ends at a crease
            trials = trials.clip(low, high)
            values = np.nan_to_num(plane.values(trials), nan=np.inf)
            gain = value - values.min()
            if 0.8 * promised < gain < 1.2 * promised:
                break
        point, value = trials[values.argmin()], float(values.min())
        if not gain > 1e-7 * value:
            break
    return point, value


def _with_l1(gradient: Floats, l1_slopes: Floats, point: Floats) -> Floats:
    """In a crease, the L1 term cancels as much of the gradient as it can."""
    return gradient + np.where(point == 0, -gradient.clip(-l1_slopes, l1_slopes), l1_slopes * np.sign(point))


def _rays(centre: Floats, hessian: Floats, count: int) -> Floats:
    """From `centre` to the edge of the unit square, in order: some evenly spread, some crowded along the valley."""
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
    way_round = np.arange(4 * (count // 6)) / (count // 6)
    on_the_edge = np.column_stack([np.interp(way_round, range(5), coordinate) for coordinate in corners.T])
    # An L1 penalty's creases run along the axes, and the contours' corners lie on them.
    directions = np.vstack([_ellipse(hessian, count // 3 + 1)[:-1], np.eye(2), -np.eye(2)])
    walls = directions > 0  # the side, 0 or 1, that each direction is heading for
    to_the_wall = np.nan_to_num(np.abs((walls - centre) / directions), nan=np.inf).min(axis=1)
    rays = np.vstack([on_the_edge - centre, directions * to_the_wall[:, None]])
    rays = rays[np.abs(rays).max(axis=1) > 1e-6]
    ordered: Floats = rays[np.arctan2(rays[:, 1], rays[:, 0]).argsort()]
    return ordered


def _ellipse(hessian: Floats, corners: int) -> Floats:
    """Points with the same δᵀHδ. A flat direction is cut off at 1000 times the other."""
    scales = np.sqrt(hessian.diagonal().clip(0))  # rounding can take a flat profile's below 0
    if not (np.isfinite(hessian).all() and scales.min() > 1e-150):
        hessian, scales = np.eye(2), np.ones(2)
    eigenvalues, eigenvectors = np.linalg.eigh(hessian / np.outer(scales, scales))
    angles = np.linspace(0, 2 * np.pi, corners)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    points: Floats = circle / np.sqrt(np.maximum(eigenvalues, 1e-6)) @ eigenvectors.T / scales
    return points


def _heights(plane: _Plane | Profile, centre: Floats, rays: Floats, floor: float, here: float) -> tuple[Floats, Floats]:
    """The levels, and J along the rays, both above the floor. `here` is the height of the current weights.

    There is a row for each radius and a column for each ray: positive, and rising outwards.
    """
    rounding = max(1e-13 * floor, 1e-300)

    def measured(offsets: Floats) -> Floats:
        return np.nan_to_num(plane.values(centre + offsets) - floor).clip(rounding, 1e300)

    heights = np.full((len(_RADII), len(rays)), rounding)
    heights[-1] = measured(rays)
    levels = _levels(heights[-1].max(), here, floor)
    for k in reversed(range(len(_RADII) - 1)):
        # Inwards, until a ray is below every level. Each needs two heights, to carry a contour on past its end.
        needed = (heights[k + 1] >= levels[-1]) | (k == len(_RADII) - 2)
        heights[k, needed] = measured(_RADII[k] * rays[needed])
    return levels, np.maximum.accumulate(heights)


def _levels(top: float, here: float, floor: float) -> Floats:
    """Heights above the floor in equal ratios. In a valley that falls for ever, they follow the weights down."""
    lowest = top / 1500
    if floor <= lowest:
        lowest = min(lowest, max(here, floor, 1e-200) / 3)
    doublings = max(1, np.ceil((np.log2(top) - np.log2(lowest)) / _LEVELS - 0.05))
    ratio = 2.0**doublings  # whole powers of this, so that the levels hold still while the run moves
    highest_power = np.floor(np.log(top) / np.log(ratio))
    levels: Floats = ratio ** (highest_power - np.arange(_LEVELS))
    return levels.clip(1e-300)


def _crossings(heights: Floats, levels: Floats) -> Floats:
    """How far along each ray each level lies. Interpolating logarithms is exact where J is quadratic."""
    log_heights, log_levels, log_radii = np.log(heights), np.log(levels)[:, None], np.log(_RADII)
    outer = (log_heights[None] < log_levels[:, None]).sum(axis=1).clip(1, len(_RADII) - 1)
    inner = outer - 1
    below, above = (np.take_along_axis(log_heights, index, axis=0) for index in (inner, outer))
    fraction = (log_levels - below) / np.maximum(above - below, 1e-12)
    log_reach = log_radii[inner] + fraction * (log_radii[outer] - log_radii[inner])
    reach: Floats = np.exp(np.minimum(log_reach, 1))
    return reach
