"""Drawing lots among rooms, with the same result every time."""

import hashlib

from mansion.model.items import Room


def room_hash(purpose: str, room: Room) -> int:
    """A number that says nothing about a room, and is the same on every print and every machine.

    Each `purpose` gives an unrelated number.
    """
    return int.from_bytes(hashlib.sha256(f"{purpose}:{room.id}".encode()).digest()[:8])
