"""What a room's name should keep clear of."""

from itertools import pairwise

from mansion.caching import cached, cached_by_hash, cached_per_item, cached_per_level
from mansion.geometry.plane import Box, heading, point
from mansion.geometry.rectangles import rectangle_corners
from mansion.model.extent import box_of
from mansion.model.items import STAIRS_SIZE, Fixture, Light, Note, Stairs
from mansion.plan.laps import CircleLap, Lap
from mansion.plan.storey import Storey
from mansion.plan.walking import polylines_on_level
from mansion.render import symbols
from mansion.render.labels import LabelObstacle

FloorItem = Fixture | Light | Note | Stairs
"""An item that stands on a floor, where a room's name could hide it."""


@cached_per_item
def _obstacle(item: FloorItem) -> LabelObstacle:
    if isinstance(item, Note):
        return LabelObstacle(symbols.note_box(item), 2)
    if isinstance(item, Stairs):
        return LabelObstacle(Box.around(rectangle_corners(point(item.at), STAIRS_SIZE, item.angle)))
    if isinstance(item, Fixture) and item.is_rectangle:
        return LabelObstacle(box_of(item), 0.04 if item.traits.covers_floor else 1)
    return LabelObstacle(Box.about(point(item.at), symbols.RADIUS if isinstance(item, Light) else 0.38), 2)


@cached_per_level
def item_obstacles(items: tuple[FloorItem, ...]) -> list[LabelObstacle]:
    """The box that each item takes up, for room names to keep clear of."""
    return [*map(_obstacle, items)]


@cached
def door_swings(storey: Storey) -> list[LabelObstacle]:
    """The box that each door sweeps, for room names to keep clear of."""
    doors = (gap for gap in storey.gaps.values() if gap.opening.kind == "door")
    swings = ((gap.start, gap.end, gap.hinge + gap.swing * min(gap.opening.width, 1.5)) for gap in doors)
    return [LabelObstacle(Box.around(corners), 0.3) for corners in swings]


@cached
def route_obstacles(laps: tuple[Lap, ...], level: int) -> list[LabelObstacle]:
    """The boxes that the figures' routes take up on a level, for room names to keep clear of."""
    return [obstacle for lap in laps for obstacle in _route_obstacles(lap, level)]


@cached_by_hash
def _route_obstacles(lap: Lap, level: int) -> list[LabelObstacle]:
    runs = polylines_on_level(level, lap.legs)
    if isinstance(lap, CircleLap) and lap.start.level == level:
        runs = [[point(lap.circle.centre) + heading(angle) * lap.circle.radius for angle in range(0, 361, 15)]]
    steps = (Box.around(step).grown(0.05) for run in runs for step in pairwise(run))
    start = lap.pose(0)
    found = [LabelObstacle(Box.about(start.at, 0.45), 2)] if start.level == level else []
    return found + [LabelObstacle(box, 0.03 / min(box.width, box.height)) for box in steps]
