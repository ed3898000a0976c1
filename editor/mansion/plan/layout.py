"""The walls that one level's rooms make, and which room a point is in."""

from collections import defaultdict
from functools import cached_property
from typing import Any, NamedTuple, cast

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mansion.caching import cached_method, cached_per_level
from mansion.geometry.bounds import bounds_around, bounds_of, boxes_meet, grow_bounds, overlapping_pairs
from mansion.geometry.nesting import cut_out_nested, is_more_than_sliver, nested_boxes
from mansion.geometry.plane import (
    GRAZE,
    HAIR,
    TOLERANCE,
    Box,
    Ints,
    Mask,
    Points,
    Segments,
    as_shape,
    as_shapes,
    from_xy,
    points,
    rotation,
    to_xy,
    unit,
)
from mansion.geometry.region_hash import RegionHash
from mansion.geometry.regions import Region, without_joints
from mansion.geometry.rings import Rings, inward_directions
from mansion.geometry.segments import as_lines, distances, segments
from mansion.geometry.welding import weld
from mansion.model.items import Room

OUTSIDE = -1
"""The room index of a point that is in no room."""
_NUDGE_ROTATIONS = points(map(rotation, (0, 11, 23)))
"""The turns that are tried in order on the direction in which a point is moved off a wall."""


class Wall(NamedTuple):
    """A straight stretch of wall between two joints, with the room on each side. It runs eastward, or due south."""

    start: complex
    end: complex
    left: Room | None
    right: Room | None

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    @property
    def along(self) -> complex:
        """The unit vector from the start to the end."""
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
        return bool(self.left and self.left.indoors) != bool(self.right and self.right.indoors)

    def towards(self, room: Room) -> complex:
        """The unit normal that points into one of its rooms."""
        return self.along * (1j if self.right == room else -1j)

    @property
    def inward(self) -> complex:
        """The unit normal that points indoors, for an outside wall."""
        return self.along * (1j if self.right and self.right.indoors else -1j)


