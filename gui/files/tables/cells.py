"""The text of one cell: how it is tidied, compared and quoted in a message."""

import re
import unicodedata
from collections.abc import Sequence

from gui.words.templates import in_a_row, tr

_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\ufeff\ud800-\udfff]")
_MISSING = re.compile(r"|n/?a|n\.a\.|<na>|nan|null|\\n|[?.]|#(n/a|nv|name\?|[\w/]+!)")
DASHES = ("-", "--", "–", "—")
ABSENT = ("none", "missing")  # like the dashes, these can also be the name of a class


def tidy(cell: str) -> str:
    text = " ".join(_INVISIBLE.sub("", cell).split())
    return unicodedata.normalize("NFC", text[1:-1] if len(text) > 2 and text[0] == text[-1] == "'" else text)


def folded(cell: str) -> str:
    """The same for cells that differ only in letter case, spacing, or the width and form of characters."""
    return unicodedata.normalize("NFKC", tidy(cell)).casefold().replace("−", "-")


def is_missing(cell: str) -> bool:
    text = folded(cell)
    return text in DASHES + ABSENT or bool(_MISSING.fullmatch(text))


def is_blank(row: Sequence[str]) -> bool:
    return not "".join(row).strip()


def quoted(cell: str) -> str:
    text = tidy(cell)
    return tr('"{text}"', text=text if len(text) <= 40 else text[:39] + "…")


def listed(cells: Sequence[str], most: int = 12) -> str:
    some = in_a_row(map(quoted, cells[:most]))
    return tr("{some} and {n:,} more", some=some, n=len(cells) - most) if len(cells) > most else some
