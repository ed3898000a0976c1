"""The names of a room's squares, as they are printed on its tile.

A name holds no letter, so that it cannot be taken for a figure (C5) or for a section of a map (C).
"""

import math
from typing import NamedTuple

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


class Square(NamedTuple):
    """A square of a room, by its name."""

    room: Room
    name: str
    beyond: complex = 0
    """For a point outdoors, the way to it from the room's wall, in inches."""


def nearest_square(plan: Plan, at: complex, level: int) -> Square | None:
    """The square that a point is in or, outdoors, is nearest to. A level with no rooms has none."""
    layout = plan.layout(level)
    if room := layout.room_at(at):
        return Square(room, _square_in(plan, room, at))
    if not layout.rooms:
        return None
    room = layout.rooms[layout.tree.query_nearest(as_shape(at)).min()]
    wall = complex(from_xy(shapely.shortest_line(layout.shape(room), as_shape(at)).coords)[0])
    return Square(room, _square_in(plan, room, wall), at - wall)


def describe_square(plan: Plan, at: complex, level: int) -> str:
    """A place in words: "Foyer, square 3-2" or, outdoors, "2 in north of Foyer, square 3-1"."""
    if not (square := nearest_square(plan, at, level)):
        return f"{plan.place_name(at, level)} {number(at.real, 1)}, {number(at.imag, 1)}"
    way = f"{number(abs(square.beyond), 1)} in {compass_point(bearing(square.beyond))} of " if square.beyond else ""
    return f"{way}{plan.names[square.room.id]}, square {square.name}"


def _square_in(plan: Plan, room: Room, at: complex) -> str:
    """The name of a point's square. A point on a wall along the grid is in the square on the room's side."""
    shape = plan.layout(room.level).shape(room)
    beside = (at + step * 0.01 for step in (1 + 1j, -1 + 1j, 1 - 1j, -1 - 1j))
    inside = next((spot for spot in beside if shape.contains(as_shape(spot))), at)
    return square_name(room, at if shape.contains(as_shape(at)) else inside)
