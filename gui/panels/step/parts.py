"""What the Step tab's pages have in common."""

from core.scene.frame import Frame
from gui.plot.typeset import Box, note, text
from gui.words.numbers import number
from gui.words.templates import tr


def plain(value: float, digits: int = 5) -> Box:
    return text(number(value, digits))


def factor(value: float, digits: int = 5) -> str:
    """In brackets if it is negative."""
    return f"({number(value, digits)})" if value < 0 else number(value, digits)


def units(frame: Frame) -> list[Box]:
    return [note(tr("In standardized units."))] if frame.scene.settings.standardize else []


def focus_row(frame: Frame) -> int:
    """The training row being looked at: the chosen point's, or else the one in use, or else the first."""
    step = frame.next_step
    if (chosen := step.row_of(frame.point)) is not None:
        return chosen
    return 0 if step.rows is None else int(step.rows[0])
