"""What a room's name should keep clear of."""

from itertools import pairwise

from mansion.caching import hashed, recent
from mansion.geometry.blocks import corners
from mansion.geometry.plane import Box, heading, point
from mansion.model.extent import footprint
from mansion.model.items import Fixture, Light, Note, Stairs
from mansion.plan.laps import CircleLap, Lap
from mansion.plan.storey import Storey
from mansion.render import routes, symbols, walls
from mansion.render.labels import Obstacle

Standing = Fixture | Light | Note | Stairs


@hashed(2048)
def _obstacle(item: Standing) -> Obstacle:
    if isinstance(item, Note):
        return Obstacle(symbols.note_box(item), 2)
    if isinstance(item, Stairs):
        return Obstacle(Box.around(corners(point(item.at), walls.STAIRS_SIZE, item.angle)))
    if isinstance(item, Fixture) and item.is_rectangle:
        return Obstacle(Box.around(footprint(item)), 0.04 if item.kind == "rug" else 1)
    return Obstacle(Box.about(point(item.at), symbols.RADIUS if isinstance(item, Light) else 0.38), 2)


@recent(12)
def things(items: tuple[Standing, ...]) -> list[Obstacle]:
    return [*map(_obstacle, items)]


@recent(4)
def door_swings(storey: Storey) -> list[Obstacle]:
    def swing(*ends: complex) -> Obstacle:
        across, down = [at.real for at in ends], [at.imag for at in ends]
        return Obstacle(Box(min(across), min(down), max(across), max(down)), 0.3)

    doors = (gap for gap in storey.gaps.values() if gap.opening.kind == "door")
    return [swing(gap.start, gap.end, gap.hinge + gap.swing * min(gap.opening.width, 1.5)) for gap in doors]


@recent(4)
def along_routes(laps: tuple[Lap, ...], level: int) -> list[Obstacle]:
    return [obstacle for lap in laps for obstacle in _route(lap, level)]


@hashed(256)
def _route(lap: Lap, level: int) -> list[Obstacle]:
    runs = routes.runs_on(level, lap.legs)
    if isinstance(lap, CircleLap) and lap.start.level == level:
        runs = [[point(lap.circle.centre) + heading(angle) * lap.circle.radius for angle in range(0, 361, 15)]]
    steps = (Box.around(step).grown(0.05) for run in runs for step in pairwise(run))
    return [
        *(Obstacle(Box.about(start.at, 0.45), 2) for start in [lap.pose(0)] if start.level == level),
        *(Obstacle(Box.about(place, routes.TICK_RADIUS), 2) for _, _, place in routes.tick_places(lap, level)),
        *(Obstacle(box, 0.03 / min(box.width, box.height)) for box in steps),
    ]
