"""Turned rectangles, tested in bulk."""

from collections.abc import Iterable
from functools import cached_property
from typing import Self

import numpy as np
import shapely

from mansion.geometry.bounds import Bounds, bounds_of
from mansion.geometry.plane import GRAZE, Box, Ints, Mask, Pair, Points, Segments, cross, point, rotation, to_xy
from mansion.geometry.region_hash import RegionHash
from mansion.geometry.segments import sides

_EDGE_TOLERANCE = 1e-6
"""Each rectangle is grown by this much, so that a point on its edge stands on it."""
_QUADRANTS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])


def rectangle_corners(centre: complex, size: Pair, angle: float) -> Points:
    """The corners of one rectangle, clockwise."""
    found: Points = centre + (_QUADRANTS.real * size[0] + 1j * _QUADRANTS.imag * size[1]) / 2 * rotation(angle)
    return found


def rectangle_box(centre: Pair, size: Pair, angle: float) -> Box:
    """The box round one rectangle."""
    (x, y), (width, depth), turn = centre, size, rotation(angle)
    across = (abs(width * turn.real) + abs(depth * turn.imag)) / 2
    down = (abs(width * turn.imag) + abs(depth * turn.real)) / 2
    return Box(x - across, y - down, x + across, y + down)


def rectangle_row(centre: Pair, size: Pair, angle: float) -> tuple[complex, complex, complex]:
    """One row for `Rectangles`: the centre, the half size and the unit vector of the first side."""
    return point(centre), point(size) / 2 + complex(_EDGE_TOLERANCE, _EDGE_TOLERANCE), rotation(angle)


class Rectangles:
    """Many turned rectangles, as an array of shape (n, 3) whose rows come from `rectangle_row`."""

    def __init__(self, rows: Points) -> None:
        self.rows = rows.reshape(-1, 3)
        self._centre, self._half, self._turn = self.rows.T

    @classmethod
    def of(cls, rectangles: Iterable[tuple[Pair, Pair, float]]) -> Self:
        """Make rectangles from their centres, sizes and clockwise angles in degrees."""
        return cls(np.array([rectangle_row(*rectangle) for rectangle in rectangles], dtype=np.complex128))

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, chosen: Mask) -> "Rectangles":
        return Rectangles(self.rows[chosen])

    def near(self, box: Box) -> Mask:
        """Which rectangles may reach into the box."""
        off, reach = self._centre - box.centre, np.abs(self._half)
        return (np.abs(off.real) <= box.width / 2 + reach) & (np.abs(off.imag) <= box.height / 2 + reach)

    def corners(self) -> Points:
        """The corners of each rectangle, clockwise, with shape (n, 4)."""
        local = _QUADRANTS.real * self._half.real[:, None] + 1j * _QUADRANTS.imag * self._half.imag[:, None]
        found: Points = self._centre[:, None] + local * self._turn[:, None]
        return found

    @cached_property
    def bounds(self) -> Bounds:
        return bounds_of(self.corners(), _EDGE_TOLERANCE)

    @cached_property
    def region_hash(self) -> RegionHash:
        return RegionHash(self.bounds, self.rows)

    def region_keys(self, boxes: Bounds) -> list[int]:
        """For each box, a key that stands for the rectangles that touch it."""
        return self.region_hash.region_keys(boxes)

    def tree(self) -> shapely.STRtree:
        """A spatial index of the rectangles as shapely polygons."""
        return shapely.STRtree(np.asarray(shapely.polygons(to_xy(self.corners()))))

    def sides(self) -> Segments:
        """The sides of the rectangles, four for each in turn."""
        return sides(self.corners())

    def _frames(self, which: Ints | None) -> tuple[Points, Points, Points]:
        """Centres, half sizes, and the factors that turn the rectangles square to the page."""
        centre, half, along = (self.rows if which is None else self.rows.take(which, axis=0)).T
        return centre, half, along.conj()

    def contain(self, at: complex | Points, which: Ints | None = None) -> Mask:
        """Whether each rectangle holds each point, with shape (*at.shape, n).

        If `which` gives one rectangle's index for each point, only that one is tested, and the shape is that of `at`.
        """
        centre, half, back = self._frames(which)
        local = ((np.asarray(at)[..., None] if which is None else at) - centre) * back
        return (np.abs(local.real) <= half.real) & (np.abs(local.imag) <= half.imag)

    def crossed_by(self, start: complex | Points, ends: Points, which: Ints | None = None) -> Mask:
        """Whether each line passes through or ends in each rectangle, by the separating axis test.

        The shape is (*ends.shape, n), or that of `ends` if `which` gives one rectangle's index for each line.
        """
        centre, half, back = self._frames(which)
        middle, run = (start + ends) / 2, (ends - start) / 2
        if which is None:
            middle, run = middle[..., None], run[..., None]
        middle, run = (middle - centre) * back, run * back
        across, down = np.abs(run.real), np.abs(run.imag)
        met: Mask = (np.abs(middle.real) <= half.real + across) & (np.abs(middle.imag) <= half.imag + down)
        met &= np.abs(cross(middle, run)) <= half.real * down + half.imag * across + GRAZE**2
        return met
