"""The Chain rule page: one point's derivative, link by link."""

from core.scene.frame import Frame
from gui.panels.step.parts import focus_row, units
from gui.plot.typeset import Box, Part, arrow, formula, fraction, grid, line, node, note, result, stack, text
from gui.words.marks import in_a_list
from gui.words.notation import in_use, weights_name
from gui.words.numbers import number, number_from_log, probability_at
from gui.words.templates import tr


def chain_page(frame: Frame) -> Box:
    step, row = frame.next_step, focus_row(frame)
    chain, x = step.chain(row), step.X[row, 1:]

    def times_x(factor: float) -> str:
        values = in_a_list([number(factor * value) for value in x[:2]] + ["…"] * (len(x) > 2))
        return f"({values})" if len(x) > 1 else values

    if chain.y:
        loss, loss_by_p = "−ln {p}", fraction("−1", tr("{p}"))
    else:
        loss, loss_by_p = "−ln(1 − {p})", fraction("1", tr("1 − {p}"))
    by_p = ("−" if chain.loss_falls_with_p else "") + number_from_log(chain.log_loss_by_p)
    which = tr("Point {n:,}, with y = {label}", n=step.point_of(row) + 1, label=int(chain.y))
    weights = weights_name(len(x))
    score = tr("{b} + {weights}·x" if in_use().intercept_first else "{weights}·x + {b}", weights=weights)
    links: list[list[Part]] = [
        [_value("x", times_x(1)), note(which, "text")],
        [_link(score), _derivative("{z}", weights, "x", times_x(1))],
        [_value("{z}", number(chain.z))],
        [_link("{σ}({z})"), _derivative("{p}", "{z}", tr("{p}(1 − {p})"), number_from_log(chain.log_p_by_z))],
        [_value("{p}", probability_at(chain.z, 4))],
        [_link(loss), _derivative("L", "{p}", loss_by_p, by_p)],
        [_value("L", number(chain.loss))],
    ]
    product: list[list[Part]] = [
        [fraction("∂L", "∂" + weights), "=", line(loss_by_p, tr(" · {p}(1 − {p}) · x = ({p} − y) x"))],
        ["", "=", line(text(number(chain.error)), " x = ", result(times_x(chain.error)))],
    ]
    return stack(grid(links, "rl", (0.7, 0.0)), grid(product, "rcl", (0.3, 0)), *units(frame), gap=0.4)


def _value(symbol: str, written: str) -> Box:
    return node(line(f"{tr(symbol)} = ", text(written)))


def _link(forward: str) -> Box:
    return line(formula(tr(forward), "muted", 0.85), " ", arrow(True, "muted"), "  ", arrow(False, "accent"))


def _derivative(top: str, bottom: str, rule: Part, value: str) -> Box:
    return line(fraction("∂" + tr(top), "∂" + tr(bottom)), " = ", rule, " = ", result(value))
