"""The Matrix page: the gradient as one product."""

from collections.abc import Sequence

from core.arrays import Floats
from core.scene.frame import Frame
from gui.panels.step.parts import plain, units
from gui.plot.typeset import Box, Part, formula, fraction, line, matrix, note, power, stack, text
from gui.words.marks import whole
from gui.words.notation import parameter_name
from gui.words.templates import tr

_MOST = 3  # rows or columns


def matrix_page(frame: Frame) -> Box:
    step = frame.next_step
    update = step.update
    if step.rows is None:
        rows, about = _ends(len(step.X)), tr("Design matrix: a row a point, with a 1 for {b}")
    elif len(step.rows) > 1:
        rows = [None if k is None else int(step.rows[k]) for k in _ends(len(step.rows))]
        about = tr("Design matrix: a row for each of the batch's {n:,} draws", n=len(step.rows))
    else:
        rows = step.rows.tolist()
        about = tr("Design matrix: the row of point {n:,}", n=step.point_of(int(step.rows[0])) + 1)
    parts = step.parts([row for row in rows if row is not None])
    count = len(step.X if step.rows is None else step.rows)
    down, across = _ends(count, last=len(parts.y) - 1), _ends(step.X.shape[1])
    mean: list[Part] = []
    mean_in_numbers: list[Part] = []
    if update.per_point != 1:
        mean, mean_in_numbers = (
            [fraction("1", tr("{N}") if step.rows is None else "B"), " "],
            [fraction("1", text(whole(count))), " "],
        )
    product = line(*mean_in_numbers, _abridged(parts.X.T, across, down), _abridged(parts.errors[:, None], down, [0]))
    error = f"({tr(frame.scene.settings.wording.error)}) = "
    names = ["" if k is None else f"∂{parameter_name(k)}" for k in across]
    return stack(
        stack(note(about), line("X = ", _abridged(parts.X, down, across))),
        stack(note(tr("The data's gradient is one product")), product),
        line(*mean, power("X", "T"), error, _abridged(update.data_part[:, None], across, [0], 6, names)),
        *units(frame),
        gap=0.5,
    )


def _ends(count: int, last: int | None = None) -> list[int | None]:
    """The first few indices and the last, with None for the gap."""
    if count <= _MOST:
        return [*range(count)]
    return [*range(_MOST - 1), None, count - 1 if last is None else last]


def _abridged(
    values: Floats, down: Sequence[int | None], across: Sequence[int | None], digits: int = 3, names: Sequence[str] = ()
) -> Box:
    def entry(i: int | None, j: int | None) -> Box:
        if i is None:
            return text("⋱" if j is None else "⋮", size=0.8)
        return text("⋯", size=0.8) if j is None else plain(values[i, j], digits)

    return matrix([[entry(i, j) for j in across] for i in down], [formula(name, "accent") for name in names])
