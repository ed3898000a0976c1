"""The walls that rooms make, and the openings in them."""

import numpy as np
import pytest
import shapely

from anonymous_items import lamp, opening, plan_with, polygon, room
from mansion.geometry.plane import pair, rotation
from mansion.geometry.segments import as_lines
from mansion.plan.plan import plan_of
from random_mansions import random_mansion
from reference.level import Level


@pytest.mark.parametrize("angle", [0, 45, 17.3, 201])
def test_walls_are_shared_once_and_split_at_a_t_joint(angle):
    rooms = room(0, 0, 4, 5, id="a"), room(4, 0, 8, 2, id="b"), room(4, 2, 8, 5, id="c")
    turned = [polygon([pair(complex(*at) * rotation(angle)) for at in each.outline], id=each.id) for each in rooms]
    walls = plan_with(*turned).layout(0).walls
    found = sorted(("".join(sorted(side.id for side in wall.rooms)), round(wall.length, 4)) for wall in walls)
    assert found == [
        *[("a", 4), ("a", 4), ("a", 5), ("ab", 2), ("ac", 3)],
        *[("b", 2), ("b", 4), ("bc", 4), ("c", 3), ("c", 4)],
    ]


@pytest.mark.parametrize("seed", range(12))
def test_random_walls_meet_only_at_their_ends_and_know_their_rooms(seed):
    plan = plan_of(random_mansion(seed))
    for number in plan.levels:
        layout, plain = plan.layout(number), Level(plan.mansion, number)
        walls = as_lines(layout.segments)
        one, other = shapely.STRtree(walls).query(walls, "dwithin", 1e-4)
        assert all(
            len({*layout.segments[a], *layout.segments[b]}) == 3 for a, b in zip(one, other, strict=True) if a != b
        )
        for each, shape in zip(plain.rooms, plain.shapes, strict=True):
            assert sum(wall.length for wall in layout.walls_of(each)) == pytest.approx(shape.length)
        for wall in layout.walls:
            beside = [layout.room_at(wall.middle + wall.along * side) for side in (-0.01j, 0.01j)]
            assert beside == [wall.left, wall.right]
        storey = plan.storey(number)
        cut = {name for name, gap in storey.gaps.items() if not storey.gives_onto_earth(gap)}
        assert cut == {hole.opening.id for hole in plain.holes}


def test_rooms_adjoin_by_a_wall_and_not_by_a_corner():
    first, beside, diagonal = room(0, 0, 4, 4), room(4, 0, 8, 4), room(4, 4, 8, 8)
    layout = plan_with(first, beside, diagonal).layout(0)
    assert [layout.adjoin(first, other) for other in (first, beside, diagonal)] == [False, True, False]
    assert layout.overlaps == []


def test_overlapping_rooms_are_reported_and_their_walls_split_where_they_cross():
    layout = plan_with(room(0, 0, 4, 4), room(3, 3, 6, 6)).layout(0)
    assert [shared.area for *_, shared in layout.overlaps] == [1]
    assert len(layout.walls) == 12


def test_a_point_on_any_wall_of_overlapping_rooms_is_moved_off_every_wall():
    layout = plan_with(room(0, 0, 4, 4), room(2, 2, 6, 6), polygon([(1, 1), (3, 3), (1, 3)])).layout(0)
    walls = shapely.multilinestrings(as_lines(layout.segments))
    for at in np.linspace(*layout.segments.T, 5).ravel():
        moved = layout.off_wall(at)
        assert abs(moved - at) < 1e-4
        assert walls.distance(shapely.Point(moved.real, moved.imag)) > 1e-7
        assert layout.shape(layout.room_at(at)).contains(shapely.Point(moved.real, moved.imag))


def test_openings_that_cut_no_wall_say_why():
    plan = plan_with(
        room(0, 0, 4, 4),
        room(4, 2, 8, 4),
        opening("door", 0.5, 0, id="flush"),
        opening("arch", 1.5, 0, id="abutting"),
        opening("door", 2, 0, id="doubled"),
        opening("door", 0.25, 4, id="corner"),
        opening("door", 4, 2.25, id="joint"),
        opening("door", 2, 2, id="loose"),
    )
    faults = {misplaced.opening.id: misplaced.fault for misplaced in plan.storey(0).misplaced}
    assert faults == {"doubled": "overlaps", "corner": "overhangs", "joint": "overhangs", "loose": "adrift"}
    assert [*plan.storey(0).gaps] == ["flush", "abutting"]


def test_an_outside_wall_has_indoors_on_just_one_side():
    layout = plan_with(room(0, 0, 4, 4), room(4, 0, 8, 4, "courtyard"), room(0, 4, 4, 8)).layout(0)
    assert [layout.nearest_wall(at, 0.1).is_outside for at in (2, 4 + 2j, 6, 2 + 4j)] == [True, True, False, False]
    assert layout.nearest_wall(4 + 2j, 0.1).inward == -1


def test_the_grounds_reach_four_inches_beyond_everything_on_any_level():
    assert plan_with(room(0, 0, 4, 5), lamp("torch", 6.5, -1, level=1)).grounds == (-4, -5, 11, 9)
