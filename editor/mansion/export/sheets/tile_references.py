"""The numbers on the tiles, by which the printed sheets point at them."""

from itertools import count

from mansion.caching import cached
from mansion.model.items import Room
from mansion.plan.plan import Plan
from mansion.plan.room_hash import room_hash

_TRIES_A_DIGIT = 6


@cached
def tile_numbers(rooms: tuple[Room, ...]) -> dict[str, str]:
    """The number on each room's tile, by the room's id.

    It comes from a hash, so it betrays neither the room nor how many there are. A new room renumbers no other.
    """
    owners: dict[int, str] = {}
    for room in rooms:
        for attempt in count():
            least = 10 ** (1 + attempt // _TRIES_A_DIGIT)
            drawn = least + room_hash(f"tile {attempt}", room) % (9 * least)
            reversible = set(str(drawn)) <= set("0689")  # 68 is 89 from across the table
            if not reversible and owners.setdefault(drawn, room.id) == room.id:
                break
    return {owner: str(drawn) for drawn, owner in owners.items()}


def tile_name(plan: Plan, room: Room) -> str:
    """A room as the Owner's pack names it, such as "#47 Kitchen". The number is first, so that no cut loses it."""
    return f"#{tile_numbers(plan.mansion.rooms)[room.id]} {plan.names[room.id]}"
