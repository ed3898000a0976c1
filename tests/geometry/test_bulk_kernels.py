"""The kernels that work on many things at once, each against the plainest way to the same answer."""

import numpy as np
import pytest
import shapely

from mansion.geometry.bounds import bounds_around, bounds_of, overlapping_pairs
from mansion.geometry.occluders import Occluders
from mansion.geometry.plane import Box, heading, points, rotation, to_xy
from mansion.geometry.point_index import GridIndex, PointIndex
from mansion.geometry.rectangles import Rectangles
from mansion.geometry.region_hash import RegionHash
from mansion.geometry.rings import Rings
from mansion.geometry.segments import distances
from mansion.geometry.viewshed import Viewsheds
from reference.level import cell_centres, clear_of, shapely_lines, shapely_points

BOX = Box(-20.25, -12.25, 20.25, 12.25)
CELLS = cell_centres(BOX, 2)
AT = CELLS.ravel()


def scene(seed, walls, eyes):
    """Level, upright and slanting walls on the half-inch grid, which cross and touch, and eyes that are on none."""
    random = np.random.default_rng(seed)
    starts = random.choice(AT, walls)
    runs = random.choice([1, 1j, 1 + 1j, 1 - 1j, 2 + 1j], walls) * random.choice([0.5, 1, 3], walls)
    walls = np.stack([starts, starts + runs], axis=1)
    return random, walls, points(at for at in random.choice(AT, eyes) / 2 if distances(walls, at).min() > 0.01)


def as_masks(found, eyes):
    """Counts, so that a target found twice would show."""
    masks = np.zeros((len(eyes), len(AT)), dtype=int)
    np.add.at(masks, (found.eye, found.target), 1)
    return masks


@pytest.mark.parametrize(("seed", "walls"), [(0, 10), (1, 150), (2, 400)])
def test_many_views_at_once_equal_brute_force(seed, walls):
    random, walls, eyes = scene(seed, walls, 24)
    facings, views = random.choice([0, 45, 90, 100, 315], len(eyes)), random.choice([45, 90, 180, 360], len(eyes))
    reach, ahead = random.choice([3.001, 8.001, 100], len(eyes)), points(map(heading, facings))
    offsets, tree = AT - eyes[:, None], shapely.STRtree(shapely_lines(*walls.T))
    wanted = (np.degrees(abs(np.angle(offsets / ahead[:, None]))).round(9) <= views[:, None] / 2) | (offsets == 0)
    wanted &= abs(offsets) <= reach[:, None]
    for eye, row in zip(eyes, wanted, strict=True):
        row[row] = clear_of(shapely_lines(eye, AT[row]), tree)

    found = Viewsheds(eyes, Occluders(walls), reach, ahead, views).lines(GridIndex(CELLS, BOX.origin, 2))
    assert np.array_equal(as_masks(found, eyes), wanted)
    spin = rotation(17.3 + 40 * seed)
    found = Viewsheds(eyes * spin, Occluders(walls * spin), reach, ahead * spin, views).lines(PointIndex(AT * spin))
    assert np.array_equal(as_masks(found, eyes), wanted)


@pytest.mark.parametrize("seed", range(2))
def test_a_sweep_past_rectangles_equals_testing_every_line(seed):
    random, walls, eyes = scene(seed, 60, 8)
    places = [*random.choice(AT, 40), *eyes[:2]]
    occluders = Occluders(
        walls, Rectangles.of(((at.real, at.imag), (2, 1), random.choice([0, 45, 20])) for at in places)
    )
    wanted = [occluders.are_clear(np.full(len(AT), eye), AT) for eye in eyes]
    assert np.array_equal(as_masks(Viewsheds(eyes, occluders).lines(GridIndex(CELLS, BOX.origin, 2)), eyes), wanted)


def test_no_eyes_see_nothing():
    views = Viewsheds(points([]), Occluders(scene(0, 10, 1)[1]))
    assert views.outlines() == []
    assert not len(views.lines(PointIndex(AT)).target)


@pytest.mark.parametrize("count", [0, 5, 256, 700, 15_000])
def test_overlapping_finds_each_pair_of_boxes_that_touch_once(count):
    random, walls, _ = scene(count, 300, 0)
    boxes, others = bounds_around(random.choice(AT, count), random.choice([0, 0.5, 3], count)), bounds_of(walls)
    wanted = shapely.STRtree(shapely.box(*others)).query(shapely.box(*boxes))
    found = np.array(overlapping_pairs(boxes, others))
    assert np.array_equal(found[:, found[0].argsort(kind="stable")], wanted[:, np.lexsort(wanted[::-1])])


def test_a_region_key_changes_only_with_what_touches_its_box():
    def hash_of(*rows):
        return RegionHash(bounds_of(np.array(rows)), np.array(rows))

    boxes, near, far = bounds_around(points([0, 10]), 3), (-1 + 0j, -1 + 1j), (9 + 0j, 11 + 0j)
    before, shuffled, moved = hash_of(near, far), hash_of(far, near), hash_of((-2 + 0j, -2 + 1j), far)
    assert before.region_keys(boxes) == shuffled.region_keys(boxes)
    assert before.region_keys(boxes)[0] != moved.region_keys(boxes)[0]
    assert before.region_keys(boxes)[1] == moved.region_keys(boxes)[1]
    assert before.changes(moved).T.tolist() == [[-1, 0, -1, 1], [-2, 0, -2, 1]]


@pytest.mark.parametrize("angle", [0, 45, 17.3])
def test_a_grid_index_finds_the_cells_in_rings_and_along_walls(angle):
    notched, beyond = points([0, 9, 9 + 4j, 5 + 4j, 5 + 8j, 8j]), points([-30 - 1j, -3 - 20j, -3 + 30j])
    outlines = [(ring + 0.1 + 0.2j) * rotation(angle) for ring in (notched, beyond)]
    rings, grid = Rings.of(outlines), GridIndex(CELLS, BOX.origin, 2)
    wanted = shapely.STRtree(shapely_points(AT)).query([shapely.Polygon(to_xy(ring)) for ring in outlines], "contains")
    assert sorted(zip(*grid.inside(rings.sides(), rings.ring), strict=True)) == sorted(zip(*wanted, strict=True))
    near = shapely.STRtree(shapely_points(AT)).query(shapely_lines(*rings.sides().T), "dwithin", 0.6)
    assert {*zip(*near, strict=True)} <= {*zip(*grid.along(rings.sides(), 0.6), strict=True)}
