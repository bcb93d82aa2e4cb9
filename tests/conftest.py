import os

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["LANGUAGE"] = "en"  # whatever the computer's

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    max_examples=40,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def qapp():
    """The program's own, in place of pytest-qt's, which has no fonts on Windows."""
    from gui.application import application

    return application()


@pytest.fixture
def user(qapp, qtbot, tmp_path):
    """A lecturer at an empty window. Any exception or Qt warning in the window fails the test."""
    from lecturer import Lecturer

    lecturer = Lecturer(tmp_path / "home")
    yield lecturer
    lecturer.close()


@pytest.fixture(autouse=True)
def usual_wording():
    yield
    from gui.words import language, notation

    notation.use(notation.Notation())
    language.use(language.ENGLISH)
