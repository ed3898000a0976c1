"""Moving, turning and mirroring. A room takes its openings, its contents and the route points inside it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import TypeVar

from mansion.edit.contents import interior
from mansion.edit.items import swapped
from mansion.edit.openings import reseated, seat, seat_for, uncovered
from mansion.geometry.plane import Pair, bearing, dot, heading, pair, point, turn
from mansion.model.items import Civilian, Fixture, Guard, Item, Opening, Room, Stairs, ThiefRoute, stops
from mansion.model.mansion import Mansion
from mansion.model.routes import Post, Stop, as_waypoints, with_stops
from mansion.plan.plan import Plan, plan_of

T = TypeVar("T", bound=Item)


@dataclass(frozen=True)
class Motion:
    """A mirroring from east to west, then a turn, both about `pivot`, and then a shift."""

    shift: complex = 0
    degrees: float = 0
    mirrored: bool = False
    pivot: complex = 0

    def of_vector(self, vector: complex) -> complex:
        return (-vector.conjugate() if self.mirrored else vector) * turn(self.degrees)

    def of_point(self, at: Pair) -> Pair:
        return pair(self.pivot + self.of_vector(point(at) - self.pivot) + self.shift)

    def of_bearing(self, degrees: float) -> float:
        if not (self.degrees or self.mirrored):
            return degrees
        return round(bearing(self.of_vector(heading(degrees))), 6) % 360


def carried(item: T, motion: Motion, takes: Callable[[Stop], bool] = lambda stop: True) -> T:
    """One item after a motion. Of a route, only the points that `takes` picks out move."""
    moved = [(motion.of_point(at) if takes((at, level)) else at, level) for at, level in stops(item)]
    if isinstance(item, Room):
        return replace(item, outline=tuple(at for at, _ in moved))
    if isinstance(item, ThiefRoute):
        return replace(item, points=as_waypoints(moved, item.level))
    if isinstance(item, Civilian | Guard):
        route = with_stops(item.route, moved, item.level)
        if isinstance(route, Post):
            route = replace(route, facing=motion.of_bearing(route.facing))
        return replace(item, route=route)
    if isinstance(item, Stairs) or (isinstance(item, Fixture) and item.is_rectangle):
        return replace(item, at=moved[0][0], angle=motion.of_bearing(item.angle))
    return replace(item, at=moved[0][0])


def riders(plan: Plan, ids: Collection[str], motion: Motion) -> list[Item]:
    """Those items and all that their rooms hold, after the motion. Shared openings are left out."""
    inside = interior(plan, ids)
    openings = inside.openings()
    whole: dict[str, Item] = {each: plan.items[each] for each in ids}
    whole |= {item.id: item for item in (*inside.contents(), *(opening for opening, _ in openings))}
    shared = {opening.id for opening, sharers in openings if sharers}
    routed: tuple[Item, ...] = (*plan.mansion.figures, *plan.mansion.thief_routes) if inside.ids else ()
    partly = [item for item in routed if item.id not in whole and any(map(inside.holds, stops(item)))]
    return [
        *(carried(item, motion) for item in whole.values() if item.id not in shared),
        *(carried(item, motion, inside.holds) for item in partly),
    ]


def moved(mansion: Mansion, ids: Collection[str], motion: Motion) -> Mansion:
    """An opening that is moved without its room stays in a wall if one is near."""
    plan = plan_of(mansion)
    inside = interior(plan, ids)
    chosen = [plan.items[each] for each in ids]
    openings = inside.openings()
    own = [opening for opening, sharers in openings if not sharers]
    result = swapped(mansion, *riders(plan, ids, motion))
    for opening, sharers in openings:
        if sharers:
            result = _kept_in_both(plan, result, opening)
    for item in chosen:
        if isinstance(item, Opening) and all(item.id != opening.id for opening, _ in openings):
            place = seat_for(result, item, point(motion.of_point(item.at)), within=1)
            result = result if place is None else swapped(result, replace(item, at=pair(place)))
    if inside.ids:
        result = uncovered(mansion, result, drop=False)
    result = reseated(mansion, result)
    return _hung_as_before(plan, result, own, motion) if motion.degrees or motion.mirrored else result


def _kept_in_both(was: Plan, mansion: Mansion, opening: Opening) -> Mansion:
    """An opening between a room that moved and one that stayed goes on joining them if it can, and else stays."""
    rooms = {room.id for room in was.storey(opening.level).gaps[opening.id].wall.rooms}
    storey = plan_of(mansion).storey(opening.level)
    shared = [wall for wall in storey.layout.walls if {room.id for room in wall.rooms} == rooms]
    place = seat(storey, shared, point(opening.at), opening.width, {opening.id})
    return mansion if place is None else swapped(mansion, replace(opening, at=pair(place)))


def _hung_as_before(was: Plan, mansion: Mansion, openings: list[Opening], motion: Motion) -> Mansion:
    """A wall that has turned may now run the other way, which would flip its doors."""
    now = plan_of(mansion)
    doors = []
    for opening in openings:
        old, new = (plan.storey(opening.level).gaps.get(opening.id) for plan in (was, now))
        if opening.kind == "door" and old and new:
            hinge = dot(motion.of_vector(old.hinge - old.middle), new.wall.along) > 0
            swing = dot(motion.of_vector(old.swing), new.wall.along * 1j) < 0
            doors.append(replace(new.opening, flip_hinge=hinge, flip_swing=swing))
    return swapped(mansion, *doors)
