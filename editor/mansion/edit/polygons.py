"""Rooms from the shapes that cutting and joining leave."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mansion.edit.items import IdGenerator, add_items, remove_items, replace_items
from mansion.geometry.plane import TOLERANCE, Pair, Points, from_xy, pair
from mansion.geometry.welding import is_straight
from mansion.model.items import Room
from mansion.model.mansion import Mansion
from mansion.plan.near_misses import WIDEST_MISS

_NARROWEST = 0.45
"""Inches. A part of a room that is nowhere wider than this is only a sliver."""
_ONE_OF_A_KIND = ("master_bedroom", "trophy_room", "vault")


def outline_of(corners: Iterable[complex]) -> tuple[Pair, ...]:
    """Corners in the form that a `Room` stores."""
    return tuple(map(pair, corners))


def outline_shape(room: Room) -> shapely.Polygon:
    """All that a room's outline encloses, the floors of any islands included."""
    return shapely.Polygon(room.outline)


def shared_area(one: Room, other: Room) -> float:
    """The square inches that two rooms' outlines both enclose, or 0 if they only touch."""
    both = outline_shape(one).intersection(outline_shape(other))
    return both.area if one.level == other.level and both.area > TOLERANCE * both.length else 0


def corners_of(shape: shapely.Polygon) -> Points:
    """The corners of a shape's outer ring, without those at which it runs straight on."""
    ring = from_xy(shapely.remove_repeated_points(shape.exterior, TOLERANCE).coords)[:-1]
    corners: Points = ring[~is_straight(ring, np.roll(ring, 1), np.roll(ring, -1))]
    return corners


def rooms_from(room: Room, shape: BaseGeometry, ids: IdGenerator) -> list[Room]:
    """What is left of a room whose floor is now that shape: one room for each part that is more than a sliver.

    The largest keeps the id and the name. The others are hallways if there may be only one room of the kind.
    """
    # Walls that nearly coincide leave cracks, which growing removes, and spikes, which shrinking removes.
    with np.errstate(divide="ignore", invalid="ignore"):  # the mitre of a hairline spike is infinite, and is cut off
        grown = shape.buffer(TOLERANCE, join_style="mitre")
        shrunk = shapely.get_parts(grown.buffer(-2 * TOLERANCE, join_style="mitre"))
    wide = [part for part in shrunk if not part.buffer(-_NARROWEST / 2).is_empty]
    # A room that is all sliver stays, since the gap that it would leave is too wide to be reported.
    kept = wide or [part for part in shrunk if not part.buffer(-WIDEST_MISS / 2).is_empty]
    parts = [part.buffer(TOLERANCE, join_style="mitre") for part in kept]
    outlines = [outline_of(corners_of(part)) for part in sorted(parts, key=lambda part: -round(part.area, 3))]
    kind = "hallway" if room.kind in _ONE_OF_A_KIND else room.kind
    offcut = replace(room, kind=kind, name="", decoy=False)
    others = [replace(offcut, id=ids.fresh_like(room), outline=outline) for outline in outlines[1:]]
    return [replace(room, outline=outlines[0]), *others] if outlines else []


def with_pieces(mansion: Mansion, room: Room, pieces: list[Room]) -> Mansion:
    """Put what `rooms_from` has left of a room in its place."""
    return add_items(replace_items(mansion, pieces[0]), *pieces[1:]) if pieces else remove_items(mansion, {room.id})
