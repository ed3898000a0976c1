"""Gives the rooms of any house, as they stand, their doors, arches and windows."""

from collections.abc import Collection
from random import Random

from mansion.edit.contents import interior_of
from mansion.edit.items import add_items, remove_items
from mansion.errors import MansionError
from mansion.generate.plans.adjacency import Adjacency
from mansion.generate.plans.disguising import look_alike, surplus_windows, windowless_rooms
from mansion.generate.plans.doors import DoorPlanner
from mansion.generate.plans.wall_space import WallSpace
from mansion.generate.plans.windows import add_windows
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan


def plan_openings(
    mansion: Mansion, seed: int = 0, locked: Collection[str] = (), room_ids: Collection[str] = ()
) -> Mansion:
    """Replace the doors, arches and windows of the rooms with `room_ids`, or else of all. A seed repeats them.

    Openings whose ids are `locked` stay, and so do those of locked rooms, which gain a door only if one is needed.
    """
    if not mansion.rooms:
        raise MansionError("there are no rooms to put doors in; draw some first")
    kept = {*locked, *(opening.id for opening, _ in interior_of(Plan(mansion), locked).openings())}
    old = [each for each, _ in interior_of(Plan(mansion), room_ids).openings()] if room_ids else mansion.openings
    bare = remove_items(mansion, {opening.id for opening in old} - kept)
    ids = {*(room_ids or (room.id for room in mansion.rooms))} - {*locked}
    return add_openings(bare, ids, Random(f"{seed}:openings"), is_varied=True)


def add_openings(mansion: Mansion, ids: Collection[str], random: Random, *, is_varied: bool = False) -> Mansion:
    """Add doors, arches and windows to the rooms with those ids, and a door to any other that has no way in."""
    plan = Plan(mansion)
    graph, space = Adjacency(plan), WallSpace(plan)
    twin = look_alike(graph)
    DoorPlanner(graph, space, ids, random, is_varied).add_all(dead_ends=[twin.id] if twin else [])
    add_windows(graph, space, {*ids} - windowless_rooms(graph, twin, random))
    opened = add_items(mansion, *space.added)
    return remove_items(opened, surplus_windows(Plan(opened), twin) & {each.id for each in space.added})
