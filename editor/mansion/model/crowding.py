"""How thickly rooms and furniture lie, found without the work that a heap of them would cost."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import shapely

from mansion.caching import cached_by_hash
from mansion.errors import MansionError
from mansion.geometry.bounds import as_bounds, overlapping_pairs
from mansion.geometry.plane import TOLERANCE, Box, Ints, Points, as_shapes, from_xy, point, points, to_xy
from mansion.geometry.rings import Rings
from mansion.geometry.segments import as_lines
from mansion.model.items import Fixture, Light, Room
from mansion.model.limits import MAX_COORDINATE, MAX_CROSSINGS

_APART = 4 * MAX_COORDINATE
"""Levels are set side by side, this many inches from one to the next, so that one search serves them all."""
_AT_ONCE = 50


def _outline(room: Room) -> Points:
    return from_xy(room.outline) + room.level * _APART


@cached_by_hash
def _floor(room: Room) -> shapely.Polygon:
    return shapely.Polygon(to_xy(_outline(room)))


def most_in_a_room(rooms: Sequence[Room], things: Sequence[Fixture | Light]) -> int:
    """All that is outside the rooms of a level counts as one room."""
    spots = as_shapes(points(point(thing.at) + thing.level * _APART for thing in things))
    inside, room = shapely.STRtree([*map(_floor, rooms)]).query(spots, "intersects")
    outside = np.delete([thing.level for thing in things], inside)
    return max(int(np.unique(places, return_counts=True)[1].max(initial=0)) for places in (room, outside))


def overlaps(boxes: Sequence[Box], levels: Sequence[int]) -> tuple[Ints, Ints]:
    """Each pair of boxes on one level that do more than touch."""
    inner = as_bounds(boxes)
    inner[:2] += TOLERANCE
    inner[::2] += np.array(levels) * _APART
    one, other = overlapping_pairs(inner, inner)
    return one[one < other], other[one < other]


def meet_too_often(lines: Any, how: Literal["intersects", "crosses"], limit: int) -> bool:
    """Whether more pairs of an array of shapely lines meet than that. It stops counting once they do."""
    tree, found = shapely.STRtree(lines), 0
    for first in range(0, len(lines), _AT_ONCE):
        found += tree.query(lines[first : first + _AT_ONCE], how).shape[1]
        if found > 2 * limit:
            return True
    return False


def require_few_crossings(rooms: Sequence[Room], one: Ints, other: Ints) -> None:
    """Only the pairs of rooms at those indices can cross."""
    sides = np.array([len(room.outline) for room in rooms])
    if sides[one] @ sides[other] <= MAX_CROSSINGS:
        return
    walls = Rings.of([*map(_outline, rooms)]).sides()
    if meet_too_often(as_lines(walls), "crosses", MAX_CROSSINGS):
        raise MansionError(f"the rooms’ walls cross each other more often than the limit of {MAX_CROSSINGS:,}")
