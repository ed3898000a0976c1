"""Qt for drawing where there may be no display."""

from functools import cache

from mansion.errors import MansionError
from mansion.system import library_trouble


@cache
def start_qt() -> object:
    """Call this before importing anything that draws. The cache keeps the application alive."""
    if trouble := library_trouble(window=False):
        raise MansionError(trouble)
    from PySide6.QtGui import QGuiApplication

    return QGuiApplication.instance() or QGuiApplication(["mansion", "-platform", "offscreen"])
