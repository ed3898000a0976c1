"""Selecting, and what can be done to a selection."""

import pytest
from PySide6.QtCore import QLocale

from driver import RIGHT, SHIFT, named
from mansion.model.items import Light
from named_items import fixture, mansion_of, opening, room


@pytest.fixture
def parlour(user):
    lamp = Light(id="lamp", kind="gas", at=(2, 2))
    things = fixture("table", 2, 2, size=(2, 2), style="table"), fixture("chair", 6, 2), fixture("chest", 8.5, 5)
    user.open(mansion_of(room("a", 0, 0, 10, 7, name="Parlour"), opening("d", 5, 7), lamp, *things))
    return user


def test_clicking_again_cycles_through_stacked_things(parlour):
    picked = []
    for _ in range(4):
        parlour.click(2, 2)
        picked += parlour.document.selection
    assert picked == ["lamp", "table", "a", "lamp"]


def test_a_box_selects_and_shift_adds_or_takes_away(parlour):
    parlour.drag((-1, -1), (7, 3.5))
    assert set(parlour.document.selection) == {"lamp", "table", "chair"}
    parlour.click(8.5, 5, keys=SHIFT)
    parlour.click(6, 2, keys=SHIFT)
    assert set(parlour.document.selection) == {"lamp", "table", "chest"}
    parlour.press("Del")
    assert [each.id for each in parlour.mansion.fixtures] == ["chair"]


def test_arrows_nudge_by_the_snap_step(parlour):
    parlour.click(6, 2)
    parlour.press("Right")
    parlour.choose("Snap", "Snap to ¼″")
    parlour.press("Down", "Shift+Left")
    assert parlour.item("chair").at == (5.5, 2.25)


def test_handles_resize_and_rotate_furniture(parlour):
    parlour.click(6, 2)
    parlour.drag((6.5, 2.5), (7.5, 3))
    assert (parlour.item("chair").size, parlour.item("chair").at) == ((2, 1.5), (6.5, 2.25))
    knob = parlour.canvas.tool.handles(1 / parlour.canvas.zoom)[-1].at
    parlour.drag((knob.real, knob.imag), (9, 2.25))
    assert parlour.item("chair").angle == 90


def test_a_room_is_rotated_and_mirrored_with_its_contents(parlour):
    start = parlour.mansion
    parlour.click(5, 5)
    parlour.press("Shift+H")
    assert parlour.item("lamp").at == (8, 2)
    parlour.press("Shift+H", "]")
    assert parlour.item("d").at == (1.5, 3.5)
    parlour.press("[")
    assert parlour.item("lamp") == start.lights[0]


def test_things_are_aligned_and_distributed(parlour):
    parlour.click(1.2, 1.2)
    parlour.click(6, 2, keys=SHIFT)
    parlour.click(8.5, 5, keys=SHIFT)
    parlour.menu("align_north")
    parlour.menu("spread_across")
    assert [each.at for each in parlour.mansion.fixtures] == [(2, 2), (5.5, 1.5), (8.5, 1.5)]


def test_a_room_is_pasted_on_another_level_and_into_another_window(parlour, users):
    parlour.click(5, 5)
    parlour.press("Ctrl+C", "Ctrl+PgUp", "Ctrl+Shift+V")
    assert [each.at for each in parlour.mansion.lights if each.level == 1] == [(2, 2)]
    other = users()
    other.press("Ctrl+N")
    other.hover(10.1, 8.4)
    other.press("Ctrl+V")
    assert len(other.mansion.items) == 6
    assert other.mansion.rooms[0].outline[0] == (5, 5)


def test_a_duplicate_room_stands_flush_beside_the_first(parlour):
    parlour.click(5, 5)
    parlour.press("Ctrl+D")
    assert parlour.mansion.rooms[1].outline[0] == (10, 0)
    assert parlour.document.selected == [parlour.mansion.rooms[1]]
    parlour.document.select(["a"])
    parlour.press("Ctrl+D")
    assert parlour.mansion.rooms[2].outline[0] == (0, 7)


def test_many_things_are_edited_at_once_in_one_step(parlour):
    start = parlour.mansion
    parlour.click(1.2, 1.2)
    parlour.click(6, 2, keys=SHIFT)
    assert named(parlour.window, "Width").placeholderText() == "Mixed"
    parlour.type("Width", "3")
    assert [each.size for each in parlour.mansion.fixtures] == [(3, 2), (3, 1), (1, 1)]
    parlour.canvas.setFocus()
    parlour.press("Ctrl+Z")
    assert parlour.mansion == start


@pytest.mark.parametrize("text", ["4.5", "4,5", "4 1/2", '4.5"', "4½", " 4.5 in "])
@pytest.mark.parametrize("locale", ["en_US", "de_DE"])
def test_numbers_are_read_as_people_type_them(parlour, text, locale):
    usual = QLocale()
    QLocale.setDefault(QLocale(locale))
    try:
        parlour.click(6, 2)
        parlour.type("Depth", text)
    finally:
        QLocale.setDefault(usual)
    assert parlour.item("chair").size == (1, 4.5)


@pytest.mark.parametrize("text", ["four", "", "1/0", "nan", "-3", "1e999"])
def test_bad_text_keeps_the_old_value(parlour, text):
    parlour.click(6, 2)
    parlour.type("Depth", text)
    assert (parlour.item("chair").size, named(parlour.window, "Depth").text()) == ((1, 1), "1")
    assert parlour.messages


def test_what_is_being_typed_goes_to_the_thing_it_was_typed_for(parlour):
    parlour.click(6, 2)
    parlour.type("Name", "Throne", enter=False)
    parlour.click(8.5, 5)
    assert (parlour.item("chair").name, parlour.item("chest").name) == ("Throne", "")


def test_the_context_menu_acts_on_what_is_under_the_pointer(parlour):
    parlour.click(2, 2, button=RIGHT)
    menu = parlour.window.menus.popup
    entries = {each.text().replace("&", ""): each for each in menu.actions()}
    assert menu.isVisible()
    menu.close()
    entries["Select Table"].trigger()
    entries["Delete"].trigger()
    assert [each.id for each in parlour.mansion.fixtures] == ["chair", "chest"]


def test_the_outline_searches_and_selects(parlour):
    outline = parlour.panel("Outline")
    parlour.type("Search the outline", "gas parl", enter=False)
    assert [*outline.rows] == ["lamp"]
    parlour.click_row(outline.tree, outline.rows["lamp"])
    assert parlour.document.selection == ("lamp",)


@pytest.mark.parametrize(("column", "vanishes"), [(1, True), (2, False)])
def test_a_hidden_or_locked_layer_cannot_be_picked(parlour, column, vanishes):
    outline, before = parlour.panel("Outline"), parlour.picture()
    parlour.click_row(outline.tree, outline.groups["Lights"], x=outline.tree.columnViewportPosition(column) + 10)
    assert (parlour.picture() != before) == vanishes
    parlour.click(2, 2)
    assert parlour.document.selection == ("table",)
