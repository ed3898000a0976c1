"""Choosing the rooms that a thief's contacts name beside the one that holds the treasure."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from mansion.edit.items import replace_items
from mansion.errors import MansionError
from mansion.model.items import Item, Room
from mansion.model.mansion import Mansion
from mansion.plan.decoys import DECOYS, chosen_decoys, treasure_room
from mansion.plan.plan import plan_of
from mansion.words import listed


def choose_decoys(mansion: Mansion, ids: Collection[str]) -> Mansion:
    """Make the rooms with those ids the decoys, and no others."""
    changed = (replace(room, decoy=not room.decoy) for room in mansion.rooms if room.decoy != (room.id in ids))
    return replace_items(mansion, *changed)


def set_decoy(mansion: Mansion, room: Room, is_decoy: bool) -> Mansion:
    """Make a room a decoy, or no longer one. Raises `MansionError` if it holds the treasure, or there are enough."""
    plan = plan_of(mansion)
    others = [each for each in chosen_decoys(plan) if each.id != room.id]
    if not is_decoy:
        return replace_items(mansion, replace(room, decoy=False))
    if room == treasure_room(plan):
        raise MansionError(f"{plan.name_of(room)} is the treasure’s own room, so it cannot be a decoy")
    if len(others) == DECOYS:
        raise MansionError(f"{listed(map(plan.name_of, others))} are the decoys already; untick one of them first")
    return choose_decoys(mansion, {each.id for each in (*others, room)})


def without_second_decoys(mansion: Mansion, pasted: Collection[Item]) -> Iterator[Item]:
    """The items to be pasted. A room stays a decoy only if it was cut, not copied, and its place is still free."""
    taken = {room.id for room in mansion.rooms if room.decoy}
    for item in pasted:
        if isinstance(item, Room) and item.decoy:
            yield replace(item, decoy=item.id not in taken and len(taken) < DECOYS)
            taken.add(item.id)
        else:
            yield item
