"""A short Python program that repeats the current leg in NumPy."""

from pathlib import Path

import numpy as np

from core.limits import require
from core.progress import report_progress
from core.scene.frame import Frame
from gui.files.disk import replacing
from gui.words.numbers import METHOD_NAMES

_LOOPS = {
    "gd": """
for step in range(steps):
    theta = theta - rate * gradient(theta)
""",
    "sgd": """
draws = [np.random.default_rng([{seed}, k]).integers(N, size=1024) for k in range(steps // 1024 + 1)]
for i in np.concatenate(draws)[:steps]:
    theta = theta - rate * ((sigmoid(X[i] @ theta) - y[i]) * X[i] + ridge * theta{shared})
""",
    "newton": """
for step in range(steps):
    z = X @ theta
    hessian = (X.T * sigmoid(z) * sigmoid(-z)) @ X{mean} + np.diag(ridge)
    move = np.linalg.lstsq(hessian, gradient(theta), rcond=None)[0]
    while objective(theta - move) > objective(theta) * (1 + 1e-14):  # a full step can overshoot
        move /= 2
    theta = theta - move
""",
    "perceptron": """
for step in range(steps):
    i = step % N
    theta = theta + rate * (y[i] - ((X @ theta)[i] >= 0)) * X[i]
""",
}

_OBJECTIVE = """ridge = np.array({ridge})  # each parameter's L2 penalty


def sigmoid(z):
    return np.exp(-np.logaddexp(0, -z))


def objective(theta):
    return np.logaddexp(0, -s * (X @ theta)).sum(){mean} + ridge @ theta**2 / 2


def gradient(theta):
    errors = -s * sigmoid(-s * (X @ theta))  # p - y, without rounding p to 1
    return X.T @ errors{mean} + ridge * theta

"""

_STANDARDIZE = """mean, sd = terms.mean(axis=0), terms.std(axis=0)
{constant}X = np.column_stack([np.ones(N), (terms - mean) / sd])
"""

_PROGRAM = '''"""{method}, as run in Logit Lab. Needs only NumPy."""

import numpy as np

features = {features!a}
classes = {classes!a}

# A row for each training point: its features, then its class.
data = np.loadtxt("""
\0""".splitlines(), ndmin=2)
x, y = data[:, :-1], data[:, -1]
N, s = len(y), 2 * y - 1

terms = {terms}
{design}
theta = np.array({start})  # the intercept, then the weights
{settings}
{objective}{loop}
weights = theta[1:]{to_units}
bias = theta[0]{shift}
print("bias:", bias)
print("weights:", weights.tolist())


def scikit_learn():
    """{peer_note}"""
    from sklearn.linear_model import {peer}

    return {peer_call}
'''


def save_script(frame: Frame, path: Path) -> None:
    require(frame.run.trainable, "There are no training points to write a script for.")
    design, (head, _, tail) = frame.run.design, _program(frame).rpartition("\0")
    with replacing(path) as file:
        file.write(head.encode())
        for first in range(0, len(design.y), 1024):
            report_progress(first / len(design.y))
            batch = zip(design.x[first : first + 1024].tolist(), design.y[first : first + 1024].tolist(), strict=True)
            file.write("".join(f"{' '.join(map(repr, point))} {label:d}\n" for point, label in batch).encode())
        file.write(tail.encode())


def _program(frame: Frame) -> str:
    """With a NUL where the rows go. Names from the user's data appear only inside escaped string literals."""
    scene, settings, design = frame.scene, frame.scene.settings, frame.run.design
    mean, graded, scaled = "" if settings.sum else " / N", settings.probabilistic, settings.standardize
    constant = np.flatnonzero(np.isinf(design.features.sd[1:])).tolist()
    powers = [[term.count(j) for j in range(scene.data.n_features)] for term in design.features.terms[1:]]
    strength = "np.inf" if not settings.l2 else f"1 / {settings.l2!r}" if settings.sum else f"1 / (N * {settings.l2!r})"
    fitted = "fit_intercept=False).fit(X, y)" if settings.penalize_intercept else "fit_intercept=True).fit(X[:, 1:], y)"
    return _PROGRAM.format(
        method=METHOD_NAMES[settings.method],
        features=list(scene.data.feature_names),
        classes=list(scene.data.class_names),
        terms="x" if settings.degree == 1 else f"np.column_stack([(x**power).prod(axis=1) for power in {powers}])",
        design=_STANDARDIZE.format(
            constant=f"sd[{constant}] = np.inf  # a constant column gets no weight\n" if constant else ""
        )
        if scaled
        else "X = np.column_stack([np.ones(N), terms])\n",
        start=scene.leg.start.tolist(),
        settings=f"steps = {scene.offset}"
        + ("" if settings.method == "newton" else f"\nrate = {settings.learning_rate!r}"),
        objective=_OBJECTIVE.format(ridge=frame.run.objective.ridge.tolist(), mean=mean) if graded else "",
        loop=_LOOPS[settings.method].format(seed=settings.seed, mean=mean, shared=" / N" if settings.sum else ""),
        to_units=" / sd  # in the data's own units" if scaled else "",
        shift=" - weights @ mean" if scaled else "",
        peer_note="The optimum that this run heads for, if there is one, in the units of X."
        if graded
        else "The same rule, from zero weights.",
        peer="LogisticRegression" if graded else "Perceptron",
        peer_call=f'LogisticRegression(C={strength}, solver="newton-cg", tol=1e-10, max_iter=1000, {fitted}'
        if graded
        else "Perceptron(eta0=rate, shuffle=False, tol=None).fit(X[:, 1:], y)",
    )
