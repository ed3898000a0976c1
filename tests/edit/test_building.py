"""New rooms, their windows, and the doors between them."""

from dataclasses import replace

import pytest

from mansion.edit.openings import place_for_opening, put_opening, set_opening_width
from mansion.edit.rooms import DEFAULT_SIZE, add_room, add_stairway, delete_with_contents
from mansion.geometry.plane import pair
from mansion.model.items import Light, Stairs
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from named_items import fixture, item, mansion_of, misplaced_opening_ids, opening, room

A, B = room("a", 0, 0, 4, 5), room("b", 4, 0, 8, 5)


def windows_of(mansion, id):
    gaps = plan_of(mansion).storey(item(mansion, id).level).gaps.values()
    return [gap for gap in gaps if gap.opening.kind == "window" and item(mansion, id) in gap.wall.rooms]


def with_door(mansion, near, **more):
    door = opening("door", 0, 0, **more)
    return put_opening(mansion, replace(door, at=pair(place_for_opening(mansion, door, near, within=1, step=0.5))))


def test_a_new_room_has_a_window_in_each_long_wall():
    assert DEFAULT_SIZE == 4 + 5j
    assert sorted(window.at for window in add_room(Mansion(), A).openings) == [(0, 2.5), (4, 2.5)]


@pytest.mark.parametrize("new", [replace(A, level=-1), replace(A, kind="courtyard"), room("a", 0, 0, 1, 1)])
def test_cellars_courtyards_and_cupboards_get_no_windows(new):
    assert add_room(Mansion(), new).openings == ()


def test_a_covered_window_moves_to_a_free_outside_wall():
    mansion = add_room(add_room(Mansion(), A), B)
    for id in "ab":
        assert [gap.wall.is_outside for gap in windows_of(mansion, id)] == [True, True]
    assert not misplaced_opening_ids(mansion)


def test_a_half_covered_window_moves_too():
    mansion = add_room(add_room(Mansion(), A), room("b", 4, 2.5, 8, 7))
    assert [gap.wall.is_outside for gap in windows_of(mansion, "a")] == [True, True]


def test_a_room_that_is_walled_in_loses_its_windows():
    mansion = add_room(Mansion(), A)
    for new in (B, room("w", -4, 0, 0, 5), room("n", 0, -5, 4, 0), room("s", 0, 5, 4, 10)):
        mansion = add_room(mansion, new)
    assert windows_of(mansion, "a") == []
    assert len(mansion.openings) == 8
    assert not misplaced_opening_ids(mansion)


def test_a_courtyard_covers_no_window():
    mansion = add_room(Mansion(), A)
    assert add_room(mansion, replace(B, kind="courtyard")).openings == mansion.openings


@pytest.mark.parametrize(("neighbour", "near"), [(B, 4 + 1j), (B, 4 + 2.5j), (room("b", 4, 1.25, 8, 6), 4 + 1.5j)])
def test_a_door_is_the_same_drawn_before_or_after_the_neighbour(neighbour, near):
    alone = add_room(Mansion(), A)
    before, after = add_room(with_door(alone, near), neighbour), with_door(add_room(alone, neighbour), near)
    assert item(before, "door") == item(after, "door")
    assert {each.at for each in before.openings} == {each.at for each in after.openings}
    assert {side.id for side in plan_of(before).storey(0).gaps["door"].wall.rooms} == {"a", "b"}


def test_a_door_snaps_into_the_wall_and_clear_of_its_corner():
    assert item(with_door(mansion_of(A), 2.1 + 0.3j), "door").at == (2, 0)
    assert item(with_door(mansion_of(A), 0.2 - 0.1j), "door").at == (0.5, 0)
    assert place_for_opening(mansion_of(A), opening("door", 0, 0), 2 + 2.5j, within=1) is None


def test_a_wide_arch_pushes_two_windows_aside():
    mansion = mansion_of(room("a", 0, 0, 8, 5), opening("w1", 3.25, 0, "window"), opening("w2", 4.75, 0, "window"))
    result = with_door(mansion, 4, kind="arch", width=3)
    assert [each.at for each in result.openings] == [(2, 0), (6, 0), (4, 0)]


def test_a_door_takes_the_place_of_a_window_that_cannot_slide():
    wedge = replace(A, outline=((0, 0), (1.2, 0), (0.6, 0.5)))
    mansion = mansion_of(wedge, opening("window", 0.6, 0, "window"))
    assert [each.id for each in with_door(mansion, 0.6).openings] == ["door"]


def test_a_widened_door_slides_clear_of_the_corner():
    mansion = mansion_of(A, opening("door", 0.5, 0))
    assert set_opening_width(mansion, mansion.openings[0], 2).openings == (opening("door", 1, 0, width=2),)


def test_a_stairway_is_built_on_both_levels():
    mansion = add_stairway(Mansion(), room("s", 0, 0, 2, 4, "stairway"), -1)
    assert [(each.level, each.flooring) for each in mansion.rooms] == [(0, "dirt"), (-1, "wood")]
    assert [(flight.level, flight.at) for flight in mansion.stairs] == [(-1, (1, 2))]


def test_a_stairway_joins_the_one_that_is_already_there():
    mansion = add_stairway(mansion_of(room("s", 0, 0, 2, 4, "stairway")), room("t", 0, 0, 2, 4, "stairway", level=1), 0)
    assert [each.id for each in mansion.rooms] == ["s", "t"]
    assert [flight.level for flight in mansion.stairs] == [0]


def test_a_deleted_room_takes_what_only_it_held():
    own = opening("own", 0, 2), fixture("table", 2, 2), Light(id="lamp", kind="gas", at=(1, 1))
    mansion = mansion_of(A, B, *own, Stairs(id="up", at=(3, 3)), opening("shared", 4, 2), fixture("bed", 6, 2))
    assert [each.id for each in delete_with_contents(mansion, {"a"}).items] == ["b", "shared", "bed"]


@pytest.mark.parametrize("level", [2, -1])
def test_a_level_outlives_its_last_room(level):
    mansion = mansion_of(A, replace(B, level=level))
    assert plan_of(delete_with_contents(mansion, {"b"})).levels == plan_of(mansion).levels
