"""The mathematics of Logit Lab: NumPy and the standard library, with no Qt and no files.

`fit` and `best_fit` are the library; docs/library.md describes them. To learn the method, read logistic.py.
"""

from .library import Fit, Training, best_fit, fit
from .limits import InputError

__all__ = ["Fit", "InputError", "Training", "best_fit", "fit"]
