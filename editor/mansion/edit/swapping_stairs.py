"""What else must change places when a stairway does, so that its stairs still lead from a stairway to a stairway."""

from dataclasses import replace

import shapely

from mansion.edit.stairs import fit_flight, flight_shape, rooms_at_ends, shared_floor
from mansion.errors import MansionError
from mansion.geometry.plane import TOLERANCE, pair, points, to_xy
from mansion.model.items import Room, Stairs, levels_of
from mansion.plan.plan import Plan

_BEFORE_A_DOOR = 0.6
"""Inches on each side of a door or an arch that a flight keeps out of, if it can."""


def swaps_with_stairs(plan: Plan, one: Room, other: Room) -> tuple[list[tuple[Room, Room]], list[Stairs]]:
    """The pairs of rooms that change places when these two do, these first, and the flights that move with them.

    Raises `MansionError` if a flight would have nowhere to lead.
    """
    if (one.kind == "stairway") == (other.kind == "stairway"):
        return [(one, other)], []
    pairs = [(one, other) if one.kind == "stairway" else (other, one)]
    flights: dict[str, Stairs] = {}
    for stairway, place in pairs:  # which grows as stairs lead on to more levels
        for flight in plan.mansion.stairs:
            ends = rooms_at_ends(plan, flight)
            if flight.id in flights or stairway not in ends:
                continue
            if place.level != stairway.level:
                raise MansionError("a stairway with stairs in it can change places only with a room on its own level")
            far_end = next((room for room in ends if room != stairway and room.kind == "stairway"), None)
            far_place = next((new for old, new in pairs if old == far_end), None)
            if far_end and not far_place:
                far_place = _room_in_line(plan, flight, place, far_end.level, [room for both in pairs for room in both])
                pairs += [(far_end, far_place)] if far_place.kind != "stairway" else []
            flights[flight.id] = _moved_into(plan, flight, [place, *filter(None, [far_place])], [*flights.values()])
    return pairs, [*flights.values()]


def _room_in_line(plan: Plan, flight: Stairs, place: Room, level: int, taken: list[Room]) -> Room:
    """The room on another level to which a flight in that place should lead: a stairway if it can, a corridor last."""
    floors = {room: shared_floor(plan, [place, room]) for room in plan.rooms(level) if room not in taken}
    rooms = [room for room, floor in floors.items() if floor.area > TOLERANCE and fit_flight(flight, floor)]
    if not rooms:
        where = f"{'above' if level > place.level else 'below'} {plan.name_of(place)}"
        raise MansionError(f"there is no room {where} that the {flight.label} could lead to")
    return max(rooms, key=lambda room: (room.kind == "stairway", room.kind != "corridor", floors[room].area))


def _moved_into(plan: Plan, flight: Stairs, places: list[Room], placed: list[Stairs]) -> Stairs:
    """A flight near the middle of the floor that those rooms have in line, off doorways and other flights if it can."""
    floor = shared_floor(plan, places)
    doors = [gap for room in places for gap in plan.storey(room.level).gaps_of(room) if gap.opening.kind != "window"]
    doorways = [shapely.LineString(to_xy(points(gap.line))).buffer(_BEFORE_A_DOOR) for gap in doors]
    others = [flight_shape(each) for each in placed if {*levels_of(each)} & {*levels_of(flight)}]
    if floor.area > TOLERANCE:
        middle = replace(flight, at=pair(complex(floor.centroid.x, floor.centroid.y)))
        for avoided in ([*doorways, *others], others, []):
            if fitted := fit_flight(middle, floor.difference(shapely.union_all(avoided))):
                return fitted
    raise MansionError(f"there is no space for the {flight.label} in {plan.name_of(places[0])}")
