"""The way that a figure walks between two spots, through doors, round furniture and by stairs."""

import heapq
from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from itertools import count, groupby, pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.ops import nearest_points

from mansion.caching import cached, cached_method, cached_per_level
from mansion.geometry.bounds import Bounds
from mansion.geometry.occluders import Occluders
from mansion.geometry.plane import Box, Segments, point, to_xy
from mansion.geometry.rectangles import Rectangles
from mansion.geometry.region_hash import combined_keys
from mansion.geometry.shortest_path import shortest_path
from mansion.model.items import Room, Stairs
from mansion.model.rules import RULEBOOK
from mansion.plan.storey import Storey

STAIRS_LENGTH = RULEBOOK["walking.stairs"]
_CLEARANCE = RULEBOOK["walking.clearance"]


class Spot(NamedTuple):
    """A point, in inches, and its level."""

    at: complex
    level: int


Walk = tuple[Spot, ...]
"""The spots at which a way on foot starts, turns, takes stairs and ends."""


def step_length(start: Spot, end: Spot) -> float:
    """The inches walked between two neighbouring spots of a walk. A flight of stairs has a fixed length."""
    return abs(end.at - start.at) if start.level == end.level else STAIRS_LENGTH


def walk_length(walk: Walk) -> float:
    """The inches walked from the start of a walk to its end."""
    return sum(step_length(a, b) for a, b in pairwise(walk))


def polylines_on_level(level: int, walks: Iterable[Walk]) -> list[list[complex]]:
    """The parts of some walks that lie on one level."""
    runs = (run for walk in walks for run in groupby(walk, lambda spot: spot.level))
    return [[spot.at for spot in spots] for run_level, spots in runs if run_level == level]


class WalkMap:
    """One level's walls and furniture, and the shortest walks among them."""

    def __init__(self, storey: Storey, furniture: Rectangles) -> None:
        self.storey = storey
        self.furniture = furniture
        self._walks = cached_method(self._find_walk)

    @cached_property
    def barriers(self) -> Segments:
        """The segments that a walker cannot cross: impassable walls and the sides of furniture."""
        return np.concatenate([self.storey.impassable, self.furniture.sides()])

    @cached_property
    def occluders(self) -> Occluders:
        """The walls, shut doors and furniture that stop sight."""
        return Occluders(self.storey.opaque, self.furniture)

    def region_keys(self, boxes: Bounds) -> list[Hashable]:
        """For each box, a key that stands for the rooms, walls, openings and furniture that touch it."""
        storey = self.storey
        parts = storey.layout.region_hash, storey.region_hash, storey.occluders, self.furniture
        return [(storey.level, key) for key in combined_keys(parts, boxes)]

    def changes(self, other: "WalkMap") -> list[Bounds]:
        """Boxes round all that differs in where a walker can stand and go."""
        parts = zip(*((each.storey.layout, each.storey, each.furniture) for each in (self, other)), strict=True)
        return [ours.region_hash.changes(theirs.region_hash) for ours, theirs in parts if ours is not theirs]

    def can_stand(self, at: complex) -> bool:
        return self.storey.has_floor(at) and not self.furniture.contain(at).any()

    def walk(self, start: complex, end: complex) -> Walk | None:
        """The way between two points without leaving this level, or None if there is none."""
        return self._walks(start, end)

    def _find_walk(self, start: complex, end: complex) -> Walk | None:
        standing = self.can_stand(start) and self.can_stand(end)
        way = shortest_path(start, end, self.barriers, _CLEARANCE) if standing else None
        return tuple(Spot(at, self.storey.level) for at in way) if way else None

    def free_spot(self, room: Room) -> complex:
        """The spot clear of walls and furniture that is nearest to the room's middle."""
        return self.free_spots(room)[0]

    def free_spots(self, room: Room) -> list[complex]:
        """A clear spot in each patch of a room's floor that the furniture leaves, the most central first."""
        shape = self.storey.layout.shape(room)
        middle = shape.centroid
        pieces = self.furniture[self.furniture.near(Box(*shape.bounds))]
        floor = shape.difference(shapely.union_all(shapely.polygons(to_xy(pieces.corners()))))
        spots = [middle] if floor.contains(middle) and floor.boundary.distance(middle) > 0.01 else []
        for margin in (_CLEARANCE, 0.02):
            patches = [patch for patch in shapely.get_parts(floor.buffer(-margin)) if not patch.is_empty]
            spots += [nearest_points(patch, middle)[0] for patch in sorted(patches, key=middle.distance)]
        return [complex(spot.x, spot.y) for spot in spots or [shape.representative_point()]]


