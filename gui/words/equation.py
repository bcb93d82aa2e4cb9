"""A model, written out so that a calculator can check it."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from core.model.dataset import Dataset
from core.model.polynomial import Model, term_name
from gui.words.notation import in_use
from gui.words.numbers import number
from gui.words.templates import tr

_DIGITS, _MOST_CANCELLED = 4, 3


class Form(NamedTuple):
    """How an equation is written.

    names: of the features.
    origin: what is subtracted from each before its powers are formed.
    digits: of each coefficient.
    most: how many weights are shown.
    left: what the probability is called.
    sparse: whether terms whose weight is exactly 0 are left out.
    """

    names: tuple[str, ...]
    origin: tuple[float, ...]
    digits: int
    most: int
    left: str
    sparse: bool = False


def origin_and_digits(data: Dataset, degree: int) -> tuple[tuple[float, ...], int]:
    """Far from 0 the terms cancel. A little of that takes more digits, and a lot takes centring.

    It depends on the points alone, so that the form holds still while the weights change.
    """
    origin, digits = [0.0] * data.n_features, _DIGITS
    for j, (low, high) in enumerate([] if data.is_scores else data.extents):
        away = max(low, -high, 0) / (high - low) if high > low else 0
        cancelled = int(degree * math.log10(1 + 2 * away))
        if cancelled >= _MOST_CANCELLED:
            origin[j] = float(data.round_centre[j])
        else:
            digits = max(digits, _DIGITS + cancelled)
    return tuple(origin), digits


def centred_name(name: str, origin: float, write: Callable[[float, int], str] = number) -> str:
    """Such as (year − 2000)."""
    return f"({name} {'−' if origin > 0 else '+'} {write(abs(origin), 15)})" if origin else name


def equation(model: Model, form: Form, has_probabilities: bool) -> str:
    def signed(coefficient: float) -> str:
        return f"{'−' if coefficient < 0 else '+'} {number(abs(coefficient), form.digits, steady=True)}"

    bias, *weights = (model.centred_on(np.array(form.origin)) if any(form.origin) else model.coefficients).tolist()
    names = tuple(map(centred_name, form.names, form.origin))
    kept = [(weight, term) for weight, term in zip(weights, model.terms[1:], strict=True) if weight or not form.sparse]
    pieces = [f"{signed(weight)} {term_name(term, names)}" for weight, term in kept[: form.most]]
    if len(kept) > form.most:
        pieces.append("+ …")
    score = " ".join([signed(bias), *pieces] if in_use().intercept_first else [*pieces, signed(bias)])
    score = score[2:] if score[0] == "+" else "−" + score[2:]
    return tr("{left} = {σ}({score})" if has_probabilities else "{z} = {score}", left=form.left, score=score)
