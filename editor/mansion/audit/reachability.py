"""Advice on rooms that nobody can walk to, and on a treasure that no thief can reach."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from operator import itemgetter

import shapely

from mansion.audit import fixes
from mansion.audit.finding import Finding, Fix, advice
from mansion.geometry.plane import as_shape, point
from mansion.model.items import Room
from mansion.model.mansion import Mansion
from mansion.plan.layout import Wall
from mansion.plan.plan import Plan

_MANY_ROOMS = 3
"""With this many rooms cut off, one fix is offered for them all."""
_THOROUGHFARES = (("foyer",), ("corridor", "stairway"), ("hallway", "courtyard"), ("kitchen",))
"""The kinds of room that one may walk through, the likeliest first."""

_Area = tuple[str, int]
"""A room's id and the index of a part of its floor. There is one part, unless islands cut the floor in pieces."""
_GROUNDS: _Area = ("", 0)
"""The grounds among the rooms, none of whose ids is empty."""


def findings(plan: Plan) -> Iterator[Finding]:
    """Advice on a treasure that no thief can reach, and on each room with no way in on foot."""
    on_foot = _reachable(plan, by_windows=False)
    for treasure in plan.treasures:
        room = plan.room_of(treasure)
        area = _area_at(plan, room, point(treasure.at))
        if room and area not in on_foot and area not in _reachable(plan, by_windows=True):
            remedy = "Give that room a door, an arch, a window or stairs that lead there from outside."
            message = f"No thief can reach the treasure in {plan.name_of(room)}. {remedy}"
            yield advice("treasure-unreachable", message, [treasure], _door_into(plan, room, area, on_foot))
    cut_off = _cut_off(plan, on_foot)
    doors = {room: _door_into(plan, room, areas[0], on_foot) for room, areas in cut_off.items()}
    if len(cut_off) >= _MANY_ROOMS and any(doors.values()):
        message = f"{len(cut_off)} rooms have no way in from outside. Give them doors, from corridors and halls first."
        yield advice("doors-missing", message, cut_off, Fix("Add all the doors", partial(_with_doors, plan.mansion)))
    for room, areas in cut_off.items():
        is_whole = len(areas) >= len(_floor_parts(plan, room))
        what = plan.name_of(room) if is_whole else f"Part of {plan.name_of(room)}"
        message = f"{what} has no way in from outside. Give it a door or an arch that leads there."
        yield advice("no-way-in", message, [room], doors[room])


def _cut_off(plan: Plan, reached: set[_Area]) -> dict[Room, list[_Area]]:
    """Each room that has floor which is not reached, and those parts of it."""
    found = {
        room: [(room.id, part) for part in range(len(_floor_parts(plan, room)) or 1) if (room.id, part) not in reached]
        for room in plan.mansion.rooms
    }
    return {room: areas for room, areas in found.items() if areas}


def _privacy(room: Room) -> int:
    """How little one would want to walk through a room to get to another."""
    return next((rank for rank, kinds in enumerate(_THOROUGHFARES) if room.kind in kinds), len(_THOROUGHFARES))


def _with_doors(mansion: Mansion) -> Mansion:
    """Add doors one at a time, each from the least private room that is reached so far, until no more can be added."""
    while True:
        plan = Plan(mansion)
        reached = _reachable(plan, by_windows=False)
        ways = [
            (_reluctance(wall, room), wall, room.level)
            for room, areas in _cut_off(plan, reached).items()
            for wall in _walls_into(plan, room, areas[0], reached)
        ]
        ways.sort(key=itemgetter(0))
        door = next(filter(None, (fixes.add_door(plan, level, [wall]) for _, wall, level in ways)), None)
        if not door or len(_reachable(Plan(after := door.apply()), by_windows=False)) <= len(reached):
            return mansion
        mansion = after


def _reluctance(wall: Wall, room: Room) -> tuple[int, int, float]:
    """How poor a place a wall is for a room's door. One from the grounds comes last, and is best in a foyer."""
    others = [each for each in wall.rooms if each.id != room.id]
    return _privacy(others[0]) if others else len(_THOROUGHFARES) + 1, _privacy(room), -wall.length


def _floor_parts(plan: Plan, room: Room) -> list[shapely.Polygon]:
    """The pieces of floor that a room's islands leave it, or none if it has no islands."""
    floor = plan.layout(room.level).floors_round_islands.get(room.id)
    return [] if floor is None else [*shapely.get_parts(floor)]


def _area_at(plan: Plan, room: Room | None, at: complex) -> _Area:
    """The part of a room's floor that is nearest to a point. No room means the grounds."""
    if not room:
        return _GROUNDS
    parts = _floor_parts(plan, room)
    return room.id, int(shapely.distance(parts, as_shape(at)).argmin()) if len(parts) > 1 else 0


def _reachable(plan: Plan, *, by_windows: bool) -> set[_Area]:
    """The floors that one can get to from the grounds. A thief may use any window above the earth."""
    joins = []
    for level in plan.levels:
        storey = plan.storey(level)
        for gap in storey.gaps.values():
            is_window = gap.opening.kind == "window"
            if (by_windows and not storey.gives_onto_earth(gap)) if is_window else storey.has_floor_both_sides(gap):
                joins.append([_area_at(plan, room, gap.middle) for room in (gap.wall.left, gap.wall.right)])
    for flight in plan.mansion.stairs:
        ends = {level: plan.room_at(point(flight.at), level) for level in (flight.level, flight.level + 1)}
        if all(room or level == 0 for level, room in ends.items()):
            joins.append([_area_at(plan, room, point(flight.at)) for room in ends.values()])
    neighbours = defaultdict(set)
    for one, other in joins:
        neighbours[one].add(other)
        neighbours[other].add(one)
    reached, frontier = set(), {_GROUNDS}
    while frontier:
        reached |= frontier
        frontier = {further for each in frontier for further in neighbours[each]} - reached
    return reached


def _walls_into(plan: Plan, room: Room, area: _Area, reached: set[_Area]) -> list[Wall]:
    """The walls in which a door would lead into an area of a room from one that is reached, or from the grounds."""
    return [
        wall
        for wall in plan.layout(room.level).walls_of(room)
        if _area_at(plan, room, wall.middle) == area
        if any(_area_at(plan, side, wall.middle) in reached for side in wall.rooms)
        or (room.level == 0 and len(wall.rooms) == 1)
    ]


def _door_into(plan: Plan, room: Room, area: _Area, reached: set[_Area]) -> Fix | None:
    """A door into an area of a room, in the best wall that can take one."""
    walls = sorted(_walls_into(plan, room, area, reached), key=lambda wall: _reluctance(wall, room))
    return fixes.add_door(plan, room.level, walls)
