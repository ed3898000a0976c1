"""Where some playtest games show that the thief walks, and who and what stops him."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from mansion.game.movement.access import treasure_spot
from mansion.geometry.plane import as_shape
from mansion.heist.playtest.summary import GameSummary
from mansion.model.items import Opening, Room
from mansion.plan.plan import Plan
from mansion.plan.walking import STAIRS_LENGTH, Spot
from mansion.words import percent

_CELL = 0.5
_OFF_THE_WALL = 0.45
_NEAR_TREASURE = 10.0
"""The inches from the treasure at which a room counts half as much as one that he passes as often beside it."""


class Traffic:
    """What one or more games of one mansion show. Each counter holds a number of games, by an item's id."""

    def __init__(self, plan: Plan, games: Sequence[GameSummary]) -> None:
        self.plan, self.treasure, self._runs = plan, treasure_spot(plan), len(games)
        self.treasure_room = plan.room_at(*self.treasure)
        self.entered = Counter[str]()
        """The games in which he walks in each room."""
        self.passed = Counter[str]()
        """The games in which he goes in or out by each outside opening."""
        self.noticed_in = Counter[str]()
        """The games in which he is first noticed in each room."""
        self.noticed_by = Counter(id for game in games for id in sorted(game.noticed_by))
        self.wounded_by = Counter(id for game in games for id in sorted(game.wounds))
        self.shown_by = Counter(id for game in games for id in sorted(game.shown_by))
        self._cells = defaultdict[str, Counter[complex]](Counter)
        room_at = plan.rooms_at(spot for game in games for spot in game.path)
        for game in games:
            rooms = [room_at[spot] for spot in game.path]
            cells = ((room.id, _cell_of(spot.at)) for spot, room in zip(game.path, rooms, strict=True) if room)
            for id, cell in dict.fromkeys(cells):
                self._cells[id][cell] += 1
            self.entered.update(dict.fromkeys((room.id for room in rooms if room), 1))
            self.passed.update(dict.fromkeys((each.id for each in self._openings_passed(game.path, rooms)), 1))
            if game.noticed and (room := plan.room_at(*game.noticed.spot)):
                self.noticed_in[room.id] += 1

    def how_often(self, games: int) -> str:
        """A number of the games as a phrase, such as "in 40% of games"."""
        return f"in {percent(games / self._runs)} of games"

    def inches_from_treasure(self, spot: Spot) -> float:
        """A rough distance: the straight line, and a flight of stairs for each level between."""
        return abs(spot.at - self.treasure.at) + STAIRS_LENGTH * abs(spot.level - self.treasure.level)

    def key_rooms(self) -> list[Room]:
        """The rooms that he walks in, with those that he can least avoid first: the most entered, near the treasure."""

        def weight(room: Room) -> float:
            return self.entered[room.id] / (_NEAR_TREASURE + self.inches_from_treasure(self.busiest_spot(room)))

        return sorted((room for room in self.plan.mansion.rooms if self.entered[room.id]), key=weight, reverse=True)

    def busiest_spot(self, room: Room) -> Spot:
        """The spot of a room, clear of walls and furniture, that he passes in most games."""
        walk_map, shape = self.plan.walk_map(room.level), self.plan.layout(room.level).shape(room)
        floor = shape.buffer(-_OFF_THE_WALL)
        cells = (at for at, _ in self._cells[room.id].most_common())
        free = (at for at in cells if floor.covers(as_shape(at)) and walk_map.can_stand(at))
        at = next(free, None)
        return Spot(walk_map.free_spot(room) if at is None else at, room.level)

    def _openings_passed(self, path: Sequence[Spot], rooms: list[Room | None]) -> Iterator[Opening]:
        """For each step between outdoors and a room, that room's nearest outside opening."""
        rooms = [room if room and room.indoors else None for room in rooms]
        for (start, end), (left, entered) in zip(pairwise(path), pairwise(rooms), strict=True):
            if (room := left or entered) and not (left and entered):
                gaps = [gap for gap in self.plan.storey(room.level).gaps_of(room) if gap.wall.is_outside]
                apart = [abs(gap.middle - (start.at + end.at) / 2) for gap in gaps]
                if gaps:
                    yield gaps[apart.index(min(apart))].opening


def _cell_of(at: complex) -> complex:
    return complex(math.floor(at.real / _CELL + 0.5), math.floor(at.imag / _CELL + 0.5)) * _CELL
