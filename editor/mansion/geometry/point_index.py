"""Indexes that quickly find which of a set of points may lie in each of many regions."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from mansion.geometry.bounds import Bounds, bounds_around, bounds_of, overlapping_pairs
from mansion.geometry.plane import TOLERANCE, Box, Floats, Ints, Points, Segments, dot
from mansion.geometry.ragged import numbered_ranges

MARGIN = 2 * TOLERANCE
"""How far a point of a grid may have been moved from its cell's centre."""
LINES_AT_ONCE = 4_000_000
"""The most lines of sight that one batch may hold in memory."""

HalfPlanes = tuple[Points, Floats]
"""For each region a unit normal and an offset: the region lies where dot(point, normal) >= offset."""


class PointIndex:
    """Scattered points, of shape (n,), which are searched by their bounding boxes."""

    def __init__(self, at: Points) -> None:
        self.at = at

    @cached_property
    def _bounds(self) -> Bounds:
        return bounds_around(self.at)

    @cached_property
    def box(self) -> Box:
        return Box.around(self.at)

    def candidates(self, bounds: Bounds, cuts: Iterable[HalfPlanes] = ()) -> tuple[Ints, Ints]:
        """Index pairs of a region and a point, sorted by region: all where it holds the point, and perhaps more.

        A region is a box cut down by the half-planes in `cuts`. The box must already be grown by `MARGIN`.
        """
        region, target = overlapping_pairs(bounds, self._bounds)
        order = region.argsort(kind="stable")
        return region[order], target[order]

    def batch_size(self, reach: float, most: int) -> int:
        """How many eyes to look at once, so that memory holds their lines even if nothing is in their way."""
        return min(most, 1 + LINES_AT_ONCE // (1 + int(self.most_in(np.array(4 * reach**2)))))

    def most_in(self, areas: Floats) -> Floats:
        """About the most points that a region of each area can hold."""
        return np.full(areas.shape, float(len(self.at)))

    def along(self, walls: Segments, reach: float) -> tuple[Ints, Ints]:
        """Pairs of a wall and a point: all that are within that reach of each other, and perhaps more."""
        start, end = walls.T
        normal = 1j * np.exp(1j * np.angle(end - start))
        strip = [(side, dot(start, side) - reach) for side in (normal, -normal)]
        return self.candidates(bounds_of(walls, reach + MARGIN), strip)


class GridIndex(PointIndex):
    """The centres of square cells, given with shape (rows, columns). A region is scanned row by row."""

    def __init__(self, rows: Points, origin: complex, per_inch: int) -> None:
        super().__init__(rows.ravel())
        self._height, self._width = rows.shape
        self._first = origin + (0.5 + 0.5j) / per_inch
        self._per_inch = per_inch

    def candidates(self, bounds: Bounds, cuts: Iterable[HalfPlanes] = ()) -> tuple[Ints, Ints]:
        region, row = numbered_ranges(*self._between(bounds[1], bounds[3], self._first.imag, self._height))
        y = self._first.imag + row / self._per_inch
        west, east = bounds[0][region], bounds[2][region]
        for normal, offset in cuts:
            # A level cut counts as slightly tilted, which the margin allows for.
            across = np.where(np.abs(normal.real) < 1e-9, 1e-9, normal.real)
            x = ((offset - MARGIN) / across)[region] - (normal.imag / across)[region] * y
            inward = np.copysign(np.inf, across)[region]
            west, east = np.maximum(west, np.minimum(x, inward)), np.minimum(east, np.maximum(x, inward))
        first, count = self._between(west, east, self._first.real, self._width)
        run, target = numbered_ranges(row * self._width + first, count)
        return region[run], target

    def most_in(self, areas: Floats) -> Floats:
        return np.minimum(areas * self._per_inch**2, len(self.at))

    def inside(self, sides: Segments, ring: Ints) -> tuple[Ints, Ints]:
        """Index pairs of a ring and a cell whose centre it holds, by the even-odd rule along each row.

        `ring` gives the ring of each of the sides. A centre that is on a side may go either way.
        """
        start, end = sides.T
        north, south = np.sort(np.ceil((sides.imag - self._first.imag) * self._per_inch).clip(0, self._height)).T
        side, row = numbered_ranges(north.astype(np.intp), (south - north).astype(np.intp))
        start, run = start[side], (end - start)[side]
        x = start.real + (self._first.imag + row / self._per_inch - start.imag) * run.real / run.imag
        order = np.lexsort((x, row, ring[side]))
        enters, leaves = order[::2], order[1::2]
        first, count = self._between(x[enters], x[leaves], self._first.real, self._width)
        stretch, cell = numbered_ranges(row[enters] * self._width + first, count)
        return ring[side[enters]][stretch], cell

    def _between(self, low: Floats, high: Floats, origin: float, limit: int) -> tuple[Ints, Ints]:
        """Along one axis, the first cell whose centre is in each span, and how many are."""
        first = np.maximum(np.ceil((low - origin) * self._per_inch), 0)
        last = np.minimum(np.floor((high - origin) * self._per_inch), limit - 1)
        return first.astype(np.intp), np.maximum(last - first + 1, 0).astype(np.intp)
