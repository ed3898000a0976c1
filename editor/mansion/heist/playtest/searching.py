"""Where in the rooms that he knows the treasure may still lie, and how the playtest's thief combs a dark room."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np
import shapely

from mansion.geometry.plane import Box, Floats, Ints, Mask, Points, dot, from_xy, heading, rotation
from mansion.heist.playtest.known_map import KnownMap
from mansion.model.items import Room
from mansion.model.kinds import RoomKind
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot

_HOPES: dict[RoomKind, float] = {"trophy_room": 0.999, "vault": 0.7, "master_bedroom": 0.3}
"""The kinds of room in which the book puts the treasure, and his hope of each while he knows of no likelier one."""
_TREASURE_ROOM_AREA = 40
"""The square inches of unseen floor that he thinks as likely as not to hold a vault or a trophy room."""
_LOOKING_INCHES = 2
"""How near a room he must be to rule parts of it out. From farther he would find the treasure, but is not sure."""
_POINTS_AN_INCH = 4
_FARTHEST_FROM_CELL = 0.6
"""A point that is farther than so many inches from every cell of a room lies in an island."""
_HALF_CELL_DIAGONAL = 0.36
_DIRECTIONS = np.array([rotation(degrees) for degrees in range(0, 360, 20)])


class TreasureSight(NamedTuple):
    """How a thief finds the treasure: the width of his view in degrees, and from how near he finds it in the dark."""

    degrees: float
    dark_inches: float

    def takes_in(self, offsets: Points, facing: complex | Points) -> Mask:
        """Which offsets from his eye lie within the angle of his view."""
        ahead: Mask = dot(offsets, facing) >= np.abs(offsets) * math.cos(math.radians(self.degrees) / 2)
        return ahead


class RoomSearch:
    """The points of one room, a quarter inch apart, at which he has not yet ruled the treasure out."""

    def __init__(self, house: KnownMap, room: Room, sight: TreasureSight) -> None:
        self.room, self.cells, self._sight = room, house.cells_of[room.id], sight
        box = Box.around(from_xy(room.outline))
        x, y = (np.arange(low, high, 1 / _POINTS_AN_INCH) for low, high in (box[::2], box[1::2]))
        at, shape = (x + 1j * y[:, None]).ravel(), shapely.Polygon(room.outline)
        at = at[shapely.contains_xy(shape, at.real, at.imag)]
        apart = np.abs(at[:, None] - house.at[self.cells])
        is_own = apart.min(axis=1) < _FARTHEST_FROM_CELL
        self._at, self._cell = at[is_own], self.cells[apart.argmin(axis=1)][is_own]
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

    def look(self, house: KnownMap, pose: Pose) -> None:
        """Rule out the points where he would have found the treasure from that pose."""
        offsets = self._at - pose.at
        can_show = (np.abs(offsets) <= self._sight.dark_inches) | (house.light[self._cell] > 0)
        wanted = np.flatnonzero((self._hope > 0) & can_show & self._sight.takes_in(offsets, heading(pose.facing)))
        if len(wanted):
            self._hope[wanted[house.can_see(pose.level, pose.at, self._at[wanted])]] = 0

    def give_up_on(self, cell: int) -> None:
        """Rule out the points of a cell in which he has stood for a turn without getting to see them."""
        self._hope[self._cell == cell] = 0

    def nearest_hope(self, at: complex) -> complex:
        """The nearest point that he has not ruled out."""
        return complex(self._at[np.where(self._hope > 0, np.abs(self._at - at), np.inf).argmin()])

    def sweep(self, house: KnownMap, start: Spot, strides: list[float]) -> tuple[list[Spot], float]:
        """A walk inside the room with legs of those lengths, and the share of what is left that it takes in.

        Each leg takes in as much as it can, or else leads towards what is left. The walk may end early.
        """
        left, hope = self._at[self._hope > 0], self._hope[self._hope > 0]
        at, walk, floor = start.at, list[Spot](), house.at[self.cells]
        for stride in strides:
            steps = at + _DIRECTIONS * stride
            offsets = left - steps[:, None]
            away = np.abs(offsets)
            found = (away <= self._sight.dark_inches) & self._sight.takes_in(offsets, _DIRECTIONS[:, None])
            is_in_room = np.abs(floor - steps[:, None]).min(axis=1) < _HALF_CELL_DIAGONAL
            gains = (found + 0.05 * np.exp(-away)) @ hope * is_in_room
            ranked = np.argsort(-gains.round(6), kind="stable").tolist()
            best = next((each for each in ranked if gains[each] and house.can_walk(start.level, at, steps[each])), None)
            if best is None:
                break
            left, hope = left[~found[best]], hope[~found[best]]
            walk.append(Spot(at := complex(steps[best]), start.level))
        return walk, 1 - float(hope.sum() / self._hope.sum())


class TreasureSearch:
    """The rooms that he thinks worth searching, among those that he knows."""

    def __init__(self, sight: TreasureSight) -> None:
        self._sight = sight
        self._searches: dict[str, RoomSearch] = {}
        self._open: list[RoomSearch] = []
        self._is_last_resort = False
        self._last_look: object = None
        self._times_searched = Counter[str]()

    def hopes(self, house: KnownMap) -> list[tuple[RoomSearch, float]]:
        """Each room that may hold the treasure, and how likely he thinks that is, from 0 to 1."""
        named = [room for room in house.rooms if house.named_rooms is None or room.id in house.named_rooms]
        best = max((_HOPES.get(room.kind, 0) for room in named), default=0)
        rooms = named if self._is_last_resort else [room for room in named if _HOPES.get(room.kind) == best]
        self._open = []
        for room in (each for each in rooms if len(house.cells_of[each.id])):
            # A trophy room holds the treasure by the rules, so if he has not found it there, he has overlooked it.
            is_overlooked = room.kind == "trophy_room" and self._times_searched[room.id] == 1
            if room.id not in self._searches or (is_overlooked and not self._searches[room.id].share_left):
                self._searches[room.id] = RoomSearch(house, room, self._sight)
                self._times_searched[room.id] += 1
            if self._searches[room.id].share_left:
                self._open.append(self._searches[room.id])
        # Whatever is unseen may hold a room that is likelier than any that he knows.
        unseen = len(house.suspects) / 2 if house.named_rooms is not None else house.unseen_area / _TREASURE_ROOM_AREA
        hope = 0.5 if self._is_last_resort else best / (best + (1 - best) * min(max(unseen, 0.01), 2))
        shares = [search.share_left * hope for search in self._open]
        return [(search, share / (share + 1 - hope)) for search, share in zip(self._open, shares, strict=True)]

    def start_again(self) -> None:
        """With nowhere left to look, search every room afresh: he has missed it, or the Owner broke the rules."""
        self._is_last_resort = not self._is_last_resort
        if not self._is_last_resort:
            self._searches.clear()

    def look(self, house: KnownMap, pose: Pose) -> None:
        """Take in one phase."""
        if (pose, house, self._open) == self._last_look:
            return
        self._last_look = pose, house, self._open
        for search in self._open:
            if search.room.level == pose.level and np.abs(house.at[search.cells] - pose.at).min() < _LOOKING_INCHES:
                search.look(house, pose)
