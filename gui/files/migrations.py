"""How scenes and lessons of earlier formats are brought up to date."""

from dataclasses import replace

from core.scene.scene import ThresholdPage, View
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


_PAGES: dict[str, ThresholdPage] = {
    "scores": "scores",
    "roc": "curves",
    "threshold-curve": "curves",
    "total-cost": "costs",
    "crowd": "prevalence",
}


def on_the_matching_page(view: View, names_a_curve: bool, names_costs: bool) -> View:
    """For a view that names no page of the Threshold tab, which in version 1 had none: that of what it does name."""
    enlarged = _PANEL_IDS.get(view.enlarged, view.enlarged)
    if enlarged == "threshold-curve" and view.curve == "roc":
        enlarged = "roc"
    page = view.threshold_page
    if names_a_curve or names_costs:
        page = "curves" if names_a_curve else "costs"
    return replace(view, enlarged=enlarged, threshold_page=_PAGES.get(enlarged, page))


def view_of_version_1(view: View, costs: tuple[float, float]) -> View:
    """One that was saved on the landscape keeps the slice and the Hessian that it showed."""
    if view.tab == "landscape":
        view = replace(view, sliced=True, hessian=True)
    return on_the_matching_page(view, view.curve != "roc", costs != (1, 1))


def settings_of_version_1(settings: Settings) -> Settings:
    """It standardized raw powers. Its run keeps them, so that every recorded step can still be taken again."""
    return replace(settings, raw_powers=settings.standardize and settings.degree > 1)
