"""Where the program's own files are."""

from pathlib import Path

ASSETS = Path(__file__).resolve().parents[2] / "assets"

LESSONS = {
    "sigmoid": "The sigmoid",
    "one-step": "One step by hand",
    "likelihood": "Likelihood and loss",
    "learning-rate": "The learning rate",
    "separable": "Separable data",
    "penalty": "The L2 penalty",
    "l1": "The L1 penalty",
    "mini-batches": "Mini-batches",
    "threshold": "The threshold",
    "base-rate": "The base rate",
    "calibration": "Calibration",
    "reading-a-fit": "Reading a fit",
    "perceptron": "The perceptron",
    "scaling": "Scaling the features",
    "overfitting": "Overfitting",
}


def lesson_path(name: str) -> Path:
    return ASSETS / "lessons" / f"{name}.toml"
