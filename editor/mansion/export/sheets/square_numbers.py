"""The numbers along the north and west of each room on the Owner's map, by which a square is found."""

from collections.abc import Iterator

import numpy as np
import shapely

from mansion.export.layout.shared_marks import mark_bounds
from mansion.geometry.plane import Box, as_shape, to_xy
from mansion.geometry.regions import region_shape
from mansion.model.items import Room
from mansion.plan.plan import Plan
from mansion.plan.squares import squares_of
from mansion.render import paths
from mansion.render.marks import Mark, Shape, Text
from mansion.render.theme import INK, PAPER, faded

_USUAL_SIZE = 0.26
_LARGEST_SIZE = 0.34
"""Numbers more table inches high than this would fill the squares, so a map that small has none."""
_WALL_REACH = 0.11


def square_numbers(plan: Plan, level: int, over: list[Mark], least: float) -> list[Mark]:
    """The number of each column and row of every room, but for those that would touch the marks `over` them.

    `least` is the smallest size of type, in table inches.
    """
    size = max(_USUAL_SIZE, least)
    if size > _LARGEST_SIZE:
        return []
    filled = (mark for mark in over if isinstance(mark, Shape) and mark.fill)
    taken = shapely.STRtree([shapely.box(*mark_bounds(mark)) for mark in filled])
    marks: list[Mark] = []
    for room in plan.rooms(level):
        for number, at in _places(plan, room, size):
            half = size * complex(0.1 + 0.25 * len(str(number)), 0.45)
            box = Box.around((at - half, at + half))
            if not taken.query(shapely.box(*box)).size:
                marks.append(Shape(paths.rectangle(box, size / 4), faded(PAPER, 0.7)))
                marks.append(Text(at, str(number), size, INK, align=0.5))
    return marks


def _places(plan: Plan, room: Room, size: float) -> Iterator[tuple[int, complex]]:
    """Each column's number in its first square from the north, and each row's in its first from the west."""
    box, inset = squares_of(room), _WALL_REACH + 0.55 * size
    floor = region_shape(plan.layout(room.level).drawn_floor(room)).buffer(0.02 - inset, join_style="mitre")
    shapely.prepare(floor)
    corners = np.arange(box.west, box.east) + 1j * np.arange(box.north, box.south)[:, None]
    first = complex(corners[0, 0]) + inset * (1 + 1j)
    shares_one = floor.contains(as_shape(first))
    if shares_one:
        yield 1, first
    for lines in (corners.T + complex(0.5, inset), corners + complex(inset, 0.5)):
        for number, spots in enumerate(lines, 1):
            inside = shapely.contains_xy(floor, to_xy(spots))
            if inside.any() and not (shares_one and number == 1):
                yield number, complex(spots[inside.argmax()])
