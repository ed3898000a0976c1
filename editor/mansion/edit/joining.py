"""Making one shared wall of two that nearly meet."""

from dataclasses import replace

from mansion.edit.items import replace_items
from mansion.edit.openings import slide_into_wall
from mansion.edit.polygons import outline_of
from mansion.errors import MansionError
from mansion.geometry.plane import cross, from_xy, point, unit
from mansion.geometry.segments import nearest_on
from mansion.model.mansion import Mansion
from mansion.plan.layout import layout_of
from mansion.plan.near_misses import WIDEST_MISS, NearMiss, Side, near_misses
from mansion.plan.plan import Plan, on_level

_LEAST_SINE = 0.3
"""A corner slides along its other side only if that meets the new line at least this steeply."""


def join_walls(mansion: Mansion, level: int) -> Mansion:
    """Close the near misses on a level, except any whose closing would only open another."""
    joined: list[NearMiss] = []
    passed_over = 0
    while passed_over < len(misses := _misses(mansion, level)):
        miss = misses[passed_over]
        choices = (
            _move_side_onto(mansion, miss.shorter, miss.longer),
            _move_side_onto(mansion, miss.longer, miss.shorter),
        )
        if better := next((each for each in choices if len(_misses(each, level)) < len(misses)), None):
            mansion = better
            joined.append(miss)
        else:
            passed_over += 1
    for opening, *_ in Plan(mansion).storey(level).misplaced:
        at = point(opening.at)
        if any(abs(nearest_on(miss.longer.start, miss.longer.end, at) - at) <= 2 * WIDEST_MISS for miss in joined):
            mansion = slide_into_wall(mansion, opening, within=2 * WIDEST_MISS)
    return mansion


def _misses(mansion: Mansion, level: int) -> list[NearMiss]:
    return near_misses(layout_of(on_level(mansion.rooms, level)))


def _move_side_onto(mansion: Mansion, side: Side, target: Side) -> Mansion:
    """Move both ends of a side onto the line of another, unless that would make the room invalid."""
    corners: list[complex] = from_xy(side.room.outline).tolist()
    along, moved = unit(target.end - target.start), corners.copy()
    for index, at in enumerate(corners):
        if at in (side.start, side.end):
            before, after = corners[index - 1], corners[(index + 1) % len(corners)]
            way = unit((after if before in (side.start, side.end) else before) - at)
            if abs(cross(along, way)) < _LEAST_SINE:
                way = along * 1j
            moved[index] = at + way * cross(along, target.start - at) / cross(along, way)
    try:
        return replace_items(mansion, replace(side.room, outline=outline_of(moved)))
    except MansionError:
        return mansion
