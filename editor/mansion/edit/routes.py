"""Sketching and adjusting routes."""

import math
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

import shapely

from mansion.edit.items import IdGenerator, add_items, replace_items
from mansion.errors import MansionError
from mansion.geometry.plane import bearing, from_xy, pair, point, to_xy
from mansion.geometry.plane import points as as_points
from mansion.geometry.segments import nearest_on
from mansion.model.items import Civilian, Figure, ThiefRoute, item_points
from mansion.model.mansion import Mansion
from mansion.model.routes import LevelPoint, Post, as_waypoints, with_route_points
from mansion.plan.plan import plan_of

Routed = TypeVar("Routed", bound=Figure | ThiefRoute)

_STROKE_TOLERANCE = 0.3
"""How far a freehand stroke may stray from the waypoints that stand for it."""


def with_points(item: Routed, points: list[LevelPoint]) -> Routed:
    """A copy of a figure or a thief's route with other points in place of its `item_points`."""
    if isinstance(item, ThiefRoute):
        return replace(item, points=as_waypoints(points, item.level))
    return replace(item, route=with_route_points(item.route, points, item.level))


def move_waypoint(mansion: Mansion, item: Figure | ThiefRoute, index: int, to: complex) -> Mansion:
    """Move the waypoint at that index, keeping its level."""
    points = item_points(item)
    points[index] = pair(to), points[index][1]
    return replace_items(mansion, with_points(item, points))


def add_waypoint(mansion: Mansion, item: Figure | ThiefRoute, at: complex, level: int) -> Mansion:
    """Add a waypoint to the stretch of the route that passes nearest to it."""
    plan, points = plan_of(mansion), item_points(item)
    if len(points) < 2:
        raise MansionError("this kind of route has no waypoints")
    closed = not isinstance(item, ThiefRoute) and item.route.kind == "circular"

    def distance(stretch: tuple[LevelPoint, LevelPoint]) -> float:
        start, end = (plan.pathfinder.off_wall(point(place), own) for place, own in stretch)
        walk = plan.pathfinder.walk(start, end) or (start, end)
        steps = [(a.at, b.at) for a, b in pairwise(walk) if level in (a.level, b.level)]
        return min((float(abs(nearest_on(a, b, at) - at)) for a, b in steps), default=math.inf)

    away = [distance(stretch) for stretch in pairwise([*points, points[0]] if closed else points)]
    points.insert(away.index(min(away)) + 1, (pair(at), level))
    return replace_items(mansion, with_points(item, points))


def remove_waypoint(mansion: Mansion, item: Figure | ThiefRoute, index: int) -> Mansion:
    """Remove the waypoint at that index, unless only two are left."""
    points = item_points(item)
    if len(points) <= 2:
        raise MansionError("a route needs at least two points")
    return replace_items(mansion, with_points(item, points[:index] + points[index + 1 :]))


def set_route_fields(mansion: Mansion, figure: Figure, **values: float) -> Mansion:
    """Change fields of a figure's route, such as `facing` or `offset`."""
    return replace_items(mansion, replace(figure, route=replace(figure.route, **values)))  # type: ignore[arg-type]


def start_route_near(mansion: Mansion, figure: Figure, at: complex, level: int) -> Mansion:
    """Set the `offset` that starts a figure nearest to a point. Where it passes twice, it keeps its direction."""
    lap = plan_of(mansion).lap(figure)
    count = max(1, math.ceil(lap.phases - 1e-6))

    def misfit(offset: int) -> float:
        pose = lap.pose_after(offset)
        turned = abs((pose.facing - lap.pose(0).facing + 180) % 360 - 180) / 180
        return abs(pose.at - at) + 0.4 * turned if pose.level == level else math.inf

    return set_route_fields(mansion, figure, offset=min(range(count), key=misfit))


def add_conversation(mansion: Mansion, first: Civilian, here: complex, there: complex) -> Mansion:
    """Put a civilian `here` and a new one of the same kind `there`, facing each other."""
    one = replace(first, route=Post(at=pair(here), facing=round(bearing(there - here), 3)))
    result = replace_items(mansion, one) if first.id in plan_of(mansion).items else add_items(mansion, one)
    route = Post(at=pair(there), facing=round(bearing(here - there), 3))
    second = Civilian(id=IdGenerator(result).fresh_like(first), kind=first.kind, level=first.level, route=route)
    return add_items(result, second)


def waypoints_of_stroke(stroke: list[complex]) -> list[complex]:
    """Simplify a freehand stroke to a few waypoints."""
    if len(stroke) < 3:
        return stroke
    line = shapely.simplify(shapely.linestrings(to_xy(as_points(stroke))), _STROKE_TOLERANCE, preserve_topology=False)
    return list(from_xy(shapely.get_coordinates(line)).tolist())
