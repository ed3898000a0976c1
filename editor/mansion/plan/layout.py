"""The walls that one level's rooms make, and which room a point is in."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import shapely

from mansion.caching import recent
from mansion.geometry.bounds import Bounds, about, bounds_of, overlapping
from mansion.geometry.plane import (
    GRAZE,
    HAIR,
    TOLERANCE,
    Ints,
    Points,
    as_shape,
    as_shapes,
    from_xy,
    points,
    to_xy,
    turn,
    unit,
)
from mansion.geometry.segments import as_lines, distances, nearest_on, segments, sides
from mansion.geometry.welding import weld
from mansion.model.items import Room

OUTSIDE = -1
"""The room index of a point that is in no room."""


@dataclass(frozen=True, slots=True)
class Wall:
    """A straight stretch between two joints. It runs east, or south if it is upright."""

    start: complex
    end: complex
    left: Room | None
    right: Room | None

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    @property
    def along(self) -> complex:
        return unit(self.end - self.start)

    @property
    def middle(self) -> complex:
        return (self.start + self.end) / 2

    @property
    def rooms(self) -> list[Room]:
        return [room for room in (self.left, self.right) if room]

    @property
    def is_outside(self) -> bool:
        """Whether it has indoors on one side and outdoors on the other."""
        return sum(room.indoors for room in self.rooms) == 1

    @property
    def inward(self) -> complex:
        """The unit normal that points indoors, for an outside wall."""
        return self.along * (1j if self.right and self.right.indoors else -1j)


class Layout:
    def __init__(self, rooms: tuple[Room, ...]) -> None:
        self.rooms = rooms
        outlines = [from_xy(room.outline) for room in rooms]
        welded = weld(outlines)
        self.rings = [points(ring) if len(ring) > 2 else raw for ring, raw in zip(welded, outlines, strict=True)]
        """Each room's corners and joints, clockwise."""
        self.shapes: Any = np.array([_polygon(ring) for ring in self.rings], dtype=object)
        shapely.prepare(self.shapes)
        self.walls = self._walls()
        self.segments = segments((wall.start, wall.end) for wall in self.walls)
        self.index = {room.id: place for place, room in enumerate(rooms)}

    def _walls(self) -> list[Wall]:
        beside: dict[tuple[complex, complex], list[Room | None]] = {}
        for room, ring in zip(self.rooms, self.rings, strict=True):
            for a, b in pairwise([*ring.tolist(), complex(ring[0])]):
                forwards = (round(b.real - a.real, 4), b.imag - a.imag) > (0, 0)
                rooms = beside.setdefault((a, b) if forwards else (b, a), [None, None])
                rooms[forwards] = rooms[forwards] or room
        return [Wall(*ends, *rooms) for ends, rooms in beside.items()]

    @cached_property
    def tree(self) -> shapely.STRtree:
        return shapely.STRtree(self.shapes)

    @cached_property
    def wall_tree(self) -> shapely.STRtree:
        return shapely.STRtree(as_lines(self.segments))

    @cached_property
    def _wall_bounds(self) -> Bounds:
        return bounds_of(self.segments)

    @cached_property
    def built(self) -> shapely.Geometry:
        """All the rooms as one shape."""
        return shapely.union_all(self.shapes)

    @cached_property
    def overlaps(self) -> list[tuple[Room, Room, shapely.Geometry]]:
        """Each pair of rooms that share floor, and the floor that they share."""
        first, second = self.tree.query(self.shapes, "intersects")
        first, second = first[first < second], second[first < second]
        inner = shapely.relate_pattern(self.shapes[first], self.shapes[second], "T********")
        first, second = first[inner], second[inner]
        shared = shapely.intersection(self.shapes[first], self.shapes[second])
        return [
            (self.rooms[a], self.rooms[b], both)
            for a, b, both in zip(first, second, shared, strict=True)
            if both.area > TOLERANCE * both.length / 2
        ]

    def shape(self, room: Room) -> shapely.Polygon:
        found: shapely.Polygon = self.shapes[self.index[room.id]]
        return found

    def walls_of(self, room: Room) -> list[Wall]:
        return [wall for wall in self.walls if any(side.id == room.id for side in wall.rooms)]

    def adjoin(self, one: Room, other: Room) -> bool:
        """Whether two rooms share a wall."""
        return one.id != other.id and any(other in wall.rooms for wall in self.walls_of(one))

    def nearest_wall(self, at: complex, within: float) -> Wall | None:
        away = distances(self.segments, at)
        return self.walls[int(away.argmin())] if len(away) and away.min() <= within else None

    def room_indices(self, at: Points) -> Ints:
        """For each point, the first room that holds or touches it."""
        found = np.full(len(at), len(self.rooms))
        which, room = self.tree.query(as_shapes(at), "dwithin", TOLERANCE)
        np.minimum.at(found, which, room)
        return np.where(found == len(self.rooms), OUTSIDE, found)

    def room_at(self, at: complex) -> Room | None:
        touching = self.tree.query(as_shape(at), "dwithin", TOLERANCE)
        return self.rooms[touching.min()] if len(touching) else None

    def settled(self, at: Points) -> Points:
        """Each of a row of points, settled."""
        point, wall = overlapping(about(at, 2 * TOLERANCE), self._wall_bounds)
        found = at.copy()
        if len(point):
            near = distances(self.segments[wall], at[point]) <= 2 * TOLERANCE
            distinct, which = np.unique(at[point[near]], return_inverse=True)
            found[point[near]] = points(map(self.settle, distinct.tolist()))[which]
        return found

    def settle(self, at: complex) -> complex:
        """The point itself or, if it is on a wall or in an opening, a hair inside the first room that touches it."""
        spot = as_shape(at)
        if not len(self.wall_tree.query(spot, "dwithin", TOLERANCE)):
            return at
        ring = self.rings[self.tree.query(spot, "dwithin", 2 * TOLERANCE).min()]
        foot, inward = _way_in(ring, at)
        # Where rooms overlap, another room's wall may run the same way.
        tries = [foot + HAIR * inward * turn(twist) for twist in (0, 11, 23)]
        return next((at for at in tries if not len(self.wall_tree.query(as_shape(at), "dwithin", GRAZE))), tries[0])


def _way_in(ring: Points, at: complex) -> tuple[complex, complex]:
    """The point of a clockwise ring that `at` coincides with, and the unit vector that points inside from there."""
    corner = int(np.abs(ring - at).argmin())
    if abs(ring[corner] - at) <= TOLERANCE:
        on, back = (unit(ring[(corner + step) % len(ring)] - ring[corner]) for step in (1, -1))
        return complex(ring[corner]), complex(1j * unit(on - back))
    edges = sides(ring)
    away = distances(edges, at)
    a, b = edges[away.argmin()]
    # The wall may be an overlapping room's, and run through the middle of this one.
    return complex(nearest_on(a, b, at) if away.min() <= 2 * TOLERANCE else at), complex(1j * unit(b - a))


def _polygon(ring: Points) -> shapely.Geometry:
    shape = shapely.Polygon(to_xy(ring))
    # Welding pinches a room whose walls come within the tolerance of each other.
    return shape if shape.is_valid else shapely.make_valid(shape, method="structure")


@recent(48)
def layout_of(rooms: tuple[Room, ...]) -> Layout:
    return Layout(rooms)
