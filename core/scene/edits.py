"""What each edit does to a scene: carry on from the boundary on screen, or go back to step 0."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Floats
from ..limits import MAX_MAGNITUDE, MAX_STEPS, require
from ..model.dataset import Dataset
from ..model.polynomial import Model
from .problem import Problem
from .run import Leg
from .scene import Earlier, Pin, Scene, Start

_EARLIER_LEGS = 24


def restarted(scene: Scene, problem: Problem | None = None, restart: Start | None = None) -> Scene:
    """Back at step 0, with the pinned runs racing."""
    problem, restart = problem or scene.problem, restart or scene.restart
    return replace(
        scene,
        leg=Leg(problem, restart.theta(problem)),
        restart=restart,
        history=None,
        iterate=None,
        earlier=(),
        pins=_at_the_start(scene.pins, problem.data),
    )


def with_points(scene: Scene, data: Dataset) -> Scene:
    point = scene.view.point if len(data) >= len(scene.data) else None
    return _continued(with_view(scene, point=point, bounds=scene.bounds), Problem(data, scene.settings))


def swapped(scene: Scene) -> Scene:
    """The other class is predicted. Every score changes sign, so the boundary stays where it is."""

    if scene.data.is_scores:  # they become 1 - score, and any recalibration starts again
        return restarted(replace(scene, pins=()), Problem(scene.data.swapped(), scene.settings))

    def mirrored(start: Start) -> Start:
        return replace(start, weights=tuple(0.0 - weight for weight in start.weights))

    def mirrored_pin(pin: Pin) -> Pin:
        pin = replace(pin, restart=mirrored(pin.restart))
        if not (pin.history and pin.iterate and pin.model):
            return pin
        history = replace(pin.history, thetas=-pin.history.thetas)
        iterate, model = replace(pin.iterate, theta=-pin.iterate.theta), replace(pin.model, scaled=-pin.model.scaled)
        return replace(pin, history=history, iterate=iterate, model=model)

    scene = with_points(scene, scene.data.swapped())
    leg = replace(scene.leg, start=0.0 - scene.leg.start)
    return replace(scene, leg=leg, restart=mirrored(scene.restart), pins=tuple(map(mirrored_pin, scene.pins)))


def jumped(scene: Scene, theta: Floats) -> Scene:
    """Straight to these weights, which counts as one step. The scene has been looked at, so it has an iterate."""
    assert scene.iterate
    earlier = _with_this_leg(scene)
    if not scene.offset:  # a single point, for the curves to jump from
        earlier = (*earlier, Earlier(np.array([scene.step]), scene.iterate.measures[None], scene.settings.has.loss))
    return replace(
        scene,
        leg=Leg(scene.problem, theta, min(scene.step + 1, MAX_STEPS), jumped=True),
        history=None,
        iterate=None,
        earlier=(*earlier[-_EARLIER_LEGS:-1], replace(earlier[-1], jumped=True)),
        pins=tuple(replace(pin, racing=False) for pin in scene.pins),
    )


def cleared(scene: Scene) -> Scene:
    empty = scene.data.keeping(np.zeros(len(scene.data), dtype=bool))
    return restarted(
        replace(with_view(scene, point=None, bounds=scene.bounds), pins=()),
        Problem(replace(empty, skipped=0), scene.settings),
    )


def with_settings(scene: Scene, **changes: Any) -> Scene:
    if changes.get("degree", 1) > 1 and scene.settings.degree == 1:
        changes.setdefault("standardize", True)  # raw sixth powers would need a rate near 1e-7
    old = scene.settings
    new = old.changed_to(replace(old, **changes))
    problem = Problem(scene.data, new)
    if old.effects_of(new) <= {"continues"}:
        return _continued(scene, problem)
    restart = scene.restart
    if restart.kind == "given" and (new.standardize, new.raw_powers) != (old.standardize, old.raw_powers):
        restart = start_on(scene.problem.model(restart.theta(scene.problem)), problem)
    return restarted(scene, problem, restart)


def with_view(scene: Scene, **changes: Any) -> Scene:
    return replace(scene, view=replace(scene.view, **changes))


def start_on(model: Model, problem: Problem) -> Start:
    """The start whose boundary is the model's."""
    return Start("given", tuple(problem.features.theta_of(model).tolist()))


