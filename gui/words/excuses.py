"""Why a panel is empty, or something cannot be done."""

import errno

from core.phrases import Phrase
from core.settings import Settings
from gui.words.templates import tr

NO_POINTS = Phrase("Add some points first.")
NO_MEMORY = Phrase("There is not enough memory for that. Close other programs, or use fewer points or a lower degree.")

# The system's commonest refusals. It words the others itself.
_CAUSES = {
    errno.ENOENT: Phrase("No such file or directory"),
    errno.EACCES: Phrase("Permission denied"),
    errno.ENOSPC: Phrase("No space left on device"),
    errno.EROFS: Phrase("Read-only file system"),
    errno.EISDIR: Phrase("Is a directory"),
}


def no_probabilities(settings: Settings) -> str:
    return tr("{method} has no probabilities.", method=settings.wording.subject)


def cause_of(error: OSError) -> str:
    return _CAUSES.get(error.errno or 0) or error.strerror or str(error)
