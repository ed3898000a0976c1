"""Finding the furniture, rugs and stairs that a wall runs through, and moving pieces clear of it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
import shapely

from mansion.edit.against_walls import floor_within_walls, motion_to_wall
from mansion.edit.items import replace_items
from mansion.edit.moving import transform_item
from mansion.errors import MansionError
from mansion.geometry.plane import TOLERANCE, Box, as_shapes, bearing, pair, point, points, rotation, to_xy
from mansion.geometry.rectangles import rectangle_corners
from mansion.geometry.segments import as_lines
from mansion.model.furniture_styles import WALL_GAP
from mansion.model.items import STAIRS_SIZE, Fixture, Stairs
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan, plan_of, rectangles_of
from mansion.plan.storey import Storey

_OVERLAP = 0.05
"""The inches by which a piece may cross a wall's line, which the wall as drawn hides."""
_FARTHEST_MOVE = 3
"""The inches, beyond a piece's own size, within which a place is sought for it."""
_CROWDING_COST = 2
"""A piece moves up to this many inches farther to keep off other furniture and out of doorways."""


def straddling_stairs(storey: Storey, flights: Sequence[Stairs]) -> list[Stairs]:
    """Those of the flights that a wall of a level runs through."""
    by_id = {flight.id: flight for flight in flights}
    outlines = [Fixture(id=each.id, kind="rug", at=each.at, size=STAIRS_SIZE, angle=each.angle) for each in flights]
    return [by_id[each.id] for each in straddling(storey, outlines)]


def straddling(storey: Storey, pieces: Sequence[Fixture]) -> list[Fixture]:
    """Those of a level's furniture and rugs that a wall runs through. A doorway or an arch is no wall."""
    if not pieces:
        return []
    layout, shapes = storey.layout, _shapes_of(pieces)
    found = set()
    for piece, wall in layout.wall_tree.query(shapes, "intersects").T.tolist():
        gaps = [gap for gap in storey.gaps_in(layout.walls[wall]) if gap.opening.kind != "window"]
        ends = [
            layout.walls[wall].start,
            *(end for gap in gaps for end in (gap.start, gap.end)),
            layout.walls[wall].end,
        ]
        width, depth = (max(side - 2 * _OVERLAP, TOLERANCE) for side in pieces[piece].size)
        core = rectangle_corners(point(pieces[piece].at), (width, depth), pieces[piece].angle)
        if shapely.intersects(shapely.Polygon(to_xy(core)), as_lines(points(ends).reshape(-1, 2))).any():
            found.add(piece)
    return [pieces[index] for index in sorted(found)]


def move_clear_of_walls(mansion: Mansion, piece: Fixture) -> Mansion:
    """Move a piece of furniture or a rug to the nearest place where no wall runs through it.

    It is turned only if it fits no other way, and leaves the room that holds its centre only if it cannot fit there.
    If it fits nowhere near, `MansionError` is raised.
    """
    plan = plan_of(mansion)
    storey, crowded = plan.storey(piece.level), _crowded_floor(plan, piece)
    if motion := motion_to_wall(storey, [piece], 0, 0.01, keep_angle=True):
        flush = transform_item(piece, motion)
        if not (straddling(storey, [flush]) or shapely.intersects(crowded, _shapes_of([flush])).any()):
            return replace_items(mansion, flush)
    at, reach = point(piece.at), max(piece.size) + _FARTHEST_MOVE
    near = Box.about(at, 2 * reach)
    floors = floor_within_walls(storey.layout, near, at), _any_floor(storey, near)
    shapely.prepare(floors)
    wall = storey.layout.nearest_wall(at, reach)
    wall_angle = bearing(wall.along) if wall else 0
    distances = reach * np.linspace(0, 1, 60) ** 2
    centres = at + np.outer(distances, points(rotation(wall_angle + 15 * turn) for turn in range(24))).ravel()
    for floor, angle in product(floors, (piece.angle, piece.angle + 90, wall_angle, wall_angle + 90)):
        outlines: Any = shapely.polygons(to_xy(centres[:, None] + rectangle_corners(0, piece.size, angle)))
        if (fits := shapely.contains(floor, outlines)).any():
            costs = np.abs(centres[fits] - at) + _CROWDING_COST * shapely.intersects(crowded, outlines[fits])
            moved = replace(piece, at=pair(centres[fits][costs.argmin()]), angle=round(angle, 6) % 360)
            if not straddling(storey, [moved]):
                return replace_items(mansion, moved)
    raise MansionError(f"there is no space for the {piece.label} between these walls; make it smaller")


def _any_floor(storey: Storey, near: Box) -> shapely.Geometry:
    """All the floor of a level within a box, up to the faces of its walls. On the ground floor, the grounds count."""
    box, walls = shapely.box(*near), storey.layout.wall_tree
    floor = box.intersection(storey.layout.footprint) if storey.level else box
    return floor.difference(shapely.union_all(shapely.buffer(walls.geometries[walls.query(box)], WALL_GAP)))


def _shapes_of(pieces: Sequence[Fixture]) -> Any:
    """An array with the polygon of each piece."""
    return shapely.polygons(to_xy(rectangles_of(tuple(pieces)).corners()))


def _crowded_floor(plan: Plan, piece: Fixture) -> shapely.Geometry:
    """Where a piece had better not go: on the others of its kind and, for furniture, in a doorway."""
    others = [each for each in plan.fixtures(piece.level) if each.kind == piece.kind and each.id != piece.id]
    doorways = [gap for gap in plan.storey(piece.level).gaps.values() if gap.opening.kind != "window"]
    middles = as_shapes(points(gap.middle for gap in doorways if piece.traits.is_obstacle))
    crowded = shapely.union_all([*shapely.buffer(_shapes_of(others), -_OVERLAP), *shapely.buffer(middles, 0.5)])
    shapely.prepare(crowded)
    return crowded
