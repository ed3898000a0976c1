"""Standing furniture with its back flush to the nearest wall, and tucked into a corner if it is near one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mansion.edit.moving import Motion
from mansion.geometry.plane import TOLERANCE, Box, as_shape, bearing, from_xy, point, rotation, to_xy, unit
from mansion.geometry.rectangles import rectangle_corners
from mansion.model.extent import footprint
from mansion.model.field_types import keyword
from mansion.model.furniture_sets import SETS
from mansion.model.furniture_styles import WALL_GAP, style_of
from mansion.model.items import Fixture, Item, Light
from mansion.plan.layout import Layout
from mansion.plan.storey import Storey

_WALL_REACH = 0.45
"""Furniture is drawn to a wall from this many inches away."""
_CORNER_REACH = 0.4
"""Furniture at a wall slides this many inches to tuck into a corner, or to stand beside a doorway."""
_TURN_COST = 0.5
"""In a corner, furniture moves this many inches farther to keep its angle rather than turn to the other wall."""
_SMALL_TURN = 10
"""The degrees by which furniture that keeps its angle may still be turned, to lie square with a wall."""
_WIDEST_GAP_BEHIND = 0.4
"""The inches that a curved wall may fall away from the back of a piece."""
_WIDEST_GAP_IN_SET = 1.2
_WALL_SETS = [Counter(piece.style for piece in each.pieces) for each in SETS.values() if each.backs_onto_wall]


class _Block(NamedTuple):
    """The rectangle round some furniture. At an angle of 0 its back is to the north."""

    centre: complex
    width: float
    depth: float
    angle: float

    @property
    def shape(self) -> shapely.Polygon:
        """The rectangle as a polygon, a hair smaller so that it may touch what it is flush with."""
        size = (self.width - min(TOLERANCE, self.width / 2), self.depth - min(TOLERANCE, self.depth / 2))
        return shapely.Polygon(to_xy(rectangle_corners(self.centre, size, self.angle)))


def motion_to_wall(
    storey: Storey, items: Sequence[Item], shift: complex, step: float, *, keep_angle: bool = False
) -> Motion | None:
    """The motion that stands some furniture against the wall that a shift brings it near, clear of its doorways.

    `step` is the snapping along the wall, in inches. With `keep_angle`, whichever side faces the wall goes flush.
    The result is None if `step` is 0, no wall is near, or the items are not a piece or a set that backs onto a wall.
    """
    block = _block_of(items)
    if not (step and block):
        return None
    placed = _nearest_place(storey, block._replace(centre=block.centre + shift), step, keep_angle)
    if not placed:
        return None
    return Motion(placed.centre - block.centre, round(_turn(block.angle, placed.angle), 6), pivot=block.centre)


def dragged_motion_to_wall(
    storey: Storey, items: Sequence[Item], shift: complex, step: float, *, keep_angle: bool = False
) -> Motion | None:
    """Like `motion_to_wall`, but furniture that stands at a wall without its back to it stays so along that wall."""
    motion = motion_to_wall(storey, items, shift, step, keep_angle=keep_angle)
    if motion and motion.degrees and not keep_angle:
        at_start = motion_to_wall(storey, items, 0, step)
        if at_start and abs(at_start.degrees - motion.degrees) < TOLERANCE:
            return motion_to_wall(storey, items, shift, step, keep_angle=True)
    return motion


def floor_within_walls(layout: Layout, near: Box, at: complex) -> BaseGeometry:
    """The floor up to the faces of the walls of the room at a point, or of the grounds in a box if it is in none."""
    room = layout.room_at(at)
    floor = layout.shape(room) if room else shapely.box(*near).difference(layout.footprint)
    return shapely.buffer(floor, -WALL_GAP, join_style="mitre").simplify(1e-4)


def _block_of(items: Sequence[Item]) -> _Block | None:
    """The block of a piece or a set that backs onto a wall, or None. Lights and rugs may come along with it."""
    pieces = [item for item in items if isinstance(item, Fixture) and item.traits.is_obstacle]
    if not pieces or not all(isinstance(item, Fixture | Light) and item.level == pieces[0].level for item in items):
        return None
    if len(pieces) > max(each.total() for each in _WALL_SETS):
        return None
    rings = np.array([*map(footprint, pieces)])
    if shapely.union_all(shapely.buffer(shapely.polygons(to_xy(rings)), _WIDEST_GAP_IN_SET / 2)).geom_type != "Polygon":
        return None
    is_wall_set = Counter(keyword(piece.style) for piece in pieces) in _WALL_SETS
    main = pieces[0]
    turn = rotation(main.angle)
    box = Box.around((rings.ravel() / turn).tolist())
    has_back_outermost = (point(main.at) / turn).imag - main.size[1] / 2 < box.north + 0.05
    if has_back_outermost and (is_wall_set or ((style := style_of(main)) and style.backs_onto_wall)):
        return _Block(box.centre * turn, box.width, box.height, main.angle)
    return None


def _turn(start: float, end: float) -> float:
    """The degrees clockwise from one angle to another, from -180 to 180."""
    return (end - start + 180) % 360 - 180


def _nearest_place(storey: Storey, block: _Block, step: float, keep_angle: bool) -> _Block | None:
    """The place against a wall that the block reaches with the least moving and turning, if any wall is near."""
    reach = abs(complex(block.width, block.depth)) / 2 + _WALL_REACH
    floor = floor_within_walls(storey.layout, Box.about(block.centre, 4 * reach), block.centre)
    places = []
    for start, end in _sides_near(floor, block.centre, reach):
        wall_angle = bearing(unit(end - start) * -1j)
        quarters = round(_turn(wall_angle, block.angle) / 90) if keep_angle else 0
        angle = wall_angle + 90 * quarters
        if keep_angle and abs(_turn(block.angle, angle)) > _SMALL_TURN:
            continue
        width, depth = (block.depth, block.width) if quarters % 2 else (block.width, block.depth)
        if ((block.centre - start) / unit(end - start)).imag > depth / 2 + _WALL_REACH:
            continue
        centre = _centre_at_side(storey, floor, start, end, _Block(block.centre, width, depth, wall_angle), step)
        if centre is not None:
            places.append(block._replace(centre=centre, angle=angle))

    def cost(place: _Block) -> float:
        return abs(place.centre - block.centre) + _TURN_COST * (abs(_turn(block.angle, place.angle)) > 45)

    return min(places, key=cost, default=None)


def _sides_near(floor: BaseGeometry, at: complex, reach: float) -> Iterator[tuple[complex, complex]]:
    """The ends of the floor's sides that are near a point and face it. Each has the floor on its right on the page."""
    for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(floor))):
        corners = shapely.get_coordinates(ring)
        lines = shapely.linestrings(np.stack([corners[:-1], corners[1:]], axis=1))
        is_near = np.asarray(shapely.dwithin(lines, as_shape(at), reach))
        for (start, end), near in zip(pairwise(from_xy(corners).tolist()), is_near, strict=True):
            if near and start != end and ((at - start) / unit(end - start)).imag > -WALL_GAP - TOLERANCE:
                yield start, end


