"""The things in a room that belong together, such as a table, its chairs and the candle on it."""

import math
from collections.abc import Iterable
from itertools import chain

import shapely

from mansion.edit.contents import Interior
from mansion.geometry.plane import TOLERANCE, Points, point, points, rotation, to_xy
from mansion.model.extent import footprint
from mansion.model.items import Civilian, Fixture, Guard, Item, Light, Room, item_points
from mansion.model.routes import CircleRoute, LineRoute, Post
from mansion.plan.plan import Plan

_TOGETHER = 0.3
"""Inches. Things that stand closer to each other than this move as one."""
_POINT_RADIUS = 0.2
"""Inches that a light, a clock or the like keeps clear of walls when it is moved for the user."""

Thing = Light | Fixture | Civilian | Guard
"""What stands in one place. A figure does if its route is a post, a circle or a kitchen round."""


def things_by_room(plan: Plan, rooms: Iterable[Room]) -> dict[str, list[Thing]]:
    """The things that stand in each of the rooms, by the room's id."""
    rooms, mansion = [*rooms], plan.mansion
    found: dict[str, list[Thing]] = {room.id: [] for room in rooms}
    standing = (each for each in mansion.figures if not isinstance(each.route, LineRoute))
    things: list[Thing] = [*mansion.fixtures, *mansion.lights, *standing]
    places = [(each.at, each.level) if isinstance(each, (Fixture, Light)) else item_points(each)[0] for each in things]
    room_at = Interior(plan, rooms).rooms_at(places)
    for thing, place in zip(things, places, strict=True):
        if room := room_at.get(place):
            found[room.id].append(thing)
    return found


def position_of(thing: Thing) -> complex:
    """A thing's middle."""
    return point(item_points(thing)[0][0])


def is_obstacle(thing: Item) -> bool:
    """Whether a thing is furniture, which nobody can stand on."""
    return isinstance(thing, Fixture) and thing.traits.is_obstacle


def is_rug(thing: Item) -> bool:
    """Whether a thing lies flat on the floor."""
    return isinstance(thing, Fixture) and thing.traits.covers_floor


def corners_taken(thing: Thing) -> Points:
    """The corners of the convex patch of floor that a thing needs."""
    if isinstance(thing, Fixture) and thing.is_rectangle:
        return footprint(thing)
    radius = _POINT_RADIUS
    if isinstance(thing, Civilian | Guard) and isinstance(thing.route, CircleRoute):
        radius = thing.route.radius / math.cos(math.pi / 16) + TOLERANCE
    return position_of(thing) + radius * points(rotation(22.5 * (index + 0.5)) for index in range(16))


def shape_taken(thing: Thing) -> shapely.Polygon:
    """The patch of floor that a thing needs."""
    return shapely.Polygon(to_xy(corners_taken(thing)))


def groups_of(things: list[Thing]) -> list[list[Thing]]:
    """One room's things in groups, the largest first. Civilians in conversation are one group, and a rug is alone."""

    def belong_together(one: Thing, other: Thing) -> bool:
        if isinstance(one, Civilian) and isinstance(other, Civilian):
            return isinstance(one.route, Post) and isinstance(other.route, Post)
        if any(isinstance(each, Civilian | Guard) or is_rug(each) for each in (one, other)):
            return False
        return shapes[one.id].distance(shapes[other.id]) <= _TOGETHER

    shapes = {thing.id: shape_taken(thing) for thing in things}
    groups: list[list[Thing]] = []
    for thing in things:
        joined = [group for group in groups if any(belong_together(thing, other) for other in group)]
        groups = [*(group for group in groups if group not in joined), [*chain(*joined), thing]]
    return sorted(groups, key=lambda group: -sum(shapes[thing.id].area for thing in group))
