"""Stairs keep clear of walls, and in line from level to level, whatever is done to their rooms."""

from dataclasses import replace

import pytest

from mansion.audit.check import findings
from mansion.edit.inserting_space import Strip, insert_space
from mansion.edit.items import add_items
from mansion.edit.rooms import add_room
from mansion.edit.stairs import flight_shape
from mansion.edit.swapping import swap_rooms
from mansion.errors import MansionError
from mansion.model.extent import footprint
from mansion.model.items import Stairs
from mansion.plan.plan import plan_of
from named_items import fixture, item, mansion_of, room
from samples import sample


def house(at=(2, 2.5), levels=2):
    """On each level, a stairway with a bedroom to its east."""
    return mansion_of(
        *(room(f"stair{level}", 0, 0, 4, 5, "stairway", level=level) for level in range(levels)),
        *(room(f"bed{level}", 4, 0, 9, 5, "bedroom", level=level) for level in range(levels)),
        *(Stairs(id=f"flight{level}", level=level, at=at) for level in range(levels - 1)),
    )


def faults(mansion):
    return [each for each in findings(plan_of(mansion)) if each.code in ("item-across-wall", "stairs-misplaced")]


@pytest.mark.parametrize("level", [0, 1])
@pytest.mark.parametrize("cut", [(2.1, 0, 4, 5), (1.2, 0, 4, 5), (0, 1.3, 4, 5), (0, 0, 4, 2)])
def test_a_cut_leaves_the_whole_flight_in_its_stairway(cut, level):
    assert faults(add_room(house(), room("new", *cut, level=level))) == []


def test_taking_space_out_leaves_the_whole_flight_in_its_stairway():
    assert faults(insert_space(house(), Strip(0, 1, -1.9), [0, 1])) == []


def test_a_flight_that_no_longer_fits_stands_midway_between_the_walls_and_is_remarked():
    after = add_room(house(), room("new", 0.8, 0, 4, 5))
    (finding,) = faults(after)
    assert after.stairs[0].at == pytest.approx((0.4, 2.5), abs=0.05)
    with pytest.raises(MansionError, match="widen the stairway"):
        finding.fix.apply()


@pytest.mark.parametrize("upstairs_only", [False, True])
def test_stairs_across_a_wall_are_remarked_once_and_moved_clear(upstairs_only):
    before = house(at=(3.8, 2.5))
    if upstairs_only:
        before = replace(before, rooms=(room("wide", 0, 0, 9, 5, "stairway"), *before.rooms[1::2]))
    (finding,) = faults(before)
    assert (finding.ids, finding.severity) == (("flight0",), "advice")
    assert faults(mended := finding.fix.apply()) == []
    assert mended.stairs[0].at == pytest.approx((3.45, 2.5), abs=0.06)


@pytest.mark.parametrize("level", [0, 1, 2])
def test_a_swapped_stairway_takes_its_stairs_and_the_other_levels_follow(level):
    before = add_items(house(levels=3), fixture("cot", 6.5, 2.5, level=1), fixture("clock", 2, 0.5, "clock", level=2))
    after = swap_rooms(before, item(before, f"bed{level}"), item(before, f"stair{level}"))
    assert [item(after, f"stair{each}").outline for each in range(3)] == [item(before, "bed0").outline] * 3
    assert [plan_of(after).room_of(item(after, id)).id for id in ("cot", "clock")] == ["bed1", "stair2"]
    assert not flight_shape(after.stairs[0]).overlaps(flight_shape(after.stairs[1]))
    assert faults(after) == []


def test_the_manors_stairway_swaps_with_its_kitchen_and_leaves_it_legal():
    manor = sample("manor")
    after = swap_rooms(manor, item(manor, "stair"), item(manor, "kitchen"))
    assert (footprint(item(after, "stair")) == footprint(item(manor, "kitchen"))).all()
    assert [each.message for each in findings(plan_of(after)) if each.severity == "error"] == []
    assert faults(after) == []


def test_two_stairways_swap_and_leave_their_stairs():
    before = house()
    assert swap_rooms(before, item(before, "stair0"), item(before, "stair1")).stairs == before.stairs


@pytest.mark.parametrize(("other", "cause"), [("shed", "no room above Shed"), ("bed1", "on its own level")])
def test_a_swap_that_would_leave_the_stairs_leading_nowhere_is_refused(other, cause):
    before = add_items(house(), room("shed", 9, 0, 13, 5, name="Shed"))
    with pytest.raises(MansionError, match=cause):
        swap_rooms(before, item(before, "stair0"), item(before, other))
