"""The Step tab's formulas, with the live numbers in them."""

from collections.abc import Callable, Sequence

import numpy as np

from core.logistic import point_losses
from core.scene.frame import Frame
from core.scene.history import LOSS
from core.scene.update import chain
from gui.plot.typeset import (
    Box,
    Part,
    arrow,
    formula,
    fraction,
    grid,
    line,
    matrix,
    node,
    note,
    power,
    result,
    stack,
    text,
)
from gui.words.numbers import NO_PROBABILITIES, number, number_from_log, parameter_name, probability_at

_MOST_PARAMETERS = 4


def _digits(value: float) -> str:
    return number(value, 6)


def _plain(value: float, digits: int = 5) -> Box:
    return text(number(value, digits))


def _factor(value: float, digits: int = 5) -> str:
    return f"({number(value, digits)})" if value < 0 else number(value, digits)


def _parameters(frame: Frame) -> list[int]:
    """Weights and then the intercept, as in the equation. Of many, those about to move most."""
    order = (
        np.argsort(-np.abs(np.nan_to_num(frame.moment.update.direction[1:])), kind="stable")[: _MOST_PARAMETERS - 1] + 1
    )
    return [*sorted(order.tolist()), 0]


def _units(frame: Frame) -> list[Box]:
    return [note("In standardized units.")] if frame.scene.settings.standardize else []


def focus_row(frame: Frame) -> int:
    """The training row being looked at: the chosen point's, or else the one in use, or else the first."""
    chosen = frame.run.design.row_of(frame.point) if frame.point is not None else None
    return chosen if chosen is not None else frame.moment.update.row or 0


def _point_name(frame: Frame, row: int) -> str:
    return f"Point {frame.run.design.point_of(row) + 1:,}"


def _rule(frame: Frame) -> Box:
    settings, penalty = frame.scene.settings, " + λθ" if frame.scene.settings.penalize_intercept else " + λw"
    if settings.method == "perceptron":
        return line("g = (ŷ − y) x̃        θ ← θ − α g")
    data: list[Part] = ["g = "]
    if settings.method != "sgd":
        data += [*([] if settings.sum else [fraction("1", "N")]), text("∑", size=1.25)]
    shared = "/N" if settings.method == "sgd" and settings.sum else ""
    step = line("θ ← θ − t ", power("H", "−1"), "g") if settings.method == "newton" else formula("θ ← θ − α g")
    return line(*data, " (p − y) x̃", penalty + shared if settings.l2 else "", "       ", step)


def update_page(frame: Frame) -> Box:
    settings, update, design = frame.scene.settings, frame.moment.update, frame.run.design
    before, after, shown = update.before, update.after, _parameters(frame)
    newton = settings.method == "newton"
    parts: list[Part] = [_rule(frame)]
    if settings.penalty or newton:
        source = "this point" if update.row is not None else "sum" if settings.sum else "mean"
        rows: list[list[Part]] = [["", note(source), "", note("penalty"), "", note("gradient g")]]
        for k in shown:
            data, penalty = update.data_part[k], update.penalty_part[k]
            rows.append([parameter_name(k), _plain(data), "+", text(_factor(penalty)), "=", _plain(data + penalty)])
        parts.append(grid(rows, "lr", (0.4, 0.05)))
    rows = [
        [
            "",
            note("old"),
            "",
            note("t" if newton else "α"),
            "",
            note("H⁻¹g" if newton else "gradient g"),
            "",
            note("new"),
        ]
    ]
    for k in shown:
        step: list[Part] = ["−", _plain(update.length), "×", text(_factor(update.direction[k]))]
        rows.append([parameter_name(k), _plain(before.theta[k]), *step, "=", result(number(after.theta[k], 5))])
    parts.append(grid(rows, "lr", (0.4, 0.05)))
    row = update.row if update.row is not None else focus_row(frame)
    with np.errstate(all="ignore"):
        scores = np.array([design.X[row] @ iterate.theta for iterate in (before, after)])
    name = _point_name(frame, row)
    changes: list[tuple[Part, Sequence[str]]] = [(line(note(f"{name}: "), "z"), [_digits(z) for z in scores])]
    if settings.probabilistic:
        changes.append((line(note(f"{name}: "), "p"), [probability_at(z, 6) for z in scores]))
    changes.append(
        (note("Loss" if settings.probabilistic else "Mistakes"), [_digits(p.measures[LOSS]) for p in (before, after)])
    )
    parts.append(grid([[name, text(old), "→", result(new)] for name, (old, new) in changes], "rrcl", (0.5, 0.05)))
    if not settings.probabilistic:
        said = f"ŷ = {int(scores[0] >= 0)} and y = {int(design.y[row])}"
        parts.append(
            note(
                f"{said}: {'a mistake, so the line moves' if update.errors[row] else 'right, so nothing changes'}.",
                "text",
            )
        )
    cut = [note(f"Shown: b and the {len(shown) - 1} of {len(after.theta) - 1} weights that move most.")]
    remarks = [*_units(frame), *(cut if len(shown) < len(after.theta) else [])]
    return stack(*parts, *([stack(*remarks)] if remarks else []), gap=0.75)


