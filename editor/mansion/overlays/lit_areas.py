"""What each lamp or moonbeam lights, as shapes. They hold the same levels that `fields.light` gives at points."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import shapely

from mansion.caching import cached_by_hash, cached_by_region
from mansion.fields.light import Lamp, LightSource, Moonbeam, reach_of
from mansion.geometry import areas
from mansion.geometry.areas import NOTHING, Areas
from mansion.geometry.bounds import boxes_meet, near_bounds
from mansion.geometry.occluders import Occluders
from mansion.geometry.plane import HAIR, Box, Points, as_shape, from_xy, points, to_xy
from mansion.geometry.rectangles import Rectangles
from mansion.geometry.segments import as_lines, sides
from mansion.geometry.viewshed import Viewsheds
from mansion.model.rules import RULEBOOK
from mansion.progress import Progress, no_progress

CURVE_ERROR = 0.002
"""The most inches by which the polygon that stands for a circle falls short of it."""
GRID = 1e-6
"""The inches to which the corners of a view are rounded."""


@dataclass(frozen=True, eq=False)
class LitArea:
    """What one source lights by itself. Two are equal only if they are the same object, which is quick to tell."""

    at_least: Areas
    """Where it gives at least level 1, at least level 2, and so on up to its value."""
    is_moon: bool

    @property
    def nbytes(self) -> int:
        return 24 * int(shapely.get_num_coordinates(self.at_least).sum())


class _View(NamedTuple):
    """The area within a source's reach that no wall hides from it."""

    area: shapely.Geometry
    key: bytes
    """The same area as WKB, which is equal for two views that look alike and is quick to compare."""

    @property
    def nbytes(self) -> int:
        return 3 * len(self.key)


@cached_by_region(reach_of)
def lit_areas(
    sources: list[LightSource], walls: Occluders, furniture: Rectangles, *, progress: Progress = no_progress
) -> Iterator[LitArea]:
    """What each source lights: it fades with distance, is stopped by walls and is halved by furniture.

    Most changes within a source's reach are behind a wall, and for those the result is the same object as before.
    """
    views = _views(sources, walls)
    for done, (source, bounds) in enumerate(zip(sources, reach_of(sources).T, strict=True)):
        progress(done / len(sources))
        near = furniture[boxes_meet(bounds, furniture.bounds)]
        in_view = near[shapely.intersects(views[source].area, _hulls(near.corners()))]
        yield _lit_area(source, views[source].key, in_view.rows.tobytes())


@cached_by_hash
def _lit_area(source: LightSource, view: bytes, furniture: bytes) -> LitArea:
    """What a source lights, given the key of its view and the rows of the furniture in it."""
    pieces, within = Rectangles(np.frombuffer(furniture, np.complex128)), _within_each_inch(source)
    if isinstance(source, Lamp):
        shadows = _lamp_shadows(source, pieces)
    else:
        shadows = _beam_shadows(source, within[-1], _hulls(pieces.corners()))
    return LitArea(_levels(within, shapely.from_wkb(view), shadows), isinstance(source, Moonbeam))


@cached_by_region(reach_of)
def _views(sources: list[LightSource], walls: Occluders) -> Iterator[_View]:
    lamps = [source for source in sources if isinstance(source, Lamp)]
    outlines = dict(zip(lamps, _lamp_outlines(lamps, walls), strict=True))
    for source, bounds in zip(sources, reach_of(sources).T, strict=True):
        if isinstance(source, Lamp):
            area = areas.intersection(outlines[source], _disc(source.at, source.value))
        else:
            whole, near = _within_each_inch(source)[-1], as_lines(walls.segments[boxes_meet(bounds, walls.bounds)])
            area = areas.difference(whole, areas.union_all(_beam_shadows(source, whole, near)))
        # Hidden walls leave corners along the sides of a view, and rounding errors, by which it would seem to change.
        area = shapely.normalize(shapely.set_precision(shapely.simplify(area, GRID / 10), GRID))
        key = shapely.to_wkb(area)
        yield _View(shapely.from_wkb(key), key)


def _within_each_inch(source: LightSource) -> Areas:
    """What is within one inch of a source, within two, and so on up to its value."""
    if isinstance(source, Lamp):
        return np.array([_disc(source.at, radius) for radius in range(1, source.value + 1)], dtype=object)
    # A beam starts a hair inside the glass, clear of the wall that its window is in.
    pane = np.array([source.start, source.end]) + source.direction * HAIR
    far = pane + source.direction * np.arange(1, source.value + 1)[:, None]
    return _hulls(np.hstack([far, np.broadcast_to(pane, far.shape)]))


