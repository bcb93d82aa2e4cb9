"""Where the program's own files are."""

from pathlib import Path

from core.phrases import Phrase

ROOT = Path(__file__).resolve().parents[2]  # the checkout, the installed package, or the inside of a download
ASSETS = ROOT / "assets"
LICENCES = ROOT / "licences"  # of whatever a download bundles; there is none elsewhere

# The built-in lessons' names and titles, by topic.
TOPICS = {
    Phrase("The model"): {
        "least-squares": Phrase("Why not a straight line?"),
        "sigmoid": Phrase("The sigmoid"),
        "surface": Phrase("Where is the sigmoid?"),
        "likelihood": Phrase("Likelihood and loss"),
        "reading-a-fit": Phrase("Reading a fit"),
    },
    Phrase("Training"): {
        "one-step": Phrase("One step by hand"),
        "learning-rate": Phrase("The learning rate"),
        "scaling": Phrase("Scaling the features"),
        "mini-batches": Phrase("Mini-batches"),
        "perceptron": Phrase("The perceptron"),
    },
    Phrase("Overfitting and penalties"): {
        "separable": Phrase("Separable data"),
        "penalty": Phrase("The L2 penalty"),
        "overfitting": Phrase("Overfitting"),
        "l1": Phrase("The L1 penalty"),
    },
    Phrase("Decisions"): {
        "threshold": Phrase("The threshold"),
        "base-rate": Phrase("The base rate"),
        "calibration": Phrase("Calibration"),
    },
}
LESSONS = {name: title for lessons in TOPICS.values() for name, title in lessons.items()}


def lesson_path(name: str) -> Path:
    return ASSETS / "lessons" / f"{name}.toml"