def chain_page(frame: Frame) -> Box:
    row, design = focus_row(frame), frame.run.design
    y, x = bool(design.y[row]), design.X[row]
    links = chain(float(frame.moment.training_scores[row]), y)
    more = ", …" if len(x) > 3 else ""

    def vector(scale: float) -> str:
        values = ", ".join(number(scale * value) for value in x[1:3]) + more
        return f"({values})" if len(x) > 2 else values

    def derivative(top: str, bottom: str, rule: Part, value: str) -> Box:
        return line(fraction(f"∂{top}", f"∂{bottom}"), " = ", rule, " = ", result(value))

    def value(name: str, written: str) -> Box:
        return node(line(f"{name} = ", text(written)))

    def link(forward: str, backward: Box) -> list[Part]:
        return [
            line(formula(forward, "muted", 0.85), " ", arrow(True, "muted"), "  ", arrow(False, "accent")),
            backward,
        ]

    by_p = ("−" if y else "") + number_from_log(links.log_loss_by_p)
    by_z = number_from_log(links.log_p_by_z)
    graph = grid(
        [
            [value("x", vector(1)), note(f"{_point_name(frame, row)}, with y = {int(y)}", "text")],
            link("w·x + b", derivative("z", "w", "x", vector(1))),
            [value("z", number(links.z))],
            link("σ(z)", derivative("p", "z", "p(1 − p)", by_z)),
            [value("p", probability_at(links.z, 4))],
            link(
                "−ln p" if y else "−ln(1 − p)",
                derivative("L", "p", fraction("−1", "p") if y else fraction("1", "1 − p"), by_p),
            ),
            [value("L", number(links.loss))],
        ],
        "rl",
        (0.7, 0.0),
    )
    cancelled = line(fraction("−1", "p") if y else fraction("1", "1 − p"), " · p(1 − p) · x = (p − y) x")
    product = grid(
        [
            [fraction("∂L", "∂w"), "=", cancelled],
            ["", "=", line(text(number(links.error)), " x = ", result(vector(links.error)))],
        ],
        "rcl",
        (0.3, 0),
    )
    return stack(graph, product, *_units(frame), gap=0.4)


def likelihood_page(frame: Frame) -> Box:
    count, summed = len(frame.run.design.y), frame.scene.settings.sum
    first = point_losses(frame.moment.training_scores[:3], frame.run.design.y[:3])
    loss = float(frame.iterate.measures[LOSS])
    total = loss if summed else loss * count

    def some(written: list[str], joint: str) -> Box:
        return text(joint.join(written + (["…"] if count > 3 else [])))

    product = line(text("∏", size=1.25), " ", power("p", "y"), power("(1 − p)", "1 − y"))
    logs = line(text("∑", size=1.25), " [y ln p + (1 − y) ln(1 − p)]")
    rule: Part = (
        "−ln ℒ" if summed else line(fraction("−ln ℒ", "N"), " = ", fraction(_plain(total, 6), text(f"{count:,}")))
    )
    factors, addends = [number_from_log(-v, 3) for v in first], [_factor(-v, 3) for v in first]
    sections: dict[str, list[list[Part]]] = {
        "The likelihood: the chance of these very labels": [
            ["ℒ", "=", product],
            ["", "=", some(factors, " × ")],
            ["", "=", result(number_from_log(-total, 6))],
        ],
        "Its logarithm turns the product into a sum": [
            ["ln ℒ", "=", logs],
            ["", "=", some(addends, " + ")],
            ["", "=", result(_digits(-total))],
        ],
        f"Negated{'' if summed else ' and averaged'}, it is the cross-entropy": [
            [text("loss"), "=", line(rule, " = ", result(_digits(loss)))]
        ],
    }
    return stack(
        *(stack(note(title), grid(rows, "rcl", (0.3, 0.05)), align="l") for title, rows in sections.items()),
        align="l",
        gap=0.7,
    )


def matrix_page(frame: Frame) -> Box:
    settings, update, X = frame.scene.settings, frame.moment.update, frame.run.design.X
    rows = _ends(len(X), 3) if update.row is None else [update.row]
    columns = _ends(X.shape[1], 3)
    error = "p − y" if settings.probabilistic else "ŷ − y"

    def entries(
        value: Callable[[int, int], float], down: Sequence[int | None], across: Sequence[int | None], digits: int = 3
    ) -> Box:
        return matrix([[_entry(value, i, j, digits) for j in across] for i in down])

    design = entries(lambda i, j: X[i, j], rows, columns)
    about = (
        "a row a point, with a 1 for b"
        if update.row is None
        else f"the row of {_point_name(frame, update.row).lower()}"
    )
    share: list[Part] = [] if update.share == 1 else [fraction("1", "N"), " "]
    numbers: list[Part] = [] if update.share == 1 else [fraction("1", text(f"{len(X):,}"))]
    product = line(
        *numbers, entries(lambda j, i: X[i, j], columns, rows), entries(lambda i, _: update.errors[i], rows, [0])
    )
    answer = line(*share, power("X", "T"), f"({error}) = ", entries(lambda j, _: update.data_part[j], columns, [0], 6))
    return stack(
        stack(note(f"Design matrix: {about}"), line("X = ", design)),
        stack(note("The data's gradient is one product"), product),
        answer,
        *_units(frame),
        gap=0.5,
    )


def _ends(count: int, most: int) -> list[int | None]:
    """The first few indices and the last, with None for the gap."""
    return [*range(count)] if count <= most else [*range(most - 1), None, count - 1]


def _entry(value: Callable[[int, int], float], i: int | None, j: int | None, digits: int) -> Box:
    if i is None or j is None:
        return text("⋱" if i is j else "⋮" if i is None else "⋯", size=0.8)
    return _plain(value(i, j), digits)


def excuse(frame: Frame) -> Box | None:
    if not frame.run.trainable:
        return note("Add a point to see its update.", "text")
    if frame.scene.view.page in ("chain", "likelihood") and not frame.scene.settings.probabilistic:
        lacks = "no loss to differentiate" if frame.scene.view.page == "chain" else "no likelihood"
        return stack(note(f"{NO_PROBABILITIES},", "text"), note(f"so it has {lacks}.", "text"))
    return None


PAGES = {"update": update_page, "chain": chain_page, "likelihood": likelihood_page, "matrix": matrix_page}
