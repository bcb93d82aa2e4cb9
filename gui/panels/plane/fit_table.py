"""The best fit as a statistician reads it: weights, standard errors, odds ratios and the deviance."""

import re

import numpy as np

from core.diagnosis.diagnosis import LOST_IN_ROUNDING, NO_OPTIMUM, Optimum
from core.diagnosis.uncertainty import Z_95
from core.model.polynomial import Model, term_name
from core.scene.frame import Frame
from gui.plot.typeset import Box, Part, grid, note, stack
from gui.words.equation import centred_name, origin_and_digits
from gui.words.excuses import NO_POINTS
from gui.words.names import factor_names
from gui.words.numbers import DASH, number
from gui.words.templates import tr

_MOST_TERMS = 7


def fit_table(frame: Frame) -> tuple[Box, int]:
    """And how many lines it has."""
    if not (frame.optimum and frame.optimum.model):
        sentences = re.sub(r"(?<=[:.]) |(?<=[：。])(?=.)", "\n", _excuse(frame)).splitlines()
        return stack(*(note(words, "text") for words in sentences)), len(sentences)
    rows, remarks = (
        _rows(frame, frame.optimum, frame.optimum.model),
        [tr("Best fit: deviance {value}", value=number(frame.optimum.deviance, 5))],
    )
    if not frame.optimum.uncertainty:
        if frame.scene.settings.penalized:
            remarks.append(tr("With a penalty there are no standard errors."))
        else:
            remarks.append(tr("With redundant terms there are no standard errors."))
    if len(rows) > _MOST_TERMS + 2:
        remarks.append(tr("The first {shown} of {n} weights", shown=_MOST_TERMS, n=len(rows) - 2))
        rows = rows[: _MOST_TERMS + 2]
    return stack(grid(rows, "lr", (1.0, 0.02)), *map(note, remarks), gap=0.08), len(rows) + len(remarks)


def _rows(frame: Frame, optimum: Optimum, model: Model) -> list[list[Part]]:
    data = frame.scene.data
    centre, digits = origin_and_digits(data, model.degree)
    origin, names = np.array(centre), tuple(map(centred_name, factor_names(data), centre))
    errors = optimum.uncertainty.standard_errors(origin) if optimum.uncertainty else np.full(len(model.terms), np.nan)
    ratios, lows, highs = (optimum.odds_ratios(origin, shift) for shift in (0, -Z_95, Z_95))
    headings = ["", tr("weight"), tr("std. error"), tr("odds ratio"), tr("95% interval")]
    cells = []
    for k, weight in enumerate(model.centred_on(origin)):
        cells.append(
            [term_name(model.terms[k], names) if k else tr("intercept"), number(weight, digits), number(errors[k])]
        )
        if k:
            ratio, low, high = _alike(*(float(each[k - 1]) for each in (ratios, lows, highs)))
            cells[-1] += [ratio, tr("{low} to {high}", low=low, high=high) if optimum.uncertainty else DASH]
    rows: list[list[Box | str]] = [[note(cell, "text") for cell in row] for row in cells]
    return [[note(heading) for heading in headings], *rows]


def _alike(ratio: float, *ends: float) -> list[str]:
    """An odds ratio and its interval, with enough digits to tell it from 1 and from the interval's ends."""
    distances = [each for each in (abs(ratio - 1), *(abs(end - ratio) for end in ends)) if 0 < each < 0.1]
    digits = min(max(3, 2 - int(np.floor(np.log10(min(distances, default=1))))), 10)
    return [number(value, digits, steady=True) for value in (ratio, *ends)]


def _excuse(frame: Frame) -> str:
    if not frame.has.optimum:
        return tr("{method} seeks no best fit.", method=frame.scene.settings.wording.subject)
    if frame.optimum:
        return tr(LOST_IN_ROUNDING)
    if frame.diagnosis:
        return tr(NO_OPTIMUM[frame.diagnosis.geometry.separation])
    return tr("Finding the best fit…") if frame.n_training else tr(NO_POINTS)
