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
    return user_data_path(_PROGRAM, appauthor=False)


def settings() -> QSettings:
    return QSettings(str(user_config_path(_PROGRAM, appauthor=False) / "settings.ini"), QSettings.Format.IniFormat)


def recent_files() -> list[Path]:
    stored = settings().value("recent") or []
    return [Path(name) for name in ([stored] if isinstance(stored, str) else stored)]


def remember_file(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    settings().setValue("recent", [str(each) for each in paths][:_MOST_RECENT])


def usual_folder() -> Path:
    return next((path.parent for path in recent_files() if path.parent.is_dir()), Path.home())


def save_view_settings(view_state: ViewState) -> None:
    """Hidden groups of items are not kept: the next mansion would seem to have lost them."""
    settings().setValue("snap", f"{view_state.snap.step:g}")
    settings().setValue("hidden", " ".join(sorted(view_state.hidden.difference(GROUPS) | {"cones"})))


def restore_view_settings(view: ViewController) -> None:
    step = next((step for step in SNAP_STEPS if f"{step:g}" == settings().value("snap")), Snap().step)
    view.set(snap=Snap(step), hidden=frozenset(str(settings().value("hidden", "cones")).split()))
