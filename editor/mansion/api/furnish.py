"""The function that furnishes a mansion."""

from collections.abc import Iterable
from numbers import Integral
from typing import TypedDict

from mansion.errors import MansionError
from mansion.generate.furnishing import furnish as furnisher
from mansion.model.mansion import Mansion


class FurnishedRoomEntry(TypedDict):
    """The ids and the price of what one room gained. `shortfall` says why it is left bare or thin, or is None."""

    id: str
    name: str
    added: list[str]
    price: float
    shortfall: str | None


class FurnishReport(TypedDict):
    """What each room gained, what it all costs, and the furnished mansion."""

    rooms: list[FurnishedRoomEntry]
    spent: float
    summary: str
    mansion: Mansion


def furnish(mansion: Mansion, *, rooms: Iterable[str] = (), seed: int = 0) -> FurnishReport:
    """Furnish and light the rooms with those ids, or else every bare room. `mansion` holds the furnished mansion."""
    ids = [*rooms] if isinstance(rooms, Iterable) and not isinstance(rooms, str) else None
    if ids is None or not all(isinstance(id, str) for id in ids):
        raise MansionError("rooms must be a list of the ids of rooms")
    if isinstance(seed, bool) or not isinstance(seed, Integral):
        raise MansionError("the seed must be a whole number")
    furnishing = furnisher.furnish(mansion, ids or None, int(seed))
    return {
        "rooms": [
            {
                "id": each.room.id,
                "name": each.name,
                "added": [item.id for item in each.items],
                "price": each.price,
                "shortfall": each.shortfall or None,
            }
            for each in furnishing.rooms
        ],
        "spent": furnishing.price,
        "summary": furnishing.summary,
        "mansion": furnishing.mansion,
    }
