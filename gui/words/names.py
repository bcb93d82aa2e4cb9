"""Names from the user's data, as they stand among numbers and symbols."""

import unicodedata

from core.model.dataset import Dataset
from gui.words.templates import tr

GLYPHS = ("●", "▲")


def isolated(name: str) -> str:
    """A right-to-left name would otherwise carry the numbers beside it to its other side."""
    return f"\u2068{name}\u2069" if any(unicodedata.bidirectional(c) in ("R", "AL") for c in name) else name


def shortened(name: str, most: int) -> str:
    return isolated(name if len(name) <= most else name[: most - 1] + "…")


def factor_names(data: Dataset) -> tuple[str, ...]:
    """What each feature's weight multiplies. Two words are coded as [sex = male], which is 1 if true and 0 if not."""
    return tuple(
        f"[{isolated(name)} = {isolated(words[1])}]" if (words := data.words_of(j)) else isolated(name)
        for j, name in enumerate(data.input_names)
    )


def predicted_event(data: Dataset, has_probabilities: bool = True) -> str:
    """Such as p(default = Yes)."""
    event = shortened(data.class_names[1], 20)
    if data.label_name:
        event = f"{shortened(data.label_name, 20)} = {event}"
    return tr("{p_of}({event})" if has_probabilities else "{z} ≥ 0: {event}", event=event)


def class_counts(data: Dataset, zeros: int, ones: int) -> str:
    """Such as ● 12 No, ▲ 3 Yes."""
    return "   ".join(
        f"{GLYPHS[label]} {shortened(data.class_names[label], 20)}: {count:,}"
        for label, count in enumerate((zeros, ones))
        if count
    )
