"""How scenes and lessons of earlier formats are brought up to date."""

from dataclasses import replace

from core.settings import Settings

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


def settings_of_version_1(settings: Settings) -> Settings:
    """It standardized raw powers. Its run keeps them, so that every recorded step can still be taken again."""
    return replace(settings, raw_powers=settings.standardize and settings.degree > 1)
