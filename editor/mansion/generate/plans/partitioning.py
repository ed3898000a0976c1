"""Cuts a floor of any shape into corridors and rooms."""

import cmath
import math
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely.affinity import rotate

from mansion.generate.plans.cutting import shape_cost
from mansion.generate.plans.massing import CORRIDOR_WIDTH, NARROWEST_ROOM
from mansion.geometry.plane import TOLERANCE, Floats, as_shapes, cross, from_xy
from mansion.geometry.segments import as_lines, sides

_DEEPEST_ROOM = 7
"""The inches from a corridor within which floor is served by it."""
_LEAST_WITH_CORRIDOR = 130
"""The square inches below which rooms open off each other."""
_LEAST_AREA = 8
"""The square inches of the smallest piece that a cut may leave."""
_LARGEST_CLOSET = 20
"""The square inches above which a room is too large for a toilet."""
_MOST_LINES = 24
"""How many places are tried for one wall, in each direction."""
_LEAST_FRONTAGE = 1.5
"""The inches of wall that two shapes must share, for a door between them to have some space beside it."""
_LONGEST_BAY_SIDE = 4.5
"""The inches below which an outer wall is taken for a side of a bay or a tower."""


class Partition(NamedTuple):
    """The polygons of the corridors and the rooms that a floor is cut into, and how poor the rooms' shapes are."""

    corridors: list[Any]
    rooms: list[Any]
    cost: float


@np.errstate(divide="ignore", invalid="ignore")  # the mitre of a hairline spike is infinite, and is cut off
def partition(floor: Any, ways: Any, obstacles: Any, area: float, random: Random, *, needs_closet: bool) -> Partition:
    """Cut a floor into rooms of about that many square inches, square to its longest walls.

    `ways` is the floor of the corridors and stairways that stand beside it. No new wall touches the `obstacles`.
    With `needs_closet`, one room is made small enough for a toilet.
    """
    angle = _main_direction(floor)
    floor, ways, obstacles = (rotate(each, -angle, (0, 0)) for each in (floor, ways, obstacles))
    cutter = _Cutter(_squared(floor), ways, obstacles, area, random)
    rooms = [room for part in _polygons(cutter.lay_corridors()) for room in cutter.rooms_of(part)]
    if needs_closet and rooms and (smallest := min(rooms, key=lambda room: round(room.area, 3))).area > _LARGEST_CLOSET:
        rooms = [*(room for room in rooms if room is not smallest), *(cutter.best_cut(smallest) or [smallest])]
    corridors, turned = ([rotate(each, angle, (0, 0)) for each in shapes] for shapes in (cutter.corridors, rooms))
    return Partition(corridors, turned, sum(map(cutter.cost, rooms)))


def _squared(shape: Any) -> Any:
    """A shape whose coordinates that differ only by rounding are equal, so that cuts along walls leave no slivers."""

    def snapped(corners: Floats) -> Floats:
        for values in corners.T:
            order = values.argsort()
            is_new = np.diff(values[order], prepend=-np.inf) > TOLERANCE / 10
            values[order] = values[order][is_new][is_new.cumsum() - 1].round(6)
        return corners

    return shapely.make_valid(shapely.transform(shape, snapped), method="structure")


def _bays(floor: Any) -> Any:
    """The short sides of a floor, on which no wall should end, without the inward corners at which one may."""
    short, inward = [], []
    for part in _polygons(floor):
        ring = from_xy(shapely.geometry.polygon.orient(part).exterior.coords)[:-1]
        arriving, leaving = ring - np.roll(ring, 1), np.roll(ring, -1) - ring
        short += [*as_lines(sides(ring)[np.abs(leaving) < _LONGEST_BAY_SIDE])]
        inward += [*as_shapes(ring[cross(arriving, leaving) < 0])]
    return shapely.union_all(short).difference(shapely.union_all(inward).buffer(0.05))


def _polygons(shape: Any) -> list[Any]:
    """The parts of a shape that have some floor."""
    return [part for part in shapely.get_parts(shape) if part.area > 10 * TOLERANCE * part.length]


def _main_direction(floor: Any) -> float:
    """The degrees, from 0 up to 90, by which most of a floor's walls are turned. A round floor is not turned."""
    inches: Counter[float] = Counter()
    for part in _polygons(floor):
        for start, end in sides(from_xy(part.exterior.coords)[:-1]).tolist():
            inches[round(math.degrees(cmath.phase(end - start)) % 90, 4) % 90] += abs(end - start)
    angle = max(inches, key=lambda each: round(inches[each], 3), default=0)
    return angle if inches[angle] > 1.5 * inches[0] else 0


def _without_spikes(shape: Any) -> Any:
    """A shape without the hairlines that rounding leaves where a part was cut from a slanted wall."""
    return _squared(shape.buffer(-TOLERANCE / 10, join_style="mitre").buffer(TOLERANCE / 10, join_style="mitre"))


def _narrow_area(shape: Any) -> float:
    """The square inches of a shape that are too narrow to be part of a room."""
    half = NARROWEST_ROOM / 2 - 0.05
    return float(max(0, shape.area - shape.buffer(-half, join_style="mitre").buffer(half, join_style="mitre").area))


def _shared_wall(shape: Any, other: Any) -> float:
    """The inches of a shape's walls that lie along another shape."""
    return float(shape.boundary.intersection(other.buffer(TOLERANCE)).length)


