"""A dragged wall takes its bay along, and leaves no spike where it passes a corner."""

from dataclasses import replace

import numpy as np
import pytest

from mansion.edit.bay_windows import add_bay, place_for_bay
from mansion.edit.towers import OCTAGONAL, tower_outline
from mansion.edit.wall_dragging import drag_wall
from mansion.geometry.plane import dot, from_xy, point
from mansion.plan.plan import plan_of
from named_items import item, mansion_of, misplaced_opening_ids, opening, room
from samples import sample


def with_bay(*items):
    """The bay juts out of the wall along y = 0, from x = 2.5 to 5.5."""
    house = mansion_of(*items)
    return add_bay(house, place_for_bay(house, 0, 4 + 0j, step=0.5))


def dragged(mansion, at, shift):
    wall = plan_of(mansion).layout(0).nearest_wall(at, 0.1)
    return drag_wall(mansion, 0, wall, dot(shift, wall.along * 1j))


def sharpest_corner(room):
    ring = from_xy(room.outline)
    return np.abs(np.angle((np.roll(ring, 1) - ring) / (np.roll(ring, -1) - ring), deg=True)).min()


@pytest.mark.parametrize("winding", [1, -1])
@pytest.mark.parametrize("shift", [-2j, -0.5j, 1.5j])
@pytest.mark.parametrize("at", [1, 7])
def test_a_bay_goes_with_its_wall(at, shift, winding):
    den = room("den", 0, 0, 8, 5)
    before = with_bay(replace(den, outline=den.outline[::winding]))
    after = dragged(before, at, shift)
    assert item(after, "den").outline == tuple((x, y if y > 0 else y + shift.imag) for x, y in before.rooms[0].outline)
    assert [point(each.at) for each in after.openings] == [point(each.at) + shift for each in before.openings]


def test_a_courtyard_gives_way_to_a_bay_that_is_dragged_into_it():
    after = dragged(with_bay(room("den", 0, 0, 8, 5), room("yard", 0, -5, 8, 0, "courtyard")), 1, -1j)
    layout = plan_of(after).layout(0)
    assert (layout.overlaps, layout.footprint.area, layout.room_at(4 - 1.5j).id) == ([], 80, "den")
    assert not misplaced_opening_ids(after)


@pytest.mark.parametrize(("east", "corners", "windows"), [(5.5, 7, 3), (5, 7, 2), (4.5, 6, 2), (3, 5, 0), (2, 4, 0)])
def test_a_wall_that_passes_a_bay_cuts_it_short(east, corners, windows):
    after = dragged(with_bay(room("den", 0, 0, 8, 5), opening("door", 8, 3)), 8 + 1j, east - 8)
    den = item(after, "den")
    assert (max(x for x, _ in den.outline), len(den.outline), len(after.openings) - 1) == (east, corners, windows)
    assert item(after, "door").at == (east, 3)
    assert not misplaced_opening_ids(after)


def test_an_octagons_wall_passes_its_corners_without_a_spike():
    tower = replace(room("tower", 0, 0, 1, 1), outline=tower_outline(0, 3, OCTAGONAL))
    after = item(dragged(mansion_of(tower), 3, -2.5), "tower")
    assert max(x for x, _ in after.outline) == pytest.approx(0.5)
    assert sharpest_corner(after) > 75


@pytest.mark.parametrize(("at", "shift"), [(3 + 4j, -1), (6 + 4j, 1), (4 + 3j, -1j), (4 + 6j, 1j)])
def test_an_islands_wall_takes_its_door_along(at, shift):
    before = mansion_of(room("hall", 0, 0, 9, 9), room("vault", 3, 3, 6, 6), opening("door", at.real, at.imag))
    assert point(item(dragged(before, at, shift), "door").at) == at + shift


def test_a_door_that_overhung_a_corner_goes_with_its_wall():
    after = dragged(mansion_of(room("den", 0, 0, 8, 5), opening("door", 8, 4.8)), 8 + 1j, -1)
    assert (item(after, "door").at, misplaced_opening_ids(after)) == ((7, 4.5), [])


def test_the_manors_deep_bay_goes_with_its_wall_too():
    before = sample("manor")
    after = dragged(before, 1 + 13j, 1j)
    assert item(after, "dining").outline == tuple((x, y + (y >= 13)) for x, y in item(before, "dining").outline)
    assert not misplaced_opening_ids(after)
