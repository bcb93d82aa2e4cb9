"""The marks that numbers are written with in the language in use."""

from collections.abc import Iterable

from gui.words import language


def with_local_marks(number: str) -> str:
    """From a number as Python writes it. In French, 1,234.5% becomes 1 234,5 %."""
    return number.translate(_marks())


def whole(count: float) -> str:
    """With its thousands set off."""
    return with_local_marks(f"{count:,.0f}")


def in_a_list(numbers: Iterable[str]) -> str:
    """Where the comma is the decimal mark, something else separates them."""
    return language.in_use().separator.join(numbers)


@language.cached_per_language()
def _marks() -> dict[int, str]:
    spoken = language.in_use()
    return str.maketrans({".": spoken.decimal_mark, ",": spoken.group_mark, "%": spoken.percent_sign})
