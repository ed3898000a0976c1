"""Keys and clicks that reach more than one widget, and what the keys are called."""

import re

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from driver import LEFT, PLAIN, named
from mansion.ui.widgets import key_names
from named_items import mansion_of, room
from samples import path_of


@pytest.mark.parametrize(
    ("typed", "keys", "row"),
    [
        ("", ["Up"], 0),
        ("", ["Down", "Down", "Up"], 1),
        ("", ["PgDown", "PgUp", "PgUp"], 0),
        ("wardrobe", ["Down", "PgDown", "Up"], 0),
        ("no such command", ["Up", "Down"], -1),
    ],
)
def test_the_arrows_stop_at_the_ends_of_the_command_list(user, typed, keys, row):
    reached = []

    def steer(dialog):
        user.type("Command", typed, dialog, enter=False)
        user.press(*keys)
        reached.append(dialog.table.currentIndex().row())
        dialog.reject()

    user.will_answer(steer)
    user.press("Ctrl+K")
    assert reached == [row]


@pytest.mark.parametrize("item", ["Recent files", "Example: cottage"])
def test_a_double_click_on_the_welcome_page_does_not_reach_the_plan(users, item):
    users(path_of("manor"))
    user = users()
    widget = named(user.window, item)
    spot = QPoint(widget.width() // 2, 10) if item == "Recent files" else widget.rect().center()
    place = widget.mapTo(user.window, spot)
    QTest.mouseDClick(user.window.windowHandle(), LEFT, PLAIN, place)
    QApplication.processEvents()
    assert (user.window.is_editing, user.document.selection, user.canvas.hasFocus()) == (True, (), True)
    QTest.mouseDClick(user.window.windowHandle(), LEFT, PLAIN, place)
    assert user.document.selection or user.document.is_modified, "a double-click that is meant for the plan"


def test_a_mac_is_told_of_its_own_keys(users, monkeypatch):
    monkeypatch.setattr(key_names, "IS_MAC", True)
    user, texts = users(), []
    user.open(mansion_of(room("a", 0, 0, 4, 5)))
    user.click(2, 2)
    assert "hold ⌘ or ⌥" in user.window.status.hint.text()
    for key in ("V", "Shift+R"):
        user.press(key)
        texts += [each.toolTip() for each in user.window.findChildren(QWidget)]
        texts += [each.text() for each in user.window.findChildren(QLabel)]
    user.will_answer(lambda dialog: (texts.extend(row.text(1) for row in dialog.table.rows), dialog.reject()))
    user.press("Ctrl+/")
    assert "The wheel, a pinch, or ⌘ and scroll" in texts
    # Qt itself spells shortcuts, such as Ctrl+S, for the system that it really runs on.
    assert [text for text in texts if re.search(r"\b(Ctrl|Alt|Enter|Backspace)\b(?!\+)", text)] == []


def test_other_systems_keep_their_keys(monkeypatch):
    monkeypatch.setattr(key_names, "IS_MAC", False)
    assert key_names.with_native_keys("Hold Ctrl or Alt") == "Hold Ctrl or Alt"
