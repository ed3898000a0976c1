"""Cuts a floor of any shape into corridors and rooms."""

import cmath
import math
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

import shapely
from shapely.affinity import rotate

from mansion.generate.plans.cutting import shape_cost
from mansion.generate.plans.massing import CORRIDOR_WIDTH, NARROWEST_ROOM
from mansion.geometry.plane import TOLERANCE, from_xy
from mansion.geometry.segments import sides

_DEEPEST_ROOM = 7
"""The inches from a corridor within which floor is served by it."""
_LEAST_WITH_CORRIDOR = 130
"""The square inches below which rooms open off each other."""
_LEAST_AREA = 8
_MOST_LINES = 24
"""How many places are tried for one wall, in each direction."""


class Partition(NamedTuple):
    """The polygons of the corridors and the rooms that a floor is cut into, and how poor the rooms' shapes are."""

    corridors: list[Any]
    rooms: list[Any]
    cost: float


def partition(floor: Any, ways: Any, obstacles: Any, area: float, random: Random) -> Partition:
    """Cut a floor into rooms of about that many square inches, square to its longest walls.

    `ways` is the floor of the corridors and stairways that stand beside it. No new wall touches the `obstacles`.
    """
    angle = _main_direction(floor)
    floor, ways, obstacles = (rotate(each, -angle, (0, 0)) for each in (floor, ways, obstacles))
    cutter = _Cutter(floor, ways, obstacles, area, random)
    rooms = [room for part in _polygons(cutter.lay_corridors()) for room in cutter.rooms_of(part)]
    corridors, turned = ([rotate(each, angle, (0, 0)) for each in shapes] for shapes in (cutter.corridors, rooms))
    return Partition(corridors, turned, sum(map(cutter.cost, rooms)))


def _polygons(shape: Any) -> list[Any]:
    """The parts of a shape that have some floor."""
    return [part for part in shapely.get_parts(shape) if part.area > 10 * TOLERANCE * part.length]


def _main_direction(floor: Any) -> float:
    """The degrees, from 0 up to 90, by which most of a floor's walls are turned. A round floor is not turned."""
    inches: Counter[float] = Counter()
    for part in _polygons(floor):
        for start, end in sides(from_xy(part.exterior.coords)[:-1]).tolist():
            inches[round(math.degrees(cmath.phase(end - start)), 4) % 90] += abs(end - start)
    angle = max(inches, key=lambda each: round(inches[each], 3), default=0)
    return angle if inches[angle] > 1.5 * inches[0] else 0


def _narrow_area(shape: Any) -> float:
    """The square inches of a shape that are too narrow to be part of a room."""
    half = NARROWEST_ROOM / 2 - 0.05
    return float(max(0, shape.area - shape.buffer(-half, join_style="mitre").buffer(half, join_style="mitre").area))


