"""Scenes by name or from a file, and the changes that the command line and lessons make to them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from core.limits import require
from core.model.dataset import Dataset
from core.phrases import Phrase
from core.scene import edits
from core.scene.examples import EXAMPLES, Share
from core.scene.scene import Scene, Start
from core.scene.trainer import Trainer
from gui.files.places import ASSETS
from gui.files.real_examples import REAL_EXAMPLES
from gui.files.table_request import Request
from gui.words.notation import parameter_name

SCENE_SUFFIXES = (".logit", ".json")
LESSON_SUFFIX = ".toml"


def example_scene(name: str, size: int | None = None, noise: float = 1.0, seed: int = 0, share: Share = None) -> Scene:
    if name in REAL_EXAMPLES:
        real = REAL_EXAMPLES[name]
        data = _points_in(ASSETS / "data" / real.file_name, Request(positive=real.positive))
        return Scene.of_table(replace(data, has_stock_names=True))
    require(
        name in EXAMPLES,
        "There is no example called {name!r}. There are: {known}.",
        name=name,
        known=", ".join([*EXAMPLES, *REAL_EXAMPLES]),
    )
    return EXAMPLES[name].scene(size, noise, seed, share)


def file_scene(path: Path, request: Request = Request()) -> Scene:
    if path.suffix.lower() in SCENE_SUFFIXES:
        from gui.files.scene_file import open_scene  # msgspec is slow to import

        return open_scene(path)
    return Scene.of_table(_points_in(path, request))


def _points_in(path: Path, request: Request) -> Dataset:
    from gui.files.tables import read_table, to_dataset

    return to_dataset(read_table(path, request), request)


def given_start(weights: Sequence[float], scene: Scene) -> Start:
    """All the weights, or those of a straight line."""
    straight, whole = scene.data.n_features + 1, len(scene.theta)
    if straight == whole:
        template = Phrase("The start needs {whole} numbers ({b}, then the weights); got {n}.")
    else:
        template = Phrase("The start needs {straight} or {whole} numbers ({b}, then the weights); got {n}.")
    fits = len(weights) in (straight, whole)
    require(fits, template, straight=straight, whole=whole, n=len(weights), b=parameter_name(0))
    return Start("given", tuple(map(float, weights)))


def configured(
    scene: Scene, settings: Mapping[str, Any], start: Start | Sequence[float] | None = None, **others: Any
) -> Scene:
    """`others` are the threshold, the costs and the prevalence; None leaves one as it is."""
    if any(getattr(scene.settings, name) != value for name, value in settings.items()):
        scene = edits.with_settings(scene, **settings)
    if start is not None:
        scene = edits.restarted(scene, restart=start if isinstance(start, Start) else given_start(start, scene))
    return replace(scene, **{name: value for name, value in others.items() if value is not None})


def at_the_best_fit(scene: Scene) -> Scene:
    trainer = Trainer(scene)
    trainer.diagnose()
    return edits.jumped(trainer.frame.scene, trainer.frame.best_weights())
