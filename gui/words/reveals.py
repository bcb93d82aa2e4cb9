"""What a card's reveal does, in a few words."""

from collections.abc import Iterable

from core.phrases import Phrase
from gui.words.templates import in_a_row, tr, trn

_PARTS = {
    "scene": Phrase("your edits"),
    "add": Phrase("new points"),
    "settings": Phrase("settings"),
    "features": Phrase("names"),
    "classes": Phrase("names"),
    "start": Phrase("the start"),
    "race": Phrase("a race"),
    "restart": Phrase("a restart"),
    "best_fit": Phrase("the best fit"),
    "threshold": Phrase("the threshold"),
    "costs": Phrase("the costs"),
    "prevalence": Phrase("the prevalence"),
    "view": Phrase("the view"),
}


def reveal_summary(keys: Iterable[str], steps: int) -> str:
    parts = [tr(_PARTS[key]) for key in keys if key in _PARTS]
    parts += [trn("{n:,} step", "{n:,} steps", steps)] if steps else []
    return (
        tr("Reveal: {parts}", parts=in_a_row(dict.fromkeys(parts))) if parts else tr("The reveal changes nothing yet")
    )
