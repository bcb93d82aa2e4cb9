"""The language in use. Each but English is one gettext catalogue in assets/languages, as docs/languages.md says."""

import io
import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

from core.limits import InputError

F = TypeVar("F", bound=Callable[..., Any])

CATALOGUES = Path(__file__).resolve().parents[2] / "assets" / "languages"
_NUMBERS = re.compile(r"1(.?)234(.)5(.*)%(.+)6")  # as a catalogue's header writes "1,234.5%, 6"
_TRADITIONAL_CHINESE = re.compile(r"zh[-_](Hant|TW|HK|MO)")


@dataclass(frozen=True, eq=False)
class Language:
    """code, locale: such as zh and zh_CN.
    name: what it calls itself.
    fonts: the families that have its own forms of its letters, the best first.
    decimal_mark, group_mark, percent_sign: as in 1,234.5%.
    separator: what stands between the numbers of a list.
    names_data: false where a script will read the names, so that they are English on every computer.
    """

    code: str = "en"
    locale: str = "en"
    name: str = "English"
    fonts: tuple[str, ...] = ()
    decimal_mark: str = "."
    group_mark: str = ","
    percent_sign: str = "%"
    separator: str = ", "
    catalogue: NullTranslations = field(default_factory=NullTranslations)
    names_data: bool = True


ENGLISH = _in_use = Language()
_caches: list[Any] = []


def codes() -> list[str]:
    return [ENGLISH.code, *sorted(path.stem for path in CATALOGUES.glob("*.po"))]


def first_known(tags: Iterable[str]) -> str:
    """The code of the first of a system's preferred languages, such as fr-CA, that there is."""
    wanted = (re.split(r"[-_.@]", tag)[0] for tag in tags if not _TRADITIONAL_CHINESE.match(tag))
    return next((code for code in wanted if code in codes()), ENGLISH.code)


@cache
def load(code: str) -> Language:
    if code == ENGLISH.code:
        return ENGLISH
    try:
        catalogue = GNUTranslations(io.BytesIO(_compiled(CATALOGUES / f"{code}.po")))
    except (OSError, ValueError, LookupError) as error:
        raise InputError("Cannot read {name}: {cause}.", name=f"{code}.po", cause=error) from None
    header = catalogue.info()
    marks = _NUMBERS.fullmatch(header.get("x-numbers", ""))
    group, decimal, before_percent, separator = marks.groups() if marks else (",", ".", "", ", ")
    fonts = tuple(filter(None, map(str.strip, header.get("x-fonts", "").split(","))))
    locale, name = header.get("language") or code, header.get("x-name") or code
    return Language(code, locale, name, fonts, decimal, group, before_percent + "%", separator, catalogue)


def _compiled(source: Path) -> bytes:
    """Kept as Python keeps bytecode, since reading the text would add a twentieth to the launch."""
    text = source.read_bytes()
    kept = source.parent / "__pycache__" / f"{source.stem}-{crc32(text):08x}.mo"
    with suppress(OSError):
        return kept.read_bytes()
    import polib

    binary: bytes = polib.pofile(text.decode("utf-8-sig"), encoding="utf-8").to_binary()
    with suppress(OSError):
        kept.parent.mkdir(exist_ok=True)
        (draft := kept.with_suffix(f".{os.getpid()}")).write_bytes(binary)
        draft.replace(kept)
    return binary


def name_of(code: str) -> str:
    """For a menu, which must open even if a catalogue has a mistake in it."""
    try:
        return load(code).name
    except InputError:
        return code


def in_use() -> Language:
    return _in_use


def use(language: Language) -> None:
    """For all that is written from now on. Widgets that are already built keep their words."""
    global _in_use
    _in_use = language
    for cached in _caches:
        cached.cache_clear()


def cached_per_language(size: int | None = None) -> Callable[[F], F]:
    """As `lru_cache`, for a function whose answers hold words, numbers or fonts."""

    def decorate(function: F) -> F:
        _caches.append(cached := lru_cache(size)(function))
        return cast(F, cached)

    return decorate
