"""Places that hold several points. The area gives how many, and a pie the shares of the classes."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPen

from core.arrays import Floats, Ints
from core.model.places import Places
from gui.plot.axes import Axes
from gui.plot.ink import Ink, Stroke, text_width
from gui.plot.points import HOLLOW, RING, draw_markers, marker_radius, paint_marker
from gui.theme import blend, color, look
from gui.words.marks import whole
from gui.words.names import GLYPHS

_THINNEST = 1 / 30  # of a pie, so that one point in a thousand still shows
_MOST_NUMBERED = 60
_TURN = 360 * 16  # Qt counts sixteenths of a degree


@dataclass(frozen=True, eq=False)
class Stacks:
    """Places in a plot: their pixels, the radius of a single point, and the radius that one point adds to a stack."""

    places: Places
    px: Floats
    py: Floats
    single: float
    unit: float

    @classmethod
    def of(cls, places: Places, axes: Axes, usual: float | None = None, largest: float = 30) -> "Stacks":
        """Sized so that the fullest places keep clear of their neighbours."""
        px, py = axes.px(places.across), axes.py(places.up)
        usual, totals = usual or marker_radius(len(places)), places.totals
        if totals.max(initial=0) <= 1:
            return cls(places, px, py, usual, usual)
        roots, fullest = np.sqrt(totals), np.argsort(-totals, kind="stable")[:10]
        apart = np.hypot(px - px[fullest, None], py - py[fullest, None])
        apart[np.arange(len(fullest)), fullest] = np.inf
        clear = ((1.2 * apart - 5) / (roots + roots[fullest, None])).min()
        biggest = np.clip(clear * roots.max(), 1.8 * usual, max(largest * look.stroke, 1.8 * usual))
        unit = min(usual, float(biggest / roots.max()))
        return cls(places, px, py, max(unit, min(usual, 3.6 * look.stroke)), unit)

    def radii(self, totals: Ints) -> Floats:
        """No stack is as small as a single point."""
        radii: Floats = np.maximum(self.unit * np.sqrt(totals), self.single * np.where(totals > 1, 1.3, 1))
        return radii

    def draw(self, ink: Ink, counts: Ints, held_out: Ints, scales: Floats | None = None) -> None:
        """`counts` are those to draw at each place, by class, of which `held_out` are hollow."""
        totals, on_top = counts.sum(axis=1), int(self.places.counts[:, 1].sum() <= self.places.counts[:, 0].sum())
        radii = self.radii(totals) * (1 if scales is None else scales)
        stacks = np.flatnonzero((totals > 1) & self._in_sight(ink, radii))
        for k in stacks[np.argsort(-totals[stacks], kind="stable")]:
            _paint_stack(ink, QPointF(self.px[k], self.py[k]), radii[k], counts[k], held_out[k] / totals[k])
        singles = np.concatenate([np.flatnonzero((totals == 1) & (counts[:, c] == 1)) for c in (1 - on_top, on_top)])
        kinds = counts[singles, 1] + HOLLOW * held_out[singles]
        chosen_scales = None if scales is None else scales[singles]
        draw_markers(ink, self.px[singles], self.py[singles], kinds, self.single, chosen_scales)

    def draw_numbers(self, ink: Ink, beside: bool = False) -> None:
        """Under or beside each stack, if they all have room: the two classes' counts, or else the total."""
        totals = self.places.totals
        radii, font = self.radii(totals) + 3 * look.stroke, look.font(0.8)
        radii *= np.where(self.places.counts[:, 0], 1, 1.3)  # a triangle's corners reach further
        stacks = np.flatnonzero((totals > 1) & self._in_sight(ink, 0 * radii))
        if not 0 < len(stacks) <= _MOST_NUMBERED:
            return
        for texts in ([_both(self.places.counts[k]) for k in stacks], [whole(totals[k]) for k in stacks]):
            halves, px, py = (
                np.array([text_width(text, font) / 2 + 4 for text in texts]),
                self.px[stacks],
                self.py[stacks],
            )
            if beside:
                px = px + radii[stacks] + halves
            else:
                py = py + radii[stacks] + look.px(9)
            clashes = np.abs(px[:, None] - self.px) < halves[:, None] + radii
            clashes &= np.abs(py[:, None] - self.py) < look.px(6) + radii
            clashes[np.arange(len(stacks)), stacks] = False
            crowded = (np.abs(px[:, None] - px) < halves[:, None] + halves) & (np.abs(py[:, None] - py) < look.px(14))
            if not clashes.any() and crowded.sum() == len(stacks):
                for text, x, y in zip(texts, px, py, strict=True):
                    ink.label(text, QPointF(x, y), size=0.8, plate=True)
                return

    def draw_rings(self, ink: Ink, wrong: Ints) -> None:
        """`wrong` counts each place's mistakes, by class. At a mixed place the ring goes only round their slice."""
        counts, totals, (places, labels) = self.places.counts, self.places.totals, wrong.nonzero()
        is_single = totals[places] == 1
        draw_markers(ink, self.px[singles := places[is_single]], self.py[singles], RING, self.single)
        if len(singles) == len(places):
            return
        radii = self.radii(totals)
        ink.painter.setPen(Stroke(look.colors.text, 1.5).pen)
        ink.painter.setBrush(Qt.BrushStyle.NoBrush)
        for k, label in zip(places[~is_single], labels[~is_single].tolist(), strict=True):
            is_triangle = not counts[k, 0]
            box = _square(QPointF(self.px[k], self.py[k]), radii[k] * (1.45 if is_triangle else 1) + 2.6 * look.stroke)
            ink.painter.drawArc(box, *_slice(counts[k], label))

    def under(self, at: QPointF) -> int | None:
        """The place that covers a pixel, or nearly."""
        if not len(self.places):
            return None
        apart = np.hypot(self.px - at.x(), self.py - at.y())
        covering = apart <= self.radii(self.places.totals) + 3
        return int(np.where(covering, apart, np.inf).argmin()) if covering.any() else None

    def _in_sight(self, ink: Ink, radii: Floats) -> np.ndarray:
        rect = ink.rect
        across = np.abs(self.px - rect.center().x()) <= rect.width() / 2 + radii
        return np.logical_and(across, np.abs(self.py - rect.center().y()) <= rect.height() / 2 + radii)


