"""Measures how crowded rooms and furniture are, cheaply enough to refuse a heap of them before it is processed."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import shapely

from mansion.caching import cached
from mansion.errors import MansionError
from mansion.geometry.bounds import as_bounds, overlapping_pairs
from mansion.geometry.plane import TOLERANCE, Box, Ints, Points, as_shapes, from_xy, point, points
from mansion.geometry.rings import Rings
from mansion.geometry.segments import as_lines
from mansion.model.items import Fixture, Light, Room
from mansion.model.limits import MAX_COORDINATE, MAX_CROSSINGS

_LEVEL_SPACING = 4 * MAX_COORDINATE
"""Levels are set side by side, this many inches from one to the next, so that one search serves them all."""
_BATCH_SIZE = 50


def _outline(room: Room) -> Points:
    return from_xy(room.outline) + room.level * _LEVEL_SPACING


@cached
def _floors(rooms: Sequence[Room]) -> shapely.STRtree:
    if not rooms:
        return shapely.STRtree([])
    corners = [(x + room.level * _LEVEL_SPACING, y) for room in rooms for x, y in room.outline]
    owners = np.arange(len(rooms)).repeat([len(room.outline) for room in rooms])
    floors: Any = shapely.polygons(shapely.linearrings(corners, indices=owners))
    return shapely.STRtree(floors)


def most_in_a_room(rooms: Sequence[Room], things: Sequence[Fixture | Light]) -> int:
    """The most of the things that any one room holds. All that is outside a level's rooms counts as one room."""
    spots = as_shapes(points(point(thing.at) + thing.level * _LEVEL_SPACING for thing in things))
    inside, room = _floors(rooms).query(spots, "intersects")
    outside = np.delete([thing.level for thing in things], inside)
    return max(int(np.unique(places, return_counts=True)[1].max(initial=0)) for places in (room, outside))


def overlaps(boxes: Sequence[Box], levels: Sequence[int]) -> tuple[Ints, Ints]:
    """Each pair of boxes on one level that do more than touch, as two arrays of indices."""
    inner = as_bounds(boxes)
    inner[:2] += TOLERANCE
    inner[::2] += np.array(levels) * _LEVEL_SPACING
    one, other = overlapping_pairs(inner, inner)
    return one[one < other], other[one < other]


def meet_too_often(lines: Any, how: Literal["intersects", "crosses"], limit: int) -> bool:
    """Whether more than `limit` pairs among an array of shapely lines meet. It stops counting once they do."""
    tree, found = shapely.STRtree(lines), 0
    for first in range(0, len(lines), _BATCH_SIZE):
        found += tree.query(lines[first : first + _BATCH_SIZE], how).shape[1]
        if found > 2 * limit:
            return True
    return False


def require_few_crossings(rooms: Sequence[Room], one: Ints, other: Ints) -> None:
    """Raise `MansionError` if walls cross too often. `one` and `other` index the pairs of rooms that may cross."""
    sides = np.array([len(room.outline) for room in rooms])
    if sides[one] @ sides[other] <= MAX_CROSSINGS:
        return
    walls = Rings.of([*map(_outline, rooms)]).sides()
    if meet_too_often(as_lines(walls), "crosses", MAX_CROSSINGS):
        raise MansionError(f"the rooms’ walls cross each other more often than the limit of {MAX_CROSSINGS:,}")
