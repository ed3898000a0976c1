"""Islands, and openings in curved walls, against the plain references."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import shapely

from mansion.fields.conditions import Conditions
from mansion.fields.sample_points import samples_at
from mansion.overlays.layers import LAYERS, heatmap
from mansion.plan.plan import plan_of
from mansion.plan.walking import walk_length
from mansion.progress import no_progress
from random_mansions import WINGED, random_mansion
from reference import light
from reference.level import Level, cell_centres, shapely_points
from reference.walking import obstacles, walking_distances

SEEDS = WINGED[:10]


@pytest.mark.parametrize("seed", SEEDS)
def test_floors_walls_and_gaps_agree_with_the_reference(seed):
    plan = plan_of(random_mansion(seed))
    for number in plan.levels:
        layout, storey, plain = plan.layout(number), plan.storey(number), Level(plan.mansion, number)
        assert not layout.overlaps
        for room, shape in zip(plain.rooms, plain.shapes, strict=True):
            assert layout.shape(room).symmetric_difference(shape).area < 1e-4
            assert sum(wall.length for wall in layout.walls_of(room)) == pytest.approx(shape.length)
        for wall in layout.walls:
            assert [layout.room_at(wall.middle + wall.along * side) for side in (-0.01j, 0.01j)] == [
                wall.left,
                wall.right,
            ]
        cut = [span.gap.opening.id for span in storey.gap_spans if not storey.gives_onto_earth(span.gap)]
        assert cut == [hole.opening.id for hole in plain.holes]


def test_the_seeds_hold_curved_openings_of_every_kind_and_nested_islands():
    storeys = [plan_of(random_mansion(seed)).storey(0) for seed in SEEDS]
    assert {gap.opening.kind for each in storeys for gap in each.gaps.values() if gap.bends} == {
        "door",
        "arch",
        "window",
    }
    assert any(len(each.layout.rooms_around(room)) == 2 for each in storeys for room in each.layout.rooms)


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_moonlight_agrees_with_the_reference_from_every_side(seed):
    windows = tuple(replace(each, kind="window") for each in random_mansion(seed).openings)
    for moon in range(0, 360, 45):
        mansion = replace(random_mansion(seed), lights=(), openings=windows, moon=moon)
        found = heatmap(plan_of(mansion), "light", 0, Conditions())
        assert (found.values == light.light(Level(mansion, 0), cell_centres(found.box, 4))).all(), f"moon at {moon}"


@pytest.mark.parametrize("seed", [1000, 1002])
def test_probes_on_the_islands_walls_agree_with_the_reference(seed):
    plan, at = plan_of(random_mansion(seed)), cell_centres((-8.25, -2.25, 0.25, 8.25), 2).reshape(1, -1)
    found = LAYERS["light"].compute(plan, samples_at(plan, 0, at[0].tolist()), Conditions(), no_progress)
    assert (found == light.light(Level(plan.mansion, 0), at)).all()


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_walks_agree_with_the_reference(seed):
    mansion = random_mansion(seed)
    arches = tuple(replace(each, kind="arch") for each in mansion.openings)
    plan = plan_of(replace(mansion, openings=arches, fixtures=()))
    level = Level(plan.mansion, 0)
    spots = [plan.walk_map(0).free_spot(room) for room in plan.rooms(0)][:7]
    assert shapely.distance(obstacles(level), shapely_points(np.array(spots))).min() > 0.01
    taut, roomy = (walking_distances(level, np.array(spots), clear) for clear in (0.001, 0.31))
    for (one, start), (other, end) in combinations(enumerate(spots), 2):
        way = plan.walk_map(0).walk(start, end)
        assert bool(way) == np.isfinite(taut[one, other])
        assert not way or taut[one, other] - 0.01 <= walk_length(way) <= roomy[one, other] + 1e-9
