"""Rooms that have been moved onto others, and that keep what is their own until the user says what should happen."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import cast

from mansion.edit.cutting import rooms_under
from mansion.edit.items import replace_items
from mansion.edit.moving import Motion, move_each
from mansion.edit.polygons import outline_shape, shared_area
from mansion.geometry.plane import TOLERANCE
from mansion.model.items import Item, Room, item_points
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of


@dataclass(frozen=True, eq=False)
class Drop:
    """A move that left rooms on top of others. Position no longer tells whose things are whose, but this does."""

    before: Mansion
    after: Mansion
    motions: Mapping[str, Motion]
    """The motion of each item that was moved, by its id."""

    @cached_property
    def rooms(self) -> list[Room]:
        """The rooms that were moved, where they were dropped."""
        return [room for room in self.after.rooms if self.motions.get(room.id, Motion()) != Motion()]

    @cached_property
    def under(self) -> list[Room]:
        """The rooms that they have come to lie on or under, those that share the most floor first.

        An island that is moved about its own hall has not been dropped on it.
        """
        was, moved = plan_of(self.before).items, {room.id for room in self.rooms}

        def stays_an_island(room: Room, other: Room) -> bool:
            return _nest(room, other) and _nest(cast(Room, was[room.id]), cast(Room, was[other.id]))

        found = (
            other
            for room in self.rooms
            for other in rooms_under(self.after, room, moved)
            if not stays_an_island(room, other)
        )
        return [*dict.fromkeys(found)]

    def stands_in(self, mansion: Mansion) -> bool:
        """Whether the rooms still lie as they were left, whatever else has been edited since."""
        places = {room.id: (room.level, room.outline) for room in mansion.rooms}
        return all(places.get(room.id) == (room.level, room.outline) for room in (*self.rooms, *self.under))

    def undone_in(self, mansion: Mansion) -> Mansion:
        """The mansion with the move taken back, and with every other edit that has been made since."""
        was, left = plan_of(self.before).items, plan_of(self.after).items
        moved = [item for item in mansion.items if item.id in was and left.get(item.id, was[item.id]) != was[item.id]]
        restored = (
            _moved_back(item, was[item.id], left[item.id])
            for item in moved
            if isinstance(item, Room) or item_points(item) == item_points(left[item.id])
        )
        return replace_items(mansion, *restored)


def _moved_back(item: Item, before: Item, dropped: Item) -> Item:
    """An item with the fields that the move changed put back, and its other fields as they are."""
    changed = (field.name for field in fields(item) if getattr(before, field.name) != getattr(dropped, field.name))
    return replace(item, **{name: getattr(before, name) for name in changed})


def _nest(one: Room, other: Room) -> bool:
    """Whether one of two rooms lies wholly inside the other."""
    smaller = min(outline_shape(one).area, outline_shape(other).area)
    return math.isclose(shared_area(one, other), smaller, rel_tol=TOLERANCE)


def move_on_from(mansion: Mansion, earlier: Drop | None, motions: Mapping[str, Motion]) -> Drop:
    """Move each item by the motion under its id.

    An earlier drop becomes part of this move if its rooms are moved, or if this is a drop too.
    """
    if not earlier or all(room.id not in motions for room in (*earlier.rooms, *earlier.under)):
        move = Drop(mansion, move_each(mansion, motions), motions)
        if not (earlier and move.under):
            return move
    mansion, both = earlier.undone_in(mansion), dict(motions)
    for id in earlier.motions.keys() & plan_of(mansion).items.keys():
        both[id] = earlier.motions[id].then(motions[id]) if id in motions else earlier.motions[id]
    return Drop(mansion, move_each(mansion, both), both)
