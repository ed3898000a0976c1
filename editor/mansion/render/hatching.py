"""Diagonal lines whose weight stands for a value. They read as well as a tint, and take far less ink."""

import math
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from mansion.geometry.plane import Box, Segments
from mansion.geometry.segments import as_lines
from mansion.render import paths
from mansion.render.marks import Mark, Shape
from mansion.render.theme import INK

LINES_PER_INCH = 4
"""How many lines cross each inch from west to east. They pass through the corners of the squares."""
_WIDTHS = (0, 0.005, 0.01, 0.016, 0.023, 0.031, 0.04)
"""The width of the lines at each weight, in inches."""
HEAVIEST = len(_WIDTHS) - 1


def weights_of(shares: NDArray[Any]) -> NDArray[np.intp]:
    """The weight of line for each share from 0 to 1. Only a share of next to nothing has none."""
    return np.asarray(np.ceil(np.clip(shares, 0, 1) * HEAVIEST - 0.03), dtype=np.intp)


def _marks(lines: Segments, area: shapely.Geometry, weight: int) -> list[Mark]:
    if not (weight and len(lines)):
        return []
    inside = shapely.intersection(shapely.multilinestrings(as_lines(lines)), area)
    return [Shape(paths.outline(inside), stroke=INK, width=_WIDTHS[weight], square=True)]


def hatched(area: shapely.Geometry, weight: int) -> list[Mark]:
    """An area filled with lines of one weight. Those of neighbouring areas join up."""
    west, north, east, south = Box(*shapely.bounds(area)).grown(0.1)
    steps = np.arange(math.floor((west - south) * LINES_PER_INCH), math.ceil((east - north) * LINES_PER_INCH))
    return _marks(steps[:, None] / LINES_PER_INCH + np.array([north, south]) * (1 + 1j), area, weight)


def hatched_cells(weights: NDArray[np.intp], box: Box, area: shapely.Geometry) -> list[Mark]:
    """An area filled with lines whose weights come from the cells of a box, as an array of shape (rows, columns)."""
    factor = round(box.width * LINES_PER_INCH / weights.shape[1])
    padded = np.pad(weights.repeat(factor, axis=0).repeat(factor, axis=1), 1)
    row, column = np.indices(padded.shape)[:, 1:-1, 1:-1] - 1
    # Along each diagonal, a line starts where the cell before differs, and ends where the cell after does.
    order = np.lexsort((row.ravel(), (column - row).ravel()))
    here, before, after = (each.ravel()[order] for each in (padded[1:-1, 1:-1], padded[:-2, :-2], padded[2:, 2:]))
    corners = box.origin + (column + 1j * row).ravel()[order] / LINES_PER_INCH
    marks = []
    for weight in range(1, HEAVIEST + 1):
        starts, ends = (corners[(here == weight) & (other != weight)] for other in (before, after))
        marks += _marks(np.column_stack([starts, ends + (1 + 1j) / LINES_PER_INCH]), area, weight)
    return marks
