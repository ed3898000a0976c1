"""Finding a room's things a place again when its floor has changed."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import cast

import shapely
from shapely.geometry.base import BaseGeometry

from mansion.edit.groups import (
    Thing,
    corners_taken,
    groups_of,
    is_obstacle,
    is_rug,
    position_of,
    shape_taken,
    things_by_room,
)
from mansion.edit.items import remove_items, replace_items
from mansion.edit.moving import Motion, transform_item
from mansion.edit.stairs import flight_shape, keep_stairs
from mansion.edit.waypoint_keeping import keep_waypoints
from mansion.geometry.free_space import free_shifts, nearest_point
from mansion.geometry.plane import as_shapes, from_xy, points, to_xy
from mansion.model.items import Civilian, Fixture, Guard, Room, item_points, levels_of
from mansion.model.mansion import Mansion
from mansion.model.routes import CircleRoute, LineRoute
from mansion.plan.plan import Plan, plan_of

_DOORWAY_DEPTH = 0.8
"""Inches on each side of a door or an arch that are kept free of furniture."""
_OVERHANG = 0.004
"""Inches by which a thing may reach into a wall and still count as on the floor."""
_PASSING_ROOM = 0.4
"""Inches round a waypoint that are kept free of furniture."""
_CIRCLE_SHARES = (0.75, 0.5, 0.3)
"""The shares of its radius at which a circle is tried, until it fits."""


class RoomFloor:
    """The floor of one room as it is filled: each thing that is put down is in the way of the next."""

    def __init__(self, plan: Plan, room: Room, staying: Iterable[Thing]) -> None:
        self._plan, self._room = plan, room
        self._floor = plan.layout(room.level).shape(room)
        self._standing: list[Thing] = [*staying]

    @cached_property
    def _kept_clear(self) -> BaseGeometry:
        return _ways_through(self._plan, self._room)

    def holds(self, thing: Thing) -> bool:
        """Whether a thing lies wholly on this floor. For a point or a post, it is enough that its middle does."""
        if is_obstacle(thing) or is_rug(thing) or isinstance(getattr(thing, "route", None), CircleRoute):
            return thing.level == self._room.level and self._floor.covers(shape_taken(thing).buffer(-_OVERHANG))
        return self.holds_middle_of(thing)

    def holds_middle_of(self, thing: Thing) -> bool:
        """Whether a thing's middle is on this floor, although the rest may reach into a wall."""
        return self._plan.room_at(position_of(thing), thing.level) == self._room

    def put_down(self, group: list[Thing], wanted: complex = 0) -> list[Thing]:
        """Those things of a group that find a place, shifted as near to `wanted` as may be, together if they can."""
        if placed := self._put_together(group, wanted):
            return placed
        if len(group) > 1:
            largest_first = sorted(group, key=lambda thing: -shape_taken(thing).area)
            return [each for thing in largest_first for each in self.put_down([thing], wanted)]
        tries = (self._put_together([each], wanted) for each in _other_forms(group[0]))
        return next(filter(None, tries), [])

    def _put_together(self, group: list[Thing], wanted: complex) -> list[Thing]:
        shifts = shapely.intersection_all([free_shifts(corners_taken(each), self._free_for(each)) for each in group])
        if (shift := nearest_point(shifts, wanted)) is None:
            return []
        placed = [replace(transform_item(each, Motion(shift)), level=self._room.level) for each in group]
        self._standing += placed
        return placed

    def _free_for(self, thing: Thing) -> BaseGeometry:
        """Furniture keeps off everything but rugs, a rug off other rugs, and the rest off furniture."""
        if is_obstacle(thing):
            taken = [self._kept_clear, *(shape_taken(each) for each in self._standing if not is_rug(each))]
        else:
            taken = [shape_taken(each) for each in filter(is_rug if is_rug(thing) else is_obstacle, self._standing)]
        return self._floor.difference(shapely.union_all(taken))


