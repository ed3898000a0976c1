"""Findings name the real cause of slips that are too small to see, or that were made in a text editor."""

from dataclasses import replace
from random import Random

import pytest

from mansion import find_heist
from mansion.audit.check import findings
from mansion.edit.items import add_items, replace_items
from mansion.edit.moving import Motion, transform_item
from mansion.model.items import Stairs, ThiefRoute
from mansion.plan.plan import plan_of
from named_items import fixture, item, mansion_of, opening, room
from samples import sample


def found(mansion, code):
    return [each for each in findings(plan_of(mansion)) if each.code == code]


def codes(mansion):
    return {each.code for each in findings(plan_of(mansion))}


@pytest.mark.parametrize(
    ("name", "inches", "left"),
    [("hairline-gap", "0.01", {"no-way-in"}), ("rounded-slant", "0.003", {"toilet-missing"})],
)
def test_walls_that_nearly_meet_are_named_and_joined(name, inches, left):
    mansion = sample(name)
    (apart,) = found(mansion, "walls-apart")
    assert f"are {inches} inch apart" in apart.message
    assert (apart.severity, apart.ids) == ("advice", ("a", "b"))
    (blocked,) = found(mansion, "route-blocked")
    assert f"are {inches} inch apart" in blocked.message
    assert f"are {inches} inch apart" in find_heist(mansion)["summary"]
    for fix in (apart.fix, blocked.fix):
        joined = fix.apply()
        assert codes(joined) - {"patrol-distraction"} == left
        assert [each.id for each in joined.items] == [each.id for each in mansion.items]


def test_a_finding_that_the_gap_does_not_cause_keeps_its_own_remedy():
    toilet = next(each for each in found(sample("hairline-gap"), "no-way-in") if each.ids == ("s",))
    assert "apart" not in toilet.message


@pytest.mark.parametrize("seed", range(12))
def test_any_small_slip_at_any_angle_is_joined_with_its_door(seed):
    dice = Random(seed)
    slip = dice.choice([-1, 1]) * dice.uniform(0.003, 0.09)
    square = mansion_of(
        room("a", 0, 0, 4, 6),
        room("b", 4 + slip, 1, 8, 4),
        room("c", 4 + slip, 4, 8, 7),
        opening("front", 0, 2),
        opening("ab", 4, 2),
        opening("ac", 4 + slip, 5),
    )
    turn = Motion(degrees=dice.uniform(0, 360))
    mansion = replace_items(square, *(transform_item(each, turn) for each in square.items))
    misses = found(mansion, "walls-apart")
    assert {each.ids for each in misses} == {("a", "b"), ("a", "c")}
    assert not codes(misses[0].fix.apply()) & {"walls-apart", "no-way-in", "rooms-overlap", "opening-off-wall"}


@pytest.mark.parametrize(
    "rooms",
    [
        [room("a", 0, 0, 4, 5), room("b", 4, 0, 8, 5)],
        [room("a", 0, 0, 4, 5), room("b", 4.25, 0, 8, 5)],
        [room("a", 0, 0, 4, 5), room("b", 4.01, 5, 8, 9)],
        [room("a", 0, 0, 4, 5), room("thin", 4, 0, 4.05, 5), room("b", 4.05, 0, 8, 5)],
    ],
)
def test_walls_that_are_shared_or_plainly_apart_are_left_alone(rooms):
    assert not found(mansion_of(*rooms), "walls-apart")


def test_a_door_just_off_its_wall_says_how_far():
    (stray,) = found(mansion_of(room("a", 0, 0, 4, 5), opening("door", 4.02, 2)), "opening-off-wall")
    assert "0.02 inch off its wall" in stray.message
    assert item(stray.fix.apply(), "door").at == (4, 2)


def test_a_sealed_treasure_is_said_to_be_out_of_any_thiefs_reach():
    mansion = sample("sealed-treasure")
    (sealed,) = found(mansion, "treasure-unreachable")
    assert sealed.message.startswith("No thief can reach the treasure in Master bedroom.")
    assert sealed.severity == "advice"
    assert find_heist(mansion)["summary"].endswith("No thief can reach the treasure.")
    assert find_heist(sealed.fix.apply())["unnoticed"] == 1


def test_a_window_is_a_way_to_the_treasure_even_upstairs():
    assert not found(add_items(sample("sealed-treasure"), opening("w", 0, 2, "window")), "treasure-unreachable")
    loft = mansion_of(room("a", 0, 0, 4, 5), room("b", 0, 0, 4, 5, level=1), fixture("t", 1, 1, "treasure", level=1))
    assert found(add_items(loft, Stairs(id="s", at=(2, 2))), "treasure-unreachable")
    assert not found(add_items(loft, opening("w", 0, 2, "window", level=1)), "treasure-unreachable")


def test_a_waypoint_on_an_empty_level_names_the_level_and_the_likely_slip():
    mansion = sample("decimal-comma")
    (blocked,) = found(mansion, "route-blocked")
    sketched = replace(mansion, guards=(), thief_routes=(ThiefRoute(id="r", points=((1, 5, 1), (5, 1))),))
    for finding in (blocked, *found(sketched, "item-stranded")[:1]):
        assert "at 1, 5 on Floor 1 (level 1), which has no rooms" in finding.message
        assert "1.5, not 1,5" in finding.message
    assert found(sketched, "item-stranded")


def test_one_fix_gives_every_room_a_door_from_the_corridor_and_the_house_one_front_door():
    beds = [room(f"bed{x}", x, 0, x + 4, 5, "bedroom") for x in (0, 4, 8)]
    mansion = mansion_of(*beds, room("way", 0, 5, 12, 7, "corridor"), room("foyer", 4, 7, 8, 11, "foyer"))
    (missing,) = found(mansion, "doors-missing")
    gaps = plan_of(missing.fix.apply()).storey(0).gaps.values()
    joined = sorted(sorted(each.id for each in gap.wall.rooms) for gap in gaps)
    assert joined == [["bed0", "way"], ["bed4", "way"], ["bed8", "way"], ["foyer"], ["foyer", "way"]]
