"""A route has its numbers and its full strength only while its figure is selected or pointed at."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from named_items import guard, line, mansion_of, room

HALL = mansion_of(room("hall", 0, 0, 16, 8), guard("a", line((2, 4), (7, 4))), guard("b", line((12, 4), (2, 4))))


def numbers(user):
    user.settle()
    texts = (each.text() for each in user.canvas.scene().items() if hasattr(each, "text"))
    return sorted(filter(str.isdigit, texts))


def point_at(user, widget, spot):
    QTest.mouseMove(user.window.windowHandle(), widget.mapTo(user.window, spot))


def test_numbers_follow_the_pointer_on_the_canvas_and_in_a_list_and_stay_for_the_selection(user):
    user.open(HALL)
    assert numbers(user) == []
    user.hover(10, 3.9)
    assert numbers(user) == ["1", "2", "3", "4"]
    assert user.canvas.tool.hint.startswith("G2 ")
    user.hover(10, 6)
    assert numbers(user) == []
    table = user.panel("People").table
    point_at(user, table.viewport(), table.visualItemRect(table.rows[0]).center())
    assert numbers(user) == ["1", "2"]
    point_at(user, user.window, QPoint(600, 5))
    assert numbers(user) == []
    user.click(5, 4.05)
    user.hover(10, 6)
    assert (user.document.selection, numbers(user)) == (("a",), ["1", "2"])
    user.click(5, 3.85)
    user.click(5, 3.85)
    assert user.document.selection == ("b",)


def test_a_handle_leaves_the_tag_of_the_figure_that_stands_on_it_as_it_was(user):
    def tag():
        middle = user.canvas.to_pixel(2 + 4j).toPoint()
        return user.picture().copy(middle.x() - 5, middle.y() - 5, 10, 10)

    user.open(HALL)
    before = tag()
    user.document.select(["a"])
    assert tag() == before
