"""Names for the kinds of array, and their distinct values."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Ints = NDArray[np.int64]


def distinct(values: np.ndarray) -> np.ndarray:
    """In order. Asked for no counts, NumPy would import its masked arrays, which slows the launch."""
    return np.unique(values, return_counts=True)[0]
