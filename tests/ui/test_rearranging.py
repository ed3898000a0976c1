"""Changing one's mind in the window: few gestures, one undo step, and a legal mansion."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication

from driver import named
from mansion.geometry.plane import Box
from mansion.plan.plan import plan_of
from mansion.ui.canvas.highlights import pointer_tag
from samples import sample

MANOR = sample("manor")
SHIFT = Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def owner(user):
    user.open(MANOR)
    return user


def generator_room(user):
    generator = next(each for each in user.mansion.fixtures if each.kind == "generator")
    return plan_of(user.mansion).room_of(generator).id


def test_a_room_is_inserted_into_the_middle_of_the_manor_in_four_gestures(owner):
    owner.press("I")
    owner.drag((6, 2), (8, 2), (10, 2))
    assert owner.errors == []
    owner.pick("Bathroom")
    owner.drag((6, 0), (8, 3), (10, 5))
    assert owner.errors == []
    assert len(owner.mansion.rooms) == len(MANOR.rooms) + 1
    assert (owner.item("engine").outline[0], owner.item("landing").outline[0]) == ((10, 0), (13, 0))
    plan = plan_of(owner.mansion)
    doors = [gap for gap in plan.storey(0).gaps.values() if gap.opening.kind == "door"]
    assert [{each.id for each in gap.wall.rooms} for gap in doors if owner.mansion.rooms[-1] in gap.wall.rooms] == [
        {"passage", owner.mansion.rooms[-1].id}
    ]
    owner.settle()
    assert "no-way-in" not in {each.code for each in owner.window.workspace.analysis.findings}
    owner.press("Ctrl+Z", "Ctrl+Z")
    assert owner.mansion == MANOR


def test_shift_takes_space_out_and_the_option_keeps_to_one_level(owner):
    owner.press("I")
    owner.choose("Levels to change", "On this level")
    owner.drag((18, 9), (18.5, 9), (19, 9), keys=SHIFT)
    assert max(x for x, _ in owner.item("drawing").outline) == 22
    assert owner.item("master") == plan_of(MANOR).items["master"]


def test_two_rooms_swap_in_two_gestures_and_one_undo_step(owner):
    owner.drag((7, 3), (5, 3), (3, 3))
    owner.click_on("Swap")
    assert owner.item("engine").outline == plan_of(MANOR).items["kitchen"].outline
    assert (owner.errors, generator_room(owner), owner.mansion.openings) == ([], "engine", MANOR.openings)
    assert not owner.window.drop_offer.isVisible()
    owner.press("Ctrl+Z")
    assert owner.mansion == MANOR


def test_pointing_at_a_choice_previews_it(owner):
    owner.drag((7, 3), (6, 3), (5, 3))
    dropped, button = owner.mansion, named(owner.window, "Cut to fit")
    QApplication.sendEvent(button, QEvent(QEvent.Type.Leave))
    owner.window.drop_offer.eventFilter(button, QEvent(QEvent.Type.Enter))
    document = owner.window.document
    assert document.is_previewing
    assert document.plan.layout(0).overlaps == []
    QApplication.sendEvent(button, QEvent(QEvent.Type.Leave))
    assert document.mansion == dropped
    owner.press("X")
    assert owner.errors == []


def test_a_room_dragged_off_again_takes_its_generator_and_windows(owner):
    owner.drag((7, 3), (5, 3), (3, 3))
    assert owner.window.drop_offer.isVisible()
    owner.press("Left", "Right")
    owner.drag((3, 3.4), (5, 3.4), (7, 3.4))
    assert owner.mansion == MANOR
    assert not owner.window.drop_offer.isVisible()
    owner.press("Ctrl+Z")
    assert owner.window.drop_offer.isVisible()
    owner.click_on("Leave")
    assert not owner.window.drop_offer.isVisible()


def test_two_selected_rooms_swap_from_the_menu(owner):
    owner.click(7, 3)
    owner.click(15, 2, keys=SHIFT)
    owner.menu("swap")
    assert owner.item("wc").outline == plan_of(MANOR).items["engine"].outline


def test_a_selection_spans_all_levels_and_its_stairs_move_once(owner):
    owner.drag((8.7, -0.7), (12, 2), (14.4, 5.4))
    owner.click_on("Select on all levels")
    assert {"stair", "landing"} <= {*owner.window.document.selection}
    owner.press("PgUp", "Up")
    assert [owner.item(id).outline[0] for id in ("stair", "landing")] == [(9, -0.5)] * 2
    assert owner.mansion.stairs[0].at[1] == MANOR.stairs[0].at[1] - 0.5
    owner.press("Ctrl+Shift+A")
    assert "stair" not in owner.window.document.selection


def test_a_house_that_was_in_view_stays_so_when_space_is_inserted(owner):
    owner.press("I")
    owner.drag((6, 2), (10, 2), (14, 2))
    assert owner.canvas.visible_box.holds(complex(*max(owner.item("garden").outline)))


def test_a_tag_at_the_pointer_stays_in_view():
    view = Box(0, 0, 10, 10)
    plate, _ = pointer_tag(9.9 + 5j, view, "Drawing room · $55", 0.02)
    assert plate.path.boundingRect().right() <= view.east


def test_a_typed_position_drops_the_room_as_a_drag_does(owner):
    owner.click(7, 3)
    owner.panel("Inspector")
    owner.type("East (x)", "2")
    assert (owner.window.drop_offer.isVisible(), owner.item("engine").outline[0]) == (True, (2, 0))
    owner.type("East (x)", "6")
    assert (owner.window.drop_offer.isVisible(), owner.mansion) == (False, MANOR)


def test_aligning_drops_a_room_too(owner):
    owner.click(7, 3)
    owner.click(15, 2, keys=SHIFT)
    owner.menu("align_west")
    assert owner.window.drop_offer.isVisible()


def test_the_status_line_names_what_is_crushed_or_removed_and_what_follows_a_stairway(owner):
    owner.press("I")
    owner.drag((6, 2), (7, 2), (8, 2), keys=SHIFT)
    assert owner.messages[-1].startswith("Less than half is left of Generator room")
    owner.press("Ctrl+Z")
    owner.drag((6, 2), (7, 2), (9, 2), keys=SHIFT)
    assert "Removed Generator room" in owner.messages[-1]
    owner.press("Ctrl+Z", "Esc")
    owner.document.select(["stair", "kitchen"])
    owner.menu("swap")
    assert "changed places too, to keep the stairs in line" in owner.messages[-1]
