"""The Likelihood page: from the chance of the labels to the loss."""

from core.scene.frame import Frame
from core.scene.history import LOSS
from gui.panels.step.parts import factor, plain
from gui.plot.typeset import Box, Part, fraction, grid, line, note, power, result, stack, text
from gui.words.marks import whole
from gui.words.numbers import number, number_from_log
from gui.words.templates import tr

_SHOWN = 3


def likelihood_page(frame: Frame) -> Box:
    step, count = frame.next_step, frame.n_training
    first_logs, total = step.point_log_likelihoods(_SHOWN), step.log_likelihood

    def first_few(written: list[str], joint: str) -> Box:
        return text(joint.join([*written, "…"] if count > _SHOWN else written))

    product: list[list[Part]] = [
        ["ℒ", "=", line(text("∏", size=1.25), " ", power(tr("{p}"), "y"), power(tr("(1 − {p})"), "1 − y"))],
        ["", "=", first_few([number_from_log(log, 3) for log in first_logs], " × ")],
        ["", "=", result(number_from_log(total, 6))],
    ]
    logarithm: list[list[Part]] = [
        ["ln ℒ", "=", line(text("∑", size=1.25), tr(" [y ln {p} + (1 − y) ln(1 − {p})]"))],
        ["", "=", first_few([factor(log, 3) for log in first_logs], " + ")],
        ["", "=", result(number(total, 6))],
    ]
    if frame.scene.settings.sum:
        title, rule = tr("Negated, it is the cross-entropy"), line("−ln ℒ")
    else:
        title = tr("Negated and averaged, it is the cross-entropy")
        rule = line(fraction("−ln ℒ", tr("{N}")), " = ", fraction(plain(-total, 6), text(whole(count))))
    loss = line(rule, " = ", result(number(frame.iterate.measures[LOSS], 6)))
    return stack(
        _section(tr("The likelihood: the chance of these very labels"), product),
        _section(tr("Its logarithm turns the product into a sum"), logarithm),
        _section(title, [[text(tr("loss")), "=", loss]]),
        align="l",
        gap=0.7,
    )


def _section(title: str, rows: list[list[Part]]) -> Box:
    return stack(note(title), grid(rows, "rcl", (0.3, 0.05)), align="l")
