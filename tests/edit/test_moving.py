"""Moving, turning, mirroring, arranging, pasting and snapping."""

import random
from dataclasses import replace

import pytest

from mansion.edit.arranging import aligning, distributing
from mansion.edit.clipboard import copy_items, paste_items
from mansion.edit.moving import Motion, move_each, move_items
from mansion.edit.rooms import add_room, delete_with_contents
from mansion.edit.snapping import Snap
from mansion.geometry.plane import from_xy, rotation
from mansion.model.items import Light, Stairs, item_points
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from named_items import fixture, guard, item, line, mansion_of, misplaced_opening_ids, opening, post, room
from samples import sample

A, B = room("a", 0, 0, 4, 5), room("b", 4, 0, 8, 5)
PAIR = mansion_of(
    A,
    B,
    opening("shared", 4, 1),
    opening("front", 1, 0),
    Light(id="lamp", kind="gas", at=(1, 1)),
    fixture("table", 2, 3, size=(2, 1)),
    fixture("bed", 6, 3),
    guard("walker", line((1, 4), (7, 4))),
    guard("sentry", post(3, 1, 90)),
)


def places(mansion, id):
    return [at for at, _ in item_points(item(mansion, id))]


def test_a_room_takes_its_openings_contents_and_route_points():
    result = move_items(PAIR, {"a"}, Motion(-10 + 1j))
    assert item(result, "a") == room("a", -10, 1, -6, 6)
    assert [item(result, id).at for id in ("front", "lamp", "table")] == [(-9, 1), (-9, 2), (-8, 4)]
    assert places(result, "walker") == [(-9, 5), (7, 4)]
    assert item(result, "sentry").route == post(-7, 2, 90)
    assert all(item(result, id) is item(PAIR, id) for id in ("b", "bed", "shared"))


@pytest.mark.parametrize(("south", "y"), [(0.5, 1), (3, 3.5), (4.5, 1)])
def test_a_shared_door_joins_both_rooms_for_as_long_as_it_can(south, y):
    assert item(move_items(PAIR, {"a"}, Motion(south * 1j)), "shared").at == (4, y)


def test_two_rooms_take_the_door_between_them():
    assert item(move_items(PAIR, {"a", "b"}, Motion(3 + 3j)), "shared").at == (7, 4)


def test_a_thing_chosen_with_its_room_moves_once():
    assert move_items(PAIR, {"a", "lamp", "front"}, Motion(-9)) == move_items(PAIR, {"a"}, Motion(-9))


@pytest.mark.parametrize(("ids", "x"), [({"a"}, 3), ({"up"}, 2), ({"a", "up"}, 3)])
def test_a_flight_moves_with_its_foot(ids, x):
    mansion = mansion_of(A, replace(A, id="up", level=1), Stairs(id="flight", at=(2, 2)))
    assert item(move_items(mansion, ids, Motion(1)), "flight").at == (x, 2)


def test_a_door_slides_along_its_wall():
    assert item(move_items(PAIR, {"front"}, Motion(1.5 + 0.4j)), "front").at == (2.5, 0)


@pytest.mark.parametrize(("id", "shift", "xs"), [("one", 1.75, [2, 3]), ("two", -1.75, [1, 2])])
def test_a_door_stops_at_another_and_does_not_push_it(id, shift, xs):
    mansion = mansion_of(A, opening("one", 1, 0), opening("two", 3, 0))
    assert [each.at[0] for each in move_items(mansion, {id}, Motion(shift)).openings] == xs


def test_a_room_moved_against_another_uncovers_both_windows():
    mansion = add_room(add_room(Mansion(), A), room("b", 10, 0, 14, 5))
    gaps = plan_of(move_items(mansion, {"b"}, Motion(-6))).storey(0).gaps.values()
    assert [gap.wall.is_outside for gap in gaps] == [True] * 4


def test_turning_a_room_turns_what_is_in_it():
    result = move_items(PAIR, {"a", "b"}, Motion(degrees=90))
    assert (item(result, "table").at, item(result, "table").angle) == ((-3, 2), 90)
    assert item(result, "sentry").route == post(-1, 3, 180)
    assert not misplaced_opening_ids(result)


@pytest.mark.parametrize(
    "motion", [Motion(degrees=90), Motion(degrees=180), Motion(degrees=217), Motion(mirrored=True)]
)
def test_doors_keep_their_hinge_and_swing(motion):
    old, new = (plan_of(each).storey(0).gaps for each in (PAIR, move_items(PAIR, {"a", "b"}, motion)))
    for id in ("front", "shared"):
        assert new[id].hinge == pytest.approx(motion.of_vector(old[id].hinge), abs=1e-5)
        assert new[id].swing == pytest.approx(motion.of_vector(old[id].swing), abs=1e-5)


@pytest.mark.parametrize(("motion", "times"), [(Motion(degrees=90, pivot=1 + 2j), 4), (Motion(mirrored=True), 2)])
def test_a_whole_turn_or_two_mirrorings_change_nothing(motion, times):
    result = PAIR
    for _ in range(times):
        result = move_items(result, {"a", "b"}, motion)
        assert not misplaced_opening_ids(result)
    assert result == PAIR


def test_a_thousand_moves_there_and_back_leave_no_drift():
    start = move_items(PAIR, {"a", "b"}, Motion(degrees=17))
    dice, result = random.Random(1), start
    for _ in range(500):
        shift = complex(dice.uniform(-9, 9), dice.uniform(-9, 9))
        result = move_items(move_items(result, {"a", "b"}, Motion(shift)), {"a", "b"}, Motion(-shift))
    assert result == start