def _levels(within: Areas, unblocked: shapely.Geometry, shadows: Areas) -> Areas:
    """Where a source gives at least each level.

    `within` holds what is within one inch of it, two inches, and so on up to its value. `unblocked` is the part of the
    last that no wall hides.
    """
    value, share = len(within), RULEBOOK["furniture.light_share"]
    most_halvings = math.floor(math.log(value, 1 / share) + 1e-9)
    found = np.full(value, NOTHING)
    for halvings, area in enumerate(_shaded_at_most(unblocked, shadows, most_halvings)):
        share_left = share**halvings
        needed = np.ceil(np.arange(1, math.floor(value * share_left) + 1) / share_left).astype(int)
        reached = areas.intersection(area, within[value - needed])
        found[: len(needed)] = areas.union(found[: len(needed)], reached)
    return found


def _shaded_at_most(area: shapely.Geometry, shadows: Areas, most: int) -> Areas:
    """The parts of an area that lie in no shadow, in at most one, and so on up to `most` or the number of shadows."""
    shadows = shadows[shapely.intersects(area, shadows)]
    more_than = np.full(min(most, len(shadows)) + 1, NOTHING)
    for shadow in shadows:
        deeper = areas.intersection(more_than[:-1], shadow)
        more_than = areas.union(more_than, np.array([shadow, *deeper]))
    found: Areas = areas.difference(area, more_than)
    return found


@cache
def _round_origin(radius: int) -> Points:
    quarter = math.ceil(math.pi / 4 / math.acos(1 - CURVE_ERROR / radius))
    found: Points = radius * np.exp(1j * np.linspace(0, math.tau, 4 * quarter, endpoint=False))
    return found


def _disc(centre: complex, radius: int) -> Any:
    return shapely.polygons(to_xy(centre + _round_origin(radius)))


def _lamp_outlines(lamps: Sequence[Lamp], walls: Occluders) -> list[shapely.Geometry]:
    """The area that no wall hides from each lamp. It is true as far as the lamp reaches."""
    if not lamps:
        return []
    frame = Box.around(corner for lamp in lamps for corner in lamp.box.corners).grown(1)
    near = walls.segments[near_bounds(Lamp.bounds(lamps), walls.bounds)]
    # An outline is exact only where no walls cross, so they are cut where they do.
    lines = shapely.get_parts(shapely.node(shapely.multilinestrings(as_lines(np.vstack([near, sides(frame.corners)])))))
    cut = from_xy(shapely.get_coordinates(lines)).reshape(-1, 2)
    outlines = Viewsheds(points(lamp.at for lamp in lamps), Occluders(cut)).outlines()
    return [_fan(lamp.at, outline) for lamp, outline in zip(lamps, outlines, strict=True)]


def _fan(centre: complex, outline: Points) -> shapely.Geometry:
    """The area within an outline that runs once round a centre."""
    rounded = np.round(outline / GRID) * GRID
    if (whole := shapely.Polygon(to_xy(rounded))).is_valid:
        return whole
    # A ray through a joint of two walls leaves a spike, at which `make_valid` may lose the whole area.
    triangles = _hulls(np.column_stack([np.full(len(rounded), centre), rounded, np.roll(rounded, 1)]))
    found: shapely.Geometry = areas.union_all(triangles[shapely.area(triangles) > 0], GRID)
    return found


def _hulls(corners: Points) -> Areas:
    """The convex hull of each row of points."""
    return np.asarray(shapely.convex_hull(shapely.linestrings(to_xy(corners))))


def _lamp_shadows(lamp: Lamp, furniture: Rectangles) -> Areas:
    """The shadow of each piece that the lamp does not stand on, with the piece itself."""
    corners = furniture[~furniture.contain(lamp.at)].corners()
    # Without the ray through its nearest point, the wide shadow of a piece close by would end too soon.
    nearest = from_xy(shapely.get_coordinates(shapely.shortest_line(_hulls(corners), as_shape(lamp.at))))[::2]
    rays = np.column_stack([corners, nearest]) - lamp.at
    return _hulls(np.hstack([corners, lamp.at + rays / np.abs(rays) * 2 * lamp.value]))


def _beam_shadows(beam: Moonbeam, whole: shapely.Geometry, shapes: Areas) -> Areas:
    """The shadow of each convex shape that is in a beam, whose area is `whole`. What is outdoors casts none."""
    inside = shapely.intersection(shapes, whole)
    corners = (from_xy(shapely.get_coordinates(each)) for each in inside if not each.is_empty)
    shadows = np.array(
        [_hulls(np.append(each, each + beam.direction * 2 * beam.value)[None])[0] for each in corners], object
    )
    found: Areas = shadows[shapely.area(shadows) > 0]
    return found
