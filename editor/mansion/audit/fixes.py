"""The obvious ways to mend a finding."""

from dataclasses import replace
from functools import partial

import shapely

from mansion.audit.finding import Fix
from mansion.edit.items import Ids, added, changed, removed
from mansion.edit.openings import nearest_seat, placed, seat, window_place
from mansion.geometry.plane import pair
from mansion.model.items import Fixture, Item, Opening, Room, Stairs
from mansion.model.mansion import Mansion
from mansion.model.values import FixtureKind
from mansion.plan.layout import Wall
from mansion.plan.plan import Plan, plan_of


def removal(mansion: Mansion, item: Item) -> Fix:
    return Fix("Remove it", partial(removed, mansion, {item.id}))


def with_fixture(mansion: Mansion, kind: FixtureKind, room: Room) -> Mansion:
    at = plan_of(mansion).footing(room.level).free_spot(room)
    return added(mansion, Fixture(id=Ids(mansion).fresh(kind), kind=kind, at=pair(at), level=room.level))


def with_treasure_in(mansion: Mansion, room: Room) -> Mansion:
    """With one treasure, in that room."""
    plan = plan_of(mansion)
    kept = next((each for each in plan.treasures if plan.room_of(each) == room), None)
    if not kept:
        at = pair(plan.footing(room.level).free_spot(room))
        kept = replace(plan.treasures[0], at=at, level=room.level)
    return added(removed(mansion, {each.id for each in plan.treasures}), kept)


def _moving(mansion: Mansion, opening: Opening, label: str, place: complex | None) -> Fix:
    """An opening that has no place to go to can only be removed, and the label must say so."""
    if place is None:
        return removal(mansion, opening)
    return Fix(label, partial(changed, mansion, [opening], at=pair(place)))


def into_a_wall(mansion: Mansion, opening: Opening) -> Fix:
    return _moving(mansion, opening, "Fit it into a wall", nearest_seat(mansion, opening, within=4))


def to_the_outside(mansion: Mansion, window: Opening, rooms: list[Room]) -> Fix:
    places = (window_place(mansion, room, window.width) for room in rooms)
    return _moving(mansion, window, "Move it outside", next((at for at in places if at is not None), None))


def door_in(plan: Plan, level: int, walls: list[Wall]) -> Fix | None:
    """A door in the first of those walls that can take one, in a window's place if need be."""
    door = Opening(id="door", kind="door", at=(0, 0), level=level)
    windows = {opening.id for opening in plan.openings(level) if opening.kind == "window"}
    for ignore in (set(), windows):
        for wall in walls:
            if (at := seat(plan.storey(level), [wall], wall.middle, door.width, ignore, step=0.5)) is not None:
                return Fix("Add a door", partial(_with_door, plan.mansion, replace(door, at=pair(at))))
    return None


def _with_door(mansion: Mansion, door: Opening) -> Mansion:
    return placed(mansion, replace(door, id=Ids(mansion).like(door)))


def flights_between_stairways(plan: Plan, levels: list[int]) -> Fix | None:
    """Stairs up from each of those levels, if each has a stairway with another above it."""
    ids, flights = Ids(plan.mansion), []
    for level in levels:
        lower, upper = (
            shapely.union_all([plan.layout(each).shape(room) for room in plan.rooms(each) if room.kind == "stairway"])
            for each in (level, level + 1)
        )
        both = lower.intersection(upper)
        if not both.area:
            return None
        middle = both.representative_point()
        flights.append(Stairs(id=ids.fresh("stairs"), level=level, at=pair(complex(middle.x, middle.y))))
    return Fix("Add the stairs", partial(added, plan.mansion, *flights))
