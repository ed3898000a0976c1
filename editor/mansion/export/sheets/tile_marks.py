"""What is printed on one tile, in the mansion's own coordinates."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mansion.export.layout.shared_marks import mark_bounds
from mansion.export.layout.tile_cutting import Tile, TileJoin
from mansion.export.sheets.print_style import table_grid
from mansion.export.sheets.tile_references import tile_numbers
from mansion.geometry.plane import Box, as_shape, from_xy, point, points, rotation, to_xy
from mansion.geometry.regions import region_shape
from mansion.geometry.segments import offset_line
from mansion.model.extent import footprint
from mansion.model.items import Fixture, Room, Stairs
from mansion.plan.plan import Plan
from mansion.plan.squares import square_name, squares_of
from mansion.plan.storey import Gap
from mansion.render import floors, paths, symbols, walls
from mansion.render.fonts import text_width
from mansion.render.label_obstacles import item_obstacles
from mansion.render.labels import LabelObstacle, room_label
from mansion.render.marks import Mark, Shape, Text
from mansion.render.theme import INK, PAPER, SOFT_INK

_WALL_WIDTH = walls.OUTER_WIDTH
"""The thickness of every wall, or a wall would tell whether a room lies behind it. A tile shows the inner half."""
_TAG_TEXT = 0.145
_SWING_WEIGHT = 0.3
"""The weight of a door's swing as an obstacle."""
_BADGE = 0.68 + 0.3j
"""The width and height of the badge that bears a tile's number, in inches."""
_IN_A_SQUARE = (0.5 + 0.2j, 0.5 + 0.82j, 0.2 + 0.5j, 0.8 + 0.5j, 0.22 + 0.19j, 0.78 + 0.19j, 0.22 + 0.81j, 0.78 + 0.81j)
"""Places for a square's name. The corners come last, because the patterns of marble and metal cross them."""


class TileTag(NamedTuple):
    """A small tag or badge on a tile, and the box that other lettering must keep out of."""

    marks: list[Mark]
    box: Box


def tile_marks(plan: Plan, tile: Tile, joins: list[TileJoin], extras: list[Mark]) -> list[Mark]:
    """Everything that is printed on one tile.

    `extras` lie over the furniture and under the walls, and the lettering keeps clear of their filled shapes.
    """
    room = tile.room
    number = tile_numbers(plan.mansion.rooms)[room.id]
    fixtures = sorted(_fixtures(plan, room), key=lambda each: (not each.traits.covers_floor, not each.is_rectangle))
    lights = [light for light in plan.lights(room.level) if plan.room_of(light) == room]
    arriving_or_leaving = (flight for flight in plan.mansion.stairs if room.level - flight.level in (0, 1))
    flights = [flight for flight in arriving_or_leaving if plan.room_at(point(flight.at), room.level) == room]
    gaps, floor = plan.storey(room.level).gaps_of(room), plan.layout(room.level).drawn_floor(room)
    way_tags = [_door_tag(plan, room, gap) for gap in gaps] + [_stairs_tag(plan, room, flight) for flight in flights]
    tags = [tag for tag in way_tags if tag]
    standing = item_obstacles((*fixtures, *lights, *flights))
    taken = [tag.box for tag in tags] + [each.box for each in standing if each.weight >= 1]
    tags += [_join_tag(join, number, taken) for join in joins]
    obstacles = [*standing, *_swings(gaps), *_as_obstacles(extras)]
    obstacles += [LabelObstacle(tag.box, 4) for tag in tags]
    tags.append(_badge(number + tile.letter, _badge_place(tile.floor, obstacles)))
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


def _tag(text: str, tip: complex, way: complex) -> TileTag:
    """A tag of upright words, with a point that touches `tip` along the unit vector `way`."""
    half = complex(text_width(text, _TAG_TEXT, "bold") / 2 + 0.06, 0.1)
    at = tip - way * (0.07 + abs(way.real) * half.real + abs(way.imag) * half.imag)
    box = Box.around((at - half, at + half))
    marks: list[Mark] = [
        Shape(paths.polygon((tip, tip - way * (0.14 + 0.1j), tip - way * (0.14 - 0.1j))), INK),
        Shape(paths.rectangle(box, 0.06), PAPER, INK, 0.012),
        Text(at, text, _TAG_TEXT, INK, "bold", 0.5),
    ]
    return TileTag(marks, box.grown(0.05))


