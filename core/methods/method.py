"""What every method must say of itself. Nothing outside a method's own file asks which method it is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple

from .. import logistic
from ..arrays import Bools, Floats, Ints
from ..model.objective import Objective
from ..phrases import Phrase

StopReason = Literal["converged", "diverged", "no-mistakes", "stalled", "step-limit"]
Stop = tuple[int, StopReason]


class Goal(NamedTuple):
    """The training scores and J at the optimum."""

    scores: Floats
    objective: float


@dataclass(frozen=True)
class Has:
    """What a method has, and so which controls and panels apply to it.

    probabilities: its scores are log-odds, so there is a p, a likelihood and a threshold.
    loss: it is measured by the loss, and not by a count of mistakes.
    rate: it takes a learning rate.
    plain_steps: its steps are α times a gradient of J, so what theory says of descent holds for it.
    safe_rate: below some rate, its every step lowers J.
    penalty: it heeds the L2 penalty.
    optimum: it seeks the lowest point of J.
    l1: it heeds the L1 penalty, by shrinking the weights after each step.
    batches: each step draws a batch of points.
    """

    probabilities: bool
    loss: bool
    rate: bool
    plain_steps: bool
    safe_rate: bool
    penalty: bool
    optimum: bool
    l1: bool = False
    batches: bool = False


@dataclass(frozen=True)
class Wording:
    """How a method is spoken of. These are templates; a symbol in braces is written in the lecturer's notation.

    title, subject: its name in a list, and at the start of a sentence.
    rule: its update, in terms of the gradient g.
    outlook: what to expect of it. With an optimum, the keys are "at the start" and "under way", and {fact} says
        that the optimum exists, and {steps} how large a batch is.
        Without, they are its stop reasons and the kinds of separation.
    gradient: the symbol for g, which is {δ} where it is not the whole objective's.
    error: what multiplies a point's row in g.
    length, length_name: what multiplies the direction, as a symbol and in the copied table's words.
    direction, direction_name: the same for the direction, if that is not g itself.
    """

    title: str
    subject: str
    rule: str
    outlook: Mapping[str, str]
    gradient: str = "{g}"
    error: str = "{p} − y"
    length: str = "{α}"
    length_name: str = Phrase("learning rate")
    direction: str = ""
    direction_name: str = ""


@dataclass(frozen=True, eq=False)
class Update:
    """One step taken apart: new theta = theta - length · direction, which an L1 penalty then shrinks.

    rows: the rows of X that are used, or None for all.
    per_point: what each of those counts for.
    data_part, penalty_part: they add up to the gradient.
    remark: a template and its values, if there is more to say.
    """

    rows: Ints | None
    per_point: float
    data_part: Floats
    penalty_part: Floats
    direction: Floats
    length: float
    remark: tuple[str, Mapping[str, object]] = field(default=("", {}))

    @property
    def gradient(self) -> Floats:
        return self.data_part + self.penalty_part


class Method(ABC):
    """A rule for stepping on an objective. It is given every setting by name, and takes those that it needs."""

    has: ClassVar[Has]
    wording: ClassVar[Wording]
    first_walk: ClassVar[int] = 64  # steps that are worth taking before a first look at whether to stop
    passes: ClassVar[int] = 1  # over the design matrix, that a step costs about as much as
    divides_penalty = False  # whether a step carries only one point's part of the penalty

    def __init__(self, objective: Objective, **_: object) -> None:
        self.objective, self.penalty = objective, objective.penalty

    @abstractmethod
    def walk(self, theta: Floats, offset: int, count: int) -> tuple[Floats, Floats]:
        """Take `count` steps from `theta`, which is `offset` steps into its leg.

        Returns the weights and the loss at the start and after each step. The weights must not depend on how a run
        is cut into walks.
        """

    @abstractmethod
    def stop(self, thetas: Floats, losses: Floats, goal: Goal | None) -> Stop | None:
        """How many steps into this walk the run ends, and why. There is a goal if there is an optimum."""

    @abstractmethod
    def explain(self, theta: Floats, offset: int) -> Update:
        """The step that `walk` would take from here."""

    @abstractmethod
    def script(self) -> str:
        """Its loop in the exported script, where gui/files/script.py defines the names that it may use."""

    def scikit_learn(self) -> tuple[str, str, str]:
        """Its counterpart in the exported script: the class, the lines that return it fitted, and what that gives."""
        penalty = self.objective.penalty
        solver = '"saga", random_state=0, max_iter=100_000' if penalty.l1 else '"newton-cg", max_iter=1000'
        columns = "X" if penalty.covers_intercept else "X[:, 1:]"
        lines = (
            f"model = LogisticRegression(solver={solver}, tol=1e-10, fit_intercept={not penalty.covers_intercept})\n"
            f"{penalty.scikit_learn(self.objective.summed)}"
            f"return model.fit({columns}, y)"
        )
        return "LogisticRegression", lines, "The optimum that this run heads for, if there is one, in the units of X."

    def rest(self) -> None:  # noqa: B027
        """Let go of any large arrays that the next walk can make again."""

    def rows_used(self, offset: int) -> Ints | None:
        """The rows of X that the step from `offset` uses, or None for all."""
        return None

    @staticmethod
    def errors(z: Floats, y: Bools) -> Floats:
        """How hard each point pulls, and which way."""
        return logistic.errors(z, y)

    @staticmethod
    def losses(objective: Objective, thetas: Floats) -> Floats:
        """How badly each theta does on some points, in this method's own measure."""
        return objective.losses(thetas)
