"""Adding, naming, copying and removing levels. The ground floor is always level 0."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from mansion.edit.clipboard import fragment, pasted
from mansion.edit.items import Ids, added, removed, swapped
from mansion.edit.rooms import with_flight
from mansion.geometry.plane import point
from mansion.model.items import Civilian, Fixture, Guard, Item, Room, Stairs, ThiefRoute, levels_of, stops
from mansion.model.mansion import Mansion
from mansion.model.routes import Line, as_waypoints, with_stops
from mansion.plan.plan import plan_of


def described(mansion: Mansion, level: int, **values: Any) -> Mansion:
    """With a level's `name` or `tracing` changed."""
    infos = [info for info in mansion.levels if info.level != level] + [replace(mansion.level_info(level), **values)]
    return replace(mansion, levels=tuple(sorted(infos, key=lambda info: info.level)))


def _renumbered(item: Item, new: Callable[[int], int | None]) -> Item | None:
    """The item on its new level, or None if that level is gone."""
    if isinstance(item, Civilian | Guard | ThiefRoute):
        left = [(at, level) for at, old in stops(item) if (level := new(old)) is not None]
        if len(left) < (2 if isinstance(item, ThiefRoute) or isinstance(item.route, Line) else 1):
            return None
        home = left[0][1] if (own := new(item.level)) is None else own
        if isinstance(item, ThiefRoute):
            return replace(item, level=home, points=as_waypoints(left, home))
        return replace(item, level=home, route=with_stops(item.route, left, home))
    if (level := new(item.level)) is None:
        return None
    if isinstance(item, Room) and level == 0 != item.level:
        return replace(item, level=level, floor=item.flooring)
    return replace(item, level=level)


def _all_renumbered(mansion: Mansion, new: Callable[[int], int | None]) -> Mansion:
    items = {item.id: _renumbered(item, new) for item in mansion.items}
    result = removed(swapped(mansion, *filter(None, items.values())), {key for key, item in items.items() if not item})
    infos = [replace(info, level=level) for info in mansion.levels if (level := new(info.level)) is not None]
    return replace(result, levels=tuple(infos))


def _opened_above(mansion: Mansion, level: int) -> tuple[Mansion, int]:
    """With an empty level just above this one, and its number. Levels move away from the ground to make room."""
    if level >= 0:
        return described(_all_renumbered(mansion, lambda old: old + (old > level)), level + 1), level + 1
    return described(_all_renumbered(mansion, lambda old: old - (old <= level)), level), level


def inserted_above(mansion: Mansion, level: int) -> tuple[Mansion, int]:
    """With a new level, and its number. Stairs that passed through gain a stairway and a second flight."""
    result, new = _opened_above(mansion, level)
    for flight in [flight for flight in result.stairs if flight.level == new - 1]:
        plan, ids = plan_of(result), Ids(result)
        below = plan.room_at(point(flight.at), flight.level)
        if below and not plan.room_at(point(flight.at), new):
            result = added(result, replace(below, id=ids.like(below), level=new))
        result = added(result, replace(flight, id=ids.like(flight), level=new))
    return result, new


def duplicated(mansion: Mansion, level: int) -> tuple[Mansion, int]:
    """With a copy of a level just above it, or below a cellar, joined to it by each stairway. The treasure stays one."""
    result, new = _opened_above(mansion, level if level >= 0 else level - 1)
    originals = [
        item.id
        for item in result.items
        if levels_of(item) == {level} and not (isinstance(item, Fixture) and item.kind == "treasure")
    ]
    result, _ = pasted(result, fragment(result, originals, contents=False), 0, new - level)
    cut = [flight for flight in result.stairs if flight.level == (level if level >= 0 else new - 1)]
    ids = Ids(result)
    result = added(result, *(replace(flight, id=ids.like(flight), level=flight.level + 1) for flight in cut))
    for room in plan_of(result).rooms(level):
        if room.kind == "stairway" and not any(
            plan_of(result).room_at(point(flight.at), level) == room for flight in cut
        ):
            result = with_flight(result, room, min(level, new))
    return result, new


def without_level(mansion: Mansion, level: int) -> Mansion:
    """The levels beyond it close up. Stairs that ran straight through it become one flight; the others go."""
    plan = plan_of(mansion)

    def runs_through(flight: Stairs) -> bool:
        above = plan.room_at(point(flight.at), level + 1)
        return above is not None and above.kind == "stairway"

    result = removed(
        mansion, {flight.id for flight in mansion.stairs if flight.level == level - 1 and not runs_through(flight)}
    )
    if level >= 0:
        return _all_renumbered(result, lambda old: None if old == level else old - (old > level))
    return _all_renumbered(result, lambda old: None if old == level else old + (old < level))
