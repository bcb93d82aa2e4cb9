"""Lessons, as TOML that a teacher can write. docs/lessons.md describes the format."""

import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
import numpy as np
from msgspec import Meta, Struct

from core.limits import MAX_STEPS, InputError, require
from core.model.dataset import Dataset
from core.progress import report_progress
from core.scene import edits
from core.scene.scene import Pin, Scene, Start, View
from core.scene.trainer import Trainer
from core.settings import SETTINGS, Settings, require_known
from gui.files.disk import read_bytes
from gui.files.migrations import on_the_matching_page
from gui.files.sources import at_the_best_fit, configured, example_scene, file_scene, given_start
from gui.files.table_request import Request
from gui.words.templates import tr

T = TypeVar("T", Settings, View)
Points = list[Annotated[list[float], Meta(min_length=2, max_length=3)]]
StartText = Literal["line", "zero", "random"] | list[float]
_MOST_WORK = 100_000_000  # points times steps that a card may take before it is shown
_MOST_WORK_IN_ALL = 300_000_000  # the same, over all the cards
_MOST_POINTS_IN_ALL = 5_000_000


class Change(Struct, forbid_unknown_fields=True, kw_only=True):
    settings: dict[str, Any] = {}
    view: dict[str, Any] = {}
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


class Reveal(Change, forbid_unknown_fields=True, kw_only=True):
    restart: bool = False
    speed: Literal["auto", "max"] | Annotated[float, Meta(gt=0, le=1e9)] = "auto"


class _Card(Change, forbid_unknown_fields=True, kw_only=True):
    ask: str
    tell: str
    example: str | None = None
    size: int | None = None
    noise: float = 1.0
    share: float | None = None
    file: str | None = None
    then: Reveal = msgspec.field(default_factory=Reveal)


class _Lesson(Struct, forbid_unknown_fields=True):
    title: str
    card: Annotated[list[_Card], Meta(min_length=1, max_length=200)]


@dataclass(frozen=True)
class Card:
    ask: str
    tell: str
    scene: Scene  # what the room sees while it predicts
    then: Reveal


@dataclass(frozen=True)
class Lesson:
    title: str
    cards: tuple[Card, ...]
    path: Path


def open_lesson(path: Path) -> Lesson:
    """Every card is built here, so that a mistake shows on Sunday and not in front of the class."""
    with _placed(path.name):
        saved = msgspec.convert(tomllib.loads(read_bytes(path).decode("utf-8-sig")), _Lesson)
    places = [tr("{name}, card {n}", name=path.name, n=k + 1) for k in range(len(saved.card))]
    read = cache(lambda name: file_scene(path.parent / name, Request(asks=False)))
    # All the points are counted first, so that too many are refused before any slow work.
    sources, points = [], 0
    for place, card in zip(places, saved.card, strict=True):
        with _placed(place):
            sources.append(_source(card, read))
            points += len(sources[-1].data) + len(card.add)
            template = "the cards so far hold over {most:,} points in all. Split the lesson, or use fewer points."
            require(points <= _MOST_POINTS_IN_ALL, template, most=_MOST_POINTS_IN_ALL)
    cards, work = [], 0
    for place, card, source in zip(places, saved.card, sources, strict=True):
        with _placed(place):
            require(work <= _MOST_WORK_IN_ALL, "the cards so far take too long to set up. Split the lesson.")
            scene = _set_up(card, source)
            changed(scene, card.then)
        work += _work(scene, card)
        cards.append(Card(" ".join(card.ask.split()), " ".join(card.tell.split()), scene, card.then))
    return Lesson(saved.title, tuple(cards), path)


@contextmanager
def _placed(where: str) -> Iterator[None]:
    """Says where in the lesson a mistake is."""
    report_progress()
    try:
        yield
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise InputError("{where}: {cause}", where=where, cause=error) from None


def changed(scene: Scene, change: Change) -> Scene:
    """Everything that the change asks for, short of taking its steps."""
    if change.add:
        rows = change.add
        require(
            all(len(row) == scene.data.n_features + 1 and row[-1] in (0, 1) for row in rows),
            "each point needs {n} coordinates and then a class, 0 or 1.",
            n=scene.data.n_features,
        )
        x, y = np.array(rows)[:, :-1], [row[-1] for row in rows]
        scene = edits.with_points(scene, scene.data.added(x, y))
        scene = edits.with_points_in_view(scene, x)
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
    unpaged = "threshold_page" not in change.view
    names_a_curve, names_costs = unpaged and "curve" in change.view, unpaged and change.costs is not None
    return replace(scene, view=on_the_matching_page(_overridden(scene.view, change.view), names_a_curve, names_costs))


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


def _source(card: _Card, read: Callable[[str], Scene]) -> Scene:
    require(not (card.example and card.file), "give an example or a file, not both.")
    if card.example:
        return example_scene(card.example, card.size, card.noise, share=card.share)
    if card.file:
        return read(card.file)
    return Scene.of(Dataset.of(np.empty((0, len(card.add[0]) - 1 if card.add else 2)), []))


def _work(scene: Scene, card: _Card) -> int:
    """What the card's steps cost, counting only those taken before its runs stopped."""
    taken = [scene.offset, *(pin.iterate.offset for pin in scene.pins if pin.racing and pin.iterate)]
    diagnosed = card.steps or card.best_fit or card.then.best_fit
    diagnosis = len(scene.theta) ** 2 if diagnosed else 0  # comes first, and costs about this many steps
    return sum(diagnosis + min(steps, card.steps) for steps in taken) * (len(scene.data) + 300)


def _set_up(card: _Card, source: Scene) -> Scene:
    scene = changed(source, card)
    require(
        card.steps * (len(scene.data) + 300) <= _MOST_WORK,
        "{n:,} steps would take too long to set up; save a scene at that step and name it as the file.",
        n=card.steps,
    )
    trainer = Trainer(scene)
    trainer.go_to(scene.offset + card.steps)
    return trainer.frame.scene
