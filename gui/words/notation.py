"""The symbols of the mathematics. Every formula and sentence takes them from here."""

from collections.abc import Mapping
from functools import cache
from typing import Literal, NamedTuple

from core.model.dataset import subscripted
from core.phrases import Phrase

Preset = Literal["w", "theta", "beta"]
RateSymbol = Literal["alpha", "eta"]

PRESET_TITLES: dict[Preset, str] = {
    "w": Phrase("w, b and p"),
    "theta": Phrase("θ, h(x) and J, as in Ng's notes"),
    "beta": Phrase("β and p̂, as in statistics"),
}
RATE_TITLES: dict[RateSymbol, str] = {"alpha": Phrase("Learning rate α"), "eta": Phrase("Learning rate η")}


class Notation(NamedTuple):
    preset: Preset = "w"
    rate: RateSymbol = "alpha"

    @property
    def intercept_first(self) -> bool:
        """Whether a score opens with the intercept, as it does where that is parameter 0."""
        return self.preset != "w"

    @property
    def p_takes_event(self) -> bool:
        """Whether an equation can open with p(event). The brackets of h(x) are taken."""
        return self.preset != "theta"

    @property
    def names_objective(self) -> bool:
        """Whether plots call what is minimized J."""
        return self.preset == "theta"


class Forms(NamedTuple):
    """One symbol, as each preset writes it."""

    w: str
    theta: str
    beta: str


# A template names a symbol by its key, as in "{θ} ← {θ} − {α} {g}".
SYMBOLS = {
    "θ": Forms("θ", "θ", "β"),  # all the parameters
    "b": Forms("b", "θ₀", "β₀"),  # the intercept
    "w": Forms("w", "θ₁…", "β₁…"),  # the weights. A bare θ or β would take in the intercept, and be another number.
    "slope": Forms("w", "θ₁", "β₁"),  # the weights, where there is just one
    "pair": Forms("w", "(θ₁, θ₂)", "(β₁, β₂)"),  # and where there are just two
    "w1": Forms("w₁", "θ₁", "β₁"),
    "w2": Forms("w₂", "θ₂", "β₂"),
    "norm": Forms("‖w‖", "‖θ₁…‖", "‖β₁…‖"),
    "z": Forms("z", "z", "z"),  # the score
    "σ": Forms("σ", "g", "σ"),  # the sigmoid
    "p": Forms("p", "h(x)", "p̂"),  # the probability of class 1
    "p_of": Forms("p", "h(x) = P", "p̂"),  # the same before an event in brackets, which h cannot take
    "g": Forms("g", "∇J", "g"),  # the objective's gradient
    "δ": Forms("g", "δ", "g"),  # what stands in for it in a step on only some of the points
    "N": Forms("N", "m", "n"),  # the number of training points
    "α": Forms("α", "α", "α"),  # the learning rate, unless η is chosen
    "λ": Forms("λ", "λ", "λ"),  # the strength of the L2 penalty
}

_in_use = Notation()


def in_use() -> Notation:
    return _in_use


def use(notation: Notation) -> None:
    """For all that is written from now on. Widgets that are already built keep their words."""
    global _in_use
    _in_use = notation


@cache
def symbols_of(notation: Notation) -> Mapping[str, str]:
    """What fills each of a template's gaps."""
    symbols = {gap: getattr(forms, notation.preset) for gap, forms in SYMBOLS.items()}
    return symbols | {"α": "η"} if notation.rate == "eta" else symbols


def parameter_name(index: int) -> str:
    """Of an entry of θ: the intercept, and then the weights."""
    symbols = symbols_of(_in_use)
    return subscripted(symbols["w1"].removesuffix("₁"), index) if index else symbols["b"]


def weights_name(count: int) -> str:
    """Of so many weights together, without the intercept."""
    return symbols_of(_in_use)[{1: "slope", 2: "pair"}.get(count, "w")]
