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
    """With a level's `name` or `tracing` changed."""
    infos = [info for info in mansion.levels if info.level != level] + [replace(mansion.level_info(level), **values)]
    return replace(mansion, levels=tuple(sorted(infos, key=lambda info: info.level)))


def _all_renumbered(mansion: Mansion, new: Callable[[int], int | None]) -> Mansion:
    items = {item.id: renumber_levels(item, new) for item in mansion.items}
    result = remove_items(
        replace_items(mansion, *filter(None, items.values())), {key for key, item in items.items() if not item}
    )
    infos = [replace(info, level=level) for info in mansion.levels if (level := new(info.level)) is not None]
    return replace(result, levels=tuple(infos))


def _opened_above(mansion: Mansion, level: int) -> tuple[Mansion, int]:
    """With an empty level just above this one, and its number. Levels move away from the ground to make room."""
    if level >= 0:
        return set_level_info(_all_renumbered(mansion, lambda old: old + (old > level)), level + 1), level + 1
    return set_level_info(_all_renumbered(mansion, lambda old: old - (old <= level)), level), level


def insert_level_above(mansion: Mansion, level: int) -> tuple[Mansion, int]:
    """With a new level, and its number. Stairs that passed through gain a stairway and a second flight."""
    result, new = _opened_above(mansion, level)
    for flight in [flight for flight in result.stairs if flight.level == new - 1]:
        plan, ids = plan_of(result), IdGenerator(result)
        below = plan.room_at(point(flight.at), flight.level)
        if below and not plan.room_at(point(flight.at), new):
            result = add_items(result, replace(below, id=ids.like(below), level=new))
        result = add_items(result, replace(flight, id=ids.like(flight), level=new))
    return result, new


def _is_copied(plan: Plan, item: Item, level: int) -> bool:
    """The treasure stays one, and the grounds are only on the ground."""
    if levels_of(item) != {level} or (isinstance(item, Fixture) and item.traits.is_treasure):
        return False
    return isinstance(item, Room | Opening) or all(plan.room_at(point(at), level) for at, _ in item_points(item))


def duplicate_level(mansion: Mansion, level: int) -> tuple[Mansion, int]:
    """With a copy of a level just above it, or below a cellar, joined to it by each stairway."""
    result, new = _opened_above(mansion, level if level >= 0 else level - 1)
    originals = [item.id for item in result.items if _is_copied(plan_of(result), item, level)]
    result, _ = paste_items(result, copy_items(result, originals, contents=False), 0, new - level)
    cut = [flight for flight in result.stairs if flight.level == new - 1]
    plan, ids = plan_of(result), IdGenerator(result)
    served = [plan.room_at(point(flight.at), level) for flight in cut]
    result = add_items(result, *(replace(flight, id=ids.like(flight), level=new) for flight in cut))
    for room in plan.rooms(level):
        if room.kind == "stairway" and room not in served:
            result = add_flight(result, room, min(level, new))
    return result, new


def delete_level(mansion: Mansion, level: int) -> Mansion:
    """The levels beyond it close up. Stairs that ran straight through it become one flight; the others go."""
    plan = plan_of(mansion)

    def runs_through(flight: Stairs) -> bool:
        above = plan.room_at(point(flight.at), level + 1)
        return above is not None and above.kind == "stairway"

    result = remove_items(
        mansion, {flight.id for flight in mansion.stairs if flight.level == level - 1 and not runs_through(flight)}
    )
    if level == 0:  # the rooms that come down to the ground keep their wooden floors
        result = replace_items(result, *(replace(room, floor=room.flooring) for room in plan.rooms(1)))

    def closed_up(old: int) -> int | None:
        return None if old == level else old - (old > level >= 0) + (old < level < 0)

    left = {0, *(new for old in plan.levels if (new := closed_up(old)) is not None)}
    return keep_levels(_all_renumbered(result, closed_up), left)
