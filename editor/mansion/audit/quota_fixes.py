"""The fixes for rooms that are missing, and for rooms that are too many."""

from dataclasses import replace
from functools import partial

from mansion.audit import fixes
from mansion.audit.bill import bill_of, price_of
from mansion.audit.extensions import Site, find_sites
from mansion.audit.finding import Fix
from mansion.edit.items import IdGenerator, set_fields
from mansion.edit.openings import put_opening
from mansion.edit.polygons import outline_of
from mansion.edit.rooms import DEFAULT_SIZE, add_room
from mansion.geometry.plane import pair, point
from mansion.model.items import Opening, Room, item_points
from mansion.model.kinds import RoomKind
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan, plan_of
from mansion.words import counted, spaced, with_article

_SIZES: dict[RoomKind, complex] = {"toilet": 2 + 2j, "generator_room": 3 + 3j}
_MOST_AT_ONCE = 6
_LONGEST_NAME = 16
_LONGEST_LABEL = 37
"""A button with more characters than this would not fit the Findings panel."""


def rooms_counted(count: int, kind: str) -> str:
    """A number of rooms of a kind in words, such as "2 guest rooms"."""
    return counted(count, spaced(kind), "barracks" if kind == "barracks" else "")


def build_rooms(plan: Plan, kind: RoomKind, count: int = 1, level: int = 0) -> Fix | None:
    """The fix that builds up to `count` rooms onto a level, each with a door, as far as space and money allow."""
    sites = find_sites(plan, level, _SIZES.get(kind, DEFAULT_SIZE), min(count, _MOST_AT_ONCE))
    if not sites:
        return None
    each = _most_it_costs(plan, Room(id=kind, kind=kind, level=level, outline=outline_of(sites[0].corners)))
    while sites and not _can_afford(plan, each * len(sites)):
        sites.pop()
    if not sites:
        return None
    what = with_article(spaced(kind)) if len(sites) == 1 else rooms_counted(len(sites), kind)
    label = f"Add {what} beside {plan.name_of(sites[0].host)}"
    if len(sites) > 1 or len(label) > _LONGEST_LABEL:
        label = f"Add {what} to the house"
    if kind == "master_bedroom" and plan.treasures and not plan.treasure_rooms:
        label = "Add one, and put the treasure in it"
    return Fix(label, partial(_with_rooms, plan.mansion, kind, sites))


def _most_it_costs(plan: Plan, room: Room) -> float:
    """The dollars for a room with its door, all of its windows, and the generator of a generator room."""
    rules = plan.rules
    windows = max(0, rules["new_room.windows"] * rules["openings.window.price"])
    generator = rules["fixtures.generator.price"] if room.kind == "generator_room" else 0
    return price_of(room, rules) + rules["openings.door.price"] + windows + generator


def _can_afford(plan: Plan, price: float) -> bool:
    """Whether spending so much would not be what breaks the budget."""
    left = bill_of(plan).left
    return left is None or left < 0 or price <= left


def _short_name(plan: Plan, room: Room) -> str:
    name = plan.name_of(room)
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _with_rooms(mansion: Mansion, kind: RoomKind, sites: list[Site]) -> Mansion:
    """The mansion with a room and its door on each site, and with what the rules demand in a room of that kind."""
    for site in sites:
        ids, level = IdGenerator(mansion), site.host.level
        room = Room(id=ids.fresh(kind), kind=kind, level=level, outline=outline_of(site.corners))
        mansion = add_room(mansion, room)
        door = Opening(id="door", kind="door", at=pair(site.door), level=level)
        mansion = put_opening(mansion, replace(door, id=IdGenerator(mansion).fresh_like(door)))
        if kind == "generator_room":
            mansion = fixes.add_fixture(mansion, "generator", room)
        if (plan := plan_of(mansion)).treasures and plan.treasure_rooms == [room]:
            mansion = fixes.move_treasure(mansion, room)
    return mansion


def keep_one(plan: Plan, rooms: list[Room]) -> Fix | None:
    """The fix that leaves one of several rooms of a kind, and makes the others bedrooms or hallways.

    The one with the treasure is kept, or else one that guests walk to. There is no fix if they need different rooms.
    """
    needed = [plan.room_of(treasure) for treasure in plan.treasures]
    for civilian in plan.mansion.civilians:
        if civilian.route.kind == "view_trophy":
            *_, (at, level) = item_points(civilian)
            needed.append(plan.room_at(point(at), level))
    kept, *also_needed = [room for room in rooms if room in needed] or rooms[:1]
    others = [room for room in rooms if room != kept]
    kind: RoomKind = "bedroom" if kept.kind == "master_bedroom" else "hallway"
    dearer_by = plan.rules[f"rooms.{kind}.price"] - plan.rules[f"rooms.{kept.kind}.price"]
    if also_needed or not _can_afford(plan, dearer_by * len(others)):
        return None
    label = f"Make {_short_name(plan, others[0])} a {kind}" if len(others) == 1 else f"Make all but one {kind}s"
    return Fix(label, partial(set_fields, plan.mansion, others, kind=kind))
