"""What taking space out, or cutting a room, does to islands and to openings that did not quite fit."""

import pytest

from mansion.edit.inserting_space import Strip, crushed_rooms, insert_space
from mansion.edit.rooms import add_room
from mansion.geometry.plane import Box
from mansion.model.extent import box_of
from mansion.plan.plan import plan_of
from named_items import fixture, item, mansion_of, misplaced_opening_ids, opening, room
from random_mansions import random_mansion

HALL = mansion_of(
    room("hall", 0, 0, 11, 9),
    room("vault", 4, 3, 7, 6, "vault"),
    opening("door", 4, 4.5),
    opening("pane", 5.5, 3, "window"),
    fixture("prize", 6, 4, "treasure"),
    fixture("chest", 7.6, 4.5),
)


@pytest.mark.parametrize(("west", "inches", "lands"), [(4, 3, 2.5), (4.5, 2, 3), (1, 6, 1), (5, 5, 2)])
def test_an_island_that_would_be_crushed_moves_whole(west, inches, lands):
    after = insert_space(HALL, Strip(west, 1, -inches), [0])
    assert box_of(item(after, "vault")) == Box(lands, 3, lands + 3, 6)
    assert [item(after, id).at for id in ("door", "pane", "prize")] == [(lands, 4.5), (lands + 1.5, 3), (lands + 2, 4)]
    assert plan_of(after).room_of(item(after, "chest")).id == "hall"


def test_an_island_in_a_corner_stays_there():
    before = mansion_of(room("hall", 0, 0, 11, 9), room("vault", 0, 0, 3, 3))
    assert item(insert_space(before, Strip(0, 1, -3), [0]), "vault") == item(before, "vault")


def test_an_island_that_is_only_trimmed_shrinks_with_its_hall():
    after = insert_space(HALL, Strip(5, 1, -1), [0])
    assert (box_of(item(after, "vault")), crushed_rooms(HALL, after)) == (Box(4, 3, 6, 6), [])


def test_an_island_that_has_nowhere_to_go_is_listed_as_crushed():
    after = insert_space(HALL, Strip(4.5, 1, -6.25), [0])
    assert [each.id for each in crushed_rooms(HALL, after)] == ["hall", "vault"]


def adrift(mansion):
    return {each.opening.id for each in plan_of(mansion).storey(0).misplaced if each.fault == "adrift"}


@pytest.mark.parametrize(
    "edit",
    [
        lambda house: insert_space(house, Strip(-2 + 3.5j, -1, -2), [0]),
        lambda house: insert_space(house, Strip(-1 + 4.5j, 1, -2), [0]),
        lambda house: add_room(house, room("new", -4, 0, -1, 3)),
        lambda house: add_room(house, room("new", -3, -1.5, 0, 1.5)),
    ],
)
def test_no_opening_is_left_beside_a_slanted_wall(edit):
    assert adrift(edit(random_mansion(1025))) <= adrift(random_mansion(1025))


def test_a_door_that_overhung_a_corner_still_joins_its_rooms_after_a_cut():
    before = mansion_of(room("a", 0, 0, 6, 6), room("b", 6, 0, 12, 6), opening("door", 6, 0.2))
    after = add_room(before, room("new", 5, -1, 7, 2))
    assert not misplaced_opening_ids(after)
    assert {each.id for each in plan_of(after).storey(0).gaps["door"].wall.rooms} == {"a", "b"}
