"""What one point can see past a set of walls, by an angular sweep."""

import math

import numpy as np

from mansion.geometry.plane import Box, Floats, Ints, Mask, Points, Segments, cross, dot
from mansion.geometry.segments import clear, distances, sides

_TIE = 1e-7
"""A point this near a wedge's edge, in radians, or its wall, as a share of the range, is tested the slow way."""
_FIRST_WALLS = 64
_FAR = 4000.0


class Viewshed:
    """The directions from an eye, cut into wedges at every wall's end, with the nearest wall in each.

    A point is then placed by a binary search and judged by one half-plane test. Points on a tie, and
    those in a wedge where two walls cross, are tested against every wall, so the answer is exact.
    The eye must not lie on a wall.
    """

    def __init__(self, eye: complex, walls: Segments, facing: complex = 1, view: float = 360) -> None:
        """`facing` is a unit vector, and `view` the whole width of the field of view in degrees."""
        self.eye = eye
        self._facing = facing
        self._half_view = math.radians(view) / 2
        if len(walls) > 2 * _FIRST_WALLS:
            walls = self._unhidden(walls)
        self._sweep(walls)

    def sees(self, targets: Points) -> Mask:
        """Which targets are in the field of view, on a line that touches no wall."""
        flat = targets.ravel()
        local = self._local(flat)
        angle = np.angle(local)
        wedge = np.minimum(np.searchsorted(self._edges, angle, side="right"), len(self._poles)) - 1
        depth = dot(local, self._poles[wedge])
        in_view = (np.abs(angle) <= self._half_view + _TIE) | (np.abs(local) < 1e-9)
        seen: Mask = (depth < 1) & in_view
        doubtful = self._crossed[wedge] | (np.abs(depth - 1) < _TIE)
        doubtful |= np.minimum(angle - self._edges[wedge], self._edges[wedge + 1] - angle) < _TIE
        if (doubts := np.flatnonzero(doubtful & in_view)).size:
            seen[doubts] = clear(self.eye, flat[doubts], self._walls)
        return seen.reshape(targets.shape)

    def bounds(self) -> Box:
        """A box that holds all that is seen."""
        rays = self._rays[self._in_view]
        return Box.around(self._world(rays / dot(rays, self._poles[self._in_view, None]))).grown(1e-6)

    def outline(self) -> Points:
        """The area seen, as a polygon. Where two walls cross, it cuts the corner short."""
        return self._world(self._rays[self._in_view] / self._nearness[self._in_view])

    def _local(self, at: Points) -> Points:
        return (at - self.eye) * self._facing.conjugate()

    def _world(self, rim: Points) -> Points:
        corners = np.append(rim.ravel(), 0) if self._half_view < math.pi else rim.ravel()
        placed: Points = corners * self._facing + self.eye
        return placed

    def _unhidden(self, walls: Segments) -> Segments:
        """Drop the far walls that the nearest ones hide."""
        away = distances(walls, self.eye)
        limit = np.partition(away, _FIRST_WALLS)[_FIRST_WALLS]
        self._sweep(walls[away <= limit])
        farthest = 1 / dot(self._rays, self._poles[:, None]).min(axis=1)
        open_before = np.append(0, np.cumsum((farthest >= limit) & self._in_view))
        angles = np.sort(np.angle(self._local(walls)), axis=1)
        wraps = angles[:, 1] - angles[:, 0] > math.pi
        slack = np.where(wraps, -_TIE, _TIE)
        first = np.searchsorted(self._edges, angles[:, 0] - slack).clip(1, len(self._poles)) - 1
        last = np.searchsorted(self._edges, angles[:, 1] + slack).clip(1, len(self._poles)) - 1
        between = open_before[last + 1] - open_before[first]
        beyond = open_before[first + 1] + open_before[-1] - open_before[last]
        kept: Segments = walls[(away <= limit) | (np.where(wraps, beyond, between) > 0)]
        return kept

    def _sweep(self, walls: Segments) -> None:
        self._walls = walls
        local = np.concatenate([self._local(walls), _HORIZON])
        area = cross(local[:, 0], local[:, 1])
        local = np.where(area[:, None] < 0, local[:, ::-1], local)
        angles = np.angle(local)
        self._edges = np.unique(np.append(angles, (-math.pi, math.pi, -self._half_view, self._half_view)))
        rays = np.exp(1j * self._edges)
        self._rays = np.stack([rays[:-1], rays[1:]], axis=1)
        self._in_view = (self._edges[:-1] >= -self._half_view) & (self._edges[1:] <= self._half_view)

        # A wall seen edge-on covers no wedge; its ends are still ties.
        broad = np.abs(area) > 1e-12 * np.abs(local[:, 0] * local[:, 1])
        # A point p is beyond a wall's line where dot(p, pole) > 1.
        poles = -1j * (local[broad, 1] - local[broad, 0]) / np.abs(area[broad])
        wall, wedge = self._spans(angles[broad])
        nearness = dot(self._rays[wedge], poles[wall, None])
        self._nearness = np.stack([self._most(wedge, side) for side in nearness.T], axis=1)
        both = nearness[:, 0] + nearness[:, 1]
        best = self._most(wedge, both)
        winners = both == best[wedge]
        self._poles = np.zeros(len(self._rays), dtype=np.complex128)
        self._poles[wedge[winners]] = poles[wall[winners]]
        self._crossed = best < self._nearness.sum(axis=1) * (1 - 1e-9)

    def _spans(self, angles: Floats) -> tuple[Ints, Ints]:
        """Every pair of a wall and a wedge that it covers."""
        first, last = np.searchsorted(self._edges, angles.T)
        counts = (last - first) % len(self._rays)
        wall = np.repeat(np.arange(len(counts)), counts)
        return wall, (np.arange(len(wall)) + (first - np.cumsum(counts) + counts)[wall]) % len(self._rays)

    def _most(self, wedge: Ints, values: Floats) -> Floats:
        most = np.zeros(len(self._rays))
        np.maximum.at(most, wedge, values)
        return most


_HORIZON = sides(_FAR * np.exp(1j * np.array([-2.0, 0.1, 2.2])))
"""A far triangle that closes every wedge. Its odd angles keep grid points off its ties."""
