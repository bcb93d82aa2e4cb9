"""Numbers, equations and names as they are printed. No Qt."""

import math
import re

import numpy as np

from core.limits import InputError, require
from core.logistic import sigmoid
from core.model.dataset import subscripted
from core.model.features import Model, superscript, term_name
from core.scene.problem import MethodName, Settings
from core.scene.scene import Scene, Start

DASH = "–"
METHOD_NAMES: dict[MethodName, str] = {
    "gd": "Gradient descent",
    "sgd": "Stochastic descent",
    "newton": "Newton's method",
    "perceptron": "Perceptron",
}
NO_PROBABILITIES = "The perceptron has no probabilities"
NO_POINTS = "Add some points first."


def number(value: float, digits: int = 4, steady: bool = False) -> str:
    """To `digits` significant figures. `steady` keeps trailing zeros, so a changing number keeps its width."""
    if not math.isfinite(value):
        return DASH if math.isnan(value) else "overflow"
    if value == 0:
        return "0"
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    power = int(exponent)
    plain = -5 < power < max(digits, 6)
    figures = f"{value:.{max(digits - 1 - power, 0)}f}" if plain else mantissa
    if not steady and "." in figures:
        figures = figures.rstrip("0").rstrip(".")
    text = figures if plain else f"{figures}×10{superscript(power)}"
    return text.replace("-", "−")


def number_from_log(log: float, digits: int = 4) -> str:
    """e to the `log`, also where that is too large or small for a float."""
    if abs(log) < 700:
        return number(math.exp(log), digits)
    if abs(log) > 1e9:  # the digits of the mantissa are no longer known
        return f"exp({number(log, digits)})"
    power, rest = divmod(log / math.log(10), 1)
    return f"{number(10**rest, digits)}×10{superscript(int(power))}"


def probability(p: float, not_p: float | None = None, digits: int = 3) -> str:
    """Never rounds to 0 or 1 what is neither."""
    rest = 1 - p if not_p is None else not_p
    if 0 < rest < 1e-6:
        return f"1 − {number(rest, digits)}"
    return number(p, max(digits, 1 - math.floor(math.log10(rest))) if rest else digits)


def probability_at(z: float, digits: int = 3) -> str:
    if abs(z) > 700:
        return ("1 − " if z > 0 else "") + number_from_log(-abs(z), digits)
    return probability(float(sigmoid(z)), float(sigmoid(-z)), digits)


def parse_number(typed: str, what: str) -> float:
    thousands = re.fullmatch(r"\s*[-−+]?[1-9]\d{0,2},\d{3}\s*", typed)
    require(not thousands, f"{what}: “{typed.strip()}” could be read two ways. Leave out the comma, or use a point.")
    try:
        plain = typed.strip().replace("−", "-").replace(",", ".")
        value = float(plain[:-1]) / 100 if plain.endswith("%") else float(plain)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"{what} must be a number; “{typed.strip()}” is not one.")
    return value


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def parameter_name(index: int) -> str:
    return subscripted("w", index) if index else "b"


def equation(model: Model, names: tuple[str, ...], probabilistic: bool, most: int, digits: int) -> str:
    """With at most `most` weights."""
    coefficients = model.coefficients
    shown = range(1, min(len(coefficients), most + 1))
    parts = [*((coefficients[k], " " + term_name(model.terms[k], names)) for k in shown), (coefficients[0], "")]
    pieces = [f"{'−' if c < 0 else '+'} {number(abs(c), digits, steady=True)}{name}" for c, name in parts]
    if len(coefficients) > most + 1:
        pieces.insert(-1, "+ …")
    score = " ".join(pieces)
    score = score[2:] if score[0] == "+" else "−" + score[2:]
    return f"p = σ({score})" if probabilistic else f"z = {score}"


def pin_labels(scene: Scene) -> list[str]:
    """The current run and then each pinned one, named by the settings in which they are not all alike."""
    runs = [_describe(scene.settings, scene.restart), *(_describe(pin.settings, pin.restart) for pin in scene.pins)]
    differing = [k for k, column in enumerate(zip(*runs, strict=True)) if len(set(column) - {""}) > 1]
    labels = [", ".join(run[k] for k in differing if run[k]) for run in runs]
    steps = [
        "" if pin.racing or not pin.iterate else f"after {counted(pin.iterate.offset, 'step')}" for pin in scene.pins
    ]
    return [
        labels[0] or "current run",
        *(label or step or f"pin {k}" for k, (label, step) in enumerate(zip(labels[1:], steps, strict=True), 1)),
    ]


def _describe(settings: Settings, start: Start) -> tuple[str, ...]:
    given = "(" + ", ".join(number(weight, 3) for weight in np.array(start.weights[:3])) + ")"
    return (
        METHOD_NAMES[settings.method],
        f"α = {number(settings.learning_rate)}" if settings.method != "newton" else "",
        f"λ = {number(settings.l2)}" if settings.probabilistic else "",
        ("b penalized" if settings.penalize_intercept else "b free") if settings.penalty else "",
        f"degree {settings.degree}",
        "standardized" if settings.standardize else "raw",
        "sum" if settings.sum else "mean",
        f"{settings.held_out:.0%} held out",
        f"seed {settings.seed}",
        "from " + {"line": "the default line", "zero": "zero", "random": "random", "given": given}[start.kind],
    )
