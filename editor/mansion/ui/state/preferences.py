"""What the program remembers from one run to the next."""

from pathlib import Path

from platformdirs import user_config_path, user_data_path
from PySide6.QtCore import QSettings, QSize

from mansion.edit.snapping import Snap
from mansion.ui.state.view_state import GROUPS, ViewController, ViewState

_PROGRAM = "mansion-editor"
_MOST_RECENT = 10
FIRST_SIZE = QSize(1500, 940)
SNAP_STEPS = (1, 0.5, 0.25, 0)


def data_folder() -> Path:
    """The user's folder for backups and recovery files."""
    return user_data_path(_PROGRAM, appauthor=False)


def settings() -> QSettings:
    """The user's stored settings."""
    return QSettings(str(user_config_path(_PROGRAM, appauthor=False) / "settings.ini"), QSettings.Format.IniFormat)


def recent_files() -> list[Path]:
    """The files that were last opened or saved, the newest first."""
    stored = settings().value("recent") or []
    return [Path(name) for name in ([stored] if isinstance(stored, str) else stored)]


def remember_file(path: Path) -> None:
    """Put a file at the top of the recent files."""
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    settings().setValue("recent", [str(each) for each in paths][:_MOST_RECENT])


def usual_folder() -> Path:
    """The folder that file dialogs start in: that of a recent file, or else the home folder."""
    return next((path.parent for path in recent_files() if path.parent.is_dir()), Path.home())


def save_view_settings(view_state: ViewState) -> None:
    """Store the snap step and the hidden layers, but not hidden groups of items, which would seem to be lost."""
    settings().setValue("snap", f"{view_state.snap.step:g}")
    settings().setValue("hidden", " ".join(sorted(view_state.hidden.difference(GROUPS) | {"cones"})))


def restore_view_settings(view: ViewController) -> None:
    """Apply the stored snap step and hidden layers to a view."""
    step = next((step for step in SNAP_STEPS if f"{step:g}" == settings().value("snap")), Snap().step)
    view.set(snap=Snap(step), hidden=frozenset(str(settings().value("hidden", "cones")).split()))
