"""The points, and what is drawn on top of them."""

import numpy as np
from PySide6.QtCore import QPointF

from core.arrays import Bools, Floats, Ints
from core.logistic import sigmoid
from core.model.dataset import Dataset
from core.model.places import places_of
from core.model.shares import Shares
from core.scene.frame import Case, Frame
from gui.plot.axes import Axes
from gui.plot.ink import Ink, Stroke
from gui.plot.points import draw_density, marker_radius
from gui.plot.stacks import Stacks
from gui.theme import look
from gui.words.names import class_counts
from gui.words.readings import coordinates_text, decision_text, score_text
from gui.words.templates import tr

_FEW = 2000  # points or places, that can be picked out one by one
_MOST_ARCS = 300


def positions(data: Dataset, which: Bools | Ints | slice = slice(None)) -> tuple[Floats, Floats]:
    """Where points are drawn. With one feature, the label is the height."""
    return data.x[:, 0][which], data.x[:, 1][which] if data.n_features > 1 else data.y[which].astype(float)


def stacks_of(data: Dataset, axes: Axes) -> Stacks | None:
    """None for points that are drawn as a density."""
    if data.places is None:
        return None
    return Stacks.of(data.places, axes, largest=34 if data.n_features > 1 else 15)


def draw_points(ink: Ink, frame: Frame, stacks: Stacks | None, which: Bools | None = None) -> None:
    """All of them, or some."""
    data, pulls = frame.scene.data, frame.pulls if "pull" in frame.scene.view.overlays else None
    if stacks:
        which = np.ones(len(data), dtype=bool) if which is None else which
        _draw_stacks(ink, stacks, which, data.y, frame.held_out, pulls)
        if which.all() and pulls is None:
            stacks.draw_numbers(ink, beside=data.n_features == 1)
        return
    chosen = slice(None) if which is None else which
    (x, y), labels, pulls = positions(data, chosen), data.y[chosen], None if pulls is None else pulls[chosen]
    if len(x) <= _FEW and (places := places_of(x, y, labels)) is not None:
        stacks = Stacks.of(places, ink.axes, marker_radius(len(data) if len(x) > 1 else 500))
        _draw_stacks(ink, stacks, np.ones(len(x), dtype=bool), labels, frame.held_out[chosen], pulls)
    else:
        draw_density(ink, x, y, labels, pulls, data.class_counts)


def _draw_stacks(ink: Ink, stacks: Stacks, which: Bools, y: Bools, held_out: Bools, pulls: Floats | None) -> None:
    places = stacks.places
    counts = places.counts if which.all() else np.column_stack([places.count(which & ~y), places.count(which & y)])
    scales = None if pulls is None else 0.5 + 1.9 * np.sqrt(places.mean(pulls))
    stacks.draw(ink, counts, places.count(which & held_out), scales)


def draw_bins(ink: Ink, shares: Shares) -> None:
    """Under the points: the values that each observed share is of."""
    for low, high, share in zip(shares.low, shares.high, shares.shares, strict=True):
        if high > low and len(shares.mean) > 1:
            ink.line(ink.axes.point(low, share), ink.axes.point(high, share), Stroke(look.colors.good, 1.4))


def draw_shares(ink: Ink, shares: Shares) -> None:
    """The observed share of class 1. Over the points, since one near 0 or 1 is among them."""
    if len(shares.mean) > 1:
        for mean, share in zip(shares.mean, shares.shares, strict=True):
            ink.square(ink.axes.point(mean, share), look.colors.good, 4.5 * look.stroke)


def is_ringed(frame: Frame) -> bool:
    """Whether mistakes are marked. Among too many places, the rings would hide them."""
    places = frame.scene.data.places
    few = places is not None and len(places) <= _FEW and places.n_stacks <= _MOST_ARCS
    return few and frame.shows("boundary") and "pull" not in frame.scene.view.overlays


def draw_rings(ink: Ink, frame: Frame, stacks: Stacks) -> None:
    """Round the misclassified points."""
    if is_ringed(frame):
        ink.painter.setOpacity(1 if len(stacks.places) <= 300 else 0.5)  # in a crowd they would merge into a blot
        stacks.draw_rings(ink, frame.mistakes_by_place)
        ink.painter.setOpacity(1)


