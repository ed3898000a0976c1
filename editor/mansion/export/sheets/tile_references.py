"""How the printed sheets point at each other: tile numbers, and the squares of a tile."""

import math
from itertools import count

import shapely

from mansion.caching import cached
from mansion.geometry.plane import TOLERANCE, Box, as_shape, bearing, from_xy
from mansion.model.items import Room
from mansion.plan.plan import Plan
from mansion.plan.room_hash import room_hash
from mansion.words import compass_point, number

_TRIES_A_DIGIT = 6


@cached
def tile_numbers(rooms: tuple[Room, ...]) -> dict[str, str]:
    """The number on each room's tile, by the room's id.

    It comes from a hash, so it betrays neither the room nor how many there are. A new room renumbers no other.
    """
    owners: dict[int, str] = {}
    for room in rooms:
        for attempt in count():
            least = 10 ** (1 + attempt // _TRIES_A_DIGIT)
            drawn = least + room_hash(f"tile {attempt}", room) % (9 * least)
            reversible = set(str(drawn)) <= set("0689")  # 68 is 89 from across the table
            if not reversible and owners.setdefault(drawn, room.id) == room.id:
                break
    return {owner: str(drawn) for drawn, owner in owners.items()}


def column_letters(index: int) -> str:
    """A column's letters, from its index: A for 0, up to Z, then AA."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def squares_of(room: Room) -> Box:
    """The box of whole inches that a room lies in. Its north-west square is A1."""
    return Box.around(from_xy(room.outline)).rounded_out()


def square_name(room: Room, at: complex) -> str:
    """The name of the square of a room that holds a point, such as "C2"."""
    box = squares_of(room)
    column, row = (
        max(0, min(math.floor(inches + TOLERANCE), int(side) - 1))
        for inches, side in ((at.real - box.west, box.width), (at.imag - box.north, box.height))
    )
    return f"{column_letters(column)}{row + 1}"


def describe_place(plan: Plan, at: complex, level: int) -> str:
    """A place in words, such as "Foyer C2" or, outdoors, "2 in north of Foyer C1"."""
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
    return f"{plan.names[room.id]} {square_name(room, at if shape.contains(as_shape(at)) else inside)}"
