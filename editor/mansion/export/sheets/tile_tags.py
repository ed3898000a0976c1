"""The lettering by which tiles are laid: each one's badge, and the tags that name its neighbours."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mansion.caching import cached
from mansion.export.layout.seams import OPENING, SYMBOL
from mansion.export.layout.tile_cutting import KeepWhole, Tile, TileJoin
from mansion.export.sheets.tile_references import tile_numbers
from mansion.fields.footsteps import floor_multiplier
from mansion.geometry.plane import Box, from_xy, point, points, rotation, to_xy
from mansion.model.items import Light, Room, Stairs
from mansion.plan.plan import Plan
from mansion.plan.storey import Gap
from mansion.render import paths
from mansion.render.fonts import text_width
from mansion.render.label_obstacles import item_obstacles
from mansion.render.labels import LabelObstacle
from mansion.render.marks import Mark, Shape, Text
from mansion.render.theme import INK, PAPER
from mansion.words import titled

_TAG_TEXT, _FLOOR_TEXT = 0.145, 0.125
_BADGE = 0.68 + 0.49j
"""The least width, and the height, of the badge that bears a tile's number and its floor, in inches."""


class TileTag(NamedTuple):
    """A small tag or badge on a tile, and the box that other lettering must keep out of."""

    marks: list[Mark]
    box: Box


def lights_in(plan: Plan, room: Room) -> list[Light]:
    """The lights that stand in a room."""
    return _lights_by_room(plan).get(room.id, [])


@cached
def _lights_by_room(plan: Plan) -> dict[str, list[Light]]:
    found: dict[str, list[Light]] = {}
    for light in plan.mansion.lights:
        if room := plan.room_of(light):
            found.setdefault(room.id, []).append(light)
    return found


def flights_in(plan: Plan, room: Room) -> list[Stairs]:
    """The stairs that arrive in a room or leave it."""
    arriving_or_leaving = (flight for flight in plan.mansion.stairs if room.level - flight.level in (0, 1))
    return [flight for flight in arriving_or_leaving if plan.room_at(point(flight.at), room.level) == room]


def way_tags(plan: Plan, room: Room) -> list[TileTag]:
    """The tags at a room's openings and stairs, which give the number of the tile beyond."""
    doors = [_door_tag(plan, room, gap) for gap in plan.storey(room.level).gaps_of(room)]
    return [*filter(None, doors + [_stairs_tag(plan, room, flight) for flight in flights_in(plan, room)])]


def kept_whole(plan: Plan, room: Room) -> list[KeepWhole]:
    """What a seam must not cross in a room: its openings and tags and, if that costs no tile, its lights and stairs."""
    openings = (shapely.LineString(to_xy(points(gap.line))) for gap in plan.storey(room.level).gaps_of(room))
    symbols = item_obstacles((*lights_in(plan, room), *flights_in(plan, room)))
    return [
        *(KeepWhole(line, OPENING) for line in openings),
        *(KeepWhole(shapely.box(*tag.box), OPENING) for tag in way_tags(plan, room)),
        *(KeepWhole(shapely.box(*each.box), SYMBOL) for each in symbols),
    ]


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


def join_tag(join: TileJoin, number: str, taken: list[Box]) -> TileTag:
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


def badge(plan: Plan, tile: Tile, obstacles: list[LabelObstacle]) -> TileTag:
    """The badge with the tile's own number, which way is north, and what its floor does to footsteps."""
    room = tile.room
    name = tile_numbers(plan.mansion.rooms)[room.id] + tile.letter
    floor = f"{'Carpet' if room.carpet else titled(room.flooring)} ×{floor_multiplier(plan.rules, room)}"
    size = complex(max(_BADGE.real, text_width(floor, _FLOOR_TEXT, "bold") + 0.1), _BADGE.imag)
    at = _badge_place(tile.floor, size, obstacles)
    box = Box.around((at - size / 2, at + size / 2))
    top, north = complex(at.real, box.north + 0.15), complex(box.east - 0.11, box.north + 0.15)
    marks: list[Mark] = [
        Shape(paths.rectangle(box, 0.05), INK),
        Shape(paths.rectangle(box._replace(north=box.north + 0.29).grown(-0.012), 0.04), PAPER),
        Text(top - 0.07, name, min(0.2, 0.2 * 0.44 / text_width(name, 0.2, "bold")), PAPER, "bold", 0.5),
        Shape(paths.polygon((north - 0.11j, north + 0.045 - 0.01j, north - 0.045 - 0.01j)), PAPER),
        Text(north + 0.06j, "N", 0.1, PAPER, "bold", 0.5),
        Text(top + 0.24j, floor, _FLOOR_TEXT, INK, "bold", 0.5),
    ]
    return TileTag(marks, box.grown(0.04))


def _badge_place(shape: BaseGeometry, size: complex, obstacles: list[LabelObstacle]) -> complex:
    """The place for a badge of that size: clear of everything if it can be, and towards the north-west."""
    box = Box(*shape.bounds)
    lattice = np.arange(box.west, box.east, 0.125) + 1j * np.arange(box.north, box.south, 0.125)[:, None]
    spots = lattice.ravel() + 0.01 + 0.06j
    low, high = spots - size / 2, spots + size / 2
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
