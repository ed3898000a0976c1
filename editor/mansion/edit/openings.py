"""Finding doors, arches and windows a place in a wall."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

import numpy as np

from mansion.edit.items import Ids, added, removed, swapped
from mansion.geometry.plane import TOLERANCE, dot, pair, point
from mansion.geometry.segments import distances
from mansion.model.items import Opening, Room
from mansion.model.mansion import Mansion
from mansion.plan.layout import Wall
from mansion.plan.plan import plan_of
from mansion.plan.storey import Storey

_SLIDE = 2.0
"""How far an opening may be nudged to keep it in a wall."""
_PIER = 0.25
"""The masonry left on each side of a window that is placed for the user."""


def _free(storey: Storey, wall: Wall, ignore: Collection[str]) -> Iterator[tuple[float, float]]:
    """The stretches of a wall that hold no opening, in inches from its start."""
    gaps = [gap for gap in storey.gaps_in(wall) if gap.opening.id not in ignore]
    ends = [0, *(abs(at - wall.start) for gap in gaps for at in (gap.start, gap.end)), wall.length]
    return zip(ends[::2], ends[1::2], strict=True)


def walls_near(storey: Storey, at: complex, within: float) -> list[Wall]:
    return [storey.layout.walls[index] for index in np.flatnonzero(distances(storey.layout.segments, at) <= within)]


def seat(
    storey: Storey, walls: Iterable[Wall], near: complex, width: float, ignore: Collection[str] = (), step: float = 0
) -> complex | None:
    """The middle of the nearest place in those walls that is wide enough, on the snap's `step` if that fits."""
    places = []
    for wall in walls:
        wanted = dot(near, wall.along)
        snapped = round(wanted / step) * step if step else wanted
        for low, high in _free(storey, wall, ignore):
            if high - low >= width - TOLERANCE:
                exact, place = (
                    wall.start
                    + wall.along * min(max(inches - dot(wall.start, wall.along), low + width / 2), high - width / 2)
                    for inches in (wanted, snapped)
                )
                places.append((abs(exact - near), place))
    return min(places, key=lambda entry: entry[0])[1] if places else None


def seat_for(mansion: Mansion, opening: Opening, near: complex, within: float, step: float = 0) -> complex | None:
    """Where an opening would go. A door or an arch may take a window's place."""
    storey = plan_of(mansion).storey(opening.level)
    ignore = {opening.id}
    if opening.kind != "window":
        ignore |= {gap.opening.id for gap in storey.gaps.values() if gap.opening.kind == "window"}
    return seat(storey, walls_near(storey, near, within), near, opening.width, ignore, step)


def placed(mansion: Mansion, opening: Opening) -> Mansion:
    """With the opening added or moved, and any window that was in its way moved aside."""
    known = opening.id in plan_of(mansion).items
    return reseated(mansion, swapped(mansion, opening) if known else added(mansion, opening))


def reseated(before: Mansion, after: Mansion) -> Mansion:
    """Slide each opening that an edit has left across a joint, or on top of another, to the nearest free place.

    Windows make way for doors and arches. One that finds no place is left, and becomes a finding.
    """
    was = plan_of(before)
    for level in {opening.level for opening in after.openings}:
        broken = {stray.opening for stray in was.storey(level).strays}
        for stray in plan_of(after).storey(level).strays:
            if stray.opening not in broken and stray.fault != "adrift":
                loser = (
                    stray.other if stray.other and stray.other.kind == "window" != stray.opening.kind else stray.opening
                )
                after = slid_into_wall(after, loser, _SLIDE)
    return after


def slid_into_wall(mansion: Mansion, opening: Opening, within: float) -> Mansion:
    """With the opening in the nearest free stretch of wall, if there is one near enough."""
    storey = plan_of(removed(mansion, {opening.id})).storey(opening.level)
    at = point(opening.at)
    # Its own wall comes first, so that it does not jump round a corner.
    for walls in (walls_near(storey, at, 2 * TOLERANCE), walls_near(storey, at, within)):
        if (place := seat(storey, walls, at, opening.width)) is not None:
            return swapped(mansion, replace(opening, at=pair(place)))
    return mansion


def window_place(mansion: Mansion, room: Room, width: float) -> complex | None:
    """The middle of the room's longest free stretch of outside wall, in a wall with no window if it has one."""
    if room.level < 0 or not room.indoors:
        return None
    storey = plan_of(mansion).storey(room.level)
    places = [
        (not storey.gaps_in(wall), round(high - low, 3), wall.start + wall.along * (low + high) / 2)
        for wall in storey.layout.walls_of(room)
        if wall.is_outside
        for low, high in _free(storey, wall, ())
        if high - low >= width + 2 * _PIER - TOLERANCE
    ]
    return max(places, key=lambda entry: entry[:2])[2] if places else None


def with_window(mansion: Mansion, room: Room) -> Mansion:
    window = Opening(id=Ids(mansion).fresh("window"), kind="window", at=(0, 0), level=room.level)
    place = window_place(mansion, room, window.width)
    return mansion if place is None else added(mansion, replace(window, at=pair(place)))


def moved_outside(mansion: Mansion, window: Opening, rooms: Iterable[Room]) -> Mansion | None:
    """With the window in a free outside wall of one of those rooms, or None if they have none."""
    without = removed(mansion, {window.id})
    for room in rooms:
        if (place := window_place(without, room, window.width)) is not None:
            return swapped(mansion, replace(window, at=pair(place)))
    return None


def uncovered(before: Mansion, after: Mansion, *, drop: bool) -> Mansion:
    """Move each outside window that an edit has covered to a free outside wall of its own room.

    With `drop`, one that finds no such wall goes; otherwise it stays, and becomes a finding.
    """
    was, now = plan_of(before), plan_of(after)
    for window in after.openings:
        old = was.storey(window.level).gaps.get(window.id)
        if window.kind != "window" or not (old and old.wall.is_outside):
            continue
        storey = now.storey(window.level)
        if not (gap := storey.gaps.get(window.id)) or not gap.wall.is_outside:
            if all(wall.is_outside for wall in walls_near(storey, point(window.at), window.width / 2 - TOLERANCE)):
                continue
            owners = [room for room in now.rooms(window.level) for own in old.wall.rooms if own.id == room.id]
            after = moved_outside(after, window, owners) or (removed(after, {window.id}) if drop else after)
    return after
