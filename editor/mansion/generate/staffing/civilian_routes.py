"""What civilians do all evening: a proposal for each of the book's five routes."""

from collections import Counter
from collections.abc import Iterator
from random import Random

import numpy as np

from mansion.generate.door_graph import DoorGraph
from mansion.generate.staffing.patrols import Placed, line, post
from mansion.generate.staffing.places import FreePlaces
from mansion.geometry.plane import pair, point
from mansion.model.items import Civilian, Room
from mansion.model.routes import CircleRoute, KitchenRound
from mansion.plan.walking import Spot

FIGHTERS = ("soldier", "mage")
"""The traits of the civilians who attack a thief."""

_FAR = 40
_SOCIAL = ("hallway", "foyer", "courtyard")
_PASSAGES = ("corridor", "stairway")
_PRIVATE = ("guest_room", "bedroom", "master_bedroom")
_BELOW_STAIRS = ("pantry", "laundry", "servants’ hall", "workshop", "storeroom", "wine cellar", "crypt", "armoury")
"""The names of the hallways in which no guest would spend the evening."""
_TALKING_DISTANCE = 1.5
_LEAST_RADIUS, _MOST_RADIUS = 0.5, 1.5
_ROOMS_TRIED = 8
_LONGEST_ROUND = 5000
"""The most for the squares of the inches from a kitchen to each bedroom. Such walks are slow to find, in every edit."""


class CivilianRoutes:
    """Proposes routes for the civilians of one house, and spreads them over its rooms."""

    def __init__(self, graph: DoorGraph, places: FreePlaces, random: Random) -> None:
        self._graph, self._places, self._random = graph, places, random
        self._uses = Counter[str]()

    def proposals(self, route_kind: str, civilian: Civilian) -> Iterator[list[Placed]]:
        """Ways for a civilian to take a kind of route, the best first. A conversation has two routes."""
        is_servant = civilian.kind == "servant"
        kinds, propose = {
            "stationary": ((*_SOCIAL, *_PRIVATE), self._conversation),
            "single_room": (("kitchen", *_SOCIAL, *_PRIVATE) if is_servant else (*_SOCIAL, *_PRIVATE), self._circle),
            "adjacent_rooms": ((*_SOCIAL, *_PRIVATE), self._between_rooms),
            "view_trophy": (("guest_room", "bedroom"), self._walk_to_the_trophy),
            "kitchen_staff": (("kitchen",), self._kitchen_round),
        }[route_kind]
        for room in self._rooms(kinds, route_kind, civilian)[:_ROOMS_TRIED]:
            routes = propose(room)
            if all(routes):
                self._uses[room.id] += 1
                yield [*filter(None, routes)]

    def _rooms(self, kinds: tuple[str, ...], route_kind: str, civilian: Civilian) -> list[Room]:
        """The rooms of those kinds, by lot among the emptiest and most fitting."""
        is_servant = civilian.kind == "servant"
        # Those who fight keep away from the treasure, so that its guards decide how hard the house is.
        an_inch = -0.15 if civilian.trait in FIGHTERS else 0.1 if route_kind == "view_trophy" else 0

        def rank(room: Room) -> float:
            is_below_stairs = room.kind == "kitchen" or room.name.lower() in _BELOW_STAIRS
            misfit = (0.5 if is_servant else 3) * (is_below_stairs != is_servant) + 1.2 * (room.kind in _PRIVATE)
            misfit += 4 * (room.kind == "master_bedroom") + an_inch * min(
                self._graph.inches_from_treasure[room.id], _FAR
            )
            return self._uses[room.id] + misfit + self._random.random()

        return sorted((room for room in self._graph.nearest_first[1:] if room.kind in kinds), key=rank)

    def _conversation(self, room: Room) -> list[Placed | None]:
        if not (one := self._places.best(room)):
            return [None]
        spots, space = self._places.free(room)
        misfit = abs(abs(spots - one.at) - _TALKING_DISTANCE)
        other = Spot(complex(spots[np.argmin(4 * misfit - space)]), room.level)
        is_apart = abs(other.at - one.at) >= 0.9 * _TALKING_DISTANCE
        return [post(one, other.at), post(other, one.at)] if is_apart else [None]

    def _circle(self, room: Room) -> list[Placed | None]:
        spots, space = self._places.free(room)
        radius = min(_MOST_RADIUS, np.floor(4 * space.max(initial=0) - 1) / 4)
        if radius < _LEAST_RADIUS:
            return [None]
        return [Placed(CircleRoute(centre=pair(spots[space.round(6).argmax()]), radius=float(radius)), room.level)]

    def _between_rooms(self, room: Room) -> list[Placed | None]:
        graph = self._graph
        others = [graph.rooms[id] for id in graph.doors[room.id]]
        others = [each for each in others if each.level == room.level and each != graph.treasure_room]
        if not (others := [each for each in others if each.kind in (*_SOCIAL, *_PASSAGES)]):
            return [None]
        other = min(others, key=lambda each: (each.kind in _PASSAGES, each.kind == "stairway"))
        door = graph.doors[room.id][other.id]
        end = self._places.best(other, lambda spots, space: space - abs(abs(spots - door) - 3))
        return [line("adjacent_rooms", [self._places.best(room), end])]

    def _walk_to_the_trophy(self, room: Room) -> list[Placed | None]:
        trophy_room, treasures = self._graph.treasure_room, self._graph.plan.treasures
        if trophy_room.kind != "trophy_room":
            return [None]
        sight = point(treasures[0].at) if treasures else self._graph.boxes[trophy_room.id].centre
        door = next(iter(self._graph.doors[trophy_room.id].values()), sight)
        end = self._places.near(trophy_room, sight + 0.25 * (door - sight))
        return [line("view_trophy", [self._places.best(room), end])]

    def _kitchen_round(self, room: Room) -> list[Placed | None]:
        spot, graph = self._places.best(room), self._graph
        trips = (abs(graph.boxes[each.id].centre - graph.boxes[room.id].centre) for each in graph.plan.guest_bedrooms)
        is_short = sum(inches**2 for inches in trips) <= _LONGEST_ROUND
        return [Placed(KitchenRound(at=pair(spot.at)), room.level) if spot and is_short else None]
