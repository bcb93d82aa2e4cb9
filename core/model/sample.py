"""A few rows that stand for many. They are the same every time, and no answer may rest on their being typical."""

import numpy as np

from ..arrays import Ints

MANY = 4000  # rows, from which it pays to look at a sample first
_GOLDEN = (5**0.5 - 1) / 2


def scattered(n_rows: int, count: int) -> Ints:
    """One row from each of `count` equal stretches, or all the rows if there are no more than that.

    Its place in the stretch moves on by the golden ratio, which falls in step with no pattern in the rows.
    """
    if n_rows <= count:
        return np.arange(n_rows)
    stretches, length = np.arange(count), n_rows / count
    turns = stretches * _GOLDEN
    starts, places = stretches * length, (turns - np.floor(turns)) * int(length)
    rows: Ints = starts.astype(np.int64) + places.astype(np.int64)
    return rows
