"""Changing the shapes of rooms. Openings keep their places in the walls that move."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import shapely

from mansion.edit.contents import Interior
from mansion.edit.cutting import cut_to_fit
from mansion.edit.items import IdGenerator, add_items, remove_items, replace_items
from mansion.edit.openings import move_covered_windows, refit_openings, wall_lost_by
from mansion.edit.polygons import corners_of, outline_of
from mansion.edit.rehousing import rehouse
from mansion.errors import MansionError
from mansion.geometry.nesting import is_more_than_sliver
from mansion.geometry.plane import TOLERANCE, Box, Pair, Points, cross, dot, from_xy, pair, point, points, to_xy, unit
from mansion.geometry.segments import distances, nearest_on, sides
from mansion.model.items import Opening, Room
from mansion.model.mansion import Mansion
from mansion.plan.layout import Layout, Wall
from mansion.plan.plan import plan_of


def reshape_rooms(mansion: Mansion, rings: Mapping[str, Points]) -> Mansion:
    """Give new corners to the rooms of those ids. A wall that moves in pushes the room's things ahead of it."""
    plan = plan_of(mansion)
    rooms = [room for room in mansion.rooms if room.id in rings]
    inside = Interior(plan, rooms)
    result = replace_items(mansion, *(replace(room, outline=outline_of(rings[room.id])) for room in rooms))
    after = plan_of(result)
    for opening, sharers in inside.openings():
        old, new = (each.storey(opening.level).gaps.get(opening.id) for each in (plan, after))
        if old and not sharers and not (new and _sides_of(new.wall) & _sides_of(old.wall)):
            wall: Wall | None = old.wall
        else:
            wall = wall_lost_by(plan, after, opening)
        owners = plan.layout(opening.level).owners_of(wall) if wall else []
        if room := next((each for each in owners if each.id in rings), None):
            at = _place_on_new_outline(opening, from_xy(room.outline), rings[room.id])
            result = replace_items(result, replace(opening, at=pair(at)))
    result = refit_openings(mansion, move_covered_windows(mansion, result, drop=False))
    return rehouse(plan, result, rooms)


def _sides_of(wall: Wall) -> set[tuple[str, Pair]]:
    """Each room beside a wall, and which way the wall runs with that room on its right."""
    ways = ((wall.right, wall.along), (wall.left, -wall.along))
    return {(room.id, pair(along)) for room, along in ways if room}


def _place_on_new_outline(opening: Opening, old: Points, new: Points) -> complex:
    """Where an opening of the old outline belongs on the new one: in the same side, clear of its corners."""
    at, before, after = point(opening.at), sides(old), sides(new)
    side = distances(before, at).argmin()
    a, b = before[side]

    def is_parallel(c: complex, d: complex) -> bool:
        return bool(abs(cross(unit(b - a), d - c)) <= TOLERANCE and dot(b - a, d - c) > 0)

    def misfit(ends: Points) -> tuple[bool, float]:
        miss = nearest_on(ends[0], ends[1], at) - at
        return (False, abs(dot(miss, unit(b - a)))) if is_parallel(*ends) else (True, abs(miss))

    if len(old) == len(new):
        c, d = after[side]
    else:
        # Its own side is one of those that the outline did not have before.
        others = np.delete(before, side, axis=0).tolist()
        c, d = min((ends for ends in after if ends.tolist() not in others), key=misfit)
    if (length := abs(d - c)) <= opening.width:
        return complex(c + d) / 2
    is_shifted = abs((d - c) - (b - a)) <= TOLERANCE
    in_place = not is_shifted and (is_parallel(c, d) or len(old) != len(new))
    inches = dot(at - c, unit(d - c)) if in_place else length * abs(at - a) / abs(b - a)
    return complex(c + unit(d - c) * np.clip(inches, opening.width / 2, length - opening.width / 2))


def move_corner(mansion: Mansion, room: Room, index: int, to: complex) -> Mansion:
    """Move the corner at that index of a room's outline."""
    ring = from_xy(room.outline)
    ring[index] = to
    return reshape_rooms(mansion, {room.id: ring})


