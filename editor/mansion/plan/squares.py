"""The names of a room's squares, as they are printed on its tile.

A name holds no letter, so that it cannot be taken for a figure (C5) or for a section of a map (C).
"""

import math

import shapely

from mansion.geometry.plane import TOLERANCE, Box, as_shape, bearing, from_xy
from mansion.model.items import Room
from mansion.plan.plan import Plan
from mansion.words import compass_point, number


def squares_of(room: Room) -> Box:
    """The box of whole inches that a room lies in."""
    return Box.around(from_xy(room.outline)).rounded_out()


def square_name(room: Room, at: complex) -> str:
    """The name of the square of a room that holds a point, such as "3-2": 3 across and 2 down."""
    box = squares_of(room)
    column, row = (
        max(0, min(math.floor(inches + TOLERANCE), int(side) - 1))
        for inches, side in ((at.real - box.west, box.width), (at.imag - box.north, box.height))
    )
    return f"{column + 1}-{row + 1}"


def describe_square(plan: Plan, at: complex, level: int) -> str:
    """A place in words: "Foyer, square 3-2" or, outdoors, "2 in north of Foyer, square 3-1"."""
    layout = plan.layout(level)
    if room := layout.room_at(at):
        return _square_in(plan, room, at)
    if not layout.rooms:
        return f"{plan.place_name(at, level)} {number(at.real, 1)}, {number(at.imag, 1)}"
    room = layout.rooms[layout.tree.query_nearest(as_shape(at)).min()]
    wall = complex(from_xy(shapely.shortest_line(layout.shape(room), as_shape(at)).coords)[0])
    return f"{number(abs(at - wall), 1)} in {compass_point(bearing(at - wall))} of {_square_in(plan, room, wall)}"


def _square_in(plan: Plan, room: Room, at: complex) -> str:
    """A room's name and a point's square. A point on a wall along the grid is in the square on the room's side."""
    shape = plan.layout(room.level).shape(room)
    beside = (at + step * 0.01 for step in (1 + 1j, -1 + 1j, 1 - 1j, -1 - 1j))
    inside = next((spot for spot in beside if shape.contains(as_shape(spot))), at)
    return f"{plan.names[room.id]}, square {square_name(room, at if shape.contains(as_shape(at)) else inside)}"
