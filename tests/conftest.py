import gc
import os

import pytest
from hypothesis import HealthCheck, settings
from PySide6.QtGui import QGuiApplication

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spare the garbage collector from searching the imported modules and the caches again and again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def _application(qapp):
    """An export would otherwise start an application that cannot show windows."""


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty folder for the editor's settings, backups and recovery files, in this process and those it starts."""
    folder = tmp_path / "home"
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(folder))  # for platformdirs on Windows
    for kind in ("config", "data"):
        monkeypatch.setenv(f"XDG_{kind.upper()}_HOME", str(folder))
        monkeypatch.setattr(f"mansion.ui.state.preferences.user_{kind}_path", lambda name, **_: folder / name)
    return folder


@pytest.fixture
def users(home, qtbot):
    """Opens a window for each call, on a file or else on the welcome page."""
    from driver import User

    made = []
    gc.disable()  # as in the program: a collection on a job's thread could destroy a Qt object
    yield lambda *arguments, **options: made.append(User(*arguments, **options)) or made[-1]
    try:
        for each in made:
            each.leave()
    finally:
        QGuiApplication.clipboard().clear()  # off screen, Qt would free what was copied after Python has gone
        gc.collect(1)
        gc.enable()


@pytest.fixture
def user(users):
    """Someone in front of a new, empty mansion."""
    someone = users()
    someone.press("Ctrl+N")
    return someone
