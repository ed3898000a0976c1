"""The obvious ways to mend a finding."""

from dataclasses import replace
from functools import partial

import shapely

from mansion.audit.finding import Fix
from mansion.edit.items import Ids, added, removed
from mansion.edit.openings import moved_outside, placed, seat, slid_into_wall
from mansion.errors import MansionError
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


def in_a_wall_or_gone(mansion: Mansion, opening: Opening) -> Mansion:
    result = slid_into_wall(mansion, opening, within=4)
    return removed(mansion, {opening.id}) if result is mansion else result


def outside_or_gone(mansion: Mansion, window: Opening, rooms: list[Room]) -> Mansion:
    return moved_outside(mansion, window, rooms) or removed(mansion, {window.id})


def with_door(mansion: Mansion, level: int, walls: list[Wall]) -> Mansion:
    """With a door in the first of those walls that can take one."""
    storey = plan_of(mansion).storey(level)
    door = Opening(id=Ids(mansion).fresh("door"), kind="door", at=(0, 0), level=level)
    windows = [gap.opening.id for gap in storey.gaps.values() if gap.opening.kind == "window"]
    for ignore in ((), windows):
        for wall in walls:
            if (at := seat(storey, [wall], wall.middle, door.width, ignore, step=0.5)) is not None:
                return placed(mansion, replace(door, at=pair(at)))
    raise MansionError("none of its walls has room for a door")


def flight_between_stairways(plan: Plan, level: int) -> Fix | None:
    """Stairs up from a level, if it has a stairway with another above it."""
    lower, upper = (
        shapely.union_all([plan.layout(each).shape(room) for room in plan.rooms(each) if room.kind == "stairway"])
        for each in (level, level + 1)
    )
    both = lower.intersection(upper)
    if not both.area:
        return None
    middle = both.representative_point()
    flight = Stairs(id=Ids(plan.mansion).fresh("stairs"), level=level, at=pair(complex(middle.x, middle.y)))
    return Fix("Add the stairs", partial(added, plan.mansion, flight))
