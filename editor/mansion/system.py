"""What Qt needs from a Linux machine. Qt aborts when any of it is missing, so it is checked first.

The start-up script runs this file before any package is installed, so it imports none.
"""

import ctypes
import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

_INSTALL_COMMANDS = {
    "apt-get": ("apt-get", "install", "-y"),
    "dnf": ("dnf", "install", "-y"),
    "pacman": ("pacman", "-S", "--needed", "--noconfirm"),
}
# Each library, and its package for each of those package managers.
_FOR_DRAWING = {
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
}
_FOR_A_WINDOW = {
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
}


def _load_error(library: str) -> str:
    try:
        ctypes.CDLL(library)
    except OSError as error:
        return str(error)
    return ""


def missing_libraries(*, window: bool) -> list[str]:
    """The system libraries that cannot be loaded, of those that Qt needs to draw or to open a `window`."""
    needed = (_FOR_DRAWING | _FOR_A_WINDOW if window else _FOR_DRAWING) if sys.platform == "linux" else {}
    return [library for library in needed if _load_error(library)]


def install_command(libraries: list[str]) -> list[str]:
    """The command that installs those libraries, or an empty list if the package manager is unknown."""
    for column, (manager, command) in enumerate(_INSTALL_COMMANDS.items()):
        if shutil.which(manager):
            return [*command, *dict.fromkeys((_FOR_DRAWING | _FOR_A_WINDOW)[name][column] for name in libraries)]
    return []


def library_trouble(*, window: bool) -> str:
    """A message on which libraries are missing and how to get them, or "" if none is."""
    if missing := missing_libraries(window=window):
        command = install_command(missing)
        remedy = f"with:\n  sudo {' '.join(command)}" if command else "from your distribution."
        return f"Qt needs system libraries that are missing: {', '.join(missing)}. Install them {remedy}"
    if window and (qt := find_spec("PySide6")) and qt.origin:
        plugin = Path(qt.origin).parent / "Qt/plugins/platforms/libqxcb.so"
        if plugin.exists() and (error := _load_error(str(plugin))):
            return f"Qt needs a system library that is missing: {error}. Install it from your distribution."
    return ""


def window_trouble() -> str:
    """A message on why no window can open here, or "" if one can."""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if sys.platform != "linux":
        return ""
    if (platform and not platform.startswith("xcb")) or (not platform and os.environ.get("WAYLAND_DISPLAY")):
        return library_trouble(window=False)
    if not (display := os.environ.get("DISPLAY")):
        return "There is no display to open a window on. The `mansion` command works without one."
    if trouble := library_trouble(window=True):
        return trouble
    return (
        "" if _display_answers() else f"The display {display} does not answer. The `mansion` command works without one."
    )


def _display_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    failed = xcb.xcb_connection_has_error(connection)
    xcb.xcb_disconnect(connection)
    return not failed
