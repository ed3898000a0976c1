"""The bars that float over the plan: what they cover, and what they say."""

import pytest
from PySide6.QtCore import QPointF

from driver import named
from mansion.edit.items import add_items
from mansion.generate.furnishing.furnish import ALREADY_FURNISHED, FurnishedRoom, Furnishing
from mansion.geometry.plane import Box
from mansion.model.items import Light
from mansion.ui.generate.furnish_tool import describe_furnishing
from named_items import mansion_of, room

TALL = mansion_of(room("north", 0, 0, 6, 12, "bedroom"), room("south", 0, 12, 6, 24, "kitchen"))


def test_the_furnishing_bar_covers_no_room_of_a_fitted_plan(user):
    user.open(TALL)
    user.press("Ctrl+0", "Shift+F")
    user.settle()
    assert user.canvas.to_pixel(0j).y() > user.window.generate.offers.bar.geometry().bottom()
    assert user.canvas.to_pixel(24j).y() < user.canvas.height()


def test_a_bar_that_grows_still_covers_no_room(user):
    user.open(add_items(TALL, Light(id="torch", kind="torch", at=(1, 1))))
    user.press("Ctrl+0", "Shift+F")
    user.settle()
    bar = user.window.generate.offers.bar
    height = bar.height()
    user.canvas.pan(QPointF(0, bar.geometry().bottom() + 2 - user.canvas.to_pixel(0j).y()))
    user.click_on("Replace")
    user.settle()
    assert bar.height() > height
    assert user.canvas.to_pixel(0j).y() > bar.geometry().bottom()


def test_furnishing_leaves_a_close_view_alone(user):
    user.open(TALL)
    user.canvas.fit(Box(0, 8, 6, 14))
    before = user.canvas.visible_box
    user.press("Shift+F")
    user.settle()
    assert user.canvas.visible_box == before


def test_the_choices_for_a_dropped_room_name_their_keys(user):
    user.open(mansion_of(room("west", 0, 0, 4, 4, "bedroom"), room("east", 4, 0, 8, 4, "kitchen")))
    user.drag((2, 2), (5, 3))
    assert "(X)" in named(user.canvas, "Cut to fit").toolTip()
    assert "(Shift+X)" in named(user.canvas, "Swap").toolTip()


@pytest.mark.parametrize("width", [480, 715])
def test_every_button_of_a_wide_bar_is_on_the_canvas(user, width):
    user.open(TALL)
    user.canvas.setFixedWidth(width)
    user.press("Ctrl+A", "Shift+F")
    user.settle()
    bar = user.window.generate.offers.bar
    assert user.canvas.rect().contains(bar.geometry())
    assert bar.rect().contains(named(bar, "Cancel").geometry())


def test_rooms_that_can_take_no_more_are_called_furnished():
    full = [FurnishedRoom(each, each.id, (), 0, ALREADY_FURNISHED, False) for each in TALL.rooms]
    assert describe_furnishing(Furnishing(TALL, tuple(full))) == (
        "Nothing to add.",
        "north and south are furnished already.",
    )
