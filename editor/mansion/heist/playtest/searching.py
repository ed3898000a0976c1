"""Where in the rooms that he knows the treasure may still lie, and how the playtest's thief combs a dark room."""

import math
from typing import NamedTuple

import numpy as np
import shapely

from mansion.geometry.plane import Box, Floats, Ints, Mask, Points, dot, from_xy, heading, rotation
from mansion.heist.playtest.known_map import KnownMap
from mansion.model.items import Room
from mansion.model.kinds import RoomKind
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot

_HOPES: dict[RoomKind, float] = {"trophy_room": 1, "vault": 0.7, "master_bedroom": 0.3}
"""The kinds of room in which the book puts the treasure, and his hope of each while he knows of no likelier one."""
_POINTS_AN_INCH = 4
_DIRECTIONS = np.array([rotation(degrees) for degrees in range(0, 360, 30)])


class Sight(NamedTuple):
    """How a thief finds the treasure: the width of his view in degrees, and from how near he finds it in the dark."""

    degrees: float
    dark_inches: float

    def takes_in(self, offsets: Points, facing: complex | Points) -> Mask:
        """Which offsets from his eye lie within the angle of his view."""
        ahead: Mask = dot(offsets, facing) >= np.abs(offsets) * math.cos(math.radians(self.degrees) / 2)
        return ahead


class RoomSearch:
    """The points of one room, a quarter inch apart, at which he has not yet ruled the treasure out."""

    def __init__(self, house: KnownMap, room: Room) -> None:
        self.room, self.cells = room, house.cells_of[room.id]
        box = Box.around(from_xy(room.outline))
        x, y = (np.arange(low, high, 1 / _POINTS_AN_INCH) for low, high in (box[::2], box[1::2]))
        at, shape = (x + 1j * y[:, None]).ravel(), shapely.Polygon(room.outline)
        at = at[shapely.contains_xy(shape, at.real, at.imag)]
        apart = np.abs(at[:, None] - house.at[self.cells])
        # A point that is near none of the room's cells lies in an island.
        self._at, self._cell = at[apart.min(axis=1) < 0.6], self.cells[apart.argmin(axis=1)][apart.min(axis=1) < 0.6]
        from_middle = np.abs(self._at - complex(shape.centroid.x, shape.centroid.y))
        self._hope: Floats = 1 + 2 * np.exp(-from_middle)
        """How likely each point is, since Owners favour the middle of a room. It is 0 once he has looked there."""
        self._first_hope = self._hope.sum()

    @property
    def share_left(self) -> float:
        return float(self._hope.sum() / self._first_hope) if self._first_hope else 0.0

    def hopeful_cells(self) -> Ints:
        """The cells that hold a point that he has not ruled out."""
        return np.unique(self._cell[self._hope > 0])

    def look(self, house: KnownMap, pose: Pose, sight: Sight) -> None:
        """Rule out the points where he would have found the treasure from that pose."""
        offsets = self._at - pose.at
        can_show = (np.abs(offsets) <= sight.dark_inches) | (house.light[self._cell] > 0)
        wanted = np.flatnonzero((self._hope > 0) & can_show & sight.takes_in(offsets, heading(pose.facing)))
        if len(wanted):
            # The treasure shows from on top of a piece of furniture, which hides only what is behind it.
            is_near = np.abs(offsets[wanted]) <= sight.dark_inches
            is_inside = house.cell_at(pose.spot) in self.cells
            self._hope[wanted[(is_near & is_inside) | house.can_see(pose.level, pose.at, self._at[wanted])]] = 0

    def sweep(self, house: KnownMap, start: Spot, stride: float, phases: int, sight: Sight) -> list[Spot]:
        """The spots of a walk inside the room that takes in, step by step, as much as it can. It may end early."""
        hope, at, walk = self._hope.copy(), start.at, list[Spot]()
        floor = house.at[self.cells]
        for _ in range(phases):
            steps = at + _DIRECTIONS * stride
            offsets = self._at[hope > 0] - steps[:, None]
            found = (np.abs(offsets) <= sight.dark_inches) & sight.takes_in(offsets, _DIRECTIONS[:, None])
            gains = found @ hope[hope > 0] + 0.02 * np.exp(-np.abs(offsets)) @ hope[hope > 0]
            free = (
                each
                for each in np.argsort(-gains, kind="stable").tolist()
                if gains[each]
                and np.abs(floor - steps[each]).min() < 0.36
                and house.can_walk(start.level, at, steps[each])
            )
            if (best := next(free, None)) is None:
                break
            hope[np.flatnonzero(hope > 0)[found[best]]] = 0
            walk.append(Spot(at := complex(steps[best]), start.level))
        return walk


class TreasureSearch:
    """The rooms that he thinks worth searching, among those that he knows."""

    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self._searches: dict[str, RoomSearch] = {}
        self._open: list[RoomSearch] = []
        self._is_last_resort = False

    def hopes(self, house: KnownMap) -> list[tuple[RoomSearch, float]]:
        """Each room that may hold the treasure, and how likely he thinks that is, from 0 to 1."""
        named = [room for room in house.rooms if house.named_rooms is None or room.id in house.named_rooms]
        best = max((_HOPES.get(room.kind, 0) for room in named), default=0)
        rooms = named if self._is_last_resort else [room for room in named if _HOPES.get(room.kind) == best]
        self._open = []
        for room in (each for each in rooms if len(house.cells_of[each.id])):
            if room.id not in self._searches:
                self._searches[room.id] = RoomSearch(house, room)
            if self._searches[room.id].share_left:
                self._open.append(self._searches[room.id])
        unseen = len(house.suspects) / 3 if house.named_rooms is not None else house.unseen_share
        hope = 1.0 if self._is_last_resort else best / (best + (1 - best) * unseen * 2) if best else 0
        return [(search, hope * search.share_left**0.5) for search in self._open]

    def start_again(self) -> None:
        """With nowhere left to look, search every room afresh: he has missed it, or the Owner broke the rules."""
        self._is_last_resort = not self._is_last_resort
        if not self._is_last_resort:
            self._searches.clear()

    def look(self, house: KnownMap, pose: Pose) -> None:
        """Take in one phase."""
        for search in self._open:
            if search.room.level == pose.level:
                search.look(house, pose, self.sight)
