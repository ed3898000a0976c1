"""What points can see past a set of walls."""

from typing import Any, NamedTuple

import numpy as np

from mansion.geometry.bounds import Bounds, bounds_of, overlapping_pairs
from mansion.geometry.occluders import Occluders
from mansion.geometry.plane import GRAZE, Box, Floats, Ints, Mask, Points, Segments, cross, dot, rotation
from mansion.geometry.point_index import MARGIN, PointIndex
from mansion.geometry.ragged import group_slices, group_starts, matching_pairs
from mansion.geometry.sweep import beams_of, sweep

_TIE = 1e-7
"""A point this near a wedge's edge, in radians, or its wall, as a share of the range, is tested the slow way."""
_FAR = 4000.0
"""Farther than any two points can be apart."""
_OFF_AXIS_FACING = rotation(3.3)
"""The facing of an eye that looks all round. It keeps the edges of beams off the points of a grid."""


class SightLines(NamedTuple):
    """Clear lines from eyes to targets, as arrays of shape (n,) sorted by wedge, and so by eye.

    `eye`, `target` and `wedge` are indices, and `length` is in inches.
    """

    eye: Ints
    target: Ints
    length: Floats
    wedge: Ints


class Viewsheds:
    """The views of many eyes, none of which lies on a wall. Each is a fan of triangles.

    A point well inside a triangle is seen. One on a tie, or in a wedge where two walls cross, is tested
    against the walls themselves, so the answer is exact.
    """

    def __init__(
        self,
        eyes: Points,
        occluders: Occluders,
        reach: float | Floats = _FAR,
        facing: complex | Points = _OFF_AXIS_FACING,
        view: float | Floats = 360,
    ) -> None:
        """`facing` is a unit vector, and `view` the whole width of the field of view in degrees."""
        self.eyes, self._occluders = eyes, occluders
        each = np.ones(len(eyes))
        self._views = view * each
        beams, edge = beams_of(eyes, facing * each + 0j, self._views, reach * each)
        self._wedges = wedges = sweep(beams, edge, occluders)
        self._eye, self._at = beams.eye[wedges.beam], beams.at[wedges.beam]
        axis, self._reach = beams.axis[wedges.beam], beams.reach[wedges.beam]
        self._rays = beams.rays(wedges.beam, wedges.slopes)
        self._edges = self._rays / np.abs(self._rays)
        self._pole = wedges.pole * axis
        self._base = np.where(wedges.close_within(self._reach), self._pole, axis / self._reach)
        """The pole of each triangle's far side: its wall, or a line across it at the eye's reach."""
        corners = np.array([self._at, *(self._at + self._rays / dot(self._rays, self._base))])
        self._bounds = bounds_of(corners.T, MARGIN)

    def lines(self, targets: PointIndex) -> SightLines:
        """The lines to the targets that are in view, within reach and not hidden."""
        first, last = self._edges
        depth = 1 / np.abs(self._base)
        normals: Any = (1j * first, 0), (-1j * last, 0), (-self._base * depth, depth)
        cuts = ((normal, dot(self._at, normal) - offset) for normal, offset in normals)
        wedge, target = targets.candidates(self._bounds, cuts)

        run = targets.at[target] - self._at[wedge]
        length = np.abs(run)
        inside = np.minimum(cross(first[wedge], run), cross(run, last[wedge]))
        beyond = dot(run, self._pole[wedge]) - 1
        slack = _TIE * length + (length < GRAZE)
        possible = (inside >= -slack) & (beyond < _TIE) & (length <= self._reach[wedge])
        seen = possible & (inside > 2 * slack) & (beyond < -_TIE) & ~self._wedges.crossed[wedge]
        if (ties := np.flatnonzero(possible ^ seen)).size:
            # Both sides of a very thin wedge run on behind its eye.
            ties = ties[dot(run[ties], (first + last)[wedge[ties]]) > -2 * GRAZE]
            _, once = np.unique(self._eye[wedge[ties]] * len(targets.at) + target[ties], return_index=True)
            ties = np.sort(ties[once])
            candidates = self.candidate_shapes(wedge[ties], self._occluders.segments, self._occluders.bounds)
            seen[ties] = self._occluders.are_clear(self._at[wedge[ties]], targets.at[target[ties]], candidates)
        wedge = wedge[seen]
        return SightLines(self._eye[wedge], target[seen], length[seen], wedge)

    def areas(self) -> Floats:
        """The area that each eye sees, in square inches, or a little more."""
        first, last = self._rays / dot(self._rays, self._base)
        return np.bincount(self._eye, cross(first, last), len(self.eyes)) / 2

    def candidate_shapes(self, wedges: Ints, corners: Points, bounds: Bounds) -> tuple[Ints, Ints]:
        """Pairs of a line, given by its wedge, and a convex shape that it may meet, given by a row of corners."""
        used = wedges[group_starts(wedges)]
        wedge, shape = overlapping_pairs(self._bounds.take(used, axis=1), bounds)
        wedge = used[wedge]
        towards = np.ascontiguousarray(corners.take(shape, axis=0).T) - self._at[wedge]
        first, last = self._edges.take(wedge, axis=1)
        kept = np.minimum(cross(first, towards).max(axis=0), cross(towards, last).max(axis=0)) > -MARGIN
        pair, line = matching_pairs(wedges, wedge[kept])
        return line, shape[kept][pair]

    def outlines(self) -> list[Points]:
        """The area that each eye sees, as a polygon. Where two walls cross, it cuts the corner short."""
        rims = (self._at + self._rays / np.maximum(self._wedges.nearness, 1 / self._reach)).T
        parts = zip(group_slices(self._eye, len(self.eyes)), self.eyes, self._views, strict=True)
        return [np.append(rims[part], [eye] if view < 360 else []) for part, eye, view in parts]


class Viewshed(Viewsheds):
    """The view of one eye."""

    def __init__(self, eye: complex, walls: Segments, facing: complex = _OFF_AXIS_FACING, view: float = 360) -> None:
        super().__init__(np.array([eye]), Occluders(walls), _FAR, facing, view)

    def sees(self, targets: Points) -> Mask:
        """Which of the targets are seen, in an array of their shape."""
        near = np.flatnonzero(self.bounds().holds(targets))
        seen = np.zeros(targets.shape, dtype=bool)
        seen.flat[near[self.lines(PointIndex(targets.flat[near])).target]] = True
        return seen

    def bounds(self) -> Box:
        """A box that holds all that is seen."""
        return Box(*self._bounds[:2].min(axis=1), *self._bounds[2:].max(axis=1))

    def outline(self) -> Points:
        return self.outlines()[0]
