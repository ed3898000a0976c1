"""Sizing a room by its sides, so that its neighbours give way as they do when a wall is dragged."""

from mansion.edit.reshaping import stretch_room
from mansion.edit.towers import is_tower, resize_tower
from mansion.edit.wall_dragging import drag_wall
from mansion.geometry.plane import TOLERANCE, Box, dot, from_xy
from mansion.model.items import Room
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of


def box_of_rectangle(room: Room) -> Box | None:
    """A room's box if the room is a rectangle square to the page, and else None."""
    ring = from_xy(room.outline)
    box = Box.around(ring)
    return box if len(ring) == 4 and {*ring.tolist()} == {*box.corners.tolist()} else None


def _move_side(mansion: Mansion, room: Room, through: complex, axis: complex, inches: float) -> Mansion:
    """Move along the axis the side of a room that is square to that axis and in line with a point."""
    for wall in plan_of(mansion).layout(room.level).walls_of(room):
        if inches and all(abs(dot(end - through, axis)) <= TOLERANCE for end in (wall.start, wall.end)):
            return drag_wall(mansion, room.level, wall, inches * dot(axis, wall.along * 1j))
    return mansion


def drag_rectangle_corner(mansion: Mansion, room: Room, corner: complex, to: complex) -> Mansion:
    """Move a corner of a rectangular room, and its two sides with it, so that it stays a rectangle."""
    for axis in (1, 1j):
        mansion = _move_side(mansion, room, corner, axis, dot(to - corner, axis))
    return mansion


def set_room_size(mansion: Mansion, room: Room, width: float | None = None, depth: float | None = None) -> Mansion:
    """Resize a room from its north-west corner. A tower keeps its shape and centre, and other shapes are stretched."""
    if is_tower(room) and (across := width or depth or 0) > 0:
        return resize_tower(mansion, room, across / 2)
    box = box_of_rectangle(room)
    size = complex(box.width if width is None else width, box.height if depth is None else depth) if box else 0j
    if not box or min(size.real, size.imag) <= 0:
        return stretch_room(mansion, room, width, depth)
    return drag_rectangle_corner(mansion, room, complex(box.east, box.south), box.origin + size)
