"""Where the program's own files are."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]  # the checkout, the installed package, or the inside of a download
ASSETS = ROOT / "assets"
LICENCES = ROOT / "licences"  # of whatever a download bundles; there is none elsewhere

# The built-in lessons' names and titles, by topic.
TOPICS = {
    "The model": {
        "least-squares": "Why not a straight line?",
        "sigmoid": "The sigmoid",
        "surface": "Where is the sigmoid?",
        "likelihood": "Likelihood and loss",
        "reading-a-fit": "Reading a fit",
    },
    "Training": {
        "one-step": "One step by hand",
        "learning-rate": "The learning rate",
        "scaling": "Scaling the features",
        "mini-batches": "Mini-batches",
        "perceptron": "The perceptron",
    },
    "Overfitting and penalties": {
        "separable": "Separable data",
        "penalty": "The L2 penalty",
        "overfitting": "Overfitting",
        "l1": "The L1 penalty",
    },
    "Decisions": {
        "threshold": "The threshold",
        "base-rate": "The base rate",
        "calibration": "Calibration",
    },
}
LESSONS = {name: title for lessons in TOPICS.values() for name, title in lessons.items()}


def lesson_path(name: str) -> Path:
    return ASSETS / "lessons" / f"{name}.toml"
