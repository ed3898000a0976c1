"""The rooms that a thief's contacts name as those that may hold the treasure."""

from collections.abc import Sequence

import shapely

from mansion.geometry.plane import point
from mansion.model.items import Room
from mansion.model.rules import RULEBOOK
from mansion.plan.plan import Plan
from mansion.plan.room_hash import room_hash

_ROOMS_NAMED = RULEBOOK.whole("contacts.false_rooms") + 1
"""How many rooms the contacts name, counting the true one."""
_NARROW = 2.5
"""Inches across, below which a room looks like a passage or a cupboard."""


def is_bedroom(room: Room) -> bool:
    """Whether a room is a guest bedroom or the master bedroom."""
    return room.is_guest_bedroom or room.kind == "master_bedroom"


def suspected_rooms(plan: Plan) -> list[Room]:
    """The room that holds the treasure and the false ones, in order of place.

    The treasure's rule favours no bedroom but the master's, and the thief is shown the bedrooms. So the mix of bedrooms
    and other rooms must not point at one: all are of the true room's sort or, in a house with too few bedrooms for
    that, there is always exactly one bedroom among them, whether or not it is the true room.
    """
    rooms = plan.mansion.rooms
    held = (plan.room_of(treasure) for treasure in plan.treasures)
    true_room = next(filter(None, (*held, *plan.treasure_rooms)), None)
    if not true_room:
        return []
    bedrooms = [room for room in rooms if is_bedroom(room)]
    others = [room for room in rooms if not is_bedroom(room)]
    if 0 < len(bedrooms) < _ROOMS_NAMED:
        master = true_room if is_bedroom(true_room) else min(bedrooms, key=lambda room: room.kind != "master_bedroom")
        named = [master, *_true_rooms_group(plan, others, true_room, _ROOMS_NAMED - 1)]
    else:
        named = _true_rooms_group(plan, bedrooms if is_bedroom(true_room) else others, true_room, _ROOMS_NAMED)
    unnamed = [room for room in rooms if room not in named]
    named += _true_rooms_group(plan, unnamed, true_room, _ROOMS_NAMED - len(named))
    return sorted(named, key=lambda room: (room.level, sorted(room.outline)))


def _true_rooms_group(plan: Plan, rooms: Sequence[Room], true_room: Room, size: int) -> list[Room]:
    """The true room's group, when equally believable rooms are dealt into groups of `size` by their hashes.

    The deal does not depend on which is true, so it does not help to know how it is done.
    """
    if len(rooms) <= size or not size:
        return [*rooms][:size]
    doubts = {room.id: _doubt(plan, room) for room in rooms}
    ranked = sorted(rooms, key=lambda room: (doubts[room.id], room_hash("decoy", room)))
    groups: list[list[Room]] = []
    first = 0
    for last, room in enumerate(ranked, 1):
        ends_rank = last == len(ranked) or doubts[ranked[last].id] != doubts[room.id]
        # What is left over of a rank is made up from the group before, and not from less believable rooms.
        if last - first == size or (ends_rank and last >= size):
            groups.append(ranked[last - size : last])
            first = last
    return next((group for group in groups if true_room in group), groups[0])


def _doubt(plan: Plan, room: Room) -> int:
    """How readily a thief would rule a room out, from 0 to 4, by what any of his maps shows."""
    storey = plan.storey(room.level)
    spots = [point(each.at) for each in plan.generators(room.level)]
    spots += [point(flight.at) for flight in plan.mansion.stairs if room.level - flight.level in (0, 1)]
    has_stairs_or_generator = any(plan.room_at(at, room.level) == room for at in spots)
    if room.kind in ("courtyard", "stairway", "generator_room") or has_stairs_or_generator:
        return 4
    narrow = shapely.Polygon(room.outline).buffer(-_NARROW / 2).is_empty
    ways_in = (gap for gap in storey.gaps.values() if gap.opening.kind != "window" and gap.wall.is_outside)
    doubt = 2 if narrow or room.kind in ("toilet", "corridor") else 0
    return doubt + 1 if any(room in gap.wall.rooms for gap in ways_in) else doubt
