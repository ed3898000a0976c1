"""Adding, naming, copying and removing levels. The ground floor is always level 0."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from mansion.edit.clipboard import copy_items, paste_items
from mansion.edit.items import IdGenerator, add_items, keep_levels, remove_items, renumber_levels, replace_items
from mansion.edit.rooms import add_flight
from mansion.geometry.plane import point
from mansion.model.items import Fixture, Item, Opening, Room, Stairs, item_points, levels_of
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan, plan_of


def set_level_info(mansion: Mansion, level: int, **values: Any) -> Mansion:
    """Change a level's `name` or `tracing`."""
    infos = [info for info in mansion.levels if info.level != level] + [replace(mansion.level_info(level), **values)]
    return replace(mansion, levels=tuple(sorted(infos, key=lambda info: info.level)))


def _renumber_all(mansion: Mansion, new: Callable[[int], int | None]) -> Mansion:
    items = {item.id: renumber_levels(item, new) for item in mansion.items}
    result = replace_items(mansion, *filter(None, items.values()))
    result = remove_items(result, {key for key, item in items.items() if not item})
    infos = [replace(info, level=level) for info in mansion.levels if (level := new(info.level)) is not None]
    return replace(result, levels=tuple(infos))


def _insert_empty_level(mansion: Mansion, level: int) -> tuple[Mansion, int]:
    """Insert an empty level just above this one, and give its number. Others move away from the ground."""
    if level >= 0:
        raised = _renumber_all(mansion, lambda old: old + 1 if old > level else old)
        return set_level_info(raised, level + 1), level + 1
    return set_level_info(_renumber_all(mansion, lambda old: old - 1 if old <= level else old), level), level


def insert_level_above(mansion: Mansion, level: int) -> tuple[Mansion, int]:
    """Insert a level, and give its number. Stairs that passed through gain a stairway and a second flight."""
    result, new = _insert_empty_level(mansion, level)
    for flight in [flight for flight in result.stairs if flight.level == new - 1]:
        plan, ids = plan_of(result), IdGenerator(result)
        below = plan.room_at(point(flight.at), flight.level)
        if below and not plan.room_at(point(flight.at), new):
            result = add_items(result, replace(below, id=ids.fresh_like(below), level=new, decoy=False))
        result = add_items(result, replace(flight, id=ids.fresh_like(flight), level=new))
    return result, new


def _is_copied(plan: Plan, item: Item, level: int) -> bool:
    """Whether duplicating a level copies an item. The treasure and whatever is out of doors are not copied."""
    if levels_of(item) != {level} or (isinstance(item, Fixture) and item.traits.is_treasure):
        return False
    return isinstance(item, Room | Opening) or all(plan.room_at(point(at), level) for at, _ in item_points(item))


def duplicate_level(mansion: Mansion, level: int) -> tuple[Mansion, int]:
    """Copy a level to just above it, or below it if a cellar, joined at each stairway. Gives the new number too."""
    result, new = _insert_empty_level(mansion, level if level >= 0 else level - 1)
    originals = [item.id for item in result.items if _is_copied(plan_of(result), item, level)]
    result, _ = paste_items(result, copy_items(result, originals, contents=False), 0, new - level)
    cut = [flight for flight in result.stairs if flight.level == new - 1]
    plan, ids = plan_of(result), IdGenerator(result)
    served = [plan.room_at(point(flight.at), level) for flight in cut]
    result = add_items(result, *(replace(flight, id=ids.fresh_like(flight), level=new) for flight in cut))
    for room in plan.rooms(level):
        if room.kind == "stairway" and room not in served:
            result = add_flight(result, room, min(level, new))
    return result, new


def delete_level(mansion: Mansion, level: int) -> Mansion:
    """Delete a level and close up the rest. Stairs that ran straight through it become one flight; others go."""
    plan = plan_of(mansion)

    def runs_through(flight: Stairs) -> bool:
        above = plan.room_at(point(flight.at), level + 1)
        return above is not None and above.kind == "stairway"

    dead_ends = {flight.id for flight in mansion.stairs if flight.level == level - 1 and not runs_through(flight)}
    result = remove_items(mansion, dead_ends)
    if level == 0:  # the rooms that come down to the ground keep their wooden floors
        result = replace_items(result, *(replace(room, floor=room.flooring) for room in plan.rooms(1)))

    def new_number(old: int) -> int | None:
        if old == level:
            return None
        if level >= 0:
            return old - 1 if old > level else old
        return old + 1 if old < level else old

    left = {0, *(new for old in plan.levels if (new := new_number(old)) is not None)}
    return keep_levels(_renumber_all(result, new_number), left)
