"""The symbols of the mathematics. Every formula and sentence takes them from here."""

from typing import Literal, NamedTuple

from core.model.dataset import subscripted

Preset = Literal["w", "theta", "beta"]
RateSymbol = Literal["alpha", "eta"]


class Notation(NamedTuple):
    preset: Preset = "w"
    rate: RateSymbol = "alpha"


_in_use = Notation()


def in_use() -> Notation:
    return _in_use


def use(notation: Notation) -> None:
    """For all that is written from now on. Widgets that are already built keep their words."""
    global _in_use
    _in_use = notation


# A template names a symbol by its usual form, as in "{θ} ← {θ} − {α} {g}".
SYMBOLS = {
    "w": "w",  # the weights
    "b": "b",  # the intercept
    "θ": "θ",  # both together
    "z": "z",  # the score
    "σ": "σ",  # the sigmoid
    "p": "p",  # the probability of class 1
    "g": "g",  # the gradient
    "α": "α",  # the learning rate
    "λ": "λ",  # the strength of the L2 penalty
}


def parameter_name(index: int) -> str:
    """Of an entry of θ: the intercept, and then the weights."""
    return subscripted(SYMBOLS["w"], index) if index else SYMBOLS["b"]
