"""The .logit file: a scene as versioned JSON. docs/files.md describes the format."""

from pathlib import Path
from typing import Annotated, cast

import msgspec
import numpy as np
from msgspec import Meta, Struct, field

from core.arrays import Floats, Ints
from core.limits import MAX_MAGNITUDE, MAX_STEPS, InputError, require
from core.methods.method import StopReason
from core.model.dataset import Dataset, FeatureWords
from core.model.polynomial import Coordinates, Model, terms
from core.scene.history import MEASURES, History, Iterate, bucket_of
from core.scene.problem import Problem
from core.scene.run import Leg
from core.scene.scene import Earlier, Pin, Scene, Start, View
from core.settings import Settings
from gui.files.disk import read_bytes, write_bytes
from gui.files.migrations import settings_of_version_1, view_of_version_1
from gui.words.templates import tr

FORMAT, VERSION = "logit-lab scene", 2
_MOST_LISTED = 4096  # longer arrays are base64 of little-endian doubles, which is exact, small and quick
_MOST_TICKETS = 2**25

Numbers = list[float] | bytes
Count = Annotated[int, Meta(ge=0, le=MAX_STEPS)]


class _Header(Struct):
    format: str = ""
    version: int = 0


class _Points(Struct):
    features: Annotated[tuple[str, ...], Meta(min_length=1, max_length=2)]
    classes: tuple[str, str]
    skipped: Count
    x: Numbers
    y: Numbers
    tickets: Numbers
    label: str = ""
    words: FeatureWords = ()
    scores: bool = False
    stock_names: bool = False


class _Iterate(Struct):
    offset: Count
    theta: Numbers
    measures: Numbers


class _Progress(Struct):
    position: _Iterate
    last: _Iterate
    stop: tuple[Count, StopReason] | None
    thetas: Numbers
    values: Numbers
    low: Numbers
    high: Numbers


class _Earlier(Struct):
    steps: Annotated[list[Count], Meta(min_length=1)]
    measures: Numbers
    has_loss: bool = field(name="probabilistic")
    jumped: bool = False


class _Pin(Struct):
    settings: Settings
    restart: Start
    racing: bool
    coefficients: Numbers | None
    progress: _Progress | None
    origin: Numbers | None = None  # with the scale, the coordinates of the coefficients; raw if there is none
    scale: Numbers | None = None


class _Scene(Struct):
    format: str
    version: Annotated[int, Meta(ge=1)]
    settings: Settings
    threshold: float
    costs: tuple[float, float]
    view: View
    restart: Start
    first_step: Count
    start: Numbers
    points: _Points | None  # a lesson keeps them apart, since its cards share them
    progress: _Progress | None
    earlier: list[_Earlier]
    pins: list[_Pin]
    prevalence: float | None = None
    jumped: bool = False


def save_scene(scene: Scene, path: Path) -> None:
    write_bytes(path, encode(scene))


def open_scene(path: Path) -> Scene:
    return decode(read_bytes(path), path.name)


def encode(scene: Scene, with_points: bool = True) -> bytes:
    saved = _Scene(
        FORMAT, VERSION, scene.settings, scene.threshold, scene.costs, scene.view, scene.restart,
        scene.leg.first_step, _pack(scene.leg.start),
        _pack_points(scene.data) if with_points else None,
        _pack_progress(scene.history, scene.iterate),
        [_Earlier(leg.steps.tolist(), _pack(leg.measures), leg.has_loss, leg.jumped) for leg in scene.earlier],
        [_pack_pin(pin) for pin in scene.pins], scene.prevalence, scene.leg.jumped,
    )  # fmt: skip
    return msgspec.json.encode(saved, order="deterministic", enc_hook=np.generic.item)


def decode(content: bytes, name: str, data: Dataset | None = None) -> Scene:
    """`data` is for a scene that was encoded without its points."""
    require(content.strip(), "{name} is empty.", name=name)
    content = content.removeprefix(b"\xef\xbb\xbf")  # as Notepad saves it
    try:
        header = msgspec.json.decode(content, type=_Header)
        if header.format == FORMAT and header.version <= VERSION:
            return _scene(msgspec.json.decode(content, type=_Scene), data)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise InputError("{name} is damaged, or is not a scene: {cause}", name=name, cause=error) from None
    require(header.format == FORMAT, "{name} is not a Logit Lab scene.", name=name)
    raise InputError(
        "{name} was saved by a newer Logit Lab (format version {theirs}; this one reads {ours}).",
        name=name,
        theirs=header.version,
        ours=VERSION,
    )


def _pack(array: np.ndarray) -> Numbers:
    listed = array.size <= _MOST_LISTED and np.isfinite(array).all()
    # A view, since copying into bytes would hold up the window's thread.
    return (array.ravel() + 0).tolist() if listed else cast(bytes, np.ascontiguousarray(array, "<f8").data)


def _pack_points(data: Dataset) -> _Points:
    x, y, tickets = map(_pack, (data.x, data.y, data.tickets))
    extras = data.label_name, data.feature_words, data.is_scores, data.has_stock_names
    return _Points(data.feature_names, data.class_names, data.skipped, x, y, tickets, *extras)


def _pack_pin(pin: Pin) -> _Pin:
    saved = _Pin(pin.settings, pin.restart, pin.racing, None, _pack_progress(pin.history, pin.iterate))
    if model := pin.model:
        saved.coefficients = _pack(model.scaled)
        saved.origin, saved.scale = _pack(model.coordinates.origin), _pack(model.coordinates.scale)
    return saved


