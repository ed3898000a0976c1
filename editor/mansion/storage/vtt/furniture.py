"""Makes furniture of the pillars, and of the walls that are no room's edge, since only a room's edge can be a wall."""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from mansion.geometry.plane import Segments, as_shapes, from_xy, pair
from mansion.geometry.segments import as_lines
from mansion.model.items import Fixture
from mansion.plan.layout import Layout
from mansion.storage.vtt.lines import polylines, segments_of

_THICKNESS = 0.2
"""How deep the furniture is that stands for a wall."""
_SHORTEST = 0.24
"""A shorter piece of wall is not worth a piece of furniture."""
_ALONG = 0.21
"""A wall that stays this near to a room's edge or to a pillar is part of it."""
_STRAIGHTENING = 0.15
"""How far a crooked wall may be moved, to take fewer pieces."""
_LEAST_FILL = 0.7
"""How much of a rectangle a solid must fill to become one piece. A round pillar fills 0.79."""


class Furniture(NamedTuple):
    """The furniture that stands for solids and for walls, and the inches of wall that became nothing."""

    pillars: list[Fixture]
    stubs: list[Fixture]
    inches_lost: float


def make_furniture(layout: Layout, walls: Segments, solids: list[shapely.Polygon]) -> Furniture:
    """Make furniture of the solids, and of the `walls` that are no room's edge, which are split at junctions."""
    boxes = {solid: shapely.oriented_envelope(solid) for solid in solids}
    pillar_boxes = {solid: box for solid, box in boxes.items() if solid.area >= _LEAST_FILL * box.area}
    pillars: list[Fixture] = []
    for box in pillar_boxes.values():
        a, b, c = from_xy(shapely.get_coordinates(box))[:3].tolist()
        length, depth = sorted((b - a, c - b), key=abs, reverse=True)
        pillars.append(_piece(f"pillar{len(pillars) + 1}", "Pillar", (a + c) / 2, length, abs(depth)))
    stubs: list[Fixture] = []
    inches_lost = 0.0
    for wall in polylines(_pieces_off(walls, [*as_lines(layout.segments), *pillar_boxes])):
        for a, b in segments_of(wall.simplify(_STRAIGHTENING)).tolist():
            if abs(b - a) >= _SHORTEST and layout.room_at((a + b) / 2):
                stubs.append(_piece(f"wall{len(stubs) + 1}", "Wall", (a + b) / 2, b - a, _THICKNESS))
            else:
                inches_lost += abs(b - a)
    return Furniture(pillars, stubs, inches_lost)


def _pieces_off(walls: Segments, kept: Sequence[shapely.Geometry]) -> Segments:
    """The pieces of wall that do not lie along something that is kept, in the middle and toward both ends."""
    samples = walls[:, :1] + (walls[:, 1:] - walls[:, :1]) * np.array([0.1, 0.5, 0.9])
    is_near = np.zeros(samples.size, dtype=bool)
    is_near[shapely.STRtree(kept).query(as_shapes(samples.ravel()), "dwithin", _ALONG)[0]] = True
    return walls[~is_near.reshape(-1, 3).all(axis=1)]


def _piece(id: str, name: str, middle: complex, length: complex, depth: float) -> Fixture:
    """A rectangle whose long side is the vector `length`."""
    angle = round(math.degrees(cmath.phase(length)), 2) % 180
    size = round(abs(length), 3), round(depth, 3)
    return Fixture(id=id, name=name, kind="furniture", at=pair(middle), size=size, angle=angle)
