"""Adding and deleting rooms and stairways."""

from collections.abc import Collection
from dataclasses import replace

from mansion.caching import cached
from mansion.edit.contents import interior_of
from mansion.edit.cutting import cut_to_fit
from mansion.edit.items import IdGenerator, add_items, keep_levels, remove_items
from mansion.edit.openings import add_window, move_covered_windows, refit_openings
from mansion.edit.polygons import outline_of
from mansion.geometry.plane import Box, Pair, pair
from mansion.model.items import Room, Stairs
from mansion.model.mansion import Mansion
from mansion.model.rules import RULEBOOK
from mansion.plan.plan import plan_of

DEFAULT_SIZE = complex(RULEBOOK["new_room.width"], RULEBOOK["new_room.height"])
"""The width and depth of a new room in inches, as the real and imaginary parts."""


def rectangle_outline(corner: complex, opposite: complex) -> tuple[Pair, ...]:
    """The outline of a rectangular room with those two opposite corners."""
    return outline_of(Box.around((corner, opposite)).corners)


@cached
def add_room(mansion: Mansion, room: Room) -> Mansion:
    """Add a room and its outside windows. It cuts its place out of the rooms that it lies over.

    A window that it covers moves to a free outside wall, or is removed.
    """
    result = cut_to_fit(mansion, add_items(mansion, room), {room.id})
    result = refit_openings(mansion, move_covered_windows(mansion, result, drop=True))
    for _ in range(RULEBOOK.whole("new_room.windows")):
        result = add_window(result, room)
    return result


def add_flight(mansion: Mansion, room: Room, level: int) -> Mansion:
    """Add stairs in the middle of a room, from `level` to the one above."""
    plan = plan_of(mansion)
    box = Box(*plan.layout(room.level).shape(room).bounds)
    at = plan.walk_map(room.level).free_spot(room)
    angle = 90 if box.width > box.height else 0
    return add_items(mansion, Stairs(id=IdGenerator(mansion).fresh("stairs"), level=level, at=pair(at), angle=angle))


def add_stairway(mansion: Mansion, room: Room, other_level: int) -> Mansion:
    """Add a stairway room, the same on a neighbouring level unless one is there, and a flight between them."""
    result = add_room(mansion, room)
    plan = plan_of(result)
    there = plan.room_at(plan.walk_map(room.level).free_spot(room), other_level)
    if not (there and there.kind == room.kind):
        result = add_room(result, replace(room, id=IdGenerator(result).fresh_like(room), level=other_level))
    return add_flight(result, room, min(room.level, other_level))


def delete_with_contents(mansion: Mansion, ids: Collection[str]) -> Mansion:
    """Delete those items. A room takes its contents along, and the openings that no other room shares."""
    plan = plan_of(mansion)
    inside = interior_of(plan, ids)
    stranded = [*inside.contents(), *(opening for opening, sharers in inside.openings() if not sharers)]
    return keep_levels(remove_items(mansion, {*ids, *(item.id for item in stranded)}), plan.levels)
