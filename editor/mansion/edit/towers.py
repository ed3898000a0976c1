"""Round and octagonal rooms: their outlines, and sizing them as a whole."""

import math
from collections import defaultdict
from dataclasses import replace
from itertools import starmap

import numpy as np
import shapely

from mansion.edit.cutting import cut_to_fit
from mansion.edit.items import replace_items
from mansion.edit.openings import move_covered_windows, refit_openings
from mansion.edit.polygons import corners_of, outline_of, outline_shape
from mansion.edit.rehousing import rehouse
from mansion.errors import MansionError
from mansion.geometry.plane import TOLERANCE, Box, Pair, from_xy, pair, point, points, rotation, to_xy
from mansion.model.items import Room
from mansion.model.mansion import Mansion
from mansion.plan.layout import Layout, Wall
from mansion.plan.plan import plan_of
from mansion.plan.wall_runs import is_gentle_bend

ROUND, OCTAGONAL = 32, 8
"""How many sides a tower of each shape has."""
USUAL_RADIUS, LEAST_RADIUS = 2.5, 1.0
"""Inches from a tower's centre to its walls."""


def tower_outline(centre: complex, radius: float, sides: int) -> tuple[Pair, ...]:
    """A regular outline whose walls are `radius` inches from its centre, with one facing each way of the compass."""
    reach = radius / math.cos(math.pi / sides)
    return outline_of(centre + reach * rotation(360 * (corner + 0.5) / sides) for corner in range(sides))


def is_round(room: Room) -> bool:
    """Whether a room's outline is one curve, with no corner."""
    ring = from_xy(room.outline)
    sides = np.roll(ring, -1) - ring
    sides = sides[sides != 0]
    return bool(is_gentle_bend(np.roll(sides, 1), sides).all())


def is_tower(room: Room) -> bool:
    """Whether a room is round, or a regular polygon of eight sides or more."""
    ring = from_xy(room.outline)
    spreads = np.ptp(np.abs(ring - ring.mean())), np.ptp(np.abs(ring - np.roll(ring, 1)))
    return is_round(room) or (len(ring) >= OCTAGONAL and max(spreads) <= 10 * TOLERANCE)


def tower_box(room: Room) -> Box:
    """The box round a tower. Half its width is the tower's radius."""
    return Box.around(from_xy(room.outline))


def resize_tower(mansion: Mansion, room: Room, radius: float) -> Mansion:
    """Scale a room about its centre to a new radius. Its openings go with its walls, and its neighbours stay joined."""
    if radius < LEAST_RADIUS:
        raise MansionError("a tower must be at least 2 inches across")
    plan, box = plan_of(mansion), tower_box(room)
    layout, scale = plan.layout(room.level), 2 * radius / box.width
    if abs(2 * radius - box.width) <= TOLERANCE:
        return mansion

    def scaled(at: complex) -> complex:
        return box.centre + (at - box.centre) * scale

    own = [wall for wall in layout.walls_of(room) if room in layout.owners_of(wall)]
    gaps = [gap for gap in plan.storey(room.level).gaps_of(room) if gap.wall in own]
    result = replace_items(
        mansion,
        replace(room, outline=outline_of(scaled(point(at)) for at in room.outline)),
        *(replace(gap.opening, at=pair(scaled(gap.middle))) for gap in gaps),
    )
    if scale < 1:
        left_bare = defaultdict(list)
        for wall in own:
            for other in _rooms_beyond(layout, wall, room):
                left_bare[other].append(_swept(wall, scaled(wall.start), scaled(wall.end)))
        result = replace_items(result, *starmap(_extended, left_bare.items()))
    result = cut_to_fit(mansion, result, {room.id})
    return rehouse(plan, refit_openings(mansion, move_covered_windows(mansion, result, drop=False)), [room])


def _rooms_beyond(layout: Layout, wall: Wall, room: Room) -> list[Room]:
    """The rooms whose outlines run along the far side of a room's wall: its neighbour, and any that hold only that."""
    neighbours = (other for other in layout.owners_of(wall) if other != room)
    beyond = (each for other in neighbours for each in (other, *layout.rooms_around(other)))
    return [each for each in beyond if each not in layout.rooms_around(room)]


def _swept(wall: Wall, start: complex, end: complex) -> shapely.Geometry:
    """The floor that a wall passes over as it moves to new ends."""
    return shapely.MultiPoint(to_xy(points([wall.start, wall.end, end, start]))).convex_hull


def _extended(room: Room, additions: list[shapely.Geometry]) -> Room:
    """A room with some floor added beside it."""
    # Growing and shrinking again closes the cracks that rounding leaves between the parts.
    grown = shapely.buffer([outline_shape(room), *additions], TOLERANCE, join_style="mitre")
    whole = shapely.union_all(grown).buffer(-TOLERANCE, join_style="mitre")
    return replace(room, outline=outline_of(corners_of(whole))) if isinstance(whole, shapely.Polygon) else room