def draw_chosen(ink: Ink, frame: Frame) -> None:
    """The point picked for the Step tab, those that the next step will use, and the count of epochs."""
    if frame.point is not None and frame.scene.view.tab == "step":
        _single_out(ink, frame.scene.data, frame.point, tr("point {n:,}", n=frame.point + 1), below=False)
    if (batch := frame.batch) is not None:
        _light_batch(ink, frame.scene.data, batch)
    elif (in_use := frame.point_in_use) is not None:
        _single_out(ink, frame.scene.data, in_use, tr("next"), below=True)
    if (epochs := frame.epochs) is not None:
        count = tr("epoch {n:,.1f} since the edit" if frame.scene.leg.first_step else "epoch {n:,.1f}", n=epochs)
        ink.label(count, ink.rect.bottomRight() - QPointF(6, 6), (1, 1), look.colors.accent, 0.93, plate=True)


def _light_batch(ink: Ink, data: Dataset, batch: Ints) -> None:
    """A ring on each point, and one label under the lowest."""
    radius, stroke = 13 * look.stroke, Stroke(look.colors.accent, 2.4 if len(batch) <= 32 else 1.2)
    points, draws = np.unique(batch, return_counts=True)
    spots = []
    for x, y, count in zip(*positions(data, points), draws.tolist(), strict=True):
        if ink.rect.contains(at := ink.axes.point(x, y)):
            spots.append(at)
            ink.ring(at, radius, stroke)
            if count > 1 and len(batch) <= 32:  # it is drawn with replacement
                ink.label(f"×{count}", at + QPointF(radius, -radius), (0, 0.5), look.colors.accent, 0.8, bold=True)
    if spots:
        edge = max(spots, key=QPointF.y) + QPointF(0, radius + 3)
        ink.label(tr("next {n:,} draws", n=len(batch)), edge, (0.5, 0), look.colors.accent, 0.86, bold=True, plate=True)


def _single_out(ink: Ink, data: Dataset, point: int, text: str, below: bool) -> None:
    x, y = positions(data, slice(point, point + 1))
    at, radius = ink.axes.point(x[0], y[0]), 16 * look.stroke
    if ink.rect.contains(at):
        ink.ring(at, radius, Stroke(look.colors.accent, 3))
        edge = at + QPointF(0, (radius + 3) * (1 if below else -1))
        ink.label(text, edge, (0.5, 0 if below else 1), look.colors.accent, 0.86, bold=True, plate=True)


def draw_case(ink: Ink, frame: Frame) -> None:
    """The new case. With one feature it rides on the curve, above its value."""
    if not (case := frame.case):
        return
    at = case_pixel(frame, case, ink.axes)
    if len(case.x) == 1:
        ink.line(QPointF(at.x(), ink.rect.bottom()), at, Stroke(look.colors.series[1], 1.6, "dot"))
    ink.diamond(at, look.colors.series[1], 10 * look.stroke)


def case_pixel(frame: Frame, case: Case, axes: Axes) -> QPointF:
    height = float(sigmoid(case.z)) if frame.has.probabilities else float(case.is_class_1)
    return axes.point(case.x[0], case.x[1] if len(case.x) > 1 else height)


def readings_under(frame: Frame, stacks: Stacks | None, pixel: QPointF, x: list[float]) -> list[str]:
    """What the model says of the place `x` under the pointer; and over a stack, exactly what is in it."""
    data, contents = frame.scene.data, []
    if stacks and (place := stacks.under(pixel)) is not None:
        places = stacks.places
        x = [places.across[place], places.up[place]][: data.n_features]
        if places.counts[place].sum() > 1:
            contents = [class_counts(data, *places.counts[place])]
            if frame.n_held_out and (held_out := places.count(frame.held_out)[place]):
                contents = [tr("{counts}   ({n:,} held out)", counts=contents[0], n=held_out)]
    if not frame.shows("boundary"):
        return [*contents, coordinates_text(data, x)]
    case = frame.case_at(x)
    return [*contents, f"{coordinates_text(data, x)}   {decision_text(frame, case)}", score_text(frame, case)]
