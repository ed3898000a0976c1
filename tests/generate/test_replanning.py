from dataclasses import replace
from functools import cache

import pytest
import shapely

from house_checks import faults, reached_politely
from mansion.edit.towers import tower_outline
from mansion.errors import MansionError
from mansion.generate.plans.dividing import divide_level
from mansion.generate.plans.openings import plan_openings
from mansion.geometry.plane import pair, rotation
from mansion.model.items import Room
from mansion.plan.plan import plan_of
from named_items import fixture, mansion_of, room
from samples import sample

OUTLINES = {
    "L": [(0, 0), (20, 0), (20, 11), (11, 11), (11, 18), (0, 18)],
    "round": tower_outline(0, 7, 32),
    "askew": [pair(corner * rotation(27)) for corner in (0, 17.3, 17.3 + 11.6j, 11.6j)],
}


@cache
def manor():
    return replace(sample("manor"), guards=(), civilians=(), thief_routes=(), budget=None)


def footprint(mansion, level=0):
    return plan_of(mansion).layout(level).footprint


@pytest.mark.parametrize("shape", OUTLINES)
def test_an_outline_of_any_shape_becomes_a_legal_house(shape):
    house = divide_level(mansion_of(Room(id="all", kind="hallway", outline=OUTLINES[shape])), 0)
    assert faults(house) == []
    assert len(house.rooms) >= 5
    assert footprint(house).symmetric_difference(shapely.Polygon(OUTLINES[shape])).area < 0.01
    assert reached_politely(house) == {*house.rooms}


def test_a_level_is_planned_again_round_what_is_locked():
    before, bed = manor(), next(each for each in manor().fixtures if each.style == "bed")
    locked = {"master", "window15", "door16", bed.id}
    after = divide_level(before, 1, locked=locked)
    assert faults(after) == []
    assert {plan_of(before).items[id] for id in (*locked, "landing", "rose")} <= {*after.items}
    assert "guest" not in plan_of(after).items
    assert {"trophy_room", "guest_room"} <= {each.kind for each in after.rooms}
    assert [item for item in after.items if item.level == 0] == [item for item in before.items if item.level == 0]
    assert footprint(after, 1).symmetric_difference(footprint(before, 1)).area < 0.01


def test_the_generator_follows_its_room():
    assert faults(divide_level(manor(), 0)) == []


def test_a_room_that_is_too_small_or_locked_is_not_divided():
    closet = mansion_of(room("closet", 0, 0, 3, 4))
    with pytest.raises(MansionError, match="too little floor"):
        divide_level(closet, 0)
    with pytest.raises(MansionError, match="no room that may be changed"):
        divide_level(closet, 0, locked={"closet"})


@pytest.mark.parametrize("name", ["manor", "grand-house"])
def test_a_drawn_house_gets_all_its_doors_and_windows(name):
    bare = replace(sample(name), openings=(), guards=(), civilians=())
    house = plan_openings(bare, seed=3)
    assert faults(house) == []
    assert house.rooms == bare.rooms
    assert reached_politely(house) == {*house.rooms}
    assert {opening.kind for opening in house.openings} == {"door", "arch", "window"}


def test_locked_openings_stay_and_so_do_those_of_locked_rooms():
    after = plan_openings(manor(), locked={"door8", "kitchen"})
    old, new = ({gap.opening for gap in plan_of(each).storey(0).gaps_of(each.rooms[0])} for each in (manor(), after))
    assert faults(after) == []
    assert old == new
    assert plan_of(manor()).items["door8"] in after.openings
    assert after.openings != manor().openings


def test_a_door_keeps_clear_of_furniture():
    rooms = room("hall", 0, 0, 6, 4, "foyer"), room("bed", 0, 4, 6, 8, "bedroom")
    house = plan_openings(mansion_of(*rooms, fixture("shelves", 2, 4.3, size=(4, 0.5))))
    (door,) = (opening for opening in house.openings if opening.kind == "door" and opening.at[1] == 4)
    assert door.at[0] - door.width / 2 >= 4
