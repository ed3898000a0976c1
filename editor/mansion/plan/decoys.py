"""The rooms that a thief's contacts name as those that may hold the treasure."""

from collections.abc import Sequence

import shapely

from mansion.caching import cached_by_hash
from mansion.geometry.plane import Pair, point
from mansion.model.items import Room
from mansion.model.rules import RULEBOOK
from mansion.plan.plan import Plan
from mansion.plan.room_hash import room_hash

DECOYS = RULEBOOK.whole("contacts.false_rooms")
"""How many false rooms the contacts name."""
_ROOMS_NAMED = DECOYS + 1
"""How many rooms the contacts name, counting the true one."""
_NARROW = 2.5
"""Inches across, below which a room looks like a passage or a cupboard."""


def is_bedroom(room: Room) -> bool:
    """Whether a room is a guest bedroom or the master bedroom."""
    return room.is_guest_bedroom or room.kind == "master_bedroom"


def treasure_room(plan: Plan) -> Room | None:
    """The room that holds the treasure or, until it is placed, the one where it belongs."""
    held = (plan.room_of(treasure) for treasure in plan.treasures)
    return next(filter(None, (*held, *plan.treasure_rooms)), None)


def chosen_decoys(plan: Plan) -> list[Room]:
    """The decoys that the Owner chose. The treasure's own room is none, and nor is any after the first two."""
    ticked = [room for room in plan.mansion.rooms if room.decoy]
    true_room = treasure_room(plan) if ticked else None
    return [room for room in ticked if room != true_room][:DECOYS]


def suspected_rooms(plan: Plan) -> list[Room]:
    """The treasure's room and the decoys, in order of place. Any that the Owner has not chosen are drawn by lot."""
    if not (true_room := treasure_room(plan)):
        return []
    named = [true_room, *chosen_decoys(plan)]
    if len(named) < _ROOMS_NAMED:
        named += [room for room in _drawn_by_lot(plan, true_room) if room not in named]
    return sorted(named[:_ROOMS_NAMED], key=_by_place)


def _by_place(room: Room) -> tuple[int, list[Pair]]:
    return room.level, sorted(room.outline)


def _drawn_by_lot(plan: Plan, true_room: Room) -> list[Room]:
    """The rooms that are named if the Owner chooses no decoy, the true one included.

    The treasure's rule favours no bedroom but the master's, and the thief is shown the bedrooms. So the mix of bedrooms
    and other rooms must not point at one: all are of the true room's sort or, in a house with too few bedrooms for
    that, there is always exactly one bedroom among them, whether or not it is the true room.
    """
    rooms = plan.mansion.rooms
    bedrooms = [room for room in rooms if is_bedroom(room)]
    others = [room for room in rooms if not is_bedroom(room)]
    if 0 < len(bedrooms) < _ROOMS_NAMED:
        master = true_room if is_bedroom(true_room) else min(bedrooms, key=lambda room: room.kind != "master_bedroom")
        named = [master, *_true_rooms_group(plan, others, true_room, _ROOMS_NAMED - 1)]
    else:
        named = _true_rooms_group(plan, bedrooms if is_bedroom(true_room) else others, true_room, _ROOMS_NAMED)
    unnamed = [room for room in rooms if room not in named]
    return named + _true_rooms_group(plan, unnamed, true_room, _ROOMS_NAMED - len(named))


def _true_rooms_group(plan: Plan, rooms: Sequence[Room], true_room: Room, size: int) -> list[Room]:
    """The true room's group, when equally believable rooms are dealt into groups of `size` by their hashes.

    The deal does not depend on which is true, so it does not help to know how it is done.
    """
    if len(rooms) <= size or not size:
        return [*rooms][:size]
    doubts = {room.id: doubt(plan, room) for room in rooms}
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


def doubt(plan: Plan, room: Room) -> int:
    """How readily a thief would rule a room out, from 0 to 4, by what any of his maps shows."""
    storey = plan.storey(room.level)
    spots = [point(each.at) for each in plan.generators(room.level)]
    spots += [point(flight.at) for flight in plan.mansion.stairs if room.level - flight.level in (0, 1)]
    has_stairs_or_generator = any(plan.room_at(at, room.level) == room for at in spots)
    if room.kind in ("courtyard", "stairway", "generator_room") or has_stairs_or_generator:
        return 4
    is_cramped = room.kind in ("toilet", "corridor") or _is_narrow(room.outline)
    has_way_in = any(gap.opening.kind != "window" and gap.wall.is_outside for gap in storey.gaps_of(room))
    return 2 * is_cramped + has_way_in


@cached_by_hash
def _is_narrow(outline: tuple[Pair, ...]) -> bool:
    return bool(shapely.Polygon(outline).buffer(-_NARROW / 2).is_empty)
