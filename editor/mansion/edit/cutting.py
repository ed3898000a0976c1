"""A room cuts its place out of the rooms that it lies over."""

from collections.abc import Collection

import shapely

from mansion.caching import cached
from mansion.edit.contents import Interior, with_islands
from mansion.edit.items import IdGenerator, add_items, remove_items, replace_items
from mansion.edit.openings import move_covered_windows, refit_openings
from mansion.edit.polygons import outline_shape, rooms_from, shared_area, with_pieces
from mansion.edit.reconnecting import give_way_in, reconnect
from mansion.edit.rehousing import rehouse
from mansion.geometry.plane import TOLERANCE
from mansion.model.extent import box_of
from mansion.model.items import Fixture, Light, Room
from mansion.model.mansion import Mansion
from mansion.plan.plan import on_level, plan_of


def rooms_under(mansion: Mansion, cutter: Room, apart_from: Collection[str] = ()) -> list[Room]:
    """The other rooms that share floor with a room's outline, those that share the most first."""
    box = box_of(cutter).grown(-TOLERANCE)
    others = (
        room for room in on_level(mansion.rooms, cutter.level) if room.id != cutter.id and room.id not in apart_from
    )
    areas = {room: shared_area(cutter, room) for room in others if box.meets(box_of(room))}
    return sorted(filter(areas.__getitem__, areas), key=areas.__getitem__, reverse=True)


@cached
def cut_to_fit(before: Mansion, after: Mansion, ids: Collection[str]) -> Mansion:
    """Cut the places of some rooms out of all others. `before` is the mansion before they were drawn or moved there.

    A room that lies wholly inside another is an island, and neither is cut. Each room that loses floor keeps its
    things, and stays joined to the rooms that it was joined to.
    """
    ids = {*ids, *_carried_islands(before, after, ids)}
    cutters = [room for room in after.rooms if room.id in ids]
    result, fresh = after, IdGenerator(after)
    losers: set[str] = set()
    parts: dict[str, str] = {}
    for cutter in cutters:
        under = rooms_under(result, cutter, ids)
        islands = _islands_of(cutter, under)
        for room in (each for each in under if each not in islands):
            losers.add(room.id)
            left = outline_shape(room).difference(outline_shape(cutter))
            if isinstance(left, shapely.Polygon) and left.interiors:
                continue  # the cutter is an island in it
            pieces = rooms_from(room, left, fresh)
            result = with_pieces(result, room, pieces)
            parts |= {piece.id: room.id for piece in pieces[1:]}
    if not losers:
        return after
    was = plan_of(before)
    parts = {part: whole for part, whole in parts.items() if {part, whole} <= plan_of(result).items.keys()}
    result = move_covered_windows(before, refit_openings(before, result), drop=True)
    result = reconnect(was, result, losers.union(ids), cutters, parts)
    for cutter in cutters:
        result = give_way_in(result, cutter, losers)
    rooms = [room for room in before.rooms if room.id in losers]
    return _treasure_kept(after, rehouse(was, result, rooms, settled_in=parts), cutters)


def cut_overlaps(mansion: Mansion, ids: Collection[str]) -> Mansion:
    """Cut to fit when it is no longer known how the rooms came to overlap. What stands in those rooms is theirs."""
    cutters = add_items(Mansion(), *(room for room in mansion.rooms if room.id in ids))
    things: tuple[Light | Fixture, ...] = (*mansion.lights, *mansion.fixtures)
    inside = Interior(plan_of(cutters), cutters.rooms).rooms_at((thing.at, thing.level) for thing in things)
    theirs = {thing.id for thing in things if (thing.at, thing.level) in inside}
    return cut_to_fit(remove_items(mansion, {*ids, *theirs}), mansion, ids)


def _carried_islands(before: Mansion, after: Mansion, ids: Collection[str]) -> set[str]:
    """The ids of the islands that were moved along with those rooms."""
    was = plan_of(before)
    islands = with_islands(was, was.items.keys() & ids).difference(ids)
    return {room.id for room in after.rooms if room.id in islands and room != was.items[room.id]}


def _islands_of(cutter: Room, under: list[Room]) -> list[Room]:
    """The rooms that lie wholly inside the cutter, unless they would leave it no floor, or a floor in pieces."""
    inside = [room for room in under if outline_shape(cutter).buffer(TOLERANCE).covers(outline_shape(room))]
    floor = outline_shape(cutter).difference(shapely.union_all([*map(outline_shape, inside)])).buffer(-0.2)
    return inside if isinstance(floor, shapely.Polygon) and not floor.is_empty else []


def _treasure_kept(after: Mansion, result: Mansion, cutters: list[Room]) -> Mansion:
    """A vault that is drawn round the treasure keeps it, if that is where the treasure belongs."""
    plan = plan_of(result)
    homes = [room for room in cutters if room in plan.treasure_rooms]
    return replace_items(result, *(each for each in plan_of(after).treasures if plan.room_of(each) in homes))
