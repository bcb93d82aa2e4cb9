"""Saves a lesson as one file: the cards first, as a teacher would write them, and then their points."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
import tomlkit

from core.model.dataset import Dataset
from core.progress import report_progress
from core.scene.scene import Scene, View
from gui.files.disk import require_small, write_bytes
from gui.files.lessons import reader
from gui.files.lessons.capture import change_between, completed, same_points
from gui.files.lessons.changes import Change
from gui.files.lessons.lesson import VERSION, Card, Lesson
from gui.files.lessons.points import written
from gui.files.scene_file import encode
from gui.words.typed_text import plain


def save_lesson(lesson: Lesson, path: Path) -> None:
    content = _Writer().document(lesson).encode()
    require_small(path.name, len(content))  # or it could not be opened again
    write_bytes(path, content)


class _Writer:
    def __init__(self) -> None:
        self._datasets: list[Dataset] = []
        self._records: list[dict[str, Any]] = []
        self._work = 0

    def document(self, lesson: Lesson) -> str:
        own = {"notation": lesson.notation, "rate_symbol": lesson.rate_symbol, "symbols": lesson.symbols}
        keys: dict[str, Any] = {"version": VERSION, "title": plain(lesson.title), **own}
        keys["card"] = [self._card(card) for card in lesson.cards]
        keys["data"] = {str(k): _data(data) for k, data in enumerate(self._datasets, 1)}
        keys["scene"] = {str(k): record for k, record in enumerate(self._records, 1)}
        return tomlkit.dumps({key: value for key, value in keys.items() if value or key == "title"})

    def _card(self, card: Card) -> dict[str, Any]:
        report_progress()
        texts = {"ask": card.ask, "tell": card.tell} | ({"notes": card.notes} if card.notes else {})
        keys = {key: tomlkit.string(plain(text), multiline="\n" in plain(text)) for key, text in texts.items()}
        then = ({"scene": self._record(card.then_scene)} if card.then_scene else {}) | msgspec.to_builtins(card.then)
        others = self._setting_up(card) | ({"then": then} if then else {})
        return keys | {key: _on_one_line(value) for key, value in others.items()}

    def _setting_up(self, card: Card) -> dict[str, Any]:
        """The steps are taken again when the lesson opens, unless that would be slow or would not give this scene."""
        scene = card.scene
        if change := change_between(Scene.of(scene.data), scene, Change):
            work = reader.work_of(scene, change.steps, change.best_fit or card.then.best_fit)
            if work <= min(reader.MOST_WORK, reader.MOST_WORK_IN_ALL / 2 - self._work):
                self._work += work
                return {"data": self._name_of(scene.data), **msgspec.to_builtins(change)}
        recorded = replace(scene, threshold=0.5, view=View())  # these stay where they can be read
        return {"scene": self._record(recorded), **msgspec.to_builtins(completed(recorded, scene, Change()))}

    def _name_of(self, data: Dataset) -> str:
        known = (k for k, other in enumerate(self._datasets) if same_points(data, other))
        index = next(known, len(self._datasets))
        self._datasets[index : index + 1] = [data]
        return str(index + 1)

    def _record(self, scene: Scene) -> str:
        record = encode(scene, with_points=False).decode().replace("'", "\\u0027").replace("\x7f", "\\u007f")
        self._records.append({"data": self._name_of(scene.data), "record": tomlkit.string(record, literal=True)})
        return str(len(self._records))


def _data(data: Dataset) -> dict[str, Any]:
    keys: dict[str, Any] = msgspec.to_builtins(written(data))
    return keys | {"points": tomlkit.string("\n" + keys["points"], literal=True, multiline=True)}


def _on_one_line(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _on_one_line(part) for key, part in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_on_one_line, value))
        return array
    return value
