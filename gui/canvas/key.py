"""The strokes of the canvas's lines, and the key below it that says what each mark is."""

from core.phrases import Phrase
from core.scene.frame import Frame
from core.scene.surface import is_tilted
from gui.canvas.marks import is_ringed
from gui.canvas.surface import PLANE_ALPHA
from gui.plot.ink import Stroke, pin_stroke
from gui.plot.legend import Glyph, Legend, Ramp
from gui.theme import blend, look
from gui.words.marks import in_a_list
from gui.words.names import GLYPHS, class_names, shortened
from gui.words.numbers import probability
from gui.words.run_names import run_names
from gui.words.templates import tr

BAND_ALPHA = 0.2


def boundary_stroke() -> Stroke:
    return Stroke(look.colors.text, 3.2)


def even_odds_stroke() -> Stroke:
    return Stroke(look.colors.text, 1.4, "dash")


def optimum_stroke() -> Stroke:
    return Stroke(look.colors.good, 2.4, "dash")


def max_margin_stroke() -> Stroke:
    return Stroke(look.colors.accent, 2.4, "dash-dot")


def least_squares_stroke() -> Stroke:
    return Stroke(look.colors.bad, 2.8, "long")


def contour_stroke() -> Stroke:
    return Stroke(look.colors.muted, 1.1)


def key(frame: Frame) -> tuple[Legend, Legend]:
    """The entries now, and those to leave room for, so that the canvas holds still while the run plays."""
    if is_tilted(frame):
        entries = [*_classes(frame), *(_surface(frame) if frame.shows("boundary") else [])]
        return entries, entries
    lines = [_shading(frame), *_lines(frame)] if frame.shows("boundary") else []
    steady = [*_classes(frame), *lines, *_points(frame)]
    return [*steady, *passing_entries(frame)], [*steady, (None, tr("misclassified"))]


def passing_entries(frame: Frame) -> Legend:
    """Those that a step can bring or take away."""
    if frame.undecided and frame.shows("boundary") and len(frame.scene.data):
        return [(Glyph("?", look.colors.text), tr("undecided"))]
    return [(None, tr("misclassified"))] if is_ringed(frame) and frame.mistakes_by_place.any() else []


def _surface(frame: Frame) -> Legend:
    legend: Legend = [_shading(frame), (boundary_stroke(), tr("boundary"))]
    if frame.scene.view.edge_on and frame.model.is_flat:
        legend = [(Stroke(look.colors.accent, 3.2), legend[0][1]), (Glyph("●", look.colors.text), tr("boundary"))]
    if frame.has.probabilities:
        plane = Glyph("■", blend(look.colors.paper, look.colors.accent, 2 * PLANE_ALPHA))
        legend.append((plane, tr("threshold {value}", value=probability(frame.scene.threshold))))
    return [*legend, (Glyph("|", look.colors.text), tr("error"))]


def _classes(frame: Frame) -> Legend:
    names = class_names(frame.scene.data)
    return [(Glyph(GLYPHS[k], look.colors.classes[k]), shortened(name, 16)) for k, name in enumerate(names)]


def _shading(frame: Frame) -> tuple[Ramp, str]:
    low, high = (blend(look.colors.paper, shade, 0.35) for shade in look.colors.classes)
    if not frame.has.probabilities:
        return Ramp((low, low, high, high)), tr("predicted class")
    return Ramp((low, look.colors.paper, high)), tr("{p_of}({event})", event=GLYPHS[1])


def _lines(frame: Frame) -> Legend:
    scene, overlays, legend = frame.scene, frame.scene.view.overlays, Legend()
    own, *others = run_names(scene) if scene.pins else [""]
    level = tr("{p} = {value}", value=probability(scene.threshold)) if frame.shifted else ""
    if own or level:
        legend.append((boundary_stroke(), in_a_list(filter(None, (own, level)))))
    if level:
        legend.append((even_odds_stroke(), tr("{p} = {value}", value=probability(0.5))))
    if frame.diagnosis and "optimum" in overlays and frame.shows("optimum"):
        legend.append((optimum_stroke(), _optimum_name(frame)))
    if frame.diagnosis and "max-margin" in overlays:
        name = Phrase("max margin, with its support points") if frame.max_margin else Phrase("no max-margin line")
        legend.append((max_margin_stroke(), tr(name)))
    if "least-squares" in overlays and frame.n_training:
        legend.append((least_squares_stroke(), tr("least squares")))
    if "contours" in overlays:
        name = Phrase("contours of {p}") if frame.has.probabilities else Phrase("no contours: this method gives no {p}")
        legend.append((contour_stroke(), tr(name)))
    if frame.diagnosis and "band" in overlays and frame.shows("optimum") and scene.data.n_features == 1:
        has_band = frame.optimum and frame.optimum.uncertainty
        glyph = Glyph("■", blend(look.colors.paper, look.colors.accent, 1.5 * BAND_ALPHA))
        legend.append(
            (glyph, tr("best fit's 95% band" if has_band else "no 95% band: it needs an unpenalized best fit"))
        )
    return legend + [(pin_stroke(k), name) for k, name in enumerate(others) if scene.pins[k].model]


def _optimum_name(frame: Frame) -> str:
    if frame.optimum:
        return tr("optimum") if frame.optimum.model else tr("the optimum's line is lost in rounding")
    if not frame.has.optimum:
        return tr("this method seeks no optimum")
    is_unknown = frame.diagnosis and frame.diagnosis.geometry.separation == "unknown"
    return tr("no optimum is known") if is_unknown else tr("no optimum exists")


def _points(frame: Frame) -> Legend:
    data, legend = frame.scene.data, Legend()
    if data.n_features == 1 and len(data.shares.mean) > 1:
        name = Phrase("observed share, in bins") if data.shares.binned else Phrase("observed share")
        legend.append((Glyph("■", look.colors.good), tr(name)))
    if data.places and data.places.n_stacks and "pull" not in frame.scene.view.overlays:
        glyph = Glyph("◕" if data.places.counts.all(axis=1).any() else "●", look.colors.muted)
        legend.append((glyph, tr("area: up to {n:,} points", n=data.places.totals.max())))
    return legend
