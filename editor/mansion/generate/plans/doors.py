"""Chooses the doors and arches between rooms, and those to the grounds."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from random import Random

from mansion.generate.plans.adjacency import CIRCULATION, SHORTEST_DOOR_WALL, Adjacency, Border
from mansion.generate.plans.purposes import BEDROOMS
from mansion.generate.plans.wall_space import WallSpace
from mansion.model.items import Room

_SERVICE_ROOMS = ("pantry", "laundry", "servants’ hall", "storeroom", "workshop", "wine cellar", "armoury", "crypt")
_NEVER_ON_A_LOOP = ("toilet", "vault", "courtyard")
_SHORTEST_LOOP_WALL = 2
_LEAST_WITH_LOOP = 8
"""The rooms from which a house gets an unlikely door, if it would otherwise have no way round."""
_CORNER_GAP = 0.5
"""The inches of wall between a corner and a door that stands by it."""


def _is_service(room: Room) -> bool:
    return room.kind == "kitchen" or (room.kind == "hallway" and room.name.casefold() in _SERVICE_ROOMS)


def _is_reception(room: Room) -> bool:
    return room.kind == "hallway" and not _is_service(room)


def _chance_of_loop(one: Room, other: Room) -> float:
    """How likely two neighbours are to have a door that neither needs. The first is the one that it leads into."""
    if other.kind in CIRCULATION:
        if one.kind in CIRCULATION:
            return 1
        return 0.9 if one.kind == "courtyard" or (other.kind == "foyer" and _is_reception(one)) else 0
    if one.kind == "kitchen":
        if other.name in ("Dining room", "Pantry"):
            return 1
        return 0.6 if _is_service(other) or other.kind == "courtyard" else 0.1 * _is_reception(other)
    if one.kind == "master_bedroom":
        return (
            0.9
            if other.kind == "bathroom" or other.name == "Dressing room"
            else 0.4 * (_is_reception(other) or other.kind == "trophy_room")
        )
    if one.kind in BEDROOMS:
        return 0.4 if other.kind == "bathroom" or other.name in ("Dressing room", "Sitting room") else 0
    if _is_reception(other):
        return 0.6 if _is_reception(one) or one.kind == "trophy_room" else 0.35 * (one.kind == "courtyard")
    return 0.4 * (_is_service(one) and _is_service(other))


def has_space_for_loop(graph: Adjacency, changed: Iterable[Room]) -> bool:
    """Whether doors could make a way round indoors, once some of the graph's rooms have changed their kinds."""
    rooms = graph.rooms | {room.id: room for room in changed}
    able = {id for id, room in rooms.items() if room.kind not in _NEVER_ON_A_LOOP}
    walls = {frozenset((id, other)) for id in able for other in graph.neighbours[id] if other in able}
    return _has_cycle([*walls, *graph.flights])


def _has_cycle(pairs: Iterable[Collection[str]]) -> bool:
    """Whether some of the pairs of rooms join up into a ring."""
    left = [*pairs]
    while True:
        ways = Counter(id for ends in left for id in ends)
        inner = [ends for ends in left if all(ways[id] > 1 for id in ends)]
        if len(inner) == len(left):
            return bool(left)
        left = inner