def _is_passable(corridor: Any) -> bool:
    """Whether a corridor is wide enough from end to end."""
    core = corridor.buffer(-0.7, join_style="mitre")
    is_one_piece = core.geom_type == "Polygon" and not corridor.interiors
    return bool(is_one_piece and core.buffer(0.7, join_style="mitre").area > 0.95 * corridor.area)


class _Cutter:
    """Cuts a floor whose walls are mostly square to the page."""

    def __init__(self, floor: Any, ways: Any, obstacles: Any, area: float, random: Random) -> None:
        self._floor, self._ways, self._obstacles, self._area, self._random = floor, ways, obstacles, area, random
        self._bays = _bays(floor)
        self._origin = floor.bounds[:2]
        self._line_costs: dict[tuple[int, float], float] = {}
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
        return bool(self._new_walls(piece, whole).intersects(self._obstacles))

    def _new_walls(self, piece: Any, whole: Any) -> Any:
        return piece.boundary.difference(whole.boundary.buffer(TOLERANCE))

    def lay_corridors(self) -> Any:
        """Lay corridors for as long as they bring enough floor within reach. Returns the floor that is left."""
        left = self._floor
        while self._floor.area >= _LEAST_WITH_CORRIDOR:
            # A stairway serves only the rooms beside it, and a corridor should lead to it.
            laid = shapely.union_all([*self.corridors, *(way for way in _polygons(self._ways) if way.length > 24)])
            apart = [way for way in _polygons(self._ways) if not way.intersects(laid)]
            unserved = left.difference(laid.buffer(_DEEPEST_ROOM, join_style="mitre"))
            narrow = _narrow_area(left)
            options = self._possible_corridors(left, laid) if apart or unserved.area > 12 else ()
            gains = [(self._gain(each, left, unserved, apart) + 8 * narrow, each) for each in options]
            gain, corridor = max(gains, key=lambda both: both[0], default=(0, None))
            if corridor is None or gain <= 0:
                break
            self.corridors.append(corridor)
            left, self._ways = (
                _without_spikes(left.difference(corridor)),
                self._ways.union(corridor.buffer(TOLERANCE / 10, join_style="mitre")),
            )
        return left

    def _possible_corridors(self, left: Any, laid: Any) -> Iterator[Any]:
        """The straight corridors that could run from wall to wall, and would join those that are `laid`."""
        for axis in (0, 1):
            places = self._places(left, axis)
            for low in sorted({*places, *(round(place - CORRIDOR_WIDTH, 6) for place in places)}):
                for piece in _polygons(left.intersection(self._band(axis, low, low + CORRIDOR_WIDTH))):
                    is_joined = laid.is_empty or _shared_wall(piece, laid) >= _LEAST_FRONTAGE
                    if is_joined and piece.area >= 10 and _is_passable(piece) and not self._is_blocked(piece, left):
                        yield piece

    def _gain(self, corridor: Any, left: Any, unserved: Any, apart: list[Any]) -> float:
        """The floor that a corridor would bring within reach, less what it would take or leave too narrow."""
        served = unserved.intersection(corridor.buffer(_DEEPEST_ROOM, join_style="mitre")).area
        served += 60 * sum(_shared_wall(corridor, way) >= _LEAST_FRONTAGE for way in apart)
        return float(served * self._random.uniform(0.85, 1) - 0.6 * corridor.area - 8 * _narrow_area(left - corridor))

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
        return [room for piece in self.best_cut(shape) for room in self.rooms_of(piece)] or [shape]

    def best_cut(self, shape: Any) -> list[Any]:
        """The pieces that the best straight wall cuts a shape into, or none if no wall will do."""
        _, pieces = min(self._possible_cuts(shape), key=lambda both: both[0], default=(0, []))
        return pieces

    def _possible_cuts(self, shape: Any) -> Iterator[tuple[float, list[Any]]]:
        """Each way to cut a shape with one straight wall, after how poor it is."""
        narrow, has_frontage = _narrow_area(shape), _shared_wall(shape, self._ways) >= _LEAST_FRONTAGE
        for axis in (0, 1):
            for at in self._places(shape, axis):
                near = self._band(axis, shape.bounds[axis] - 1, at)
                pieces = [*_polygons(shape.intersection(near)), *_polygons(shape.difference(near))]
                if len(pieces) < 2 or min(piece.area for piece in pieces) < _LEAST_AREA:
                    continue
                made_narrow = sum(map(_narrow_area, pieces)) - narrow
                if made_narrow > 4 or any(self._is_blocked(piece, shape) for piece in pieces):
                    continue
                wall = (sum(piece.length for piece in pieces) - shape.length) / 2
                cut_off = (
                    sum(_shared_wall(piece, self._ways) < _LEAST_FRONTAGE for piece in pieces) if has_frontage else 0
                )
                thin = sum(self.cost(piece) for piece in pieces if piece.area < 1.5 * self._area)
                line_cost = self._line_costs.setdefault((axis, at), self._random.random())
                splits_bay = self._new_walls(pieces[0], shape).dwithin(self._bays, 2 * TOLERANCE)
                if shape.area > 1.7 * self._area or not (splits_bay or cut_off) or shape is self._floor:
                    yield round(wall / 2 + 2 * made_narrow + 4 * (cut_off + splits_bay) + thin + line_cost, 6), pieces