class _Cutter:
    """Cuts a floor whose walls are mostly square to the page."""

    def __init__(self, floor: Any, ways: Any, obstacles: Any, area: float, random: Random) -> None:
        self._floor, self._ways, self._obstacles, self._area, self._random = floor, ways, obstacles, area, random
        self._origin = floor.bounds[:2]
        self._lines: dict[tuple[int, float], float] = {}
        self.corridors: list[Any] = []

    def _places(self, shape: Any, axis: int) -> list[float]:
        """Where a wall across an axis might stand: on whole inches, or in line with a square corner."""
        low, high = shape.bounds[axis], shape.bounds[axis + 2]
        origin, step = self._origin[axis], math.ceil((high - low) / _MOST_LINES)
        whole = (origin + inch for inch in range(math.ceil(low - origin), math.ceil(high - origin), step))
        corners = Counter(shapely.get_coordinates(shape.simplify(TOLERANCE))[:, axis].round(6).tolist())
        in_line = [at for at, count in corners.items() if count > 1][:_MOST_LINES]
        return sorted({*in_line, *(at for at in whole if all(abs(at - other) > 0.3 for other in in_line))})

    def _band(self, axis: int, low: float, high: float) -> Any:
        west, north, east, south = self._floor.bounds
        return shapely.box(west - 1, low, east + 1, high) if axis else shapely.box(low, north - 1, high, south + 1)

    def _is_blocked(self, piece: Any, whole: Any) -> bool:
        """Whether the walls that would part a piece from the rest of a floor touch an obstacle."""
        return bool(piece.boundary.difference(whole.boundary.buffer(TOLERANCE)).intersects(self._obstacles))

    def lay_corridors(self) -> Any:
        """Lay corridors for as long as they bring enough floor within reach. Returns the floor that is left."""
        left = self._floor
        while self._floor.area >= _LEAST_WITH_CORRIDOR:
            unserved = left.difference(self._ways.buffer(_DEEPEST_ROOM, join_style="mitre"))
            narrow = _narrow_area(left)
            gains = ((self._gain(each, left, unserved, narrow), each) for each in self._possible_corridors(left))
            gain, corridor = (
                max(gains, key=lambda both: both[0], default=(0, None)) if unserved.area > 12 else (0, None)
            )
            if gain <= 0:
                break
            self.corridors.append(corridor)
            left, self._ways = left.difference(corridor), self._ways.union(corridor)
        return left

    def _possible_corridors(self, left: Any) -> Iterator[Any]:
        for axis in (0, 1):
            for low in self._places(left, axis):
                for piece in _polygons(left.intersection(self._band(axis, low, low + CORRIDOR_WIDTH))):
                    is_joined = self._ways.is_empty or self._frontage(piece) >= 1.5
                    is_wide = piece.buffer(-0.7, join_style="mitre").geom_type == "Polygon" and not piece.interiors
                    if is_joined and is_wide and piece.area >= 10 and not self._is_blocked(piece, left):
                        yield piece

    def _gain(self, corridor: Any, left: Any, unserved: Any, narrow: float) -> float:
        """The floor that a corridor would bring within reach, less what it would take or spoil."""
        served = unserved.intersection(corridor.buffer(_DEEPEST_ROOM, join_style="mitre")).area
        spoilt = _narrow_area(left.difference(corridor)) - narrow
        return float(served * self._random.uniform(0.85, 1) - 0.6 * corridor.area - 8 * spoilt)

    def _frontage(self, shape: Any) -> float:
        """The inches of a shape's walls that lie along corridors."""
        return float(shape.boundary.intersection(self._ways.buffer(TOLERANCE)).length)

    def cost(self, room: Any) -> float:
        """How poor a shape is as one room."""
        west, north, east, south = room.bounds
        unfilled = 1 - room.area / ((east - west) * (south - north))
        return float(shape_cost(east - west, south - north) + 3 * unfilled + _narrow_area(room) / 2)

    def rooms_of(self, shape: Any) -> list[Any]:
        """A shape cut in two at the best place, and those parts in turn, until each is the size of a room."""
        is_whole = shape.area < self._area * self._random.uniform(1.1, 1.7) and self.cost(shape) < 1.5
        if is_whole and not shape.interiors and shape is not self._floor:
            return [shape]
        _, pieces = min(self._possible_cuts(shape), key=lambda both: both[0], default=(0, []))
        return [room for piece in pieces for room in self.rooms_of(piece)] or [shape]

    def _possible_cuts(self, shape: Any) -> Iterator[tuple[float, list[Any]]]:
        """Each way to cut a shape with one straight wall, after how poor it is."""
        narrow, has_frontage = _narrow_area(shape), self._frontage(shape) >= 1.5
        for axis in (0, 1):
            for at in self._places(shape, axis):
                near = self._band(axis, shape.bounds[axis] - 1, at)
                pieces = [*_polygons(shape.intersection(near)), *_polygons(shape.difference(near))]
                if len(pieces) < 2 or min(piece.area for piece in pieces) < _LEAST_AREA:
                    continue
                spoilt = sum(map(_narrow_area, pieces)) - narrow
                if spoilt > 4 or any(self._is_blocked(piece, shape) for piece in pieces):
                    continue
                wall = (sum(piece.length for piece in pieces) - shape.length) / 2
                cut_off = sum(self._frontage(piece) < 1.5 for piece in pieces) if has_frontage else 0
                thin = sum(self.cost(piece) for piece in pieces if piece.area < 1.5 * self._area)
                liking = self._lines.setdefault((axis, at), self._random.random())
                yield round(wall / 2 + 2 * spoilt + 4 * cut_off + thin + liking, 6), pieces
