"""The next step as a table with a row a point: what the Points page shows, and what is copied from it."""

from dataclasses import dataclass

import numpy as np

from core.model.dataset import subscripted
from core.scene.frame import Frame
from gui.words.notation import parameter_name
from gui.words.templates import tr


@dataclass(frozen=True)
class Column:
    """`id` never changes. `heading` suits a spreadsheet, and `brief` the screen if that is too long."""

    id: str
    heading: str
    values: np.ndarray
    brief: str = ""


def step_columns(frame: Frame, rows: range) -> list[Column]:
    """Some training points' parts in the next update. x is as descent sees it: standardized, if that is on."""
    parts = frame.next_step.parts(rows)
    weights = range(1, parts.X.shape[1])
    columns = [
        Column("point", "#", parts.points + 1),
        *(Column(f"x{k}", subscripted("x", k), parts.X[:, k]) for k in weights),
        Column("label", "y", parts.y.astype(int)),
        Column("score", tr("{z}"), parts.z),
    ]
    if frame.has.probabilities:
        columns += [
            Column("probability", tr("{p}"), parts.p),
            Column("likelihood", tr("likelihood"), parts.likelihoods),
            Column("loss", tr("loss"), parts.losses),
        ]
    else:
        columns.append(Column("guess", "ŷ", (parts.z >= frame.cut).astype(int)))
    columns.append(Column("error", tr(frame.scene.settings.wording.error), parts.errors))
    for k in (0, *weights):
        name = "∂" + parameter_name(k)
        columns.append(Column(f"gradient{k}", tr("share of {name}", name=name), parts.gradients[:, k], name))
    return columns


def data_part_name(frame: Frame) -> str:
    """What the gradient's columns add up to."""
    if frame.next_step.rows is not None:
        return tr("this point") if len(frame.next_step.rows) == 1 else tr("batch mean")
    return tr("sum") if frame.scene.settings.sum else tr("mean")
