"""What the program remembers from one run to the next."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, get_args

from platformdirs import user_config_path, user_data_path
from PySide6.QtCore import QSettings, QSize

from mansion.edit.snapping import Snap
from mansion.errors import MansionError
from mansion.render.styles import STYLES
from mansion.storage.house_rules import load_house_rules, save_house_rules
from mansion.ui.state.view_state import GROUPS, ViewController, ViewState

_PROGRAM = "mansion-editor"
_MOST_RECENT = 10
FIRST_SIZE = QSize(1500, 940)
SNAP_STEPS = (1, 0.5, 0.25, 0)

ScrollMode = Literal["by_device", "zoom", "pan"]
"""What scrolling over the canvas does. With "by_device", a mouse wheel zooms and a trackpad pans."""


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
    """Store the snap step, style, numbers and hidden layers, but not hidden groups, whose items would seem lost."""
    stored = settings()  # each of these writes the whole file as it goes
    stored.setValue("snap", f"{view_state.snap.step:g}")
    stored.setValue("hidden", " ".join(sorted(view_state.hidden.difference(GROUPS) | {"cones"})))
    stored.setValue("style", view_state.style)
    stored.setValue("numbered", " ".join(sorted(view_state.numbered)))


def restore_view_settings(view: ViewController) -> None:
    """Apply the stored snap step, style, numbers and hidden layers to a view."""
    step = next((step for step in SNAP_STEPS if f"{step:g}" == settings().value("snap")), Snap().step)
    hidden = frozenset(str(settings().value("hidden", "cones")).split())
    # Settings from the first release have the numbers among the hidden layers.
    numbered = frozenset(str(settings().value("numbered", "" if "numbers" in hidden else "one_phase")).split())
    view.set(snap=Snap(step), hidden=hidden - {"numbers"}, numbered=numbered, style=stored_style("style", STYLES[0]))


def stored_style(key: str, default: str) -> str:
    """The style that is stored under a key, or the default if none is."""
    return next((style for style in STYLES if style == settings().value(key)), default)


def scroll_mode() -> ScrollMode:
    """What the user has chosen that scrolling over the canvas does."""
    stored = settings().value("scroll")
    modes: tuple[ScrollMode, ...] = get_args(ScrollMode)
    return next((mode for mode in modes if mode == stored), "by_device")


def set_scroll_mode(mode: ScrollMode) -> None:
    """Store what scrolling over the canvas does, for every window."""
    settings().setValue("scroll", mode)


def _default_house_rules_file() -> Path:
    return user_config_path(_PROGRAM, appauthor=False) / "house-rules.json"


def has_default_house_rules() -> bool:
    """Whether house rules are stored for new mansions, even if they cannot be read."""
    return os.path.exists(_default_house_rules_file())  # noqa: PTH110 - never raises


def default_house_rules() -> dict[str, float]:
    """The house rules that a new mansion starts with. Raises `MansionError` if their file cannot be read."""
    return load_house_rules(_default_house_rules_file()) if has_default_house_rules() else {}


def set_default_house_rules(house_rules: Mapping[str, float]) -> None:
    """Store the house rules that a new mansion starts with, which may be none. Raises `MansionError` on failure."""
    path = _default_house_rules_file()
    try:
        if house_rules:
            path.parent.mkdir(parents=True, exist_ok=True)
            save_house_rules(house_rules, path)
        else:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise MansionError(f"{path}: cannot be changed: {error.strerror or error}") from error
