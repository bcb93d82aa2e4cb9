"""What the confusion matrix's metrics are called."""

from core.decisions.threshold import Metric

METRIC_NAMES: dict[Metric, str] = {
    "accuracy": "Accuracy",
    "precision": "Precision",
    "recall": "Recall",
    "specificity": "Specificity",
    "f1": "F1",
}
METRIC_FORMULAS: dict[Metric, str] = {
    "accuracy": "(TP + TN) / all",
    "precision": "TP / (TP + FP)",
    "recall": "TP / (TP + FN)",
    "specificity": "TN / (TN + FP)",
    "f1": "2 TP / (2 TP + FP + FN)",
}
