"""How private each room is, and who uses it."""

from mansion.generate.plans.adjacency import CIRCULATION
from mansion.generate.plans.purposes import purpose_key
from mansion.model.items import Room

_SERVICE_ROOMS = ("pantry", "laundry", "servants’ hall", "storeroom", "workshop", "wine cellar", "armoury", "crypt")


def is_service(room: Room) -> bool:
    """Whether a room is one that servants work in."""
    return room.kind == "kitchen" or purpose_key(room) in _SERVICE_ROOMS


def is_back_stair(room: Room) -> bool:
    """Whether a room is named as a back stair, and so is shut off by doors."""
    return room.name.casefold().endswith("back stair")


def is_reception(room: Room) -> bool:
    """Whether a room is one that guests are shown into."""
    return room.kind == "hallway" and not is_service(room)


def privacy(room: Room) -> int:
    """How little one would want to walk through a room to get to another."""
    if room.kind in CIRCULATION:
        return 0
    ranks = {"hallway": 1, "courtyard": 2, "kitchen": 3, "barracks": 4, "trophy_room": 4, "toilet": 7, "vault": 7}
    return ranks.get(room.kind, 5)
