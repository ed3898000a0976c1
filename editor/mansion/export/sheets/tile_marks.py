"""What is printed on one tile, in the mansion's own coordinates."""

from collections.abc import Iterator
from itertools import product

import shapely
from shapely.geometry.base import BaseGeometry

from mansion.export.layout.shared_marks import mark_bounds
from mansion.export.layout.tile_cutting import Tile, TileJoin
from mansion.export.sheets.print_style import table_grid
from mansion.export.sheets.tile_references import tile_numbers
from mansion.export.sheets.tile_tags import badge, flights_in, join_tag, lights_in, way_tags
from mansion.geometry.plane import Box, as_shape, point, points, to_xy
from mansion.geometry.regions import region_shape
from mansion.geometry.segments import offset_line
from mansion.model.extent import footprint
from mansion.model.items import Fixture, Room
from mansion.plan.plan import Plan
from mansion.plan.squares import square_name, squares_of
from mansion.plan.storey import Gap
from mansion.render import floors, paths, symbols, walls
from mansion.render.label_obstacles import item_obstacles
from mansion.render.labels import LabelObstacle, room_label
from mansion.render.marks import Mark, Shape, Text
from mansion.render.theme import INK, SOFT_INK

_WALL_WIDTH = walls.OUTER_WIDTH
"""The thickness of every wall, or a wall would tell whether a room lies behind it. A tile shows the inner half."""
_SWING_WEIGHT = 0.3
"""The weight of a door's swing as an obstacle."""
_IN_A_SQUARE = (0.5 + 0.2j, 0.5 + 0.82j, 0.2 + 0.5j, 0.8 + 0.5j, 0.22 + 0.19j, 0.78 + 0.19j, 0.22 + 0.81j, 0.78 + 0.81j)
"""Places for a square's name. The corners come last, because the patterns of marble and metal cross them."""


def tile_marks(plan: Plan, tile: Tile, joins: list[TileJoin], extras: list[Mark]) -> list[Mark]:
    """Everything that is printed on one tile.

    `extras` lie over the furniture and under the walls, and the lettering keeps clear of their filled shapes.
    """
    room = tile.room
    number = tile_numbers(plan.mansion.rooms)[room.id]
    fixtures = sorted(_fixtures(plan, room), key=lambda each: (not each.traits.covers_floor, not each.is_rectangle))
    lights = lights_in(plan, room)
    flights, tags = flights_in(plan, room), way_tags(plan, room)
    gaps, floor = plan.storey(room.level).gaps_of(room), plan.layout(room.level).drawn_floor(room)
    standing = item_obstacles((*fixtures, *lights, *flights))
    taken = [tag.box for tag in tags] + [each.box for each in standing if each.weight >= 1]
    tags += [join_tag(join, number, taken) for join in joins]
    obstacles = [*standing, *_swings(gaps), *_as_obstacles(extras)]
    obstacles += [LabelObstacle(tag.box, 4) for tag in tags]
    tags.append(badge(plan, tile, obstacles))
    obstacles.append(LabelObstacle(tags[-1].box, 4))
    name = room_label(plan.names[room.id], tile.floor, obstacles)
    obstacles += _as_obstacles(name)
    return [
        *floors.floor(floor, room.flooring, room.carpet, not room.indoors),
        *(mark for each in fixtures if each.traits.covers_floor for mark in symbols.fixture_symbol(each)),
        *table_grid(Box(*tile.shape.bounds)),
        *_square_names(tile, obstacles),
        *(mark for flight in flights for mark in walls.stairs(flight, flight.level == room.level)),
        *(mark for each in fixtures if not each.traits.covers_floor for mark in symbols.fixture_symbol(each)),
        *extras,
        *_walls(room, region_shape(floor), gaps),
        *name,
        *(mark for light in lights for mark in symbols.light_symbol(light, light.lit)),
        *(mark for tag in tags for mark in tag.marks),
    ]


def cutting_line(tile: Tile) -> Mark:
    """The line that a tile is cut out along."""
    return Shape(paths.outline(tile.shape), stroke=SOFT_INK, width=0.016, square=True)


def _fixtures(plan: Plan, room: Room) -> Iterator[Fixture]:
    """A room's own fixtures, and any rectangle that reaches into it."""
    floor = plan.layout(room.level).shape(room).buffer(-_WALL_WIDTH / 2)
    near = squares_of(room)
    for each in plan.fixtures(room.level):
        if not near.grown(max(each.size)).holds(point(each.at)):
            continue
        reaches_in = each.is_rectangle and floor.intersects(shapely.Polygon(to_xy(footprint(each))))
        if reaches_in or plan.room_of(each) == room:
            yield each


def _as_obstacles(marks: list[Mark]) -> list[LabelObstacle]:
    """An obstacle for each filled shape among the marks."""
    return [LabelObstacle(mark_bounds(mark), 2) for mark in marks if isinstance(mark, Shape) and mark.fill]


def _swings(gaps: list[Gap]) -> Iterator[LabelObstacle]:
    for gap in gaps:
        if gap.opening.kind == "door":
            tip = gap.hinge + gap.swing * gap.opening.width
            yield LabelObstacle(Box.around((gap.start, gap.end, tip)), _SWING_WEIGHT)


def _square_names(tile: Tile, obstacles: list[LabelObstacle]) -> Iterator[Mark]:
    """The name of each square, at its first place that is bare floor, and out of a door's swing if it can be."""
    box, floor = Box(*tile.shape.bounds).rounded_out(), tile.floor.buffer(-0.17)
    covered = [each.box.grown(0.08) for each in obstacles if each.weight >= 1]
    swept = [each.box.grown(0.08) for each in obstacles if each.weight == _SWING_WEIGHT]
    for x, y in product(range(int(box.west), int(box.east)), range(int(box.north), int(box.south))):
        places = [complex(x, y) + offset for offset in _IN_A_SQUARE]
        places.sort(key=lambda at: any(each.holds(at) for each in swept))
        free = (at for at in places if not any(each.holds(at) for each in covered) and floor.contains(as_shape(at)))
        if (at := next(free, None)) is not None:
            yield Text(at, square_name(tile.room, at), 0.115, SOFT_INK, align=0.5)


def _walls(room: Room, shape: BaseGeometry, gaps: list[Gap]) -> list[Mark]:
    """A room's walls and openings, drawn from its own floor so as not to show where other rooms' walls meet it."""
    cuts = [shapely.LineString(to_xy(points(gap.line))).buffer(_WALL_WIDTH * 0.6, cap_style="flat") for gap in gaps]
    masonry = shape.difference(shape.buffer(-_WALL_WIDTH / 2, join_style="mitre")).difference(shapely.union_all(cuts))
    marks: list[Mark] = [Shape(paths.outline(masonry), INK)]
    for gap in gaps:
        # Set into the half of the wall that is on the tile, so that the scissors leave it whole.
        opening = gap.opening
        is_on_the_right = (gap.wall.right == room) != opening.flip_hinge
        line = offset_line(gap.line_from_hinge, _WALL_WIDTH / 4 if is_on_the_right else -_WALL_WIDTH / 4)
        marks += walls.opening_marks(opening.kind, line, gap.swing, _WALL_WIDTH / 2, opening.open)
    return marks
