"""Routes that share a stretch are drawn side by side."""

import random
from itertools import combinations

import pytest
import shapely

from mansion.geometry.plane import pair
from mansion.model.routes import CircleRoute
from mansion.plan.plan import plan_of
from mansion.render.route_lanes import LANE_WIDTH, lanes_of, side_by_side
from named_items import civilian, mansion_of, room


def shape_of(runs):
    return shapely.MultiLineString([[*map(pair, run)] for run in runs])


def test_routes_that_only_cross_keep_their_true_lines():
    routes = [[[0j, 8 + 0j]], [[4 - 3j, 4 + 0j, 4 + 3j]], [[8 + 0j, 12 + 0j]]]
    assert side_by_side(routes) == routes


def test_only_the_shared_stretch_of_the_later_route_moves_and_its_corners_stay_square():
    first, second = side_by_side([[[0j, 8 + 0j]], [[6 + 3j, 6 + 0j, 2 + 0j, 2 + 3j]]])
    assert first == [[0, 8]]
    assert second[0] == pytest.approx([6 + 3j, 6 - 0.1j, 2 - 0.1j, 2 + 3j])


def test_a_way_that_one_figure_walks_twice_is_drawn_once():
    assert side_by_side([[[0j, 4 + 0j, 4 + 4j], [0j, 4 + 0j, 4 - 4j]]]) == [[[0, 4, 4 + 4j], [4, 4 - 4j]]]


@pytest.mark.parametrize("seed", range(10))
def test_no_route_along_a_corridor_hides_another_or_strays(seed):
    dice = random.Random(seed)
    way = 1j ** dice.uniform(0, 4)
    routes = [[[way * inches for inches in dice.sample(range(12), 2)]] for _ in range(5)]
    drawn = [*map(shape_of, side_by_side(routes))]
    for one, other in combinations(drawn, 2):
        assert one.intersection(other.buffer(0.9 * LANE_WIDTH)).length < 0.2
    for line, true in zip(drawn, routes, strict=True):
        assert line.hausdorff_distance(shape_of(true)) < 2.01 * LANE_WIDTH


def test_two_figures_on_one_circle_get_a_ring_each():
    figures = [civilian(id, CircleRoute(centre=(4, 4), radius=2)) for id in "ab"]
    plan = plan_of(mansion_of(room("hall", 0, 0, 8, 8), *figures))
    assert [lane.radius for lane in lanes_of(tuple(map(plan.lap, figures)), 0).values()] == [2, 2 + LANE_WIDTH]
