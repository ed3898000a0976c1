"""Cutting a room into tiles that each fit a sheet of paper."""

import cmath
import math
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from mansion.export.layout.packing import FIT_TOLERANCE, Cutout
from mansion.geometry.nesting import is_more_than_sliver
from mansion.geometry.plane import TOLERANCE, Box, as_shape, from_xy
from mansion.model.items import Room
from mansion.words import letters

_WORTH_SLANTING = 0.75
"""A room is printed on the slant if it then takes less than this share of the paper."""
_SOLID_SHARE = 0.85
"""A tile that fills more of its box than this has no hollow worth packing."""
_MOST_STRIPS = 12


class Tile(NamedTuple):
    """One printed cut-out: a whole room, or a part of a room that is too large for a sheet."""

    room: Room
    letter: str
    """The letter that tells the tiles of one room apart. It is empty if the room is one tile."""
    shape: shapely.Polygon
    """The tile's outline where it lies in the mansion."""
    angle: float
    """The degrees that the tile is turned clockwise to lie square on the paper."""
    box: Box
    """The tile's bounding box, once it is turned."""
    floor: BaseGeometry
    """The part of `shape` that is printed on. The places of the room's islands are left blank."""

    @property
    def cutout(self) -> Cutout:
        """The paper that the tile needs. One with large hollows is described by upright strips."""
        size = complex(self.box.width, self.box.height)
        if self.shape.area > _SOLID_SHARE * size.real * size.imag:
            return Cutout(size)
        square = affinity.rotate(self.shape, self.angle, origin=(0, 0))
        shape = affinity.translate(square, -self.box.west, -self.box.north)
        edges = np.unique(shapely.get_coordinates(shape)[:, 0].round(6))
        if len(edges) > _MOST_STRIPS:
            edges = np.linspace(0, size.real, _MOST_STRIPS)
        bands = [shapely.box(west, 0, east, size.imag) for west, east in pairwise(edges.tolist())]
        strips = shapely.get_parts(shapely.intersection(shape, bands))
        return Cutout(size, tuple(Box(*strip.bounds) for strip in strips if strip.area > TOLERANCE**2))


def cut_into_tiles(room: Room, sheet: complex, floor: BaseGeometry | None = None) -> list[Tile]:
    """A room as the fewest tiles that fit the sheet, cut along the inch grid where that costs no further tile.

    `floor` is the room's own floor, if it has islands. A part that would be all island is no tile.
    """
    angle = _best_angle(shapely.Polygon(room.outline))
    shape = affinity.rotate(shapely.Polygon(room.outline), angle, origin=(0, 0))
    cuttings = [_cut(shape, each) for each in (sheet, complex(sheet.imag, sheet.real))]
    if floor is not None:
        square = affinity.rotate(floor, angle, origin=(0, 0))
        cuttings = [[part for part in parts if is_more_than_sliver(part & square)] for parts in cuttings]
    parts = min(cuttings, key=len)
    tiles = []
    for index, part in enumerate(parts):
        letter = letters(index).lower() if len(parts) > 1 else ""
        outline = affinity.rotate(part, -angle, origin=(0, 0))
        printed = outline if floor is None else _areas_of(outline & floor)
        tiles.append(Tile(room, letter, outline, angle, Box(*part.bounds), printed))
    return tiles


def _areas_of(shape: BaseGeometry) -> BaseGeometry:
    """A shape without the lines and slivers that an intersection leaves where edges run together."""
    return shapely.MultiPolygon([part for part in shapely.get_parts(shape) if is_more_than_sliver(part)])


def _best_angle(shape: shapely.Polygon) -> float:
    snug = shapely.oriented_envelope(shape)
    if snug.area >= _WORTH_SLANTING * shape.envelope.area:
        return 0
    first, second = from_xy(shapely.get_coordinates(snug))[:2]
    return (45 - math.degrees(cmath.phase(second - first))) % 90 - 45


def _cut(shape: shapely.Polygon, sheet: complex) -> list[shapely.Polygon]:
    box = Box(*shape.bounds)
    rows = pairwise(_cut_positions(box.north, box.south, sheet.imag))
    columns = pairwise(_cut_positions(box.west, box.east, sheet.real))
    pages = [shapely.box(west, north, east, south) for (north, south), (west, east) in product(rows, columns)]
    return [part for part in shapely.get_parts(shapely.intersection(shape, pages)) if part.area > TOLERANCE**2]


def _cut_positions(low: float, high: float, most: float) -> list[float]:
    """The positions, both ends included, that divide a span into the fewest parts no longer than `most`."""
    count = max(1, math.ceil((high - low - FIT_TOLERANCE / 2) / most))
    even = [low + (high - low) * index / count for index in range(1, count)]
    on_grid = [low, *map(round, even), high]
    return on_grid if all(0 < b - a <= most for a, b in pairwise(on_grid)) else [low, *even, high]


class TileJoin(NamedTuple):
    """A stretch of a tile's edge that is taped to another tile. `inward` is the unit vector into the first."""

    other: Tile
    start: complex
    end: complex
    inward: complex


def joins_of(tile: Tile, tiles: list[Tile]) -> Iterator[TileJoin]:
    """The edges at which a tile meets the others. `tiles` are all those of its room."""
    for other in tiles:
        if other is tile or not other.box.meets(tile.box.grown(TOLERANCE)):
            continue
        near = other.floor.buffer(FIT_TOLERANCE, join_style="mitre")
        for run in shapely.get_parts(shapely.line_merge(shapely.intersection(tile.floor.boundary, near))):
            if run.length > 10 * TOLERANCE:
                start, *_, end = from_xy(run.coords).tolist()
                across = 1j * (end - start) / abs(end - start)
                inside = tile.floor.contains(as_shape((start + end) / 2 + across * TOLERANCE))
                yield TileJoin(other, start, end, across if inside else -across)
