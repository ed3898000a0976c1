"""Puts the treasure where the rules say that it lies."""

from collections.abc import Collection
from dataclasses import replace

from mansion.edit.items import IdGenerator, add_items, replace_items
from mansion.geometry.plane import pair
from mansion.model.items import Fixture
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan


def place_treasure(mansion: Mansion, locked: Collection[str] = ()) -> Mansion:
    """Put the treasure in the middle of its room, unless it is in that room already, is locked, or has no room."""
    plan = Plan(mansion)
    old = next(iter(plan.treasures), None)
    if not plan.treasure_rooms or (old and (old.id in locked or plan.room_of(old) in plan.treasure_rooms)):
        return mansion
    room = plan.treasure_rooms[0]
    at = pair(plan.walk_map(room.level).free_spot(room))
    if old:
        return replace_items(mansion, replace(old, level=room.level, at=at))
    return add_items(
        mansion, Fixture(id=IdGenerator(mansion).fresh("treasure"), kind="treasure", level=room.level, at=at)
    )
