"""The keys that set up a card and those that reveal its answer, and what each does to a scene."""

from dataclasses import replace
from typing import Annotated, Any, Literal, TypeVar

import msgspec
import numpy as np
from msgspec import Meta, Struct

from core.limits import MAX_STEPS, require
from core.scene import edits
from core.scene.scene import Pin, Scene, Start, View
from core.settings import SETTINGS, Settings, require_known
from gui.files.migrations import on_the_matching_page
from gui.files.sources import at_the_best_fit, configured, given_start

T = TypeVar("T", Settings, View)
Points = list[Annotated[list[float], Meta(min_length=2, max_length=3)]]
StartText = Literal["line", "zero", "random"] | list[float]
_MAY_BE_NONE = ("bounds", "cell", "point")  # TOML has no such value, so these keys of the view take `false`


class Change(Struct, forbid_unknown_fields=True, kw_only=True, omit_defaults=True):
    settings: dict[str, Any] = {}
    add: Points = []
    features: Annotated[list[str], Meta(min_length=1)] | None = None
    classes: Annotated[list[str], Meta(min_length=1)] | None = None
    start: StartText | None = None
    race: list[dict[str, Any]] = []
    threshold: float | None = None
    costs: tuple[float, float] | None = None
    prevalence: float | None = None
    best_fit: bool = False
    steps: Annotated[int, Meta(ge=0, le=MAX_STEPS)] = 0
    view: dict[str, Any] = {}


class Reveal(Change, forbid_unknown_fields=True, kw_only=True, omit_defaults=True):
    restart: bool = False
    speed: Literal["auto", "max"] | Annotated[float, Meta(gt=0, le=1e9)] = "auto"


def changed(scene: Scene, change: Change) -> Scene:
    """Everything that the change asks for, short of taking its steps."""
    if change.add:
        scene = _with_added(scene, change.add)
    if change.features or change.classes:
        data = scene.data
        scene = edits.renamed(scene, change.features or data.feature_names, change.classes or data.class_names)
    if isinstance(change, Reveal):
        scene = edits.with_view(scene, hidden=frozenset())
    settings = _overridden(scene.settings, change.settings)
    start = Start(change.start) if isinstance(change.start, str) else change.start
    scene = configured(
        scene,
        {name: getattr(settings, name) for name in change.settings},
        start,
        threshold=change.threshold,
        costs=change.costs,
        prevalence=change.prevalence,
    )
    if change.race:
        scene = replace(scene, pins=tuple(_rival(scene, dict(differences)) for differences in change.race))
    if change.race or (isinstance(change, Reveal) and change.restart):
        scene = edits.restarted(scene)
    if change.best_fit:
        scene = at_the_best_fit(scene)
    view = change.view | {key: None for key in _MAY_BE_NONE if change.view.get(key) is False}
    unpaged = "threshold_page" not in view
    names_a_curve, names_costs = unpaged and "curve" in view, unpaged and change.costs is not None
    return replace(scene, view=on_the_matching_page(_overridden(scene.view, view), names_a_curve, names_costs))


def _with_added(scene: Scene, rows: Points) -> Scene:
    require(
        all(len(row) == scene.data.n_features + 1 and row[-1] in (0, 1) for row in rows),
        "each point needs {n} coordinates and then a class, 0 or 1.",
        n=scene.data.n_features,
    )
    x, y = np.array(rows)[:, :-1], [row[-1] for row in rows]
    return edits.with_points_in_view(edits.with_points(scene, scene.data.added(x, y)), x)


def _rival(scene: Scene, differences: dict[str, Any]) -> Pin:
    start = msgspec.convert(differences.pop("start", None), StartText | None)
    restart = scene.restart
    if isinstance(start, str):
        restart = Start(start)  # type: ignore[arg-type]
    elif start is not None:
        restart = given_start(start, scene)
    return Pin(scene.settings.changed_to(_overridden(scene.settings, differences)), restart)


def _overridden(value: T, changes: dict[str, Any]) -> T:
    require_known(changes, SETTINGS if isinstance(value, Settings) else vars(value))
    return msgspec.convert(vars(value) | changes, type(value))
