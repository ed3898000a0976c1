"""Building and demolishing."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from mansion.edit.contents import interior
from mansion.edit.items import Ids, added, removed, spanning
from mansion.edit.openings import reseated, uncovered, with_window
from mansion.geometry.plane import Box, Pair, pair
from mansion.model.items import Room, Stairs
from mansion.model.mansion import Mansion
from mansion.model.rules import BOOK
from mansion.plan.plan import plan_of

DEFAULT_SIZE = complex(BOOK["new_room.width"], BOOK["new_room.height"])


def outline_of(corners: Iterable[complex]) -> tuple[Pair, ...]:
    return tuple(map(pair, corners))


def rectangle(corner: complex, opposite: complex) -> tuple[Pair, ...]:
    return outline_of(Box.around((corner, opposite)).corners)


def built(mansion: Mansion, room: Room) -> Mansion:
    """With a new room and its outside windows. A window that it covers moves to a free outside wall, or goes."""
    result = reseated(mansion, uncovered(mansion, added(mansion, room), drop=True))
    for _ in range(BOOK.whole("new_room.windows")):
        result = with_window(result, room)
    return result


def with_flight(mansion: Mansion, room: Room, level: int) -> Mansion:
    """With stairs in the middle of a room, from `level` to the one above."""
    plan = plan_of(mansion)
    box = Box(*plan.layout(room.level).shape(room).bounds)
    at = plan.footing(room.level).free_spot(room)
    return added(
        mansion, Stairs(id=Ids(mansion).fresh("stairs"), level=level, at=pair(at), angle=90 * (box.width > box.height))
    )


def built_on_both(mansion: Mansion, room: Room, other_level: int) -> Mansion:
    """With the same stairway on a neighbouring level too, unless one is there, and a flight between them."""
    result = built(mansion, room)
    plan = plan_of(result)
    there = plan.room_at(plan.footing(room.level).free_spot(room), other_level)
    if not (there and there.kind == room.kind):
        result = built(result, replace(room, id=Ids(result).like(room), level=other_level))
    return with_flight(result, room, min(room.level, other_level))


def deleted(mansion: Mansion, ids: Collection[str]) -> Mansion:
    """Without those items. A room takes its contents along, and the openings that no other room shares."""
    plan = plan_of(mansion)
    inside = interior(plan, ids)
    stranded = [*inside.contents(), *(opening for opening, sharers in inside.openings() if not sharers)]
    return spanning(removed(mansion, {*ids, *(item.id for item in stranded)}), plan.levels)
