"""Keeping waypoints in their own rooms when those lose floor."""

from collections.abc import Collection

import shapely

from mansion.edit.contents import Interior
from mansion.edit.items import replace_items
from mansion.edit.routes import with_points
from mansion.geometry.free_space import nearest_point
from mansion.geometry.plane import Box, pair, point, to_xy
from mansion.model.items import Room, item_points
from mansion.model.mansion import Mansion
from mansion.model.routes import LineRoute
from mansion.plan.plan import Plan, plan_of

_OFF_THE_WALL = 0.3
"""Inches that a waypoint which is moved for the user keeps from walls and furniture."""


def keep_waypoints(before: Plan, after: Mansion, room_ids: Collection[str]) -> Mansion:
    """Move each waypoint that was in one of those rooms, and no longer is, to the nearest free spot that is."""
    plan, moved = plan_of(after), []
    were_in = Interior(before, (room for room in before.mansion.rooms if room.id in room_ids)).rooms_at(
        place for figure in before.mansion.figures for place in item_points(figure)
    )
    for figure in after.figures:
        old, stops = before.items.get(figure.id), item_points(figure)
        if not (old and isinstance(figure.route, LineRoute) and len(item_points(old)) == len(stops)):
            continue
        for index, (was_at, level) in enumerate(item_points(old)):
            was = were_in.get((was_at, level))
            room, at = plan.items.get(was.id) if was else None, point(stops[index][0])
            if isinstance(room, Room) and plan.room_at(at, level) != room:
                floor, pieces = plan.layout(level).shape(room), plan.furniture(level)[1]
                furniture = shapely.polygons(to_xy(pieces[pieces.near(Box(*floor.bounds))].corners()))
                free = floor.difference(shapely.union_all(furniture)).buffer(-_OFF_THE_WALL)
                if (spot := nearest_point(free, at)) is not None:
                    stops[index] = pair(spot), level
        if stops != item_points(figure):
            moved.append(with_points(figure, stops))
    return replace_items(after, *moved)
