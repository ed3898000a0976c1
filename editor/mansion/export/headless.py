"""Qt for drawing where there may be no display."""

import os
import sys
from functools import cache

from mansion.errors import MansionError
from mansion.system import library_trouble


def qt_platform(system: str, requested: str) -> str:
    """The Qt platform to draw on, given `sys.platform` and the value of QT_QPA_PLATFORM.

    On Windows the offscreen platform sees none of the system's fonts, and the native one needs no display.
    """
    return "windows" if system == "win32" and not requested.startswith("offscreen") else "offscreen"


@cache
def start_qt() -> object:
    """Start Qt, on the main thread and before importing anything that draws. The cache keeps the application alive."""
    if trouble := library_trouble(window=False):
        raise MansionError(trouble)
    from PySide6.QtGui import QGuiApplication

    platform = qt_platform(sys.platform, os.environ.get("QT_QPA_PLATFORM", ""))
    return QGuiApplication.instance() or QGuiApplication(["mansion", "-platform", platform])
