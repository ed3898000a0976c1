"""Plans new rooms within the outline of a level of any house, or of the part that is not locked."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random
from typing import Any

import shapely

from mansion.edit.contents import Interior
from mansion.edit.items import IdGenerator, add_items, remove_items, replace_items
from mansion.edit.polygons import corners_of, outline_of
from mansion.edit.stairs import flight_shape
from mansion.errors import MansionError
from mansion.generate.plans.adjacency import CIRCULATION, Adjacency
from mansion.generate.plans.assigning import assign_purposes
from mansion.generate.plans.flooring import lay_floors
from mansion.generate.plans.naming import name_rooms
from mansion.generate.plans.openings import add_openings
from mansion.generate.plans.partitioning import Partition, partition
from mansion.generate.plans.purposes import purpose_key
from mansion.generate.plans.treasure import place_treasure
from mansion.geometry.plane import TOLERANCE, as_shape, pair, point, to_xy
from mansion.geometry.rectangles import rectangle_corners
from mansion.model.extent import check_limits
from mansion.model.items import Fixture, Light, Room, levels_of
from mansion.model.kinds import RoomKind
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan
from mansion.words import listed, spaced

_AREAS = (30, 26, 28, 30, 24, 20, 16, 13)
"""The square inches of a room, in each plan that is tried. The later are for when the earlier hold too few."""
_CANDIDATES, _AREA_OF_CANDIDATES = 5, 2000
"""How many plans are made, of which the best is kept. There are fewer if they would pass so many square inches."""
_LEAST_HOUSE = 80
"""The square inches from which a top floor gains the master bedroom that its house lacks."""
_LARGEST_FLOOR = 6000
"""The most square inches that can be divided at once."""
_LAVISHNESS = 0.5
"""How fine the new rooms' floors are, from 0 to 1."""
_KEPT_KINDS = (
    "master_bedroom",
    "trophy_room",
    "vault",
    "kitchen",
    "generator_room",
    "barracks",
    "bedroom",
    "guest_room",
)
"""The kinds of which there are no fewer afterwards, since rules and routes count on them."""


def divide_level(mansion: Mansion, level: int, seed: int = 0, locked: Collection[str] = ()) -> Mansion:
    """Replace a level's rooms with new ones in the same outline, which have doors and windows but no furniture.

    Items whose ids are `locked` stay. So do courtyards, stairways with stairs, and the rooms beside a locked door.
    Figures keep their routes, which may not suit the new rooms.
    """
    plan = Plan(mansion)
    plan.require_level(level)
    doors = (gap for id, gap in plan.storey(level).gaps.items() if id in locked and len(gap.wall.rooms) == 2)
    flights = (flight for flight in mansion.stairs if level in levels_of(flight))
    stairways = (plan.room_at(point(flight.at), level) for flight in flights)
    kept = {*locked, *(room.id for gap in doors for room in gap.wall.rooms)}
    kept |= {room.id for room in stairways if room and room.kind == "stairway"}
    if not (rooms := [room for room in plan.rooms(level) if room.id not in kept and room.indoors]):
        raise MansionError(f"{mansion.level_name(level)} has no room that may be changed; draw or unlock one")
    return _divided(plan, rooms, locked, Random(f"{seed}:divide"))


def _divided(plan: Plan, old: Sequence[Room], locked: Collection[str], random: Random) -> Mansion:
    level, layout = old[0].level, plan.layout(old[0].level)
    floor = shapely.union_all([layout.shape(room) for room in old]).simplify(TOLERANCE / 10)
    if floor.area > _LARGEST_FLOOR:
        raise MansionError(f"at most {_LARGEST_FLOOR:,} square inches can be divided at once; draw some walls first")
    cleared = _cleared(plan, old, locked)
    beside = [layout.shape(room) for room in cleared.rooms if room.level == level and room.kind in CIRCULATION]
    ways = shapely.union_all([shape for shape in beside if shape.intersection(floor.buffer(TOLERANCE)).length > 3])
    needs = [room.kind for room in old if room.kind in _KEPT_KINDS]
    if floor.area >= _LEAST_HOUSE and all(room.kind != "master_bedroom" for room in plan.mansion.rooms):
        needs += ["master_bedroom"] if level == max(room.level for room in plan.mansion.rooms) else []
    lacks_toilet = all((room.kind, room.level) != ("toilet", level) for room in cleared.rooms)
    found: list[tuple[float, Mansion]] = []
    unmet: list[str] = []
    for area in _AREAS:
        cut = partition(floor, ways, _obstacles(cleared, level), area, random, needs_closet=lacks_toilet)
        if len(cut.rooms) + len(cut.corridors) > 1:
            shell, free = _with_rooms(cleared, cut, level)
            chosen = assign_purposes(Adjacency(Plan(shell)), free, needs, _wishes(shell, needs, level), random)
            if not (unmet := chosen.unmet):
                found.append(((cut.cost + chosen.misfit) / len(cut.rooms), replace_items(shell, *chosen.rooms)))
        if len(found) >= min(_CANDIDATES, _AREA_OF_CANDIDATES / floor.area):
            break
    if not found:
        lacking = f" and still hold the {listed(map(spaced, dict.fromkeys(unmet)))}" if unmet else ""
        raise MansionError(f"there is too little floor to divide into rooms{lacking}; make it larger")
    mansion = min(found, key=lambda each: each[0])[1]
    ids = {room.id for room in mansion.rooms} - {room.id for room in cleared.rooms}
    mansion = add_openings(lay_floors(name_rooms(mansion, ids, random), _LAVISHNESS, ids), ids, random)
    mansion = _with_generators(plan, place_treasure(mansion, locked))
    check_limits(mansion)
    return mansion


