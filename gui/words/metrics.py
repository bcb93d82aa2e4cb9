"""What the confusion matrix's metrics are called, in machine learning and in medicine."""

from core.decisions.confusion import Metric
from core.phrases import Phrase
from core.scene.scene import Vocabulary

METRIC_NAMES: dict[Vocabulary, dict[Metric, str]] = {
    "machine-learning": {
        "precision": Phrase("Precision"),
        "recall": Phrase("Recall"),
        "specificity": Phrase("Specificity"),
        "accuracy": Phrase("Accuracy"),
        "f1": "F1",
    },
    "medical": {
        "recall": Phrase("Sensitivity"),
        "specificity": Phrase("Specificity"),
        "precision": Phrase("PPV"),
        "npv": Phrase("NPV"),
        "accuracy": Phrase("Accuracy"),
    },
}
VOCABULARIES: dict[Vocabulary, str] = {
    "machine-learning": Phrase("Precision, recall"),
    "medical": Phrase("Sensitivity, PPV"),
}
FALSE_ALARM_RATE: dict[Vocabulary, str] = {
    "machine-learning": Phrase("False alarm rate"),
    "medical": Phrase("1 − specificity"),
}

# Each metric's every name, and its formula.
METRIC_HINTS: dict[Metric, str] = {
    "accuracy": Phrase("Accuracy = (TP + TN) / all"),
    "precision": Phrase("Precision, or positive predictive value (PPV) = TP / (TP + FP)"),
    "recall": Phrase("Recall, or sensitivity = TP / (TP + FN)"),
    "specificity": Phrase("Specificity, or 1 − false alarm rate = TN / (TN + FP)"),
    "npv": Phrase("Negative predictive value (NPV), or precision of class 0 = TN / (TN + FN)"),
    "f1": Phrase("F1 = 2 TP / (2 TP + FP + FN)"),
}
