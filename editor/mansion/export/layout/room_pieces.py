"""A room as the pieces of paper that it takes."""

import cmath
import math
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity

from mansion.export.layout.packing import SLACK, Cutout
from mansion.export.sheets.tile_references import letters
from mansion.geometry.plane import TOLERANCE, Box, as_shape, from_xy
from mansion.model.items import Room

_WORTH_SLANTING = 0.75
"""A room is printed on the slant if it then takes less than this share of the paper."""
_SOLID = 0.85
"""A piece that fills more of its box than this has no hollow worth packing."""
_MOST_STRIPS = 12


class Piece(NamedTuple):
    room: Room
    letter: str
    """Empty for a room in one piece."""
    shape: shapely.Polygon
    """Where it lies in the mansion."""
    angle: float
    """How far it is turned clockwise to lie square on the paper."""
    box: Box
    """Round the piece, once it is turned."""

    @property
    def cutout(self) -> Cutout:
        """A piece with large hollows is described by upright strips."""
        size = complex(self.box.width, self.box.height)
        if self.shape.area > _SOLID * size.real * size.imag:
            return Cutout(size)
        square = affinity.rotate(self.shape, self.angle, origin=(0, 0))
        shape = affinity.translate(square, -self.box.west, -self.box.north)
        edges = np.unique(shapely.get_coordinates(shape)[:, 0].round(6))
        if len(edges) > _MOST_STRIPS:
            edges = np.linspace(0, size.real, _MOST_STRIPS)
        bands = [shapely.box(west, 0, east, size.imag) for west, east in pairwise(edges.tolist())]
        strips = shapely.get_parts(shapely.intersection(shape, bands))
        return Cutout(size, tuple(Box(*strip.bounds) for strip in strips if strip.area > TOLERANCE**2))


def pieces_of(room: Room, sheet: complex) -> list[Piece]:
    """As few as fit the sheet, cut along the inch grid where that costs no further piece."""
    angle = _best_angle(shapely.Polygon(room.outline))
    shape = affinity.rotate(shapely.Polygon(room.outline), angle, origin=(0, 0))
    parts = min((_cut(shape, each) for each in (sheet, complex(sheet.imag, sheet.real))), key=len)
    return [
        Piece(
            room,
            letters(index).lower() * (len(parts) > 1),
            affinity.rotate(part, -angle, origin=(0, 0)),
            angle,
            Box(*part.bounds),
        )
        for index, part in enumerate(parts)
    ]


def _best_angle(shape: shapely.Polygon) -> float:
    snug = shapely.oriented_envelope(shape)
    if snug.area >= _WORTH_SLANTING * shape.envelope.area:
        return 0
    first, second = from_xy(shapely.get_coordinates(snug))[:2]
    return (45 - math.degrees(cmath.phase(second - first))) % 90 - 45


def _cut(shape: shapely.Polygon, sheet: complex) -> list[shapely.Polygon]:
    box = Box(*shape.bounds)
    cells = product(pairwise(_cuts(box.north, box.south, sheet.imag)), pairwise(_cuts(box.west, box.east, sheet.real)))
    parts = shapely.intersection(
        shape, [shapely.box(west, north, east, south) for (north, south), (west, east) in cells]
    )
    return [part for part in shapely.get_parts(parts) if part.area > TOLERANCE**2]


def _cuts(low: float, high: float, most: float) -> list[float]:
    count = max(1, math.ceil((high - low - SLACK / 2) / most))
    even = [low + (high - low) * index / count for index in range(1, count)]
    on_grid = [low, *map(round, even), high]
    return on_grid if all(0 < b - a <= most for a, b in pairwise(on_grid)) else [low, *even, high]


class Join(NamedTuple):
    """A stretch of a piece's edge that is taped to another piece."""

    other: Piece
    start: complex
    end: complex
    inward: complex


def joins_of(piece: Piece, pieces: list[Piece]) -> Iterator[Join]:
    """`pieces` are all those of its room."""
    for other in pieces:
        if other is piece or not other.box.meets(piece.box.grown(TOLERANCE)):
            continue
        near = other.shape.buffer(SLACK, join_style="mitre")
        for run in shapely.get_parts(shapely.line_merge(shapely.intersection(piece.shape.exterior, near))):
            if run.length > 10 * TOLERANCE:
                start, *_, end = from_xy(run.coords).tolist()
                across = 1j * (end - start) / abs(end - start)
                inside = piece.shape.contains(as_shape((start + end) / 2 + across * TOLERANCE))
                yield Join(other, start, end, across if inside else -across)
