"""Numbers as they are printed, and as they are typed."""

import math
import re
from unicodedata import normalize

from core.limits import require
from core.logistic import sigmoid
from core.model.polynomial import superscript
from core.phrases import Phrase
from gui.words import language
from gui.words.marks import with_local_marks
from gui.words.templates import tr, translated

DASH = "–"
_GROUPING_SPACE = re.compile(r"(?<=\d) (?=\d{3}\b)")
_NUMBERED = Phrase("Class {k}"), Phrase("point {n:,}"), Phrase("step {n:,}")  # things whose number is their name


def number(value: float, digits: int = 4, steady: bool = False) -> str:
    """To `digits` significant figures. `steady` keeps trailing zeros, so a changing number keeps its width."""
    if not math.isfinite(value):
        return DASH if math.isnan(value) else tr("overflow")
    return with_local_marks(number_with_a_point(value, digits, steady))


def number_with_a_point(value: float, digits: int, steady: bool = False) -> str:
    """A finite one, the same in every language, as a file needs it."""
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
    mantissa = round(10**rest, digits - 1)
    mantissa, power = (1, power + 1) if mantissa == 10 else (mantissa, power)
    return f"{number(mantissa, digits)}×10{superscript(int(power))}"


def probability(p: float, not_p: float | None = None, digits: int = 3) -> str:
    """Never rounds to 0 or 1 what is neither."""
    rest = 1 - p if not_p is None else not_p
    if 0 < rest < 1e-6:
        return f"1 − {number(rest, digits)}"
    if rest:
        digits = max(digits, 1 - math.floor(math.log10(rest)))
    return number(p, digits)


def probability_at(z: float, digits: int = 3) -> str:
    if abs(z) > 700:
        return ("1 − " if z > 0 else "") + number_from_log(-abs(z), digits)
    return probability(float(sigmoid(z)), float(sigmoid(-z)), digits)


def ratio(value: float) -> str:
    """From 0 to 1: two decimals, or as many as it takes to have two figures and not to pass for 1."""
    if math.isnan(value):
        return DASH
    tail = min(value, 1 - value)
    decimals = max(2, -math.floor(math.log10(tail)) + (value < 0.5)) if tail > 1e-12 else 2
    return with_local_marks(f"{value:.{decimals}f}")


def grouped(value: float, resolution: float) -> str:
    """As a measurement is written, such as 21,937 or 1980: with the digits that `resolution` can tell apart."""
    if not 1e-4 < abs(value) < 1e15:
        return number(value)
    decimals = min(max(0, -math.floor(math.log10(resolution))), 15)
    return with_local_marks(f"{value:{',' * (abs(value) >= 10_000)}.{decimals}f}").replace("-", "−")


def fitted(value: float, room: int) -> str:
    """As it would be typed, in at most so many characters."""
    written = next((text for digits in range(12, 0, -1) if len(text := f"{value:.{digits}g}") <= room), f"{value:.0e}")
    return f"1−{1 - value:.0e}" if written == "1" and value < 1 else with_local_marks(written)


def odds(z: float) -> str:
    """With the smaller side as 1."""
    return f"{number_from_log(z, 3)} : 1" if z >= 0 else f"1 : {number_from_log(-z, 3)}"


def parse_number(typed: str, what: str) -> float:
    """A point or a comma is the decimal mark, unless it stands where this language sets off thousands with it."""
    plain = normalize("NFKC", typed).strip().replace("。", ".").replace("−", "-")  # as an input method may give it
    thousands = re.fullmatch(r"[-+]?[1-9]\d{0,2}([.,])\d{3} ?%?", plain)
    require(
        not thousands or thousands[1] != language.in_use().group_mark,
        "{what}: “{typed}” could be read two ways. Leave out the comma, or use a point.",
        what=what,
        typed=typed.strip(),
    )
    try:
        plain = _GROUPING_SPACE.sub("", plain).replace(",", ".")
        if re.fullmatch(r"1-\de-\d+", plain):  # as `fitted` writes what is very near 1
            value = 1 - float(plain[2:])
        else:
            value = float(plain[:-1]) / 100 if plain.endswith("%") else float(plain)
    except ValueError:
        value = math.nan
    require(math.isfinite(value), "{what} must be a number; “{typed}” is not one.", what=what, typed=typed.strip())
    return value


def concealed(text: str, keeps_ones: bool = False) -> str:
    """With a question mark for each number. Names such as F1, Class 0 and 95% stay, and so do the settings."""

    def mask(found: re.Match[str]) -> str:
        return found[0] if found["name"] is not None or (keeps_ones and found[0] == "1") else "?"

    masked = _numbers_and_their_names().sub(mask, text)
    return "?" if masked == "(?)" else masked  # brackets would give a minus away


@language.cached_per_language()
def _numbers_and_their_names() -> re.Pattern[str]:
    """A digit after a Latin or Greek letter is part of a word. After a Chinese character it is not."""
    openings = (translated(template).partition("{")[0] for template in _NUMBERED)
    names = "|".join([*map(re.escape, filter(None, openings)), "[αηλ]₁? = "])
    figures = r"(?<![A-Za-zÀ-ÖØ-öø-ӿ₀-₉\d_.,])−?\d(?:[.,\u202f]?\d)*(?:×10[⁻⁰¹²³⁴-⁹]+)?"
    return re.compile(rf"(?P<name>(?i:{names})|(?=95\s?%))?{figures}")