def align(mansion, ids, edge):
    return move_each(mansion, aligning(mansion, ids, edge))


def distribute(mansion, ids, across):
    return move_each(mansion, distributing(mansion, ids, across=across))


THREE = mansion_of(fixture("x", 0, 0), fixture("y", 2, 3, size=(2, 2)), fixture("z", 10, 8))


@pytest.mark.parametrize(
    ("edge", "expected"),
    [
        ("west", [(0, 0), (0.5, 3), (0, 8)]),
        ("east", [(10, 0), (9.5, 3), (10, 8)]),
        ("centre", [(5, 0), (5, 3), (5, 8)]),
        ("north", [(0, 0), (2, 0.5), (10, 0)]),
        ("south", [(0, 8), (2, 7.5), (10, 8)]),
        ("middle", [(0, 4), (2, 4), (10, 4)]),
    ],
)
def test_align(edge, expected):
    assert [each.at for each in align(THREE, [*"xyz"], edge).fixtures] == expected


def test_distribute():
    assert [each.at for each in distribute(THREE, [*"xyz"], across=True).fixtures] == [(0, 0), (5, 3), (10, 8)]
    assert [each.at for each in distribute(THREE, [*"xyz"], across=False).fixtures] == [(0, 0), (2, 4), (10, 8)]


def test_too_few_things_are_not_arranged():
    assert align(THREE, [], "west") == distribute(THREE, ["x", "z"], across=True) == THREE


def test_aligned_rooms_keep_their_shared_door_and_the_route_through_both():
    mansion = replace(PAIR, rooms=(A, B, room("far", 20, -10, 24, -5)))
    result = align(mansion, ["a", "b", "far"], "north")
    assert item(result, "shared").at == (4, -9)
    assert places(result, "walker") == [(1, -6), (7, -6)]


def test_a_pasted_room_brings_its_things_under_new_ids():
    result, ids = paste_items(PAIR, copy_items(PAIR, {"a"}), 20, 0)
    assert ids == ["a1", "shared1", "front1", "lamp1", "table1"]
    assert item(result, "table1") == fixture("table1", 22, 3, size=(2, 1))
    assert not misplaced_opening_ids(result)


def test_cut_and_paste_leaves_one_door_in_the_shared_wall():
    result, _ = paste_items(delete_with_contents(PAIR, {"a"}), copy_items(PAIR, {"a"}), 0, 0)
    assert sorted(each.at for each in result.openings) == [(1, 0), (4, 1)]


def test_a_copy_next_door_has_its_two_outside_windows():
    mansion = add_room(Mansion(), A)
    result, _ = paste_items(mansion, copy_items(mansion, {"a"}), 4, 0)
    assert [gap.wall.is_outside for gap in plan_of(result).storey(0).gaps.values()] == [True] * 4


def test_pasting_upstairs_lifts_every_point_and_lays_the_default_floor():
    mansion = mansion_of(A, replace(B, floor="marble"), guard("g", line((1, 1), (2, 2, 1))))
    result, _ = paste_items(Mansion(), mansion, 1, 1)
    assert [each.flooring for each in result.rooms] == ["wood", "marble"]
    assert item_points(result.guards[0]) == [((2, 1), 1), ((3, 2), 2)]


def test_a_pasted_door_finds_a_free_place_in_a_wall():
    result, (id,) = paste_items(PAIR, copy_items(PAIR, {"front"}), 0.25 + 0.25j, 0)
    assert item(result, id).at == (2, 0)


def test_a_whole_mansion_pastes_unchanged():
    manor = sample("manor")
    result, _ = paste_items(Mansion(), manor, 0, 0)
    assert [replace(each, id="x") for each in result.items] == [replace(each, id="x") for each in manor.items]


def test_the_grid():
    assert Snap().point(1.2 + 3.8j) == 1 + 4j
    assert Snap(0).point(1.2345 + 3.8j) == 1.23 + 3.8j
    assert (Snap().angle(-8), Snap(0).angle(22.4)) == (345, 22)


def test_a_corner_snaps_to_a_neighbour_before_the_grid():
    layout = plan_of(mansion_of(room("a", 0, 0, 4.2, 5.2))).layout(0)
    assert Snap().corner(4.1 + 5.1j, layout) == 4.2 + 5.2j
    assert Snap().corner(4.1 + 2.1j, layout) == pytest.approx(4.2 + 2j)
    assert Snap().corner(4.1 + 2.1j, layout, {"a"}) == 4 + 2j
    assert Snap(0).corner(4.1 + 2.1j, layout) == 4.1 + 2.1j


@pytest.mark.parametrize("degrees", [0, 30])
def test_a_room_snaps_flush_with_its_neighbour(degrees):
    mansion = move_items(
        mansion_of(room("a", 0, 0, 4.2, 5), room("b", 10, 0, 14, 5)), {"a", "b"}, Motion(degrees=degrees)
    )
    rings = [from_xy(item(mansion, "b").outline)]
    shift = Snap().flush_shift(rings, (-5.7 + 0.1j) * rotation(degrees), plan_of(mansion).layout(0), {"b"})
    assert shift == pytest.approx(-5.8 * rotation(degrees), abs=1e-4)
    layout = plan_of(move_items(mansion, {"b"}, Motion(shift))).layout(0)
    assert layout.adjoin(*layout.rooms)
    assert not layout.overlaps


def test_a_room_with_no_neighbour_snaps_to_the_grid():
    layout = plan_of(mansion_of(A)).layout(0)
    assert Snap().flush_shift([from_xy(A.outline)], 1.2 + 0.1j, layout, {"a"}) == 1
