"""Copying items out of one mansion and into another. What is copied is itself a small mansion."""

from collections.abc import Collection
from dataclasses import replace

from mansion.edit.contents import interior
from mansion.edit.items import Ids, added, removed, renumbered
from mansion.edit.moving import Motion, carried
from mansion.edit.openings import reseated, slid_into_wall, uncovered
from mansion.model.items import Opening
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of


def fragment(mansion: Mansion, ids: Collection[str], *, contents: bool = True) -> Mansion:
    """Those items alone. With `contents`, a room brings its openings and what stands in it."""
    wanted = set(ids)
    if contents:
        inside = interior(plan_of(mansion), ids)
        wanted |= {item.id for item in inside.contents()} | {opening.id for opening, _ in inside.openings()}
    return added(Mansion(), *(item for item in mansion.items if item.id in wanted))


def pasted(mansion: Mansion, piece: Mansion, shift: complex, levels: int) -> tuple[Mansion, list[str]]:
    """With a copy of the piece, shifted and that many levels up, and the ids of the new items."""
    ids = Ids(mansion)
    raised = (renumbered(carried(item, Motion(shift)), lambda level: level + levels) for item in piece.items)
    copies = [replace(item, id=ids.like(item)) for item in raised if item]
    result = added(mansion, *copies)
    if piece.rooms:
        result = uncovered(mansion, result, drop=False)
        result = uncovered(added(Mansion(), *copies), result, drop=False)
        # A copied room brings the doors that it shared. Where the wall has that door already, one is enough.
        places = [((each.level, each.at, each.kind), each.id) for each in result.openings]
        old = {place for place, _ in places[: len(mansion.openings)]}
        result = removed(result, {each for place, each in places[len(mansion.openings) :] if place in old})
    else:
        for opening in (item for item in copies if isinstance(item, Opening)):
            result = slid_into_wall(result, opening, within=2)
    result = reseated(mansion, result)
    return result, [item.id for item in copies if item.id in plan_of(result).items]
