"""Why a panel is empty."""

from core.settings import Settings
from gui.words.templates import tr

NO_POINTS = "Add some points first."


def no_probabilities(settings: Settings) -> str:
    return tr("{method} has no probabilities.", method=settings.wording.subject)
