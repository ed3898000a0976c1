"""Chooses the doors and arches between rooms, and those to the grounds."""

from collections import Counter
from collections.abc import Collection, Iterator
from random import Random

from mansion.generate.plans.adjacency import CIRCULATION, SHORTEST_DOOR_WALL, Adjacency, Border
from mansion.generate.plans.loops import NEVER_ON_A_LOOP, chance_of_loop, has_cycle, intrusion
from mansion.generate.plans.privacy import is_back_stair, is_reception, is_service, privacy
from mansion.generate.plans.purposes import BEDROOMS, purpose_key
from mansion.generate.plans.wall_space import WallSpace
from mansion.model.items import Room

_FRONT, _BACK = 1j, -1j
"""The directions in which the front and the back of a house face."""
_SHORTEST_LOOP_WALL = 2
_LEAST_WITH_LOOP = 8
"""The rooms from which a house gets an unlikely door, if it would otherwise have no way round."""
_CORNER_GAP = 0.5
"""The inches of wall between a corner and a door that stands by it."""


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
            self._add_outside_door(entrance, _FRONT, "front door")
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
        for border, other in sorted(self._borders(), key=lambda both: self._poorness_of_way(*both)):
            if self._group(border.room.id) != self._group(other.id):
                self._join(border, other)
        for room in sorted(self._graph.rooms.values(), key=privacy):
            if self._group(room.id) != self._group(""):
                self._add_outside_door(room, _FRONT)

    def _poorness_of_way(self, border: Border, other: Room) -> tuple[int, int, bool, float]:
        """How poor a way into a room it is to come from a neighbour."""
        is_fixed = border.room.id not in self._changing or other.id not in self._changing
        is_hidden = border.room.kind in ("toilet", "kitchen", "vault", *BEDROOMS)
        detour = {"corridor": 0, "stairway": 4, "foyer": 8 if is_hidden else 2}.get(other.kind, 0)
        return privacy(other), privacy(border.room), is_fixed, detour - round(border.run.length, 3)

    def _add_loops(self, able: set[str]) -> None:
        """Add spare doors between the rooms that are `able`: the likeliest of each level, and others by lot."""
        ways = Counter(id for ends in self._joined for id in ends)
        chances = [(chance_of_loop(border.room, other), border, other) for border, other in self._borders()]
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
        return has_cycle(ends for ends in self._joined if ends <= indoors)

    def _add_unlikely_loop(self, dead_ends: Collection[str]) -> None:
        """Add the least intrusive door that makes a way round, such as one between two bedrooms."""

        def order(both: tuple[Border, Room]) -> tuple[bool, int]:
            ends = both[0].room, both[1]
            return any(room.id in dead_ends for room in ends), intrusion(*ends)

        for border, other in sorted(self._borders(), key=order):
            ids = frozenset((border.room.id, other.id))
            is_able = all(room.kind not in NEVER_ON_A_LOOP for room in (border.room, other)) and ids <= self._changing
            is_inward = privacy(border.room) >= privacy(other)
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
            for room in (kitchen, *lobbies):
                if self._add_outside_door(room, _BACK, "service door"):
                    break
        to_the_garden = [room for room in ground if purpose_key(room) in ("corridor", "courtyard", "conservatory")]
        self._random.shuffle(to_the_garden)
        spare = len(ground) // 12
        for room in to_the_garden:
            is_at_the_back = any(not (each.beyond or each.faces_front) for each in self._graph.borders[room.id])
            if (spare > 0 and is_at_the_back) or not room.indoors:
                spare -= self._add_outside_door(room, _BACK)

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
        if kinds <= {*CIRCULATION} and not (is_back_stair(room) or is_back_stair(other)):
            width = 3 if length >= 5 else 2 if length >= 3 else 1.5 if length >= 2 else 1
            is_added = self._space.add(border, "arch", length / 2, width)
        else:
            is_formal = kinds <= {"foyer", "hallway", "trophy_room"} or bool(
                kinds & {"courtyard", "trophy_room", "stairway"}
            )
            is_formal = is_formal and not (is_service(room) or is_service(other))
            is_open = is_reception(room) and (other.kind == "foyer" or is_reception(other))
            place = length / 2 if is_formal else self._by_a_corner(border)
            if other.kind not in CIRCULATION:
                place = length - place  # away from the corridor's door, and along the windows
            is_added = self._space.add(border, "door", place, 1, is_open=is_open and self._random.random() < 0.5)
        if is_added:
            self._record(room.id, other.id)
        return is_added