def _centre_at_side(
    storey: Storey, floor: BaseGeometry, start: complex, end: complex, block: _Block, step: float
) -> complex | None:
    """Where the centre of a block that is square to one side of the floor goes, or None if it has no space near."""
    along, length = unit(end - start), abs(end - start)
    wanted, half = ((block.centre - start) / along).real, block.width / 2
    if length < block.width - TOLERANCE:
        back = (start + end) / 2
        rises = np.arange(0, _WIDEST_GAP_BEHIND, 0.01).tolist()
        centres = (back + along * 1j * (block.depth / 2 + rise) for rise in rises)
        is_near = abs(wanted - length / 2) <= length / 2 + _CORNER_REACH
        return (
            next((at for at in centres if floor.contains(block._replace(centre=at).shape)), None) if is_near else None
        )
    stops = [
        _snapped_between(first + half, last - half, wanted, step)
        for first, last in _free_stretches(storey, floor, start, end, block.depth)
        if last - first >= block.width - TOLERANCE and first - _CORNER_REACH <= wanted <= last + _CORNER_REACH
    ]
    if not stops:
        return None
    return start + along * complex(min(stops, key=lambda stop: abs(stop - wanted)), block.depth / 2)


def _free_stretches(
    storey: Storey, floor: BaseGeometry, start: complex, end: complex, depth: float
) -> Iterator[tuple[float, float]]:
    """The stretches of a side, in inches from its start, that have no doorway and `depth` inches of floor in front."""
    along, length = unit(end - start), abs(end - start)
    strip = Box(0, TOLERANCE / 2, length, max(TOLERANCE, depth - TOLERANCE / 2))
    beyond = shapely.get_parts(shapely.Polygon(to_xy(start + along * strip.corners)).difference(floor))
    blocked = [(from_xy(shapely.get_coordinates(part)) - start) / along for part in beyond if part.area > 1e-6]
    for gap in storey.gaps.values():
        if gap.opening.kind != "window" and abs(((gap.middle - start) / along).imag + WALL_GAP) < 0.01:
            blocked.append((np.array([gap.start, gap.end]) - start) / along)
    free_from = 0.0
    for first, last in sorted((float(each.real.min()), float(each.real.max())) for each in blocked):
        yield free_from, min(first, length)
        free_from = max(free_from, last)
    yield free_from, length


def _snapped_between(first: float, last: float, wanted: float, step: float) -> float:
    """Snap a number to an end of a range, to its middle, or to a whole number of steps from the nearer end."""
    middle = (first + last) / 2
    end, way = (first, 1) if wanted < middle else (last, -1)
    away = (wanted - end) * way
    if away < _CORNER_REACH:
        return end
    return min(middle, end + way * round(away / step) * step, key=lambda stop: abs(stop - wanted))
