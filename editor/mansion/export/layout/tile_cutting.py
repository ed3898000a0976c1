"""Cutting a room into tiles that each fit a sheet of paper."""

import cmath
import math
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from mansion.export.layout.packing import FIT_TOLERANCE, Cutout
from mansion.export.layout.seams import OPENING, SeamObstacle, seam_positions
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


class KeepWhole(NamedTuple):
    """Something on a room's floor that no seam should cross, and the cost if one does."""

    shape: BaseGeometry
    cost: float


class _Cutting(NamedTuple):
    """One way to cut a shape: what its seams cost, and its parts."""

    cost: float
    parts: list[shapely.Polygon]


def cut_into_tiles(
    room: Room, sheet: complex, floor: BaseGeometry | None = None, whole: Iterable[KeepWhole] = ()
) -> list[Tile]:
    """A room as the fewest tiles that fit the sheet and cut no opening, along the inch grid where that costs no tile.

    `floor` is the room's own floor, if it has islands. A part that would be all island is no tile.
    """
    angle = _best_angle(shapely.Polygon(room.outline))
    turned = partial(affinity.rotate, angle=angle, origin=(0, 0))
    shape, whole = turned(shapely.Polygon(room.outline)), [each._replace(shape=turned(each.shape)) for each in whole]
    ways = product((sheet, complex(sheet.imag, sheet.real)), (True, False))
    cuttings = [_cut(shape, size, whole, across) for size, across in ways]
    if floor is not None:
        own = turned(floor)
        cuttings = [
            _Cutting(cost, [part for part in parts if is_more_than_sliver(part & own)]) for cost, parts in cuttings
        ]
    _, parts = min(cuttings, key=lambda each: (each.cost // OPENING, len(each.parts), each.cost))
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


def _cut(shape: BaseGeometry, sheet: complex, whole: list[KeepWhole], across: bool) -> _Cutting:
    """Cut a shape into strips, and then each strip by seams of its own."""
    cost, strips = _cut_one_way(shape, sheet, whole, across)
    return _joined(cost, (_cut_strip(strip, sheet, whole, not across) for strip in strips))


def _cut_strip(strip: BaseGeometry, sheet: complex, whole: list[KeepWhole], across: bool) -> _Cutting:
    """Cut a strip to length. If its two sides' openings leave no place for a seam, it is first slit between them."""
    straight = _cut_one_way(strip, sheet, whole, across)
    if straight.cost < OPENING:
        return straight
    box = Box(*strip.bounds)
    cost, halves = _cut_one_way(strip, 0.9 * complex(max(box.width, 1), max(box.height, 1)), whole, not across)
    slit = _joined(cost, (_cut_one_way(half, sheet, whole, across) for half in halves))
    return min(straight, slit, key=lambda each: each.cost // OPENING)


def _joined(cost: float, cuttings: Iterable[_Cutting]) -> _Cutting:
    cuttings = [*cuttings]
    return _Cutting(cost + sum(each.cost for each in cuttings), [part for each in cuttings for part in each.parts])


def _cut_one_way(shape: BaseGeometry, sheet: complex, whole: list[KeepWhole], across: bool) -> _Cutting:
    """Cut a shape by seams that run from west to east if `across`, or else from north to south."""
    box, axis = Box(*shape.bounds), int(across)
    near = (each for each in whole if each.shape.dwithin(shape, TOLERANCE))
    obstacles = tuple(SeamObstacle(each.shape.bounds[axis], each.shape.bounds[axis + 2], each.cost) for each in near)
    cost, ends = seam_positions(box[axis], box[axis + 2], sheet.imag if across else sheet.real, obstacles)
    bands = [
        shapely.box(box.west, low, box.east, high) if across else shapely.box(low, box.north, high, box.south)
        for low, high in pairwise(ends)
    ]
    parts = shapely.get_parts(shapely.intersection(shape, bands))
    return _Cutting(cost, [part for part in parts if part.area > TOLERANCE**2])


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