def pinned(scene: Scene) -> Scene:
    """With the current run kept for comparison."""
    pin = Pin(scene.settings, scene.restart, False, scene.history, scene.iterate, scene.problem.model(scene.theta))
    new = (pin,) if scene.step else _at_the_start((pin,), scene.data)
    return replace(scene, pins=scene.pins + new)


def raced(scene: Scene) -> Scene:
    """Back at step 0, against the same run at ten times the learning rate."""
    require(len(scene.data), "There is nothing to race on yet: add some points.")
    require(scene.settings.has.rate, "This method has no learning rate to race.")
    faster = replace(scene.settings, learning_rate=float(f"{10 * scene.settings.learning_rate:.15g}"))
    is_pinned = any((pin.settings, pin.restart) == (faster, scene.restart) for pin in scene.pins)
    return restarted(scene if is_pinned else replace(scene, pins=(*scene.pins, Pin(faster, scene.restart))))


def renamed(scene: Scene, feature_names: Sequence[str], class_names: Sequence[str]) -> Scene:
    """The run goes on as it was."""
    features, classes = (tuple(" ".join(name.split()) for name in names) for names in (feature_names, class_names))
    n_features = scene.data.n_features
    require(len(features) == n_features, "Give {n} names for the features; got {got}.", n=n_features, got=len(features))
    require(all(features + classes), "A name cannot be empty.")
    require(len(set(features)) == n_features, "The two features need different names.")
    require(len(set(classes)) == len(classes) == 2, "The classes need two different names.")
    data = replace(scene.data, feature_names=features, class_names=(classes[0], classes[1]), has_stock_names=False)
    return replace(scene, leg=replace(scene.leg, problem=Problem(data, scene.settings)))


def with_points_in_view(scene: Scene, x: Floats) -> Scene:
    """Bounds that would leave any of these places out are widened, with a margin."""
    bounds = list(scene.bounds)
    for j, values in enumerate(x.T):
        low, high = bounds[2 * j : 2 * j + 2]
        margin = 0.06 * (max(high, values.max()) - min(low, values.min()))
        bounds[2 * j] = low if values.min() > low else float(values.min() - margin)
        bounds[2 * j + 1] = high if values.max() < high else float(values.max() + margin)
    return with_view(scene, bounds=tuple(bounds))


def unpinned(scene: Scene) -> Scene:
    return replace(scene, pins=())


def _continued(scene: Scene, problem: Problem) -> Scene:
    """A new leg from the boundary on screen, or step 0 if that boundary cannot be carried over."""
    if problem.shares_design_with(scene.problem):
        theta = scene.theta
    else:
        theta = problem.features.theta_of(scene.problem.model(scene.theta))
    diverged = scene.history is not None and scene.history.stop == (scene.offset, "diverged")
    if diverged or _is_unformed(scene) or not (np.abs(theta) <= MAX_MAGNITUDE).all():
        return restarted(scene, problem)
    if scene.step:
        pins = tuple(replace(pin, racing=False) for pin in scene.pins)
    else:
        pins = _at_the_start(scene.pins, problem.data)
    leg = Leg(problem, theta, scene.step)
    return replace(scene, leg=leg, history=None, iterate=None, earlier=_with_this_leg(scene), pins=pins)


def _is_unformed(scene: Scene) -> bool:
    """While a term is constant it holds no weight, so the first clicks would lose the start line."""
    if scene.step or not scene.settings.standardize:
        return False
    return len(scene.data) < 2 or not scene.problem.features.varies.all()


def _with_this_leg(scene: Scene) -> tuple[Earlier, ...]:
    """The earlier legs' curves and this one's, sampled to look smooth on a linear or a logarithmic step axis."""
    if not (scene.history and scene.iterate and scene.offset):
        return scene.earlier
    wanted = np.union1d(np.geomspace(1, scene.offset + 1, 48) - 1, np.linspace(0, scene.offset, 48))
    curve = scene.history.curve(scene.iterate, wanted)
    ended = Earlier(scene.leg.first_step + curve.offsets, curve.values, scene.settings.has.loss)
    return (*scene.earlier, ended)[-_EARLIER_LEGS:]


def _at_the_start(pins: tuple[Pin, ...], data: Dataset) -> tuple[Pin, ...]:
    return tuple(Pin(pin.settings, pin.restart) for pin in pins) if len(data) else ()
