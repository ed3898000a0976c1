"""The points at which a field is worked out. Every field is written once, for a grid and for probes alike."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from mansion.caching import recent
from mansion.geometry.plane import TOLERANCE, Box, Ints, Points, as_shapes, points
from mansion.geometry.segments import nearest_on
from mansion.plan.layout import OUTSIDE, Layout
from mansion.plan.plan import Plan

Window = tuple[slice, slice]


class Tile(NamedTuple):
    """Values for a window of some sites."""

    window: Window
    values: NDArray[Any]


class Sites:
    """Rows of points on one level."""

    def __init__(self, level: int, layout: Layout, asked: Points) -> None:
        self.level = level
        self.layout = layout
        self.asked = asked

    @cached_property
    def at(self) -> Points:
        """The points that were asked for, with those on a wall moved a hair inside a room."""
        at = self.asked.copy()
        for site in zip(*self._on_walls(), strict=True):
            at[site] = self.layout.settle(at[site])
        return at

    def _on_walls(self) -> tuple[Ints, ...]:
        which, _ = self.layout.wall_tree.query(as_shapes(self.asked.ravel()), "dwithin", TOLERANCE)
        return np.unravel_index(np.unique(which), self.asked.shape)

    @cached_property
    def rooms(self) -> Ints:
        """Each point's room, as an index into the layout's rooms, or OUTSIDE."""
        return self.layout.room_indices(self.at.ravel()).reshape(self.at.shape)

    @property
    def has_floor(self) -> NDArray[np.bool_]:
        return np.asarray((self.rooms != OUTSIDE) | (self.level == 0))

    @cached_property
    def box(self) -> Box:
        return Box.around(self.at)

    def window(self, box: Box) -> Window:
        """A window that holds every point in the box, and may hold more."""
        return (slice(None) if box.grown(2 * TOLERANCE).meets(self.box) else slice(0)), slice(None)


def probes(plan: Plan, level: int, at: list[complex]) -> Sites:
    return Sites(level, plan.layout(level), points(at)[None])


class Grid(Sites):
    """The centres of square cells that fill a box of whole inches. Rows run south."""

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

    def window(self, box: Box) -> Window:
        def cells(low: float, high: float, origin: float) -> slice:
            first = math.floor((low - origin) * self.cells_per_inch)
            return slice(max(0, first), max(0, math.floor((high - origin) * self.cells_per_inch) + 1))

        return cells(box.north, box.south, self.box.north), cells(box.west, box.east, self.box.west)

    def _on_walls(self) -> tuple[Ints, ...]:
        """A wall through a cell's centre runs right across it, so steps of half a cell along it find them all."""
        start, end = self.layout.segments.T
        counts = np.ceil(np.abs(end - start) * self.cells_per_inch * 2).astype(int) + 1
        wall = np.repeat(np.arange(len(counts)), counts)
        share = (np.arange(len(wall)) - (np.cumsum(counts) - counts)[wall]) / (counts - 1)[wall]
        rows, columns = self.cell(start[wall] + (end - start)[wall] * share)
        centres = self.asked[rows, columns]
        on = np.abs(nearest_on(start[wall], end[wall], centres) - centres) <= TOLERANCE
        return tuple(np.unique(np.stack([rows[on], columns[on]]), axis=1))

    @cached_property
    def rooms(self) -> Ints:
        found = np.full(self.at.shape, OUTSIDE)
        for index, shape in reversed([*enumerate(self.layout.shapes)]):
            if not shape.is_empty:
                window = self.window(Box(*shape.bounds))
                at = self.at[window]
                found[window][shapely.contains_xy(shape, at.real, at.imag)] = index
        return found


@recent(8)
def grid_of(level: int, layout: Layout, box: Box, cells_per_inch: int) -> Grid:
    return Grid(level, layout, box, cells_per_inch)


def grid(plan: Plan, level: int, cells_per_inch: int) -> Grid:
    """A grid over the grounds."""
    return grid_of(level, plan.layout(level), plan.grounds, cells_per_inch)
