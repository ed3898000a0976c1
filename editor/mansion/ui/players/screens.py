"""What is remembered of each screen: its measured scale, and whether the players' window uses it."""

import hashlib

from PySide6.QtGui import QGuiApplication, QScreen

from mansion.ui.state.preferences import settings
from mansion.words import one_line

LEAST_PIXELS, MOST_PIXELS = 5, 400
"""The pixels to an inch that a screen or a projector may have, as Qt counts pixels."""


def _pixels(screen: QScreen) -> tuple[int, int]:
    """The screen's own width and height in pixels, whatever the desktop's scaling."""
    size = screen.size() * screen.devicePixelRatio()
    return size.width(), size.height()


def _key(screen: QScreen) -> str:
    """A text that tells a screen from others, whichever socket it is in. Another resolution needs another measure."""
    identity = (screen.manufacturer(), screen.model(), screen.serialNumber()) if screen.model() else screen.name()
    # Rounded, because the size of a scaled desktop is only known to a pixel or two.
    sides = sorted(round(each / 8) for each in _pixels(screen))
    return hashlib.sha256(repr((identity, sides)).encode()).hexdigest()[:16]


def screen_title(screen: QScreen) -> str:
    """What to call a screen in a list."""
    name = one_line(screen.model() or screen.name()) or "Screen"
    return "{} ({} × {})".format(name, *_pixels(screen))


def measured_scale(screen: QScreen) -> float | None:
    """The pixels to an inch that were measured on a screen, as Qt counts pixels there, or None if none were."""
    try:
        pixels = float(str(settings().value(f"screens/{_key(screen)}/pixels_per_inch"))) / screen.devicePixelRatio()
    except ValueError:
        return None
    return pixels if LEAST_PIXELS <= pixels <= MOST_PIXELS else None


def remember_scale(screen: QScreen, pixels_per_inch: float) -> None:
    """Store what was measured on a screen, in pixels as Qt counts them there."""
    settings().setValue(f"screens/{_key(screen)}/pixels_per_inch", repr(pixels_per_inch * screen.devicePixelRatio()))


def true_scale_of(screen: QScreen) -> float | None:
    """The `measured_scale` of a screen on which true scale is switched on, or else None."""
    return measured_scale(screen) if settings().value(f"screens/{_key(screen)}/true_scale") == "on" else None


def remember_true_scale(screen: QScreen, is_on: bool) -> None:
    """Store whether a screen is to be at true scale."""
    settings().setValue(f"screens/{_key(screen)}/true_scale", "on" if is_on else "off")


def usual_screen() -> QScreen | None:
    """The screen that the players' window last filled, if it is plugged in."""
    return next((each for each in QGuiApplication.screens() if _key(each) == settings().value("players_screen")), None)


def remember_screen(screen: QScreen | None) -> None:
    """Store which screen the players' window fills, or that it fills none."""
    settings().setValue("players_screen", _key(screen) if screen else "")
