"""Sentences are whole templates with named gaps, so that a translation can put the parts in its own order."""

from gui.words.notation import in_use, symbols_of


def tr(template: str, /, **values: object) -> str:
    """Fill a template's gaps with these values, and with the notation's symbols. Users' text goes in the values."""
    return template.format_map({**symbols_of(in_use()), **values})


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """The same for a sentence that depends on a count, which fills the gap {n}."""
    return tr(one if n == 1 else many, n=n, **values)
