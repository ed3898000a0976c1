"""Finding a flight of stairs a place that is clear of the walls on both of its levels."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from mansion.edit.items import replace_items
from mansion.errors import MansionError
from mansion.geometry.free_space import free_shifts, nearest_point
from mansion.geometry.plane import TOLERANCE, Points, as_shape, pair, point, to_xy
from mansion.geometry.rectangles import rectangle_corners
from mansion.model.furniture_styles import WALL_GAP
from mansion.model.items import STAIRS_SIZE, Room, Stairs, levels_of
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan, plan_of


def flight_corners(flight: Stairs) -> Points:
    """The corners of the rectangle that a flight is drawn in."""
    return rectangle_corners(point(flight.at), STAIRS_SIZE, flight.angle)


def flight_shape(flight: Stairs) -> shapely.Polygon:
    """The floor that a flight is drawn on."""
    return shapely.Polygon(to_xy(flight_corners(flight)))


def rooms_at_ends(plan: Plan, flight: Stairs) -> list[Room]:
    """The rooms in which a flight starts and ends. An end that is in no room has none."""
    return [room for level in levels_of(flight) if (room := plan.room_at(point(flight.at), level))]


def shared_floor(plan: Plan, rooms: Sequence[Room]) -> BaseGeometry:
    """The floor that rooms on different levels have in line."""
    return shapely.intersection_all([plan.layout(room.level).shape(room) for room in rooms])


def _areas_of(shape: BaseGeometry) -> shapely.MultiPolygon:
    """A shape without the lines and points that are left where two rooms only touch."""
    return shapely.MultiPolygon([part for part in shapely.get_parts(shape) if part.area > TOLERANCE])


def fit_flight(flight: Stairs, floor: BaseGeometry) -> Stairs | None:
    """A flight moved the least way that puts it wholly on a floor, and turned if need be. None if it cannot fit."""
    if (floor := _areas_of(floor)).is_empty:
        return None
    for gap in (WALL_GAP, 0):
        for angle in (flight.angle, (flight.angle + 90) % 360):
            size = (STAIRS_SIZE[0] + 2 * gap, STAIRS_SIZE[1] + 2 * gap)
            at = nearest_point(free_shifts(rectangle_corners(0, size, angle), floor), point(flight.at))
            if at is not None:
                return replace(flight, at=pair(at), angle=angle)
    return None


def place_flight(flight: Stairs, floor: BaseGeometry) -> Stairs | None:
    """A flight fitted on a floor or, if that is too small, put where it is widest. None if there is no floor."""
    if (floor := _areas_of(floor)).is_empty:
        return None
    if fitted := fit_flight(flight, floor):
        return fitted
    radius = shapely.maximum_inscribed_circle(floor, TOLERANCE).length
    middle = nearest_point(floor.buffer(2 * TOLERANCE - radius), point(flight.at))
    return None if middle is None else replace(flight, at=pair(middle))


def keep_stairs(before: Plan, after: Mansion, room_ids: Collection[str]) -> Mansion:
    """Move each flight that one of those rooms no longer holds as it did to the nearest place in both of its rooms."""
    plan, moved = plan_of(after), []
    for flight in after.stairs:
        if not isinstance(old := before.items.get(flight.id), Stairs):
            continue
        ends = rooms_at_ends(before, old)
        rooms = [room for end in ends if isinstance(room := plan.items.get(end.id), Room)]
        if len(rooms) < 2 or not any(room.id in room_ids for room in rooms):
            continue
        floor, old_floor = shared_floor(plan, rooms), shared_floor(before, ends)
        lost = flight_shape(flight).difference(floor).area - flight_shape(old).difference(old_floor).area
        if lost > TOLERANCE or not floor.contains(as_shape(point(flight.at))):
            moved.append(place_flight(flight, floor) or flight)
    return replace_items(after, *moved)


def move_flight_clear(mansion: Mansion, flight: Stairs) -> Mansion:
    """Move a flight off the walls that run through it. Raises `MansionError` if its rooms have no space for it."""
    plan = plan_of(mansion)
    rooms = rooms_at_ends(plan, flight)
    if not (rooms and (fitted := fit_flight(flight, shared_floor(plan, rooms)))):
        raise MansionError(f"there is no space for the {flight.label} between these walls; widen the stairway")
    return replace_items(mansion, fitted)
