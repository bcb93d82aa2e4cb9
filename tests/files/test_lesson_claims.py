"""Every card is played, and what it says is compared with what happened."""

import re
from decimal import Decimal

import pytest
from cards import lesson, played
from claims import CHECKS, decisions, model, penalties, training  # noqa: F401 (they register their checks)
from notations import written_in

from gui.files.places import ASSETS, LESSONS
from gui.words.notation import PRESET_TITLES

NUMBER = re.compile(r"(−?\d+(?:,\d{3})*)(?:\.(\d+))?(?:×10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+))?")
NO_CLAIM = re.compile(r"[Cc]lass [01]|1/\(1 \+ exp|1 − (?:[pσ]|[gh]\()|λ/2|\bL[12]\b")  # names and formulas
PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")


@pytest.mark.parametrize(("name", "number"), CHECKS)
def test_a_card_says_what_happens(name, number):
    shown = lesson(name).cards[number - 1]
    computed = CHECKS[name, number](*played(name, number))
    for preset in PRESET_TITLES:
        with written_in(preset):
            assert_quotes(lesson(name).worded(f"{shown.ask} {shown.tell}"), computed)


def assert_quotes(text, computed):
    quoted = list(NUMBER.finditer(NO_CLAIM.sub("", text)))
    assert len(computed) == len(quoted), [match[0] for match in quoted]
    for match, value in zip(quoted, computed, strict=True):
        whole, decimals, power = (part.translate(PLAIN) for part in match.groups(""))
        last_digit = Decimal(10) ** (int(power or 0) - len(decimals))
        value = value if isinstance(value, Decimal) else Decimal(float(value))
        assert abs(Decimal(f"{whole}.{decimals}e{power or 0}") - value) <= last_digit / 2, f"{match[0]} is {value}"


def test_every_card_has_a_check():
    assert {path.stem for path in (ASSETS / "lessons").iterdir()} == set(LESSONS)
    assert set(CHECKS) == {(name, k + 1) for name in LESSONS for k in range(len(lesson(name).cards))}
