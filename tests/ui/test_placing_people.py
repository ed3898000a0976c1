"""Placing several people in a row, and what the Inspector and the findings then show."""

from PySide6.QtCore import QPoint

from driver import named
from named_items import civilian, guard, line, mansion_of, post, room

HALL = room("hall", 0, 0, 12, 8, "hallway")


def test_the_tool_stays_in_hand_and_each_figure_is_one_undo_step(user):
    user.open(mansion_of(HALL))
    user.press("G")
    user.click(1, 1)
    user.click(3, 1)
    user.click_on("Back and forth")
    for y in (3, 5):
        user.click(1, y)
        user.double_click(6, y)
    assert [each.route.kind for each in user.mansion.guards] == ["stationary"] * 2 + ["back_and_forth"] * 2
    user.press("Ctrl+Z", "Esc")
    assert (len(user.mansion.guards), user.canvas.tool.key) == (3, "select")


def test_the_route_box_names_the_route_that_the_figure_has(user):
    user.open(mansion_of(HALL, guard("g", post(1, 1)), civilian("c", line((2, 2), (5, 2)), "servant")))
    user.document.select(["g"])
    user.settle()
    user.choose("Draw a new route", "Back-and-forth patrol")
    box = named(user.window, "Draw a new route")
    assert box.currentText() == "Post"
    user.click(1, 4)
    user.double_click(6, 4)
    user.settle()
    box = named(user.window, "Draw a new route")
    assert (box.currentText(), user.canvas.tool.key) == ("Back-and-forth patrol", "select")
    user.document.select(["c"])
    user.settle()
    box = named(user.window, "Draw a new route")
    assert (box.currentIndex(), box.placeholderText()) == (-1, "Back-and-forth patrol")


def test_the_fields_hold_still_as_the_description_grows_and_shrinks(user):
    user.open(mansion_of(HALL, guard("g", post(1, 1))))
    user.document.select(["g"])
    user.settle()
    field, places, texts = named(user.window, "Weapon"), set(), set()
    for points in (1, 9, 1):
        user.type("Weapon", str(points))
        user.settle()
        places.add(field.mapTo(user.window, QPoint()).y())
        texts.add(user.window.inspector.facts.text())
    assert (len(places), len(texts)) == (1, 2)


def test_a_room_that_a_fix_builds_is_selected_and_undone_in_one_step(user):
    user.open(before := mansion_of(HALL))
    user.click_on("Add a master bedroom beside Hallway")
    assert [each.kind for each in user.document.selected] == ["master_bedroom"]
    user.press("Ctrl+Z")
    assert user.mansion == before