def _door_tag(plan: Plan, room: Room, gap: Gap) -> TileTag | None:
    beyond = next((other for other in gap.wall.rooms if other != room), None)
    if not beyond and (gap.opening.kind == "window" or room.level < 0):
        return None
    inward = gap.wall.towards(room)
    return _tag(tile_numbers(plan.mansion.rooms)[beyond.id] if beyond else "out", gap.middle + inward * 0.12, -inward)


def _stairs_tag(plan: Plan, room: Room, flight: Stairs) -> TileTag | None:
    going_up = flight.level == room.level
    beyond = plan.room_at(point(flight.at), room.level + (1 if going_up else -1))
    if not beyond:
        return None
    way = rotation(flight.angle) * (-1j if going_up else 1j)
    return _tag(tile_numbers(plan.mansion.rooms)[beyond.id], point(flight.at) + way * 0.28, way)


def _join_tag(join: TileJoin, number: str, taken: list[Box]) -> TileTag:
    """Two triangles that the neighbouring tile completes, and that tile's name."""
    run = join.end - join.start
    along = run / abs(run) * min(0.13, abs(run) / 8)
    middles = (join.start + run * 0.2, join.start + run * 0.8)
    halves = [(at - along, at + along, at + join.inward * abs(along)) for at in middles]
    candidates = [
        _tag(f"join {number}{join.other.letter}", join.start + run * share + join.inward * depth, -join.inward)
        for depth in (0, 0.45)
        for share in (0.5, 0.35, 0.65)
    ]
    tag = next((tag for tag in candidates if not any(box.meets(tag.box) for box in taken)), candidates[0])
    return TileTag([Shape(paths.polylines(halves, closed=True), INK), *tag.marks], tag.box)


def _badge_place(shape: BaseGeometry, obstacles: list[LabelObstacle]) -> complex:
    """The place for the badge: clear of everything if it can be, and towards the north-west."""
    box = Box(*shape.bounds)
    lattice = np.arange(box.west, box.east, 0.125) + 1j * np.arange(box.north, box.south, 0.125)[:, None]
    spots = lattice.ravel() + 0.01 + 0.06j
    low, high = spots - _BADGE / 2, spots + _BADGE / 2
    badges = shapely.box(low.real, low.imag, high.real, high.imag)
    fitting = shapely.contains(shape.buffer(-0.14), badges)
    if not fitting.any():
        return complex(from_xy(shape.representative_point().coords)[0])
    spots, badges = spots[fitting], badges[fitting]
    cost = 0.0005 * np.abs(spots - box.origin) + 0.002 * shapely.distance(shape.boundary, badges)
    tree = shapely.STRtree(badges)
    for each in obstacles:
        covered = each.box.grown(0.03)
        near = tree.query(shapely.box(*covered))
        cost[near] += each.weight * shapely.area(shapely.clip_by_rect(badges[near], *covered))
    return complex(spots[cost.argmin()])


def _badge(name: str, at: complex) -> TileTag:
    """The badge with the tile's own number, and which way is north."""
    box = Box.around((at - _BADGE / 2, at + _BADGE / 2))
    north = at + _BADGE.real / 2 - 0.1
    size = min(0.2, 0.2 * 0.44 / text_width(name, 0.2, "bold"))
    marks: list[Mark] = [
        Shape(paths.rectangle(box, 0.05), INK),
        Text(at - 0.07, name, size, PAPER, "bold", 0.5),
        Shape(paths.polygon((north - 0.11j, north + 0.045 - 0.01j, north - 0.045 - 0.01j)), PAPER),
        Text(north + 0.06j, "N", 0.1, PAPER, "bold", 0.5),
    ]
    return TileTag(marks, box.grown(0.04))