def _cleared(plan: Plan, old: Sequence[Room], locked: Collection[str]) -> Mansion:
    """The mansion without some rooms, their own openings, and their furniture and lights."""
    inside = Interior(plan, old)
    things = (item for item in inside.contents() if isinstance(item, Fixture | Light))
    own = (opening for opening, sharers in inside.openings() if not sharers)
    going = {item.id for item in (*things, *own)} - {*locked, *(treasure.id for treasure in plan.treasures)}
    return remove_items(plan.mansion, inside.ids | going)


def _obstacles(cleared: Mansion, level: int) -> Any:
    """The stairs, openings and furniture that stay on a level, as one shape."""
    shapes = [flight_shape(flight).buffer(0.3) for flight in cleared.stairs if level in levels_of(flight)]
    shapes += [as_shape(point(each.at)).buffer(each.width / 2) for each in cleared.openings if each.level == level]
    for piece in (each for each in cleared.fixtures if each.level == level and each.is_rectangle):
        corners = rectangle_corners(point(piece.at), piece.size, piece.angle)
        shapes.append(shapely.Polygon(to_xy(corners)).buffer(-2 * TOLERANCE))
    return shapely.union_all(shapes)


def _with_rooms(cleared: Mansion, cut: Partition, level: int) -> tuple[Mansion, list[str]]:
    """The mansion with a partition's rooms, and the ids of those that have no use yet."""
    ids, flights = IdGenerator(cleared), [each for each in cleared.stairs if level in levels_of(each)]
    has_foyer = any(room.kind == "foyer" for room in cleared.rooms)
    foyer = _best_foyer(cleared, cut) if level == 0 and not has_foyer and len(cut.rooms) > 2 else None
    rooms = []
    for place, shape in enumerate((*cut.corridors, *cut.rooms)):
        kind: RoomKind = "corridor" if place < len(cut.corridors) else "foyer" if shape is foyer else "hallway"
        if any(shape.contains(as_shape(point(flight.at))) for flight in flights):
            kind = "stairway"
        rooms.append(Room(id=ids.fresh("room"), kind=kind, level=level, outline=outline_of(corners_of(shape))))
    return add_items(cleared, *rooms), [room.id for room in rooms if room.kind == "hallway"]


def _best_foyer(cleared: Mansion, cut: Partition) -> Any:
    """The room on the outside that is nearest to the middle of the south front, and best opens off a corridor."""
    house = shapely.union_all([Plan(cleared).layout(0).footprint, *cut.corridors, *cut.rooms]).buffer(TOLERANCE)
    west, _, east, south = house.bounds
    edge = house.boundary.buffer(3 * TOLERANCE)
    ways = shapely.union_all(cut.corridors).buffer(TOLERANCE)

    def remoteness(room: Any) -> float:
        is_apart = room.boundary.intersection(ways).length < 1.5
        return round(
            float(
                abs(room.centroid.x - (west + east) / 2)
                + (south - room.bounds[3]) / 2
                + 3 * is_apart
                + 3 * (room.area < 18)
            ),
            3,
        )

    return min(
        (room for room in cut.rooms if room.boundary.intersection(edge).length > 2), key=remoteness, default=None
    )


def _wishes(mansion: Mansion, needs: Sequence[str], level: int) -> list[str]:
    """The rooms that the house still lacks, the most wanted first."""
    has = {*needs, *map(purpose_key, mansion.rooms)}
    wishes = [*(["kitchen", "drawing room", "dining room"] if level == 0 else []), "bedroom"]
    return [key for key in wishes if key not in has]


def _with_generators(before: Plan, mansion: Mansion) -> Mansion:
    """The mansion with a generator in its generator room again, if it lost the one that it had."""
    lost = [each for each in before.mansion.fixtures if each.traits.is_generator]
    room = next((room for room in mansion.rooms if room.kind == "generator_room"), None)
    if not (lost and room) or any(each.traits.is_generator for each in mansion.fixtures):
        return mansion
    at = Plan(mansion).walk_map(room.level).free_spot(room)
    return add_items(mansion, replace(lost[0], level=room.level, at=pair(at)))
