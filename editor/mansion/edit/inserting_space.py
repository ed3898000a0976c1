"""Inserting a strip of space along a line, or taking one out."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain
from typing import cast

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from mansion.caching import cached
from mansion.edit.contents import Interior
from mansion.edit.groups import Thing, corners_taken, groups_of, things_by_room
from mansion.edit.items import IdGenerator, remove_items, replace_items
from mansion.edit.moving import Motion, transform_item, transform_points
from mansion.edit.openings import refit_openings
from mansion.edit.polygons import outline_shape, rooms_from, with_pieces
from mansion.edit.reconnecting import reconnect
from mansion.edit.rehousing import RoomFloor, rehouse
from mansion.geometry.free_space import free_shifts, nearest_point
from mansion.geometry.plane import TOLERANCE, Box, dot, pair, point, points, to_xy
from mansion.geometry.segments import sides
from mansion.model.extent import footprint
from mansion.model.items import Fixture, Item, Light, Room, item_points
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan, plan_of

_WAY_ROUND = 1.0
"""Inches of floor that are kept round an island that is moved for the user, if it had as much."""


@dataclass(frozen=True)
class Strip:
    """A strip beside the line through a point. What lies on the line or beyond it moves."""

    through: complex
    normal: complex
    """The unit vector, square to the line, that points to what is beyond it."""
    inches: float
    """How much is inserted or, if it is negative, how much of what lies just beyond the line is taken out."""

    def depth_of(self, at: complex) -> float:
        """How many inches beyond the line a point lies."""
        return float(dot(at - self.through, self.normal))

    def shift_of(self, at: complex) -> complex:
        """How a point moves. One in a strip that is taken out lands on the line."""
        depth = self.depth_of(at)
        return 0 if depth < -TOLERANCE else self.normal * max(self.inches, -max(depth, 0))

    def swallows(self, at: complex) -> bool:
        """Whether a point lies inside a strip that is taken out."""
        return TOLERANCE < self.depth_of(at) < -self.inches - TOLERANCE


@cached
def insert_space(mansion: Mansion, strip: Strip, levels: Collection[int]) -> Mansion:
    """Move what lies beyond a line on some levels, and stretch or shorten the rooms and routes that it crosses.

    A room that ends at the line stretches too, so that no rooms are parted. One that lies wholly in a strip that is
    taken out goes, with its lights and fixtures, but for the treasure. An island that would be crushed keeps its size
    instead, if the room round it has the space.
    """
    before = plan_of(mansion)
    rooms = [room for room in mansion.rooms if room.level in levels]
    depths = {room.id: [strip.depth_of(point(at)) for at in room.outline] for room in rooms}
    crossed = [
        room
        for room in rooms
        if max(depths[room.id]) >= -TOLERANCE and min(depths[room.id]) < max(0, -strip.inches) - TOLERANCE
    ]
    spared = _spared_islands(before, strip, crossed)
    reshaped = [room for room in crossed if room.id not in spared]
    crossed_ids, reshaped_ids = {room.id for room in crossed}, {room.id for room in reshaped}
    owned = things_by_room(before, reshaped)
    shifts = spared | {
        thing.id: _shift_of_group(strip, group)
        for things in owned.values()
        for group in groups_of(things)
        for thing in group
    }
    moved = (_moved(item, strip, levels, shifts.get(item.id)) for item in mansion.items if item.id not in reshaped_ids)
    result, ids = replace_items(mansion, *moved), IdGenerator(mansion)
    for room in reshaped:
        pieces = rooms_from(room, _stretched(room, strip), ids)
        result = with_pieces(result, room, pieces)
        if not pieces:
            things = (
                each for each in owned[room.id] if isinstance(each, Light | Fixture) and each not in before.treasures
            )
            result = remove_items(result, {each.id for each in things})
    swallowed = (each for each in mansion.openings if each.level in levels and strip.swallows(point(each.at)))
    result = remove_items(result, {each.id for each in swallowed if each.kind == "window"} - spared.keys())
    result = reconnect(before, refit_openings(mansion, _without_doubled_doors(before, result, levels)), crossed_ids)
    gone = crossed_ids - plan_of(result).items.keys()
    return _off_the_seam(rehouse(before, result, crossed), {thing.id for each in gone for thing in owned[each]})


def crushed_rooms(before: Mansion, after: Mansion) -> list[Room]:
    """The rooms that an edit has left with less than half of their size."""
    was = {room.id: outline_shape(room) for room in {*before.rooms} - {*after.rooms}}
    return [room for room in after.rooms if room.id in was and _is_crushed(was[room.id], outline_shape(room))]


def _is_crushed(old: BaseGeometry, new: BaseGeometry) -> bool:
    return bool(new.area < old.area / 2 - TOLERANCE)


def _spared_islands(plan: Plan, strip: Strip, crossed: list[Room]) -> dict[str, complex]:
    """By id, the shift of each island that is moved whole so as not to be crushed, and of all that is in it."""
    shifts: dict[str, complex] = {}
    for island in sorted(crossed, key=lambda room: -outline_shape(room).area):
        layout, shape = plan.layout(island.level), outline_shape(island)
        around = layout.rooms_around(island)
        if not around or island.id in shifts or not _is_crushed(shape, _stretched(island, strip)):
            continue
        others = [
            translate(outline_shape(each), *pair(shifts[each.id])) if each.id in shifts else _stretched(each, strip)
            for each in layout.islands_of(around[0])
            if each != island and each not in layout.islands_of(island)
        ]
        walls = layout.shape(around[0]).boundary.difference(shape.buffer(TOLERANCE))
        way_round = min(_WAY_ROUND, shape.distance(walls))
        floor = _stretched(around[0], strip).difference(shapely.union_all(others))
        floor = floor.buffer(-way_round, join_style="mitre") if way_round > 2 * TOLERANCE else floor
        wanted = strip.shift_of(Box.around(footprint(island)).centre)
        wanted = strip.normal * round(2 * dot(wanted, strip.normal)) / 2  # which keeps it on the half-inch grid
        if not floor.is_empty and (shift := nearest_point(free_shifts(footprint(island), floor), wanted)) is not None:
            rooms = [island, *layout.islands_of(island)]
            things = (thing.id for things in things_by_room(plan, rooms).values() for thing in things)
            inside = Interior(plan, rooms)
            own = (opening.id for opening, sharers in inside.openings() if not sharers)
            loose = (item.id for item in inside.contents())
            shifts |= dict.fromkeys((*inside.ids, *things, *own, *loose), shift)
    return shifts


def _without_doubled_doors(before: Plan, after: Mansion, levels: Collection[int]) -> Mansion:
    """Of two doors or arches that taking space out has brought onto each other, keep one."""
    doubled = {
        opening.id
        for level in levels
        for opening, _, other in plan_of(after).storey(level).misplaced
        if other and "window" not in (opening.kind, other.kind) and opening.id in before.storey(level).gaps
    }
    return remove_items(after, doubled)


def _off_the_seam(mansion: Mansion, ids: Collection[str]) -> Mansion:
    """Move what is left of the rooms that were taken out, such as the treasure, off the wall and into a room."""
    plan = plan_of(mansion)
    rooms = {
        room
        for id in ids
        if id in plan.items
        for at, level in item_points(plan.items[id])
        if (room := plan.room_at(point(at), level))
    }
    for room_id, things in things_by_room(plan, rooms).items():
        floor = RoomFloor(plan, cast(Room, plan.items[room_id]), (each for each in things if each.id not in ids))
        mansion = replace_items(mansion, *chain(*(floor.put_down([each]) for each in things if each.id in ids)))
    return mansion


def _shift_of_group(strip: Strip, group: list[Thing]) -> complex:
    """A group that the line crosses is not torn apart, but goes with its middle."""
    return strip.shift_of(Box.around(np.concatenate([*map(corners_taken, group)])).centre)


def _moved(item: Item, strip: Strip, levels: Collection[int], shift: complex | None) -> Item:
    """An item with each of its points moved by `shift` if that is given, and otherwise as the strip moves it."""
    shifts = [
        (strip.shift_of(point(at)) if shift is None else shift) if level in levels else 0
        for at, level in item_points(item)  # stairs go with their foot
    ]
    if not any(shifts):
        return item
    if len({*shifts}) == 1:
        return transform_item(item, Motion(shifts[0]))
    return transform_points(item, [*map(Motion, shifts)])


def _stretched(room: Room, strip: Strip) -> BaseGeometry:
    """A room's new shape. A side that crosses the strip is cut there, so that the rest of it keeps its slant."""
    corners: list[complex] = []
    for start, end in sides(footprint(room)).tolist():
        corners.append(start + strip.shift_of(start))
        first, last = strip.depth_of(start), strip.depth_of(end)
        crossings: list[complex] = []
        if min(first, last) < -TOLERANCE <= max(first, last):
            at = start + (end - start) * first / (first - last)
            crossings += [at, at + strip.shift_of(at)]
        if strip.inches < 0 and min(first, last) < -strip.inches < max(first, last):
            at = start + (end - start) * (first + strip.inches) / (first - last)
            crossings.append(at + strip.shift_of(at))
        corners += crossings if first < last else crossings[::-1]
    return shapely.make_valid(shapely.Polygon(to_xy(points(corners))), method="structure", keep_collapsed=False)
