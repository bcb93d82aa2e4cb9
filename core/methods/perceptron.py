"""The perceptron: θ ← θ + α·(y - ŷ)·x̃ for each point in turn. In place of a loss it counts the points it gets wrong."""

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..model.objective import Objective
from ..phrases import Phrase
from .method import Goal, Has, Method, Stop, Update, Wording


class Perceptron(Method):
    has = Has(
        probabilities=False, loss=False, rate=True, plain_steps=False, safe_rate=False, penalty=False, optimum=False
    )
    wording = Wording(
        title=Phrase("Perceptron"),
        subject=Phrase("The perceptron"),
        rule="{θ} ← {θ} − {α} {δ}",
        outlook={
            "diverged": Phrase("Diverged: the steps are so large that the scores overflow."),
            "no-mistakes": Phrase("Halted: the perceptron made a whole pass without a mistake."),
            "complete": Phrase("Separable: the perceptron will halt once it makes a pass without a mistake."),
            "one-class": Phrase("Only one class: the perceptron will halt once it makes a pass without a mistake."),
            "quasi-complete": Phrase("The classes touch: the perceptron will never settle."),
            "unknown": Phrase("Too close to call: rounding error decides whether the perceptron can ever settle."),
            "overlap": Phrase("The classes overlap: the perceptron will never settle."),
        },
        gradient="{δ}",
        error="ŷ − y",
    )

    def __init__(self, objective: Objective, *, learning_rate: float, **_: object) -> None:
        super().__init__(objective)
        self.rate = learning_rate

    def walk(self, theta: Floats, offset: int, count: int) -> tuple[Floats, Floats]:
        X, y = self.objective.X, self.objective.y
        wrong = _mistakes(self.objective, theta)
        n_wrong = np.count_nonzero(wrong)
        path, counts = [theta], [n_wrong]
        for step in range(offset, offset + count):
            row = step % len(y)
            if wrong[row]:
                theta = theta + (self.rate if y[row] else -self.rate) * X[row]
                wrong = _mistakes(self.objective, theta)
                n_wrong = np.count_nonzero(wrong)
            path.append(theta)
            counts.append(n_wrong)
        return np.array(path), np.array(counts, dtype=float)

    def stop(self, thetas: Floats, losses: Floats, goal: Goal | None) -> Stop | None:
        flawless = np.flatnonzero(losses == 0)
        if not flawless.size:
            return None
        return int(flawless[0]) + len(self.objective.y), "no-mistakes"  # it takes one more pass to find out

    def explain(self, theta: Floats, offset: int) -> Update:
        rows = self.rows_used(offset)
        X, y = self.objective.X, self.objective.y
        errors = self.errors((X @ theta)[rows], y[rows])  # the very sums that `walk` makes, in case of a tie
        if errors[0]:
            remark = Phrase("ŷ = {guess} and y = {label}: a mistake, so the line moves.")
        else:
            remark = Phrase("ŷ = {guess} and y = {label}: right, so nothing changes.")
        label, part = int(y[rows[0]]), errors @ X[rows]
        values = {"guess": label + int(errors[0]), "label": label}
        return Update(rows, 1.0, part, np.zeros(len(theta)), part, self.rate, (remark, values))

    def script(self) -> str:
        return _SCRIPT.format(rate=self.rate)

    def scikit_learn(self) -> tuple[str, str, str]:
        line = "return Perceptron(eta0=rate, shuffle=False, tol=None).fit(X[:, 1:], y)"
        return "Perceptron", line, "The same rule, from zero weights."

    def rows_used(self, offset: int) -> Ints:
        return np.array([offset % len(self.objective.y)])

    @staticmethod
    def errors(z: Floats, y: Bools) -> Floats:
        return np.subtract(z >= 0, y, dtype=float)

    @staticmethod
    def losses(objective: Objective, thetas: Floats) -> Floats:
        """Most steps change nothing, so only the others are counted afresh."""
        changed = np.append(True, (thetas[1:] != thetas[:-1]).any(axis=1))
        counts = [np.count_nonzero(_mistakes(objective, theta)) for theta in thetas[changed]]
        return np.repeat(np.array(counts, dtype=float), np.diff(np.flatnonzero(changed), append=len(thetas)))


def _mistakes(objective: Objective, theta: Floats) -> Bools:
    return np.not_equal(objective.X @ theta >= 0, objective.y)


_SCRIPT = """
rate = {rate!r}
for step in range(steps):
    i = step % N
    theta = theta + rate * (y[i] - ((X @ theta)[i] >= 0)) * X[i]
"""
