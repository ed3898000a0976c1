"""One thing begun, and another done before it is finished."""

import pytest

from driver import SHIFT, named
from named_items import civilian, guard, line, mansion_of, post, room


@pytest.fixture
def two_levels(user):
    rooms = room("a", 0, 0, 8, 5), room("b", 8, 0, 14, 5), room("up", 0, 0, 8, 5, level=1)
    user.open(mansion_of(*rooms, guard("guard1", post(2, 2, sweep=90, offset=3))))
    return user


def test_typing_goes_to_its_own_item_when_a_panel_selects_another(two_levels):
    two_levels.click(6, 4)
    two_levels.type("Name", "Study", enter=False)
    two_levels.window.workspace.reveal(["b"])
    two_levels.click(18, 8)
    assert (two_levels.item("a").name, two_levels.item("b").name) == ("Study", "")


def test_nothing_out_of_sight_is_deleted_dropped_or_split(two_levels):
    start = two_levels.mansion
    two_levels.click(6, 4)
    two_levels.press("PgUp", "Del", "PgDown")
    two_levels.hold((11, 2), (15, 9))
    two_levels.press("PgUp")
    two_levels.let_go()
    two_levels.press("PgDown", "K")
    two_levels.click(4, -1)
    two_levels.press("PgUp")
    two_levels.click(4, 6)
    assert two_levels.mansion == start


def test_a_half_drawn_route_is_not_committed_by_another_control(two_levels):
    start = two_levels.mansion
    two_levels.click(2, 2)
    two_levels.choose("Draw a new route", "Circuit")
    two_levels.click(1, 1)
    two_levels.hover(6, 4)
    named(two_levels.window, "Deal the points evenly").click()
    assert two_levels.mansion == start


def test_a_redrawn_post_still_turns(two_levels):
    two_levels.click(2, 2)
    two_levels.choose("Draw a new route", "Post")
    two_levels.drag((5, 3), (7, 3))
    assert two_levels.item("guard1").route == post(5, 3, 90, sweep=90, offset=3)


def test_a_redrawn_guest_rejoins_the_conversation(user):
    user.open(mansion_of(room("a", 0, 0, 8, 5), civilian("x", post(2, 2, 90)), civilian("y", post(4, 2, 270))))
    user.click(2, 2)
    user.choose("Draw a new route", "Conversation")
    user.click(1, 2)
    assert [each.route.at for each in user.mansion.civilians] == [(1, 2), (4, 2)]


def test_a_new_guard_is_not_left_out_in_place_of_a_deleted_one(two_levels):
    two_levels.click(2, 2)
    two_levels.view.set_conditions(left_out=frozenset({"guard1"}))
    two_levels.press("Del", "G")
    two_levels.click(3, 3)
    assert (two_levels.mansion.guards[0].id, two_levels.view.state.conditions.left_out) == ("guard1", frozenset())


def test_a_mixed_count_takes_any_number_and_escape_takes_none(user):
    user.open(mansion_of(room("a", 0, 0, 8, 5), guard("g", post(2, 2)), guard("h", post(5, 2, offset=4))))
    user.press("Ctrl+A")
    user.click(7, 4, keys=SHIFT)
    user.type("Offset (phases)", "7", enter=False)
    user.press("Esc")
    assert [each.route.offset for each in user.mansion.guards] == [0, 4]
    user.type("Offset (phases)", "0")
    assert [each.route.offset for each in user.mansion.guards] == [0, 0]


def test_a_hidden_route_is_not_grabbed(user):
    user.open(mansion_of(room("a", 0, 0, 9, 5), guard("g", line((1, 2), (8, 2)))))
    user.menu("show_routes")
    user.click(5, 2)
    assert user.document.selection == ("a",)


def test_a_name_with_a_dot_gets_its_ending(two_levels, tmp_path):
    two_levels.will_answer(tmp_path / "manor v1.2")
    two_levels.press("Ctrl+S")
    assert (tmp_path / "manor v1.2.mansion").exists()
