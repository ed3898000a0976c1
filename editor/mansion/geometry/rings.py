"""The outlines of many polygons, held flat."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from mansion.geometry.bounds import Bounds
from mansion.geometry.plane import TOLERANCE, Floats, Ints, Mask, Pair, Points, Segments, cross, points, to_xy
from mansion.geometry.ragged import group_slices, group_starts, matching_pairs, next_in_group
from mansion.geometry.segments import nearest_on


class Rings(NamedTuple):
    """The corners of many rings, one ring after another: `at` is each corner, and `ring` the index of its ring."""

    ring: Ints
    at: Points

    @classmethod
    def of(cls, outlines: Sequence[Points]) -> Self:
        return cls(np.arange(len(outlines)).repeat([*map(len, outlines)]), np.concatenate([points([]), *outlines]))

    @classmethod
    def from_xy(cls, outlines: Sequence[Sequence[Pair]]) -> Self:
        """The rings of outlines whose corners are given as (x, y)."""
        numbers = np.fromiter(chain.from_iterable(chain.from_iterable(outlines)), np.float64)
        return cls(np.arange(len(outlines)).repeat([*map(len, outlines)]), numbers.view(np.complex128))

    def split(self, count: int) -> list[Points]:
        """The corners of each of the rings from 0 to `count`."""
        return [self.at[part] for part in group_slices(self.ring, count)]

    def sides(self) -> Segments:
        """The segment from each corner to the next in its ring."""
        return np.array([self.at, self.at[next_in_group(self.ring)]]).T

    def bounds(self) -> Bounds:
        firsts = np.flatnonzero(group_starts(self.ring))
        return np.array([end.reduceat(along, firsts) for end in (np.minimum, np.maximum) for along in to_xy(self.at).T])

    def are_boxes(self) -> Mask:
        """Which rings run along the box round them all the way."""
        sides, (west, north, east, south) = self.sides().T, self.bounds()[:, self.ring]
        on_box = np.array([sides.real == west, sides.real == east, sides.imag == north, sides.imag == south])
        found: Mask = np.bincount(self.ring, ~on_box.all(axis=1).any(axis=0)) == 0
        return found

    def keep_corners(self, kept: Mask) -> "Rings":
        """The rings with only those corners that the mask keeps."""
        return Rings(self.ring[kept], self.at[kept])

    def clockwise(self) -> "Rings":
        """The rings with the corners of any anticlockwise one reversed."""
        start, end = self.sides().T
        way = np.where(np.bincount(self.ring, cross(start, end)) > 0, 1, -1)[self.ring]
        return Rings(self.ring, self.at[np.lexsort((np.arange(len(way)) * way, self.ring))])


def inward_directions(owners: Ints, sides: Segments, shapes: Ints, at: Points) -> tuple[Points, Points]:
    """For points on the edges of shapes: where on its shape's edge each lies, and the unit vector that leads inside.

    Each of the `sides` has its shape on its right. `owners` is sorted, and gives that shape's index, as `shapes` does
    for each point.
    """
    point, side = matching_pairs(owners, shapes)
    start, end = sides[side].T
    along = (end - start) / np.abs(end - start)

    def least(away: Floats) -> Ints:
        return np.lexsort((away, point))[group_starts(point)]

    feet = nearest_on(start, end, at[point])
    nearest, corner = least(np.abs(feet - at[point])), least(np.abs(end - at[point]))
    # Where a hole touches the outline, two sides leave one corner. The sharper turn is the one that bounds the inside.
    inner_angles = np.angle(-along[corner][point] / along) % (2 * np.pi)
    leaving = least(np.where(start == end[corner][point], inner_angles, np.inf))
    # The point may be on an overlapping shape's edge, in the middle of this one.
    foot = np.where(np.abs(feet[nearest] - at) <= 2 * TOLERANCE, feet[nearest], at)
    in_corner = np.abs(end[corner] - at) <= TOLERANCE
    onward = np.where(in_corner, along[corner] + along[leaving], along[nearest])
    return np.where(in_corner, end[corner], foot), 1j * onward / np.abs(onward)