class DoorPlanner:
    """Adds doors and arches to a `WallSpace`. Rooms whose ids are not in `changing` gain only a way in."""

    def __init__(
        self, graph: Adjacency, space: WallSpace, changing: Collection[str], random: Random, is_varied: bool
    ) -> None:
        """If it `is_varied`, a door takes either end or the middle of its wall by lot, so that seeds differ more."""
        self._is_varied = is_varied
        self._graph, self._space, self._changing, self._random = graph, space, {*changing}, random
        self._groups = {id: id for id in ("", *graph.rooms)}
        """For each room, another that it is joined to, as a union-find. The grounds are ""."""
        self._joined: set[frozenset[str]] = set()
        for foot, head in graph.flights:
            self._record(foot, head)
        for ends in space.ways:
            self._record(*ends)

    def add_all(self, dead_ends: Collection[str]) -> None:
        """Add the front door, a way into every room, some loops, and the doors at the back.

        The rooms whose ids are in `dead_ends` get a second door only if the house can have no other loop.
        """
        entrance = self._graph.rooms[self._graph.entrance]
        if entrance.id in self._changing or not any("" in ends for ends in self._joined):
            self._add_outside_door(entrance, 1j, "front door")
        self._connect()
        self._add_loops(self._changing - {*dead_ends})
        if len(self._graph.rooms) >= _LEAST_WITH_LOOP and not self._has_loop():
            self._add_unlikely_loop(dead_ends)
        self._add_back_doors(self._changing - {*dead_ends})

    def _group(self, id: str) -> str:
        while self._groups[id] != id:
            self._groups[id] = id = self._groups[self._groups[id]]
        return id

    def _record(self, one: str, other: str) -> None:
        self._groups[self._group(one)] = self._group(other)
        self._joined.add(frozenset((one, other)))

    def _borders(self) -> Iterator[tuple[Border, Room]]:
        """The border of each room with each of its neighbours, and that neighbour."""
        for neighbours in self._graph.neighbours.values():
            for other, border in neighbours.items():
                yield border, self._graph.rooms[other]

    def _connect(self) -> None:
        """Join all the rooms by the least private ways, and let any that are still apart open onto the grounds."""
        for border, other in sorted(self._borders(), key=lambda both: self._reluctance(*both)):
            if self._group(border.room.id) != self._group(other.id):
                self._join(border, other)
        for room in sorted(self._graph.rooms.values(), key=_privacy):
            if self._group(room.id) != self._group(""):
                self._add_outside_door(room, 1j)

    def _reluctance(self, border: Border, other: Room) -> tuple[int, int, bool, float]:
        """How poor a way into a room it is to come from a neighbour."""
        is_fixed = border.room.id not in self._changing or other.id not in self._changing
        is_hidden = border.room.kind in ("toilet", "kitchen", "vault", *BEDROOMS)
        detour = {"corridor": 0, "stairway": 4, "foyer": 8 if is_hidden else 2}.get(other.kind, 0)
        return _privacy(other), _privacy(border.room), is_fixed, detour - round(border.run.length, 3)

    def _add_loops(self, able: set[str]) -> None:
        """Add spare doors between the rooms that are `able`: the likeliest of each level, and others by lot."""
        ways = Counter(id for ends in self._joined for id in ends)
        chances = [(_chance_of_loop(border.room, other), border, other) for border, other in self._borders()]
        chances.sort(key=lambda each: -each[0])
        lots: dict[tuple[float, float], float] = {}
        looped: set[int] = set()
        for chance, border, other in chances:
            ids = frozenset((border.room.id, other.id))
            if not chance or ids in self._joined or not ids <= able or border.run.length < _SHORTEST_LOOP_WALL:
                continue
            # One lot serves a wall and its mirror image, so that a symmetric house has symmetric doors.
            place = round(abs((border.middle - self._graph.centre).real), 1), round(border.middle.imag, 1)
            is_drawn = lots.setdefault(place, self._random.random()) < chance or other.level not in looped
            has_space = all(ways[each.id] < self._most_doors(each) for each in (border.room, other))
            if is_drawn and has_space and self._join(border, other):
                ways.update(ids)
                looped.add(other.level)

    def _has_loop(self) -> bool:
        """Whether the doors and stairs make a way round that stays indoors."""
        indoors = {id for id, room in self._graph.rooms.items() if room.indoors}
        return _has_cycle(ends for ends in self._joined if ends <= indoors)

    def _add_unlikely_loop(self, dead_ends: Collection[str]) -> None:
        """Add the least intrusive door that makes a way round, such as one between two bedrooms."""

        def intrusion(border: Border, other: Room) -> tuple[bool, int]:
            ends = border.room, other
            are_bedrooms = all(room.kind in BEDROOMS for room in ends)
            return any(room.id in dead_ends for room in ends), 5 if are_bedrooms else sum(map(_privacy, ends))

        for border, other in sorted(self._borders(), key=lambda both: intrusion(*both)):
            ids = frozenset((border.room.id, other.id))
            is_able = all(room.kind not in _NEVER_ON_A_LOOP for room in (border.room, other)) and ids <= self._changing
            is_inward = _privacy(border.room) >= _privacy(other)
            if is_able and is_inward and ids not in self._joined and self._join(border, other) and self._has_loop():
                return

    def _most_doors(self, room: Room) -> int:
        """How many doors a room can have, and keep walls for its furniture."""
        if room.kind in (*CIRCULATION, "courtyard"):
            return 100
        return 3 if room.kind in ("hallway", "kitchen") and self._graph.area(room.id) >= 24 else 2

    def _add_back_doors(self, able: set[str]) -> None:
        """Add a service door to the kitchen, and a garden door for every so many rooms."""
        ground = [room for room in self._graph.rooms.values() if room.level == 0 and room.id in able]
        for kitchen in (room for room in ground if room.kind == "kitchen"):
            beside = (room for room in ground if room.id in self._graph.neighbours[kitchen.id])
            lobbies = [room for room in beside if frozenset((room.id, kitchen.id)) in self._joined]
            any(self._add_outside_door(room, -1j, "service door") for room in (kitchen, *lobbies))
        gardens = [room for room in ground if room.kind in ("corridor", "courtyard") or room.name == "Conservatory"]
        self._random.shuffle(gardens)
        spare = len(ground) // 12
        for room in gardens:
            if spare > 0 or not room.indoors:
                spare -= self._add_outside_door(room, -1j)

    def _add_outside_door(self, room: Room, facing: complex, name: str = "") -> bool:
        """Add a door from the grounds, in the wall that faces most nearly that way. Returns whether there was one."""
        if room.level != 0 or frozenset((room.id, "")) in self._joined:
            return False
        borders = [each for each in self._graph.borders[room.id] if not each.beyond]
        borders.sort(key=lambda each: (-round((each.outward / facing).real, 1), -round((each.middle / facing).real, 1)))
        for border in (each for each in borders if each.run.length >= SHORTEST_DOOR_WALL):
            length, is_front = border.run.length, name == "front door"
            place = length / 2 if is_front else self._by_a_corner(border)
            if self._space.add(border, "door", place, 1.5 if is_front and length >= 2 else 1, name=name):
                self._record(room.id, "")
                return True
        return False

    def _by_a_corner(self, border: Border) -> float:
        """A place for a door near the end of a wall that is nearer to the middle of the house."""
        run, centre = border.run, self._graph.centre
        if run.length < 3 or border.is_curved:
            return run.length / 2
        if self._is_varied:
            return self._random.choice((_CORNER_GAP + 0.5, run.length / 2, run.length - _CORNER_GAP - 0.5))
        start, end = (round(abs(corner - centre), 3) for corner in run.corners)
        return run.length / 2 if start == end else _CORNER_GAP + 0.5 if start < end else run.length - _CORNER_GAP - 0.5

    def _join(self, border: Border, other: Room) -> bool:
        """Add a door or an arch that leads into a border's room. Returns whether there was space for it."""
        room, length = border.room, border.run.length
        kinds = {room.kind, other.kind}
        if kinds <= {*CIRCULATION} and room.name != "Back stair" != other.name:
            width = 3 if length >= 5 else 2 if length >= 3 else 1.5 if length >= 2 else 1
            is_added = self._space.add(border, "arch", length / 2, width)
        else:
            is_formal = kinds <= {"foyer", "hallway", "trophy_room"} or bool(
                kinds & {"courtyard", "trophy_room", "stairway"}
            )
            is_formal = is_formal and not (_is_service(room) or _is_service(other))
            is_open = _is_reception(room) and (other.kind == "foyer" or _is_reception(other))
            place = length / 2 if is_formal else self._by_a_corner(border)
            if other.kind not in CIRCULATION:
                place = length - place  # away from the corridor's door, and along the windows
            is_added = self._space.add(border, "door", place, 1, is_open=is_open and self._random.random() < 0.5)
        if is_added:
            self._record(room.id, other.id)
        return is_added


def _privacy(room: Room) -> int:
    """How little one would want to walk through a room to get to another."""
    if room.kind in CIRCULATION:
        return 0
    ranks = {"hallway": 1, "courtyard": 2, "kitchen": 3, "barracks": 4, "trophy_room": 4, "toilet": 7, "vault": 7}
    return ranks.get(room.kind, 5)