def _both(counts: Ints) -> str:
    if not counts.all():
        return whole(counts.sum())
    return " ".join(glyph + whole(count) for glyph, count in zip(GLYPHS, counts, strict=True))


def _square(at: QPointF, radius: float) -> QRectF:
    return QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius)


def _slice(counts: Ints, label: int) -> tuple[int, int]:
    """Where a class's slice starts, and its span. Class 1 runs clockwise from the top, and class 0 the other way."""
    share = counts[label] / counts.sum()
    share = min(max(share, _THINNEST), 1 - _THINNEST) if counts.all() else share
    return _TURN // 4, round(_TURN * share) * (-1 if label else 1)


def _paint_stack(ink: Ink, at: QPointF, radius: float, counts: Ints, held_out_share: float) -> None:
    painter, colors = ink.painter, look.colors
    if counts.all():
        # The two colours are equally dark, so one slice is paler, to be told apart in grey.
        for label, fill in enumerate((colors.class_0, blend(colors.class_1, colors.paper, 0.6))):
            painter.setPen(QPen(color(colors.classes[label]), 1.2 * look.stroke))
            painter.setBrush(color(fill))
            painter.drawPie(_square(at, radius), *_slice(counts, label))
    else:
        paint_marker(painter, int(counts[1] > 0), at, radius, edge=1.2 * look.stroke)
    if held_out_share:  # a hole, of that share of the area
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(color(colors.paper))
        hole = radius * min(held_out_share**0.5, 0.75) * (1 if counts[0] else 0.85)
        painter.drawEllipse(at, hole, hole)
