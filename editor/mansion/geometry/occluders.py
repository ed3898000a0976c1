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
    """Walls and rectangles that stop sight. A rectangle hides what is behind it, but not what is on it.

    `segments` holds the walls, and then the four sides of each rectangle.
    """

    def __init__(self, walls: Segments, rectangles: Rectangles | None = None) -> None:
        self.segments = np.concatenate([walls, rectangles.sides()]) if rectangles else walls
        self.bounds = bounds_of(self.segments)
        self._first_side, self._rectangles = len(walls), rectangles

    @cached_property
    def _region_hash(self) -> RegionHash:
        walls = slice(self._first_side)
        return RegionHash(self.bounds[:, walls], self.segments[walls])

    def region_keys(self, boxes: Bounds) -> Sequence[Hashable]:
        """For each box, a key that stands for the walls and rectangles that touch it."""
        if self._rectangles:
            return combined_keys((self._region_hash, self._rectangles), boxes)
        return self._region_hash.region_keys(boxes)

    def can_block(self, eyes: Points, which: Ints) -> Mask:
        """Whether each segment, given by its index in `which`, can stop the sight of the eye that is paired with it.

        A wall always can. Of a rectangle only the far sides can, and none if the eye is on it. Both arrays have shape
        (n,).
        """
        counts: Mask = which < self._first_side
        if self._rectangles:
            side = np.flatnonzero(~counts)
            start, end = self.segments.take(which[side], axis=0).T
            side = side[cross(end - start, eyes[side] - start) >= 0]
            counts[side] = ~self._rectangles.contain(eyes[side], (which[side] - self._first_side) // 4)
        return counts

    def are_clear(self, eyes: Points, ends: Points, candidates: tuple[Ints, Ints] | None = None) -> Mask:
        """Whether the line from each eye to its end is clear. Both arrays have shape (n,).

        `candidates`, if they are known, are the index pairs of a line and a segment that may meet.
        """
        line, wall = candidates or overlapping_pairs(bounds_of(np.array([eyes, ends]).T, HAIR), self.bounds)
        met = np.flatnonzero(segments_meet(eyes[line], ends[line], *self.segments.take(wall, axis=0).T))
        line, wall = line[met], wall[met]
        return np.logical_not(np.bincount(line[self.can_block(eyes[line], wall)], minlength=len(ends)))
