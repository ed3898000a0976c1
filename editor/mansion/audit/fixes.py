"""The obvious ways to mend a finding."""

from dataclasses import replace
from functools import partial

import shapely

from mansion.audit.finding import Fix
from mansion.edit.items import IdGenerator, add_items, remove_items, set_fields
from mansion.edit.openings import fit_opening, nearest_free_place, place_for_window, put_opening
from mansion.geometry.plane import pair
from mansion.model.fixture_kinds import FixtureKind
from mansion.model.items import Fixture, Item, Opening, Room, Stairs
from mansion.model.mansion import Mansion
from mansion.plan.layout import Wall
from mansion.plan.plan import Plan, plan_of


def remove(mansion: Mansion, item: Item) -> Fix:
    """The fix that removes an item."""
    return Fix("Remove it", partial(remove_items, mansion, {item.id}))


def add_fixture(mansion: Mansion, kind: FixtureKind, room: Room) -> Mansion:
    """The mansion with a new fixture at a free spot in a room."""
    at = plan_of(mansion).walk_map(room.level).free_spot(room)
    return add_items(mansion, Fixture(id=IdGenerator(mansion).fresh(kind), kind=kind, at=pair(at), level=room.level))


def move_treasure(mansion: Mansion, room: Room) -> Mansion:
    """The mansion with just one treasure, which is in that room."""
    plan = plan_of(mansion)
    kept = next((each for each in plan.treasures if plan.room_of(each) == room), None)
    if not kept:
        at = pair(plan.walk_map(room.level).free_spot(room))
        kept = replace(plan.treasures[0], at=at, level=room.level)
    return add_items(remove_items(mansion, {each.id for each in plan.treasures}), kept)


def _move_or_remove(mansion: Mansion, opening: Opening, label: str, place: complex | None) -> Fix:
    """An opening that has no place to go to can only be removed, and the label must say so."""
    if place is None:
        return remove(mansion, opening)
    return Fix(label, partial(set_fields, mansion, [opening], at=pair(place)))


def fit_into_wall(mansion: Mansion, opening: Opening) -> Fix:
    """The fix that moves an opening to the nearest free place in a wall."""
    return _move_or_remove(mansion, opening, "Fit it into a wall", nearest_free_place(mansion, opening, within=4))


def move_to_outside_wall(mansion: Mansion, window: Opening, rooms: list[Room]) -> Fix:
    """The fix that moves a window to an outside wall of one of those rooms."""
    places = (place_for_window(mansion, room, window.width) for room in rooms)
    return _move_or_remove(mansion, window, "Move it outside", next((at for at in places if at is not None), None))


def add_door(plan: Plan, level: int, walls: list[Wall]) -> Fix | None:
    """A door in the first of those walls that can take one, in a window's place if need be."""
    door = Opening(id="door", kind="door", at=(0, 0), level=level)
    windows = {opening.id for opening in plan.openings(level) if opening.kind == "window"}
    for ignore in (set(), windows):
        for wall in walls:
            if (at := fit_opening(plan.storey(level), [wall], wall.middle, door.width, ignore, step=0.5)) is not None:
                return Fix("Add a door", partial(_with_door, plan.mansion, replace(door, at=pair(at))))
    return None


def _with_door(mansion: Mansion, door: Opening) -> Mansion:
    return put_opening(mansion, replace(door, id=IdGenerator(mansion).fresh_like(door)))


def add_stairs(plan: Plan, levels: list[int]) -> Fix | None:
    """Stairs up from each of those levels, if each has a stairway with another above it."""
    ids, flights = IdGenerator(plan.mansion), []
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
    return Fix("Add the stairs", partial(add_items, plan.mansion, *flights))