def _other_forms(thing: Thing) -> Iterator[Thing]:
    """A rectangle turned a quarter, or a circle made smaller, for when it does not fit as it is."""
    if isinstance(thing, Fixture) and thing.is_rectangle:
        yield replace(thing, angle=(thing.angle + 90) % 360)
    elif isinstance(thing, Civilian | Guard) and isinstance(route := thing.route, CircleRoute):
        for share in _CIRCLE_SHARES:
            yield replace(thing, route=replace(route, radius=max(0.01, round(route.radius * share, 2))))


def _ways_through(plan: Plan, room: Room) -> BaseGeometry:
    """The floor that furniture must leave free: doorways, stairs, waypoints."""
    storey, floor = plan.storey(room.level), plan.layout(room.level).shape(room)
    doors = [
        gap for wall in storey.layout.walls_of(room) for gap in storey.gaps_in(wall) if gap.opening.kind != "window"
    ]
    doorways = [
        shapely.LineString(to_xy(points([gap.start, gap.end]))).buffer(_DOORWAY_DEPTH, cap_style="flat")
        for gap in doors
    ]
    walkers = (each for each in plan.mansion.figures if isinstance(each.route, LineRoute))
    stops = [at for each in walkers for at, level in item_points(each) if level == room.level]
    flights = [flight_shape(flight) for flight in plan.mansion.stairs if room.level in levels_of(flight)]
    spots = as_shapes(from_xy(stops))
    inside = spots[shapely.intersects(floor, spots)]
    return shapely.union_all([*doorways, *flights, *(stop.buffer(_PASSING_ROOM, 2) for stop in inside)])


def rehouse(before: Plan, after: Mansion, rooms: Sequence[Room], settled_in: Collection[str] = ()) -> Mansion:
    """Move each thing that stood in one of the rooms before an edit, and no longer does, back onto that room's floor.

    Furniture and rugs that find no place are removed; anything else then stays where it is. So does whatever lies
    wholly in one of the rooms whose ids are in `settled_in`, but for what its own room cannot do without.
    """
    ids = {room.id for room in rooms}
    after = keep_waypoints(before, keep_stairs(before, after, ids), ids)
    other_floors = [RoomFloor(plan_of(after), room, ()) for room in after.rooms if room.id in settled_in]
    for room_id, owned in things_by_room(before, rooms).items():
        plan = plan_of(after)
        was, room = before.items[room_id], plan.items.get(room_id)
        if not (isinstance(was, Room) and isinstance(room, Room)):
            continue
        old_floor, floor = RoomFloor(before, was, ()), RoomFloor(plan, room, ())
        now = {thing.id: cast(Thing, plan.items[thing.id]) for thing in owned if thing.id in plan.items}
        ousted = {
            thing.id
            for thing in owned
            if thing.id in now and not floor.holds(now[thing.id])
            if old_floor.holds(thing) or not floor.holds_middle_of(now[thing.id])
        }
        ousted -= {
            id for id in ousted if not _is_essential(now[id]) and any(each.holds(now[id]) for each in other_floors)
        }
        if ousted:
            groups = [group for group in groups_of([*now.values()]) if any(thing.id in ousted for thing in group)]
            after = _moved_onto(plan, room, groups, [*now.values()], ousted)
    return after


def _is_essential(thing: Thing) -> bool:
    """Whether a rule may be broken if the thing leaves its room."""
    return isinstance(thing, Civilian) or (
        isinstance(thing, Fixture) and (thing.traits.is_treasure or thing.traits.is_generator)
    )


def _moved_onto(
    plan: Plan, room: Room, groups: list[list[Thing]], everything: list[Thing], ousted: set[str]
) -> Mansion:
    moving = {thing.id for group in groups for thing in group}
    floor = RoomFloor(plan, room, (thing for thing in everything if thing.id not in moving))
    placed = [thing for group in groups for thing in floor.put_down(group)]
    homeless = ousted - {thing.id for thing in placed}
    lost = {each.id for each in everything if each.id in homeless and (is_obstacle(each) or is_rug(each))}
    return remove_items(replace_items(plan.mansion, *placed), lost)
