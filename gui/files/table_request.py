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


class Unsettled(InputError):
    """A choice is needed. The message says how to make it on the command line; `cause` alone suits a dialog."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"{cause} {remedy}")
        self.cause, self.remedy = cause, remedy
