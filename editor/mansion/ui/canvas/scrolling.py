"""Telling a mouse wheel from a trackpad, by the scroll events that each sends.

The event's device and pixel delta do not tell. On macOS a wheel has a pixel delta too, and a device stays marked as a
trackpad once it has scrolled like one. On Windows, neither has a pixel delta.
"""

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent

NOTCH = 120
"""The angle delta of one click of a wheel, in eighths of a degree."""
_SAME_SWIPE_MS = 400
_PLATFORMS_WITH_PHASES = ("cocoa", "wayland")


class WheelDetector:
    """Follows one widget's scroll events, and says which come from a mouse wheel.

    On macOS and Wayland, only a swipe has scroll phases. On Windows and X11 nothing has, so a wheel is known by its
    whole notches. A swipe may hit a whole notch by chance, so one that closely follows a swipe is part of it.
    """

    def __init__(self, platform: str) -> None:
        """`platform` is the name of Qt's platform plugin, such as "xcb"."""
        self._has_phases = platform.startswith(_PLATFORMS_WITH_PHASES)
        self._last_swipe_ms: int | None = None

    def is_wheel(self, event: QWheelEvent) -> bool:
        """Whether an event comes from a wheel. Call it for every scroll event, in order."""
        if event.phase() != Qt.ScrollPhase.NoScrollPhase:
            return False
        if self._has_phases:
            return True
        angle, now = event.angleDelta(), event.timestamp()
        in_swipe = self._last_swipe_ms is not None and 0 <= now - self._last_swipe_ms < _SAME_SWIPE_MS
        if in_swipe or angle.x() % NOTCH or angle.y() % NOTCH:
            self._last_swipe_ms = now
            return False
        return True
