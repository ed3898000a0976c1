"""Keeping rooms joined by doors, and windows in outside walls, when an edit has taken walls away."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import cast

import numpy as np
import shapely

from mansion.edit.items import IdGenerator, remove_items
from mansion.edit.openings import fit_opening, move_window_outside, put_opening, wall_lost_by
from mansion.geometry.plane import Box, as_shape, pair, point, to_xy
from mansion.geometry.rectangles import Rectangles
from mansion.model.extent import footprint
from mansion.model.items import Opening, Room
from mansion.model.mansion import Mansion
from mansion.plan.layout import Wall
from mansion.plan.plan import Plan, plan_of
from mansion.plan.storey import Gap, Storey

_Sides = frozenset[str | None]
"""The ids of the rooms on the two sides of a wall, with None for no room."""


def _sides_of(wall: Wall) -> _Sides:
    return frozenset(room.id if room else None for room in (wall.left, wall.right))


def _passages(storey: Storey) -> list[Gap]:
    return [gap for gap in storey.gaps.values() if gap.opening.kind != "window"]


def _joined_indoors(storey: Storey, one: str, other: str) -> bool:
    """Whether one can walk from one room to another without leaving the level's rooms."""
    beside = defaultdict(list)
    for wall in (gap.wall for gap in _passages(storey)):
        if wall.left and wall.right:
            beside[wall.left.id].append(wall.right.id)
            beside[wall.right.id].append(wall.left.id)
    reached, further = {one}, {one}
    while further := {room for each in further for room in beside[each]} - reached:
        reached |= further
    return other in reached


def _join(mansion: Mansion, like: Opening, sides: _Sides) -> Mansion:
    """Make sure of a door or an arch between two rooms, if they share a wall that can take one.

    `like` is moved there if it is in no wall, and is copied otherwise. It is narrowed to an inch if need be.
    """
    plan = plan_of(mansion)
    storey = plan.storey(like.level)
    if any(_sides_of(gap.wall) == sides for gap in _passages(storey)):
        return mansion
    is_spare = plan.items.get(like.id) == like and like.id not in storey.gaps
    door = like if is_spare else replace(like, id=IdGenerator(mansion).fresh_like(like), name="")
    walls = [wall for wall in storey.layout.walls if _sides_of(wall) == sides]
    windows = {each.id for each in plan.openings(like.level) if each.kind == "window"}
    furniture = plan.furniture(like.level)[1]
    for width, ignored in product((like.width, min(like.width, 1)), ({door.id}, {door.id, *windows})):
        nearby = (
            point(like.at),
            *(wall.start + wall.along * inches for wall in walls for inches in np.arange(0, wall.length, 0.5)),
        )
        places = {at for near in nearby if (at := fit_opening(storey, walls, near, width, ignored, 0.5)) is not None}
        if places:
            at = min(places, key=lambda at: (_is_blocked(furniture, at, width), abs(at - point(like.at)), pair(at)))
            return put_opening(mansion, replace(door, at=pair(at), width=width))
    return mansion


def _is_blocked(furniture: Rectangles, at: complex, width: float) -> bool:
    """Whether furniture stands close before an opening there."""
    near = furniture[furniture.near(Box.about(at, width))]
    return bool((shapely.distance(shapely.polygons(to_xy(near.corners())), as_shape(at)) < width * 0.6).any())


def reconnect(
    before: Plan, after: Mansion, changed: Collection[str], bridges: Sequence[Room] = (), parts: Mapping[str, str] = {}
) -> Mansion:
    """Mend the openings of rooms that have lost floor, so that one can still get wherever one could.

    `changed` holds their ids. Rooms that no longer meet are joined through one of the `bridges`, which took their
    floor. `parts` gives, for the id of each new room that was cut off another, the id of that one.
    """
    held = [
        (opening, _sides_of(wall))
        for opening, wall in _in_walls(before, plan_of(after))
        if any(room.id in changed for room in wall.rooms) and opening.id in plan_of(after).items
    ]
    links = [(_as_now(after, opening), sides) for opening, sides in held if opening.kind != "window"]
    for door, sides in links:
        # The way in from outside need not lead to the same room, so long as there is one.
        if None not in sides or door.id not in plan_of(after).storey(door.level).gaps:
            after = _join(after, door, sides)
    for part in (room for room in after.rooms if room.id in parts):
        links.append((_new_door(Box.around(footprint(part)).centre, part.level), frozenset({part.id, parts[part.id]})))
    for door, sides in links:
        for bridge in bridges:
            after = _join_through(after, door, sides, bridge)
    return _without_strays(after, held)


def _in_walls(before: Plan, after: Plan) -> Iterator[tuple[Opening, Wall]]:
    """Each opening that fitted a wall before an edit, or that lay on one which has gone, and that wall."""
    for storey in map(before.storey, before.levels):
        yield from ((gap.opening, gap.wall) for gap in storey.gaps.values())
        for opening, *_ in storey.misplaced:
            if wall := wall_lost_by(before, after, opening):
                yield opening, wall


def give_way_in(mansion: Mansion, room: Room, neighbours: Collection[str]) -> Mansion:
    """Give a room that has no door one: from a corridor or a foyer if it can, or else from one of those neighbours."""
    storey = plan_of(mansion).storey(room.level)
    walls = [wall for wall in storey.layout.walls_of(room) if len(wall.rooms) == 2]
    walls.sort(key=lambda wall: -wall.length)
    beside = [(other, wall) for wall in walls for other in wall.rooms if other.id != room.id]
    tries = [each for each in beside if each[0].kind in ("corridor", "foyer")] + [
        each for each in beside if each[0].id in neighbours
    ]
    for _, wall in tries:
        if not any(room.id in _sides_of(gap.wall) for gap in _passages(plan_of(mansion).storey(room.level))):
            mansion = _join(mansion, _new_door(wall.middle, room.level), _sides_of(wall))
    return mansion


def _new_door(near: complex, level: int) -> Opening:
    """A door for `_join` to copy, which gives the copy an id of its own."""
    return Opening(id="door", kind="door", at=pair(near), level=level)


def _as_now(mansion: Mansion, opening: Opening) -> Opening:
    return cast(Opening, plan_of(mansion).items[opening.id])


def _join_through(mansion: Mansion, door: Opening, sides: _Sides, bridge: Room) -> Mansion:
    """Give each of two sides a door into the bridge, unless they are joined as it is."""
    storey, rooms = plan_of(mansion).storey(door.level), sorted(filter(None, sides))
    if None in sides:
        if any(_sides_of(gap.wall) == sides for gap in _passages(storey)):
            return mansion
        if door.id not in storey.gaps:
            mansion = _join(mansion, door, frozenset({bridge.id, None}))
        rooms.append(bridge.id)
    if bridge.level != door.level or _joined_indoors(storey, *rooms):
        return mansion
    for room in rooms:
        if not _joined_indoors(plan_of(mansion).storey(door.level), room, bridge.id):
            mansion = _join(mansion, door, frozenset({room, bridge.id}))
    return mansion


def _without_strays(mansion: Mansion, held: list[tuple[Opening, _Sides]]) -> Mansion:
    """Of those openings that are now in no wall, windows move outside if they can. The rest go."""
    for opening, sides in held:
        plan = plan_of(mansion)
        if opening.id in plan.items and opening.id not in plan.storey(opening.level).gaps:
            rooms = [room for room in plan.rooms(opening.level) if room.id in sides]
            moved = move_window_outside(mansion, opening, rooms) if opening.kind == "window" else None
            mansion = moved or remove_items(mansion, {opening.id})
    return mansion
