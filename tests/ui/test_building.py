"""Drawing a mansion with the mouse and the keyboard."""

import pytest

from driver import CTRL, RIGHT, SHIFT, named
from mansion.model.items import Light
from mansion.storage.files import load
from named_items import fixture, mansion_of, misplaced_opening_ids, opening, room


def box(room):
    xs, ys = zip(*room.outline, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def test_a_legal_eight_room_mansion_with_a_guard_takes_at_most_sixty_actions(users, tmp_path):
    user = users()
    user.click_on("New empty mansion")
    kinds = ("Master bedroom", "Toilet", "Kitchen", "Bedroom", "Foyer", "Hallway", "Guest room", "Vault")
    for index, kind in enumerate(kinds):
        user.pick(kind)
        user.click(2 + index % 4 * 4, 2.5 + index // 4 * 5)
    user.press("D")
    for door in [(2, 10), (2, 5), (6, 5), (10, 5), (14, 5), (4, 7.5), (8, 7.5), (12, 7.5)]:
        user.click(*door)
    user.press("L")
    user.click(6, 7.5)
    user.press("T")
    user.click(14, 8)
    user.press("G")
    user.click_on("Back and forth")
    user.click(2, 7.5)
    user.double_click(14, 7)

    assert (len(user.mansion.rooms), len(user.mansion.guards), user.errors) == (8, 1, [])
    user.settle()
    assert not any("way in" in each.message for each in user.analysis.findings)
    assert user.actions <= 60
    user.will_answer(tmp_path / "first")
    user.press("Ctrl+S")
    assert load(tmp_path / "first.mansion") == user.mansion


def test_a_click_drops_the_default_room_with_its_floor_and_two_windows(user):
    user.press("R")
    user.click(6, 6.5)
    (made,) = user.mansion.rooms
    assert (box(made), made.flooring) == ((4, 4, 8, 9), "dirt")
    assert [each.kind for each in user.mansion.openings] == ["window", "window"]


def test_a_drag_draws_a_rectangle_and_the_bill_follows_before_the_drop(user):
    user.press("R")
    user.choose("Floor", "Marble floor")
    user.hold((1, 1), (7.1, 3.9))
    assert user.window.status.total.text().startswith("$25")
    user.let_go()
    assert box(user.mansion.rooms[0]) == (1, 1, 7, 4)
    user.press("Ctrl+Z")
    assert not user.mansion.items
    user.press("Ctrl+Shift+Z")
    assert len(user.mansion.items) == 3


def test_a_polygon_is_clicked_corner_by_corner_and_backspace_takes_one_back(user):
    user.press("Shift+R")
    for corner in [(0, 0), (6, 0), (9, 9)]:
        user.click(*corner)
    user.press("Backspace")
    for corner in [(6, 3), (3, 6), (0, 6), (0, 0)]:
        user.click(*corner)
    assert user.mansion.rooms[0].outline == ((0, 0), (6, 0), (6, 3), (3, 6), (0, 6))


def test_a_covered_window_moves_in_the_same_undo_step(user):
    user.open(start := mansion_of(room("a", 0, 0, 4, 5), opening("w", 4, 2.5, "window")))
    user.press("R")
    user.drag((4, 0), (8, 5))
    assert user.item("w").at[0] < 4
    user.press("Ctrl+Z")
    assert user.mansion == start


@pytest.mark.parametrize(("key", "kind"), [("D", "door"), ("A", "arch"), ("W", "window")])
def test_an_opening_snaps_into_the_nearest_wall(user, key, kind):
    user.open(mansion_of(room("a", 0, 0, 6, 5)))
    user.press(key)
    user.click(3.1, 0.4)
    assert [(each.kind, each.at) for each in user.mansion.openings] == [(kind, (3, 0))]
    user.click(15, 12)
    assert len(user.mansion.openings) == 1
    assert "no wall" in user.messages[-1]


def test_everything_in_the_furnish_tab_can_be_placed(user):
    user.open(mansion_of(room("a", 0, 0, 20, 14)))
    user.pick("Candle", "Furnish")
    names = [row.text(0) for row in user.panel("Palette").table.rows if not row.isDisabled()]
    for index, name in enumerate(names):
        user.pick(name)
        user.click(1.5 + index % 7 * 2.8, 1.5 + index // 7 * 2.8)
    assert len(user.mansion.items) == 1 + len(names)
    assert {each.kind for each in user.mansion.lights} == {"candle", "torch", "gas", "electric"}
    assert {"bed", "table", "chair", "wardrobe", "shelf", "statue"} <= {each.style for each in user.mansion.fixtures}


def test_a_stairway_can_be_built_on_two_levels_at_once(user):
    user.pick("Stairway")
    user.choose("Stairs", "With stairs up")
    user.drag((0, 0), (3, 4))
    assert [(each.level, each.flooring) for each in user.mansion.rooms] == [(0, "dirt"), (1, "wood")]
    assert len(user.mansion.stairs) == 1
    assert not {"stairs-missing", "stairs-misplaced"} & set(user.errors)


def test_a_room_moves_with_its_contents_as_one_step_and_snaps_flush(user):
    lamp = Light(id="l", kind="gas", at=(1, 1))
    start = mansion_of(room("a", 0, 0, 4, 5), room("b", 10.2, 0, 14, 5), opening("d", 2, 5), lamp, fixture("f", 1, 3))
    user.open(start)
    user.drag((3, 2), (9.1, 2))
    assert box(user.item("a")) == (6.2, 0, 10.2, 5)
    assert [user.item(each).at for each in "dlf"] == [(8.2, 5), (7.2, 1), (7.2, 3)]
    user.press("Ctrl+Z")
    assert user.mansion == start


def test_an_overlap_shows_before_the_drop_and_escape_takes_the_drag_back(user):
    user.open(start := mansion_of(room("a", 0, 0, 4, 5), room("b", 8, 0, 12, 5)))
    user.hold((2, 2), (8, 2))
    user.settle()
    assert "rooms-overlap" in [each.code for each in user.analysis.findings]
    user.press("Esc")
    user.let_go()
    assert user.mansion == start
    assert not user.document.is_modified


def test_a_shared_wall_resizes_both_rooms_and_keeps_its_door(user):
    user.open(mansion_of(room("a", 0, 0, 4, 5), room("b", 4, 0, 8, 5), opening("d", 4, 4)))
    user.drag((4, 1.5), (5.5, 1.5))
    assert (box(user.item("a")), box(user.item("b")), user.item("d").at) == ((0, 0, 5.5, 5), (5.5, 0, 8, 5), (5.5, 4))


def test_corners_are_added_dragged_and_removed(user):
    user.open(start := mansion_of(room("a", 0, 0, 6, 5)))
    user.double_click(3, 0)
    user.drag((3, 0), (3, -2))
    assert (3, -2) in user.item("a").outline
    user.double_click(3, -2)
    assert user.mansion == start


def test_a_room_is_split_and_merged(user):
    user.open(mansion_of(room("a", 0, 0, 8, 5)))
    user.press("K")
    user.drag((3, -1), (3, 6))
    assert sorted(map(box, user.mansion.rooms)) == [(0, 0, 3, 5), (3, 0, 8, 5)]
    user.press("Ctrl+A", "J")
    assert [*map(box, user.mansion.rooms)] == [(0, 0, 8, 5)]


def test_a_door_slides_along_its_wall(user):
    user.open(mansion_of(room("a", 0, 0, 8, 5), opening("d", 2, 0)))
    user.drag((2, 0), (6, 0.6))
    assert (user.item("d").at, misplaced_opening_ids(user.mansion)) == ((6, 0), [])


def test_a_held_key_suspends_the_snap(user):
    user.open(mansion_of(room("a", 0, 0, 8, 5)))
    user.press("L")
    user.click(2.2, 2.2)
    user.click(5.2, 2.2, keys=CTRL)
    snapped, free = (each.at for each in user.mansion.lights)
    assert snapped == (2, 2)
    assert free == pytest.approx((5.2, 2.2), abs=0.04)


def test_a_mansion_can_be_drawn_by_keyboard_alone(user):
    user.press("R", "Return", *["Shift+Right"] * 2, "Return", "D", *["Left"] * 4, "Return")
    first, second = map(box, user.mansion.rooms)
    assert first[2] == second[0]
    assert [each.at[0] for each in user.mansion.openings if each.kind == "door"] == [first[2]]


def test_a_right_click_puts_a_tool_down(user):
    user.press("R")
    user.click(3, 3, button=RIGHT)
    assert (user.canvas.tool.key, user.mansion.items) == ("select", [])


def test_a_note_takes_the_keyboard_when_it_is_placed(user):
    user.press("N")
    user.click(3, 3)
    assert named(user.window, "Text").hasFocus()
    user.press("T", "R", "A", "P", "Esc")
    assert [each.text for each in user.mansion.notes] == ["trap"]


def test_an_edit_past_the_limits_is_refused_in_words(user):
    user.open(start := mansion_of(room("a", 0, 0, 4, 5), room("b", 8, 0, 12, 5)))
    user.click(10, 2)
    user.type("East (x)", "900")
    assert user.mansion == start
    assert "limit" in user.messages[-1]
    assert named(user.window, "East (x)").text() == "8"


def test_a_typed_size_moves_a_shared_wall_says_what_it_removed_and_is_undone_from_the_field(user):
    user.open(start := mansion_of(room("a", 0, 0, 4, 5), room("b", 4, 0, 8, 5), fixture("f", 1, 3, size=(1, 4))))
    user.click(2, 2)
    user.type("Width", "5 1/2")
    assert (box(user.item("a")), box(user.item("b"))) == ((0, 0, 5.5, 5), (5.5, 0, 8, 5))
    user.type("Depth", "3/4")
    assert user.messages[-1].startswith("Removed 1 thing")
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.mansion == start


def test_shift_keeps_a_rectangle_square_as_its_corner_is_dragged(user):
    user.open(mansion_of(room("a", 0, 0, 4, 5)))
    user.click(2, 2)
    user.drag((0, 0), (-1, -2), keys=SHIFT)
    assert (box(user.item("a")), len(user.item("a").outline)) == ((-1, -2, 4, 5), 4)
    assert user.document.plan.layout(0).footprint.area == 35


def test_an_entry_is_dragged_from_the_palette(user):
    user.carry("Vault", (6, 6.5))
    assert [(each.kind, box(each)) for each in user.mansion.rooms] == [("vault", (4, 4, 8, 9))]
