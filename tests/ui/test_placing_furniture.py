"""Placing pieces and sets of furniture in the window."""

import pytest

from driver import CTRL
from mansion.model.furniture_styles import STYLES
from mansion.render.theme import DANGER
from mansion.ui.tools.catalogue import ENTRIES
from named_items import mansion_of, room


@pytest.fixture
def hall(user):
    user.open(mansion_of(room("hall", 0, 0, 12, 10)))
    return user


def is_warning(user):
    canvas = user.canvas
    marks = canvas.gesture.marks(0.02) if canvas.gesture else canvas.tool.marks(canvas.pointer, 0.02)
    return any(getattr(mark, "stroke", None) == DANGER for mark in marks)


def test_every_style_is_in_the_palette():
    assert STYLES.keys() <= ENTRIES.keys()


def test_a_set_is_placed_turned_and_undone_as_one(hall):
    hall.pick("Table for four", "Sets")
    hall.hover(6, 5)
    assert hall.canvas.tool.preview_sprite(hall.canvas.pointer)
    hall.press("]")
    hall.click(6, 5)
    table, *chairs = hall.mansion.fixtures
    assert (table.style, table.angle, [chair.style for chair in chairs]) == ("table", 90, ["chair"] * 4)
    assert {*hall.document.selection} == {each.id for each in hall.mansion.fixtures}
    hall.press("Ctrl+Z")
    assert not hall.mansion.fixtures


def test_a_wardrobe_backs_onto_the_wall_unless_ctrl_is_held(hall):
    hall.pick("Wardrobe", "Furnish")
    hall.click(11.5, 5)
    hall.click(11, 2, keys=CTRL)
    snapped, free = hall.mansion.fixtures
    assert (snapped.at, snapped.angle, free.angle) == ((11.65, 5), 90, 0)


def test_a_turn_starts_from_what_is_shown_and_lasts_for_one_piece(hall):
    hall.pick("Bed", "Furnish")
    hall.hover(11.2, 5)
    hall.press("]")
    hall.click(11.2, 5)
    hall.click(0.8, 5)
    assert [(bed.at, bed.angle) for bed in hall.mansion.fixtures] == [((11.15, 5), 180), ((1.1, 5), 270)]


@pytest.mark.parametrize("name", ["Table", "Rug"])
def test_what_would_straddle_a_wall_is_shown_in_the_warning_colour(hall, name):
    hall.pick(name, "Furnish")
    hall.hover(12, 5)
    assert is_warning(hall)
    hall.hover(6, 5)
    assert not is_warning(hall)