def _pack_progress(history: History | None, position: Iterate | None) -> _Progress | None:
    if not (history and position):
        return None
    now, last = (_Iterate(p.offset, _pack(p.theta), _pack(p.measures)) for p in (position, history.last))
    return _Progress(now, last, history.stop, *map(_pack, (history.thetas, history.values, history.low, history.high)))


def _unpack(numbers: Numbers, what: str, *shape: int, low: float = -1e150, high: float = 1e150) -> Floats:
    array = np.frombuffer(numbers, "<f8") if isinstance(numbers, bytes) else np.array(numbers, dtype=float)
    require(
        -1 in shape or array.size == np.prod(shape),
        "it has {n:,} numbers for {what}, which needs {needed:,}.",
        n=array.size,
        what=what,
        needed=np.prod(shape),
    )
    require(
        not array.size or low <= array.min() <= array.max() <= high, "a number in {what} is out of range.", what=what
    )
    return array.reshape(shape)


def _measures(numbers: Numbers, *rows: int) -> Floats:
    return _unpack(numbers, tr("the curves"), *rows, len(MEASURES), low=0, high=np.inf)


def checked_tickets(numbers: Floats) -> Ints:
    is_in_range = ((numbers >= 0) & (numbers <= _MOST_TICKETS)).all()
    require(is_in_range, "a number in {what} is out of range.", what=tr("the tickets"))
    tickets = numbers.astype(np.int64)
    require(np.diff(np.sort(tickets)).all(), "two points share a ticket.")
    return tickets


def _dataset(points: _Points | None) -> Dataset:
    if points is None:
        raise InputError("it has no points.")
    y = _unpack(points.y, tr("the labels"), -1, low=0, high=1)
    tickets = checked_tickets(_unpack(points.tickets, tr("the tickets"), len(y)))
    require(((y == 0) | (y == 1)).all(), "a label is neither 0 nor 1.")
    x = np.asfortranarray(_unpack(points.x, tr("the points"), len(y), len(points.features)))
    require(len(points.words) in (0, len(points.features)), "its words do not match its features.")
    extras = points.label, points.words, points.scores, points.stock_names
    return Dataset(x, y == 1, tickets, points.features, points.classes, points.skipped, *extras)


def _progress(saved: _Progress | None, size: int, most_steps: int) -> tuple[History | None, Iterate | None]:
    if saved is None:
        return None, None
    now, last = (
        Iterate(p.offset, _unpack(p.theta, tr("the weights"), size), _measures(p.measures))
        for p in (saved.position, saved.last)
    )
    require(
        now.offset <= last.offset <= min(saved.stop[0] if saved.stop else most_steps, most_steps),
        "its steps are out of order.",
    )
    rows = bucket_of(last.offset) + 1
    curves = [_measures(part, rows) for part in (saved.values, saved.low, saved.high)]
    return History(
        _unpack(saved.thetas, tr("the history"), rows, size), curves[0], curves[1], curves[2], last, saved.stop
    ), now


def _pin(saved: _Pin, data: Dataset) -> Pin:
    products = terms(data.n_features, saved.settings.degree)
    trainable = not saved.racing or not Problem(data, saved.settings).held_out.all()
    model = None
    if saved.coefficients is not None:
        coordinates = Coordinates.raw(data.n_features)
        if saved.origin is not None and saved.scale is not None:
            origin = _unpack(saved.origin, tr("a pinned run"), data.n_features)
            coordinates = Coordinates(origin, _unpack(saved.scale, tr("a pinned run"), data.n_features, low=1e-305))
        scaled = _unpack(saved.coefficients, tr("a pinned run"), len(products), low=-np.inf, high=np.inf)
        model = Model(products, scaled, coordinates, data.is_scores)
    return Pin(
        saved.settings,
        saved.restart,
        saved.racing,
        *_progress(saved.progress, len(products), MAX_STEPS * trainable),
        model,
    )


def _scene(saved: _Scene, data: Dataset | None) -> Scene:
    if saved.version == 1:
        saved.view = view_of_version_1(saved.view, saved.costs)
        parts: list[_Scene | _Pin] = [saved, *saved.pins]
        for part in parts:
            part.settings = settings_of_version_1(part.settings)
    problem = Problem(_dataset(saved.points) if data is None else data, saved.settings)
    size = len(terms(problem.data.n_features, saved.settings.degree))
    leg = Leg(
        problem,
        _unpack(saved.start, tr("the start weights"), size, low=-MAX_MAGNITUDE, high=MAX_MAGNITUDE),
        saved.first_step,
        saved.jumped,
    )
    history, position = _progress(
        saved.progress, size, 0 if (problem.held_out | problem.data.certain).all() else MAX_STEPS - saved.first_step
    )
    earlier = tuple(
        Earlier(np.array(e.steps), _measures(e.measures, len(e.steps)), e.has_loss, e.jumped) for e in saved.earlier
    )
    require(
        all((np.diff([*leg.steps, saved.first_step]) >= 0).all() for leg in earlier),
        "an earlier leg's steps are out of order.",
    )
    pins = tuple(_pin(pin, problem.data) for pin in saved.pins)
    return Scene(
        leg, saved.restart, history, position, earlier, saved.threshold, saved.costs, pins, saved.view, saved.prevalence
    )
