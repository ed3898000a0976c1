"""One eye's view, compared with testing every line."""

import numpy as np
import pytest
import shapely

from mansion.geometry.plane import heading, rotation, to_xy
from mansion.geometry.segments import clear_lines, distances, segments, sides
from mansion.geometry.viewshed import Viewshed
from reference.level import cell_centres, clear_of, shapely_lines

TARGETS = cell_centres((-10.25, -10.25, 10.25, 10.25), 2).ravel()


def scene(seed, count):
    """Walls on the half-inch lattice that cross, touch and overlap, and an eye on the lattice but on no wall."""
    random = np.random.default_rng(seed)
    starts = random.choice(TARGETS, count)
    runs = random.choice([1, 1j, 1 + 1j, 1 - 1j, 2 + 1j], count) * random.choice([0.5, 1, 2][: 3 - count // 200], count)
    walls = np.stack([starts, starts + runs], axis=1)
    return next(at for at in random.permutation(TARGETS) / 2 if distances(walls, at).min() > 0.01), walls


def brute_force(eye, walls):
    """Exact, because every number is a multiple of a quarter."""
    return clear_of(shapely_lines(eye, TARGETS), shapely.STRtree(shapely_lines(*walls.T)))


@pytest.mark.parametrize("count", [1, 12, 100, 180, 500])
@pytest.mark.parametrize("seed", range(6))
def test_the_sweep_equals_brute_force(seed, count):
    eye, walls = scene(seed, count)
    wanted = brute_force(eye, walls)
    assert np.array_equal(Viewshed(eye, walls).sees(TARGETS), wanted)
    spin = rotation(17.3 * seed)
    assert np.array_equal(Viewshed(eye * spin, walls * spin).sees(TARGETS * spin), wanted)


@pytest.mark.parametrize("count", [30, 300])
@pytest.mark.parametrize("view", [45, 90, 180])
@pytest.mark.parametrize("seed", range(4))
def test_a_cone_includes_its_edges_and_lies_within_its_bounds(seed, view, count):
    eye, walls = scene(seed, count)
    in_line = brute_force(eye, walls)
    for facing in (0, 45, 90, 100, 180, 315):
        off = np.degrees(abs(np.angle((TARGETS - eye) / heading(facing))))
        wanted = in_line & ((off.round(9) <= view / 2) | (eye == TARGETS))
        viewshed = Viewshed(eye, walls, heading(facing), view)
        assert np.array_equal(viewshed.sees(TARGETS), wanted)
        assert viewshed.bounds().holds(TARGETS[wanted]).all()


@pytest.mark.parametrize("seed", range(4))
def test_the_direct_test_equals_brute_force(seed):
    eye, walls = scene(seed, 60)
    assert np.array_equal(clear_lines(eye, TARGETS, walls), brute_force(eye, walls))


def test_with_no_walls_everything_is_seen():
    assert Viewshed(0j, segments([])).sees(TARGETS).all()


@pytest.mark.parametrize(("view", "area"), [(360, 14.5), (180, 6.5), (90, 2.5)])
def test_the_outline_is_the_room_less_the_shadow(view, area):
    walls = np.concatenate([sides(2 * np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j])), segments([(1, 1 + 1j)])])
    outline = Viewshed(0j, walls, 1, view).outline()
    assert shapely.Polygon(to_xy(outline)).area == pytest.approx(area)
