"""Rooms that lie wholly inside others."""

from itertools import permutations

import pytest

from mansion.edit.clipboard import copy_items
from mansion.edit.rooms import delete_with_contents
from mansion.geometry.plane import as_shape
from mansion.model.items import Room
from mansion.plan.layout import Layout
from named_items import room
from samples import sample

HALL = room("hall", 0, 0, 12, 12)


def wall_lengths(layout):
    """The inches of wall between each pair of rooms, or between a room and the outside."""
    found = {}
    for wall in layout.walls:
        key = " ".join(sorted(side.id for side in wall.rooms))
        found[key] = found.get(key, 0) + wall.length
    return found


@pytest.mark.parametrize("rooms", [*permutations([HALL, room("vault", 0, 2, 8, 8), room("safe", 6, 2, 8, 4)])])
def test_nested_islands_have_their_own_floors_and_walls_in_any_order(rooms):
    layout = Layout(rooms)
    assert not layout.overlaps
    assert {each.id: layout.shape(each).area for each in rooms} == {"hall": 96, "vault": 44, "safe": 4}
    assert {each.id for each in layout.islands_of(HALL)} == {"vault", "safe"}
    assert [each.id for each in layout.rooms_around(layout.room_at(7 + 3j))] == ["vault", "hall"]
    assert wall_lengths(layout) == {"hall": 42, "vault": 6, "hall vault": 18, "hall safe": 4, "safe vault": 4}


@pytest.mark.parametrize(
    "others",
    [[room("a", 0, 0, 12, 12)], [room("a", 8, 8, 14, 10)], [room("a", 0, 0, 6, 12), room("b", 6, 0, 12, 12)]],
    ids=["coincide", "cross", "leave no floor"],
)
def test_rooms_that_are_not_islands_overlap(others):
    layout = Layout((HALL, *others))
    assert [(one, other) for one, other, _ in layout.overlaps] == [(HALL, other) for other in others]
    assert not layout.islands_of(HALL)


@pytest.mark.parametrize(
    "rooms", [*permutations([HALL, Room(id="wedge", kind="vault", outline=((6, 0), (8, 4), (4, 4)))])]
)
@pytest.mark.parametrize("at", [6 + 0j, 6 + 4j, 8 + 4j, 5 + 2j])
def test_a_point_on_an_islands_wall_is_in_the_first_room(rooms, at):
    layout = Layout(rooms)
    moved = layout.off_wall(at)
    holders = [each for each in rooms if layout.shape(each).contains(as_shape(moved))]
    assert holders == [rooms[0]]


def test_a_copy_takes_the_islands_and_deleting_leaves_them():
    mansion = sample("vault-in-hall")
    assert {"v", "vd", "tr"} <= {item.id for item in copy_items(mansion, {"hall"}).items}
    left = {item.id for item in delete_with_contents(mansion, {"hall"}).items}
    assert {"v", "vd", "tr"} <= left
    assert not {"hall", "l", "d"} & left


def test_deleting_an_island_takes_its_door():
    mansion = sample("vault-in-hall")
    gone = {*mansion.items} - {*delete_with_contents(mansion, {"v"}).items}
    assert {item.id for item in gone} == {"v", "vd", "tr"}
