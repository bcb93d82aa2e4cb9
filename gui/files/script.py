"""A short Python program that repeats the current leg in NumPy.

A method's own lines may use X, y, s, N, theta and steps; and if it has a loss, ridge, sigmoid, objective and gradient.
"""

import re
from pathlib import Path
from textwrap import indent

import numpy as np

from core.limits import require
from core.model.features import Features
from core.progress import report_progress
from core.scene.frame import Frame
from core.settings import Settings
from gui.files.disk import replacing
from gui.words.notation import Preset, in_use

# What a preset calls the script's variables, where it differs.
_NAMES: dict[Preset, dict[str, str]] = {
    "w": {},
    "theta": {"N": "m", "p": "h", "sigmoid": "g", "objective": "J"},
    "beta": {"N": "n", "p": "p_hat", "theta": "beta"},
}

_HEAD = '''"""{method}, as run in Logit Lab. Needs only NumPy."""

{imports}import numpy as np

features = {features!a}
classes = {classes!a}

# A row for each training point: its features, then its class.
data = np.loadtxt("""
'''

_TAIL = '''""".splitlines(), ndmin=2)
x, y = data[:, :-1], data[:, -1]
N, s = len(y), 2 * y - 1

{design}

theta = np.array({start})  # the intercept, then the weights
steps = {steps}
{objective}{loop}
{model}
print("bias:", bias)
print("weights:", weights.tolist())


def scikit_learn():
    """{peer_note}"""
    from sklearn.linear_model import {peer}

{peer_lines}
'''

_OBJECTIVE = """{penalty}

def sigmoid(z):
    return np.exp(-np.logaddexp(0, -z))


def objective(theta):
    return np.logaddexp(0, -s * (X @ theta)).sum(){mean} + penalty(theta)


def gradient(theta):
    errors = -s * sigmoid(-s * (X @ theta))  # p - y, without rounding p to 1
    return X.T @ errors{mean} + ridge * theta

"""

_RAW_MODEL = "bias, weights = theta[0], theta[1:]"
_STANDARDIZED_MODEL = """weights = theta[1:] / sd  # in the data's own units
bias = theta[0] - weights @ mean"""
_UNFOLDED_MODEL = """# Back to the data's own units, in powers of (x - origin), by the binomial theorem.
origin = np.array({origin})
scaled = np.append(theta[0] - theta[1:] / sd @ mean, theta[1:] / sd)
powers = np.vstack([np.zeros(len(origin), int), powers])
coefficients = np.zeros(len(powers))
for old, coefficient in zip(powers, scaled):
    for k, new in enumerate(powers):
        if (new <= old).all():
            ways = np.prod([math.comb(a, b) for a, b in zip(old, new)])
            coefficients[k] += coefficient * ways * np.prod(((origin - centre) / scale) ** (old - new) / scale**new)
bias, weights = coefficients[0], coefficients[1:]
print("origin:", origin.tolist())"""


def save_script(frame: Frame, path: Path) -> None:
    """Names from the user's data appear only inside escaped string literals."""
    require(frame.n_training, "There are no training points to write a script for.")
    (design, _), data = frame.recipe(), frame.scene.data
    head = _HEAD.format(
        method=frame.scene.settings.wording.title,
        imports="import math\n\n" if _centres(frame.scene.settings) else "",
        features=list(data.input_names),
        classes=list(data.class_names),
    )
    with replacing(path) as file:
        file.write(head.encode())
        for first in range(0, len(design.y), 1024):
            report_progress(first / len(design.y))
            batch = zip(design.x[first : first + 1024].tolist(), design.y[first : first + 1024].tolist(), strict=True)
            file.write("".join(f"{' '.join(map(repr, point))} {label:d}\n" for point, label in batch).encode())
        file.write(_in_notation(_tail(frame)).encode())


def _in_notation(code: str) -> str:
    """Only for code that holds none of the user's names."""
    names = _NAMES[in_use().preset]
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), code)


def _tail(frame: Frame) -> str:
    scene, settings, (design, method) = frame.scene, frame.scene.settings, frame.recipe()
    objective = _OBJECTIVE.format(penalty=method.objective.penalty.script(), mean="" if settings.sum else " / N")
    model = _STANDARDIZED_MODEL if settings.standardize else _RAW_MODEL
    if _centres(settings):
        model = _UNFOLDED_MODEL.format(origin=frame.exact_origin.tolist())
    peer, peer_lines, peer_note = method.scikit_learn()
    return _TAIL.format(
        design="\n".join(_design_lines(design.features, scene.data.n_features, settings)),
        start=scene.leg.start.tolist(),
        steps=scene.offset,
        objective=objective if frame.has.loss else "",
        loop=method.script(),
        model=model,
        peer=peer,
        peer_lines=indent(peer_lines, "    "),
        peer_note=peer_note,
    )


def _centres(settings: Settings) -> bool:
    """Whether the coordinates are standardized before their powers are formed."""
    return settings.standardize and settings.degree > 1 and not settings.raw_powers


def _design_lines(features: Features, n_features: int, settings: Settings) -> list[str]:
    lines = ["terms = x"]
    if settings.degree > 1:
        lines = [f"powers = {[[term.count(j) for j in range(n_features)] for term in features.terms[1:]]}"]
        base = "x"
        if _centres(settings):
            lines += [
                "centre, scale = x.mean(axis=0), x.std(axis=0)  # before the powers, which years or dates would ruin",
                *(
                    f"scale[{j}] = np.inf  # a constant feature"
                    for j in range(n_features)
                    if np.isinf(features.sd[j + 1])
                ),
            ]
            base = "((x - centre) / scale)"
        lines.append(f"terms = np.column_stack([({base} ** power).prod(axis=1) for power in powers])")
    if not settings.standardize:
        return [*lines, "X = np.column_stack([np.ones(N), terms])"]
    lines.append("mean, sd = terms.mean(axis=0), terms.std(axis=0)")
    if constant := np.flatnonzero(np.isinf(features.sd[1:])).tolist():
        lines.append(f"sd[{constant}] = np.inf  # a constant column gets no weight")
    return [*lines, "X = np.column_stack([np.ones(N), (terms - mean) / sd])"]
