"""Moving, splitting and merging rooms that have islands, or are islands."""

from dataclasses import replace

import pytest

from mansion.edit.moving import Motion, move_items
from mansion.edit.reshaping import merge_rooms, split_room
from mansion.errors import MansionError
from mansion.plan.plan import plan_of
from named_items import item, mansion_of, misplaced_opening_ids, room
from samples import sample


@pytest.fixture(params=[1, -1], ids=["hall first", "vault first"])
def house(request):
    mansion = sample("vault-in-hall")
    return replace(mansion, rooms=mansion.rooms[:: request.param])


def areas(mansion):
    layout = plan_of(mansion).layout(0)
    assert not layout.overlaps
    assert not misplaced_opening_ids(mansion)
    return {each.id: round(layout.shape(each).area, 3) for each in mansion.rooms}


def test_a_room_takes_its_islands_along(house):
    moved = move_items(house, {"hall"}, Motion(-20))
    assert [item(moved, id).at for id in ("vd", "tr")] == [(-14, 4), (-14, 6)]
    assert areas(moved) == areas(house)


def test_an_island_takes_its_door_and_leaves_the_outer_room(house):
    moved = move_items(house, {"v"}, Motion(1 + 1j, degrees=90, pivot=6 + 6j))
    assert (item(moved, "vd").at, item(moved, "hall")) == ((9, 7), item(house, "hall"))


@pytest.mark.parametrize(("x", "wanted"), [(2, [16, 20, 20, 24, 104]), (5, [16, 20, 20, 56, 72])])
def test_a_split_leaves_the_island_whole_and_a_merge_undoes_it(house, x, wanted):
    split = split_room(house, item(house, "hall"), x + 0j, x + 1j)
    assert sorted(areas(split).values()) == wanted
    assert areas(merge_rooms(split, item(split, "hall"), split.rooms[-1])) == areas(house)


def test_a_room_that_merges_with_a_neighbour_keeps_its_island(house):
    assert areas(merge_rooms(house, item(house, "m"), item(house, "hall"))) == {"m": 148, "v": 16, "wc": 20}


@pytest.mark.parametrize(("keeper", "other"), [("hall", "v"), ("v", "hall")])
def test_an_island_merges_with_the_room_round_it(house, keeper, other):
    assert areas(merge_rooms(house, item(house, keeper), item(house, other))) == {keeper: 144, "m": 20, "wc": 20}


def test_an_island_that_merges_with_an_outside_neighbour_takes_its_floor_along():
    hall, den, porch = room("hall", 0, 0, 9, 9), room("den", 6, 3, 9, 6), room("porch", 9, 3, 12, 6)
    assert areas(merge_rooms(mansion_of(hall, den, porch), den, porch)) == {"hall": 72, "den": 18}


def test_a_room_does_not_merge_with_the_island_of_its_island():
    hall, vault, safe = room("hall", 0, 0, 9, 9), room("vault", 2, 2, 7, 7), room("safe", 4, 4, 5, 5)
    with pytest.raises(MansionError, match="share a wall"):
        merge_rooms(mansion_of(hall, vault, safe), hall, safe)
