"""Every setting, declared once. The command line, the controls, lessons and the pins' labels are made from this."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from numbers import Integral, Real
from typing import Any, Literal, TypeVar

from .limits import MAX_DEGREE, MAX_MAGNITUDE, require
from .logistic import logit
from .methods import METHODS
from .methods.method import Has, Wording
from .model.penalty import Penalty
from .phrases import Phrase

T = TypeVar("T")
Effect = Literal["continues", "restarts", "redesigns"]


@dataclass(frozen=True)
class Setting:
    """What is known of one setting. Its texts are templates, in which {value} is the value.

    title, hint: its control's name, and what it does.
    effect: a change continues the run from the boundary on screen, restarts it, or also changes the design matrix.
    label: how a run with this value is named among others; for a switch, a text for off and one for on.
    refusal: what is said of a value outside the limits, or not among the choices.
    limits: the least and the greatest value. A default of 0 is allowed too.
    choices: the values to choose from, each with its title.
    slider: the ends of its slider, which is logarithmic unless it starts at 0.
    placeholder: stands for the value in --help.
    applies: whether it makes any difference, given the other settings.
    """

    title: str
    hint: str
    effect: Effect
    label: str | tuple[str, str]
    refusal: str = Phrase("{name} cannot be {value!r}.")
    limits: tuple[float, float] | None = None
    choices: Mapping[Any, str] | None = None
    slider: tuple[float, float] | None = None
    placeholder: str | None = None
    applies: "Callable[[Settings], object]" = lambda settings: True

    def check(self, name: str, value: Any, default: object) -> None:
        """Refuse a value of the wrong kind, or outside the limits."""
        low, high = self.limits or (0, 0)
        if self.limits:
            require(isinstance(value, Real), "{name} must be a number; got {value!r}.", name=name, value=value)
            is_whole = isinstance(value, Integral) or isinstance(default, float)
            allowed = is_whole and (low <= value <= high or value == default)
        else:
            allowed = value in list(self.choices or (False, True))
        require(allowed, self.refusal, name=name, value=value, low=low, high=high)


def _declare(default: T, **facts: Any) -> T:
    return field(default=default, metadata={"setting": Setting(**facts)})


@dataclass(frozen=True)
class Settings:
    """All that shapes a run, besides the points and the start."""

    method: str = _declare(
        "gd",
        title=Phrase("Method"),
        hint=Phrase("How each step is taken"),
        effect="continues",
        label="{value}",
        refusal=Phrase("There is no method called {value!r}."),
        choices={name: method.wording.title for name, method in METHODS.items()},
    )
    learning_rate: float = _declare(
        0.1,
        title=Phrase("Learning rate {α}"),
        hint=Phrase("The size of each step"),
        effect="continues",
        label="{α} = {value}",
        refusal=Phrase("The learning rate must be positive, from {low:g} to {high:g}; got {value:g}."),
        limits=(1 / MAX_MAGNITUDE, MAX_MAGNITUDE),
        slider=(1e-3, 100),
        placeholder="A",
        applies=lambda settings: settings.has.rate,
    )
    l2: float = _declare(
        0.0,
        title=Phrase("L2 penalty {λ}"),
        hint=Phrase("How strongly large weights are held back"),
        effect="continues",
        label="{λ} = {value}",
        refusal=Phrase("The L2 penalty must be 0, or from {low:g} to {high:g}; got {value:g}."),
        limits=(1 / MAX_MAGNITUDE, MAX_MAGNITUDE),
        slider=(1e-4, 10),
        placeholder="LAMBDA",
        applies=lambda settings: settings.has.penalty,
    )
    l1: float = _declare(
        0.0,
        title=Phrase("L1 penalty {λ}₁"),
        hint=Phrase("Shrinks weights to exactly zero. Only gradient and stochastic descent can take it."),
        effect="continues",
        label="{λ}₁ = {value}",
        refusal=Phrase("The L1 penalty must be 0, or from {low:g} to {high:g}; got {value:g}."),
        limits=(1 / MAX_MAGNITUDE, MAX_MAGNITUDE),
        slider=(1e-4, 10),
        placeholder="LAMBDA",
        applies=lambda settings: settings.has.l1,
    )
    batch_size: int = _declare(
        1,
        title=Phrase("Batch size"),
        hint=Phrase("How many points each step of stochastic descent draws"),
        effect="continues",
        label=Phrase("batch of {exact}"),
        refusal=Phrase("The batch size must be a whole number from {low} to {high:,}; got {value}."),
        limits=(1, 1024),
        placeholder="N",
        applies=lambda settings: settings.has.batches,
    )
    penalize_intercept: bool = _declare(
        False,
        title=Phrase("Penalize the intercept"),
        hint=Phrase("The penalty covers {b} as well as {w}"),
        effect="continues",
        label=(Phrase("{b} free"), Phrase("{b} penalized")),
        applies=lambda settings: settings.penalized,
    )
    degree: int = _declare(
        1,
        title=Phrase("Degree"),
        hint=Phrase("Add polynomial terms, for a curved boundary"),
        effect="redesigns",
        label=Phrase("degree {value}"),
        refusal=Phrase("The degree must be from {low} to {high}; got {value}."),
        limits=(1, MAX_DEGREE),
        choices={1: Phrase("1: a straight line")} | {degree: str(degree) for degree in range(2, MAX_DEGREE + 1)},
        placeholder="D",
    )
    standardize: bool = _declare(
        False,
        title=Phrase("Standardize the features"),
        hint=Phrase("Descent and the penalty act on (x − mean) / sd"),
        effect="redesigns",
        label=(Phrase("raw"), Phrase("standardized")),
    )
    sum: bool = _declare(
        False,
        title=Phrase("Sum the losses, not their mean"),
        hint=Phrase("As many courses write it; the gradient is {N} times larger"),
        effect="restarts",
        label=(Phrase("mean"), Phrase("sum")),
    )
    held_out: float = _declare(
        0.0,
        title=Phrase("Held out"),
        hint=Phrase("The share of each class that is kept from training"),
        effect="redesigns",
        label=Phrase("{exact:.0%} held out"),
        refusal=Phrase("The held-out share must be at least 0 and below 1; got {value:g}."),
        limits=(0, math.nextafter(1, 0)),
        slider=(0, 0.5),
        placeholder="FRACTION",
    )
    seed: int = _declare(
        0,
        title=Phrase("Seed"),
        hint=Phrase("For random starts, held-out points and stochastic descent"),
        effect="redesigns",
        label=Phrase("seed {exact}"),
        refusal=Phrase("The seed must be a whole number from {low} to {high}; got {value}."),
        limits=(0, 2**31 - 1),
        placeholder="S",
    )

    # Not a choice. A scene of format version 1 formed powers before it standardized, and its steps depend on that.
    raw_powers: bool = False

    def __post_init__(self) -> None:
        for name, setting in SETTINGS.items():
            if (value := getattr(self, name)) is not (default := getattr(Settings, name)):
                setting.check(name, value, default)

    @property
    def has(self) -> Has:
        """What the method has."""
        return METHODS[self.method].has

    @property
    def wording(self) -> Wording:
        """How the method is spoken of."""
        return METHODS[self.method].wording

    @property
    def penalized(self) -> bool:
        return bool(self.penalty(1))

    @property
    def l1_in_force(self) -> float:
        return self.l1 if self.has.l1 else 0.0

    def require_l1_taken(self) -> None:
        """For where there is no verdict to say that it is ignored."""
        refusal = Phrase("{method} cannot take an L1 penalty. Use gradient or stochastic descent.")
        require(self.l1 == self.l1_in_force, refusal, method=self.wording.subject)

    def penalty(self, n_parameters: int) -> Penalty:
        """The penalty in force."""
        heeded: dict[str, Any] = vars(self) | {"l1": self.l1_in_force} if self.has.penalty else {}
        return Penalty.of(n_parameters, **heeded)

    def cut(self, threshold: float) -> float:
        """The score from which a point is called class 1."""
        return logit(threshold) if self.has.probabilities else 0.0

    def changed_to(self, other: "Settings") -> "Settings":
        """The other settings. Raw powers last only as long as the terms that they were formed for."""
        same_terms = (other.degree, other.standardize) == (self.degree, self.standardize)
        return other if same_terms else replace(other, raw_powers=False)

    def effects_of(self, other: "Settings") -> set[Effect]:
        """What changing to the other settings would do."""
        effects = {setting.effect for name, setting in SETTINGS.items() if getattr(self, name) != getattr(other, name)}
        return effects if self.raw_powers == other.raw_powers else effects | {"redesigns"}


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Settings) if each.metadata}


def require_known(names: Mapping[str, object], known: Mapping[str, object]) -> None:
    """Refuse a misspelt name, and list the right ones."""
    unknown = ", ".join(sorted(names.keys() - known.keys()))
    require(not unknown, "{unknown} is not one of: {known}.", unknown=unknown, known=", ".join(known))
