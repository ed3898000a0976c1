"""A level's floor divided into areas that each have one light level, so that light can be drawn with sharp edges."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
import shapely

from mansion.caching import cached, cached_by_hash, cached_per_item
from mansion.fields.conditions import Conditions
from mansion.fields.light import light_sources, reach_of
from mansion.geometry import areas
from mansion.geometry.areas import NOTHING, Areas
from mansion.geometry.bounds import overlapping_pairs
from mansion.geometry.plane import Box
from mansion.geometry.regions import Region, region_shape
from mansion.overlays.lit_areas import GRID, LitArea, lit_areas
from mansion.plan.layout import Layout
from mansion.plan.plan import Plan
from mansion.progress import Progress, no_progress, part

_MOST_RINGS, _MOST_SHADOWS = 4000, 10_000
_SLIVER = 1e-4
"""Square inches below which an area is only what rounding has left."""
_WALL_MARGIN = 0.002
"""A light that gets no further than this into a floor, in inches, has only touched its wall."""


class Band(NamedTuple):
    """An area that has one light level. `is_moon` says that moonlight is brighter there than any lamp."""

    level: int
    is_moon: bool
    area: shapely.Geometry


@dataclass(frozen=True, eq=False)
class LitFloor:
    """A room's floor, or the grounds, in bands that do not overlap. It is the same object until its light changes."""

    bands: tuple[Band, ...]


LightBands = dict[str | None, LitFloor]
"""The light on each room's floor, by the room's id, and on the grounds under None."""


def is_too_intricate(plan: Plan, level: int, conditions: Conditions) -> bool:
    """Whether a level has so many rings of light, or so many shadows, that its bands would take many seconds."""
    sources = [source for _, source in light_sources(plan, level, conditions)]
    values = np.array([source.value for source in sources])
    if not 0 < values.sum() <= _MOST_RINGS:
        return bool(sources)
    source, _ = overlapping_pairs(reach_of(sources), plan.furniture(level)[1].bounds)
    return len(source) > _MOST_SHADOWS


def light_bands(plan: Plan, level: int, conditions: Conditions, progress: Progress = no_progress) -> LightBands:
    """The light on a level as shapes. Only what is near a change is worked out afresh. Any thread may call it."""
    sources = [source for _, source in light_sources(plan, level, conditions)]
    storey, (_, furniture) = plan.storey(level), plan.furniture(level)
    lit = [*lit_areas(sources, storey.occluders, furniture, progress=part(progress, 0, 2)).values()]
    floors, inner = _floors(storey.layout, None if level else plan.grounds)
    floor, source = shapely.STRtree([each.at_least[0] for each in lit]).query(inner, "intersects")
    reaching: list[list[LitArea]] = [[] for _ in floors]
    for place, index in sorted(zip(floor.tolist(), source.tolist(), strict=True)):
        reaching[place].append(lit[index])
    found: LightBands = {}
    for done, ((key, region), own) in enumerate(zip(floors.items(), reaching, strict=True)):
        part(progress, 1, 2)(done / len(floors))
        found[key] = lit_floor(region, tuple(own))
    return found


@cached
def _floors(layout: Layout, grounds: Box | None) -> tuple[dict[str | None, Region], Areas]:
    """Each floor by its key in `LightBands`, and an array of them without their very edges."""
    floors: dict[str | None, Region] = {room.id: layout.drawn_floor(room) for room in layout.rooms}
    if grounds:
        floors[None] = areas.difference(shapely.box(*grounds), layout.footprint)
    return floors, np.array([*map(_without_edges, floors.values())], dtype=object)


@cached_by_hash
def _valid_shape(floor: Region) -> shapely.Geometry:
    return shapely.make_valid(region_shape(floor), method="structure", keep_collapsed=False)


@cached_by_hash
def _without_edges(floor: Region) -> shapely.Geometry:
    return shapely.buffer(_valid_shape(floor), -_WALL_MARGIN, join_style="mitre")


@cached_by_hash
def lit_floor(floor: Region, lit: tuple[LitArea, ...]) -> LitFloor:
    """A floor under the sources that reach it. Each pool of light is cached, as the grounds have very many."""
    shape = _valid_shape(floor)
    parts = [_on_floor(each, floor) for each in lit]
    groups = areas.touching_groups([each.at_least[0] for each in parts])
    pools = [_pool(tuple(parts[index] for index in group)) for group in groups]
    by_kind = defaultdict(list)
    for band in chain(*(bands for _, bands in pools)):
        by_kind[band.level, band.is_moon].append(band.area)
    bands = [Band(0, False, areas.difference(shape, areas.collected([whole for whole, _ in pools])))]
    bands += [Band(*kind, areas.collected(apart)) for kind, apart in by_kind.items()]
    return LitFloor(tuple(band for band in bands if shapely.area(band.area) > _SLIVER))


@cached_per_item
def _on_floor(lit: LitArea, floor: Region) -> LitArea:
    """The part of a lit area that is on a floor. It is the same object as before if the floor has changed elsewhere."""
    around = shapely.box(*Box(*shapely.bounds(lit.at_least[0])).grown(0.1))
    return _within(lit, shapely.to_wkb(shapely.normalize(areas.intersection(_valid_shape(floor), around))))


@cached_per_item
def _within(lit: LitArea, floor: bytes) -> LitArea:
    """The part of a lit area that is within an area, which is given as WKB."""
    return LitArea(areas.intersection(lit.at_least, shapely.from_wkb(floor)), lit.is_moon)


@cached_by_hash
def _pool(lit: tuple[LitArea, ...]) -> tuple[shapely.Geometry, list[Band]]:
    """All that some overlapping sources light, and its bands."""
    whole, bands = _divided(lit, None)
    # Now and then GEOS errs where two edges nearly coincide, and then the bands do not add up to the whole.
    if abs(shapely.area(whole) - sum(shapely.area(band.area) for band in bands)) > 10 * _SLIVER:
        return _divided(lit, GRID)
    return whole, bands


def _divided(lit: tuple[LitArea, ...], grid: float | None) -> tuple[shapely.Geometry, list[Band]]:
    """What `_pool` gives, worked out on a grid if there is one. The brightest source counts, and a lamp wins a tie."""
    table = np.full((len(lit), max(len(each.at_least) for each in lit) + 1), NOTHING)
    for row, each in zip(table, lit, strict=True):
        row[: len(each.at_least)] = each.at_least
    is_moon = np.array([each.is_moon for each in lit], dtype=bool)
    either = lamps = areas.union_all(table[~is_moon], grid)
    cool = []
    if is_moon.any():
        moon = areas.union_all(table[is_moon], grid)
        either = areas.union(lamps, moon, grid)
        cool = areas.difference(areas.difference(moon[:-1], moon[1:], grid), lamps[:-1], grid)
    warm = areas.difference(lamps[:-1], either[1:], grid)
    bands = [
        Band(level, is_cool, area)
        for is_cool, by_level in ((False, warm), (True, cool))
        for level, area in enumerate(by_level, 1)
        if area.area > _SLIVER
    ]
    return either[0], bands
