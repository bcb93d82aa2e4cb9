"""Opens a lesson. Every card is built here, so that a mistake shows on Sunday and not in front of the class."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import numpy as np
from msgspec import Meta, Struct

from core.limits import InputError, require
from core.model.dataset import Dataset
from core.phrases import Phrase
from core.progress import report_progress
from core.scene.scene import Scene
from core.scene.trainer import Trainer
from core.settings import require_known
from gui.files.disk import read_bytes, stamp_of
from gui.files.lessons.changes import Change, Reveal, changed
from gui.files.lessons.lesson import MOST_CARDS, VERSION, Card, Lesson, require_few_points
from gui.files.lessons.points import Points, dataset_of
from gui.files.scene_file import decode
from gui.files.sources import example_scene, file_scene
from gui.files.table_request import Request
from gui.words.notation import Preset, RateSymbol
from gui.words.templates import filled, tr
from gui.words.typed_text import plain, swallowed_command

S = TypeVar("S", bound=Struct)
MOST_WORK = 100_000_000  # points times steps that a card may take before it is shown
MOST_WORK_IN_ALL = 300_000_000  # the same, over all the cards
_COMMENT = re.compile(r"(^|\s)#")
_BACKSLASH = Phrase("Type the symbol itself, or put the text between single quotes.")


class _Then(Reveal, kw_only=True):
    scene: str | None = None


class _Card(Change, kw_only=True):
    ask: str
    tell: str
    notes: str = ""
    example: str | None = None
    size: int | None = None
    noise: float = 1.0
    share: float | None = None
    file: str | None = None
    data: str | None = None
    scene: str | None = None
    then: dict[str, Any] = msgspec.field(default_factory=dict)


class _Record(Struct):
    data: str
    record: str


class _Lesson(Struct):
    title: str
    card: Annotated[list[dict[str, Any]], Meta(max_length=MOST_CARDS)] = []
    version: int = 1
    notation: Preset | None = None
    rate_symbol: RateSymbol | None = None
    symbols: bool = False
    data: dict[str, dict[str, Any]] = {}
    scene: dict[str, _Record] = {}


def open_lesson(path: Path) -> Lesson:
    stamp = stamp_of(path)
    with _placed(path.name):
        saved = _parsed(content := read_bytes(path).decode("utf-8-sig"))
        title = _text(saved.title, saved.symbols)
    sources = _Sources(saved, path)
    places = [tr("{name}, card {n}", name=path.name, n=k + 1) for k in range(len(saved.card))]
    # All the points are counted first, so that too many are refused before any slow work.
    sourced, points = [], 0
    for place, keys in zip(places, saved.card, strict=True):
        with _placed(place):
            card = _converted(keys, _Card)
            sourced.append((place, card, source := sources.of(card)))
            require_few_points(points := points + len(source.data) + len(card.add))
    cards, work = [], 0
    for place, card, source in sourced:
        with _placed(place):
            require(work <= MOST_WORK_IN_ALL, "the cards so far take too long to set up. Split the lesson.")
            then = _converted(card.then, _Then)
            ask, tell, notes = (_text(text, saved.symbols) for text in (card.ask, card.tell, card.notes))
            built = Card(_set_up(card, source), ask, tell, notes, msgspec.convert(then, Reveal, from_attributes=True))
            if then.scene is not None:
                built = replace(built, then_scene=sources.record(then.scene))
            built.revealed()
        work += work_of(built.scene, card.steps, card.best_fit or then.best_fit)
        cards.append(built)
    files = tuple(file.absolute() for file in (path, *sources.files))
    stamps, has_comments = (stamp, *map(stamp_of, sources.files)), "#" in content and bool(_COMMENT.search(content))
    return Lesson(title, tuple(cards), saved.notation, saved.rate_symbol, saved.symbols, files, stamps, has_comments)


def work_of(scene: Scene, steps: int, jumps: bool) -> int:
    """What it cost to set up a scene by so many steps, counting only those taken before its runs stopped."""
    taken = [scene.offset, *(pin.iterate.offset for pin in scene.pins if pin.racing and pin.iterate)]
    diagnosis = len(scene.theta) ** 2 if steps or jumps else 0  # comes first, and costs about this many steps
    return sum(diagnosis + min(each, steps) for each in taken) * step_work(scene)


def step_work(scene: Scene) -> int:
    return len(scene.data) + 300


@contextmanager
def _placed(where: str) -> Iterator[None]:
    """Says where in the lesson a mistake is."""
    report_progress()
    try:
        yield
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise InputError("{where}: {cause}", where=where, cause=error) from None


def _parsed(text: str) -> _Lesson:
    try:
        keys = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if "Unescaped '\\'" not in str(error) and "Invalid hex" not in str(error):
            raise
        template = Phrase("{cause}. Between double quotes, TOML reads a backslash as an escape. {remedy}")
        raise InputError(template, cause=error, remedy=tr(_BACKSLASH)) from None
    version = msgspec.convert(keys.get("version", 1), int)
    template = Phrase("it was saved by a newer Logit Lab (format version {theirs}; this one reads {ours}).")
    require(version <= VERSION, template, theirs=version, ours=VERSION)
    saved = _converted(keys, _Lesson)
    require(saved.card or version > 1, "it has no [[card]].")  # the editor may save one that has none yet
    return saved


def _converted(keys: dict[str, Any], kind: type[S]) -> S:
    require_known(keys, dict.fromkeys(sorted(kind.__struct_fields__)))
    return msgspec.convert(keys, kind)


def _text(text: str, is_template: bool) -> str:
    if name := swallowed_command(text):
        template = Phrase("TOML reads the \\{letter} of \\{name} as a tab, a backspace or the like. {remedy}")
        raise InputError(template, letter=name[0], name=name, remedy=tr(_BACKSLASH))
    if is_template:
        try:
            filled(text)
        except (LookupError, AttributeError, TypeError, ValueError):
            raise InputError("in “{text}”, braces must hold a symbol of the notation.", text=text[:60]) from None
    return plain(text)


class _Sources:
    """Where cards get their points. Each is read once, however many cards share it."""

    def __init__(self, saved: _Lesson, path: Path) -> None:
        self._saved, self._folder = saved, path.parent
        self.files: dict[Path, Scene] = {}
        self._data: dict[str, Dataset] = {}

    def of(self, card: _Card) -> Scene:
        named = [card.example, card.file, card.data, card.scene]
        require(sum(map(bool, named)) <= 1, "give only one of example, file, data and scene.")
        if card.example:
            return example_scene(card.example, card.size, card.noise, share=card.share)
        if card.file:
            if (path := self._folder / card.file) not in self.files:
                self.files[path] = file_scene(path, Request(asks=False))
            return self.files[path]
        if card.scene:
            return self.record(card.scene)
        if card.data:
            return Scene.of(self._points(card.data))
        return Scene.of(Dataset.of(np.empty((0, len(card.add[0]) - 1 if card.add else 2)), []))

    def record(self, name: str) -> Scene:
        require(name in self._saved.scene, "there is no [scene.{name}].", name=name)
        saved = self._saved.scene[name]
        return decode(saved.record.encode(), f"[scene.{name}]", self._points(saved.data))

    def _points(self, name: str) -> Dataset:
        require(name in self._saved.data, "there is no [data.{name}].", name=name)
        if name not in self._data:
            with _placed(f"[data.{name}]"):
                self._data[name] = dataset_of(_converted(self._saved.data[name], Points))
        return self._data[name]


def _set_up(card: _Card, source: Scene) -> Scene:
    scene = changed(source, card)
    require(
        card.steps * step_work(scene) <= MOST_WORK,
        "{n:,} steps would take too long to set up; save a scene at that step and name it as the file.",
        n=card.steps,
    )
    trainer = Trainer(scene)
    trainer.go_to((trainer.offset if card.scene else scene.offset) + card.steps)
    return trainer.frame.scene
