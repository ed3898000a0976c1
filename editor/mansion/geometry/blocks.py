"""Turned rectangles, tested in bulk."""

from collections.abc import Iterable
from typing import Self

import numpy as np

from mansion.geometry.plane import GRAZE, Box, Mask, Pair, Points, Segments, cross, point, turn
from mansion.geometry.segments import sides

_SKIN = 1e-6
"""Each block is grown by this much, so that a point on its edge stands on it."""
_QUADRANTS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])


def corners(centre: complex, size: Pair, angle: float) -> Points:
    """The corners of one rectangle, clockwise."""
    found: Points = centre + (_QUADRANTS.real * size[0] + 1j * _QUADRANTS.imag * size[1]) / 2 * turn(angle)
    return found


class Blocks:
    def __init__(self, rows: Points) -> None:
        """Each row is a centre, a half size and the unit vector of the first side."""
        self.rows = rows.reshape(-1, 3)
        self._centre, self._half, self._turn = self.rows.T

    @classmethod
    def of(cls, rectangles: Iterable[tuple[Pair, Pair, float]]) -> Self:
        """From centres, sizes and clockwise angles."""
        skin = complex(_SKIN, _SKIN)
        rows = [(point(at), point(size) / 2 + skin, turn(angle)) for at, size, angle in rectangles]
        return cls(np.array(rows, dtype=np.complex128))

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, chosen: Mask) -> "Blocks":
        return Blocks(self.rows[chosen])

    def near(self, box: Box) -> Mask:
        """Which blocks may reach into the box."""
        off, reach = self._centre - box.centre, np.abs(self._half)
        return (np.abs(off.real) <= box.width / 2 + reach) & (np.abs(off.imag) <= box.height / 2 + reach)

    def corners(self) -> Points:
        """Four to a row, clockwise."""
        local = _QUADRANTS.real * self._half.real[:, None] + 1j * _QUADRANTS.imag * self._half.imag[:, None]
        found: Points = self._centre[:, None] + local * self._turn[:, None]
        return found

    def sides(self) -> Segments:
        return sides(self.corners())

    def far_sides(self, eye: complex) -> Segments:
        """The sides that hide what is behind a block but not what is on it. None for a block under the eye."""
        every = self[~self.under(eye)].sides()
        far: Segments = every[cross(every[:, 1] - every[:, 0], eye - every[:, 0]) >= 0]
        return far

    def under(self, at: complex | Points) -> Mask:
        """Whether each block holds each point: blocks run along the last axis."""
        local = (np.asarray(at)[..., None] - self._centre) * self._turn.conj()
        held: Mask = (np.abs(local.real) <= self._half.real) & (np.abs(local.imag) <= self._half.imag)
        return held

    def met(self, start: complex | Points, ends: Points) -> Mask:
        """Whether each line passes through or ends in each block: blocks run along the last axis."""
        back = self._turn.conj()
        middle = (((start + ends) / 2)[..., None] - self._centre) * back
        run = ((ends - start) / 2)[..., None] * back
        across, down = np.abs(run.real), np.abs(run.imag)
        met: Mask = (np.abs(middle.real) <= self._half.real + across) & (np.abs(middle.imag) <= self._half.imag + down)
        met &= np.abs(cross(middle, run)) <= self._half.real * down + self._half.imag * across + GRAZE**2
        return met
