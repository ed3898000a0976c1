"""A mouse wheel zooms and a trackpad pans, with the events that each system sends."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from driver import CTRL, PLAIN, SHIFT
from mansion.ui.canvas.scrolling import WheelDetector
from mansion.ui.state import preferences

NO_PHASE, SWIPING = Qt.ScrollPhase.NoScrollPhase, Qt.ScrollPhase.ScrollUpdate


def scroll(angle, phase=NO_PHASE, pixels=0, keys=PLAIN, ms=0):
    place = QPointF(200, 150)
    event = QWheelEvent(place, place, QPoint(0, pixels), QPoint(0, angle), Qt.MouseButton.NoButton, keys, phase, False)
    event.setTimestamp(ms)
    return event


@pytest.mark.parametrize(
    ("platform", "event", "is_wheel"),
    [
        ("cocoa", {"angle": 120, "pixels": 2}, True),
        ("cocoa", {"angle": 120, "pixels": 60, "phase": SWIPING}, False),
        ("wayland", {"angle": 15}, True),
        ("wayland", {"angle": 36, "pixels": 3, "phase": SWIPING}, False),
        ("windows", {"angle": -240}, True),
        ("windows", {"angle": -14}, False),
        ("xcb", {"angle": 120, "pixels": 120}, True),
        ("xcb", {"angle": 9, "pixels": 9}, False),
    ],
)
def test_each_system(platform, event, is_wheel):
    assert WheelDetector(platform).is_wheel(scroll(**event)) == is_wheel


def test_a_whole_notch_within_a_swipe_is_part_of_it():
    detector, events = WheelDetector("windows"), [(30, 0), (120, 20), (120, 40), (120, 1000)]
    assert [detector.is_wheel(scroll(angle, ms=ms)) for angle, ms in events] == [False, False, False, True]


@pytest.mark.parametrize(
    ("mode", "event", "zooms"),
    [
        (None, {}, True),
        (None, {"phase": SWIPING}, False),
        (None, {"keys": SHIFT}, False),
        ("nonsense", {}, True),
        ("pan", {}, False),
        ("pan", {"keys": CTRL}, True),
        ("zoom", {"phase": SWIPING}, True),
    ],
)
def test_the_setting_decides(user, mode, event, zooms):
    if mode:
        preferences.set_scroll_mode(mode)
    zoom, under_pointer = user.canvas.zoom, user.canvas.to_inches(QPointF(200, 150))
    QApplication.sendEvent(user.canvas.viewport(), scroll(120, **event))
    assert user.canvas.zoom == pytest.approx(zoom * 1.2 if zooms else zoom)
    assert (abs(user.canvas.to_inches(QPointF(200, 150)) - under_pointer) < 0.1) == zooms


def test_the_menu_sets_it_for_the_next_window_too(user, users):
    user.menu("scroll_pan")
    actions = users().window.menus.actions
    assert [actions[f"scroll_{mode}"].isChecked() for mode in ("by_device", "zoom", "pan")] == [False, False, True]
