"""Dragging a wall square to itself. A bay window goes with the wall that it is in."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from mansion.caching import cached
from mansion.edit.items import remove_items
from mansion.edit.reshaping import reshape_rooms
from mansion.errors import MansionError
from mansion.geometry.plane import TOLERANCE, Points, dot, from_xy, point, points, unit
from mansion.geometry.segments import distances, sides
from mansion.geometry.welding import signed_area
from mansion.model.items import Room
from mansion.model.mansion import Mansion
from mansion.plan.layout import Wall
from mansion.plan.plan import plan_of
from mansion.plan.storey import Storey

_NARROWEST = 0.25
"""A wall is not dragged so far that it leaves a room less floor than this squared."""
_LEAST_SLOPE = 0.3
"""A wall's end slides along a side only if the cosine between that side and the drag is more than this."""
_DEEPEST_BAY = 2.0
"""Inches. What juts out farther from a wall is a part of the room, and does not go with the wall."""
_IN_LINE = 2 * TOLERANCE


class _Stretch(NamedTuple):
    """Sides of a room that move as one: one in line with the dragged wall, and perhaps the three of a bay."""

    low: float
    """Where it starts, in inches along the dragged wall. `high` is where it ends."""
    high: float
    room: Room
    sides: frozenset[int]


@cached
def drag_wall(mansion: Mansion, level: int, wall: Wall, inches: float) -> Mansion:
    """Move a wall square to itself, `inches` to its right. Every side that shares any of its length moves along."""
    plan = plan_of(mansion)
    rings, passed = {}, set[str]()
    for room, moving in _sides_in_line(plan.rooms(level), wall).items():
        old = from_xy(room.outline)
        rings[room.id] = new = _shift_sides(old, moving, wall.along * 1j * inches)
        if signed_area(new) * np.sign(signed_area(old)) < _NARROWEST**2:
            raise MansionError("that would leave a room with no floor")
        if len(new) < len(old):
            passed.update(_windows_passed(plan.storey(level), room, moving, new))
    return reshape_rooms(remove_items(mansion, passed), rings)


def _sides_in_line(rooms: tuple[Room, ...], wall: Wall) -> dict[Room, set[int]]:
    """By room, the indices of the sides that overlap the wall, and of those that overlap these in turn."""
    stretches = [each for room in rooms for each in _stretches_in_line(room, wall)]
    found: dict[Room, set[int]] = {}
    low, high = 0.0, wall.length
    while joined := [each for each in stretches if each.low < high - _IN_LINE and each.high > low + _IN_LINE]:
        for each in joined:
            stretches.remove(each)
            low, high = min(low, each.low), max(high, each.high)
            found.setdefault(each.room, set()).update(each.sides)
    return found


def _stretches_in_line(room: Room, wall: Wall) -> Iterator[_Stretch]:
    """Each of a room's sides that is in line with a wall, alone and with any bay that it leads to or from."""
    local = (sides(from_xy(room.outline)) - wall.start) / wall.along
    for side in np.flatnonzero((np.abs(local.imag) <= _IN_LINE).all(axis=1)).tolist():
        bays = ((side + np.arange(first, first + 3)) % len(local) for first in (-3, 1))
        for own in ([side], *([side, *bay.tolist()] for bay in bays if _is_bay(local[bay]))):
            yield _Stretch(local[own].real.min(), local[own].real.max(), room, frozenset(own))


def _is_bay(three: Points) -> bool:
    """Whether three sides make a shallow, even trapezoid along the x axis, narrower at its front."""
    out, front, back = (three[:, 1] - three[:, 0]).tolist()
    is_even = abs(out - back.conjugate()) <= _IN_LINE and abs(front.imag) <= _IN_LINE
    return bool(is_even and out.real * front.real > _IN_LINE and abs(out.imag) <= _DEEPEST_BAY)


def _shift_sides(ring: Points, moving: set[int], shift: complex) -> Points:
    """Shift some sides of a ring. Their ends slide along the sides next to them, and drop the corners they pass."""
    count = len(ring)
    ends = [index for index in range(count) if ((index - 1) % count in moving) != (index in moving) and shift]
    corners = {index: [at + shift if index in moving else at] for index, at in enumerate(ring.tolist())}
    for index in ends:
        step = -1 if index in moving else 1
        ahead = [*_still_corners(index, step, count, moving)]
        passed, new = _slide(ring[ahead].tolist(), shift)
        corners |= {each: [] for each in ahead[1 : passed + 1]}
        corners[index] = new[::-step]
    shifted = points(at for index in range(count) for at in corners[index])
    distinct: Points = shifted[np.abs(shifted - np.roll(shifted, 1)) > TOLERANCE]
    return distinct


def _still_corners(start: int, step: int, count: int, moving: set[int]) -> Iterator[int]:
    """The indices of the corners from `start`, one way round a ring, for as long as the sides between them stay."""
    yield start
    while (start if step > 0 else (start - 1) % count) not in moving:
        yield (start := (start + step) % count)


def _slide(path: list[complex], shift: complex) -> tuple[int, list[complex]]:
    """Slide a wall's end from the start of a path: how many corners it passes, and those that it makes, its end last.

    At the end of a side it follows the path round a gentle bend, where going straight on would leave a spike. It
    makes a step from a side that runs too nearly along the wall.
    """
    way = unit(shift)
    index = 0
    while True:
        at, along = path[index], unit(path[index + 1] - path[index])
        rest, slope = abs(shift) - dot(at - path[0], way), dot(along, way)
        if abs(slope) <= _LEAST_SLOPE or (index and slope < 0):
            return index, [at, at + way * rest]
        overshoots = rest / slope > abs(path[index + 1] - at) + TOLERANCE
        if not (overshoots and index + 2 < len(path) and dot(along, path[index + 2] - path[index + 1]) > TOLERANCE):
            return index, [at + along * rest / slope]
        index += 1


def _windows_passed(storey: Storey, room: Room, moving: set[int], ring: Points) -> Iterable[str]:
    """The ids of a room's windows whose sides a dragged wall has used up, so that they no longer fit there."""
    old, new = sides(from_xy(room.outline)), sides(ring)
    for gap in storey.gaps_of(room):
        away = distances(old, point(gap.opening.at))
        if gap.opening.kind == "window" and away.min() <= _IN_LINE and int(away.argmin()) not in moving:
            in_line = (np.abs(((new - gap.wall.start) / gap.wall.along).imag) <= _IN_LINE).all(axis=1)
            if not (np.abs(new[in_line, 1] - new[in_line, 0]) >= min(gap.opening.width, gap.wall.length)).any():
                yield gap.opening.id
