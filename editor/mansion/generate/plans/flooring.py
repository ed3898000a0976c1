"""Chooses floors that suit the rooms and the Owner's purse."""

from collections.abc import Collection
from dataclasses import replace

from mansion.edit.items import replace_items
from mansion.generate.plans.purposes import PURPOSES, TREASURE_ROOMS, purpose_key
from mansion.model.items import Room
from mansion.model.kinds import Floor
from mansion.model.mansion import Mansion

WOOD_IN_ROOMS, WOOD_THROUGHOUT = 0.15, 0.2
"""The lavishness at which the living rooms have wood floors, and that at which the corridors have too."""


def lay_floors(mansion: Mansion, lavishness: float, ids: Collection[str] | None = None) -> Mansion:
    """Choose the floors of the rooms with those ids, or of all. They cost no less as `lavishness` goes from 0 to 1.

    At 0 they are the book's: dirt on the ground, and wood above. Then come wood in the living rooms, marble and metal
    where they matter most, and at last marble in the corridors. Carpet lies on the wood of the cosiest rooms.
    """
    rooms = (room for room in mansion.rooms if ids is None or room.id in ids)
    return replace_items(mansion, *(_floored(room, lavishness) for room in rooms))


def _floored(room: Room, lavishness: float) -> Room:
    floor: Floor = "wood" if room.level > 0 else "dirt"
    for least, better in _upgrades(room):
        if lavishness >= least and (better != "dirt" or room.level <= 0):
            floor = better
    purpose = PURPOSES.get(purpose_key(room))
    return replace(room, floor=floor, carpet=bool(purpose and purpose.has_carpet and floor == "wood"))


def _upgrades(room: Room) -> list[tuple[float, Floor]]:
    """A room's better floors, each after the lavishness that it takes."""
    if room.kind == "foyer":
        return [(0.1, "wood"), (0.3, "marble")]
    if room.kind in ("corridor", "stairway"):
        marble: list[tuple[float, Floor]] = [(0.6 if room.kind == "stairway" else 0.85, "marble")]
        return [] if room.level < 0 else [(WOOD_THROUGHOUT, "wood"), *(marble if room.level == 0 else [])]
    purpose = PURPOSES.get(purpose_key(room))
    fine = purpose.fine_floor if purpose else "wood"
    if fine == "dirt" or (fine == "wood" and room.level < 0):
        return []
    return [(WOOD_IN_ROOMS if room.level >= 0 else 0.7, "wood"), (0.4 if room.kind in TREASURE_ROOMS else 0.7, fine)]
