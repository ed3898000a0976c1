"""Advice on rooms that nobody can walk to, and on a treasure that no thief can reach."""

from collections import defaultdict
from collections.abc import Iterator

from mansion.audit import fixes
from mansion.audit.finding import Finding, Fix, advice
from mansion.geometry.plane import point
from mansion.model.items import Room
from mansion.plan.plan import Plan

_GROUNDS = ""
"""The grounds among the rooms' ids, none of which is empty."""


def findings(plan: Plan) -> Iterator[Finding]:
    """Advice on a treasure that no thief can reach, and on each room with no way in on foot."""
    on_foot = _reachable(plan, by_windows=False)
    for treasure in plan.treasures:
        room = plan.room_of(treasure)
        if room and room.id not in on_foot and room.id not in _reachable(plan, by_windows=True):
            remedy = "Give that room a door, an arch, a window or stairs that lead there from outside."
            message = f"No thief can reach the treasure in {plan.name_of(room)}. {remedy}"
            yield advice("treasure-unreachable", message, [treasure], _door_into(plan, room, on_foot))
    for room in plan.mansion.rooms:
        if room.id not in on_foot:
            message = f"{plan.name_of(room)} has no way in from outside. Give it a door or an arch that leads there."
            yield advice("no-way-in", message, [room], _door_into(plan, room, on_foot))


def _reachable(plan: Plan, *, by_windows: bool) -> set[str]:
    """The ids of the rooms that one can get to from the grounds. A thief may use any window above the earth."""
    joins = []
    for level in plan.levels:
        storey = plan.storey(level)
        for gap in storey.gaps.values():
            is_window = gap.opening.kind == "window"
            if (by_windows and not storey.is_buried(gap)) if is_window else storey.has_floor_both_sides(gap):
                joins.append([room.id if room else _GROUNDS for room in (gap.wall.left, gap.wall.right)])
    for flight in plan.mansion.stairs:
        ends = {level: plan.room_at(point(flight.at), level) for level in (flight.level, flight.level + 1)}
        if all(room or level == 0 for level, room in ends.items()):
            joins.append([room.id if room else _GROUNDS for room in ends.values()])
    neighbours = defaultdict(set)
    for one, other in joins:
        neighbours[one].add(other)
        neighbours[other].add(one)
    reached, frontier = set(), {_GROUNDS}
    while frontier:
        reached |= frontier
        frontier = {further for each in frontier for further in neighbours[each]} - reached
    return reached


def _door_into(plan: Plan, room: Room, reached: set[str]) -> Fix | None:
    """A door from a room that is reached, or else from the grounds, in the longest such wall."""
    walls = [
        wall
        for wall in plan.layout(room.level).walls_of(room)
        if any(side.id in reached for side in wall.rooms) or (room.level == 0 and len(wall.rooms) == 1)
    ]
    walls.sort(key=lambda wall: (-len(wall.rooms), -wall.length))
    return fixes.add_door(plan, room.level, walls)
