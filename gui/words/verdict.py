"""One plain sentence on what is true now, and the edit that would help."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from core.diagnosis.diagnosis import Diagnosis, Optimum
from core.limits import MAX_MAGNITUDE, MAX_STEPS
from core.scene import edits
from core.scene.frame import Frame
from core.scene.scene import Scene
from gui.words.numbers import counted, number

Tone = Literal["plain", "good", "warning", "bad"]


@dataclass(frozen=True)
class Remedy:
    label: str
    change: Callable[[Scene], Scene]


@dataclass(frozen=True)
class Verdict:
    tone: Tone
    sentence: str
    remedy: Remedy | None = None


def _setting(label: str, **changes: Any) -> Remedy:
    return Remedy(label, lambda scene: edits.with_settings(scene, **changes))


_PENALTY = _setting("Add a penalty", l2=0.1)
_CURVE = _setting("Try degree 2", degree=2)


def verdict(frame: Frame) -> Verdict:
    if not len(frame.scene.data):
        return Verdict("plain", "No points yet: there is nothing to learn from.")
    if not frame.run.trainable:
        return Verdict(
            "warning", "Every point is held out, so none is left to train on.", _setting("Use them", held_out=0.0)
        )
    if not frame.diagnosis:
        return Verdict("plain", f"Checking whether these {len(frame.scene.data):,} points can be separated…")
    if frame.stop_reason == "step-limit":
        return Verdict("warning", f"Stopped at the limit of {MAX_STEPS:,} steps.", Remedy("Restart", edits.restarted))
    if not frame.scene.settings.probabilistic:
        return _perceptron(frame, frame.diagnosis)
    return (
        _explosion(frame, frame.diagnosis)
        or (_with_optimum(frame, frame.diagnosis, frame.optimum) if frame.optimum else None)
        or _without_optimum(frame, frame.diagnosis)
    )


def _lower_rate(diagnosis: Diagnosis) -> Remedy:
    """The round number just below the safe rate."""
    power = 10.0 ** math.floor(math.log10(0.9 * diagnosis.safe_rate))
    rate = float(f"{max(k for k in (1, 2, 5) if k == 1 or k * power <= 0.9 * diagnosis.safe_rate) * power:.1g}")
    if rate < 1 / MAX_MAGNITUDE:
        return _setting("Standardize", standardize=True)
    return Remedy(
        f"Use α = {number(rate)}", lambda scene: edits.restarted(edits.with_settings(scene, learning_rate=rate))
    )


def _explosion(frame: Frame, diagnosis: Diagnosis) -> Verdict | None:
    settings = frame.scene.settings
    one_share = settings.method == "sgd" and settings.sum
    product = settings.learning_rate * settings.l2 / (len(frame.run.design.y) if one_share else 1)
    explodes = product > 2 and settings.method != "newton"
    cause = (
        f"αλ{'/N' if one_share else ''} = {number(product)} is above 2" if explodes else "the steps are far too large"
    )
    if frame.stop_reason == "diverged":
        return Verdict("bad", f"Diverged: {cause}, so the weights exploded.", _lower_rate(diagnosis))
    if explodes and not frame.stop_reason:
        return Verdict("bad", f"The rate is too large: {cause}, so the weights will explode.", _lower_rate(diagnosis))
    return None


def _with_optimum(frame: Frame, diagnosis: Diagnosis, optimum: Optimum) -> Verdict:
    settings, geometry = frame.scene.settings, diagnosis.geometry
    if settings.method == "gd" and settings.learning_rate > optimum.stable_rate and not frame.stop_reason:
        sentence = (
            f"The rate is too large: above {number(optimum.stable_rate, 3)}, descent overshoots and cannot settle."
        )
        return Verdict("bad", sentence, _lower_rate(diagnosis))
    if geometry.curve_helps:
        opening = "Converged, but" if frame.stop_reason else "The classes overlap, and"
        return Verdict(
            "warning", f"{opening} the best line does little better than chance; a curve would do well.", _CURVE
        )
    many = geometry.redundant and not settings.l2
    if frame.stop_reason == "converged":
        fit = "a best fit, one of many that give the same scores" if many else "the best fit"
        return Verdict("good", f"Converged after {counted(frame.scene.step, 'step')}: this is {fit}.")
    if geometry.separation != "overlap":
        fact = "The penalty holds ‖w‖ back: one best fit exists"
    elif many:
        fact = "The classes overlap: many weights tie for the best fit"
    else:
        fact = "The classes overlap: one best fit exists"
    if settings.method == "sgd":
        return Verdict("good", f"{fact}, but one-point steps only hover around it.")
    if settings.method == "newton":
        return Verdict("good", f"{fact}, and Newton's method heads for it.")
    if settings.learning_rate >= diagnosis.safe_rate:
        sentence = f"{fact}, but α is past the safe {number(diagnosis.safe_rate, 3)}, so descent may not settle."
        return Verdict("warning", sentence, _lower_rate(diagnosis))
    return Verdict("good", f"{fact}, and descent {'is closing in on' if frame.scene.step else 'will head for'} it.")


def _without_optimum(frame: Frame, diagnosis: Diagnosis) -> Verdict:
    separation = diagnosis.geometry.separation
    by = f" at degree {frame.scene.settings.degree}" if frame.scene.settings.degree > 1 else ""
    if separation == "one-class":
        return Verdict("warning", "Only one class, so no best fit exists: add points of the other class.")
    if separation == "complete":
        return Verdict("warning", f"Separable{by}: no best fit exists. The loss falls and ‖w‖ grows forever.", _PENALTY)
    return Verdict(
        "warning",
        f"Quasi-separable{by}: the classes only touch, so no best fit exists and ‖w‖ grows forever.",
        _PENALTY,
    )


def _perceptron(frame: Frame, diagnosis: Diagnosis) -> Verdict:
    if frame.stop_reason == "diverged":
        return Verdict(
            "bad",
            "Diverged: the steps are so large that the scores overflow.",
            _setting("Use α = 0.1", learning_rate=0.1),
        )
    if frame.stop_reason:
        return Verdict("good", "Halted: the perceptron made a whole pass without a mistake.")
    separation = diagnosis.geometry.separation
    if separation in ("complete", "one-class"):
        fact = "Separable" if separation == "complete" else "Only one class"
        return Verdict("good", f"{fact}: the perceptron will halt once it makes a pass without a mistake.")
    remedy = _CURVE if diagnosis.geometry.curve_helps else _setting("Use gradient descent", method="gd")
    return Verdict(
        "warning",
        f"The classes {'overlap' if separation == 'overlap' else 'touch'}: the perceptron will never settle.",
        remedy,
    )
