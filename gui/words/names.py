"""Names from the user's data, as they stand among numbers and symbols."""

import unicodedata

from core.model.dataset import CLASS_NAMES, Dataset
from gui.words import language
from gui.words.templates import tr

GLYPHS = ("●", "▲")
NAME_CONTEXT = "a name in an example"


def class_names(data: Dataset) -> tuple[str, ...]:
    """As they are shown. Only the program's own names are translated."""
    return tuple(
        tr("Class {k}", k=CLASS_NAMES.index(name)) if name in CLASS_NAMES else _shown(name, data)
        for name in data.class_names
    )


def feature_names(data: Dataset) -> tuple[str, ...]:
    return tuple(_shown(name, data) for name in data.feature_names)


def _shown(name: str, data: Dataset) -> str:
    return name and language.in_use().catalogue.pgettext(NAME_CONTEXT, name) if data.has_stock_names else name


def isolated(name: str) -> str:
    """A right-to-left name would otherwise carry the numbers beside it to its other side."""
    return f"\u2068{name}\u2069" if any(unicodedata.bidirectional(c) in ("R", "AL") for c in name) else name


def shortened(name: str, most: int) -> str:
    return isolated(name if len(name) <= most else name[: most - 1] + "…")


def factor_names(data: Dataset) -> tuple[str, ...]:
    """What each feature's weight multiplies. Two words are coded as [sex = male], which is 1 if true and 0 if not."""
    return tuple(
        f"[{isolated(name)} = {isolated(words[1])}]" if (words := data.words_of(j)) else isolated(name)
        for j, name in enumerate(data.as_inputs(feature_names(data)))
    )


def predicted_event(data: Dataset, has_probabilities: bool = True) -> str:
    """Such as p(default = Yes)."""
    event = shortened(class_names(data)[1], 20)
    if data.label_name:
        event = f"{shortened(_shown(data.label_name, data), 20)} = {event}"
    return tr("{p_of}({event})" if has_probabilities else "{z} ≥ 0: {event}", event=event)


def class_counts(data: Dataset, zeros: int, ones: int) -> str:
    """Such as ● 12 No, ▲ 3 Yes."""
    return "   ".join(
        tr("{name}: {count:,}", name=f"{GLYPHS[label]} {shortened(class_names(data)[label], 20)}", count=count)
        for label, count in enumerate((zeros, ones))
        if count
    )
