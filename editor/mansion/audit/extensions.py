"""Finding places where a room can be built onto the outside of the house, with a door into it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from mansion.caching import cached_by_hash
from mansion.geometry.plane import TOLERANCE, Box, as_shape, as_shapes, point, points, to_xy
from mansion.model.extent import footprint
from mansion.model.items import Civilian, Item, Room, levels_of
from mansion.model.routes import CircleRoute
from mansion.plan.layout import Wall
from mansion.plan.plan import Plan

_HOST_RANKS = {"corridor": 0, "hallway": 0, "foyer": 0, "courtyard": 1, "stairway": 1, "toilet": 3, "bathroom": 3}
"""How well a kind of room suits leading to another, where 0 is best. Kinds that are not listed rank 2."""
_NEVER_HOSTS = ("vault",)
_SHORTEST_WALL = 1.5
_CLEARANCE = 0.5
_MOST_WALLS = 100
"""No more walls than this are tried, since findings are made after every edit."""


@dataclass(frozen=True)
class Site:
    """A place for a new room: its corners, the room that it opens into, and the middle of the door between them."""

    corners: tuple[complex, ...]
    host: Room
    door: complex

    @cached_property
    def shape(self) -> shapely.Polygon:
        return shapely.Polygon(to_xy(points(self.corners)))


def find_sites(plan: Plan, level: int, size: complex, count: int) -> list[Site]:
    """Places for up to `count` rooms on a level, each `size.real` inches along its wall and `size.imag` deep.

    A site keeps clear of other rooms, of outside doors and of whatever stands outdoors. The best is off a corridor or
    a hall, stands on the level below, and covers few windows.
    """
    layout = plan.layout(level)
    walls = [wall for wall in layout.walls if len(wall.rooms) == 1 and wall.length >= _SHORTEST_WALL]
    walls = [wall for wall in walls if wall.rooms[0].kind not in _NEVER_HOSTS]
    walls.sort(key=lambda wall: (_HOST_RANKS.get(wall.rooms[0].kind, 2), -wall.length))
    sites = _best_first(plan, level, [site for wall in walls[:_MOST_WALLS] for site in _sites_along(wall, size)])
    obstacles, chosen = shapely.STRtree([*_obstacles(plan, level)]), list[Site]()
    for site in sites:
        near = layout.tree.query(site.shape, predicate="dwithin", distance=_CLEARANCE - TOLERANCE)
        neighbours = [*layout.tree.geometries[near], *(each.shape for each in chosen)]
        if (
            all(_is_flush_or_clear(site.shape, other) for other in neighbours)
            and not len(obstacles.query(site.shape, predicate="intersects"))
            and _can_reach_door(plan, site)
        ):
            chosen.append(site)
            if len(chosen) == count:
                break
    return chosen


def _best_first(plan: Plan, level: int, sites: list[Site]) -> list[Site]:
    """The sites in order: by whether they overhang, then by their host's rank, then by the windows that they cover."""
    if not sites:
        return []
    shapes = np.asarray(shapely.polygons(to_xy(np.array([site.corners for site in sites]))))
    overhangs = np.zeros(len(sites), dtype=bool)
    if level > 0:
        overhangs = ~shapely.covers(shapely.buffer(plan.layout(level - 1).footprint, TOLERANCE), shapes)
    windows = as_shapes(points(point(each.at) for each in plan.openings(level) if each.kind == "window"))
    _, covering = shapely.STRtree(shapes).query(windows, predicate="dwithin", distance=_CLEARANCE - TOLERANCE)
    ranks = np.array([_HOST_RANKS.get(site.host.kind, 2) for site in sites])
    return [sites[index] for index in np.lexsort((np.bincount(covering, minlength=len(sites)), ranks, overhangs))]


def _sites_along(wall: Wall, size: complex) -> Iterator[Site]:
    """The sites at each end of an outside wall, and in its middle."""
    host, spare = wall.rooms[0], wall.length - size.real
    outward = -wall.towards(host) * size.imag
    for offset in dict.fromkeys((0, spare, round(spare) / 2)):
        start, end = (wall.start + wall.along * inches for inches in (offset, offset + size.real))
        middle = (max(offset, 0) + min(offset + size.real, wall.length)) / 2
        yield Site((start, end, end + outward, start + outward), host, wall.start + wall.along * middle)


def _obstacles(plan: Plan, level: int) -> Iterator[shapely.Geometry]:
    """What a new room must not touch: outside doors, things outdoors, and windows that a civilian looks out of."""
    viewpoints = [_circled_room(plan, each) for each in plan.mansion.civilians if each.level == level]
    for gap in plan.storey(level).gaps.values():
        if len(gap.wall.rooms) == 1 and (gap.opening.kind != "window" or gap.wall.rooms[0] in viewpoints):
            yield as_shape(point(gap.opening.at)).buffer(gap.opening.width / 2 + _CLEARANCE / 2)
    layout = plan.layout(level)
    figures = (each for each in plan.mansion.figures if level in levels_of(each))
    things = [*figures, *plan.lights(level), *plan.fixtures(level)]
    spots = points(at for each in things for at in _points_of(each))
    for at in spots[layout.room_indices(spots) < 0].tolist():
        yield shapely.box(*Box.about(at, _CLEARANCE))


@cached_by_hash
def _points_of(item: Item) -> tuple[complex, ...]:
    return tuple(footprint(item).tolist())


def _circled_room(plan: Plan, civilian: Civilian) -> Room | None:
    route = civilian.route
    return plan.room_at(point(route.centre), civilian.level) if isinstance(route, CircleRoute) else None


def _is_flush_or_clear(shape: shapely.Polygon, other: shapely.Polygon) -> bool:
    """Whether two outlines touch without overlapping, or else leave room to walk between them."""
    if (distance := shape.distance(other)) > TOLERANCE:
        return bool(distance >= _CLEARANCE - TOLERANCE)
    return not shape.buffer(-TOLERANCE).intersects(other)


def _can_reach_door(plan: Plan, site: Site) -> bool:
    """Whether the host's floor is free of furniture just inside the door."""
    inward = site.corners[0] - site.corners[3]
    return plan.walk_map(site.host.level).can_stand(site.door + inward / abs(inward) * _CLEARANCE)
