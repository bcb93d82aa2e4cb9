"""Says in a lesson's keys how one scene follows from another. A guess counts only if it leads to the same run."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

import msgspec
import numpy as np

from core.limits import InputError
from core.model.dataset import Dataset
from core.scene.scene import Pin, Scene, Start
from core.settings import SETTINGS, Settings
from gui.files.lessons.changes import Change, Reveal, StartText, changed
from gui.files.lessons.lesson import Card

C = TypeVar("C", bound=Change)
_MOST_ADDED = 50  # points, for them to be listed in the reveal
_QUICK_FIT = 30_000  # numbers in the design matrix, for a best fit to be found again whenever the lesson opens


def with_reveal(card: Card, after: Scene) -> Card:
    """The card, whose reveal now ends on this scene."""
    if then := change_between(card.scene, after, Reveal):
        return replace(card, then=then, then_scene=None)
    # What keys cannot say, such as a moved point or two edits: the reveal goes to the last edit, and plays from there.
    pins = tuple(Pin(pin.settings, pin.restart) if pin.racing else pin for pin in after.pins)
    view = card.scene.view if card.scene.data.n_features == after.data.n_features else replace(card.scene.view, case=())
    start = replace(after, history=None, iterate=None, pins=pins, threshold=card.scene.threshold, view=view)
    return replace(card, then=completed(start, after, Reveal()), then_scene=start)


def change_between(before: Scene, after: Scene, kind: type[C]) -> C | None:
    for keys in _guesses(before, after):
        with suppress(InputError):
            guess = kind(**{name: value for name, value in keys.items() if name in kind.__struct_fields__})
            if _leads_to(changed(before, guess), after):
                return completed(before, after, guess)
    return None


def completed(before: Scene, after: Scene, guess: C) -> C:
    """With the steps, the decisions and the view, which the run does not feel."""
    decisions = {name: getattr(after, name) for name in ("threshold", "costs", "prevalence")}
    guess = msgspec.structs.replace(
        guess, **{k: value for k, value in decisions.items() if value != getattr(before, k)}
    )
    reached = changed(before, guess)
    view = {key: value for key, value in vars(after.view).items() if value != getattr(reached.view, key)}
    if view.keys() & {"curve", "enlarged"}:  # either would otherwise choose the page
        view["threshold_page"] = after.view.threshold_page
    view = {key: False if value is None else value for key, value in view.items()}
    view = msgspec.to_builtins(view, order="deterministic", enc_hook=np.generic.item)
    return msgspec.structs.replace(guess, view=view, steps=_offset(after) - _offset(reached))


def same_points(a: Dataset, b: Dataset) -> bool:
    names = "feature_names", "class_names", "skipped", "label_name", "feature_words", "is_scores", "has_stock_names"
    return a is b or (
        all(getattr(a, name) == getattr(b, name) for name in names)
        and all(np.array_equal(getattr(a, name), getattr(b, name)) for name in ("y", "tickets", "x"))
    )


def _guesses(before: Scene, after: Scene) -> Iterator[dict[str, Any]]:
    """The likeliest first."""
    keys = {"settings": _differences(before.settings, after.settings), **_edits_to_the_points(before.data, after.data)}
    if "degree" in keys["settings"]:  # which would otherwise turn it on
        keys["settings"]["standardize"] = after.settings.standardize
    from_the_start = keys | {"restart": True}
    if after.restart != before.restart:
        from_the_start |= {"start": _start_text(after.restart)}
    if [_identity(pin) for pin in after.pins] != [_identity(pin) for pin in before.pins]:
        from_the_start |= {"race": [_rival(after, pin) for pin in after.pins]}
    was_restarted = _offset(before) and not after.leg.first_step and after.leg.start is not before.leg.start
    guesses = [from_the_start, keys] if was_restarted else [keys, from_the_start]
    if not after.leg.jumped:
        yield from guesses
        return
    yield keys
    if len(after.data) * len(after.theta) <= _QUICK_FIT:
        yield from (guess | {"best_fit": True} for guess in guesses)


def _differences(old: Settings, new: Settings) -> dict[str, Any]:
    return {name: getattr(new, name) for name in SETTINGS if getattr(old, name) != getattr(new, name)}


def _edits_to_the_points(old: Dataset, new: Dataset) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    if 0 < len(new) - len(old) <= _MOST_ADDED:
        added = zip(new.x[len(old) :].tolist(), new.y[len(old) :].tolist(), strict=True)
        keys["add"] = [[*x, int(y)] for x, y in added]
    if new.feature_names != old.feature_names:
        keys["features"] = list(new.feature_names)
    if new.class_names != old.class_names:
        keys["classes"] = list(new.class_names)
    return keys


def _start_text(start: Start) -> StartText:
    return list(start.weights) if start.kind == "given" else start.kind


def _rival(scene: Scene, pin: Pin) -> dict[str, Any]:
    start = {} if pin.restart == scene.restart else {"start": _start_text(pin.restart)}
    return _differences(scene.settings, pin.settings) | start


def _identity(pin: Pin) -> object:
    return pin.settings, pin.restart, pin.racing or (pin.model and pin.model.scaled.tolist())


def _offset(scene: Scene) -> int:
    """Racers go on after the run itself has stopped."""
    return max([scene.offset, *(pin.iterate.offset for pin in scene.pins if pin.racing and pin.iterate)])


def _leads_to(reached: Scene, wanted: Scene) -> bool:
    """Whether only steps, decisions and the view are still to come."""

    def run_of(scene: Scene) -> object:
        leg, earlier = scene.leg, [each.steps.tolist() for each in scene.earlier]
        pins = [_identity(pin) for pin in scene.pins]
        return scene.settings, scene.restart, leg.start.tolist(), leg.first_step, leg.jumped, earlier, pins

    can_set_prevalence = wanted.prevalence is not None or reached.prevalence is None
    is_ahead = _offset(reached) > _offset(wanted)
    return (
        run_of(reached) == run_of(wanted)
        and same_points(reached.data, wanted.data)
        and can_set_prevalence
        and not is_ahead
    )
