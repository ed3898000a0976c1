"""The ground, the floors and the inch grid."""

import math
import random

import numpy as np
import shapely

from mansion.caching import cached_by_hash
from mansion.geometry.plane import Box
from mansion.geometry.regions import Region, from_corner, region_shape
from mansion.geometry.segments import as_lines, segments
from mansion.model.kinds import Floor
from mansion.render import paths
from mansion.render.marks import Mark, Shape, Sprite, sprite
from mansion.render.theme import (
    CARPET,
    CARPET_EDGE,
    DIRT,
    EARTH,
    GARDEN,
    GRID,
    LAWN,
    MARBLE,
    METAL,
    SKY,
    WALL_SHADOW,
    WOOD,
)

Strokes = list[tuple[complex, complex]]
"""The straight lines of a floor's pattern, each as its two ends."""

FILLS = {"dirt": DIRT, "wood": WOOD, "marble": MARBLE, "metal": METAL}
_PATTERN_COLOURS = {"dirt": "#70806040", "wood": "#38806040", "marble": "#30606070", "metal": "#70606c78"}
_TUFT = "#90507040"
_SHADOW_DEPTH = 0.19
"""How far the shadow at the foot of the walls reaches from their middle, in inches."""
_LARGEST_DETAILED_AREA = 900
"""Square inches beyond which a floor's pattern is coarsened, so that a vast room stays quick to draw."""


def ground(box: Box, level: int) -> list[Mark]:
    """The background of a level: lawn on the ground floor, sky above it and earth below."""
    return [Shape(paths.rectangle(box), LAWN if level == 0 else SKY if level > 0 else EARTH)]


def grid(box: Box) -> list[Mark]:
    """A faint line at every whole inch within the box."""
    columns = range(math.ceil(box.west), math.floor(box.east) + 1)
    rows = range(math.ceil(box.north), math.floor(box.south) + 1)
    lines = [(complex(x, box.north), complex(x, box.south)) for x in columns]
    lines += [(complex(box.west, y), complex(box.east, y)) for y in rows]
    return [Shape(paths.line(*ends), stroke=GRID, width=0.016, square=True) for ends in lines]


def floor(region: Region, kind: Floor, carpet: bool, garden: bool) -> list[Mark]:
    """A room's floor, with its pattern, any carpet and the shadow of its walls.

    The pattern starts at the room's corner, and so moves with it.
    """
    return floor_sprite(region, kind, carpet, garden).marks()


def floor_sprite(region: Region, kind: Floor, carpet: bool, garden: bool) -> Sprite:
    """The sprite whose marks are those of `floor`."""
    corner, at_origin = from_corner(region)
    return sprite(_floor_at_origin, at_origin, kind, carpet, garden, at=corner)


@cached_by_hash
def _floor_at_origin(region: Region, kind: Floor, carpet: bool, garden: bool) -> list[Mark]:
    """The floor of a room whose bounding box starts at the origin."""
    shape = region_shape(region)
    box = Box(*shape.bounds)
    scale = max(1, math.sqrt(box.width * box.height / _LARGEST_DETAILED_AREA))
    grassy = garden and kind == "dirt"
    pattern = _tufts if grassy else _PATTERNS[kind]
    carpeted = shape.buffer(-0.3, join_style="mitre") if carpet else shapely.Polygon()
    strokes = segments(pattern(complex(box.width, box.height) / scale)) * scale
    grain = shapely.intersection(as_lines(strokes), shape.difference(carpeted))
    marks: list[Mark] = [
        Shape(paths.outline(shape), GARDEN if grassy else FILLS[kind]),
        Shape(paths.outline(grain), stroke=_TUFT if grassy else _PATTERN_COLOURS[kind], width=0.013, square=True),
    ]
    if carpet:
        border = carpeted.buffer(-0.1, join_style="mitre")
        marks.append(Shape(paths.outline(carpeted), CARPET, CARPET_EDGE, square=True))
        marks.append(Shape(paths.outline(border), stroke=CARPET_EDGE, width=0.013, square=True))
    shadow = shape.difference(shape.buffer(-_SHADOW_DEPTH, join_style="mitre"))
    return [*marks, Shape(paths.outline(shadow), WALL_SHADOW)]


def _grid_points(size: complex, step: float) -> list[complex]:
    return [complex(x, y) for x in np.arange(0, size.real, step) for y in np.arange(0, size.imag, step)]


def _planks(size: complex) -> Strokes:
    if size.imag > size.real:
        return [(1j * a.conjugate(), 1j * b.conjugate()) for a, b in _planks(1j * size.conjugate())]
    strokes = []
    for row in range(math.ceil(size.imag * 3)):
        y = row / 3
        strokes.append((1j * y, size.real + 1j * y))
        strokes += [(complex(x, y), complex(x, y + 1 / 3)) for x in np.arange(0.35 + row * 0.85 % 2, size.real, 2.2)]
    return strokes


def _diagonals(size: complex) -> Strokes:
    starts = range(-math.ceil(size.imag), math.ceil(size.real + size.imag))
    return [(complex(x), complex(x + lean * size.imag, size.imag)) for x in starts for lean in (1, -1)]


def _tread_plate(size: complex) -> Strokes:
    centres = [at + 0.25 + 0.25j for at in _grid_points(size, 0.5)]
    slants = [0.06 * complex(1, (-1) ** round(2 * (at.real + at.imag))) for at in _grid_points(size, 0.5)]
    return [(at - slant, at + slant) for at, slant in zip(centres, slants, strict=True)]


def _scatter(size: complex, step: float) -> list[complex]:
    generator = random.Random(0)
    return [at + complex(generator.random(), generator.random()) * step for at in _grid_points(size, step)]


def _grit(size: complex) -> Strokes:
    return [(at, at + 0.03 + 0.05 * (index * 0.618 % 1)) for index, at in enumerate(_scatter(size, 0.42))]


def _tufts(size: complex) -> Strokes:
    return [(at + lean / 2, at + lean - 0.12j) for at in _scatter(size, 0.8) for lean in (-0.07, 0, 0.07)]


_PATTERNS = {"dirt": _grit, "wood": _planks, "marble": _diagonals, "metal": _tread_plate}
