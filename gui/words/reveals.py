"""What a card's reveal does, in a few words."""

from collections.abc import Iterable

from gui.words.templates import tr, trn

_PARTS = {
    "scene": "your edits",
    "add": "new points",
    "settings": "settings",
    "features": "names",
    "classes": "names",
    "start": "the start",
    "race": "a race",
    "restart": "a restart",
    "best_fit": "the best fit",
    "threshold": "the threshold",
    "costs": "the costs",
    "prevalence": "the prevalence",
    "view": "the view",
}


def reveal_summary(keys: Iterable[str], steps: int) -> str:
    parts = [tr(_PARTS[key]) for key in keys if key in _PARTS]
    parts += [trn("{n:,} step", "{n:,} steps", steps)] if steps else []
    return (
        tr("Reveal: {parts}", parts=", ".join(dict.fromkeys(parts))) if parts else tr("The reveal changes nothing yet")
    )
