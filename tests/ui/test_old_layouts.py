"""Panel layouts that were stored without a version, and the panels before any layout is restored."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from mansion.ui.state import preferences
from samples import path_of


def restarted(users, user):
    QApplication.processEvents()
    preferences.settings().setValue("layout", user.window.saveState(0))
    return users(path_of("worked"))


def test_one_that_leaves_the_canvas_room_is_kept_as_it_is(users):
    first = users(path_of("worked"))
    usual = first.canvas.width()
    first.window.resizeDocks([first.window.docks.by_name["Palette"]], [300], Qt.Orientation.Horizontal)
    assert restarted(users, first).canvas.width() == first.canvas.width() < usual


@pytest.mark.parametrize("direction", [Qt.Orientation.Horizontal, Qt.Orientation.Vertical])
def test_a_swollen_one_shrinks_and_keeps_its_arrangement(users, direction):
    first = users(path_of("worked"))
    docks, usual_width = first.window.docks.by_name, first.canvas.width()
    docks["People"].close()
    first.window.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, docks["Bill"])
    QApplication.processEvents()
    swollen = "Palette" if direction == Qt.Orientation.Horizontal else "Bill"
    first.window.resizeDocks([docks[swollen]], [2000], direction)
    second = restarted(users, first)
    assert first.canvas.width() < 500 or first.canvas.height() < 250
    assert second.canvas.width() == usual_width
    assert second.canvas.height() > 300
    assert second.window.docks.by_name["People"].isHidden()
    assert second.window.dockWidgetArea(second.window.docks.by_name["Bill"]) == Qt.DockWidgetArea.BottomDockWidgetArea


def test_panels_cannot_be_opened_over_the_start_page(users):
    user = users()
    entry = user.window.menus.submenus["Panels"].menuAction()
    assert not entry.isEnabled()
    user.press("Ctrl+N")
    assert entry.isEnabled()
