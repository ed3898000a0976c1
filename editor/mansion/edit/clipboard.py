"""Copying items out of one mansion and into another. What is copied is itself a small mansion."""

from collections.abc import Collection
from dataclasses import replace

from mansion.edit.contents import interior
from mansion.edit.items import Ids, added, removed
from mansion.edit.moving import Motion, carried
from mansion.edit.openings import reseated, slid_into_wall, uncovered
from mansion.model.items import Civilian, Guard, Item, Opening, Room, ThiefRoute, stops
from mansion.model.mansion import Mansion
from mansion.model.routes import as_waypoints, with_stops
from mansion.plan.plan import plan_of


def fragment(mansion: Mansion, ids: Collection[str], *, contents: bool = True) -> Mansion:
    """Those items alone. With `contents`, a room brings its openings and what stands in it."""
    wanted = set(ids)
    if contents:
        inside = interior(plan_of(mansion), ids)
        wanted |= {item.id for item in inside.contents()} | {opening.id for opening, _ in inside.openings()}
    return added(Mansion(), *(item for item in mansion.items if item.id in wanted))


def _raised(item: Item, levels: int) -> Item:
    level = item.level + levels
    points = [(at, own + levels) for at, own in stops(item)]
    if isinstance(item, ThiefRoute):
        return replace(item, level=level, points=as_waypoints(points, level))
    if isinstance(item, Civilian | Guard):
        return replace(item, level=level, route=with_stops(item.route, points, level))
    if isinstance(item, Room) and replace(item, level=level).flooring != item.flooring:
        return replace(item, level=level, floor=item.flooring)
    return replace(item, level=level)


def pasted(mansion: Mansion, piece: Mansion, shift: complex, levels: int) -> tuple[Mansion, list[str]]:
    """With a copy of the piece, shifted and that many levels up, and the ids of the new items."""
    ids = Ids(mansion)
    copies = [replace(_raised(carried(item, Motion(shift)), levels), id=ids.like(item)) for item in piece.items]
    result = added(mansion, *copies)
    if piece.rooms:
        # A copied room brings the doors that it shared. Where the wall has that door already, one is enough.
        known = {(opening.level, opening.at, opening.kind) for opening in mansion.openings}
        twins = {new.id for new in copies if isinstance(new, Opening) and (new.level, new.at, new.kind) in known}
        result = uncovered(mansion, removed(result, twins), drop=False)
        alone = added(Mansion(), *copies)
        result = uncovered(alone, result, drop=False)
    else:
        for opening in (item for item in copies if isinstance(item, Opening)):
            result = slid_into_wall(result, opening, within=2)
    result = reseated(mansion, result)
    return result, [item.id for item in copies if item.id in plan_of(result).items]
