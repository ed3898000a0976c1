"""The shapes that light is drawn with hold the numbers of the light field."""

from dataclasses import replace

import numpy as np
import pytest
import shapely
from PySide6.QtCore import QPointF

from mansion.edit.moving import Motion, move_items
from mansion.fields.conditions import Conditions
from mansion.fields.light import light
from mansion.fields.sample_points import samples_at
from mansion.geometry.plane import as_shapes
from mansion.model.items import Light
from mansion.model.mansion import Mansion
from mansion.overlays.layers import drawable_heatmap
from mansion.overlays.light_bands import light_bands
from mansion.overlays.lit_areas import CURVE_ERROR
from mansion.plan.plan import plan_of
from mansion.render.colour_scales import ColourScale
from mansion.render.light import band_sprites
from mansion.render.theme import themed_colour
from random_mansions import WINGED, random_mansion
from samples import sample

NEARLY_COINCIDENT = (92, 164)
"""Seeds whose shadows have edges so close that GEOS errs in floating point."""


def seeded_points(plan, level, count):
    """Points on the level's floor, but not so near an edge of the light that either side would do."""
    random, box = np.random.default_rng(0), plan.grounds
    at = random.uniform(box.west, box.east, count) + 1j * random.uniform(box.north, box.south, count)
    around = at + 2 * CURVE_ERROR * np.array([0, 1, 1j, -1, -1j])[:, None]
    samples = samples_at(plan, level, around.ravel())
    levels = light(plan, samples, Conditions()).reshape(around.shape)
    kept = (levels == levels[0]).all(axis=0) & samples.has_floor.reshape(around.shape).all(axis=0)
    return at[kept], levels[0][kept]


def wrong_points(mansion, count=3000):
    plan = plan_of(mansion)
    for level in plan.levels:
        at, expected = seeded_points(plan, level, count)
        bands = [band for floor in light_bands(plan, level, Conditions()).values() for band in floor.bands]
        point, band = shapely.STRtree([each.area for each in bands]).query(as_shapes(at), "intersects")
        yield from at[np.setdiff1d(np.arange(len(at)), point)]
        yield from at[point[np.array([each.level for each in bands])[band] != expected[point]]]


@pytest.mark.parametrize("seed", [*range(3), WINGED[0], *NEARLY_COINCIDENT])
def test_the_bands_cover_the_floor_with_the_fields_levels(seed):
    assert not [*wrong_points(random_mansion(seed))]


def test_the_bands_follow_house_rules_and_rooms_that_overlap():
    cottage = replace(sample("cottage"), house_rules={"lights.torch.value": 13, "moon.value": 9})
    assert not [*wrong_points(move_items(cottage, [cottage.rooms[0].id], Motion(1.3 + 0.7j)))]


def test_each_point_is_painted_once_in_the_colour_of_its_level():
    plan, scale = plan_of(sample("manor")), ColourScale("light", 8, "paper")
    shapes = [
        shape for each in band_sprites(light_bands(plan, 0, Conditions()), "paper").values() for shape in each.marks()
    ]
    moonlit = 0
    for at, level in zip(*seeded_points(plan, 0, 1000), strict=True):
        (fill,) = (shape.fill for shape in shapes if shape.path.contains(QPointF(at.real, at.imag)))
        assert fill in (scale.fill(level), scale.fill(level, moon=True))
        moonlit += fill != scale.fill(level)
    assert moonlit


@pytest.mark.parametrize("theme", ["paper", "night", "blueprint"])
def test_moonlight_is_cooler_than_flame(theme):
    for level in range(1, 5):
        flame, moon = (
            themed_colour(ColourScale("light", 8, theme).fill(level, moon=on), theme) for on in (False, True)
        )
        assert moon.blue() - moon.red() > flame.blue() - flame.red() + 30


def test_a_level_with_a_great_many_lights_is_drawn_from_cells():
    def bands(count):
        lamps = [Light(id=f"l{index}", kind="electric", at=(index / 100, 0)) for index in range(count)]
        return drawable_heatmap(plan_of(Mansion(lights=tuple(lamps))), "light", 0, Conditions()).bands

    assert bands(0)
    assert bands(2)
    assert bands(501) is None


def test_moving_a_light_redraws_only_the_floors_that_it_reaches():
    manor = sample("manor")
    toilet = next(room for room in manor.rooms if room.kind == "toilet" and room.level == 0)
    candle = next(
        each for each in manor.lights if plan_of(manor).layout(each.level).room_at(complex(*each.at)) == toilet
    )
    before, after = (
        band_sprites(light_bands(plan_of(each), 0, Conditions()), "paper")
        for each in (manor, move_items(manor, [candle.id], Motion(0.25j)))
    )
    assert [key for key in after if after[key] != before[key]] == [toilet.id]
