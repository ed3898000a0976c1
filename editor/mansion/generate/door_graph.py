"""Which rooms lead to which, by doors, arches and stairs."""

import heapq
import math
from functools import cached_property

from mansion.geometry.plane import Box, point
from mansion.model.items import Room
from mansion.plan.decoys import treasure_room
from mansion.plan.plan import Plan
from mansion.plan.storey import Gap
from mansion.plan.walking import STAIRS_LENGTH


class DoorGraph:
    """The rooms of a mansion as they are joined on foot. Rooms are given by their ids."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.rooms = {room.id: room for room in plan.mansion.rooms}
        self.boxes = {id: Box.around(map(point, room.outline)) for id, room in self.rooms.items()}
        self.doors: dict[str, dict[str, complex]] = {id: {} for id in self.rooms}
        """For each room, the rooms that it leads to, each with the middle of the door or the place of the stairs."""
        self.outside_doors: list[Gap] = []
        """The doors and arches that give onto the grounds."""
        for level in plan.levels:
            for gap in plan.storey(level).gaps.values():
                if gap.opening.kind != "window" and len(gap.wall.rooms) == 2:
                    self._join(*gap.wall.rooms, at=gap.middle)
                elif gap.opening.kind != "window" and level == 0:
                    self.outside_doors.append(gap)
        for flight in plan.mansion.stairs:
            foot, head = (plan.room_at(point(flight.at), flight.level + up) for up in (0, 1))
            if foot and head:
                self._join(foot, head, at=point(flight.at))

    def _join(self, *ends: Room, at: complex) -> None:
        one, other = (room.id for room in ends)
        self.doors[one][other] = self.doors[other][one] = at

    @cached_property
    def treasure_room(self) -> Room:
        """The room that holds the treasure or should, or else the last room. The mansion must have one."""
        return treasure_room(self.plan) or self.plan.mansion.rooms[-1]

    @cached_property
    def inches_from_treasure(self) -> dict[str, float]:
        """About how far each room's door is from the treasure on foot, the nearest first. It is infinite if cut off."""
        found: dict[str, float] = {}
        start = self.boxes[self.treasure_room.id].centre
        queue = [(0.0, self.treasure_room.id, start.real, start.imag)]
        while queue:
            inches, id, x, y = heapq.heappop(queue)
            if id not in found:
                found[id] = inches
                for other, door in self.doors[id].items():
                    climb = STAIRS_LENGTH * (self.rooms[other].level != self.rooms[id].level)
                    heapq.heappush(queue, (inches + abs(door - complex(x, y)) + climb, other, door.real, door.imag))
        return found | {id: math.inf for id in self.rooms if id not in found}

    @cached_property
    def treasure_has_a_way_out(self) -> bool:
        """Whether the treasure's room has a door or a window onto the grounds."""
        room = self.treasure_room
        return room.level == 0 and any(len(gap.wall.rooms) == 1 for gap in self.plan.storey(0).gaps_of(room))

    @cached_property
    def nearest_first(self) -> list[Room]:
        """The rooms, from the treasure's own to the one that is farthest from it."""
        return [self.rooms[id] for id in self.inches_from_treasure]
