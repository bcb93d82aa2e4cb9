"""Sentences are whole templates with named gaps, so that a translation can put the parts in its own order."""

import re
from collections.abc import Iterable
from functools import reduce
from numbers import Real
from string import Formatter
from typing import Any

from core.limits import InputError
from core.phrases import Phrase
from gui.words import language, notation
from gui.words.marks import with_local_marks

# A number in a lesson's text. Plain 0 and 1 are names as often as numbers, and stay among the words.
_QUOTED_NUMBER = re.compile(r"(?<![\w.])(?![01](?![\d%]|[.,]\d))(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?%?")


def tr(template: str, /, **values: object) -> str:
    """Translate a template, and fill its gaps. Users' text goes in the values, and is never translated."""
    return _filled_or(template, translated(template), values)


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """The same for a sentence that depends on a count, which fills the gap {n}."""
    translation = language.in_use().catalogue.ngettext(one, many, int(n))
    return _filled_or(one if n == 1 else many, translation, values | {"n": n})


def _filled_or(english: str, translation: str, values: dict[str, object]) -> str:
    """A catalogue may have been corrected by hand, and a mistyped gap must not stop a lecture."""
    try:
        return filled(translation, **values)
    except (LookupError, ValueError, AttributeError, TypeError):
        return filled(english, **values)


def tr_name(template: str, /, **values: object) -> str:
    """For a name that is made up for a user's table. It becomes part of the data, and so of any report."""
    return tr(template, **values) if language.in_use().names_data else template.format(**values)


def translated(text: str) -> str:
    return text and language.in_use().catalogue.gettext(text)  # the empty text is the key of a catalogue's header


def filled(template: str, /, **values: object) -> str:
    """With these values and the notation's symbols."""
    gaps = {**notation.symbols_of(notation.in_use()), **values}
    if language.in_use().code == language.ENGLISH.code:
        return template.format_map(gaps)
    return _LocalFormatter().vformat(template, (), gaps)


def shown(text: str) -> str:
    """For words that may be the program's or the user's."""
    return tr(text) if isinstance(text, Phrase) else text


def in_a_row(words: Iterable[str]) -> str:
    """With the language's comma between them."""
    return reduce(lambda first, second: tr("{first}, {second}", first=first, second=second), [*words] or [""])


def message_of(error: InputError) -> str:
    return tr(error.template, **error.values) if error.values else translated(error.template)


def with_numbers_apart(text: str) -> tuple[str, dict[str, str]]:
    """A template with the gaps {n1}, {n2}… and the numbers for them, which translators then need not copy."""
    numbers: dict[str, str] = {}

    def gap(found: re.Match[str]) -> str:
        numbers[name := f"n{len(numbers) + 1}"] = found[0]
        return "{" + name + "}"

    return _QUOTED_NUMBER.sub(gap, text), numbers


def tr_lesson(text: str) -> str:
    """For a text of a built-in lesson."""
    template, numbers = with_numbers_apart(text)
    return tr(template, **{gap: with_local_marks(number) for gap, number in numbers.items()})


class _LocalFormatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        for error in (value, getattr(value, "__cause__", None)):  # a library may have wrapped it in one of its own
            if isinstance(error, InputError):
                return message_of(error)
        written = format(shown(value) if isinstance(value, str) else value, format_spec)
        return with_local_marks(written) if isinstance(value, Real) else written
