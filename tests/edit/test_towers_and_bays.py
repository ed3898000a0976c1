"""Openings in curved walls, towers and bay windows."""

from dataclasses import replace

import pytest

from mansion.audit.check import findings
from mansion.edit.bay_windows import add_bay, place_for_bay
from mansion.edit.items import add_items
from mansion.edit.openings import place_for_opening, put_opening, set_opening_width
from mansion.edit.rooms import add_room
from mansion.edit.towers import OCTAGONAL, ROUND, resize_tower, tower_box, tower_outline
from mansion.errors import MansionError
from mansion.geometry.plane import heading, pair, point
from mansion.model.items import Room
from mansion.plan.plan import plan_of
from named_items import fixture, item, mansion_of, misplaced_opening_ids, opening, room
from samples import sample


def tower(sides, centre=0j, radius=2.5):
    return Room(id="tower", kind="bedroom", outline=tower_outline(centre, radius, sides))


def is_sound(mansion):
    return not {"rooms-overlap", "opening-off-wall"} & {each.code for each in findings(plan_of(mansion))}


@pytest.mark.parametrize("degrees", range(0, 360, 15))
def test_a_door_goes_anywhere_round_a_tower_and_moves_a_window_aside(degrees):
    mansion, near = add_items(sample("round-tower"), opening("pane", 2.986, 0, "window")), 3.2 * heading(degrees)
    at = place_for_opening(mansion, opening("door", 0, 0), near, within=1.5, step=0.5)
    mansion = put_opening(mansion, opening("door", *pair(at)))
    gaps = plan_of(mansion).storey(0).gaps
    assert abs(at - near) < 0.45
    assert gaps.keys() == {"pane", "door"}
    assert plan_of(mansion).walk_map(0).walk(0j, 5 + 5j)


def test_openings_pack_round_a_tower_without_overlapping():
    mansion = sample("round-tower")
    for number in range(18):
        at = place_for_opening(mansion, opening("new", 0, 0, "window"), 3 + 0j, within=1)
        mansion = add_items(mansion, opening(f"pane{number}", *pair(at), "window"))
    assert not misplaced_opening_ids(mansion)
    assert place_for_opening(mansion, opening("new", 0, 0, "window"), 3 + 0j, within=1) is None


@pytest.mark.parametrize(("sides", "fits"), [(8, False), (12, True), (32, True)])
def test_an_octagon_has_corners_and_a_round_room_has_none(sides, fits):
    mansion = mansion_of(tower(sides), opening("door", *tower(sides).outline[0]))
    assert misplaced_opening_ids(mansion) == ([] if fits else ["door"])


def test_an_opening_does_not_pass_a_joint_in_a_curve_and_slides_clear_of_it():
    mansion = add_room(mansion_of(room("hall", 0, 0, 8, 8)), tower(ROUND))
    mansion = replace(mansion, openings=(opening("door", 2.5, -0.1),))
    assert misplaced_opening_ids(mansion) == ["door"]
    assert not misplaced_opening_ids(set_opening_width(mansion, item(mansion, "door"), 2))


def test_a_new_round_room_gets_two_windows_that_face_each_other():
    one, other = add_room(mansion_of(), tower(ROUND)).openings
    assert abs(point(one.at) + point(other.at)) < 0.01


@pytest.mark.parametrize("sides", [ROUND, OCTAGONAL])
@pytest.mark.parametrize("radius", [1.5, 3.5])
def test_a_resized_tower_keeps_its_openings_and_stays_joined_to_the_house(sides, radius):
    house = mansion_of(room("hall", 0, 0, 8, 8))
    mansion = add_items(add_room(house, tower(sides)), fixture("clock", -2.2, 0, "clock"))
    resized = resize_tower(mansion, item(mansion, "tower"), radius)
    plan, afresh = plan_of(resized), plan_of(add_room(house, tower(sides, radius=radius)))
    assert tower_box(item(resized, "tower")).width == pytest.approx(2 * radius, abs=1e-4)
    assert plan.layout(0).footprint.symmetric_difference(afresh.layout(0).footprint).area < 1e-3
    assert plan.storey(0).gaps.keys() == plan_of(mansion).storey(0).gaps.keys()
    assert plan.room_of(item(resized, "clock")).id == "tower"
    assert is_sound(resized)


def test_an_island_beside_a_tower_that_shrinks_stays_an_island():
    mansion = add_room(sample("courtyard-in-hall"), tower(ROUND, 12 + 12j, 4))
    assert is_sound(resize_tower(mansion, item(mansion, "tower"), 2))


def with_bay(mansion, near, level=0):
    return add_bay(mansion, place_for_bay(mansion, level, near, step=0.5))


@pytest.mark.parametrize("near", [2.1 - 0.2j, 4 + 2.5j, 0.2 + 5j, 4j])
@pytest.mark.parametrize("winding", [1, -1])
def test_a_bay_enlarges_the_room_and_has_three_outside_windows(near, winding):
    plain = room("den", 0, 0, 4, 5)
    mansion = with_bay(mansion_of(replace(plain, outline=plain.outline[::winding])), near)
    storey = plan_of(mansion).storey(0)
    assert storey.layout.footprint.area == pytest.approx(20 + 2.25 * 0.75)
    assert [gap.wall.is_outside for gap in storey.gaps.values()] == [True] * 3


def test_a_bay_takes_a_windows_place_and_keeps_clear_of_a_door():
    mansion = mansion_of(room("den", 0, 0, 8, 5), opening("pane", 2, 0, "window"), opening("door", 4, 0))
    mansion = with_bay(mansion, 3 + 0j)
    assert [each.kind for each in mansion.openings] == ["door", "window", "window", "window"]
    assert is_sound(mansion)


def test_a_bay_juts_into_a_courtyard_that_is_an_island():
    mansion = with_bay(sample("courtyard-in-hall"), 10 + 6j)
    layout = plan_of(mansion).layout(0)
    assert layout.room_at(9.5 + 6j).id == "c"
    assert layout.islands_of(item(mansion, "c")) == [item(mansion, "y")]
    assert is_sound(mansion)


def test_a_bay_in_an_island_on_the_outer_wall_leaves_it_an_island():
    mansion = with_bay(mansion_of(room("hall", 0, 0, 9, 9), room("den", 2, 0, 6, 4)), 4 + 0j)
    assert plan_of(mansion).layout(0).room_at(4 - 0.5j).id == "den"
    assert is_sound(mansion)


@pytest.mark.parametrize(
    ("others", "near", "cause"),
    [([room("b", 4, 0, 8, 5)], 4 + 2.5j, "outside wall"), ([room("b", 4.5, 0, 8, 5)], 4 + 2.5j, "space outside")],
)
def test_a_bay_is_refused_with_the_cause(others, near, cause):
    with pytest.raises(MansionError, match=cause):
        with_bay(mansion_of(room("den", 0, 0, 4, 5), *others), near)
