"""Dragging walls and corners, splitting and merging."""

from dataclasses import replace

import pytest

from mansion.edit import reshaping, wall_dragging
from mansion.errors import MansionError
from mansion.geometry.plane import dot
from mansion.plan.plan import plan_of
from named_items import fixture, item, mansion_of, misplaced_opening_ids, opening, room

A, B = room("a", 0, 0, 4, 5), room("b", 4, 0, 8, 5)


def dragged(mansion, at, shift):
    wall = plan_of(mansion).layout(0).nearest_wall(at, 0.1)
    return wall_dragging.drag_wall(mansion, 0, wall, dot(shift, wall.along * 1j))


def test_a_shared_wall_resizes_both_rooms_and_takes_its_door():
    result = dragged(mansion_of(A, B, opening("door", 4, 1), opening("front", 1, 0)), 4 + 3j, 1.5)
    assert result.rooms == (room("a", 0, 0, 5.5, 5), room("b", 5.5, 0, 8, 5))
    assert [each.at for each in result.openings] == [(5.5, 1), (1, 0)]


def test_a_long_wall_takes_every_room_along_it():
    result = dragged(mansion_of(A, room("b", 4, 0, 8, 2), room("c", 4, 2, 8, 5)), 4 + 1j, -1)
    assert result.rooms == (room("a", 0, 0, 3, 5), room("b", 3, 0, 8, 2), room("c", 3, 2, 8, 5))


def test_a_wall_in_line_with_another_room_moves_alone():
    assert dragged(mansion_of(A, B), 2, -1j).rooms == (room("a", 0, -1, 4, 5), B)


@pytest.mark.parametrize("shift", [2, -2])
def test_a_door_follows_a_wall_that_gains_a_step(shift):
    stepped = replace(A, outline=((0, 0), (4, 0), (4, 2), (4, 5), (0, 5)))
    mansion = mansion_of(stepped, room("b", 4, 0, 8, 2), opening("door", 4, 1.5), opening("back", 4, 2.5))
    result = dragged(mansion, 4 + 1j, shift)
    assert item(result, "a").outline == ((0, 0), (4 + shift, 0), (4 + shift, 2), (4, 2), (4, 5), (0, 5))
    assert [each.at for each in result.openings] == [(4 + shift, 1.5), (4, 2.5)]


@pytest.mark.parametrize("x", [2.25, 2.5, 3.5])
@pytest.mark.parametrize("y", [0, 5])
def test_a_door_in_a_shortened_wall_does_not_jump_round_the_corner(x, y):
    assert item(dragged(mansion_of(A, opening("door", x, y)), 4 + 2j, -1.5), "door").at == (2, y)


@pytest.mark.parametrize("shift", [4, 6])
def test_a_wall_cannot_be_dragged_through_a_room(shift):
    with pytest.raises(MansionError, match="no floor"):
        dragged(mansion_of(A, B), 4 + 2j, shift)


def test_shrinking_pushes_things_in_and_removes_only_furniture_that_cannot_fit():
    things = fixture("in", 1, 1), fixture("vast", 2, 3, size=(3, 3)), fixture("prize", 3, 4.7, "treasure")
    shrunk = reshaping.stretch_room(mansion_of(A, *things, fixture("out", 3.5, 0.5)), A, width=2)
    assert [each.id for each in shrunk.fixtures] == ["in", "prize", "out"]
    assert all(plan_of(shrunk).room_of(each) for each in shrunk.fixtures)


def test_a_typed_size_keeps_the_north_west_corner_and_the_doors():
    result = reshaping.stretch_room(mansion_of(A, opening("east", 4, 1), opening("south", 1, 5)), A, 6, 3)
    assert result.rooms == (room("a", 0, 0, 6, 3),)
    assert [each.at for each in result.openings] == [(6, 1), (1, 3)]
    with pytest.raises(MansionError, match="more than 0"):
        reshaping.stretch_room(result, A, depth=0)


def test_a_door_keeps_its_share_of_a_wall_that_slants():
    result = reshaping.move_corner(mansion_of(A, opening("door", 1, 0)), A, 1, 8 - 4j)
    assert item(result, "door").at == (2, -1)
    assert not misplaced_opening_ids(result)


def test_a_corner_cannot_cross_the_room():
    with pytest.raises(MansionError, match="crosses"):
        reshaping.move_corner(mansion_of(A), A, 1, -2 + 2j)


def test_adding_and_removing_a_corner_moves_no_door():
    mansion = mansion_of(A, opening("door", 1, 0), opening("back", 4, 3))
    more = reshaping.add_corner(mansion, A, 3 - 0.2j)
    assert item(more, "a").outline == ((0, 0), (3, 0), (4, 0), (4, 5), (0, 5))
    assert reshaping.remove_corner(more, item(more, "a"), 1) == mansion


def test_a_removed_corner_leaves_its_doors_in_the_new_wall():
    result = reshaping.remove_corner(mansion_of(A, opening("door", 3, 0), opening("back", 0, 3)), A, 1)
    assert item(result, "back").at == (0, 3)
    assert not misplaced_opening_ids(result)
    with pytest.raises(MansionError, match="three corners"):
        reshaping.remove_corner(result, item(result, "a"), 0)


def test_the_larger_part_of_a_split_keeps_the_name():
    named = replace(A, name="Hall", floor="marble")
    result = reshaping.split_room(mansion_of(named, opening("door", 0, 2.2)), named, 1 + 2j, 2 + 2j)
    assert [(each.id, each.name, each.floor) for each in result.rooms] == [
        ("a", "Hall", "marble"),
        ("a1", "", "marble"),
    ]
    assert {*result.rooms[0].outline} == {(0, 2), (4, 2), (4, 5), (0, 5)}
    assert item(result, "door").at == (0, 2.5)


@pytest.mark.parametrize(("start", "end"), [(9, 9 + 1j), (0, 4), (1 + 1j, 1 + 1j)])
def test_a_line_that_misses_splits_nothing(start, end):
    with pytest.raises(MansionError, match="line"):
        reshaping.split_room(mansion_of(A), A, start, end)


def test_merging_undoes_a_slanted_split():
    parts = reshaping.split_room(mansion_of(A), A, 1.1 + 1j, 2 + 3.3j)
    (whole,) = reshaping.merge_rooms(parts, *parts.rooms).rooms
    assert sorted(whole.outline) == sorted(A.outline)


def test_merging_removes_only_the_openings_between():
    result = reshaping.merge_rooms(mansion_of(A, B, opening("between", 4, 1), opening("front", 6, 0)), B, A)
    assert [each.id for each in result.items] == ["b", "front"]
    assert sorted(result.rooms[0].outline) == [(0, 0), (0, 5), (8, 0), (8, 5)]


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        (A, "two different"),
        (replace(B, level=1), "one level"),
        (room("b", 4, 5, 8, 9), "share a wall"),
        (replace(B, outline=((4, 0), (8, 0), (8, 5), (4, 5), (4, 4), (6, 4), (6, 1), (4, 1))), "hole"),
    ],
)
def test_rooms_that_cannot_merge(other, reason):
    with pytest.raises(MansionError, match=reason):
        reshaping.merge_rooms(mansion_of(*{A, other}), A, other)
