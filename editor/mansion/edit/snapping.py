"""The one snap setting that drawing, dropping, pasting and nudging all obey."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from mansion.geometry.plane import TOLERANCE, Box, Points, cross, dot
from mansion.geometry.segments import distances, in_box, nearest_on, sides
from mansion.plan.layout import Layout

_SNAP_DISTANCE = 0.3
"""How near a neighbour's wall or corner must be to win over the grid."""
_FINE = 0.01
"""The step with snapping off, which keeps the file readable."""
_ANGLE_STEP = 15


@dataclass(frozen=True)
class Snap:
    """Rounds lengths, points and angles to the grid, or to the walls of nearby rooms."""

    step: float = 0.5
    """Inches, or 0 for no snapping."""

    def length(self, inches: float) -> float:
        step = self.step or _FINE
        return round(round(inches / step) * step, 6)

    def point(self, at: complex) -> complex:
        return complex(self.length(at.real), self.length(at.imag))

    def angle(self, degrees: float) -> float:
        step = _ANGLE_STEP if self.step else 1
        return round(degrees / step) * step % 360

    def corner(self, at: complex, layout: Layout, apart_from: Collection[str] = ()) -> complex:
        """Snap a point to a nearby corner or wall of a room whose id is not in `apart_from`, or else to the grid."""
        walls = _walls_of_others(layout, apart_from)
        on_grid = self.point(at)
        if not (self.step and len(walls)):
            return on_grid
        within = min(_SNAP_DISTANCE, self.step / 2 + TOLERANCE)
        if np.abs(walls - at).min() <= within:
            return complex(walls.flat[np.abs(walls - at).argmin()])
        away = distances(walls, at)
        start, end = walls[away.argmin()]
        return complex(nearest_on(start, end, on_grid)) if away.min() <= within else on_grid

    def flush_shift(
        self, rings: list[Points], shift: complex, layout: Layout, apart_from: Collection[str] = ()
    ) -> complex:
        """Snap a shift of some outlines, so that their sides lie flush with nearby walls, or a corner on the grid."""
        anchor = Box.around(np.concatenate(rings)).origin
        snapped = self.point(anchor + shift) - anchor
        if not self.step:
            return snapped
        own = np.concatenate([sides(ring) for ring in rings]) + shift
        walls = _walls_of_others(layout, apart_from)
        walls = walls[in_box(walls, Box.around(own).grown(_SNAP_DISTANCE))]
        lengths = np.abs(walls[:, 1] - walls[:, 0])
        along = (walls[:, 1] - walls[:, 0]) / lengths
        local = (own[:, None] - walls[:, :1]) / along[:, None]
        gaps = local.imag.mean(axis=2)
        beside = (local.real.max(axis=2) > -_SNAP_DISTANCE) & (local.real.min(axis=2) < lengths + _SNAP_DISTANCE)
        side, wall = np.nonzero(beside & (np.abs(gaps) <= _SNAP_DISTANCE) & (np.ptp(local.imag, axis=2) <= TOLERANCE))
        first_wall: complex | None = None
        for index in np.argsort(np.abs(gaps[side, wall])):
            normal = along[wall[index]] * 1j
            miss = gaps[side[index], wall[index]] + dot(snapped - shift, normal)
            if first_wall is None:
                snapped, first_wall = snapped - normal * miss, along[wall[index]]
            elif abs(cross(first_wall, along[wall[index]])) > 0.3:
                # Slide along the first wall until flush with a second.
                return complex(snapped - first_wall * miss / dot(first_wall, normal))
        return complex(snapped)


def _walls_of_others(layout: Layout, ids: Collection[str]) -> Points:
    """The segments of the walls that belong to some room whose id is not among those."""
    if not ids:
        return layout.segments
    ids = set(ids)
    kept = [
        bool((left and left.id not in ids) or (right and right.id not in ids)) for _, _, left, right in layout.walls
    ]
    return layout.segments[kept]
