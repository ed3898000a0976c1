"""Walks through doors, round furniture and by stairs."""

from itertools import combinations, pairwise

import numpy as np
import pytest
import shapely

from anonymous_items import fixture, opening, plan_with, room, stairs
from mansion.geometry.plane import points, to_xy
from mansion.plan.plan import plan_of
from mansion.plan.walking import Spot, walk_length
from random_mansions import random_mansion
from reference.level import Level, cell_centres, shapely_points
from reference.walking import obstacles, walking_distances

TWO_ROOMS = room(0, 0, 4, 6), room(4, 0, 8, 6)


def walk(plan, start, end, levels=(0, 0)):
    return plan.pathfinder.walk(plan.pathfinder.off_wall(start, levels[0]), plan.pathfinder.off_wall(end, levels[1]))


def drawn(way):
    return shapely.LineString(to_xy(points(spot.at for spot in way)))


def clearance(plan, way):
    return drawn(way).distance(obstacles(Level(plan.mansion, 0)))


def test_a_clear_line_is_walked_straight_however_near_a_jamb():
    plan = plan_with(*TWO_ROOMS, opening("door", 4, 3))
    assert walk(plan, 1 + 2.6j, 7 + 2.6j) == (Spot(1 + 2.6j, 0), Spot(7 + 2.6j, 0))


@pytest.mark.parametrize("kind", ["door", "arch"])
def test_a_line_across_a_wall_bends_through_the_nearer_opening_a_quarter_inch_clear(kind):
    plan = plan_with(*TWO_ROOMS, opening(kind, 4, 3), opening("arch", 4, 5))
    way = walk(plan, 2 + 1j, 6 + 1j)
    assert clearance(plan, way) == pytest.approx(0.25, abs=0.005)
    assert walk_length(way) == pytest.approx(5.35, abs=0.02)


def test_furniture_is_walked_round_and_a_rug_is_not():
    plan = plan_with(room(0, 0, 8, 6), fixture("furniture", 4, 3, size=(2, 2), angle=20), fixture("rug", 4, 0.5))
    assert clearance(plan, walk(plan, 1 + 3j, 7 + 3j)) == pytest.approx(0.25, abs=0.005)
    assert len(walk(plan, 1 + 0.5j, 7 + 0.5j)) == 2


@pytest.mark.parametrize("width", [0.5, 0.3, 0.1, 0.02])
def test_a_narrow_gap_is_passed_near_its_middle(width):
    plan = plan_with(*TWO_ROOMS, opening("arch", 4, 3, width=width))
    assert clearance(plan, walk(plan, 2 + 1j, 6 + 1j)) >= 0.4 * width


@pytest.mark.parametrize("width", [0.56, 0.6, 1])
def test_the_full_clearance_is_kept_wherever_there_is_room(width):
    plan = plan_with(*TWO_ROOMS, opening("arch", 4, 3, width=width))
    assert clearance(plan, walk(plan, 2 + 1j, 5 + 5.5j)) >= 0.25 - 1e-6


@pytest.mark.parametrize(
    "items",
    [
        [],
        [opening("window", 4, 3)],
        [opening("door", 4, 3), fixture("furniture", 4.5, 3, size=(1, 2))],
        [opening("door", 4, 3), fixture("furniture", 6, 1)],
    ],
    ids=["no door", "only a window", "a wardrobe against the door", "ending on furniture"],
)
def test_some_ways_are_blocked(items):
    assert walk(plan_with(*TWO_ROOMS, *items), 2 + 1j, 6 + 1j) is None


@pytest.mark.parametrize(("level", "passes"), [(0, True), (1, False), (-1, False)])
def test_only_the_grounds_can_be_walked_outside_the_rooms(level, passes):
    items = room(0, 0, 4, 4, level=level), room(6, 0, 9, 4, level=level)
    plan = plan_with(*items, opening("door", 4, 2, level=level), opening("door", 6, 2, level=level))
    assert bool(walk(plan, 2 + 2j, 7 + 2j, (level, level))) == passes


@pytest.mark.parametrize("start", [3.9 + 0.5j, 3.99 + 2j, 3.9 + 2.4j])
def test_a_way_can_start_close_by_a_wall(start):
    way = walk(plan_with(*TWO_ROOMS, opening("door", 4, 3)), start, 4.05 + 0.5j)
    assert drawn(way).distance(shapely.Point(4, 2.5)) >= min(0.25, abs(start - (4 + 2.5j))) - 1e-6
    assert walk_length(way) < 5


@pytest.mark.parametrize("inset", [0, 0.1])
def test_furniture_inside_a_corner_leaves_the_clearance_outside_it(inset):
    plan = plan_with(room(0, 0, 4, 4), fixture("furniture", 3.5 - inset, 0.5 + inset))
    assert clearance(plan, walk(plan, 1 - 0.5j, 4.5 + 3j)) >= 0.25 - 1e-5


def test_a_far_door_is_found():
    plan = plan_with(room(0, 0, 2, 60), room(2, 0, 4, 60), opening("door", 2, 59))
    assert walk_length(walk(plan, 1 + 1j, 3 + 1j)) == pytest.approx(115.8, abs=0.1)


def test_the_best_flight_is_taken_and_counts_three_inches():
    plan = plan_with(room(0, 0, 12, 2), room(0, 0, 12, 2, level=1), stairs(1, 1), stairs(9, 1))
    way = walk(plan, 4 + 1j, 11 + 1j, (0, 1))
    assert way == (Spot(4 + 1j, 0), Spot(9 + 1j, 0), Spot(9 + 1j, 1), Spot(11 + 1j, 1))
    assert walk_length(way) == 10


def test_a_wall_can_be_passed_by_going_up_and_down_again():
    upstairs = *TWO_ROOMS, room(0, 0, 8, 6, level=1), stairs(3, 1)
    assert walk_length(walk(plan_with(*upstairs, stairs(5, 1)), 2 + 1j, 6 + 1j)) == 10
    assert walk(plan_with(*upstairs), 2 + 1j, 6 + 1j) is None


@pytest.mark.parametrize("seed", range(6))
def test_random_ways_touch_nothing_and_are_shortest(seed):
    """No longer than the best way that keeps well clear of everything, nor shorter than one that keeps none."""
    plan = plan_of(random_mansion(seed))
    number = plan.levels[-1] if seed % 2 else 0
    level = Level(plan.mansion, number)
    barred = obstacles(level)
    spots = cell_centres(plan.grounds.grown(-3), 2).ravel()
    spots = spots[shapely.distance(barred, shapely_points(spots)) > 0.01]
    spots = np.random.default_rng(seed).choice([at for at in spots if plan.walk_map(number).can_stand(at)], 9, False)
    taut, roomy = (walking_distances(level, spots, clear) for clear in (0.001, 0.31))
    for (one, start), (other, end) in combinations(enumerate(spots.tolist()), 2):
        way = plan.walk_map(number).walk(start, end)
        assert bool(way) == np.isfinite(taut[one, other]), (start, end)
        if way:
            assert not drawn(way).intersects(barred)
            assert taut[one, other] - 0.01 <= walk_length(way) <= roomy[one, other] + 1e-9, (start, end)
            assert all(a != b for a, b in pairwise(way))
