"""Bearings, boxes, segments, rectangles and welding."""

import numpy as np
import pytest
import shapely

from mansion.geometry.plane import Box, bearing, heading, points, rotation, to_xy
from mansion.geometry.rectangles import Rectangles, rectangle_box, rectangle_corners
from mansion.geometry.rings import Rings
from mansion.geometry.segments import is_clear, segments
from mansion.geometry.welding import weld
from reference.level import cell_centres, shapely_lines, shapely_points


@pytest.mark.parametrize(("degrees", "vector"), [(0, -1j), (90, 1), (180, 1j), (270, -1)])
def test_bearings_run_clockwise_from_the_top_of_the_page(degrees, vector):
    assert heading(degrees) == heading(degrees - 360) == vector
    assert bearing(vector) == degrees


def test_a_box_is_rounded_out_but_not_for_a_rounding_error():
    assert Box(-0.5, -1.0004, 2.0004, 2.1).rounded_out() == (-1, -1, 2, 3)


@pytest.mark.parametrize("angle", [0, 45, 17.3])
@pytest.mark.parametrize(
    ("start", "end", "passes"),
    [(1 - 1j, 1 + 1j, False), (-1j, 1j, False), (1 - 1j, 1, False), (-1, 3, False), (3, 4, True), (1j, 2 + 1j, True)],
    ids=["crosses", "touches an end", "ends on it", "runs along it", "in line beyond it", "parallel"],
)
def test_a_line_that_touches_a_wall_is_stopped(start, end, passes, angle):
    assert is_clear(start * rotation(angle), end * rotation(angle), segments([(0, 2 * rotation(angle))])) == passes


@pytest.mark.parametrize("angle", [0, 90, 45, 20])
def test_rectangles_agree_with_shapely(angle):
    rectangles = Rectangles.of([((1, 0.5), (2, 1), angle)])
    shape = shapely.Polygon(to_xy(rectangles.corners()[0]))
    at = cell_centres((-3.25, -3.25, 4.25, 4.25), 2).ravel()
    assert shape.area == pytest.approx(2, abs=1e-4)
    assert np.array_equal(rectangles.contain(at)[:, 0], shapely.intersects(shape, shapely_points(at)))
    assert np.array_equal(
        rectangles.crossed_by(-2.25 + 1j, at)[:, 0], shapely.intersects(shape, shapely_lines(-2.25 + 1j, at))
    )


def test_welding_joins_near_corners_adds_joints_and_drops_straight_spots():
    big, small = points([0, 2, 4, 4 + 4j, 4j]), points([4.0005, 4.0005 + 2j, 6 + 2j, 6])
    first, second = map(list, weld(Rings.of([big, small])).split(2))
    assert first == [0, 4, 4.0005 + 2j, 4 + 4j, 4j]
    assert second == [6, 6 + 2j, 4.0005 + 2j, 4]


@pytest.mark.parametrize("angle", [0, 17, 90, 135, 200, 359])
def test_a_rectangles_box_is_the_one_round_its_corners(angle):
    expected = Box.around(rectangle_corners(2 - 3j, (1.5, 0.7), angle))
    assert rectangle_box((2, -3), (1.5, 0.7), angle) == pytest.approx(expected, abs=1e-12)
