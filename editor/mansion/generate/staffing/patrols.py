"""Posts and patrols for guards. Each is a proposal, which furniture or a missing door may yet rule out."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from random import Random
from typing import NamedTuple

import numpy as np
import shapely

from mansion.generate.door_graph import DoorGraph
from mansion.generate.staffing.places import FreePlaces
from mansion.geometry.plane import bearing, from_xy, pair, point
from mansion.model.items import Room
from mansion.model.kinds import LineKind
from mansion.model.routes import LineRoute, Post, Route, as_waypoints
from mansion.plan.decoys import doubt, is_bedroom
from mansion.plan.walking import Spot

_PATROLLED = ("corridor", "foyer", "stairway", "hallway", "courtyard", "kitchen", "barracks")
_LONGEST_CHAIN = 5
_CHAINS_TRIED = 8
_OFF_THE_HOUSE = 1.5
"""The inches between the walls and the round of the grounds."""
OUT_OF_EARSHOT = 10
"""The inches from the treasure beyond which a guard takes little part in a fight there."""


class Placed(NamedTuple):
    """A route, and the level of the figure that takes it."""

    route: Route
    level: int


def line(kind: LineKind, stops: Sequence[Spot | None]) -> Placed | None:
    """The route through some stops, or None if one of them is missing or they are all one."""
    spots = [spot for spot in stops if spot]
    if len(spots) < len(stops) or len({*spots}) < 2:
        return None
    waypoints = as_waypoints([(pair(spot.at), spot.level) for spot in spots], spots[0].level)
    return Placed(LineRoute(kind=kind, points=waypoints), spots[0].level)


def post(spot: Spot | None, looks_at: complex) -> Placed | None:
    """The post at a spot that faces a point, or None without a spot."""
    return Placed(Post(at=pair(spot.at), facing=round(bearing(looks_at - spot.at)) % 360), spot.level) if spot else None


class Patrols:
    """Proposes routes for the guards of one house. Each uses the places that are free when it is asked for."""

    def __init__(self, graph: DoorGraph, places: FreePlaces, random: Random) -> None:
        self._graph, self._places, self._random = graph, places, random

    def near_treasure(self) -> Iterator[Placed]:
        """Posts in and before the treasure's room, in turn with short patrols that end in it."""
        return filter(None, self._near_treasure())

    def _near_treasure(self) -> Iterator[Placed | None]:
        graph, places, room = self._graph, self._places, self._graph.treasure_room
        treasures = (point(each.at) for each in graph.plan.treasures if graph.plan.room_of(each) == room)
        treasure = next(treasures, graph.boxes[room.id].centre)
        beside = [graph.rooms[id] for id in graph.doors[room.id]]
        # A patrol that starts in another likely room keeps the guards' markers from giving the true one away.
        likely = [each for each in graph.nearest_first[1:6] if each.level == room.level and doubt(graph.plan, each) < 2]
        likely.sort(key=is_bedroom)
        for other in (*likely[:1], *beside, *beside, *graph.nearest_first):
            door = self._door_towards(other, treasure)
            end = places.near(room, treasure + 0.25 * (door - treasure))
            yield line("back_and_forth", [places.near(other, door), end])
            yield post(places.best(room, lambda spots, space: -abs(abs(spots - treasure) - 2) - space), treasure)
            if other in beside:
                yield post(places.near(other, door), door)

    def _door_towards(self, other: Room, default: complex) -> complex:
        """The way into the treasure's room that is nearest to another room."""
        doors, centre = self._graph.doors[self._graph.treasure_room.id], self._graph.boxes[other.id].centre
        return doors.get(other.id, min(doors.values(), key=lambda at: abs(at - centre), default=default))

    def elsewhere(self) -> Iterator[Placed]:
        """Patrols of the rest of the house, a round of the grounds, and posts at the outside doors."""
        graph = self._graph
        rooms = [room for room in graph.nearest_first[:0:-1] if room.kind in _PATROLLED]
        far = [room for room in rooms if graph.inches_from_treasure[room.id] > OUT_OF_EARSHOT] or rooms
        in_turn = zip_longest(self._chains(far), self._outer_duties())
        return filter(None, chain(chain.from_iterable(in_turn), self._chains(rooms), self._chains(graph.nearest_first)))

    def _outer_duties(self) -> Iterator[Placed | None]:
        yield self._round_of_the_grounds()
        for gap in self._graph.outside_doors:
            yield post(self._places.near(gap.wall.rooms[0], gap.middle + 2 * gap.wall.inward), gap.middle)
        yield self._round_of_the_grounds()

    def _round_of_the_grounds(self) -> Placed | None:
        hull = self._graph.plan.layout(0).footprint.convex_hull
        if hull.is_empty:
            return None
        ring = hull.buffer(_OFF_THE_HOUSE, join_style="mitre", mitre_limit=1.5).simplify(_OFF_THE_HOUSE / 2)
        corners = (from_xy(shapely.get_coordinates(ring))[:-1] * 2).round() / 2
        corners = np.roll(corners, self._random.randrange(len(corners)))[:: self._random.choice((1, -1))]
        return line("circular", [Spot(at, 0) for at in corners.tolist()])

    def _chains(self, rooms: Sequence[Room]) -> Iterator[Placed | None]:
        """Patrols that between them pass through all those rooms, the one that adds most to the others first."""
        allowed, left = {room.id for room in rooms}, [room.id for room in rooms]
        while left:
            tries = [self._chain(self._random.choice(left), allowed) for _ in range(_CHAINS_TRIED)]
            ids = max(tries, key=lambda ids: len({*ids} & {*left}) + self._is_loop(ids))
            left = [id for id in left if id not in ids]
            yield self._patrol_of(ids)

    def _chain(self, start: str, allowed: set[str]) -> list[str]:
        """Some rooms by lot, each of which leads to the next."""
        ids = [start]
        while len(ids) < _LONGEST_CHAIN and not self._is_loop(ids):
            if not (onward := [id for id in self._graph.doors[ids[-1]] if id in allowed and id not in ids]):
                break
            ids.append(self._random.choice(onward))
        return ids

    def _is_loop(self, ids: list[str]) -> bool:
        return len(ids) > 2 and ids[0] in self._graph.doors[ids[-1]]

    def _patrol_of(self, ids: list[str]) -> Placed | None:
        """A circuit of a chain that is a loop, or else a walk between the far ends of its first and last rooms."""
        places, doors, rooms = self._places, self._graph.doors, [self._graph.rooms[id] for id in ids]
        if len(ids) == 1:
            start = places.far_from(rooms[0], self._graph.boxes[ids[0]].centre)
            return line("back_and_forth", [start, start and places.far_from(rooms[0], start.at)])

        def between_doors(index: int) -> Spot | None:
            own = doors[ids[index]]
            return places.near(rooms[index], (own[ids[index - 1]] + own[ids[(index + 1) % len(ids)]]) / 2)

        if self._is_loop(ids):
            return line("circular", [*map(between_doors, range(len(ids)))])
        first, last = (places.far_from(rooms[end], doors[ids[end]][ids[next]]) for end, next in ((0, 1), (-1, -2)))
        return line("back_and_forth", [first, *map(between_doors, range(1, len(ids) - 1)), last])
