"""One plain sentence on what is true now, and the edit that would help."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from core.diagnosis.diagnosis import Diagnosis, Optimum
from core.limits import MAX_MAGNITUDE, MAX_STEPS
from core.phrases import Phrase
from core.scene import edits
from core.scene.frame import Frame
from core.scene.scene import Scene, Start
from core.settings import Settings
from gui.words.numbers import number
from gui.words.templates import tr, trn

Tone = Literal["plain", "good", "warning", "bad", "hidden"]
_STALLED = {
    "complete": Phrase(
        "Stalled: the classes are separable, so {norm} would grow forever, but the digits have run out."
    ),
    "quasi-complete": Phrase(
        "Stalled: the classes only touch, so {norm} would grow forever, but the digits have run out."
    ),
    "one-class": Phrase("Stalled: with only one class no best fit exists, and the digits have run out."),
    "unknown": Phrase("Stalled: the digits have run out, and it cannot be told whether a best fit exists."),
}


@dataclass(frozen=True)
class Remedy:
    label: str
    change: Callable[[Scene], Scene]


@dataclass(frozen=True)
class Verdict:
    tone: Tone
    sentence: str
    remedy: Remedy | None = None


def verdict(frame: Frame) -> Verdict:
    n_points, diagnosis = len(frame.scene.data), frame.diagnosis
    if not n_points:
        return Verdict("plain", tr("No points yet: there is nothing to learn from."))
    if frame.as_given and frame.has.probabilities:
        if not frame.n_training:
            return Verdict("plain", tr("Another model's scores, as they are. None is left to recalibrate on."))
        return Verdict("plain", tr("Another model's scores, as they are. Play recalibrates them."))
    if not frame.n_training:
        sentence = tr("Every point is held out, so none is left to train on.")
        return Verdict("warning", sentence, _setting(tr("Use them"), held_out=0.0))
    if not diagnosis:
        return Verdict("plain", tr("Checking whether these {n:,} points can be separated…", n=n_points))
    if frame.stop_reason == "step-limit":
        sentence = tr("Stopped at the limit of {n:,} steps.", n=MAX_STEPS)
        return Verdict("warning", sentence, Remedy(tr("Restart"), edits.restarted))
    if frame.scene.settings.l1 and not frame.has.l1:
        sentence = tr(
            "{method} cannot take the L1 penalty, and runs without it.", method=frame.scene.settings.wording.subject
        )
        return Verdict("warning", sentence, _setting(tr("Use gradient descent"), method=Settings().method))
    if not frame.has.optimum:
        return _seeking_no_optimum(frame, diagnosis)
    if explosion := _explosion(frame, diagnosis):
        return explosion
    if frame.stop_reason == "stalled":
        return _stalled(frame, diagnosis)
    if frame.optimum:
        return _with_optimum(frame, diagnosis, frame.optimum)
    return _without_optimum(frame, diagnosis)


def _setting(label: str, **changes: Any) -> Remedy:
    return Remedy(label, lambda scene: edits.with_settings(scene, **changes))


def _penalty() -> Remedy:
    return _setting(tr("Add a penalty"), l2=0.1)


def _as_given() -> Remedy:
    def change(scene: Scene) -> Scene:
        return edits.restarted(edits.with_settings(scene, standardize=False), restart=Start("given", (0.0, 1.0)))

    return Remedy(tr("As given"), change)


def _curve() -> Remedy:
    return _setting(tr("Try degree 2"), degree=2)


def _safe_rate(diagnosis: Diagnosis) -> Remedy:
    rate = diagnosis.round_safe_rate
    if rate < 1 / MAX_MAGNITUDE:
        return _setting(tr("Standardize"), standardize=True)
    label = tr("Use {α} = {rate}", rate=number(rate))
    return Remedy(label, lambda scene: edits.restarted(edits.with_settings(scene, learning_rate=rate)))


def _explosion(frame: Frame, diagnosis: Diagnosis) -> Verdict | None:
    explodes, diverged = frame.overshoot > 2, frame.stop_reason == "diverged"
    if explodes and diverged:
        template = Phrase("Diverged: {product} = {value} is above 2, so the weights exploded.")
    elif diverged:
        template = Phrase("Diverged: the steps are far too large, so the weights exploded.")
    elif explodes and not frame.stop_reason and frame.scene.settings.l1_in_force:  # it may hold them at 0
        template = Phrase("The rate is too large: {product} = {value} is above 2, so the weights may explode.")
    elif explodes and not frame.stop_reason:
        template = Phrase("The rate is too large: {product} = {value} is above 2, so the weights will explode.")
    else:
        return None
    product = tr("{α}{λ}/{N}" if frame.next_step.divides_penalty else "{α}{λ}")
    return Verdict("bad", tr(template, product=product, value=number(frame.overshoot)), _safe_rate(diagnosis))


def _stalled(frame: Frame, diagnosis: Diagnosis) -> Verdict:
    settings, separation = frame.scene.settings, diagnosis.geometry.separation
    if frame.has.rate and settings.learning_rate < 1e-6 * diagnosis.safe_rate:
        sentence = tr("Stalled: {α} is so small that a step is lost in the rounding of the weights.")
        return Verdict("warning", sentence, _safe_rate(diagnosis))
    if frame.optimum:
        template = Phrase(
            "Stalled short of the best fit, whose loss is {loss}: on these terms the steps are lost in rounding."
        )
        if not settings.standardize or settings.raw_powers:
            remedy = _setting(tr("Standardize"), standardize=True, raw_powers=False)
        elif settings.degree > 1:
            remedy = _setting(tr("Try degree {n}", n=settings.degree - 1), degree=settings.degree - 1)
        else:
            remedy = None
        return Verdict("warning", tr(template, loss=number(frame.optimum.loss)), remedy)
    return Verdict("warning", tr(_STALLED[separation]), None if separation == "one-class" else _penalty())


def _with_optimum(frame: Frame, diagnosis: Diagnosis, optimum: Optimum) -> Verdict:
    settings, geometry, step = frame.scene.settings, diagnosis.geometry, frame.scene.step
    converged = frame.stop_reason == "converged"
    if frame.has.safe_rate and settings.learning_rate > optimum.stable_rate and not converged:
        template = Phrase("The rate is too large: above {rate}, descent overshoots and cannot settle.")
        return Verdict("bad", tr(template, rate=number(optimum.stable_rate, 3)), _safe_rate(diagnosis))
    if frame.scene.data.is_scores:
        if converged:
            sentence = tr("Recalibrated by Platt's method: these are no longer the scores as given.")
        else:
            sentence = tr("Recalibrating by Platt's method: these are no longer the scores as given.")
        return Verdict("good", sentence, _as_given())
    if geometry.curve_helps:
        if converged:
            sentence = tr("Converged, but the best line does little better than chance; a curve would do well.")
        else:
            sentence = tr(
                "The classes overlap, and the best line does little better than chance; a curve would do well."
            )
        return Verdict("warning", sentence, _curve())
    many = geometry.redundant and not settings.penalized
    may_tie = geometry.redundant and not settings.l2  # an L1 penalty alone may not choose between redundant terms
    if frame.scene.leg.jumped and not frame.iterate.offset:
        return Verdict("good", tr("Jumped straight to a best fit." if may_tie else "Jumped straight to the best fit."))
    if converged:
        return Verdict("good", _converged(frame, many, may_tie))
    if may_tie and settings.penalized:
        fact = tr("The penalty holds {norm} back: a best fit exists")
    elif settings.penalized and geometry.separation != "overlap":
        fact = tr("The penalty holds {norm} back: one best fit exists")
    elif many:
        fact = tr("The classes overlap: many weights tie for the best fit")
    else:
        fact = tr("The classes overlap: one best fit exists")
    if frame.has.safe_rate and settings.learning_rate >= diagnosis.safe_rate:
        template = Phrase("{fact}, but {α} is past the safe {rate}, so descent may not settle.")
        return Verdict("warning", tr(template, fact=fact, rate=number(diagnosis.safe_rate, 3)), _safe_rate(diagnosis))
    steps = tr("one-point steps") if settings.batch_size == 1 else tr("batches of {n:,}", n=settings.batch_size)
    return Verdict(
        "good", tr(settings.wording.outlook["under way" if step else "at the start"], fact=fact, steps=steps)
    )


def _converged(frame: Frame, many: bool, may_tie: bool) -> str:
    steps = frame.iterate.offset
    if frame.scene.leg.first_step:
        when = trn("{n:,} step after the edit", "{n:,} steps after the edit", steps)
    else:
        when = trn("after {n:,} step", "after {n:,} steps", steps)
    if many:
        return tr("Converged {when}: this is a best fit, one of many that give the same scores.", when=when)
    if may_tie:
        return tr("Converged {when}: this is a best fit. The terms are redundant, so others may tie.", when=when)
    return tr("Converged {when}: this is the best fit.", when=when)


def _without_optimum(frame: Frame, diagnosis: Diagnosis) -> Verdict:
    separation, degree = diagnosis.geometry.separation, frame.scene.settings.degree
    if separation == "one-class":
        return Verdict("warning", tr("Only one class, so no best fit exists: add points of the other class."))
    if separation == "unknown":
        sentence = tr(
            "Too close to call: rounding error decides whether the classes overlap, and so if a best fit exists."
        )
        return Verdict("warning", sentence, _penalty())
    if separation == "complete":
        straight = Phrase("Separable: no best fit exists. The loss falls and {norm} grows forever.")
        curved = Phrase("Separable at degree {degree}: no best fit exists. The loss falls and {norm} grows forever.")
    else:
        straight = Phrase("Quasi-separable: the classes only touch, so no best fit exists and {norm} grows forever.")
        curved = Phrase(
            "Quasi-separable at degree {degree}: the classes only touch, "
            "so no best fit exists and {norm} grows forever."
        )
    sentence = tr(curved if degree > 1 else straight, degree=degree)
    return Verdict("warning", sentence, _penalty())


def _seeking_no_optimum(frame: Frame, diagnosis: Diagnosis) -> Verdict:
    """The method has its own sentence for each case."""
    geometry, usual = diagnosis.geometry, Settings()
    sentence = tr(frame.scene.settings.wording.outlook[frame.stop_reason or geometry.separation])
    if frame.stop_reason == "diverged":
        label = tr("Use {α} = {rate}", rate=number(usual.learning_rate))
        return Verdict("bad", sentence, _setting(label, learning_rate=usual.learning_rate))
    if frame.stop_reason or geometry.separation in ("complete", "one-class"):
        return Verdict("good", sentence)
    if geometry.curve_helps:
        return Verdict("warning", sentence, _curve())
    return Verdict("warning", sentence, _setting(tr("Use gradient descent"), method=usual.method))
