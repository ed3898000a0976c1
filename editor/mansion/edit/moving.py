"""Moving, turning and mirroring. A room takes its openings, its contents and the route points inside it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from mansion.edit.contents import interior_of
from mansion.edit.items import replace_items
from mansion.edit.openings import fit_opening, move_covered_windows, place_for_opening, refit_openings
from mansion.geometry.plane import Pair, bearing, dot, heading, pair, point, rotation
from mansion.model.items import (
    Civilian,
    Fixture,
    Guard,
    Item,
    Opening,
    Room,
    Stairs,
    ThiefRoute,
    item_points,
    levels_of,
)
from mansion.model.mansion import Mansion
from mansion.model.routes import Post, as_waypoints, with_route_points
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
        return (-vector.conjugate() if self.mirrored else vector) * rotation(self.degrees)

    def of_point(self, at: Pair) -> Pair:
        return pair(self.pivot + self.of_vector(point(at) - self.pivot) + self.shift)

    def of_bearing(self, degrees: float) -> float:
        if not (self.degrees or self.mirrored):
            return degrees
        return round(bearing(self.of_vector(heading(degrees))), 6) % 360


_STILL = Motion()


def transform_item(item: T, motion: Motion) -> T:
    """One item after a motion, with no thought for its neighbours."""
    return _carried(item, [motion] * len(item_points(item)))


def _carried(item: T, motions: list[Motion]) -> T:
    """With one motion for each of the item's stops."""
    points = [
        (at if motion == _STILL else motion.of_point(at), level)
        for (at, level), motion in zip(item_points(item), motions, strict=True)
    ]
    if isinstance(item, Room):
        return replace(item, outline=tuple(at for at, _ in points))
    if isinstance(item, ThiefRoute):
        return replace(item, points=as_waypoints(points, item.level))
    if isinstance(item, Civilian | Guard):
        route = with_route_points(item.route, points, item.level)
        if isinstance(route, Post):
            route = replace(route, facing=motions[0].of_bearing(route.facing))
        return replace(item, route=route)
    if isinstance(item, Stairs) or (isinstance(item, Fixture) and item.is_rectangle):
        return replace(item, at=points[0][0], angle=motions[0].of_bearing(item.angle))
    return replace(item, at=points[0][0])


def move_items(mansion: Mansion, ids: Collection[str], motion: Motion) -> Mansion:
    """An opening that is moved without its room stays in a wall if one is near."""
    return move_each(mansion, dict.fromkeys(ids, motion))


def move_each(mansion: Mansion, motions: Mapping[str, Motion]) -> Mansion:
    """With a motion for each id. A room takes what it held at the start, whatever it passes over."""
    plan = plan_of(mansion)
    inside = interior_of(plan, motions)

    def motion_in(room: Room | None) -> Motion:
        return motions.get(room.id, _STILL) if room else _STILL

    whole = dict(motions)
    for item in inside.contents():
        if item.id not in whole:
            rooms = (inside.room_at((item.at, level)) for level in sorted(levels_of(item)))
            whole[item.id] = motion_in(next(filter(None, rooms)))
    walled = {opening.id: opening for opening, _ in inside.openings()}
    torn = []
    for opening in walled.values():
        gap = plan.storey(opening.level).gaps.get(opening.id)
        sides = gap.wall.rooms if gap else [inside.room_at((opening.at, opening.level))]
        pulls = [motion_in(room) for room in sides]
        # A shared opening stays with a room that stays.
        whole[opening.id] = _STILL if _STILL in pulls else pulls[0]
        if pulls[0] != pulls[-1]:
            torn.append(opening)

    changes = [transform_item(plan.items[each], motion) for each, motion in whole.items() if motion != _STILL]
    for routed in (*mansion.figures, *mansion.thief_routes) if inside.ids else ():
        pulls = [motion_in(inside.room_at(stop)) for stop in item_points(routed)]
        if routed.id not in whole and pulls.count(_STILL) < len(pulls):
            changes.append(_carried(routed, pulls))
    result = replace_items(mansion, *changes)

    for opening in torn:
        result = _kept_in_both(plan, result, transform_item(opening, whole[opening.id]))
    for loose in changes:
        if isinstance(loose, Opening) and loose.id not in walled:
            place = place_for_opening(result, loose, point(loose.at), within=1)
            result = result if place is None else replace_items(result, replace(loose, at=pair(place)))
    if inside.ids:
        result = move_covered_windows(mansion, result, drop=False)
    return _hung_as_before(plan, refit_openings(mansion, result), {walled[each]: whole[each] for each in walled})


def _kept_in_both(was: Plan, mansion: Mansion, opening: Opening) -> Mansion:
    """An opening between rooms that have moved apart goes on joining them if it can, and else stays."""
    sides = was.storey(opening.level).gaps[opening.id].wall.rooms
    rooms = {room.id for room in sides}
    storey = plan_of(mansion).storey(opening.level)
    shared = [wall for wall in storey.layout.walls_of(sides[0]) if {room.id for room in wall.rooms} == rooms]
    place = fit_opening(storey, shared, point(opening.at), opening.width, {opening.id})
    return mansion if place is None else replace_items(mansion, replace(opening, at=pair(place)))


def _hung_as_before(was: Plan, mansion: Mansion, motions: Mapping[Opening, Motion]) -> Mansion:
    """A wall that has turned may now run the other way, which would flip its doors."""
    doors = []
    for opening, motion in motions.items():
        if opening.kind != "door" or not (motion.degrees or motion.mirrored):
            continue
        old, new = (plan.storey(opening.level).gaps.get(opening.id) for plan in (was, plan_of(mansion)))
        if old and new:
            hinge = dot(motion.of_vector(old.hinge - old.middle), new.wall.along) > 0
            swing = dot(motion.of_vector(old.swing), new.wall.along * 1j) < 0
            doors.append(replace(new.opening, flip_hinge=hinge, flip_swing=swing))
    return replace_items(mansion, *doors)