class Layout:
    """The rooms of one level, welded together so that neighbours share their walls. It knows nothing of openings.

    A room that lies wholly inside another is an island: its floor is its own and not the outer room's.
    """

    def __init__(self, rooms: tuple[Room, ...]) -> None:
        self.rooms = rooms
        self.outlines = _welded_outlines(rooms)
        """Each room's corners and joints, clockwise."""
        self._room_bounds = self.outlines.bounds()
        outer, inner = nested_boxes(self._room_bounds)
        self._nested = cut_out_nested(self.whole_shapes, outer, inner) if len(outer) else {}
        """For each room that has islands, by its index: their indices, and the floor that they leave it."""
        self._around = self._rooms_around()
        self.walls = self._walls()
        self.segments = segments(wall[:2] for wall in self.walls)
        self.index = {room.id: place for place, room in enumerate(rooms)}
        self._wall_bounds = bounds_of(self.segments)
        self._nudged = cached_method(self._nudge)

    def _rooms_around(self) -> dict[int, list[int]]:
        """For each island, by its index, the indices of the rooms that it lies in, from the innermost outward."""
        around = defaultdict(list)
        for place in sorted(self._nested, key=lambda place: (self.whole_shapes[place].area, place)):
            for island in self._nested[place][0]:
                around[island].append(place)
        return dict(around)

    def _walls(self) -> list[Wall]:
        start, end = self.outlines.sides().T
        east = (end - start).real.round(4)
        forwards = (east > 0) | ((east == 0) & (end.imag > start.imag))
        ends = zip(np.where(forwards, start, end).tolist(), np.where(forwards, end, start).tolist(), strict=True)
        beside: dict[tuple[complex, complex], tuple[list[int], list[int]]] = {}
        # A ring runs clockwise, so its room is on the right (1) of a wall that runs the same way.
        for both, side, room in zip(ends, np.where(forwards, 1, 0).tolist(), self.outlines.ring.tolist(), strict=True):
            beside.setdefault(both, ([], []))[side].append(room)
        return [
            Wall(*both, self._room_beside(left, right), self._room_beside(right, left))
            for both, (left, right) in beside.items()
        ]

    def _room_beside(self, here: list[int], across: list[int]) -> Room | None:
        """The room on one side of a wall, given the indices of those whose outlines run along this side and the other.

        An island comes before the room that it lies in, which is instead beyond the island's other walls.
        """
        if self._around and len(here) > 1:
            here = [place for place in here if not any(place in self._around.get(other, ()) for other in here)]
        elif self._around and not here:
            here = [place for island in across for place in self._around.get(island, ()) if place not in across]
        return self.rooms[here[0]] if here else None

    @cached_property
    def _rings(self) -> list[Points]:
        return self.outlines.split(len(self.rooms))

    @cached_property
    def whole_shapes(self) -> Any:
        """An array with the polygon of each room's outline, which takes in its islands."""
        if not self.rooms:
            return np.array([], dtype=object)
        shapes: Any = shapely.polygons(shapely.linearrings(to_xy(self.outlines.at), indices=self.outlines.ring))
        # Welding pinches a room whose walls come within the tolerance of each other.
        pinched = ~shapely.is_valid(shapes)
        shapes[pinched] = shapely.make_valid(shapes[pinched], method="structure")
        return shapes

    @cached_property
    def shapes(self) -> Any:
        """An array with each room's own floor. Islands make holes in it, and may part it in pieces."""
        shapes = self.whole_shapes.copy()
        for place, (_, floor) in self._nested.items():
            shapes[place] = floor
        return shapes

    @cached_property
    def floor_sides(self) -> tuple[Ints, Segments]:
        """The sides of every room's own floor, each with that floor on its right, after the index of its room."""
        if not self._nested:
            return self.outlines.ring, self.outlines.sides()
        by_room = [self._floor_rings(place) for place in range(len(self.rooms))]
        owners = np.arange(len(by_room)).repeat([*map(len, by_room)])
        rings = Rings.of([ring for own in by_room for ring in own])
        return owners[rings.ring], rings.sides()

    def _floor_rings(self, place: int) -> list[Points]:
        """The rings round the floor of the room at that index. Those of holes run anticlockwise."""
        if place not in self._nested:
            return [self._rings[place]]
        parts = [shapely.geometry.polygon.orient(part) for part in shapely.get_parts(self.shapes[place])]
        return [from_xy(ring.coords)[:-1] for ring in shapely.get_rings(parts)]

    @cached_property
    def region_hash(self) -> RegionHash:
        """A hash of all that decides which room a point is in, and whether that is indoors."""
        rows = [
            (hash(ring.tobytes()), place, self.rooms[place].indoors, len(self._around.get(place, ())))
            for place, ring in enumerate(self._rings)
        ]
        return RegionHash(self._room_bounds, np.array(rows, dtype=np.int64).reshape(-1, 4))

    @cached_property
    def tree(self) -> shapely.STRtree:
        """A spatial index of `shapes`."""
        return shapely.STRtree(self.shapes)

    @cached_property
    def wall_tree(self) -> shapely.STRtree:
        """A spatial index of `walls`."""
        return shapely.STRtree(as_lines(self.segments))

    @cached_property
    def wall_index(self) -> dict[tuple[complex, complex], int]:
        """The index of each of `walls`, by its start and end."""
        return {(wall.start, wall.end): place for place, wall in enumerate(self.walls)}

    @cached_property
    def footprint(self) -> BaseGeometry:
        """All the rooms as one shape."""
        return shapely.union_all(self.whole_shapes)

    @cached_property
    def overlaps(self) -> list[tuple[Room, Room, shapely.Geometry]]:
        """Each pair of rooms that share floor, and the floor that they share. An island shares none."""
        first, second = self.tree.query(self.shapes)
        # Neighbours whose boxes only touch are spared the slow test.
        inside = grow_bounds(self._room_bounds, -GRAZE)
        suspect = (first < second) & boxes_meet(inside[:, first], inside[:, second])
        first, second = first[suspect], second[suspect]
        inner = shapely.relate_pattern(self.shapes[first], self.shapes[second], "T********")
        first, second = first[inner], second[inner]
        shared = shapely.intersection(self.shapes[first], self.shapes[second])
        return [
            (self.rooms[a], self.rooms[b], both)
            for a, b, both in zip(first, second, shared, strict=True)
            if is_more_than_sliver(both)
        ]

    def shape(self, room: Room) -> shapely.Polygon:
        """The room's own floor: its welded outline less its islands. Those may part it into a multipolygon."""
        return cast(shapely.Polygon, self.shapes[self.index[room.id]])

    def whole_shape(self, room: Room) -> shapely.Polygon:
        """All that is within the room's welded outline, its islands included."""
        return cast(shapely.Polygon, self.whole_shapes[self.index[room.id]])

    @cached_property
    def floors_round_islands(self) -> dict[str, BaseGeometry]:
        """The floor of each room that has islands, by id, with no corner to show where another room's wall meets it."""
        return {self.rooms[place].id: without_joints(floor) for place, (_, floor) in self._nested.items()}

    def drawn_floor(self, room: Room) -> Region:
        """A room's floor as it is drawn: just its stored outline, unless it has islands."""
        return self.floors_round_islands.get(room.id, room.outline)

    def islands_of(self, room: Room) -> list[Room]:
        """The rooms that lie wholly inside a room, with the islands of those, in file order."""
        places, _ = self._nested.get(self.index[room.id], ([], None))
        return [self.rooms[place] for place in places]

    def rooms_around(self, room: Room) -> list[Room]:
        """The rooms of which a room is an island, from the innermost outward."""
        return [self.rooms[place] for place in self._around.get(self.index[room.id], ())]

    @cached_property
    def _walls_by_room(self) -> dict[str, list[Wall]]:
        found = defaultdict(list)
        for wall in self.walls:
            if wall.left:
                found[wall.left.id].append(wall)
            if wall.right and wall.right is not wall.left:
                found[wall.right.id].append(wall)
        return found

    def walls_of(self, room: Room) -> list[Wall]:
        return [*self._walls_by_room.get(room.id, ())]

    def owners_of(self, wall: Wall) -> list[Room]:
        """The rooms that would keep a wall if the other went: both, except that an island's wall is the island's."""
        around = [outer for room in wall.rooms for outer in self.rooms_around(room)]
        return [room for room in wall.rooms if room not in around]

    def adjoin(self, one: Room, other: Room) -> bool:
        """Whether two rooms share a wall."""
        return one.id != other.id and any(other in wall.rooms for wall in self.walls_of(one))

    def nearest_wall(self, at: complex, within: float) -> Wall | None:
        """The wall nearest to a point, or None if there is none `within` that many inches."""
        away = distances(self.segments, at)
        return self.walls[int(away.argmin())] if len(away) and away.min() <= within else None

    @cached_property
    def _fills_its_box(self) -> Mask:
        """Which rooms' floors are rectangles square to the page, for which a test of the box is enough."""
        fills = self.outlines.are_boxes()
        fills[[*self._nested]] = False
        return fills

    def room_indices(self, at: Points, within: float = TOLERANCE) -> Ints:
        """For each point, the index of the first room that holds or touches it, or `OUTSIDE`."""
        found = np.full(len(at), len(self.rooms))
        which, room = overlapping_pairs(bounds_around(at, within + GRAZE), self._room_bounds)
        holds = self._fills_its_box[room] & boxes_meet(bounds_around(at[which]), self._room_bounds[:, room])
        if (doubtful := np.flatnonzero(~holds)).size:
            holds[doubtful] = shapely.dwithin(self.shapes[room[doubtful]], as_shapes(at[which[doubtful]]), within)
        np.minimum.at(found, which[holds], room[holds])
        return np.where(found == len(self.rooms), OUTSIDE, found)

    def room_at(self, at: complex) -> Room | None:
        """The first room that holds or touches a point, if any does."""
        touching = self.tree.query(as_shape(at), "dwithin", TOLERANCE).tolist()
        return self.rooms[min(touching)] if touching else None

    def walls_at(self, at: Points, within: float = TOLERANCE) -> tuple[Ints, Ints]:
        """Every pair of a point and a wall that it is on, as two arrays of indices."""
        point, wall = overlapping_pairs(bounds_around(at, 2 * TOLERANCE), self._wall_bounds)
        on = distances(self.segments[wall], at[point]) <= within
        return point[on], wall[on]

    def off_walls(self, at: Points) -> Points:
        """A copy of the points, of shape (n,), with each that is on a wall moved a hair inside a room."""
        found, on = at.copy(), np.unique(self.walls_at(at)[0])
        if len(on):
            foot, inward = inward_directions(*self.floor_sides, self.room_indices(at[on], 2 * TOLERANCE), at[on])
            # Where rooms overlap, another room's wall may run the same way.
            tries = foot + HAIR * inward * _NUDGE_ROTATIONS[:, None]
            blocked = np.bincount(self.walls_at(tries.ravel(), GRAZE)[0], minlength=tries.size).reshape(tries.shape)
            found[on] = tries[(blocked == 0).argmax(axis=0), np.arange(len(on))]
        return found

    def has_wall_in(self, box: Box) -> bool:
        """Whether any wall may reach into a box, going by the wall's own upright box."""
        return bool(boxes_meet(box, self._wall_bounds).any())

    def off_wall(self, at: complex) -> complex:
        """The point itself or, if it is on a wall or in an opening, a hair inside the first room that touches it."""
        return self._nudged(at) if self.has_wall_in(Box.about(at, 2 * TOLERANCE)) else at

    def _nudge(self, at: complex) -> complex:
        return complex(self.off_walls(points([at]))[0])


def _welded_outlines(rooms: tuple[Room, ...]) -> Rings:
    """The rooms' outlines, welded. One that welding would leave with no floor stays as it was drawn."""
    drawn = Rings.from_xy([room.outline for room in rooms])
    welded = weld(drawn)
    if (np.bincount(welded.ring, minlength=len(rooms)) > 2).all():
        return welded
    both = zip(welded.split(len(rooms)), drawn.split(len(rooms)), strict=True)
    return Rings.of([ring if len(ring) > 2 else raw for ring, raw in both])


@cached_per_level
def layout_of(rooms: tuple[Room, ...]) -> Layout:
    """The shared `Layout` of one level's rooms."""
    return Layout(rooms)
