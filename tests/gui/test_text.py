import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lecturer import read
from pytest import approx

from gui.plot.axes import Span
from gui.words.numbers import number, probability_at


@given(st.floats(allow_nan=False, allow_infinity=False, max_value=1e308, min_value=-1e308), st.booleans())
def test_a_printed_number_is_right_to_its_last_digit(value, steady):
    assert read(number(value, 4, steady)) == approx(value, rel=5.01e-4, abs=0)


@pytest.mark.parametrize(
    ("z", "written"),
    [(0, "0.5"), (9, "0.99988"), (40, "1 − 4.25×10⁻¹⁸"), (-40, "4.25×10⁻¹⁸"), (1000, "1 − 5.08×10⁻⁴³⁵")],
)
def test_a_probability_is_never_rounded_to_certainty(z, written):
    assert probability_at(z) == written


@given(st.floats(-1e6, 1e6), st.floats(1e-6, 1e6), st.sampled_from([1e-12, 1, 1e12]))
def test_tick_labels_say_where_they_are(low, length, unit):
    ticks = Span(low * unit, (low + length) * unit).round_ticks(6)
    assert len(ticks) >= 2
    assert all(math.isclose(read(text), value, abs_tol=1e-3 * length * unit) for value, text in ticks)
