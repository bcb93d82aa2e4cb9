"""What the user asks of a table, and the error that asks for more."""

from dataclasses import dataclass

from core.limits import InputError


@dataclass(frozen=True)
class Request:
    """Columns go by name, or by number from 1. What is left open is filled in where that is unambiguous."""

    x: tuple[str, ...] = ()
    label: str | None = None
    positive: str | None = None
    negative: str | None = None
    decimal: str | None = None  # "." or ","; settles numbers such as 1,234
    count: str | None = None  # the column that says how many cases each row stands for
    trials: str | None = None  # the column that the label counts successes out of
    scores: bool | None = None  # whether the one feature is another model's probabilities; None lets the window ask
    missing: tuple[str, ...] = ()  # more codes for a missing value
    header: bool | None = None  # whether the first row is names
    sheet: str | None = None
    encoding: str | None = None
    asks: bool = True  # false for a lesson's card, which has no way to answer, and so takes the customary reading


class Unsettled(InputError):
    """A choice is needed. The message says how to make it on the command line; `cause` alone suits a dialog."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__("{cause} {remedy}", cause=cause, remedy=remedy)
        self.cause, self.remedy = cause, remedy
