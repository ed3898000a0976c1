"""Which rooms could have a door between them, and which must be walked through to reach others."""

import heapq
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from mansion.geometry.plane import TOLERANCE, Box, point
from mansion.model.items import Room
from mansion.plan.plan import Plan
from mansion.plan.wall_runs import WallRun, run_of

CIRCULATION = ("foyer", "corridor", "stairway")
"""The kinds of room that are there to be walked through."""
SHORTEST_DOOR_WALL = 1.25


class Border(NamedTuple):
    """A run of a room's wall, and the room beyond it, which is None for the grounds, the air or the earth."""

    room: Room
    beyond: Room | None
    run: WallRun

    @property
    def middle(self) -> complex:
        return self.run.point_at(self.run.length / 2)

    @property
    def outward(self) -> complex:
        """The unit normal that points out of the room, at the middle of the run."""
        return -self.run.nearest_wall(self.middle).towards(self.room) if self.is_curved else self._straight_outward

    @property
    def _straight_outward(self) -> complex:
        return -self.run.walls[0].towards(self.room)

    @property
    def is_curved(self) -> bool:
        return len(self.run.walls) > 1

    @property
    def faces_front(self) -> bool:
        """Whether it faces south, as the front door does."""
        return self.outward.imag > 0.5

    @property
    def has_daylight(self) -> bool:
        """Whether a window here would look out of doors."""
        return self.room.indoors and (not self.beyond.indoors if self.beyond else self.room.level >= 0)


class Adjacency:
    """The rooms of a mansion as a graph, whatever doors they have. Rooms are given by their ids."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.rooms = {room.id: room for room in plan.mansion.rooms}
        self.boxes = {id: Box.around(map(point, room.outline)) for id, room in self.rooms.items()}
        self.borders = {id: [*self._borders(room)] for id, room in self.rooms.items()}
        self.neighbours: dict[str, dict[str, Border]] = {id: {} for id in self.rooms}
        """For each room, the longest border with each other room, if that is long enough for a door."""
        for id, borders in self.borders.items():
            for border in sorted(borders, key=lambda border: round(border.run.length, 3)):
                if border.beyond and border.run.length >= SHORTEST_DOOR_WALL - TOLERANCE:
                    self.neighbours[id][border.beyond.id] = border

    def _borders(self, room: Room) -> Iterator[Border]:
        layout = self.plan.layout(room.level)
        for wall in layout.walls_of(room):
            if (run := run_of(layout, wall)).walls[0] == wall:
                yield Border(room, next((other for other in wall.rooms if other.id != room.id), None), run)

    @cached_property
    def centre(self) -> complex:
        """The middle of the box round all the rooms."""
        return Box.around(corner for box in self.boxes.values() for corner in box.corners).centre

    @cached_property
    def flights(self) -> list[tuple[str, str]]:
        """The rooms at the foot and the head of each flight of stairs."""
        stairs = self.plan.mansion.stairs
        ends = ([self.plan.room_at(point(flight.at), flight.level + up) for up in (0, 1)] for flight in stairs)
        return [(foot.id, head.id) for foot, head in ends if foot and head]

    def area(self, id: str) -> float:
        """A room's floor, in square inches."""
        room = self.rooms[id]
        return round(self.plan.layout(room.level).shape(room).area, 3)

    def distance(self, one: str, other: str) -> float:
        """The inches between the middles of two rooms, going north or south and then east or west."""
        step = self.boxes[one].centre - self.boxes[other].centre
        return abs(step.real) + abs(step.imag)

    def ways_from(self, start: str) -> dict[str, tuple[float, str]]:
        """For each room that can be reached from one, the inches to it and the room before it.

        The ways keep to foyers, corridors and stairways as far as they can.
        """
        found: dict[str, tuple[float, str]] = {}
        queue = [(0.0, 0.0, start, start)]
        while queue:
            intrusion, inches, id, before = heapq.heappop(queue)
            if id in found:
                continue
            found[id] = inches, before
            if self.rooms[id].kind not in CIRCULATION:
                intrusion += (1 if self.rooms[id].kind in ("hallway", "courtyard") else 5) + 1 / self.area(id)
            by_stairs = [ends[ends[0] == id] for ends in self.flights if id in ends]
            for other in (*self.neighbours[id], *by_stairs):
                heapq.heappush(queue, (intrusion, inches + max(3, self.distance(id, other)), other, id))
        return found

    @cached_property
    def entrance(self) -> str:
        """The room that the front door should lead into: at best, a foyer on the outside of the ground floor."""
        order = ("foyer", "corridor", "stairway", "hallway", "courtyard", "kitchen")

        def rank(room: Room) -> tuple[int, bool, int, float]:
            is_inner = all(each.beyond or each.run.length < SHORTEST_DOOR_WALL for each in self.borders[room.id])
            privacy = order.index(room.kind) if room.kind in order else len(order)
            return abs(room.level), is_inner, privacy, -self.boxes[room.id].south

        return min(self.rooms.values(), key=rank).id
