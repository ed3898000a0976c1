"""The points at which a field is worked out. Every field is written once, for a grid and for probes alike."""

import math
from collections.abc import Hashable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mansion.caching import cached
from mansion.geometry.bounds import Bounds, bounds_around
from mansion.geometry.plane import TOLERANCE, Box, Ints, Points, as_shapes, points
from mansion.geometry.point_index import GridIndex, PointIndex
from mansion.geometry.region_hash import RegionHash
from mansion.plan.layout import OUTSIDE, Layout
from mansion.plan.plan import Plan

CellSlices = tuple[slice, slice]


class SamplePoints:
    """The points on one level at which a field is worked out. Its arrays have the shape (rows, columns)."""

    def __init__(self, level: int, layout: Layout, asked: Points) -> None:
        self.level = level
        self.layout = layout
        self.asked = asked

    @cached_property
    def at(self) -> Points:
        """The points that were asked for, with those on a wall moved a hair inside a room."""
        at, doubtful = self.asked.copy(), self._near_walls()
        at.flat[doubtful] = self.layout.off_walls(at.flat[doubtful])
        return at

    def _near_walls(self) -> Ints:
        """The numbers of the points that may be on a wall."""
        return np.arange(self.asked.size)

    @cached_property
    def index(self) -> PointIndex:
        """The points as one row. A sample point's number is its place in that row."""
        return PointIndex(self.at.ravel())

    def region_keys(self, boxes: Bounds) -> list[Hashable]:
        """For each box, a key that stands for the sample points in it and for their numbers."""
        return [(self.level, hash(self.at.tobytes()))] * boxes.shape[1]

    @cached_property
    def rooms(self) -> Ints:
        """Each point's room, as an index into the layout's rooms, or OUTSIDE."""
        return self.layout.room_indices(self.at.ravel()).reshape(self.at.shape)

    @property
    def has_floor(self) -> NDArray[np.bool_]:
        """Whether each point is in a room or on the grounds."""
        return np.asarray((self.rooms != OUTSIDE) | (self.level == 0))


def samples_at(plan: Plan, level: int, at: list[complex]) -> SamplePoints:
    """Some points on a level, as one row of sample points."""
    return SamplePoints(level, plan.layout(level), points(at)[None])


class SampleGrid(SamplePoints):
    """The centres of square cells that fill a box whose sides are whole inches long. Rows run south."""

    def __init__(self, level: int, layout: Layout, box: Box, cells_per_inch: int) -> None:
        across = box.west + (np.arange(round(box.width * cells_per_inch)) + 0.5) / cells_per_inch
        down = box.north + (np.arange(round(box.height * cells_per_inch)) + 0.5) / cells_per_inch
        super().__init__(level, layout, across + 1j * down[:, None])
        self.box = box
        self.cells_per_inch = cells_per_inch

    def cell(self, at: Any) -> tuple[Any, Any]:
        """The row and column of the cell that holds a point, or of the nearest cell. Takes arrays too."""
        local = (at - self.box.origin) * self.cells_per_inch
        rows, columns = self.asked.shape
        return np.clip(local.imag, 0, rows - 1).astype(int), np.clip(local.real, 0, columns - 1).astype(int)

    def window(self, box: Box) -> CellSlices:
        """The slices of rows and columns whose cells meet a box."""

        def cells(low: float, high: float, origin: float) -> slice:
            first = math.floor((low - origin) * self.cells_per_inch)
            return slice(max(0, first), max(0, math.floor((high - origin) * self.cells_per_inch) + 1))

        return cells(box.north, box.south, self.box.north), cells(box.west, box.east, self.box.west)

    def _near_walls(self) -> Ints:
        cells = GridIndex(self.asked, self.box.origin, self.cells_per_inch)
        return np.unique(cells.along(self.layout.segments, TOLERANCE)[1])

    @cached_property
    def index(self) -> GridIndex:
        return GridIndex(self.at, self.box.origin, self.cells_per_inch)

    @cached_property
    def _moved(self) -> RegionHash:
        """The region hash of the points that were moved off a wall."""
        moved = self.at[self.at != self.asked]
        return RegionHash(bounds_around(moved), moved[:, None])

    def region_keys(self, boxes: Bounds) -> list[Hashable]:
        frame = np.array([*self.box, self.cells_per_inch, self.level], dtype=float).tobytes()
        return [(frame, moved) for moved in self._moved.region_keys(boxes)]

    @cached_property
    def rooms(self) -> Ints:
        count, (owners, sides) = len(self.layout.rooms), self.layout.floor_sides
        room, cell = self.index.inside(sides, owners)
        found = np.full(self.at.size, count)
        np.minimum.at(found, cell, room)
        moved = np.flatnonzero(self.at != self.asked)
        found[moved] = count
        which, room = self.layout.tree.query(as_shapes(self.at.flat[moved]), "within")
        np.minimum.at(found, moved[which], room)
        found[found == count] = OUTSIDE
        return found.reshape(self.at.shape)


@cached
def sample_grid(level: int, layout: Layout, box: Box, cells_per_inch: int) -> SampleGrid:
    """A `SampleGrid` that is shared between callers, with all that it has worked out."""
    return SampleGrid(level, layout, box, cells_per_inch)


def grounds_grid(plan: Plan, level: int, cells_per_inch: int) -> SampleGrid:
    """A grid over the grounds."""
    return sample_grid(level, plan.layout(level), plan.grounds, cells_per_inch)
