"""What scenes and lessons of earlier formats called things."""

# Version 1 named the enlarged panel by its English title.
_PANEL_IDS = {
    "Canvas": "canvas",
    "Training tab": "training-tab",
    "Loss": "loss",
    "Weight norm": "weight-norm",
    "Threshold tab": "threshold-tab",
    "Scores": "scores",
    "Confusion matrix": "confusion-matrix",
    "Threshold curve": "threshold-curve",
    "Total cost": "total-cost",
    "Step": "step",
    "Landscape": "landscape",
}


def panel_id(name: str) -> str:
    return _PANEL_IDS.get(name, name)
