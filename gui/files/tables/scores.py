"""Whether a table's one feature may be another model's probabilities."""

import re

from core.arrays import Floats
from core.model.dataset import Dataset

_NAMES = re.compile(r"score|prob|pred|risk|hat|^p$", re.IGNORECASE)


def may_be_scores(x: Floats) -> bool:
    """`x` has a column for each feature. Nothing but 0 and 1 is a yes-or-no feature."""
    return x.shape[1] == 1 and bool(((x >= 0) & (x <= 1)).all() and ((x > 0) & (x < 1)).any())


def named_like_scores(name: str) -> bool:
    return bool(_NAMES.search(name))


def offers_scores(data: Dataset) -> bool:
    return not data.is_scores and may_be_scores(data.x)