@cached_per_level
def walk_map_of(storey: Storey, furniture: Rectangles) -> WalkMap:
    """The shared `WalkMap` of a storey and its furniture."""
    return WalkMap(storey, furniture)


class Pathfinder:
    """Finds walks through the whole mansion, over each level's `WalkMap` and the stairs between them."""

    def __init__(self, walk_maps: Mapping[int, WalkMap], stairs: tuple[Stairs, ...]) -> None:
        self.walk_maps = walk_maps
        self.flights = [
            (self.off_wall(point(flight.at), flight.level), self.off_wall(point(flight.at), flight.level + 1))
            for flight in stairs
        ]
        """The foot and the head of each flight."""

    def region_keys(self, boxes: Bounds) -> list[Hashable]:
        """For each box, a key that stands for all that is built or stands in it, on any level, and for the stairs."""
        return [(key, *self.flights) for key in combined_keys(self.walk_maps.values(), boxes)]

    def changes(self, other: "Pathfinder") -> Bounds | None:
        """Boxes round all that differs on any level, or None if the levels or the stairs do."""
        if self.walk_maps.keys() != other.walk_maps.keys() or self.flights != other.flights:
            return None
        changes = (bounds for level, own in self.walk_maps.items() for bounds in own.changes(other.walk_maps[level]))
        return np.hstack([np.zeros((4, 0)), *changes])

    def off_wall(self, at: complex, level: int) -> Spot:
        """The spot at a point, moved a hair inside a room if it is on a wall."""
        return Spot(self.walk_maps[level].storey.layout.off_wall(at), level)

    def walk(self, start: Spot, end: Spot) -> Walk | None:
        """The shortest walk between two spots, or None if there is none.

        It is an A* search over the ends of the stairs. A stretch across a level is queued by its straight length, and
        its real path is found only when it comes to the head of the queue.
        """
        order = count()
        queue: list[tuple[float, int, Walk, Spot | None]] = [(0, next(order), (start,), None)]
        reached: set[Spot] = set()

        def enqueue(walk: Walk, onward: Spot | None = None) -> None:
            head = onward or walk[-1]
            rest = abs(end.at - head.at) + STAIRS_LENGTH * abs(end.level - head.level)
            heapq.heappush(queue, (walk_length(walk) + abs(head.at - walk[-1].at) + rest, next(order), walk, onward))

        while queue:
            _, _, walk, onward = heapq.heappop(queue)
            here = walk[-1]
            if (onward or here) in reached:
                continue
            if onward:
                if stretch := self.walk_maps[here.level].walk(here.at, onward.at):
                    enqueue(walk + stretch[1:])
                continue
            if here == end:
                return walk
            reached.add(here)
            if here.level == end.level:
                enqueue(walk, end)
            for near, far in (ends for foot, head in self.flights for ends in ((foot, head), (head, foot))):
                if near == here and self.walk_maps[far.level].can_stand(far.at):
                    enqueue((*walk, far))
                elif near.level == here.level:
                    enqueue(walk, near)
        return None


@cached
def pathfinder_of(walk_maps: Mapping[int, WalkMap], stairs: tuple[Stairs, ...]) -> Pathfinder:
    """The shared `Pathfinder` of those levels and stairs."""
    return Pathfinder(walk_maps, stairs)