def add_corner(mansion: Mansion, room: Room, near: complex) -> Mansion:
    """Add a corner to a room, at the point of its outline that is nearest to `near`."""
    ring = from_xy(room.outline)
    side = int(distances(sides(ring), near).argmin())
    start, end = sides(ring)[side]
    return reshape_rooms(mansion, {room.id: np.insert(ring, side + 1, nearest_on(start, end, near))})


def remove_corner(mansion: Mansion, room: Room, index: int) -> Mansion:
    """Remove the corner at that index of a room's outline, unless only three are left."""
    if len(room.outline) <= 3:
        raise MansionError("a room needs at least three corners")
    return reshape_rooms(mansion, {room.id: np.delete(from_xy(room.outline), index)})


def stretch_room(mansion: Mansion, room: Room, width: float | None = None, depth: float | None = None) -> Mansion:
    """Stretch a room from its north-west corner to a new width or depth, in inches."""
    ring = from_xy(room.outline)
    box = Box.around(ring)
    across, down = (1 if new is None else new / old for new, old in ((width, box.width), (depth, box.height)))
    if min(across, down) <= 0:
        raise MansionError("a room's size must be more than 0")
    local = ring - box.origin
    return reshape_rooms(mansion, {room.id: box.origin + local.real * across + 1j * local.imag * down})


def split_room(mansion: Mansion, room: Room, start: complex, end: complex) -> Mansion:
    """Cut a room along the line through two points. The largest part keeps its id and name."""
    if abs(end - start) <= TOLERANCE:
        raise MansionError("drag a line across the room")
    shape = plan_of(mansion).layout(room.level).shape(room)
    far = unit(end - start) * (shape.length + abs(start - complex(*shape.bounds[:2])))
    cut = shapely.LineString(to_xy(points([start - far, start + far])))
    faces = shapely.get_parts(shapely.polygonize([shapely.union(shape.boundary, cut)]))
    parts = sorted((face for face in faces if shape.contains(face.representative_point())), key=lambda face: -face.area)
    if len(parts) < 2:
        raise MansionError("the line does not cut the room in two")
    ids = IdGenerator(mansion)
    first, *others = (outline_of(corners_of(part)) for part in parts)
    result = replace_items(mansion, replace(room, outline=first))
    result = add_items(
        result, *(replace(room, id=ids.fresh_like(room), name="", decoy=False, outline=outline) for outline in others)
    )
    return refit_openings(mansion, result)


def merge_rooms(mansion: Mansion, keeper: Room, other: Room) -> Mansion:
    """Merge a neighbouring room into `keeper`, and remove the openings between them."""
    storey = plan_of(mansion).storey(keeper.level)
    if keeper.id == other.id:
        raise MansionError("pick two different rooms to merge")
    if keeper.level != other.level:
        raise MansionError("only rooms on one level can be merged")
    layout = storey.layout
    whole = shapely.union(layout.whole_shape(keeper), layout.whole_shape(other))
    if not isinstance(whole, shapely.Polygon) or _has_room_between(layout, keeper, other):
        raise MansionError("only rooms that share a wall can be merged")
    if not all(_is_filled_by_rooms(layout, shapely.Polygon(hole)) for hole in whole.interiors):
        raise MansionError("the merged room would have a hole in it")
    between = [gap.opening.id for gap in storey.gaps.values() if set(gap.wall.rooms) == {keeper, other}]
    decoy = keeper.decoy or other.decoy
    merged = replace_items(mansion, replace(keeper, outline=outline_of(corners_of(whole)), decoy=decoy))
    result = remove_items(merged, {other.id, *between})
    # An island that joins a room outside is no island any more, so the room that was round it gives up its place.
    leaves_a_room = {*layout.rooms_around(keeper)} - {other} != {*layout.rooms_around(other)} - {keeper}
    return cut_to_fit(mansion, result, {keeper.id}) if leaves_a_room else result


def _has_room_between(layout: Layout, one: Room, other: Room) -> bool:
    """Whether one of two rooms is an island of an island of the other."""
    return one in layout.rooms_around(other)[1:] or other in layout.rooms_around(one)[1:]


def _is_filled_by_rooms(layout: Layout, hole: shapely.Polygon) -> bool:
    """Whether rooms that lie wholly in a hole leave none of it bare, so that they can be islands."""
    inside = layout.whole_shapes[shapely.covers(hole, layout.whole_shapes)]
    return not is_more_than_sliver(hole.difference(shapely.union_all(inside)))
