"""The Update page: the rule, and then the same with the live numbers in it."""

import re

from core.phrases import Phrase
from core.scene.frame import Frame
from core.scene.history import LOSS
from gui.panels.step.parts import factor, focus_row, plain, units
from gui.plot.typeset import Box, Part, fraction, grid, line, note, power, result, stack, text
from gui.words.marks import whole
from gui.words.notation import parameter_name
from gui.words.numbers import number, probability_at
from gui.words.step_columns import data_part_name
from gui.words.templates import tr

_MOST_WEIGHTS = 3


def update_page(frame: Frame) -> Box:
    step = frame.next_step
    shown = [0, *step.moving_most(_MOST_WEIGHTS)]  # in θ's own order, as on every page
    parts: list[Part] = [_rule(frame)]
    if step.penalty.l2 or frame.scene.settings.wording.direction:
        parts.append(_gradient(frame, shown))
    parts.append(_new_weights(frame, shown))
    if step.penalty.l1:
        parts.append(_shrinking(frame, shown))
    parts.append(_consequences(frame))
    remark, values = step.update.remark
    if remark:
        parts.append(note(tr(remark, **values), "text"))
    remarks, n_weights = units(frame), len(step.before.theta) - 1
    if n_weights > _MOST_WEIGHTS:
        template = Phrase("Shown: {b} and the {shown} of {n} weights that move most.")
        remarks.append(note(tr(template, shown=_MOST_WEIGHTS, n=n_weights)))
    parts.append(stack(*remarks, note(tr("x̃ is the point's terms, after a 1 for {b}."))))
    return stack(*parts, gap=0.75)


def _rule(frame: Frame) -> Box:
    step, settings = frame.next_step, frame.scene.settings
    gradient: list[Part] = [tr(settings.wording.gradient) + " = "]
    if step.rows is None:
        if not settings.sum:
            gradient += [fraction("1", tr("{N}")), " "]
        gradient.append(text("∑", size=1.25))
    elif len(step.rows) > 1:
        gradient += [fraction("1", text(whole(len(step.rows)))), " ", text("∑", size=1.25)]
    gradient.append(f" ({tr(settings.wording.error)}) x̃")
    if step.penalty.l2:
        gradient.append(" + " + tr(step.penalty.gradient_formula) + (tr("/{N}") if step.divides_penalty else ""))
    return line(*gradient, "       ", *_with_inverses(tr(settings.wording.rule)))


def _with_inverses(formula: str) -> list[Part]:
    """Few serif fonts have superscripts of their own, so H⁻¹ is set as a power."""
    pieces = re.split(r"(\w)⁻¹", formula)
    return [power(piece, "−1") if k % 2 else piece for k, piece in enumerate(pieces)]


def _gradient_heading(frame: Frame) -> str:
    return tr("gradient {symbol}", symbol=tr(frame.scene.settings.wording.gradient))


def _gradient(frame: Frame, shown: list[int]) -> Box:
    update = frame.next_step.update
    rows: list[list[Part]] = [
        ["", note(data_part_name(frame)), "", note(tr("penalty")), "", note(_gradient_heading(frame))]
    ]
    for k in shown:
        data, penalty = plain(update.data_part[k]), text(factor(update.penalty_part[k]))
        rows.append([parameter_name(k), data, "+", penalty, "=", plain(update.gradient[k])])
    return grid(rows, "lr", (0.4, 0.05))


def _new_weights(frame: Frame, shown: list[int]) -> Box:
    step, wording = frame.next_step, frame.scene.settings.wording
    length, direction = tr(wording.length), tr(wording.direction) or _gradient_heading(frame)
    outcome, ends = (tr("stepped"), step.unshrunk) if step.penalty.l1 else (tr("new"), step.after.theta)
    rows: list[list[Part]] = [["", note(tr("old")), "", note(length), "", note(direction), "", note(outcome)]]
    for k in shown:
        move: list[Part] = ["−", plain(step.update.length), "×", text(factor(step.update.direction[k]))]
        end = plain(ends[k]) if step.shrinkage[k] else result(number(step.after.theta[k], 5))
        rows.append([parameter_name(k), plain(step.before.theta[k]), *move, "=", end])
    return grid(rows, "lr", (0.4, 0.05))


def _shrinking(frame: Frame, shown: list[int]) -> Box:
    """The L1 penalty's part, in a form that gives away no sign while the numbers are hidden."""
    step = frame.next_step
    amount = tr("{α}{λ}₁/{N}" if step.divides_penalty else "{α}{λ}₁")
    rows: list[list[Part]] = [["", note(tr("stepped")), "", note(amount), "", note(tr("new"))]]
    for k in shown:
        if step.shrinkage[k]:
            sizes: list[Part] = [plain(step.unshrunk[k]), note(tr("shrunk by")), plain(step.shrinkage[k])]
            rows.append([parameter_name(k), *sizes, "→", result(number(step.after.theta[k], 5))])
    rule = note(tr("Then L1 shrinks each towards zero by {amount}, and stops there.", amount=amount), "text")
    return stack(rule, grid(rows, "lr", (0.4, 0.05)))


def _consequences(frame: Frame) -> Box:
    """What the step does to one point, and to the loss."""
    step = frame.next_step
    row = focus_row(frame) if step.rows is None or len(step.rows) > 1 else int(step.rows[0])
    point, scores = note(tr("Point {n:,}:", n=step.point_of(row) + 1) + " "), step.scores_of(row)
    changes = [(line(point, tr("{z}")), [number(z, 6) for z in scores])]
    if frame.has.probabilities:
        changes.append((line(point, tr("{p}")), [probability_at(z, 6) for z in scores]))
    losses = [number(iterate.measures[LOSS], 6) for iterate in (step.before, step.after)]
    changes.append((note(tr("Loss") if frame.has.loss else tr("Mistakes")), losses))
    return grid([[name, text(old), "→", result(new)] for name, (old, new) in changes], "rrcr", (0.5, 0.05))
