"""What stops a line of sight."""

from collections.abc import Hashable, Sequence
from functools import cached_property

import numpy as np

from mansion.geometry.bounds import Bounds, bounds_of, overlapping_pairs
from mansion.geometry.plane import HAIR, Ints, Mask, Points, Segments, cross
from mansion.geometry.rectangles import Rectangles
from mansion.geometry.region_hash import RegionHash, combined_keys
from mansion.geometry.segments import segments_meet


class Occluders:
    """Walls, and blocks, which hide what is behind them but not what is on them."""

    def __init__(self, walls: Segments, blocks: Rectangles | None = None) -> None:
        self.segments = np.concatenate([walls, blocks.sides()]) if blocks else walls
        self.bounds = bounds_of(self.segments)
        self._first_side, self._blocks = len(walls), blocks

    @cached_property
    def _region_hash(self) -> RegionHash:
        walls = slice(self._first_side)
        return RegionHash(self.bounds[:, walls], self.segments[walls])

    def region_keys(self, boxes: Bounds) -> Sequence[Hashable]:
        """For each box, a key that stands for the walls and rectangles that touch it."""
        if self._blocks:
            return combined_keys((self._region_hash, self._blocks), boxes)
        return self._region_hash.region_keys(boxes)

    def hide(self, eyes: Points, which: Ints) -> Mask:
        """Whether each of those segments counts for its eye: a block's far sides do, unless the eye is on it."""
        counts: Mask = which < self._first_side
        if self._blocks:
            side = np.flatnonzero(~counts)
            start, end = self.segments.take(which[side], axis=0).T
            side = side[cross(end - start, eyes[side] - start) >= 0]
            counts[side] = ~self._blocks.contain(eyes[side], (which[side] - self._first_side) // 4)
        return counts

    def clear(self, eyes: Points, ends: Points, suspects: tuple[Ints, Ints] | None = None) -> Mask:
        """Which lines nothing stops. The suspects, if known, are the pairs of a line and a segment that may meet."""
        line, wall = suspects or overlapping_pairs(bounds_of(np.array([eyes, ends]).T, HAIR), self.bounds)
        met = np.flatnonzero(segments_meet(eyes[line], ends[line], *self.segments.take(wall, axis=0).T))
        line, wall = line[met], wall[met]
        return np.logical_not(np.bincount(line[self.hide(eyes[line], wall)], minlength=len(ends)))
