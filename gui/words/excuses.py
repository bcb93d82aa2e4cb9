"""Why a panel is empty, or something cannot be done."""

from core.settings import Settings
from gui.words.templates import tr

NO_POINTS = "Add some points first."
NO_MEMORY = "There is not enough memory for that. Close other programs, or use fewer points or a lower degree."


def no_probabilities(settings: Settings) -> str:
    return tr("{method} has no probabilities.", method=settings.wording.subject)
