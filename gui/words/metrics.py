"""What the confusion matrix's metrics are called, in machine learning and in medicine."""

from core.decisions.confusion import Metric
from core.scene.scene import Vocabulary

METRIC_NAMES: dict[Vocabulary, dict[Metric, str]] = {
    "machine-learning": {
        "precision": "Precision",
        "recall": "Recall",
        "specificity": "Specificity",
        "accuracy": "Accuracy",
        "f1": "F1",
    },
    "medical": {
        "recall": "Sensitivity",
        "specificity": "Specificity",
        "precision": "PPV",
        "npv": "NPV",
        "accuracy": "Accuracy",
    },
}
VOCABULARIES: dict[Vocabulary, str] = {"machine-learning": "Precision, recall", "medical": "Sensitivity, PPV"}
FALSE_ALARM_RATE: dict[Vocabulary, str] = {"machine-learning": "False alarm rate", "medical": "1 − specificity"}

# Each metric's every name, and its formula.
METRIC_HINTS: dict[Metric, str] = {
    "accuracy": "Accuracy = (TP + TN) / all",
    "precision": "Precision, or positive predictive value (PPV) = TP / (TP + FP)",
    "recall": "Recall, or sensitivity = TP / (TP + FN)",
    "specificity": "Specificity, or 1 − false alarm rate = TN / (TN + FP)",
    "npv": "Negative predictive value (NPV), or precision of class 0 = TN / (TN + FN)",
    "f1": "F1 = 2 TP / (2 TP + FP + FN)",
}
