"""Rooms give way to each other: cutting, swapping, inserting space, and walls that push."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
import shapely

from mansion.audit.check import errors, findings
from mansion.edit.cutting import cut_overlaps, cut_to_fit
from mansion.edit.dropping import move_on_from
from mansion.edit.inserting_space import Strip, insert_space
from mansion.edit.items import set_fields
from mansion.edit.moving import Motion, move_items
from mansion.edit.rooms import add_room
from mansion.edit.sizing import set_room_size
from mansion.edit.swapping import swap_rooms
from mansion.edit.towers import tower_outline
from mansion.edit.wall_dragging import drag_wall
from mansion.geometry.free_space import free_shifts
from mansion.geometry.plane import as_shape, from_xy, point, to_xy
from mansion.geometry.rectangles import rectangle_corners
from mansion.model.extent import footprint
from mansion.model.items import item_points
from mansion.plan.plan import plan_of
from named_items import fixture, item, mansion_of, opening, room
from samples import sample

MANOR = replace(sample("manor"), budget=None)


def faults(mansion):
    """The errors, and the rooms that have no way in."""
    return [each.message for each in findings(plan_of(mansion)) if each.severity == "error" or each.code == "no-way-in"]


def owners(mansion):
    plan = plan_of(mansion)
    return {each.id: room.id for each in (*mansion.lights, *mansion.fixtures) if (room := plan.room_of(each))}


def area(mansion, id):
    return plan_of(mansion).layout(item(mansion, id).level).shape(item(mansion, id)).area


def straddlers(mansion):
    plan = plan_of(mansion)
    return [
        piece.id
        for piece in mansion.fixtures
        if piece.is_rectangle and (home := plan.room_of(piece))
        if not plan.layout(home.level).shape(home).buffer(0.06).covers(shapely.Polygon(to_xy(footprint(piece))))
    ]


def test_a_room_drawn_in_a_corner_cuts_its_place_and_the_bed_stays_in_the_bedroom():
    before = mansion_of(
        room("bedroom", 0, 0, 8, 6, "bedroom"),
        opening("door", 8, 4),
        opening("window", 1.5, 0, "window"),
        fixture("bed", 1, 1.5, size=(2, 3)),
    )
    after = add_room(before, room("bath", 0, 0, 3, 3, "bathroom"))
    assert (area(after, "bedroom"), area(after, "bath")) == (39, 9)
    assert owners(after) == {"bed": "bedroom"}
    assert straddlers(after) == []
    assert not {each.code for each in findings(plan_of(after))} & {"rooms-overlap", "opening-off-wall", "no-way-in"}


def test_a_room_drawn_across_a_corridor_leaves_both_ends_joined_through_it():
    before = mansion_of(room("corridor", 0, 0, 12, 2, "corridor"), opening("door", 0, 1))
    after = add_room(before, room("hall", 5, -2, 8, 4))
    assert sorted(area(after, each.id) for each in after.rooms) == [8, 10, 18]
    assert area(after, "corridor") == 10
    assert "no-way-in" not in {each.code for each in findings(plan_of(after))}


def test_the_far_part_of_a_room_of_which_there_may_be_only_one_becomes_a_hallway():
    after = add_room(mansion_of(room("vault", 0, 0, 12, 2, "vault")), room("wc", 5, 0, 8, 2, "toilet"))
    assert sorted(each.kind for each in after.rooms) == ["hallway", "toilet", "vault"]


def test_a_room_that_is_covered_exactly_gives_way_altogether():
    after = add_room(mansion_of(room("old", 0, 0, 4, 5), opening("door", 0, 2)), room("new", 0, 0, 4, 5, "kitchen"))
    assert [each.id for each in after.rooms] == ["new"]
    assert item(after, "door").at == (0, 2)


def test_a_vault_drawn_round_the_treasure_keeps_it():
    before = mansion_of(room("master", 0, 0, 8, 6, "master_bedroom"), fixture("prize", 1, 1, "treasure"))
    assert owners(add_room(before, room("vault", 0, 0, 3, 3, "vault"))) == {"prize": "vault"}
    assert owners(add_room(before, room("wc", 0, 0, 3, 3, "toilet"))) == {"prize": "master"}


@pytest.mark.parametrize("seed", range(12))
def test_any_room_drawn_on_the_manor_leaves_it_legal(seed):
    dice = Random(seed)
    west, north = dice.randint(0, 36) / 2, dice.randint(0, 20) / 2
    new = room("new", west, north, west + dice.randint(4, 7) / 2, north + dice.randint(4, 8) / 2, level=seed % 2)
    after = add_room(MANOR, new)
    assert faults(after) == []
    assert set(straddlers(after)) <= set(straddlers(MANOR))


def test_a_dropped_room_keeps_what_is_its_own_until_it_is_dragged_off_again():
    drop = move_on_from(MANOR, None, {"engine": Motion(-4)})
    assert [each.id for each in drop.under] == ["kitchen"]
    back = move_on_from(drop.after, drop, {"engine": Motion(4)})
    assert (back.after, back.under) == (MANOR, [])
    away = move_on_from(drop.after, drop, {"engine": Motion(-20j)})
    assert away.after == move_items(MANOR, ["engine"], Motion(-4 - 20j))


def test_the_room_beneath_keeps_its_own_too_and_other_edits_in_between_are_kept():
    drop = move_on_from(MANOR, None, {"engine": Motion(-4)})
    renamed = set_fields(drop.after, [item(drop.after, "engine")], name="Boiler")
    assert drop.stands_in(renamed)
    after = move_on_from(renamed, drop, {"kitchen": Motion(-20j)}).after
    assert owners(after) == owners(MANOR)
    assert item(after, "engine").name == "Boiler"


@pytest.mark.parametrize("seed", range(5))
def test_two_motions_in_turn_are_one(seed):
    dice = Random(seed)
    one, two = (Motion(dice.random() + 2j, dice.uniform(0, 360), dice.random() < 0.5, 3 - 1j) for _ in range(2))
    assert one.then(two).of_point((1, 2)) == pytest.approx(two.of_point(one.of_point((1, 2))), abs=1e-5)


def test_cut_to_fit_after_a_drop_leaves_each_room_its_things():
    drop = move_on_from(MANOR, None, {"engine": Motion(-2)})
    after = cut_to_fit(drop.before, drop.after, ["engine"])
    assert (area(after, "kitchen"), area(after, "engine")) == (20, 15)
    assert owners(after).items() <= owners(MANOR).items()
    assert faults(after) == []


def test_an_old_overlap_is_cut_and_what_stands_in_the_cutter_stays():
    before = mansion_of(room("a", 0, 0, 6, 5), room("b", 4, 0, 9, 5), fixture("chest", 5, 2))
    after = cut_overlaps(before, ["b"])
    assert (area(after, "a"), owners(after), item(after, "chest").at) == (20, {"chest": "b"}, (5, 2))


PAIRS = [
    (one.id, other.id)
    for one, other in combinations(MANOR.rooms, 2)
    if one.level == other.level and not {one.kind, other.kind} & {"stairway", "corridor"}
]


@pytest.mark.parametrize(("one", "other"), PAIRS[::3])
def test_a_swap_leaves_the_walls_and_doors_and_the_manor_legal(one, other):
    after = swap_rooms(MANOR, item(MANOR, one), item(MANOR, other))
    assert item(after, one) == replace(item(MANOR, one), outline=item(MANOR, other).outline)
    assert after.openings == MANOR.openings
    assert owners(after).items() <= owners(MANOR).items()
    assert len(after.lights) == len(MANOR.lights)
    assert set(straddlers(after)) <= set(straddlers(MANOR))
    assert faults(after) == []


def test_a_swap_keeps_a_bed_against_its_wall_and_a_group_together():
    before = mansion_of(
        room("a", 0, 0, 5, 5),
        room("b", 5, 0, 13, 6),
        fixture("bed", 4, 4, size=(2, 2)),
        fixture("chest", 2.5, 4.5),
    )
    after = swap_rooms(before, *before.rooms)
    assert [item(after, id).at for id in ("bed", "chest")] == [(12, 5), (10.5, 5.5)]


def test_rooms_on_two_levels_swap_and_keep_their_floors():
    after = swap_rooms(MANOR, item(MANOR, "dining"), item(MANOR, "master"))
    assert (item(after, "master").level, item(after, "master").flooring, item(after, "dining").level) == (0, "wood", 1)
    assert owners(after).items() <= owners(MANOR).items()


@pytest.mark.parametrize("inches", [3, -1])
@pytest.mark.parametrize(("through", "normal"), [(2, 1), (6, 1), (6, -1), (11.5, 1), (17, 1), (5j, 1j), (10j, -1j)])
def test_space_goes_in_or_comes_out_and_the_manor_stays_legal(through, normal, inches):
    after = insert_space(MANOR, Strip(through, normal, inches), [0, 1])
    assert faults(after) == []
    assert owners(after).items() <= owners(MANOR).items()
    assert [each.id for each in after.rooms] == [each.id for each in MANOR.rooms]
    if inches > 0:
        assert len(after.items) == len(MANOR.items)


def test_what_lies_beyond_moves_what_is_crossed_stretches_and_patrols_follow():
    after = insert_space(MANOR, Strip(6, 1, 4), [0, 1])
    assert item(after, "engine").outline[0] == (10, 0)
    assert (area(after, "passage"), area(after, "bath")) == (42, 40)
    assert [at for at, _ in item_points(item(after, "guard3"))] == [(10, 4.5), (10, 6), (20, 6)]
    assert after.stairs[0].at[0] == MANOR.stairs[0].at[0] + 4


def test_taking_out_what_was_inserted_restores_the_rooms():
    after = insert_space(insert_space(MANOR, Strip(14, 1, 4), [0, 1]), Strip(14, 1, -4), [0, 1])
    for old, new in zip(MANOR.rooms, after.rooms, strict=True):
        assert shapely.Polygon(old.outline).equals(shapely.Polygon(new.outline))
    assert after.openings == MANOR.openings


def test_space_on_one_level_leaves_the_others():
    after = insert_space(MANOR, Strip(18, 1, 2), [0])
    assert [each for each in after.items if each.level == 1] == [each for each in MANOR.items if each.level == 1]


def test_a_room_in_the_strip_goes_and_its_neighbours_meet():
    after = insert_space(MANOR, Strip(6, 1, -3), [0])
    assert "engine" not in plan_of(after).items
    assert plan_of(after).layout(0).adjoin(item(after, "kitchen"), item(after, "stair"))
    assert not {each.code for each in errors(plan_of(after))} & {"rooms-overlap", "opening-off-wall"}


def test_a_dragged_wall_pushes_what_stands_against_it():
    before = mansion_of(
        room("a", 0, 0, 6, 5),
        room("b", 6, 0, 10, 5),
        fixture("clock", 5.7, 1, "clock"),
        fixture("desk", 5.5, 3.5, size=(1, 2)),
        fixture("chair", 4.6, 3.5, size=(0.6, 0.6)),
    )
    wall = plan_of(before).layout(0).nearest_wall(6 + 2j, 0.1)
    after = drag_wall(before, 0, wall, 2 * (wall.along * 1j).real * -1)
    assert area(after, "a") == 20
    assert owners(after) == owners(before)
    assert [item(after, id).at for id in ("desk", "chair")] == [(3.5, 3.5), (2.6, 3.5)]


def test_moving_a_wing_on_each_level_in_turn_moves_its_stairs_once():
    for order in (["stair", "landing"], ["landing", "stair"]):
        after = MANOR
        for id in order:
            after = move_items(after, [id], Motion(-0.5j))
        assert point(after.stairs[0].at) == point(MANOR.stairs[0].at) - 0.5j


@pytest.mark.parametrize("seed", range(6))
def test_the_free_shifts_are_those_at_which_the_shape_is_inside(seed):
    dice = Random(seed)
    floor = shapely.Polygon([(0, 0), (7, 1), (8, 6), (4, 4), (1, 7)]).difference(shapely.box(3, 2, 4, 3))
    corners = rectangle_corners(0, (dice.uniform(0.3, 2), dice.uniform(0.3, 1.5)), dice.uniform(0, 180))
    free = free_shifts(corners, floor)
    shifts = [complex(dice.uniform(0, 8), dice.uniform(0, 7)) for _ in range(300)]
    inside = [floor.contains(shapely.Polygon(to_xy(corners + shift))) for shift in shifts]
    assert any(inside)
    assert [free.contains(as_shape(shift)) for shift in shifts] == inside


def test_the_finding_on_an_overlap_cuts_the_smaller_room_out_of_the_larger():
    plan = plan_of(mansion_of(room("small", 0, 0, 4, 5), room("large", 3, 0, 12, 5)))
    after = next(each for each in errors(plan) if each.code == "rooms-overlap").fix.apply()
    assert (area(after, "small"), area(after, "large")) == (20, 40)


def test_a_typed_width_keeps_a_tower_round():
    tower = replace(room("tower", 0, 0, 1, 1), outline=tower_outline(0, 2, 32))
    after = set_room_size(mansion_of(tower), tower, width=6)
    assert footprint(item(after, "tower")) == pytest.approx(from_xy(tower_outline(0, 3, 32)), abs=1e-5)


ROW = mansion_of(
    room("a", 0, 0, 8, 6),
    room("b", 8, 0, 10, 6),
    room("c", 10, 0, 14, 6),
    opening("ab", 8, 3),
    opening("bc", 10, 3),
    fixture("prize", 9, 1, "treasure"),
)


def test_a_room_that_is_narrowed_to_a_sliver_leaves_no_gap():
    after = insert_space(ROW, Strip(8, 1, -1.75), [0])
    assert area(after, "b") == 1.5


def test_a_room_that_is_taken_out_leaves_one_door_and_its_treasure_off_the_wall():
    after = insert_space(ROW, Strip(8, 1, -2), [0])
    assert [each.at for each in after.openings] == [(8, 3)]
    assert plan_of(after).layout(0).nearest_wall(point(item(after, "prize").at), 0.1) is None


def test_space_on_the_upper_level_alone_leaves_a_flight_that_is_still_in_both_stairways():
    assert insert_space(MANOR, Strip(2, 1, 1), [1]).stairs == MANOR.stairs


def test_a_second_drop_does_not_forget_the_first():
    first = move_on_from(MANOR, None, {"engine": Motion(-4)})
    second = move_on_from(first.after, first, {"wc": Motion(4)})
    third = move_on_from(second.after, second, {"engine": Motion(4)})
    assert move_on_from(third.after, third, {"wc": Motion(-4)}).after == MANOR
